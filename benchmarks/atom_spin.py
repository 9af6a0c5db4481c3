"""Spin and localisation against atoMEC, on two of its grids.

python benchmarks/atom_spin.py PYTHON_OF_ENVS_ATOMEC
"""

import sys

import atomec_peer
import numpy as np

from warmdense import atom_profile, average_atom

# element, radius in bohr, eV, boundary, and atoMEC's nmax and lmax; then the moment
POLARISED = [
    (("H", 3.0, 2.0, "dirichlet", 3, 4), 1),
    (("Li", 4.0, 1.0, "neumann", 3, 5), 1),
    (("N", 3.0, 2.0, "dirichlet", 3, 4), 3),
]
LOCALISED = [
    ("Be", 2.35, 3.0, "neumann", 3, 5),
    ("Ne", 3.0, 1.0, "dirichlet", 3, 3),
    ("Al", 3.0, 1.0, "neumann", 4, 4),
]
GRIDS = (1000, 3000)


def both(function, state, grid, moment=None):
    """Our result, and atoMEC's on each grid."""
    case = dict(zip(("element", "radius", "eV", "bc", "nmax", "lmax"), state, strict=True))
    ours = function(state[0], radius_bohr=state[1], temperature_eV=state[2], boundary=state[3], moment=moment)
    settings = {"tolerance": 1e-6, "grid": grid, "moment": moment}
    return ours, [atomec_peer.run(sys.argv[1], **case, **settings, ngrid=size) for size in GRIDS]


print("element, moment, our F, and atoMEC's less ours on each grid, in Ha")
for state, moment in POLARISED:
    ours, peers = both(average_atom, state, "sqrt", moment)
    differences = (f"{peer['free_energy_Ha'] - ours['free_energy_Ha']:.1e}" for peer in peers)
    print(state[0], moment, f"{ours['free_energy_Ha']:.6f}", *differences, flush=True)

print("element, the ELF's largest difference from 0.01 bohr to 0.98 R on each grid, our shells and atoMEC's")
for state in LOCALISED:
    ours, peers = both(atom_profile, state, "log")
    elf = ours.localisation.sel(r_bohr=slice(0.01, 0.98 * state[1]))
    differences = (
        abs(np.interp(np.log(elf.r_bohr), peer["log_r"], peer["elf"]) - elf).max() for peer in peers
    )
    shells = ours.shell_electrons.values.round(3), np.round(peers[-1]["shells"], 3)
    print(state[0], *(f"{float(value):.1e}" for value in differences), *shells, flush=True)
