"""Direct interpolation of a table of isochores, cross-validated (Callow et al., Appendix A).

log P is a monotone cubic in log T along each isochore, and then in log density across them. Beyond the
ends of either it continues as a straight line.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.interpolate import PchipInterpolator

from warmdense.arrays import Columns, Floats


def interpolate(known: Columns, density: Floats, temperature: Floats) -> tuple[Floats, NDArray[np.bool_]]:
    """The pressures of one element, and which states lie inside the range of the isochores around them."""
    x, t = np.log(density), np.log(temperature)
    nodes, values, covered = [], [], []
    for node in np.unique(known["density_g_cc"]):
        rows = np.flatnonzero(known["density_g_cc"] == node)
        along, first = np.unique(np.log(known["temperature_eV"][rows]), return_index=True)
        if len(along) > 1:
            nodes.append(np.log(node))
            values.append(_curve(along, np.log(known["pressure_GPa"][rows[first]]), t))
            covered.append((along[0] <= t) & (t <= along[-1]))
    across, on_isochores = np.array(nodes), np.array(values)
    logs = np.concatenate([_curve(across, on_isochores[:, n], x[n : n + 1]) for n in range(len(x))])

    below, above = np.searchsorted(across, x, "right") - 1, np.searchsorted(across, x, "left")
    padded = np.array([*covered, np.zeros(len(x), dtype=bool)])  # at -1 and at len(across): no isochore
    each = np.arange(len(x))
    return np.exp(logs), padded[below, each] & padded[above, each]


def cross_validated_interpolation(table: Columns, folds: int, seed: int) -> Columns:
    """The table with each row's fold and its pressure from the element's other folds.

    The restricted form is NaN where the full form extrapolates.
    """
    random = np.random.default_rng(seed)
    count = len(table["element"])
    fold, pressure, inside = np.empty(count, np.int64), np.empty(count), np.empty(count, bool)
    for element in np.unique(table["element"]):
        rows = np.flatnonzero(table["element"] == element)
        fold[rows] = random.permutation(len(rows)) % folds + 1
        for number in np.unique(fold[rows]):
            held, kept = rows[fold[rows] == number], rows[fold[rows] != number]
            known = {name: values[kept] for name, values in table.items()}
            states = table["density_g_cc"][held], table["temperature_eV"][held]
            pressure[held], inside[held] = interpolate(known, *states)
    return table | {
        "fold": fold,
        "total_interpolation_full_GPa": pressure,
        "total_interpolation_restricted_GPa": np.where(inside, pressure, np.nan),
    }


def _curve(nodes: Floats, values: Floats, at: Floats) -> Floats:
    cubic, edge = PchipInterpolator(nodes, values), np.clip(at, nodes[0], nodes[-1])
    return cubic(edge) + cubic(edge, 1) * (at - edge)
