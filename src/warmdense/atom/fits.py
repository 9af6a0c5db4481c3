"""The programs behind the fitted numbers: `continuum.FREE_SPHERE` and `layer.TRACE_SHARES`.

`python -m warmdense.atom.fits` makes them again and prints them. The GGA's share needs pylibxc.
"""

from dataclasses import replace
from importlib.util import find_spec

import numpy as np

from warmdense.arrays import Floats
from warmdense.atom.bands import Bands, Channels, charges, solve_bands
from warmdense.atom.continuum import FREE_SPHERE, Continuum, Window
from warmdense.atom.kohn_sham import Electrons
from warmdense.atom.layer import xc_at_edge
from warmdense.atom.libxc import functional
from warmdense.atom.observables import edge_sums
from warmdense.atom.occupations import band_rule
from warmdense.atom.pressure import stress_trace
from warmdense.atom.problem import Problem
from warmdense.atom.radial.equation import Equation, radial_slope
from warmdense.atom.radial.grid import Grid, Spacing
from warmdense.atom.scf import converge
from warmdense.atom.solve import solve

CENTRES = np.geomspace(13, 210, 25)  # kR
_SPREAD = 2.0  # of the Gaussian in kR that smooths the spectrum
_FITTED_ROWS = {
    "bands": {0: [5, 6, 7], 1: [1, 2, 3, 4], 2: [1, 2, 3, 4], 3: [1, 2, 3, 4]},
    "neumann": {1: [6]},
}
_PLASMAS = [(1, 40.0, 0.5), (1, 60.0, 0.3), (2, 20.0, 2.0), (2, 10.0, 5.0)]  # Z, bohr and Ha


def free_bands(channels: Channels, ceiling: float, alpha2: float = 0.0) -> Bands:
    wavenumber = np.sqrt(2 * ceiling)
    grid = Grid.spaced(1e-4, 1.0, Spacing(16.0, 0.0, 1.0, 2 * wavenumber, 8.0, 2 / wavenumber))
    return solve_bands(Equation.of(grid, 1e-12, 0 * grid.r, alpha2), channels, ceiling)


def smoothed_ratios(boundary: str, centres: Floats, terms: int) -> tuple[Floats, Floats]:
    """Around each kR: the four sums over the uniform gas's, and the mean powers of (kR)^(-1/3)."""
    top = centres.max() + 6 * _SPREAD
    x, w = band_rule(8) if boundary == "bands" else (np.array([float(boundary == "dirichlet")]), np.ones(1))
    sums = np.zeros((len(centres), 4))
    for l in np.arange(top + 1):
        bands = free_bands(Channels(np.array([-l - 1]), np.array([4 * l + 2])), top**2 / 2)
        energy = bands.lower[:, None] + x * bands.width[:, None]
        value, flux = charges(bands, x, np.ones_like(energy))[1]
        k = np.sqrt(2 * np.abs(energy)) + 1e-9
        slope = radial_slope(-l - 1, 1.0, energy, 0.0, value, flux) / k
        summands = (4 * l + 2) * w / 3 * np.array([3 + 0 * k, value**2, value * slope, slope**2])
        sums += np.einsum("cbx,sbx->cs", _gaussian(k, centres), summands)
    k, step = np.linspace(0.5, top, 4000, retstep=True)
    uniform = 4 / (3 * np.pi) * k**2 * _gaussian(k, centres) * step
    total = uniform.sum(axis=1, keepdims=True)
    return sums / total, uniform @ np.vander(k ** (-1 / 3), terms, True) / total


def _gaussian(k: Floats, centres: Floats) -> Floats:
    return np.exp(-(np.subtract.outer(centres, k) ** 2) / (2 * _SPREAD**2))


def fit_free_sphere(boundary: str) -> tuple[Floats, float, float]:
    """The table with its fitted rows made again, its largest error, and the shipped table's."""
    table = FREE_SPHERE[boundary].copy()
    found, powers = smoothed_ratios(boundary, CENTRES, len(table))
    shipped = np.abs(powers @ table - found).max()
    for column, rows in _FITTED_ROWS[boundary].items():
        table[rows, column] = 0
        table[rows, column] = np.linalg.lstsq(powers[:, rows], found[:, column] - powers @ table[:, column])[
            0
        ]
    return table, np.abs(powers @ table - found).max(), shipped


def fit_trace_share(boundary: str, xc: str) -> float:
    """The share with which the trace changes least as the window moves down, and hands the layer over."""
    changes = []
    for state in _PLASMAS:
        problem = Problem(*state, boundary, functional(xc))
        high = solve(problem, 1.6)[0]
        z, radius = problem.z, problem.radius
        grid = Grid.spaced(1e-3 / z, radius, Spacing(6.0, 2.0, 2.0, 0.0, 6.0, radius / 2))
        bound = replace(
            high.resolution, grid=grid, continuum=Continuum(Window(-z * z / 18, -z * z / 54), problem)
        )
        low = converge(problem, bound, z * (3 - (grid.r[None] / radius) ** 2) / (2 * radius))[0]
        changes.append(_stresses(low) - _stresses(high))
    layer, trace = np.transpose(changes)
    return float(layer @ trace / (layer @ layer))


def _stresses(electrons: Electrons) -> Floats:
    """The layer's stress and the uncorrected trace, over the ideal gas's."""
    problem, edge = electrons.problem, edge_sums(electrons, electrons.species[0])
    stresses = np.array([xc_at_edge(electrons, [edge])[1], stress_trace(edge)])
    return stresses * problem.volume / (problem.z * problem.temperature)


if __name__ == "__main__":
    for name in _FITTED_ROWS:
        coefficients, error, before = fit_free_sphere(name)
        print(f"{name}: largest error {error:.1e}; the shipped table's {before:.1e}\n{coefficients.round(6)}")
    for case in [
        (b, xc) for xc in ["lda", "pbe"][: 1 + bool(find_spec("pylibxc"))] for b in ("bands", "neumann")
    ]:
        print("trace share", *case, f"{fit_trace_share(*case):.2f}")
