"""What the networks see of an average atom, and the baseline that they correct. Hartree atomic units.

Pressures are measured against the kinetic pressure at the sphere's edge, that of the ions and of a Fermi gas
at the edge's electron density, which is smooth and positive at every state.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from warmdense import materials
from warmdense.arrays import Columns, Floats, Ints
from warmdense.ions.thomas_fermi import fermi_energy, mean_ionisation
from warmdense.units import ATOMIC_PRESSURE_GPA, HARTREE_EV

_CLOSED_SHELLS = np.array([0, 2, 10, 18, 36, 54, 86, 118])
_DIAMOND_G_CC = 3.51  # graphite's density is set by its layers, not by its bonds


class Inputs(NamedTuple):
    """One row a state, in NumPy or JAX arrays."""

    features: Any
    log_kinetic: Any  # ln(P V) of the kinetic pressure
    pressure: Any  # the baseline over the kinetic pressure; it can be negative
    terms: Any  # what the network may add to that, each with a weight of its own
    cold: Any  # 1 where the electrons at the edge are degenerate or bound, 0 where they are hot
    fade: Any  # 1 in condensed matter; it falls as 1 / T when hot and as the density when dilute
    energy: Any  # the baseline
    energy_scale: Any


def describe(atoms: Columns) -> tuple[Ints, Inputs]:
    """The atomic numbers and the inputs, from flat columns of `average_atom`."""
    symbols, which = np.unique(atoms["element"], return_inverse=True)
    z = np.array([materials.element(str(symbol)).z for symbol in symbols], dtype=int)[which]
    radius, temperature = atoms["radius_bohr"], atoms["temperature_eV"] / HARTREE_EV
    volume = 4 * np.pi / 3 * radius**3
    edge = np.maximum(atoms["edge_density_bohr3"], 0)
    fermi = fermi_energy(edge)
    per_electron = np.hypot(temperature, 0.4 * fermi)
    kinetic = temperature / volume + edge * per_electron
    fd, radial, trace, virial_t, virial_k12, ideal, ions = (
        atoms[f"P_{name}_GPa"] / ATOMIC_PRESSURE_GPA / kinetic
        for name in ("fd", "st_rr", "st_tr", "vir_T", "vir_K12", "id", "ion")
    )

    cold = _below(temperature, 0.4 * (fermi + 0.2))
    coupled = 1 / (1 + temperature / (0.6 * (z / radius + fermi_energy(z / volume) / 2)))
    fade = coupled / (1 + (radius / 8) ** 3)
    bonding = bonding_pressure(z, volume) / kinetic
    # Hot: -dF/dV. Cold: the stress tensor's trace less bonding, and the ions' vibrations.
    pressure = ions + (1 - cold) * fd + cold * (1.2 * (trace - bonding) + 0.8 * ions * edge / (edge + 5e-4))
    free, gas = thomas_fermi_gas(z, volume, temperature)
    gas = gas / (kinetic * volume)
    terms = [1 - ions, ions, cold * trace, cold * bonding, np.tanh(gas / 2)]
    # The LDA underbinds an atom's core, for as long as it has one.
    core = 0.035 * z**1.27 * _below(temperature, 0.1 * z**2)

    warmth = temperature + 0.03 * fermi**2  # far below E_F, dense matter hardly changes with T
    bonds = np.minimum(np.abs(z[:, None] - _CLOSED_SHELLS).min(axis=1), 4)
    signed = [
        *(fd, trace, ideal, radial - fd, virial_t - fd, virial_k12 - virial_t),
        atoms["edge_potential_Ha"] / per_electron,
        atoms["edge_density_slope_bohr4"] * radius / (edge + 0.05 / volume),
        atoms["chemical_potential_Ha"] / (temperature + fermi + 0.2),
        *(atoms["entropy_kB"], atoms["entropy_kB"] / z),
    ]
    positive = [gas, radius, edge * volume + 0.3, edge + 1e-3, warmth / (warmth + 0.05)]
    bounded = [free / z, edge * volume / z, cold, coupled, bonds * np.exp(-warmth / 0.06)]
    return z, Inputs(
        features=np.column_stack([*np.arcsinh(signed), *np.log(positive), *bounded]),
        log_kinetic=np.log(kinetic * volume),
        pressure=pressure,
        terms=fade[:, None] * np.column_stack(terms),
        cold=cold,
        fade=fade,
        energy=atoms["energy_Ha"] + 1.5 * temperature - core,
        energy_scale=fade * (1.5 * kinetic * volume + 0.05) + coupled * 0.02 * z,
    )


def thomas_fermi_gas(z: int | Ints, volume: Floats, temperature: Floats) -> tuple[Floats, Floats]:
    """The Thomas-Fermi atom's free electrons, and roughly the P V of them and the ion as ideal gases."""
    density = materials.volume_bohr3(1.0, 1.0) / volume  # at any mass: only their ratio counts
    free = mean_ionisation(z, 1.0, density, temperature * HARTREE_EV)
    return free, temperature + free * np.sqrt(temperature**2 + (0.4 * fermi_energy(free / volume)) ** 2)


def bonding_pressure(z: Ints, volume: Floats) -> Floats:
    """A pressure that cancels the cold atom's at the solid's handbook density, in the manner of QEOS."""
    charges, which = np.unique(z, return_inverse=True)
    solid_volume, excess = np.reshape([_solid(int(each)) for each in charges], (-1, 2))[which].T
    compression = solid_volume / volume
    return excess * 2 * compression**2 / (1 + compression)


@cache
def _solid(z: int) -> tuple[float, float]:
    """The volume per atom in the solid, and the atom's pressure there. A gas has no such pressure."""
    from warmdense.atom.api import average_atom

    ((symbol, mass, density),) = materials.query_mendeleev(
        f"select symbol, atomic_weight, density from elements where atomic_number = {z}"
    )
    density = _DIAMOND_G_CC if symbol == "C" else density
    if not density or density < 0.1:
        return 1.0, 0.0
    atom = average_atom(symbol, density, 0.03, pressures=["st_tr"], extrapolate=True, errors="mark")
    return materials.volume_bohr3(mass, density), max(float(atom["P_st_tr_GPa"]), 0) / ATOMIC_PRESSURE_GPA


def _below(temperature: Floats, threshold: Floats) -> Floats:
    return 1 / (1 + (temperature / threshold) ** 2)
