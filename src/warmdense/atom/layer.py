"""Exchange and correlation in the continuum's layer at the edge.

The self-consistent density leaves that layer out, as it is too thin for the grid and to matter inside. It
does shift the potential at the edge, and with it the stress there.
"""

import numpy as np

from warmdense.arrays import Floats
from warmdense.atom.edge import EdgeSums
from warmdense.atom.kohn_sham import Electrons
from warmdense.atom.radial.grid import FEWEST_NODES, Grid
from warmdense.atom.xc import XcField

# How much of the layer's stress reaches the stress tensor's trace, for an LDA and a GGA. Dirichlet's stress
# is all radial; `fits.py` finds the others.
TRACE_SHARES = {"bands": (0.23, 0.60), "dirichlet": (1 / 3, 1 / 3), "neumann": (0.98, 1.49)}


def xc_at_edge(electrons: Electrons, edges: list[EdgeSums]) -> tuple[Floats, float, Floats]:
    """What the layer adds to each spin's v(R) and to the stress, and each v'(R), which is all v_xc's."""
    problem, radius, xc = electrons.problem, electrons.problem.radius, electrons.xc
    density, slope, curvature = np.array([edge.taylor(radius) for edge in edges]).T[..., None]
    length = density.sum() / (np.abs(slope).sum() + np.sqrt(np.abs(density * curvature)).sum() + 1e-300)
    step = 1e-3 * min(length, radius) or radius * 1e-3
    x = step * np.arange(1 - FEWEST_NODES, 1)
    near, nearby = Grid(radius + x, np.full(len(x), step)), density + x * (slope + x * curvature / 2)
    local = problem.xc.field(nearby, problem.temperature, near)
    potential_slope = local.potential[:, -3:] @ [0.5, -2, 1.5] / step * (problem.boundary == "bands")
    if problem.xc.uses_gradient:  # which would need the third derivative
        potential_slope = np.gradient(xc.potential, electrons.grid.r, axis=1)[:, -1]
    if not electrons.resolution.continuum:
        return 0 * potential_slope, 0.0, potential_slope
    extra = _xc_stress(local, nearby, near) - _xc_stress(xc, electrons.density, electrons.grid)
    return local.potential[:, -1] - xc.potential[:, -1], extra, potential_slope


def _xc_stress(xc: XcField, density: Floats, grid: Grid) -> float:
    """The radial stress of exchange and correlation at the edge: n (v - f) + n' d(n f)/dn'."""
    stress = density[:, -1] @ (xc.potential[:, -1] - xc.free_energy[-1])
    if xc.edge_flux is not None:
        stress += xc.edge_flux @ [grid.derivative(row)[-1] for row in density]
    return float(stress)
