"""The parts that make the weights, on small problems whose answers are known."""

from pathlib import Path

import numpy as np
import pytest

from warmdense import average_atom
from warmdense.datasets.pressures import read_pressures
from warmdense.eos import intervals, spline
from warmdense.eos.atom_model import AtomModel
from warmdense.eos.correction import Estimate, apply_outputs
from warmdense.eos.fast_model import FastModel
from warmdense.eos.features import Inputs, describe
from warmdense.eos.grid import PACKING, TEMPERATURE
from warmdense.eos.reference import pressure_times_volume, read_reference
from warmdense.eos.scores import with_widths
from warmdense.eos.training import Design, train
from warmdense.eos.unlabelled import Unlabelled
from warmdense.units import ATOMIC_PRESSURE_GPA, HARTREE_EV

HERE = Path(__file__).parent
DESIGN = Design(2, 16, 400, 0.01, 0.0, 0.2, 0.0, 0.0)


@pytest.fixture(scope="module")
def reference():
    """Made-up truth: the baseline with a smooth correction."""
    random = np.random.default_rng(1)
    atoms = average_atom(
        random.choice(["H", "He", "C"], 90), random.uniform(2, 8, 90), random.uniform(10, 60, 90)
    )
    inputs = describe(atoms)[1]
    log_pv, energy = apply_outputs(
        np, inputs, np.zeros((90, 1 + inputs.terms.shape[1])), np.full((90, 1), 0.1)
    )
    pressure = np.exp(log_pv + 0.2 * inputs.fade) / (4 * np.pi / 3 * atoms["radius_bohr"] ** 3)
    energy[::2] = np.nan
    return {**atoms, "true_pressure_GPa": pressure * ATOMIC_PRESSURE_GPA, "true_energy_Ha": energy}


def fit(reference, used):
    z, inputs = describe(reference)
    slopes = Inputs(*(np.stack([0 * part] * 2, axis=1) for part in inputs))
    grid = Unlabelled(z, reference["temperature_eV"] / HARTREE_EV, inputs, slopes, np.ones(len(z)))
    return train(reference, used, grid, DESIGN, 0)


def test_what_jax_learns_numpy_predicts_on_held_out_rows(reference, tmp_path):
    used = np.arange(90) < 70
    ensemble = fit(reference, used)
    AtomModel(ensemble, ensemble, np.ones(intervals.SHAPE)).save(tmp_path / "atom.json")
    predicted = AtomModel.load(tmp_path / "atom.json").predict(reference)
    assert np.abs(predicted.log_pv - np.log(pressure_times_volume(reference)))[~used].mean() < 0.005
    assert np.nanmean(np.abs(predicted.energy - reference["true_energy_Ha"])[~used]) < 0.02


def test_a_left_out_element_has_no_part_in_training(reference):
    used = reference["element"] != "He"
    spoiled = {
        name: np.where(used, 1, 3) * reference[name] for name in ("true_pressure_GPa", "true_energy_Ha")
    }
    first, second = fit(reference, used), fit(reference | spoiled, used)
    assert list(first.known) == [1, 0, 6]
    np.testing.assert_array_equal(first.estimate(*describe(reference)), second.estimate(*describe(reference)))


def test_an_elements_errors_do_not_set_its_own_interval(reference):
    random, helium = np.random.default_rng(2), reference["element"] == "He"
    truth = np.array([np.log(pressure_times_volume(reference)), np.nan_to_num(reference["true_energy_Ha"])])
    estimate = Estimate(*(truth + random.normal(0, 0.02, (2, 90))), *np.full((2, 90), 0.01))._asdict()
    spoiled = {"true_pressure_GPa": np.where(helium, 2, 1) * reference["true_pressure_GPa"]}
    before, after = (
        with_widths(each, {"elements": estimate})["elements"]["log_pv_width"]
        for each in (reference, reference | spoiled)
    )
    assert after[helium] == pytest.approx(before[helium])
    assert (after[~helium] > before[~helium]).all()


def test_calibration_finds_the_90_per_cent_point_of_normal_errors():
    random = np.random.default_rng(3)
    signs, true = np.exp(random.normal(0, 1.5, (1, 4000, 2))), np.array([[0.3, 0.02]])
    errors = intervals.half_width(signs, true) * random.normal(size=4000)
    assert intervals.calibrate(signs, errors) == pytest.approx(1.645 * true, 0.15)


def test_the_spline_is_exact_for_cubics_and_flat_past_its_edges():
    def cubic(x, y):
        return (x**3 - 4 * x) * (y**3 + y**2 - 2)

    x, y = np.indices((7, 9), dtype=float)
    table = spline.coefficients(cubic(x, y)[..., None])
    first, second = np.array([0, 0.3, 5.9, 6, -2, 50]), np.array([8, 7.7, 0.2, 0, 3.5, 50])
    assert spline.evaluate(table, first, second)[0] == pytest.approx(
        cubic(first.clip(0, 6), second.clip(0, 8)), abs=1e-9
    )
    assert spline.slopes(cubic(x, y), 0) == pytest.approx((3 * x**2 - 4) * (y**3 + y**2 - 2), abs=1e-9)


@pytest.mark.parametrize("axis", [PACKING, TEMPERATURE])
def test_an_axis_finds_its_own_nodes(axis):
    nodes = axis.value(np.arange(axis.size))
    assert nodes[[0, -1]] == pytest.approx([axis.least, axis.most])
    assert axis.index(nodes) == pytest.approx(np.arange(axis.size), abs=1e-9)


def test_version_1_files_open(reference):
    assert np.isfinite(AtomModel.load(HERE / "atom_v1.json").predict(reference)).all()
    assert FastModel.load(HERE / "fast_v1.json").bound_energy == pytest.approx([-0.5])


def test_every_energy_and_fold_finds_its_state(data_dir):
    pressures = data_dir / "eos/fpeos_elements.csv"
    tables = (data_dir / "fpeos").glob("*.txt")
    reference = read_reference({}, pressures, tables, data_dir / "eos/paper_aa_fpeos.csv")
    states = read_pressures(pressures, "in_paper")
    assert list(reference["paper_fold"] > 0) == list(states["in_paper"] == 1)
    with_energy = np.isin(states["element"], ["H", "He", "C", "N", "Mg", "Si"])
    assert list(np.isfinite(reference["true_energy_Ha"])) == list(with_energy)
