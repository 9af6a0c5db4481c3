import numpy as np
import pytest

from warmdense import materials
from warmdense.errors import InputError
from warmdense.states import States
from warmdense.units import EV_K


def charges(names, density, temperature_eV=None, temperature_K=None, errors="raise"):
    states = States.of(names, density, temperature_eV, temperature_K, errors)
    z = np.zeros(states.alive.size)
    for member, rows in states.groups(materials.element):
        z[rows] = member.z
    return states.finish({"z": z})


def test_states_broadcast_and_keep_their_order():
    columns = charges([["Fe"], ["H"], ["Fe"]], [1, 2], temperature_K=EV_K)
    assert columns["z"].tolist() == [[26, 26], [1, 1], [26, 26]]
    assert columns["temperature_eV"].tolist() == [[1, 1]] * 3
    assert np.ndim(charges("H", 1, 1)["z"]) == 0


def test_a_failed_row_keeps_its_first_cause_and_no_number():
    columns = charges(["H", "Xx", "Xx", "C"], [1, -1, 1, 1], [1, 1, 1, np.inf], errors="mark")
    assert [status.split()[0] for status in columns["status"]] == ["ok", "density", "unknown", "temperature"]
    np.testing.assert_array_equal(columns["z"], [1, np.nan, np.nan, np.nan])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("H", [1, 0], 1), "state 1: density"),
        (("H", 1), "exactly one"),
        (("H", 1, 1, 1), "exactly one"),
        (("H", [1, 2], [1, 2, 3]), "matching shape"),
    ],
)
def test_bad_arguments(arguments, cause):
    with pytest.raises(InputError, match=cause):
        charges(*arguments)
