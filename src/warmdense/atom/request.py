"""From what a user asks for to the problems that the solver takes."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike
from scipy.constants import fine_structure

from warmdense import materials
from warmdense.arrays import Floats, Ints
from warmdense.atom.libxc import functional
from warmdense.atom.observables import PRESSURES, column_names
from warmdense.atom.problem import BOUNDARIES, Problem
from warmdense.atom.xc import RelativisticExchange
from warmdense.errors import InputError
from warmdense.limits import Limits
from warmdense.states import Errors, States
from warmdense.units import DENSITY, HARTREE_EV, MASS, RADIUS

_VALIDATED, _EXTREME = "the average atom's validated range", "the average atom's limits"
ELEMENTS = Limits("atomic number", 1, 92, "", _VALIDATED)
DENSITIES = Limits("density", 1e-6, 1e4, "g/cc", _VALIDATED)
TEMPERATURES = Limits("temperature", 0.01, 2.5e5, "eV", _VALIDATED)

# Past these, even an extrapolation is refused.
RADII = Limits("radius", 0.01, 2000.0, "bohr", _EXTREME, soft=False)
_EXTREME_TEMPERATURES = Limits("temperature", 1e-3, 1e7, "eV", _EXTREME, soft=False)


@dataclass(frozen=True)
class Model:
    """The choices that all the states of a call share. It holds only names, so that it pickles."""

    boundary: str
    xc: str
    pressures: tuple[str, ...]
    thermodynamic: bool
    relativistic: bool
    spin: bool
    moment: float | None
    ionisations: bool

    @classmethod
    def of(
        cls,
        boundary: str,
        xc: str,
        pressures: Sequence[str] | None = None,
        thermodynamic: bool = False,
        relativistic: bool = False,
        spin: bool = False,
        moment: float | None = None,
        ionisations: bool = False,
    ) -> "Model":
        """By default every pressure that holds for the functional and the equation is computed."""
        if boundary not in BOUNDARIES:
            raise InputError(f"unknown boundary condition {boundary!r}: choose from {', '.join(BOUNDARIES)}")
        if moment is not None and not (isinstance(moment, Real) and 0 <= float(moment) < np.inf):
            raise InputError(f"the moment must be a finite number that is not negative, not {moment!r}")
        spin = spin or moment is not None
        if spin and relativistic:
            raise InputError(
                "an atom cannot be both relativistic and spin-polarised: it would not be spherical"
            )
        refused: dict[str, str] = {}
        if functional(xc).uses_gradient:
            refused |= dict.fromkeys(("vir_T", "vir_K12"), f"an LDA, and {xc!r} is a GGA")
        if relativistic:
            reason = "Schrödinger's equation: a relativistic atom has 'fd' and 'id'"
            refused |= dict.fromkeys(("st_rr", "st_tr", "vir_T", "vir_K12"), reason)
        valid = [name for name in PRESSURES if name not in refused]
        chosen = [pressures] if isinstance(pressures, str) else valid if pressures is None else pressures
        for name in chosen:
            if name not in PRESSURES:
                raise InputError(f"unknown pressure {name!r}: choose from {', '.join(PRESSURES)}")
            if name in refused:
                raise InputError(f"the pressure {name!r} holds only for {refused[name]}")
        wanted = tuple(name for name in valid if name in chosen)
        return cls(boundary, xc, wanted, thermodynamic, relativistic, spin, moment, ionisations)

    @property
    def columns(self) -> list[str]:
        return column_names(self.pressures, self.thermodynamic, self.ionisations, self.spin)

    def problem(self, z: int, radius_bohr: float, temperature_eV: float) -> Problem:
        if self.moment is not None and self.moment > z:
            raise InputError(f"a moment of {self.moment:g} needs more electrons than the atom's {z}")
        alpha2, xc = fine_structure**2 * self.relativistic, functional(self.xc)
        xc = RelativisticExchange(xc, alpha2) if self.relativistic else xc
        state = int(z), float(radius_bohr), float(temperature_eV) / HARTREE_EV
        return Problem(*state, self.boundary, xc, alpha2, 1 + self.spin, self.moment)


def read_states(
    element: ArrayLike,
    density_g_cc: ArrayLike | None,
    temperature_eV: ArrayLike | None,
    temperature_K: ArrayLike | None,
    radius_bohr: ArrayLike | None,
    mass_amu: float | None,
    extrapolate: bool,
    errors: Errors,
) -> tuple[States, Ints, Floats]:
    """The states, with each one's nuclear charge and radius."""
    size = density_g_cc if radius_bohr is None else radius_bohr
    if size is None or (density_g_cc is not None and radius_bohr is not None):
        raise InputError("give exactly one of density_g_cc and radius_bohr")
    mass_amu = None if mass_amu is None else MASS.one(mass_amu)
    quantity = DENSITY if radius_bohr is None else RADIUS
    states = States.of(element, size, temperature_eV, temperature_K, errors, quantity)
    z, mass = np.zeros(states.alive.size, dtype=int), np.full(states.alive.size, np.nan)
    for member, rows in states.groups(materials.element):
        z[rows], mass[rows] = member.z, mass_amu or member.mass_amu
    with np.errstate(all="ignore"):
        if radius_bohr is None:
            radius = materials.radius_bohr(mass, states.density_g_cc)
        else:
            radius, states.density_g_cc = (
                states.density_g_cc,
                materials.density_g_cc(mass, states.density_g_cc),
            )

    if not extrapolate:
        states.require(ELEMENTS, z)
        states.require(DENSITIES, states.density_g_cc)
        states.require(TEMPERATURES, states.temperature_eV)
    states.require(RADII, radius)
    states.require(_EXTREME_TEMPERATURES, states.temperature_eV)
    return states, z, radius
