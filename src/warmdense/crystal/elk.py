"""The energy of one static crystal, from the all-electron code Elk (https://elk.sourceforge.io).

The functional is PBEsol, without magnetism, and the bands are scalar-relativistic. The sphere, the basis and
the smearing all scale with the cell, so what error they leave is a smooth function of the volume.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from warmdense.crystal.lattices import Lattice, Vectors
from warmdense.crystal.species import ElkSpecies
from warmdense.errors import ConvergenceError, InputError

_PBESOL = 22
_MIXINGS = ((0.6, 30), (0.2, 60))  # Broyden's step and the most iterations, tried in turn


def sphere_radius(lattice: Lattice, volume: float) -> float:
    return 0.97 * lattice.neighbour_distance * lattice.edge(volume) / 2


def crystal_energy(species: ElkSpecies, lattice: Lattice, volume: float) -> float:
    """The energy per atom, with the smearing extrapolated to zero as (E + F) / 2."""
    sphere = sphere_radius(lattice, volume)
    valence = sum(electrons for _, _, electrons, core in species.states if not core)
    heavy = species.z > 18  # these cost more, and their d and f bands need fewer k points
    open_f = 57 < species.z < 71 or species.z > 89  # flat bands at the Fermi level, whose charge sloshes
    blocks = {
        "tasks": 0,
        "xctype": _PBESOL,
        "scale": lattice.edge(volume),
        "avec": _rows(lattice.vectors),
        "atoms": f"1\n'X.in'\n{len(lattice.sites)}\n{_rows(lattice.sites)}",
        "ngridk": f"{lattice.k_points - 2 * heavy - open_f} " * 3,
        "swidth": (0.9 if open_f else 0.4 if heavy else 0.3) / volume ** (2 / 3),
        "rgkmax": 8 if species.z > 6 else 7,
        "lradstp": 2 if heavy else 1,
        "gmaxvr": 24 / sphere,
        "nempty": 6 + valence // 4 + 5 * (species.z > 54),
        "autolinengy": "T",
        "demaxbnd": 50,
        "rmtdelta": 0.001,
        "mixtype": 3,
        "epspot": 1e-2,
        "epsengy": 5e-3 / volume,
    }
    for step, iterations in _MIXINGS:
        report = _run(blocks | {"broydpm": f"{step} 0.15", "maxscl": iterations}, species.text(sphere))
        if "Convergence targets achieved" in report:
            free, entropic = (_last(name, report) for name in ("total energy", "electron entropic"))
            return (free - entropic / 2) / len(lattice.sites)
    raise ConvergenceError(f"Elk did not converge for Z = {species.z} at {volume:.4g} bohr^3 an atom")


def _run(blocks: dict[str, object], species: str) -> str:
    program = shutil.which("elk-lapw") or shutil.which("elk")
    if program is None:
        raise InputError("cold curves need Elk: install Debian's elk-lapw or conda-forge's elk")
    # One thread, and no daemon for the MPI that Debian's build starts.
    environment = os.environ | {"OMP_NUM_THREADS": "1", "OMPI_MCA_ess_singleton_isolated": "1"}
    environment |= {"OPENBLAS_NUM_THREADS": "1", "OMPI_MCA_btl": "self", "OMPI_MCA_pml": "ob1"}
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "elk.in").write_text("".join(f"{block}\n{value}\n\n" for block, value in blocks.items()))
        (folder / "X.in").write_text(species)
        done = subprocess.run([program], cwd=folder, env=environment, capture_output=True, text=True)
        if not (folder / "INFO.OUT").exists():
            raise InputError(f"Elk did not start: {' '.join((done.stdout + done.stderr).split())[-300:]}")
        return (folder / "INFO.OUT").read_text(encoding="utf-8")


def _last(name: str, report: str) -> float:
    return float(re.findall(rf"^ {name} +: +(\S+)", report, re.MULTILINE)[-1])


def _rows(vectors: Vectors) -> str:
    return "\n".join(" ".join(map(str, vector)) for vector in vectors)
