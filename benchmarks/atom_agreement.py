"""Other boundary conditions and functionals against atoMEC, on two of its grids. It needs pylibxc.

python benchmarks/atom_agreement.py PYTHON_OF_ENVS_ATOMEC
"""

import sys
from dataclasses import replace

import atomec_peer
import numpy as np

from warmdense import average_atom
from warmdense.atom.energy import free_energy
from warmdense.atom.libxc import Libxc
from warmdense.atom.problem import Problem
from warmdense.atom.solve import solve
from warmdense.materials import element as element_of
from warmdense.units import HARTREE_EV

# element, radius in bohr, eV, and atoMEC's nmax and lmax
STATES = [("H", 2.0, 5.0, 4, 8), ("Be", 2.35, 10.0, 5, 10), ("Al", 3.0, 3.0, 5, 8)]
MODELS = [
    ("dirichlet", "lda", ("lda_x", "lda_c_pw")),
    ("neumann", "lda", ("lda_x", "lda_c_pw")),
    ("dirichlet", "pbe", ("gga_x_pbe", "gga_c_pbe")),
    ("neumann", "gdsmfb", ("lda_xc_gdsmfb", "None")),
]
GRIDS = (1000, 4000)


class DoubledDivergence(Libxc):
    """atoMEC 1.4.0's unpolarised GGA potential, whose divergence term has 4 v_sigma grad n in place of 2."""

    def field(self, density, temperature, grid=None):
        right = super().field(density, temperature, grid)
        local = self._local(density, np.array([grid.derivative(density[0])]), temperature)[1]
        return replace(right, potential=2 * right.potential - local)


print("boundary xc element F_Ha", *(f"atoMEC_{grid}_less_ours_Ha" for grid in GRIDS))
for boundary, xc, parts in MODELS:
    for element, radius, eV, nmax, lmax in STATES:
        ours = average_atom(element, radius_bohr=radius, temperature_eV=eV, boundary=boundary, xc=xc)[
            "free_energy_Ha"
        ]
        case = {
            "element": element,
            "radius": radius,
            "eV": eV,
            "nmax": nmax,
            "lmax": lmax,
            "bc": boundary,
            "xc": parts,
        }
        peers = [
            atomec_peer.run(sys.argv[1], **case, ngrid=grid, tolerance=1e-6)["free_energy_Ha"]
            for grid in GRIDS
        ]
        print(boundary, xc, element, f"{ours:.6f}", *(f"{peer - ours:.1e}" for peer in peers), flush=True)

print("element, and what that doubling adds to our PBE free energy")
for element, radius, eV, *_ in STATES:
    problems = (
        Problem(element_of(element).z, radius, eV / HARTREE_EV, "dirichlet", xc("pbe"))
        for xc in (DoubledDivergence, Libxc)
    )
    doubled, right = (free_energy(solve(problem)[0]) for problem in problems)
    print(element, f"{doubled - right:.1e}")
