"""The correction and its intervals, on states that the test makes."""

from dataclasses import replace

import numpy as np
import pytest

from warmdense.eos import intervals, splines
from warmdense.eos.correction import Correction
from warmdense.eos.elements import element_free_energy
from warmdense.eos.training.atoms import grid_states
from warmdense.eos.training.building import Ingredients
from warmdense.eos.training.calibration import Misses, half_width, predictions
from warmdense.eos.training.fit import Design, labelled_rows, train, unlabelled_rows
from warmdense.units import HARTREE_EV

DESIGN = Design(
    members=1, width=16, steps=1500, learning_rate=0.01, weight_decay=0.0, prior=0.0, stability=0.1
)


@pytest.fixture(scope="module")
def lesson():
    """Aluminium with a known free energy added, and what is learned from the first 300 of 400 states."""
    recipe, random = Ingredients("Al").baseline, np.random.default_rng(0)
    t = splines.T * HARTREE_EV
    added = 0.4 * splines.T * np.tanh(splines.X[:, None] - 2) * t**2 / (t**2 + 25) / (1 + t / 300)
    truth = replace(recipe, thermal=recipe.thermal + added).uncorrected
    states = 10 ** random.uniform(0.5, 1.3, 400), 10 ** random.uniform(0.7, 2, 400)
    reference = truth.evaluate(*states) | {
        "element": np.full(400, "Al"),
        "density_g_cc": states[0],
        "temperature_eV": states[1],
    }
    unlabelled, seen = unlabelled_rows({"Al": recipe}, 0), np.arange(400) < 300

    def learn(labels):
        return train(labelled_rows({"Al": recipe}, labels), unlabelled, seen, DESIGN, DESIGN, 0)

    return recipe, reference, learn, learn(reference)


def test_a_free_energy_is_learned_from_its_derivatives(lesson):
    recipe, reference, _, correction = lesson
    states = reference["density_g_cc"][300:], reference["temperature_eV"][300:]
    before, after = (
        np.abs(model.evaluate(*states)["pressure_GPa"] / reference["pressure_GPa"][300:] - 1).mean()
        for model in (recipe.uncorrected, correction.applied(recipe))
    )
    assert before > 0.02 and after < before / 10


def test_the_correction_leaves_the_solid_and_the_ideal_plasma_alone(lesson):
    recipe, _, _, correction = lesson
    states = np.array([2.699, 2.0, 1e-5]), np.array([recipe.solid.t * HARTREE_EV, 0.25, 1e5])
    plain, corrected = (model.evaluate(*states) for model in (recipe.uncorrected, correction.applied(recipe)))
    for name in ("pressure_GPa", "sound_speed_km_s", "entropy_kB"):
        assert corrected[name] == pytest.approx(plain[name], rel=2e-3)


def test_held_out_labels_change_nothing(lesson, tmp_path):
    _, reference, learn, correction = lesson
    spoilt = reference | {"pressure_GPa": reference["pressure_GPa"] * np.where(np.arange(400) < 300, 1, 7)}
    learn(spoilt).save(tmp_path / "correction.nc")
    again = Correction.load(tmp_path / "correction.nc")
    for ours, theirs in zip(
        correction.shared + correction.particular, again.shared + again.particular, strict=True
    ):
        assert (ours[0] == theirs[0]).all()


def test_calibration_finds_a_ninety_per_cent_interval_and_ignores_beryllium():
    random = np.random.default_rng(1)
    rows = predictions(
        element_free_energy(13), 10 ** random.uniform(0, 2, 4000), 10 ** random.uniform(0, 4, 4000)
    )
    rows["element"] = np.repeat(["Al", "Mg", "Si", "Be"], 1000)
    rows["error_GPa"] = half_width(rows, np.full(len(intervals.SIGNS), 0.02)) * random.normal(size=4000)
    rows["error_GPa"][3000:] *= 100
    rows["error_Ha"] = rows["error_GPa"] / rows["work_GPa"]
    weights = Misses(rows, {name: values[:0] for name, values in rows.items()}).weights(without="Al")
    assert np.mean((np.abs(rows["error_GPa"]) < half_width(rows, weights))[:1000]) == pytest.approx(
        0.9, abs=0.03
    )


@pytest.mark.parametrize("symbol", ["Cr", "W", "U"])
def test_a_heavy_element_is_what_its_ingredients_make(symbol):
    """So the package's free energies are not stale. These elements have no learned correction."""
    made = Ingredients(symbol).baseline.uncorrected
    states = grid_states(made.material.elements[0])
    shipped = element_free_energy(int(made.material.mean_z))
    for name in ("pressure_GPa", "energy_Ha"):
        assert shipped.evaluate(*states)[name] == pytest.approx(
            made.evaluate(*states)[name], rel=1e-4, abs=1e-9
        )
