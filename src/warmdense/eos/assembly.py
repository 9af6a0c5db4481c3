"""Putting an element's free energy together from its crystals, its atoms and its handbook constants."""

from warmdense.arrays import Floats
from warmdense.crystal.curves import Ladder, static_pressure
from warmdense.elements import Element
from warmdense.eos import cold, splines
from warmdense.eos.atom_grid import SmoothAtom
from warmdense.eos.electrons import free_atom, thermal_electrons
from warmdense.eos.handover import bonded, structured
from warmdense.eos.homogeneous import Terms, derivatives
from warmdense.eos.ions import log_plasma_theta, zero_point_energy
from warmdense.eos.recipe import Recipe, completed
from warmdense.eos.solids import Solid
from warmdense.eos.splines import FINE_X, T, X
from warmdense.materials import as_written


def uncorrected(member: Element, measured: Solid, ladders: list[Ladder], atom: SmoothAtom) -> Recipe:
    """The element with nothing learned."""
    material = as_written(member.symbol)
    static = cold.joined(member.z, member.mass_amu, static_pressure(ladders), atom.cold(FINE_X, 1))
    solid, ions = completed(material, measured, static)
    log_theta, gruneisen, _ = splines.curve_at(ions.log_theta, FINE_X)
    computed = static + gruneisen * zero_point_energy(log_theta)

    warm = ions._replace(thermal=splines.surface(atom.thermal).ravel())
    energy = splines.coefficients(
        cold.anchored(computed, solid, member.mass_amu, warm) - zero_point_energy(log_theta)
    )
    in_solid, in_atom = thermal_electrons(member, atom, splines.curve_at(energy, X)[0])
    plasma = ions._replace(log_theta=splines.coefficients(log_plasma_theta(material, FINE_X)))
    unbinding, melting = in_atom - in_solid, _with_zero_point(plasma) - _with_zero_point(ions)

    def handed_over(electrons_later: float = 1.0, ions_later: float = 1.0) -> Floats:
        bonds = bonded(material, X[:, None], T / electrons_later)
        return in_solid + (1 - bonds) * unbinding + (1 - structured(T / ions_later)) * melting

    thermal = handed_over()
    doubts = tuple(other - thermal for other in (handed_over(0.5), handed_over(4.0), handed_over(1.0, 3.0)))
    return Recipe(material, solid, free_atom(member.z)[0], computed, ions, thermal, atom.ionisation, doubts)


def _with_zero_point(ions: Terms) -> Floats:
    return (
        derivatives(ions, X[:, None], T)[0]
        + zero_point_energy(splines.curve_at(ions.log_theta, X)[0])[:, None]
    )
