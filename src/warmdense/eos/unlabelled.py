"""The grid's average atoms with their derivatives: states at which only thermodynamics is known."""

from typing import Any, NamedTuple

import numpy as np

from warmdense.arrays import Columns, Floats
from warmdense.eos import spline
from warmdense.eos.features import Inputs, describe
from warmdense.eos.grid import PACKING, SHAPE, TEMPERATURE
from warmdense.units import HARTREE_EV


class Unlabelled(NamedTuple):
    z: Any
    temperature: Any
    inputs: Inputs
    slopes: Inputs  # with a second axis: by ln(density) and by ln(temperature)
    chance: Any  # how often training draws each state


def unlabelled(atoms: Columns) -> Unlabelled:
    """From the average atoms at `grid_points`."""
    z, inputs = describe(atoms)
    temperature, density = atoms["temperature_eV"], atoms["density_g_cc"]
    slopes = Inputs(*map(_slopes, inputs))

    # Energies span decades, so what is differentiated is their ratio to a smooth scale.
    log_scale = np.log(1.5 * np.exp(inputs.log_kinetic) + 0.05 * z)
    ratio = (inputs.energy - inputs.energy.reshape(SHAPE)[z - 1, 0, 0]) / np.exp(log_scale)
    slopes = slopes._replace(
        energy=np.exp(log_scale)[:, None] * (_slopes(ratio) + ratio[:, None] * _slopes(log_scale)),
        energy_scale=inputs.energy_scale[:, None] * _slopes(np.log(inputs.energy_scale)),
    )
    in_tables = (temperature > 0.4) & ((z == 1) | (density > 0.02) & (density < 300))
    chance = np.where(in_tables, 1, 0.15) * (inputs.fade + 0.1)
    return Unlabelled(z, temperature / HARTREE_EV, inputs, slopes, chance)


def _slopes(values: Floats) -> Floats:
    nodes = values.reshape(*SHAPE, -1)
    each = []
    for dimension, axis in ((1, PACKING), (2, TEMPERATURE)):
        spacing = spline.slopes(np.log(axis.value(np.arange(axis.size))), 0)
        each.append(spline.slopes(nodes, dimension) / spacing.reshape(-1, *[1] * (3 - dimension)))
    return np.stack([slope.reshape(values.shape) for slope in each], axis=1)
