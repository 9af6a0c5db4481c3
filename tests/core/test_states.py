import numpy as np
import pytest

from warmdense import materials
from warmdense.errors import InputError
from warmdense.limits import Limits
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


def test_two_ranges_make_a_grid_and_text_keeps_its_own_unit():
    columns = charges("al", "1:100:3", temperature_K="1eV+2keV")
    assert columns["density_g_cc"].tolist() == [[1, 1], [10, 10], [100, 100]]
    assert columns["temperature_eV"].tolist() == [[1, 2000]] * 3
    assert "['Al', 'Al'," in repr(columns)


def test_the_output_names_each_material_as_it_was_understood():
    assert charges(["[3He]", "fe", "H2"], 1, 1)["element"].tolist() == ["He-3", "Fe", "H"]


def test_zero_temperature_is_for_those_that_ask():
    assert States.of("H", 1, [0, -1], None, "mark", zero_temperature=True).alive.tolist() == [True, False]
    assert not States.of("H", 1, "0K", None, "mark").alive.any()


def test_limits_fail_rows_within_a_group():
    states = States.of(["H", "C", "H", "C"], [1, 1, 5, 2 + 1e-12], 1, None, "mark")
    for _, rows in states.groups(materials.element):
        states.require(Limits("density", 1, 2, "g/cc"), states.density_g_cc[rows], rows)
    assert states.living().tolist() == [0, 1, 3]
    assert "the density is outside the validated range, 1 to 2 g/cc" in states.status[2]


def test_one_name_costs_no_memory_for_each_row():
    states = States.of("iron", np.ones(5), 1, None, "raise")
    assert [rows for _, rows in states.groups(materials.material)] == [slice(None)]
    assert states.names.strides == states.status.strides == (0,)
