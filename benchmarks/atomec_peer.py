"""One self-consistent run of atoMEC. `run` starts this same file with the Python of envs/atomec.yaml."""

import json
import os
import subprocess
import sys
import time


def run(python, **case):
    """The peer's free energy, entropy and CPU seconds."""
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "PYTHONPATH": ""}
    done = subprocess.run(
        [python, __file__, json.dumps(case)], env=environment, check=True, stdout=subprocess.PIPE
    )
    return json.loads(done.stdout.splitlines()[-1])


def solve(
    element, radius, eV, nmax, lmax, ngrid, nkpts=20, bc="bands", xc=("lda_x", "lda_c_pw"), tolerance=1e-5
):
    from atoMEC import Atom, models

    atom = Atom(element, eV, radius=radius, units_temp="eV", write_info=False)
    model = models.ISModel(atom, *xc, bc=bc, unbound="quantum", write_info=False)
    quiet = {f"write_{part}": False for part in ("info", "density", "potential", "eigs_occs", "dos")}
    start = time.process_time()
    output = model.CalcEnergy(
        nmax,
        lmax,
        grid_params={"ngrid": ngrid, "s0": 1e-4},
        band_params={"nkpts": nkpts},
        conv_params={"nconv": tolerance},
        grid_type="sqrt",
        **quiet,
    )
    seconds, energy = time.process_time() - start, output["energy"]
    return {
        "seconds": seconds,
        "free_energy_Ha": float(energy.F_tot),
        "entropy_kB": float(energy.entropy["tot"]),
    }


if __name__ == "__main__":
    print(json.dumps(solve(**json.loads(sys.argv[1]))))
