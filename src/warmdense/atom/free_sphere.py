"""Free electrons in a sphere of unit radius: the fit behind `continuum.FREE_SPHERE`.

`python -m warmdense.atom.free_sphere` makes the fitted coefficients again and prints them.
"""

import numpy as np

from warmdense.arrays import Floats
from warmdense.atom.bands import Bands, Channels, charges, solve_bands
from warmdense.atom.continuum import FREE_SPHERE
from warmdense.atom.occupations import band_rule
from warmdense.atom.radial.equation import Equation, radial_slope
from warmdense.atom.radial.grid import Grid, Spacing

CENTRES = np.geomspace(13, 210, 25)  # kR
_SPREAD = 2.0  # of the Gaussian in kR that smooths the spectrum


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


def fit(boundary: str, fitted: list[tuple[int, ...]]) -> tuple[Floats, float, float]:
    """The table with each column's `fitted` rows fitted again, its largest error, and the shipped table's."""
    table = FREE_SPHERE[boundary].copy()
    found, powers = smoothed_ratios(boundary, CENTRES, len(table))
    shipped = np.abs(powers @ table - found).max()
    for column, rows in enumerate(map(list, fitted)):
        table[rows, column] = 0
        table[rows, column] = np.linalg.lstsq(powers[:, rows], found[:, column] - powers @ table[:, column])[
            0
        ]
    return table, np.abs(powers @ table - found).max(), shipped


if __name__ == "__main__":
    for name, rows in {"bands": [(5, 6, 7), *[(1, 2, 3, 4)] * 3], "neumann": [(), (6,), (), ()]}.items():
        coefficients, error, before = fit(name, rows)  # type: ignore[arg-type]
        print(f"{name}: largest error {error:.1e}; the shipped table's {before:.1e}\n{coefficients.round(6)}")
