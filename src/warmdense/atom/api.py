"""The average atom as users call it."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from warmdense.arrays import Columns
from warmdense.atom.observables import solve_and_observe
from warmdense.atom.request import Model, read_states
from warmdense.errors import ConvergenceError, InputError
from warmdense.parallel import map_over_cores
from warmdense.states import Errors

if TYPE_CHECKING:
    import xarray as xr


def average_atom(
    element: ArrayLike,
    density_g_cc: ArrayLike | None = None,
    temperature_eV: ArrayLike | None = None,
    *,
    temperature_K: ArrayLike | None = None,
    radius_bohr: ArrayLike | None = None,
    mass_amu: float | None = None,
    boundary: str = "bands",
    xc: str = "lda",
    relativistic: bool = False,
    spin: bool = False,
    moment: float | None = None,
    pressures: Sequence[str] | None = None,
    thermodynamic: bool = False,
    ionisations: bool = False,
    extrapolate: bool = False,
    errors: Errors = "raise",
    cores: int = 1,
) -> Columns:
    """Solve the Kohn-Sham average atom of Callow et al. (2023) at each state; the arguments broadcast.

    Energies and the entropy are the electrons', per atom. The `P_*` columns are electron pressures: add
    `P_ion_GPa` for the total. With `errors="mark"` a state that fails gets NaN and its cause in `status`.
    `thermodynamic` adds the entropy -dF/dT and its energy, which differ a little from Eq. 13's.
    `relativistic` solves Dirac's equation. `spin` gives each spin its own potential; the moment (up less
    down electrons) is then self-consistent, unless `moment` fixes it. `ionisations` adds three more
    definitions of the mean ionisation.

    >>> round(float(average_atom("Al", 2.7, 10)["P_fd_GPa"]), 1)
    233.6
    """
    model = Model.of(boundary, xc, pressures, thermodynamic, relativistic, spin, moment, ionisations)
    states, z, radius = read_states(
        element, density_g_cc, temperature_eV, temperature_K, radius_bohr, mass_amu, extrapolate, errors
    )
    names = model.columns
    results = np.full((len(names), len(z)), np.nan)
    rows = np.flatnonzero(states.alive)
    tasks = list(zip(z[rows], radius[rows], states.temperature_eV[rows], strict=True))
    for row, result in zip(rows, map_over_cores(partial(_one, model), tasks, cores, "atoms"), strict=True):
        if isinstance(result, Exception):
            states.fail(int(row), result)
        else:
            results[:, row] = [result[name] for name in names]
    return states.finish({"radius_bohr": radius, **dict(zip(names, results, strict=True))})


def _one(model: Model, state: tuple[int, float, float]) -> dict[str, float] | ConvergenceError | InputError:
    try:
        return solve_and_observe(
            model.problem(*state), model.pressures, model.thermodynamic, model.ionisations
        )
    except (ConvergenceError, InputError) as error:
        return error


def atom_profile(
    element: str,
    density_g_cc: float | None = None,
    temperature_eV: float | None = None,
    *,
    temperature_K: float | None = None,
    radius_bohr: float | None = None,
    mass_amu: float | None = None,
    boundary: str = "bands",
    xc: str = "lda",
    relativistic: bool = False,
    spin: bool = False,
    moment: float | None = None,
    extrapolate: bool = False,
) -> "xr.Dataset":
    """One atom in full: its density, potential and localisation, bands, orbitals and density of states."""
    from warmdense.atom.profile import profile

    model = Model.of(boundary, xc, relativistic=relativistic, spin=spin, moment=moment)
    states, z, radius = read_states(
        element, density_g_cc, temperature_eV, temperature_K, radius_bohr, mass_amu, extrapolate, "raise"
    )
    if len(z) != 1:
        raise InputError("a profile is of one state")
    return profile(model.problem(z[0], radius[0], states.temperature_eV[0])).assign_attrs(
        element=str(states.names[0]),
        density_g_cc=states.density_g_cc[0],
        temperature_eV=states.temperature_eV[0],
        boundary=boundary,
        xc=xc,
        equation="Dirac" if relativistic else "Schrodinger",
    )
