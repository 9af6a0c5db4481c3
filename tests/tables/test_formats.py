"""The files, read back by fixed columns as a Fortran program does."""

import re

import numpy as np
import pandas as pd
import pytest

from warmdense.tables.formats.digits import widened

GRAMS = 14.027 / 3 * 1.6605390666e-24
JOULES_PER_HARTREE = 4.3597447222e-18


def read_sesame(path):
    lines, records = path.read_text().splitlines(), {}
    assert {len(line) for line in lines} == {80} and lines[-1].split() == ["2", "2"]
    while len(lines) > 1:
        number, count = int(lines[0][8:14]), int(lines[0][14:20])
        height = -(-count // (80 if number < 200 else 5))
        body, lines = lines[1 : 1 + height], lines[1 + height :]
        if number > 200:
            text = "".join(line[:75] for line in body)
            records[number] = np.array([float(text[15 * k : 15 * k + 15]) for k in range(count)])
    return records


def test_sesame_holds_the_table_in_its_units(plastic, tmp_path):
    plastic.save(tmp_path / "t.ses", reference_density_g_cc=0.95)
    records, nodes = read_sesame(tmp_path / "t.ses"), plastic.dataset
    np.testing.assert_allclose(records[201][:3], [8 / 3, 14.027 / 3, 0.95])
    blocks = {}
    for number in (301, 303, 304):
        sizes, density, temperature, values = np.split(records[number], [2, 15, 32])
        assert sizes.tolist() == [13, 17]
        np.testing.assert_allclose(density, nodes["density_g_cc"], rtol=1e-8)
        np.testing.assert_allclose(temperature, nodes["temperature_eV"] * 11604.518122, rtol=1e-8)
        assert temperature[0] <= nodes["temperature_K"][0] and temperature[-1] >= nodes["temperature_K"][-1]
        blocks[number] = values.reshape(3, 17, 13).transpose(0, 2, 1)
    assert (
        abs(blocks[304] + blocks[303] - blocks[301]) <= 2e-8 * (abs(blocks[304]) + abs(blocks[303]))
    ).all()
    np.testing.assert_allclose(blocks[301][0], nodes["pressure_GPa"], rtol=1e-8)
    for block, name in zip(blocks[301][1:], ("energy_Ha", "free_energy_Ha"), strict=True):
        expected = (nodes[name] - nodes.specific_energy_zero_Ha) * JOULES_PER_HARTREE / GRAMS * 1e-3
        np.testing.assert_allclose(block, expected, rtol=1e-7)


def test_ionmix_holds_the_table_in_its_units(plastic, tmp_path):
    plastic.save(tmp_path / "t.cn4")
    lines, nodes = (tmp_path / "t.cn4").read_text().splitlines(), plastic.dataset
    assert lines[0] == f"{17:10}{13:10}" and "placeholders" in lines[2] and int(lines[3]) == 1
    assert all(re.fullmatch(r"([0-]\.\d{6}E[+-]\d\d){1,4}", line) for line in lines[4:])
    values = np.array(re.findall(".{12}", "".join(lines[4:])), dtype=float)
    t, n, blocks, bounds, opacities = np.split(values, np.cumsum([17, 13, 12 * 221, 2]))
    assert bounds[0] < bounds[1] and len(opacities) == 3 * 221 and (opacities > 0).all()
    zbar, _, p_i, p_e, _, _, e_i, e_e, cv_i, cv_e, _, _ = blocks.reshape(12, 13, 17)
    np.testing.assert_allclose(n * GRAMS, nodes["density_g_cc"], rtol=1e-5)
    np.testing.assert_allclose(zbar, nodes["mean_ionisation"], rtol=1e-5)
    np.testing.assert_allclose(p_i[0, -1], n[0] * t[-1] * 1.602176634e-19, rtol=0.05)
    np.testing.assert_allclose(p_i + p_e, nodes["pressure_GPa"] * 1e3, rtol=1e-4)

    def in_joules(density, temperature):
        state = plastic(density[:, None], temperature)
        energy = (state["energy_Ha"] - nodes.specific_energy_zero_Ha) * JOULES_PER_HARTREE / GRAMS
        return np.array([state["pressure_GPa"] * 1e3, energy])

    rho, t = plastic.density_g_cc, plastic.temperature_eV
    np.testing.assert_allclose(e_i + e_e, in_joules(rho, t)[1], rtol=1e-5)
    by_t = (in_joules(rho, t * (1 + 1e-8)) - in_joules(rho, t * (1 - 1e-8))) / (2e-8 * t)
    np.testing.assert_allclose(cv_i + cv_e, by_t[1], rtol=2e-3)


def test_csv_has_a_row_for_each_node(plastic, tmp_path):
    plastic.save(tmp_path / "t.csv")
    rows = pd.read_csv(tmp_path / "t.csv")
    assert len(rows) == 221
    again = plastic(rows["density_g_cc"], temperature_K=rows["temperature_K"])
    np.testing.assert_allclose(rows["pressure_GPa"], again["pressure_GPa"], rtol=1e-8)


def test_only_an_axis_ends_are_rounded_outwards():
    assert widened(np.array([1.2345678, 2.3456789, 3.4567812]), 6).tolist() == [1.23456, 2.3456789, 3.45679]
    assert widened(np.array([0.1, 0.3]), 6).tolist() == [0.1, 0.3]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"material": "Xx2"}, "not an element or a formula"),
        ({"material": "PuO2"}, "hydrogen to uranium"),
        ({"--density": "1e-8:1:5"}, "outside the validated range"),
        ({"--temperature": "1eV:300keV:5"}, "outside the validated range"),
        ({"--density": "10:1:5"}, "reversed"),
        ({"--temperature": "1keV:10eV:5"}, "reversed"),
        ({"--temperature": "1:10:5"}, "needs one of the units"),
        ({"--density": "1:10"}, "LOW:HIGH:COUNT"),
        ({"--density": "1"}, "at least two"),
        ({"--density": "1:10:5000", "--temperature": "1eV:1keV:5000"}, "at most"),
        ({"--density": "1:10:600", "--temperature": "1eV:1keV:600", "--out": "t.ses"}, "SESAME file holds"),
        ({"--out": "t.h5"}, "suffix"),
        ({"--plot": "t.bmp"}, "suffix"),
    ],
)
def test_bad_input_is_refused_before_any_work(command, tmp_path, monkeypatch, change, cause):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("warmdense.tables.api.refined", lambda *_: pytest.fail("work started"))
    options = {
        "material": "CH2",
        "--density": "1:10:5",
        "--temperature": "1eV:10eV:5",
        "--out": "t.nc",
    } | change
    status, _, error = command("table", options.pop("material"), *(f"{k}={v}" for k, v in options.items()))
    assert status == 1 and cause in error and error.count("\n") == 1
    assert not list(tmp_path.iterdir())
