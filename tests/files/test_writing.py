import csv
import json
import resource
from base64 import b64encode
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

import warmdense
from warmdense.errors import InputError
from warmdense.files.arrays import load_arrays, save_arrays
from warmdense.files.atomic import atomic_path, check_output
from warmdense.files.columns import save_columns
from warmdense.files.stored import load_json, load_netcdf, save_json


def test_csv_keeps_ten_digits_and_leaves_a_missing_number_empty(tmp_path):
    save_columns({"n": [1, 2], "x": [np.pi, np.nan], "y": [1e-300, -2.0]}, tmp_path / "a.csv", "test")
    assert (tmp_path / "a.csv").read_text() == "n,x,y\n1,3.141592654,1e-300\n2,,-2\n"


def test_text_in_a_csv_stays_text(tmp_path):
    names = ["=1+1", "@SUM(A1)", " -2", 'a,"b"', "a;=b", "two\nlines", "100%s"]
    save_columns({"=name": names, "x": np.ones(7)}, tmp_path / "a.csv", "test")
    with (tmp_path / "a.csv").open(newline="") as stream:
        cells = [row[0] for row in csv.reader(stream)]
    assert cells == ["'=name", "'=1+1", "'@SUM(A1)", "' -2", *names[3:]]


def test_netcdf_records_units_and_what_made_it(tmp_path):
    save_columns({"pressure_GPa": [1.5]}, tmp_path / "a.nc", "test", {"seed": 3})
    dataset = load_netcdf(tmp_path / "a.nc", "test")
    assert dataset["pressure_GPa"].attrs["units"] == "GPa"
    assert json.loads(dataset.attrs["settings"]) == {"seed": 3}
    assert dataset.attrs["warmdense_version"] == warmdense.__version__
    assert len(dataset.attrs["code_hash"]) == 16


def test_atomic_units_are_given_by_their_sizes(tmp_path):
    save_columns({"energy_Ha": [1.0], "heat_capacity_J_kg_K": [1.0]}, tmp_path / "a.nc", "test")
    units = [column.attrs["units"] for column in load_netcdf(tmp_path / "a.nc", "test").values()]
    assert units == ["(4.35974472221e-18 J)", "J kg-1 K-1"]


def test_a_file_of_format_1_opens():
    dataset = load_netcdf(Path(__file__).with_name("points_v1.nc"), "points")
    assert dataset["element"].values.tolist() == ["Al", "H"]
    assert dataset["density_g_cc"].values.tolist() == [2.7, 0.1]


def test_another_kind_or_a_later_format_is_refused(tmp_path):
    save_json({"format_version": 2}, tmp_path / "a.json", "fit")
    with pytest.raises(InputError, match="kind 'model'"):
        load_json(tmp_path / "a.json", "model")
    with pytest.raises(InputError, match="format version 2"):
        load_json(tmp_path / "a.json", "fit")


def damaged(path, start, size=512):
    raw = path.read_bytes()
    (copy := path.with_name("damaged.nc")).write_bytes(raw[:start] + bytes(size) + raw[start + size :])
    return copy


def test_no_zeroed_block_of_a_file_changes_what_is_read(tmp_path):
    columns = {"element": ["Al", "He-3"] * 50, "x": np.linspace(1, 2, 100), "ok": np.ones(100, bool)}
    save_columns(columns, path := tmp_path / "a.nc", "test")
    sound, refused = load_netcdf(path, "test"), 0
    for start in range(0, path.stat().st_size, 512):
        try:
            assert load_netcdf(damaged(path, start), "test").identical(sound)
        except InputError:
            refused += 1
    assert refused > 5


@pytest.mark.parametrize("name", ["spline_coefficients_Ha", "pressure_GPa", "ion_entropy_kB", "density_g_cc"])
@pytest.mark.parametrize("byte", [slice(0, 16), slice(-2, -1)], ids=["zeros", "one byte"])
def test_a_damaged_table_with_no_checksum_is_refused(tmp_path, name, byte):
    raw = (path := Path(__file__).with_name("table_v1.nc")).read_bytes()
    values = load_netcdf(path, "table")[name].values
    wrong = values.copy()
    wrong.ravel()[values.size * 5 // 11 :][:2].view(np.uint8)[byte] = 0
    (tmp_path / "t.nc").write_bytes(raw.replace(values.tobytes(), wrong.tobytes()))
    with pytest.raises(InputError, match="is damaged"):
        load_netcdf(tmp_path / "t.nc", "table")


def test_a_changed_digit_in_json_is_refused(tmp_path):
    save_json({"depth": 143.25, "terms": {2: (1, 2)}}, path := tmp_path / "a.json", "fit")
    assert load_json(path, "fit")["depth"] == 143.25
    path.write_text(path.read_text().replace("143.25", "148.25"))
    with pytest.raises(InputError, match="is damaged"):
        load_json(path, "fit")


def test_an_interrupted_write_leaves_the_old_file(tmp_path):
    (path := tmp_path / "a.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_path(path) as temporary:
        temporary.write_text("half")
        raise KeyboardInterrupt
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@contextmanager
def room_for(size):
    """Writes past this size fail, as on a full disk."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("name", ["a.csv", "a.nc"])
def test_a_full_disk_is_an_error_that_spares_the_old_file(tmp_path, name):
    save_columns({"x": [1.0]}, tmp_path / name, "test")
    before = (tmp_path / name).read_bytes()
    with pytest.raises(OSError, match=f"could not write .*{name}"), room_for(20_000):
        save_columns({"x": np.linspace(0, 1, 50_000)}, tmp_path / name, "test")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [before]


def test_an_input_is_not_overwritten_under_another_name(tmp_path):
    (source := tmp_path / "in.csv").write_text("x")
    (tmp_path / "soft.csv").symlink_to(source)
    (tmp_path / "hard.csv").hardlink_to(source)
    for name in ("in.csv", "soft.csv", "hard.csv", "absent/../in.csv"):
        with pytest.raises(InputError, match="also the input"):
            check_output(tmp_path / name, (".csv",), source)


def test_arrays_come_back_and_damage_is_refused(tmp_path):
    path, values = tmp_path / "a.npz", np.random.default_rng(0).random(2000)
    save_arrays({"values": values}, path, "test")
    assert (load_arrays(path, "test")["values"] == values).all()
    with pytest.raises(InputError, match="kind 'other'"):
        load_arrays(path, "other")
    path.write_bytes(path.read_bytes()[:4000] + bytes(512) + path.read_bytes()[4512:])
    with pytest.raises(InputError, match="cannot read"):
        load_arrays(path, "test")


@pytest.mark.parametrize("name", ["atom_v1.json", "fast_v1.json"])
def test_the_weights_of_the_first_release_open_whole(name):
    path = Path(__file__).with_name(name)
    stored = json.loads(path.read_text())
    arrays = load_arrays(path, stored["kind"])
    assert arrays.keys() == stored["arrays"].keys()
    for key, array in stored["arrays"].items():
        assert b64encode(arrays[key].astype("<f4").tobytes()).decode() == array["float32"]
