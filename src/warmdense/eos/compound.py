"""A compound, an alloy or an isotope: its own solid when cold, and the mixture of its elements when hot.

    F = w (own cold curve + own ions + the elements' electrons) + (1 - w) F_mixture

The cold curve starts from the solid's density, modulus and binding energy, and becomes the mixture's under
compression. So the heat of formation is in the free energy, and with it in any initial state.
"""

import math
from dataclasses import replace
from itertools import combinations

import numpy as np

from warmdense.elements import tabulated
from warmdense.eos import splines
from warmdense.eos.free_energy import FreeEnergy
from warmdense.eos.handover import bonded
from warmdense.eos.homogeneous import derivatives
from warmdense.eos.mixing import Mixture
from warmdense.eos.recipe import Recipe, completed, with_one_loop
from warmdense.eos.solids import Solid, gigapascals, megajoules_per_kg
from warmdense.eos.splines import FINE_X, T, X
from warmdense.materials import Material
from warmdense.units import HARTREE_EV

_LEAST_SQUEEZE_GPA = 0.3  # packs a gas's atoms about as a solid's bonds do
_SOFT_GPA = 20.0  # a solid of a smaller modulus is taken to be molecular


def compound_free_energy(material: Material, solid: Solid | None = None) -> FreeEnergy:
    """With no `solid`, that is estimated from the elements."""
    mixture = Mixture(material)
    pairs = list(zip(mixture.members, mixture.at_knots, strict=True))
    computed, mixed = mixture.cold_work(), mixture.free_energy()
    electrons = mixture.mean(
        [splines.surface_at(splines.from_entropies(m.natural.electron_entropy), x, T) for m, x in pairs]
    )
    free = mixture.mean(
        [m.element.z / (1 + np.exp(-splines.surface_at(m.natural.ionisation, x, T))) for m, x in pairs]
    )
    zero = float(mixture.mean([m.natural.free_atoms_Ha for m in mixture.members]))
    weights, hot = mixture.members[0].natural.interval_weights, 1 - bonded(material, X[:, None], T)

    def make(solid: Solid) -> FreeEnergy:
        solid, ions = completed(material, solid, computed)
        own = Recipe(
            material, solid, zero, computed, ions, electrons, np.log(free / (material.mean_z - free))
        )
        when_cold = derivatives(own.finish(weights).terms, X[:, None], T)[0]
        return replace(own, thermal=electrons + hot * (mixed - when_cold)).finish(weights)

    return with_one_loop(solid or estimated_solid(mixture), make)


def estimated_solid(mixture: Mixture) -> Solid:
    """An isotope's solid is its element's. Others are their elements, squeezed by the heat of formation."""
    material, solids = mixture.material, [m.natural.solid for m in mixture.members]
    mass = material.mean_mass_amu
    if len({member.z for member in material.elements}) == 1:
        natural, ratio = solids[0], mass / mixture.members[0].natural.material.mean_mass_amu
        speed = natural.sound_speed_km_s and natural.sound_speed_km_s / math.sqrt(ratio)
        theta = natural.debye_temperature_K and natural.debye_temperature_K / math.sqrt(ratio)
        return replace(
            natural,
            density_g_cc=natural.density_g_cc * ratio,
            sound_speed_km_s=speed,
            debye_temperature_K=theta,
        )

    formation, work = heat_of_formation(material), mixture.cold_work()
    to_gpa = gigapascals(mass) * np.exp(FINE_X)
    apart = mass / mixture.mean(
        [m.natural.material.mean_mass_amu / m.natural.solid.density_g_cc for m in mixture.members]
    )
    gases = [solid.bonding in ("molecular", "noble") for solid in solids]
    squeeze = (
        -formation / 2 * to_gpa + _LEAST_SQUEEZE_GPA * (not all(gases) or formation < 0)
        if any(gases)
        else 0.0
    )
    x = max(math.log(apart), FINE_X[np.flatnonzero(work * to_gpa <= squeeze)[-1]] if any(gases) else -np.inf)
    modulus = float(np.interp(x + 0.03, FINE_X, work + np.gradient(work, FINE_X)))
    soft = modulus * gigapascals(mass) * math.exp(x) < _SOFT_GPA
    bonding = (
        ("molecular" if soft else "ionic")
        if any(gases)
        else "covalent"
        if any(s.has_chemistry for s in solids)
        else "metal"
    )
    return Solid(
        bonding,
        math.exp(x),
        298.0 if formation < 0 or not all(gases) else min(solid.temperature_K for solid in solids),
        math.sqrt(modulus * megajoules_per_kg(mass)),
        float(mixture.mean([solid.cohesive_energy_eV for solid in solids])) - formation * HARTREE_EV,
        modulus_slope={"molecular": 6.0, "ionic": 4.5}.get(bonding),
        estimated=True,
    )


def heat_of_formation(material: Material) -> float:
    """Per atom, by Pauling's rule: a bond gains the squared difference in electronegativity, in eV."""
    bonds, shares = 0.0, []
    for member, fraction in zip(material.elements, material.fractions, strict=True):
        group, negativity = tabulated(member.z, "group_id") or 3, tabulated(member.z, "en_pauling")
        if group != 18 and negativity:
            bonds += fraction * (min(group - 10, 18 - group) if group > 12 else min(group, 3)) / 2
            shares.append((fraction, negativity))
    gain = sum(4 * x * y * (a - b) ** 2 for (x, a), (y, b) in combinations(shares, 2))
    return -bonds * gain / HARTREE_EV
