"""Compounds by linear mixing: the elements share a pressure and a temperature, and their volumes add.

    P_i(V_i, T) = P,    V = sum of x_i V_i,    E = sum of x_i E_i(V_i, T)

This is the split of the volume at which the elements' total free energy is least. It knows no chemistry.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from warmdense.arrays import Columns, Floats
from warmdense.eos.elements import QUANTITIES, element_eos
from warmdense.ions.thomas_fermi import mean_ionisation
from warmdense.materials import Element, Material, volume_bohr3
from warmdense.units import ATOMIC_PRESSURE_GPA, HARTREE_EV

# An element's columns at its own densities and temperatures.
ElementModel = Callable[[Element, Floats, Floats], Columns]

# The size of a heat of formation, per atom. P V and E may be off by as much, so it widens their intervals.
CHEMISTRY_HA = 1 / HARTREE_EV

# The elements' ln P agree to this. What is left is removed to first order, so the result is far closer.
_TOLERANCE = 1e-4
_MOST_STEPS = 80
_STATES_AT_A_TIME = 50_000


def mixture_eos(
    material: Material, density_g_cc: Floats, temperature_eV: Floats, model: str = "atom", cores: int = 1
) -> Columns:
    """The columns of `element_eos` for a compound, per atom, with NaN where a state fails."""
    evaluate, guide = partial(element_eos, model=model, cores=cores), partial(element_eos, model="fast")
    return mix(material, density_g_cc, temperature_eV, evaluate, guide if model == "atom" else None)[0]


def mix(
    material: Material,
    density_g_cc: Floats,
    temperature_eV: Floats,
    evaluate: ElementModel,
    guide: ElementModel | None = None,
) -> tuple[Columns, Floats]:
    """The mixture's columns at flat arrays of states, and the partial densities (element, state).

    A cheap `guide` gives the search its start, which spares calls to a dear `evaluate`.
    """
    columns = np.full((len(QUANTITIES), len(density_g_cc)), np.nan)
    partial_densities = np.full((len(material.elements), len(density_g_cc)), np.nan)
    for first in range(0, len(density_g_cc), _STATES_AT_A_TIME):
        part = slice(first, first + _STATES_AT_A_TIME)
        states = density_g_cc[part], temperature_eV[part]
        with np.errstate(all="ignore"):  # a state that overflows is left as NaN
            start = _start(material, *states, guide)
            _balance(material, *states, evaluate, *start, columns[:, part], partial_densities[:, part])
    return dict(zip(QUANTITIES, columns, strict=True)), partial_densities


def _relative_masses(material: Material) -> Floats:
    return np.array([member.mass_amu for member in material.elements])[:, None] / material.mean_mass_amu


def _start(
    material: Material, density: Floats, temperature: Floats, guide: ElementModel | None
) -> tuple[Floats, Floats]:
    """Guesses of each element's size, V_i / V, and stiffness, -dlnP / dlnV."""
    charges = np.array([member.z for member in material.elements])[:, None]
    sizes = 1 + mean_ionisation(charges, material.mean_mass_amu, density, temperature)  # as in an ideal gas
    sizes /= np.array(material.fractions) @ sizes
    if guide is None:
        return sizes, np.full_like(sizes, 1.2)
    densities = mix(material, density, temperature, guide)[1]
    pressures = [
        guide(member, own * np.exp([[0.0], [0.01]]), temperature)["pressure_GPa"]
        for member, own in zip(material.elements, densities, strict=True)
    ]
    return density * _relative_masses(material) / densities, np.diff(np.log(pressures), axis=1)[:, 0] / 0.01


def _balance(
    material: Material,
    density: Floats,
    temperature: Floats,
    evaluate: ElementModel,
    sizes: Floats,
    stiffness: Floats,
    columns: Floats,
    partial_densities: Floats,
) -> None:
    """Fill the last two arguments, by secant steps in ln V_i on the states that have not yet converged."""
    fractions, masses = np.array(material.fractions)[:, None], _relative_masses(material)
    rows = np.arange(len(density))
    reach = np.full(len(rows), 0.7)
    step = previous = np.zeros_like(sizes)
    for _ in range(_MOST_STEPS):
        densities = density[rows] * masses / sizes
        results = [
            evaluate(member, own, temperature[rows])
            for member, own in zip(material.elements, densities, strict=True)
        ]
        values = np.array([[result[name] for result in results] for name in QUANTITIES])
        log_pressure, shares = np.log(values[0]), fractions * sizes
        np.divide(previous - log_pressure, step, out=stiffness, where=np.abs(step) > 1e-7)
        stiffness = _stable(stiffness, shares)
        common = (shares / stiffness * log_pressure).sum(0) / (shares / stiffness).sum(0)
        spread = np.ptp(log_pressure, axis=0)

        done = spread <= _TOLERANCE
        volume = volume_bohr3(material.mean_mass_amu, density[rows[done]])
        columns[:, rows[done]] = _combine(
            material, values[..., done], shares[:, done], np.exp(common[done]), volume
        )
        partial_densities[:, rows[done]] = densities[:, done]

        wanted = (log_pressure - common) / stiffness
        reach = np.where(
            (wanted * step).sum(0) < 0, np.minimum(reach, np.abs(step).max(0)) * 0.7, reach * 1.2
        )
        reach = np.minimum(reach, 0.7)
        moved = sizes * np.exp(wanted * reach / np.maximum(np.abs(wanted).max(0), reach))
        moved /= (fractions * moved).sum(0)
        going = spread > _TOLERANCE  # NaN is neither done nor going
        if not going.any():
            return
        step, sizes = np.log(moved / sizes)[:, going], moved[:, going]
        rows, previous, stiffness, reach = (
            rows[going],
            log_pressure[:, going],
            stiffness[:, going],
            reach[going],
        )


def _stable(stiffness: Floats, shares: Floats) -> Floats:
    """Slopes with which a step lowers the free energy, so that only a stable balance is found.

    One element's pressure may fall under compression, if the others are stiff enough to hold it.
    """
    stiffness = np.where(np.abs(stiffness) < 1e-3, 1e-3, stiffness)
    held = ((stiffness < 0).sum(0) == 1) & ((shares / stiffness).sum(0) < 0)
    return np.where(held, stiffness, np.maximum(stiffness, 1e-3))


def _combine(material: Material, values: Floats, shares: Floats, pressure: Floats, volume: Floats) -> Floats:
    """The elements' errors are taken to be fully correlated, and independent of that from chemistry."""
    own, low, high = np.log(values[:3])
    energy, energy_low, energy_high, ionisation = np.array(material.fractions) @ values[3:]
    chemistry = CHEMISTRY_HA if len({member.z for member in material.elements}) > 1 else 0.0
    relative = np.log1p(chemistry * ATOMIC_PRESSURE_GPA / (pressure * volume))
    return np.array(
        [
            pressure,
            pressure / np.exp(np.hypot((shares * (own - low)).sum(0), relative)),
            pressure * np.exp(np.hypot((shares * (high - own)).sum(0), relative)),
            energy,
            energy - np.hypot(energy - energy_low, chemistry),
            energy + np.hypot(energy_high - energy, chemistry),
            ionisation,
        ]
    )
