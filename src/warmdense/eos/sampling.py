"""The model's values on a table's lattice: first each element's, then the mixture's."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.interpolate import CubicSpline

from warmdense.arrays import Columns, Floats
from warmdense.atom.api import average_atom
from warmdense.eos.elements import QUANTITIES, corrected, element_eos
from warmdense.eos.lattice import Lattice
from warmdense.eos.mixture import mix
from warmdense.errors import ConvergenceError
from warmdense.materials import Element

_PRESSURES = 3  # the first of QUANTITIES


@dataclass(frozen=True)
class Samples:
    """Each of the model's columns as (density, temperature), and the electrons' entropy at one corner."""

    lattice: Lattice
    columns: Columns
    entropy_kB: float


def sample_elements(lattice: Lattice, model: str, cores: int = 1, atoms: Columns | None = None) -> Columns:
    """The model at `lattice.points()`. `atoms` are the average atoms there, if they are already solved."""
    points, parts = lattice.points(), []
    for member in lattice.material.elements:
        rows = points["element"] == member.symbol
        if atoms is None:
            states = points["density_g_cc"][rows], points["temperature_eV"][rows]
            parts.append(element_eos(member, *states, model, cores))
        else:
            parts.append(corrected(member, {name: column[rows] for name, column in atoms.items()}))
    return {name: np.concatenate([part[name] for part in parts]) for name in QUANTITIES}


def mix_on_lattice(lattice: Lattice, elements: Columns) -> Samples:
    """Mix the elements on each isotherm, by interpolation between their values at `lattice.points()`."""
    material, density = lattice.material, np.exp(lattice.log_density)
    values = np.array([elements[name] for name in QUANTITIES]).T
    values[:, :_PRESSURES] = np.log(values[:, :_PRESSURES])
    isotherms: dict[float, dict[Element, CubicSpline]] = {}
    for member, temperature, own in lattice.isotherms():
        rows, values = np.split(values, [len(own)])
        _require_finite(rows.sum(1), member.symbol, own, temperature)
        isotherms.setdefault(temperature, {})[member] = CubicSpline(np.log(own), rows)

    mixed = []
    for temperature, splines in isotherms.items():
        states = density, np.full_like(density, temperature)
        columns, partial_densities = mix(material, *states, partial(_interpolate, splines))
        _require_finite(columns["pressure_GPa"], material.formula, density, temperature)
        mixed.append(columns)

    symbols = [member.symbol for member in material.elements]
    corner = average_atom(symbols, partial_densities[:, 0], temperature, pressures=[], extrapolate=True)
    stacked = {name: np.column_stack([columns[name] for columns in mixed]) for name in QUANTITIES}
    return Samples(lattice, stacked, float(corner["entropy_kB"] @ material.fractions))


def _interpolate(splines: dict[Element, CubicSpline], member: Element, density: Floats, _: Floats) -> Columns:
    """Past the sampled densities, which the search may visit, the pressure goes on as an ideal gas's."""
    spline, position = splines[member], np.log(density)
    inside = np.clip(position, spline.x[0], spline.x[-1])
    values = spline(inside).T
    values[:_PRESSURES] = np.exp(values[:_PRESSURES] + position - inside)
    return dict(zip(QUANTITIES, values, strict=True))


def _require_finite(values: Floats, name: str, density: Floats, temperature: float) -> None:
    if not np.isfinite(values).all():
        raise ConvergenceError(
            f"the model found no solution for {name} at {density[~np.isfinite(values)][0]:.3g} g/cc and "
            f"{temperature:.3g} eV, which the table needs"
        )
