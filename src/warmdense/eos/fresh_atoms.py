"""The model `atom`: the fast model, with average atoms solved afresh at the knots around the states wanted.

    F = F_fast + weight (F_atom - the smooth atom that F_fast was made from)

The knots are fixed and a state feels only the 36 around it, so it gets one value whatever else is asked. The
weight is 0 where the cold curve stands in for the atom, and up to well above the critical point.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import maximum_filter

from warmdense.arrays import Columns, Floats
from warmdense.eos import splines
from warmdense.eos.atom_grid import SmoothAtom
from warmdense.eos.free_energy import FreeEnergy
from warmdense.eos.handover import bonded
from warmdense.eos.mixing import Mixture
from warmdense.eos.splines import T, X
from warmdense.errors import ConvergenceError
from warmdense.states import OK
from warmdense.units import HARTREE_EV

ATOM_SETTINGS = {"relativistic": True, "pressures": [], "extrapolate": True}


@dataclass(frozen=True)
class FreshAtoms:
    """For flat arrays of states. A `margin` of knots leaves room for a path to move."""

    fast: FreeEnergy
    density_g_cc: Floats
    temperature_eV: Floats
    margin: int = 0

    def states(self) -> Columns:
        """The atoms to solve, with ATOM_SETTINGS."""
        partial = self._mixture.at_knots[:, self._needed]
        symbols = [member.natural.material.formula for member in self._mixture.members]
        temperature = np.broadcast_to(T * HARTREE_EV, self._needed.shape)[self._needed]
        return {
            "element": np.repeat(symbols, partial.shape[1]),
            "density_g_cc": np.exp(partial.ravel()),
            "temperature_eV": np.tile(temperature, len(symbols)),
        }

    def solve(self, cores: int = 1) -> FreeEnergy:
        from warmdense.atom.api import average_atom

        if not self._needed.any():
            return self.fast
        atoms = average_atom(*self.states().values(), **ATOM_SETTINGS, errors="mark", cores=cores)  # type: ignore[arg-type]
        for row in np.flatnonzero(atoms["status"] != OK):
            symbol, density, temperature = (values[row] for values in self.states().values())
            state = f"{symbol} at {density:.4g} g/cc and {temperature:.4g} eV"
            raise ConvergenceError(f"the atom of {state} failed: {atoms['status'][row]}; try the fast model")
        return self.using(atoms["free_energy_Ha"])

    def using(self, solved: Floats) -> FreeEnergy:
        """`solved` has the free energy of each atom of `states`."""
        difference, t = np.zeros(self._needed.shape), np.broadcast_to(T, self._needed.shape)[self._needed]
        parts = (
            self._mixture.members,
            self._mixture.at_knots[:, self._needed],
            solved.reshape(len(self._mixture.members), -1),
        )
        for member, x, fresh in zip(*parts, strict=True):
            smooth = SmoothAtom.shipped(member.natural.material.elements[0])
            known = smooth.cold_energy(x) + splines.surface_at(splines.surface(smooth.thermal), x, t)
            difference[self._needed] += member.share * (fresh - known)
        added = splines.entropies(splines.surface(self._weight * difference))
        return replace(
            self.fast, electron_entropy=self.fast.electron_entropy + added, given_dome=self.fast.dome
        )

    @cached_property
    def _mixture(self) -> Mixture:
        return Mixture(self.fast.material)

    @cached_property
    def _weight(self) -> Floats:
        above_dome = np.clip(
            np.log((T + splines.T_SHIFT) / (2 * self.fast.dome.critical_t + 4 * splines.T_SHIFT)), 0, 1
        )
        hot = np.maximum(1 - bonded(self.fast.material, X[:, None], T) / 0.95, 0)
        return hot * above_dome**2 * (3 - 2 * above_dome)

    @cached_property
    def _needed(self) -> NDArray[np.bool_]:
        cells = np.zeros(self._weight.shape, bool)
        across = np.searchsorted(X[2:-3], np.log(self.density_g_cc), "right") + 1
        cells[across, np.searchsorted(T[2:-3], self.temperature_eV / HARTREE_EV, "right") + 1] = True
        return maximum_filter(cells, 6 + 2 * self.margin, mode="constant") & (self._weight > 0)
