import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from warmdense.datasets.pair_energies import read_pair_energies
from warmdense.datasets.points import read_points
from warmdense.datasets.pressures import read_pressures
from warmdense.datasets.rdf_curves import read_curve
from warmdense.errors import InputError
from warmdense.files import text
from warmdense.files.numbers import parse_number
from warmdense.files.text import read_table

TABLE = [
    ["element", "density_g_cc", "temperature_K", "pressure_GPa"],
    ["Al", "2.7", "15625", "101.5"],
    ["H", "0.001", "1000.0", "-0.25"],
]
CURVE = [["0.5", "0.25"], ["1.75", "1.5"], ["2.5", "0.75"], ["3.5", "1.25"], ["1000.0", "1"]]
PAIRS = [["r_angstrom", "V_K"], ["3.0", "1000.0"], ["3.75", "-143.5"]]


def join(rows, delimiter=",", end="\n"):
    return "".join(delimiter.join(row) + end for row in rows)


FORMS = {
    "clean": join,
    "semicolons": lambda rows: join(rows, ";"),
    "tabs": lambda rows: join(rows, "\t"),
    "comma and space": lambda rows: join(rows, ", "),
    "aligned": lambda rows: join([[cell.rjust(16) for cell in row] for row in rows], ""),
    "quoted": lambda rows: join([[f'"{cell}"' for cell in row] for row in rows]),
    "byte-order mark": lambda rows: "\ufeff" + join(rows),
    "UTF-16": lambda rows: join(rows, "\t").encode("utf-16"),
    "Windows-1252": lambda rows: ("Mesures à 20 °C\n" + join(rows)).encode("cp1252"),
    "CRLF": lambda rows: join(rows, end="\r\n"),
    "CR": lambda rows: join(rows, end="\r"),
    "upper case": lambda rows: join(rows).upper(),
    "extra column": lambda rows: join([[*row, '"a, b"'] for row in rows]),
    "empty column": lambda rows: join([["", *row] for row in rows]),
    "empty rows": lambda rows: join(rows, end="\n\n,,,\n"),
    "comments": lambda rows: join(rows, end='\n# a "note, 1,2\n'),
    "title": lambda rows: "Shots of May, second series\n\n" + join(rows),
    "Fortran": lambda rows: join(rows).replace("1000.0", "1.0D+03"),
    "decimal commas": lambda rows: join(rows, ";").replace(".", ","),
    "quoted decimal commas": lambda rows: join([[f'"{c}"'.replace(".", ",") for c in row] for row in rows]),
}
HEADED = {
    "other order": lambda rows: join([row[::-1] for row in rows]),
    "header as a comment": lambda rows: "# " + join(rows, " "),
    "title with the names": lambda rows: "Columns " + " ".join(rows[0]) + "\n" + join(rows),
    "units in brackets": lambda rows: join(
        [["Element", "Density (g/cc)", "Temperature [K]", "Pressure / GPa"], *rows[1:]], "   "
    ),
}


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.mark.parametrize("form", FORMS | HEADED)
def test_every_form_of_a_table_reads_as_the_clean_one(saved, form):
    path = saved((FORMS | HEADED)[form](TABLE))
    points, pressures = read_points(path), read_pressures(path)
    assert not points.faults
    assert points.density_g_cc.tolist() == [2.7, 0.001]
    assert points.temperature["temperature_K"].tolist() == [15625, 1000]
    assert pressures["element"].tolist() == ["Al", "H"]
    assert pressures["pressure_GPa"].tolist() == [101.5, -0.25]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_bare_numbers_reads_as_the_clean_one(saved, form):
    curve = read_curve(saved(FORMS[form](CURVE)))
    assert [curve.r.tolist(), curve.g.tolist()] == np.array(CURVE, dtype=float).T.tolist()


@pytest.mark.parametrize("form", [*FORMS, "other order", "header as a comment"])
def test_every_form_of_pair_energies_and_of_a_headed_curve_reads_as_the_clean_one(saved, form):
    write = (FORMS | HEADED)[form]
    assert np.array(read_pair_energies(saved(write(PAIRS)))).tolist() == [[3, 3.75], [1000, -143.5]]
    assert read_curve(saved(write([["r", "g(r)"], *CURVE]))).g.tolist() == [0.25, 1.5, 0.75, 1.25, 1]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("r,g\n0,5,1,25\n", "line 2.*decimal commas"),
        ("0,5,1,25\n1,5,1,75\n", "decimal commas"),
        ("r;g\n1,500;2\n", "decimal comma or a thousands separator"),
        ("r;g\n1.500;2,5\n", "ambiguous beside decimal commas"),
        ("r,g\n\n# note\n1,nan\n", "line 4: g 'nan' is not a finite number"),
        ("r,g\n1,2\n#N/A,3\n", "line 3"),
        ('r,g,note\n1,2,"open\n3,4,x\n', "line 2: a quoted cell"),
        ("r g note\n1 2 3\n1 3\n", "line 3: the row has 2 cells"),
        ("r,g,g\n1,2,3\n", "one column g, and has 2"),
        ("n/a,0.1\n1.5,2\n", "first row"),
        (",0.1,5\n1.5,2,5\n", "first row"),
        ("g,distance\n1.5,2\n", "unknown header"),
        ("1 0.5 0.1\n2 0.7 0.9\n", "row number"),
        ("r,g\n", "no rows"),
        ("", "no column r"),
        (b"\x89HDF\r\n\x1a\n\0\0\0", "not a text file"),
    ],
)
def test_a_bad_or_ambiguous_file_is_refused_with_its_cause(saved, content, cause):
    with pytest.raises(InputError, match=cause):
        table = read_table(saved(content), "r", "g", headerless=True)
        table.numbers("r"), table.numbers("g")


def test_alternative_names_tell_the_unit(saved):
    table = read_table(saved("R (bohr),V / cm-1\n7,-99\n"), ("r_angstrom", "r_bohr"), ("V_K", "V_cm-1"))
    assert (table.find("r_angstrom", "r_bohr"), table.find("V_K", "V_cm-1")) == ("r_bohr", "V_cm-1")
    with pytest.raises(InputError, match="both r_angstrom and r_bohr"):
        read_table(saved("r_angstrom,r_bohr\n1,2\n"), ("r_angstrom", "r_bohr")).find("r_angstrom", "r_bohr")


def test_lines_are_counted_past_a_cell_that_spans_two(saved):
    assert read_table(saved('r,note\n1,"a\nb"\n2,c\n'), "r").lines.tolist() == [2, 4]


def test_limits(saved):
    with pytest.raises(InputError, match="limit of 2 rows"):
        read_table(saved("r\n1\n2\n3\n"), "r", max_rows=2)
    with pytest.raises(InputError, match="limit of 5,000,000"):
        read_table(saved("r\n" + "1\n" * 5_001_000), "r")
    with (path := saved("")).open("wb") as sparse:
        sparse.truncate(text.MAX_BYTES + 1)
    with pytest.raises(InputError, match="limit of 500 MB"):
        read_table(path, "r")


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_a_number_survives_each_spelling(value):
    spelt = np.format_float_scientific(value, trim="0")
    assert parse_number(spelt.replace("e", "D")) == value
    assert parse_number(spelt.replace(".", ","), decimal_commas=True) == value
