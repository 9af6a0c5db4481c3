import re

import numpy as np
import pytest

from warmdense.datasets.fpeos import read_fpeos, read_hugoniot
from warmdense.errors import InputError

# Made-up values in the layout of FPEOS.
TABLE = """\
# Hugoniot initial condition E0[Ha]=  -275.0   #
# Hugoniot initial condition P0[GPa]=    1.5   #
# Hugoniot initial condition V0[A^3]=   20.0   #

f= MgO N= 2 rho[g/cc]= 6.6927 V[A^3]= 10.0 T[K]= 50000 P[GPa]= 1000.0 2.5 E[Ha]= -270.5 0.5
# f= MgO N= 2 rho[g/cc]= 6.6927 V[A^3]= 10.0 T[K]= 60000 P[GPa]= 1.0 2.5 E[Ha]= -270.5 0.5

f= MgO N= 2 rho[g/cc]= 13.385 V[A^3]= 5.0 T[K]= 90000 P[GPa]= 4000.5 3.5 E[Ha]= -260.5 0.25
"""
FORMS = {
    "clean": TABLE,
    **{f"separator {mark!r}": re.sub(" +", mark, TABLE) for mark in (";", "\t", ",", "   ")},
    "byte-order mark": "\ufeff" + TABLE,
    "CRLF": TABLE.replace("\n", "\r\n"),
    "upper case": TABLE.upper(),
    "lower case": TABLE.lower(),
    "other order": re.sub(r"(f= .*) (P\[GPa\]= .*)", r"\2 \1", TABLE),
    "extra column": TABLE.replace("T[K]=", "S[kB]= 3.5 T[K]="),
    "title": "Magnesium oxide, N= 2\n" + TABLE,
    "Fortran": TABLE.replace("1000.0", "1.0D+03"),
    "decimal commas": TABLE.replace(".", ","),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_values_per_atom(tmp_path, form):
    (path := tmp_path / "table.txt").write_bytes(FORMS[form].encode())
    table = read_fpeos(path)
    assert table.material == "MgO"
    assert table.columns["pressure_GPa"].tolist() == [1000, 4000.5]
    assert table.columns["energy_Ha"].tolist() == [-135.25, -130.25]
    assert table.columns["energy_error_Ha"].tolist() == [0.25, 0.125]
    assert (table.initial.energy_Ha, table.initial.pressure_GPa) == (-137.5, 1.5)
    assert table.initial.density_g_cc == pytest.approx(6.6927 / 2, rel=1e-4)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(TABLE[:-22], "line 8: no value follows the label E"), (TABLE.replace("90000", "hot"), "line 8: T")],
)
def test_a_damaged_row_is_refused_by_its_line(tmp_path, content, cause):
    (path := tmp_path / "table.txt").write_text(content)
    with pytest.raises(InputError, match=cause):
        read_fpeos(path)


def test_the_published_files(data_dir):
    tables = {table.material: table for table in map(read_fpeos, data_dir.glob("fpeos/*.txt"))}
    rows = {"H": 401, "He": 228, "C": 162, "N": 234, "Mg": 371, "Si": 89, "polystyrene": 248, "MgO": 286}
    assert {name: len(table.columns["energy_Ha"]) for name, table in tables.items()} == rows
    for name in ("H", "He", "C", "MgO"):
        curve, start = (
            read_hugoniot(data_dir / f"fpeos/hugoniots/FPEOS_Hugoniot_{name}.txt"),
            tables[name].initial,
        )
        assert curve["initial_density_g_cc"] == pytest.approx(start.density_g_cc, rel=1e-6)
        momentum = start.density_g_cc * curve["up_km_s"] * curve["us_km_s"]
        np.testing.assert_allclose(momentum, curve["pressure_GPa"] - start.pressure_GPa, rtol=1e-3)
