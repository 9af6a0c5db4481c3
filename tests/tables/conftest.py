import pytest

from warmdense.tables.api import table


@pytest.fixture(scope="session")
def plastic():
    """Not square, so that a transposed block shows."""
    return table("CH2", "0.1:100:13", "1eV:10keV:17")
