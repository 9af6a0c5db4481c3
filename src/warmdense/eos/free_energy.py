"""One stable free energy that follows the model's pressure and energy as closely as it can.

The model learns P and E apart, so they need not derive from one potential. Both are linear in F, and so are

    c_v >= 3/2 (true of any matter with classical nuclei)    and    dP/d(density) >= 0 at fixed T,

which together make the sound speed real. The fit is therefore least squares with a penalty on the two bounds.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.interpolate import BSpline, RectBivariateSpline
from scipy.linalg import cho_solve_banded, cholesky_banded

from warmdense.arrays import Floats
from warmdense.eos.lattice import DENSITY_STEP, TEMPERATURE_STEP
from warmdense.eos.sampling import Samples
from warmdense.eos.surface import DEGREE, Surface
from warmdense.materials import volume_bohr3
from warmdense.units import ATOMIC_PRESSURE_GPA, HARTREE_EV

# The electrons' c_v, and dlnP/dlnrho. These margins keep the bounds true between the points that impose them.
LEAST_HEAT_CAPACITY = 0.03
LEAST_STIFFNESS = 0.02

_POINTS_PER_CELL = 3
_PENALTIES = (0.03, 0.2, 1.0, 5.0)  # rising in stages takes fewer steps in all

# Keeps c_v from wavering within a cell, and over several in degenerate matter. There the thermal energy is
# below the model's error, so c_v and the Grueneisen parameter are also drawn to their known limits.
_SMOOTHING = 1e-4
_DEGENERATE_GRUENEISEN = 0.6  # between a Coulomb solid's 1/2 and a gas's 2/3
_MOST_STEPS = 60


@dataclass(frozen=True)
class Fit:
    """`held` says, on the grid `log_density` by `log_temperature`, where a bound is in force."""

    surface: Surface
    log_density: Floats
    log_temperature: Floats
    held: np.ndarray


def fit_free_energy(samples: Samples, energy_weight: float) -> Fit:
    """Fit values on the lattice. P and E leave a term c T free, which the electrons' entropy fixes.

    That entropy is given at the lattice's hottest and most dilute corner. The pressure's error is relative
    to P, and the energy's relative to 1.5 P V + 0.05 Ha, times `energy_weight`.
    """
    lattice, pressure_GPa, energy_Ha = (
        samples.lattice,
        samples.columns["pressure_GPa"],
        samples.columns["energy_Ha"],
    )
    nodes = lattice.log_density, lattice.log_temperature
    (x, u), (y, v) = _basis(nodes[0], DENSITY_STEP), _basis(nodes[1], TEMPERATURE_STEP)
    volume = volume_bohr3(lattice.material.mean_mass_amu, np.exp(x))[:, None]
    work = np.exp(RectBivariateSpline(*nodes, np.log(pressure_GPa))(x, y)) * volume / ATOMIC_PRESSURE_GPA
    zero = energy_Ha.min()  # taken out so that rounding does not swamp the thermal energy
    energy = RectBivariateSpline(*nodes, energy_Ha - zero)(x, y)
    t = np.broadcast_to(np.exp(y) / HARTREE_EV, work.shape)

    free = RectBivariateSpline(*nodes, samples.columns["mean_ionisation"], kx=1, ky=1)(x, y)
    heat, trust = _degenerate_limit(work, t, free, lattice.material.mean_z)
    smoothing = _SMOOTHING * (
        t / work + 0.1 * np.minimum(work / t - lattice.material.mean_z - 1, 300).clip(0)
    )

    data, targets = _stack(
        (u[1], v[0], work - t, 1 / work),
        (u[0], v[0] - v[1], energy - 1.5 * t, energy_weight / (1.5 * work + 0.05)),
        (u[0], v[1] - v[2], heat - 1.5 * t, trust),
        (u[1], v[1], _DEGENERATE_GRUENEISEN * heat - t, trust),
        (u[0], v[1] - 3 * v[2] + 3 * v[3] - v[4], 0 * t, smoothing / t),  # T d^2 c_v / dy^2
        (u[0][:1], -v[1][-1:], samples.entropy_kB * t[0, -1:], 1 / work[0, -1:]),
    )
    bounds, floors = _stack(
        (u[0], v[1] - v[2], LEAST_HEAT_CAPACITY * t, 1 / t),
        (u[1] + u[2], v[0], LEAST_STIFFNESS * work - t, 1 / work),
    )
    coefficients = _bounded_least_squares(data, targets, bounds, floors)
    held = (bounds @ coefficients - floors < 0.002).reshape(2, *work.shape)
    knots = np.array([x[0], DENSITY_STEP, y[0], TEMPERATURE_STEP])
    return Fit(Surface(lattice.material, coefficients.reshape(u[0].shape[1], -1) + zero, knots), x, y, held)


def _degenerate_limit(work: Floats, t: Floats, free: Floats, z: float) -> tuple[Floats, Floats]:
    """T c_v of strongly coupled ions and Sommerfeld's electrons, and its weight in the fit.

    The weight is nil unless P V is several times the ideal plasma's, and matches the data's at ten times.
    """
    ideal = (z + 1) * t
    return t * (2.8 + 2 * free**2 * t / work), 0.1 / ideal / (1 + (10 * ideal / work) ** 4)


def _basis(nodes: Floats, step: float) -> tuple[Floats, list[Floats]]:
    """Points between the nodes, and there each B-spline's value and its first four derivatives."""
    points = np.linspace(nodes[0], nodes[-1], _POINTS_PER_CELL * (len(nodes) - 1) + 1)
    knots = nodes[0] + step * np.arange(-DEGREE, len(nodes) + DEGREE)
    splines = BSpline(knots, np.eye(len(nodes) + DEGREE - 1), DEGREE)
    return points, [splines(points, order) for order in range(5)]


def _stack(*equations: tuple[Floats, Floats, Floats, Floats]) -> tuple[sparse.csr_array, Floats]:
    """The weighted rows of equations (operator in x, operator in y, values, weights)."""
    rows = [
        sparse.diags_array(weights.ravel())
        @ sparse.kron(sparse.csr_array(in_x), sparse.csr_array(in_y), "csr")
        for in_x, in_y, _, weights in equations
    ]
    targets = [(values * weights).ravel() for _, _, values, weights in equations]
    return sparse.vstack(rows, "csr"), np.concatenate(targets)


def _bounded_least_squares(
    data: sparse.csr_array, targets: Floats, bounds: sparse.csr_array, floors: Floats
) -> Floats:
    """Minimise |data c - targets|^2 + |penalty min(bounds c - floors, 0)|^2 by Newton's method."""
    normal = _upper_bands(data.T @ data)

    def newton(misfit: Floats, active: sparse.csr_array, shortfall: Floats) -> Floats:
        bands = normal + _upper_bands(active.T @ active, len(normal))
        bands[-1] *= 1 + 1e-13  # keeps it positive definite in rounding; later steps undo the bias
        factor = cholesky_banded(bands, check_finite=False)
        return -cho_solve_banded((factor, False), data.T @ misfit + active.T @ shortfall)

    solution = newton(-targets, bounds[:0], floors[:0])
    for penalty in _PENALTIES:
        for _ in range(_MOST_STEPS):
            misfit, slack = data @ solution - targets, penalty * (bounds @ solution - floors)
            held = slack < 0
            step = newton(misfit, penalty * bounds[held], slack[held])
            change = penalty * (bounds @ step)
            solution = solution + _best_length(misfit, data @ step, slack, change) * step
            if np.array_equal(held, slack + change < 0):
                break
    return solution


def _best_length(misfit: Floats, drift: Floats, slack: Floats, change: Floats) -> float:
    """The share of a Newton step at which the objective is least."""
    near = np.minimum(slack, slack + change) < 0
    slack, change, linear, quadratic = slack[near], change[near], misfit @ drift, drift @ drift
    low, high = 0.0, 1.0
    for _ in range(30):
        middle = (low + high) / 2
        rising = linear + middle * quadratic + np.minimum(slack + middle * change, 0) @ change > 0
        low, high = (low, middle) if rising else (middle, high)
    return high


def _upper_bands(matrix: sparse.csr_array, count: int | None = None) -> Floats:
    """A symmetric matrix in LAPACK's banded storage."""
    upper = sparse.triu(matrix, format="coo")
    offsets = upper.col - upper.row
    bands = np.zeros((count or offsets.max() + 1, matrix.shape[0]), order="F")
    bands[-1 - offsets, upper.col] = upper.data
    return bands
