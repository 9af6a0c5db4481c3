"""One self-consistent run on one core, against atoMEC at the settings of its own benchmark.

python benchmarks/atom_speed.py PYTHON_OF_ENVS_ATOMEC
"""

import sys
import time
from statistics import geometric_mean, median

import atomec_peer

from warmdense import average_atom

TARGET = 10_000

# element, g/cc, eV, and atoMEC's nmax, lmax, ngrid and nkpts
STATES = [
    ("H", 0.578952, 15.67, 13, 17, 500, 20),
    ("He", 5.353887, 0.43, 13, 13, 500, 100),
    ("C", 19.374129, 0.86, 13, 13, 500, 20),
    ("C", 19.374129, 696.61, 20, 36, 500, 20),
    ("C", 15.499297, 2786.44, 24, 64, 500, 20),
    ("O", 3.630449, 348.31, 22, 44, 500, 20),
    ("O", 14.863006, 8574.04, 36, 120, 1000, 20),
    ("Na", 9.666274, 21.77, 13, 17, 500, 20),
    ("Mg", 64.582573, 116.1, 16, 20, 500, 20),
]


def timed(*state, **options):
    """The median CPU time of 21 calls."""
    times = []
    for _ in range(21):
        start = time.process_time()
        result = average_atom(*state, **options)
        times.append(time.process_time() - start)
    return median(times), result


ratios = []
print("element  g/cc  eV  atoMEC_s  scf_ms  six_pressures_ms  ratio  F_difference")
for element, density, eV, nmax, lmax, ngrid, nkpts in STATES:
    seconds, ours = timed(element, density, eV, pressures=["st_rr", "st_tr", "vir_T", "vir_K12", "id"])
    radius = float(ours["radius_bohr"])
    peer = atomec_peer.run(
        sys.argv[1], element=element, radius=radius, eV=eV, nmax=nmax, lmax=lmax, ngrid=ngrid, nkpts=nkpts
    )
    ratios.append(peer["seconds"] / seconds)
    print(
        f"{element} {density:g} {eV:g} {peer['seconds']:.1f} {1e3 * seconds:.1f} "
        f"{1e3 * timed(element, density, eV)[0]:.1f} "
        f"{ratios[-1]:.0f} {peer['free_energy_Ha'] / ours['free_energy_Ha'] - 1:.1e}",
        flush=True,
    )
print(f"geometric mean: {geometric_mean(ratios):.0f} times atoMEC (target {TARGET})")
sys.exit(geometric_mean(ratios) < TARGET)
