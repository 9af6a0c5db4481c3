import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from warmdense.datasets.pair_energies import read_pair_energies
from warmdense.datasets.points import read_points
from warmdense.datasets.pressures import read_pressures
from warmdense.datasets.rdf_curves import read_curve
from warmdense.errors import InputError
from warmdense.files import lines
from warmdense.files.numbers import parse_number
from warmdense.files.text import read_table, table_of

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
        ("r;g\n1,500;2\n", "decimal comma or a thousands separator"),
        ("r;g\n1.500;2,5\n", "ambiguous beside decimal commas"),
        ("r,g\n\n# note\n1,nan\n", "line 4: g 'nan' is not a finite number"),
        ("r,g\n1,2\n#N/A,3\n", "line 3"),
        ('r,g,note\n1,2,"open\n3,4,x\n', "line 2: a quoted cell"),
        ("r g note\n1 2 3\n1 3\n", "line 3: the row has 2 cells"),
        ("r,g,g\n1,2,3\n", "both g and g"),
        ("n/a,0.1\n1.5,2\n", "line 1: r 'n/a'"),
        (",0.1\n1.5,2\n", "line 1: r is empty"),
        ("r,g\n", "no rows"),
        ("", "no column r"),
        (b"\x89HDF\r\n\x1a\n\0\0\0", "not a text file"),
    ],
)
def test_a_bad_or_ambiguous_file_is_refused_with_its_cause(saved, content, cause):
    with pytest.raises(InputError, match=cause):
        table = table_of("t", lines.read_lines(saved(content)), "r", "g", headerless=True)
        table.numbers("r"), table.numbers("g")


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("material,rho (g/cc),T (keV),P (GPa)", "Al,2.7,1,100"),
        ("Element;Density [kg/m^3];Temperature / MK;Pressure, Mbar", "Al;2700;11,604518;1"),
        ("formula rho (g cm-3) T [eV] P (Pa)", "Al 2.7 1000 1e11"),
        ("element,density_mg_cc,temperature_Ry,pressure_mbar,P_fd_GPa", "Al,2700,73.498644,1,5"),
        ("element,\u03c1 (g/cm³),T (°C),t (ps),P (mbar)", "Al,2.7,11604245,3,1e9"),
        ("element,density,temperature,pressure\n,kg/m3,keV,TPa", "Al,2700,1,0.1"),
        ("# element density T P\n# (g/cc) (keV) (GPa)", "Al 2.7 1 100"),
        ("element,density_g_cc,temperature_keV,pressure_GPa\n-,g/cm3,keV,GPa", "Al,2.7,1,100"),
    ],
)
def test_a_heading_is_a_name_or_a_symbol_and_any_unit(saved, header, row):
    columns = read_pressures(saved(f"{header}\n{row}\n"))
    values = [columns[name].item() for name in ("density_g_cc", "temperature_eV", "pressure_GPa")]
    assert values == pytest.approx([2.7, 1000, 100])


@pytest.mark.parametrize(
    ("header", "angstrom", "kelvin"),
    [
        ("R (bohr),E (mEh)", 0.52917721, 315.77502),
        ("R [Ang]      E_int [kcal/mol]", 1, 503.21953),
        ("R / Å,E / cm⁻¹", 1, 1.4387769),
        ("r_pm,V_kJ_per_mol,V_error (K)", 0.01, 120.27236),
        ("d (Å),E_CCSD(T) (µHa)", 1, 0.31577502),
        ("r (fm),V(r) (MeV)", 1e-5, 1.1604518e10),
        ("R_NM,V_MEV", 10, 11.604518),
    ],
)
def test_the_units_of_pair_energies(saved, header, angstrom, kelvin):
    row = ",".join("1" * (header.count(",") + 1)) if "," in header else "1 1"
    assert np.ravel(read_pair_energies(saved(f"{header}\n{row}\n"))) == pytest.approx([angstrom, kelvin])


@pytest.mark.parametrize(
    "second",
    [
        "# element density_g_cc temperature_K",
        "element density_g_cc temperature_K",
        "Element;rho (kg/m3);T (eV)",
        "# element temperature_eV density_g_cc",
        "# T (keV) from here on",
        "# - g/cc K",
        "- g/cc K",
    ],
)
@pytest.mark.parametrize("first_row", ["Al 2.7 10\n", ""])
def test_a_second_header_is_never_ignored(saved, second, first_row):
    path = saved(f"element density_g_cc temperature_eV\n{first_row}{second}\nAl 2.7 100000\n")
    with pytest.raises(InputError, match="second header"):
        read_points(path)


def test_a_repeated_header_and_comments_in_its_units_are_skipped(saved):
    block = "element,density_g_cc,temperature_eV\n# T (eV) is nominal\nAl,2.7,10\n"
    points = read_points(saved(2 * block))
    assert (points.temperature_eV.tolist(), points.faults) == ([10, 10], {})


def test_a_spreadsheet(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Shots, May"], [], [None, "Material", "rho\n(g/cc)", "T (K)"], [None, "Al", 2.7, 15625]):
        book.active.append(row)
    book.active.append([None, "H", "=1/0", 300])
    book.save(tmp_path / "shots.xlsx")
    points = read_points(tmp_path / "shots.xlsx")
    assert (points.names.tolist(), points.density_g_cc[0], list(points.faults)) == (["Al", "H"], 2.7, [1])
    (tmp_path / "not.xlsx").write_text("text")
    with pytest.raises(InputError, match="as a spreadsheet"):
        read_points(tmp_path / "not.xlsx")


def test_lines_are_counted_past_a_cell_that_spans_two(saved):
    assert read_table(saved('r,note\n1,"a\nb"\n2,c\n'), "r").lines.tolist() == [2, 4]


def test_limits(saved):
    with pytest.raises(InputError, match="limit of 2 rows"):
        read_table(saved("r\n1\n2\n3\n"), "r", max_rows=2)
    with pytest.raises(InputError, match="limit of 5,000,000"):
        read_table(saved("r\n" + "1\n" * 5_001_000), "r")
    with (path := saved("")).open("wb") as sparse:
        sparse.truncate(lines.MAX_BYTES + 1)
    with pytest.raises(InputError, match="limit of 500 MB"):
        read_table(path, "r")


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_a_number_survives_each_spelling(value):
    spelt = np.format_float_scientific(value, trim="0")
    assert parse_number(spelt.replace("e", "D")) == value
    assert parse_number(spelt.replace(".", ","), decimal_commas=True) == value
