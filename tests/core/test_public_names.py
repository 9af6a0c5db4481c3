import csv
import re
import subprocess
import sys

import pytest

import warmdense
from warmdense.elements import periodic_table


def test_dir_lists_the_api_and_each_name_is_there():
    assert set(dir(warmdense)) == {*warmdense.__all__, "__version__"}
    assert all(callable(getattr(warmdense, name)) for name in warmdense.__all__)


@pytest.mark.parametrize(
    ("function", "options"),
    [("average_atom", {}), ("equation_of_state", {"model": "fast"}), ("rdf", {"method": "hnc"})],
)
def test_every_function_of_states_takes_text_and_ranges(function, options):
    columns = getattr(warmdense, function)("H", "1:4:2", "100eV+1keV", **options)
    assert columns["density_g_cc"].tolist() == [[1, 1], [4, 4]]
    assert columns["temperature_eV"].tolist() == [[100, 1000], [100, 1000]]
    assert "\ntemperature_eV " in repr(columns)


def test_a_range_on_the_command_line_is_a_batch(command):
    status, out, error = command("atom", "H", "--density", "1+1e9", "--temperature", "100eV:1keV:2")
    rows = list(csv.DictReader(out.splitlines()))
    assert [row["status"] == "ok" for row in rows] == [True, True, False, False]
    assert (status, "2 of 4 rows failed" in error) == (1, True)


def test_a_query_imports_no_library_that_it_does_not_need(tmp_path):
    (tmp_path / "p.csv").write_text("element,rho (g/cc),T (keV)\nH,1,1\n")
    arguments = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "warmdense",
        "atom",
        "--points",
        tmp_path / "p.csv",
    ]
    periodic_table()  # fills the cache
    done = subprocess.run(arguments, capture_output=True, text=True, check=True)
    assert not re.search(r"\| +(pint|pandas|mendeleev|xarray|jax)$", done.stderr, re.M)
