import numpy as np
import pandas as pd
import pytest

from warmdense.learning.callow.evaluation import HOT_EV, errors
from warmdense.learning.callow.published import published
from warmdense.learning.features import PRESSURES
from warmdense.learning.metrics import METRICS
from warmdense.units import EV_K


@pytest.fixture(scope="module")
def papers_columns(data_dir):
    def read(results, reference):
        both = pd.read_csv(data_dir / "eos" / results).merge(pd.read_csv(data_dir / "eos" / reference))
        columns = {"pressure_GPa": both.pressure_GPa, "temperature_eV": both.temperature_K / EV_K}
        columns |= {f"total_{name}_GPa": both[f"P_{name}_GPa"] + both.P_ion_GPa for name in PRESSURES}
        columns |= {f"total_{name}_GPa": both[f"P_{name}_GPa"] for name in ("nn_aa", "nn_no_aa")}
        return {name: values.to_numpy() for name, values in columns.items()}

    return {
        "fpeos": read("paper_aa_fpeos.csv", "fpeos_elements.csv"),
        "be": read("paper_aa_be.csv", "beryllium.csv"),
    }


@pytest.mark.parametrize(
    ("data", "above", "name", "expected"),
    [
        ("fpeos", 0, "fd", [33.1, 8.69, 20.6, 74.8, 62.9]),
        ("fpeos", 0, "st_rr", [27.1, 8.70, 22.7, 73.2, 54.6]),
        ("fpeos", 10, "fd", [2.61, 1.14, 5.15, 98.3, 87.1]),
        ("fpeos", 0, "nn_aa", [1.85, 0.77, 2.47, 99.6, 94.2]),
        ("fpeos", 0, "nn_no_aa", [2.63, 1.04, 3.10, 98.9, 90.4]),
        ("be", 0, "vir_T", [15.4, 4.81, 13.3, 82.7, 56.6]),
        ("be", 0, "nn_aa", [4.52, 1.92, 6.59, 98.8, 69.9]),
        ("be", 0, "nn_no_aa", [6.95, 3.13, 8.86, 94.7, 47.5]),
    ],
)
def test_the_papers_own_columns(papers_columns, data, above, name, expected):
    cells = errors(papers_columns[data], [name], above)
    for metric, printed in zip(METRICS, expected, strict=True):
        last_digit = 0.01 if printed < 10 else 0.1
        assert cells[name, metric][0] == pytest.approx(printed, abs=0.55 * last_digit), metric


@pytest.mark.parametrize(
    ("number", "data", "above"),
    [(5, "fpeos", 0), (6, "fpeos", HOT_EV), (7, "fpeos", 0), (8, "be", 0), (9, "be", HOT_EV)],
)
def test_the_published_tables_follow_from_the_papers_columns(papers_columns, number, data, above):
    for (row, metric), (printed, _) in published(number).items():
        name = row.removesuffix("_atomec")
        last_of_two_digits = 10 ** (np.floor(np.log10(min(printed, 99))) - 1)
        found = errors(papers_columns[data], [name], above)[name, metric][0]
        assert found == pytest.approx(printed, abs=0.55 * last_of_two_digits), (row, metric)
