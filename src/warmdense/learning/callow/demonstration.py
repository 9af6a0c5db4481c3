"""A small table that the project computes itself, so that the training chain runs with no outside data.

Its "reference" is the geometric mean of the average atom's six total pressures. That is not first
principles, and no figure from it is a result.
"""

from collections.abc import Sequence

import numpy as np

from warmdense.arrays import Columns
from warmdense.atom.api import average_atom
from warmdense.learning.features import PRESSURES, candidates

TRAINING_ELEMENTS, TEST_ELEMENTS = ("H", "Li", "C"), ("He",)


def demonstration_table(elements: Sequence[str]) -> Columns:
    grid = np.meshgrid(elements, np.geomspace(2, 16, 5), np.geomspace(4, 200, 8), indexing="ij")
    element, density, temperature = map(np.ravel, grid)
    totals = candidates(average_atom(element, density, temperature))
    logs = [np.log(np.abs(totals[f"total_{name}_GPa"])) for name in PRESSURES]
    states = {"element": element, "density_g_cc": density, "temperature_eV": temperature}
    return states | {"pressure_GPa": np.exp(np.mean(logs, axis=0))}
