"""The equation of state of one element, by either shipped model."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from warmdense.arrays import Columns, Floats
from warmdense.eos.atom_model import AtomModel, Prediction
from warmdense.eos.fast_model import FastModel
from warmdense.eos.validity import distance, pure
from warmdense.errors import InputError
from warmdense.materials import Element, volume_bohr3
from warmdense.units import ATOMIC_PRESSURE_GPA, HARTREE_EV

WEIGHTS = Path(__file__).parent / "data" / "elements"
MODELS = ("atom", "fast")
QUANTITIES = (
    "pressure_GPa",
    "pressure_low_GPa",
    "pressure_high_GPa",
    "energy_Ha",
    "energy_low_Ha",
    "energy_high_Ha",
    "mean_ionisation",
)

_ROWS_AT_A_TIME = 8192  # the fast model's temporaries then stay in the cache
_WIDEST = 10.0  # e-folds of pressure: an interval that says nothing, but is finite


def check_model(model: str) -> None:
    if model not in MODELS:
        raise InputError(f"unknown model {model!r}: choose from {', '.join(MODELS)}")


def element_eos(
    member: Element, density_g_cc: ArrayLike, temperature_eV: ArrayLike, model: str = "atom", cores: int = 1
) -> Columns:
    """QUANTITIES and `extrapolated`, at any state. They are NaN where the average atom has no solution."""
    check_model(model)
    if model == "atom":
        from warmdense.atom.api import average_atom

        options = {"extrapolate": True, "errors": "mark", "cores": cores}
        return corrected(member, average_atom(member.symbol, density_g_cc, temperature_eV, **options))  # type: ignore[arg-type]

    density, temperature = np.broadcast_arrays(
        np.asarray(density_g_cc, float), np.asarray(temperature_eV, float)
    )
    shape, density, temperature = density.shape, density.ravel(), temperature.ravel()
    results = np.empty((len(QUANTITIES) + 1, density.size))
    with np.errstate(all="ignore"):  # a state that overflows has no finite result, which says so
        for start in range(0, density.size, _ROWS_AT_A_TIME):
            rows = slice(start, start + _ROWS_AT_A_TIME)
            volume = volume_bohr3(member.mass_amu, density[rows])
            values = _fast_model().predict(member.z, volume, temperature[rows] / HARTREE_EV)
            results[:, rows] = _with_intervals(member, density[rows], temperature[rows], values)
    return _columns(results, shape)


def corrected(member: Element, atoms: Columns) -> Columns:
    """`element_eos` by the atom model, from the columns of `average_atom` with its default physics."""
    flat = {name: np.ravel(values) for name, values in atoms.items()}
    with np.errstate(all="ignore"):
        values = _atom_model().predict(flat)
        results = _with_intervals(member, flat["density_g_cc"], flat["temperature_eV"], values)
    return _columns(np.array(results), np.shape(atoms["density_g_cc"]))


def _with_intervals(
    member: Element, density: Floats, temperature: Floats, values: Prediction
) -> list[Floats]:
    """QUANTITIES, then the distance past the validated range.

    Each e-fold of that adds the interval's own width again, and 5 %: a convention, as no data test it.
    """
    past = distance(pure(member), density, temperature)
    pv = np.exp(values.log_pv)
    pressure = pv / volume_bohr3(member.mass_amu, density) * ATOMIC_PRESSURE_GPA
    factor = np.exp(np.minimum(values.log_pv_width * (1 + past) + 0.05 * past, _WIDEST))
    energy, margin = values.energy, values.energy_width * (1 + past) + 0.05 * past * 1.5 * pv
    return [
        *(pressure, pressure / factor, pressure * factor),
        *(energy, energy - margin, energy + margin),
        *(values.ionisation, past),
    ]


def _columns(results: Floats, shape: tuple[int, ...]) -> Columns:
    *quantities, past = results.reshape(len(results), *shape)
    return {**dict(zip(QUANTITIES, quantities, strict=True)), "extrapolated": past > 0}


@cache
def _atom_model() -> AtomModel:
    return AtomModel.load(WEIGHTS / "atom.json")


@cache
def _fast_model() -> FastModel:
    return FastModel.load(WEIGHTS / "fast.json")
