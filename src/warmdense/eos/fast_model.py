"""The model that needs no solve: a spline through the atom model's values on the grid.

What is interpolated is the ratio to a Thomas-Fermi gas, which is of order 1 everywhere. That ratio is held
past the grid's edges, and an element past the grid's last takes that one's by Thomas-Fermi scaling.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from warmdense.arrays import Columns, Floats, Ints
from warmdense.eos import spline
from warmdense.eos.atom_model import AtomModel, Prediction
from warmdense.eos.features import thomas_fermi_gas
from warmdense.eos.grid import ELEMENTS, PACKING, SHAPE, TEMPERATURE
from warmdense.eos.weights import load_arrays, save_arrays
from warmdense.units import HARTREE_EV

_KIND = "eos fast model"


@dataclass(frozen=True)
class FastModel:
    coefficients: Floats  # (element, packing, temperature, quantity)
    bound_energy: Floats  # of each element's cold, isolated atom

    @classmethod
    def of(cls, model: AtomModel, grid_atoms: Columns) -> "FastModel":
        """From the average atoms at `grid_points`."""
        values = model.predict(grid_atoms)
        z = np.indices(SHAPE)[0].ravel() + 1
        volume = 4 * np.pi / 3 * grid_atoms["radius_bohr"] ** 3
        pv, scale = _scales(z, volume, grid_atoms["temperature_eV"] / HARTREE_EV)
        bound = values.energy.reshape(SHAPE)[:, 0, 0]
        ratios = [
            values.log_pv - np.log(pv),
            (values.energy - bound[z - 1]) / scale,
            np.log(values.log_pv_width),
            np.log(values.energy_width / scale),
            values.ionisation / z,
        ]
        return cls(spline.coefficients(np.column_stack(ratios).reshape(*SHAPE, -1)), bound)

    def predict(self, z: int, volume: Floats, temperature: Floats) -> Prediction:
        """For flat arrays, in atomic units."""
        nearest = min(z, len(ELEMENTS))
        heavier = z / nearest
        log_pv, energy, log_pv_width, energy_width, ionised = spline.evaluate(
            self.coefficients[nearest - 1],
            PACKING.index(np.sqrt(nearest) / heavier / volume),
            TEMPERATURE.index(temperature / heavier ** (4 / 3)),
        )
        pv, scale = _scales(z, volume, temperature)
        bound = self.bound_energy[nearest - 1] * heavier ** (7 / 3)
        log_pv_width, energy_width = np.exp(log_pv_width), np.exp(energy_width) * scale
        if heavier > 1:  # its shells are not those that are scaled
            log_pv_width, energy_width = 2 * log_pv_width, energy_width - 0.1 * np.log(heavier) * bound
        return Prediction(
            log_pv + np.log(pv),
            bound + energy * scale,
            log_pv_width,
            energy_width,
            z * np.clip(ionised, 0, 1),
        )

    def predict_at(self, atoms: Columns) -> Prediction:
        """At the states of flat columns of `average_atom`, for comparison with the atom model."""
        values = np.empty((len(Prediction._fields), len(atoms["element"])))
        for z, symbol in enumerate(ELEMENTS, 1):
            rows = atoms["element"] == symbol
            volume = 4 * np.pi / 3 * atoms["radius_bohr"][rows] ** 3
            values[:, rows] = self.predict(z, volume, atoms["temperature_eV"][rows] / HARTREE_EV)
        return Prediction(*values)

    def save(self, path: str | Path) -> None:
        save_arrays(vars(self), path, _KIND)

    @classmethod
    def load(cls, path: str | Path) -> "FastModel":
        return cls(**load_arrays(path, _KIND))


def _scales(z: int | Ints, volume: Floats, temperature: Floats) -> tuple[Floats, Floats]:
    """Of P V and of the energy."""
    pv = thomas_fermi_gas(z, volume, temperature)[1]
    return pv, 1.5 * pv + 0.05 * z
