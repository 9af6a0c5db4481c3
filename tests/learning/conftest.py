import numpy as np
import pytest

from warmdense.learning.features import PRESSURES, candidates
from warmdense.learning.search import Search
from warmdense.learning.tables import with_folds


@pytest.fixture(scope="session")
def table():
    """A made-up plasma, ionised more as it heats, with stand-ins for the average atom's columns."""
    random = np.random.default_rng(0)
    element, z = np.repeat(["H", "He", "C"], 50), np.repeat([1, 2, 6], 50)
    density, temperature = 10 ** random.uniform(-1, 1, 150), 10 ** random.uniform(0, 3, 150)
    points = {"element": element, "density_g_cc": density, "temperature_eV": temperature}
    ions, charge = candidates(points)["P_ion_GPa"], z * temperature / (temperature + 10 * z)
    points |= {f"P_{name}_GPa": ions * charge * random.uniform(0.9, 1.1, 150) for name in PRESSURES}
    points |= {
        "mean_ionisation": charge,
        "edge_density_bohr3": charge * density,
        "edge_density_slope_bohr4": -density / temperature,
        "edge_potential_slope_Ha_bohr": density ** (1 / 3) / temperature,
    }
    return with_folds({"element": element, "pressure_GPa": ions * (1 + charge)} | candidates(points), 3, 2, 0)


@pytest.fixture(scope="session")
def search():
    return Search(feature_subsets=4, trials=2, inner_folds=2, features=(3, 5), epochs=(200, 400))
