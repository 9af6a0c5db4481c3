import numpy as np
import pytest

from warmdense.datasets.pair_energies import read_pair_energies
from warmdense.pair.api import fit_pair
from warmdense.pair.references import REFERENCES


@pytest.fixture(scope="session")
def ab_initio(data_dir):
    names = ("He_hellmann2007", "Ne_hellmann2008", "Ar_jaeger2009", "Kr_jaeger2016", "Xe_hellmann2017")
    return {name[:2]: read_pair_energies(data_dir / "pair" / f"{name}.csv") for name in names}


@pytest.fixture(scope="session")
def argon_points():
    r = np.round(np.geomspace(2.4, 10, 25), 2)
    return r, np.round(REFERENCES["Ar"].energy(r), 4)


@pytest.fixture(scope="session")
def argon(argon_points):
    return fit_pair(*argon_points, rounds=100)


@pytest.fixture
def fit_file(argon, tmp_path):
    argon.save(tmp_path / "fit.json")
    return tmp_path / "fit.json"
