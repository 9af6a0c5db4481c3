"""The figures of Callow et al., by their numbers in the paper."""

from collections.abc import Callable, Mapping

from matplotlib.figure import Figure

from warmdense.arrays import Columns
from warmdense.figures import learning_data, pressure_errors
from warmdense.learning.features import PRESSURES

_NETWORKS = ("nn_aa", "nn_no_aa")


def paper_figure(number: int, data: Mapping[str, Columns], titles: Mapping[str, str]) -> Figure:
    """`data` holds what the figure needs of training, test, subsets, timings and interpolated."""
    part = "test" if 11 <= number <= 14 else "training"
    table = data[part]
    figures: dict[tuple[int, ...], Callable[[], Figure]] = {
        (1,): lambda: learning_data.feature_scaling(table),
        (2,): lambda: learning_data.errors_by_feature_count(data["subsets"]),
        (3,): lambda: learning_data.solved_states(data["timings"]),
        (4, 11): lambda: pressure_errors.errors_against_temperature(table, PRESSURES),
        (5,): lambda: pressure_errors.coldest_isotherm(table, PRESSURES),
        (6,): lambda: pressure_errors.parity(table, PRESSURES),
        (7, 12): lambda: pressure_errors.errors_against_temperature(table, _NETWORKS),
        (8,): lambda: pressure_errors.parity(table, _NETWORKS),
        (9,): lambda: pressure_errors.compared_errors(table, ("fd", "nn_no_aa", "nn_aa")),
        (10,): lambda: learning_data.distributions({"Training": table, "Test": data["test"]}),
        (13,): lambda: pressure_errors.parity(table, (*_NETWORKS, "vir_T")),
        (14,): lambda: pressure_errors.compared_errors(table, ("vir_T", "nn_no_aa", "nn_aa")),
        (15,): lambda: learning_data.solver_times(data["timings"]),
        (16,): lambda: pressure_errors.interpolation_errors(data["interpolated"]),
    }
    figure = next(draw for numbers, draw in figures.items() if number in numbers)()
    title = "Training: {training}. Test: {test}".format(**titles) if number == 10 else titles[part]
    figure.suptitle(title, parse_math=False, fontsize="medium")
    return figure
