"""A compound's solid: the constants that its form gives, and estimates from its elements for the others."""

import math
from dataclasses import replace
from itertools import combinations

import numpy as np

from warmdense.elements import tabulated
from warmdense.eos.mixing import Mixture
from warmdense.eos.solids import Solid, gigapascals, megajoules_per_kg
from warmdense.eos.splines import FINE_X
from warmdense.forms import Form, shipped_forms
from warmdense.formulas import count_atoms
from warmdense.materials import Material, as_written, named_forms
from warmdense.units import AMU_G, AVOGADRO, EV_K, HARTREE_EV, HARTREE_J

_GASES = ("molecular", "noble")
_KJ_MOL_EV = 1e3 / AVOGADRO / HARTREE_J * HARTREE_EV
_LEAST_SQUEEZE_GPA = 0.3  # packs a gas's atoms about as a solid's bonds do
_LEAST_COHESION_EV = 0.3
_SLOPES = {"noble": 7.0, "ionic": 4.5, "covalent": 4.0}
_ROOM_K = 298.0
_FROZEN_GAS = 6.0  # its modulus times its volume, over its energy of sublimation

# An atom's volume in organic crystals, in cubic angstroms. Recalled from Hofmann, Acta Cryst. B 58, 489.
_ORGANIC = {1: 5.08, 6: 13.87, 7: 11.8, 8: 11.34, 9: 11.17, 16: 25.17, 17: 25.8, 35: 32.67, 53: 46.2}
_AMORPHOUS = 1.05  # a glass's volume over its crystal's
_PLASTIC_GPA = 4.5
_DECOMPOSED, _DECOMPOSED_CARBON = 1.1, 7.9  # a factor and a volume: the dense phases of water and polystyrene
_MOLECULAR_DEBYE_K = 1200.0  # most of its modes are the stiff ones inside its molecules


def solid_of(mixture: Mixture) -> Solid:
    material = mixture.material
    form = material.form or _isotopic_form(material)
    guess = _unreacted(mixture) if is_unreactive(material) else _reacted(mixture, form)
    density = form.density_g_cc or guess.density_g_cc
    return replace(
        guess,
        density_g_cc=density,
        temperature_K=form.temperature_K or guess.temperature_K,
        sound_speed_km_s=math.sqrt(form.bulk_modulus_GPa / density)
        if form.bulk_modulus_GPa
        else guess.sound_speed_km_s,
        debye_temperature_K=form.debye_temperature_K or guess.debye_temperature_K,
        modulus_slope=form.modulus_slope or guess.modulus_slope,
        gruneisen=form.gruneisen or guess.gruneisen,
        dense_density_g_cc=form.dense_density_g_cc or guess.dense_density_g_cc,
        dense_modulus_GPa=form.dense_modulus_GPa or guess.dense_modulus_GPa,
        collapse_GPa=form.collapse_GPa or guess.collapse_GPa,
        atomic_GPa=form.mixture_GPa or guess.atomic_GPa,
        estimated=guess.estimated and not form.density_g_cc,
    )


def _isotopic_form(material: Material) -> Form:
    """Heavy water has about as many atoms in a volume as water has, and their modulus. Else a blank form."""
    natural = as_written(
        "".join(
            f"{tabulated(e.z, 'symbol')}{x:.12f}"
            for e, x in zip(material.elements, material.fractions, strict=True)
        )
    )
    for named in named_forms(natural) if len(natural.elements) > 1 else []:
        assert named.form and named.form.density_g_cc
        heavier, dense = material.mean_mass_amu / natural.mean_mass_amu, named.form.dense_density_g_cc
        return replace(
            named.form,
            density_g_cc=heavier * named.form.density_g_cc,
            dense_density_g_cc=dense and heavier * dense,
        )
    return Form(material.formula)


def labelled(material: Material, solid: Solid) -> Material:
    """The material, with any estimate of its density or bulk modulus in its name."""
    form, modulus = material.form or Form(""), solid.density_g_cc * (solid.sound_speed_km_s or 0) ** 2
    if (form.bulk_modulus_GPa and form.density_g_cc) or is_unreactive(material):
        return material
    guesses = [f"{solid.density_g_cc:.3g} g/cc"] * (not form.density_g_cc)
    guesses += [f"{modulus:.3g} GPa"] * (not form.bulk_modulus_GPa)
    return replace(material, name=f"{material} (estimated {' and '.join(guesses)})")


def is_unreactive(material: Material) -> bool:
    """Whether it is one element's isotopes, or gases that do not combine, as in air or in Jupiter."""
    every = {member.z for member in material.elements}
    reactive = {z for z in every if tabulated(z, "group_id") != 18}
    return len(every) == 1 or reactive <= {1} or reactive <= {7, 8} or reactive in ({9}, {17})


def _unreacted(mixture: Mixture) -> Solid:
    """The elements' solids side by side."""
    solids, mass = [m.natural.solid for m in mixture.members], mixture.material.mean_mass_amu
    main, density = solids[int(np.argmax(mixture.material.fractions))], _side_by_side(mixture)
    if mixture.one_element:
        return _isotope(mixture, main, density)
    centres, cohesion, bond = (
        float(mixture.mean([getattr(solid, name) for solid in solids]))
        for name in ("centres", "cohesive_energy_eV", "bond_energy_eV")
    )
    return Solid(
        "molecular" if centres < 1 else "noble",
        density,
        min(solid.temperature_K for solid in solids),
        math.sqrt(_FROZEN_GAS * (cohesion - bond) / HARTREE_EV * megajoules_per_kg(mass)),
        cohesion,
        modulus_slope=_SLOPES["noble"],
        centres=centres,
        bond_energy_eV=bond,
    )


def _isotope(mixture: Mixture, natural: Solid, density: float) -> Solid:
    """Heavier nuclei move more slowly. They lose zero-point energy, which also packs hydrogen's closer."""
    slower = math.sqrt(natural.density_g_cc / density)
    speed, theta = natural.sound_speed_km_s, (natural.debye_temperature_K or 0) * slower
    solid = replace(
        natural, density_g_cc=density, sound_speed_km_s=speed and speed * slower, debye_temperature_K=theta
    )
    if mixture.material.mean_z > 1:
        return solid
    bond = float(mixture.mean([member.bond_energy for member in mixture.members])) * HARTREE_EV
    settled = natural.centres * 9 / 8 * theta * (1 / slower - 1) / EV_K
    near, work = np.abs(FINE_X - solid.x - 0.3) < 0.35, mixture.cold_work()
    x = np.interp(0, work[near], FINE_X[near])
    modulus = np.interp(x, FINE_X, np.gradient(work, FINE_X)) * megajoules_per_kg(
        mixture.material.mean_mass_amu
    )
    return replace(
        solid,
        density_g_cc=math.exp(x),
        sound_speed_km_s=math.sqrt(modulus),
        cohesive_energy_eV=natural.sublimation_energy * HARTREE_EV + settled + bond,
        bond_energy_eV=bond,
    )


def _reacted(mixture: Mixture, form: Form) -> Solid:
    material, solids = mixture.material, [m.natural.solid for m in mixture.members]
    formation = heat_of_formation_eV(material)
    if form.formation_kJ_mol is not None:
        formation = form.formation_kJ_mol * _KJ_MOL_EV / sum((count_atoms(form.formula) or {}).values())
    cohesion = max(
        float(mixture.mean([s.cohesive_energy_eV for s in solids])) - formation, _LEAST_COHESION_EV
    )
    if form.bonding == "molecular" or (form.bonding is None and _is_organic(material)):
        return _plastic(mixture, form, cohesion)
    gases = any(solid.bonding in _GASES for solid in solids)
    bonding = form.bonding or (
        "ionic" if gases else "covalent" if any(s.has_chemistry for s in solids) else "metal"
    )

    # The elements side by side, and a gas among them squeezed by half the heat of formation.
    mass, x = material.mean_mass_amu, math.log(_side_by_side(mixture))
    to_gpa = gigapascals(mass) * np.exp(FINE_X)
    pressure = mixture.cold_work() * to_gpa
    if gases:
        squeeze = _LEAST_SQUEEZE_GPA - min(formation, 0) / HARTREE_EV / 2 * to_gpa
        x = max(x, FINE_X[np.flatnonzero(pressure <= squeeze)[-1]])
    modulus = np.maximum(np.gradient(pressure, FINE_X), cohesion / HARTREE_EV * to_gpa)
    speed = math.sqrt(np.interp(x + 0.03, FINE_X, modulus) / math.exp(x))
    return Solid(
        bonding, math.exp(x), _ROOM_K, speed, cohesion, modulus_slope=_SLOPES.get(bonding), estimated=True
    )


def _plastic(mixture: Mixture, form: Form, cohesion_eV: float) -> Solid:
    """Its atoms' volumes add up, and it is otherwise like polystyrene, down to how a shock decomposes it."""
    to_density = mixture.material.mean_mass_amu * AMU_G * 1e24
    volumes, decomposed = [], []
    for member in mixture.members:
        z, natural = member.element.z, member.natural
        volumes.append(
            _ORGANIC.get(z) or AMU_G * 1e24 * natural.material.mean_mass_amu / natural.solid.density_g_cc
        )
        decomposed.append(_DECOMPOSED_CARBON if z == 6 else _DECOMPOSED * volumes[-1])
    density = to_density / (_AMORPHOUS * float(mixture.mean(volumes)))
    like, known = shipped_forms()["polystyrene"], form.density_g_cc or density
    dense = max(to_density / float(mixture.mean(decomposed)), 1.1 * known)
    return Solid(
        "molecular",
        density,
        _ROOM_K,
        math.sqrt(_PLASTIC_GPA / known),
        cohesion_eV,
        _MOLECULAR_DEBYE_K,
        like.modulus_slope,
        like.gruneisen,
        estimated=True,
        atomic_GPa=like.mixture_GPa,
        dense_density_g_cc=dense,
        dense_modulus_GPa=like.dense_modulus_GPa,
        collapse_GPa=like.collapse_GPa,
    )


def _side_by_side(mixture: Mixture) -> float:
    volumes = [m.natural.material.mean_mass_amu / m.natural.solid.density_g_cc for m in mixture.members]
    return mixture.material.mean_mass_amu / float(mixture.mean(volumes))


def _is_organic(material: Material) -> bool:
    """Whether it is nearly all non-metals, with enough atoms besides carbon to end its network of bonds."""
    shares = [(member.z, x) for member, x in zip(material.elements, material.fractions, strict=True)]
    return sum(x for z, x in shares if z in _ORGANIC) > 0.82 and sum(x for z, x in shares if z == 6) < 0.72


def heat_of_formation_eV(material: Material) -> float:
    """Per atom, by Pauling's rule: a bond gains the squared difference in electronegativity, in eV."""
    bonds, shares = 0.0, []
    for member, fraction in zip(material.elements, material.fractions, strict=True):
        group, negativity = tabulated(member.z, "group_id") or 3, tabulated(member.z, "en_pauling")
        if group != 18 and negativity:
            bonds += fraction * (min(group - 10, 18 - group) if group > 12 else min(group, 3)) / 2
            shares.append((fraction, negativity))
    return -bonds * sum(4 * x * y * (a - b) ** 2 for (x, a), (y, b) in combinations(shares, 2))
