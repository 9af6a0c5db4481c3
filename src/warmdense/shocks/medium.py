"""The matter that a wave runs through: its free energy, its state at rest, and its range."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from warmdense.arrays import Columns, Floats
from warmdense.eos import validity
from warmdense.eos.free_energy import FreeEnergy, check_two_phase
from warmdense.eos.models import check_model, free_energy_of, nearest_form, refined
from warmdense.eos.solids import megajoules_per_kg
from warmdense.limits import Limits
from warmdense.units import DENSITY, EV_K, TEMPERATURE

if TYPE_CHECKING:
    from warmdense.tables.table import Table
    from warmdense.tables.version1 import FittedFreeEnergy

    Source = str | FreeEnergy | Table


class State(NamedTuple):
    """Flat arrays, in g/cc, eV, GPa and hartree an atom."""

    density: Floats
    temperature: Floats
    pressure: Floats
    energy: Floats

    def rows(self, which: Any) -> "State":
        return State(*(values[which] for values in self))

    def spread(self, size: int) -> "State":
        return State(*(np.resize(values, size) for values in self))


@dataclass(frozen=True)
class Medium:
    """`model` is what `free_energy` must still be refined to, once a path through it is known."""

    free_energy: "FreeEnergy | FittedFreeEnergy"
    densities: Limits = validity.EXTREME_DENSITIES
    temperatures: Limits = validity.EXTREME_TEMPERATURES
    model: str = "fast"
    extrapolate: bool = True
    cores: int = 1
    tabulated: bool = False

    @classmethod
    def of(
        cls,
        source: "Source",
        model: str = "fast",
        two_phase: str = "maxwell",
        extrapolate: bool = False,
        cores: int = 1,
        density_g_cc: Any = None,
    ) -> "Medium":
        """A table has its own model and range. A density chooses among a formula's named forms."""
        check_model(model)
        check_two_phase(two_phase)
        if hasattr(source, "dataset"):
            table: Any = source
            across, along = table.density_g_cc, table.temperature_eV
            densities = Limits("density", across[0], across[-1], "g/cc", "the table", soft=False)
            temperatures = Limits("temperature", along[0], along[-1], "eV", "the table", soft=False)
            return cls(table.free_energy, densities, temperatures, tabulated=True)
        if not isinstance(source, FreeEnergy):
            density = None if density_g_cc is None else DENSITY.one(density_g_cc)
            source = free_energy_of(nearest_form(source, density), two_phase)  # type: ignore[arg-type]
        return cls(source, model=model, extrapolate=extrapolate, cores=cores)

    @property
    def to_specific(self) -> float:
        """A hartree an atom, in MJ/kg, which is GPa / (g/cc) and (km/s)^2."""
        return megajoules_per_kg(self.free_energy.material.mean_mass_amu)

    @property
    def scope(self) -> str:
        whose = "the table" if self.tabulated else "the model's limits"
        return f"{whose}, {self.densities} and {self.temperatures}"

    @property
    def reach(self) -> tuple[Limits, Limits]:
        """The densities and temperatures at which the free energy can be evaluated, if only in a search."""
        if isinstance(self.free_energy, FreeEnergy):
            return validity.EXTREME_DENSITIES, validity.EXTREME_TEMPERATURES
        return self.densities, self.temperatures

    def at_rest(self, density_g_cc: Any = None, temperature_eV: Any = None) -> State:
        """By default the solid's. By Maxwell's construction, less dense matter is solid and pores."""
        known, shift = self._with_solid()
        density = known.solid.density_g_cc if density_g_cc is None else DENSITY.one(density_g_cc)
        temperature = known.solid.temperature_K / EV_K
        if temperature_eV is not None:
            temperature = TEMPERATURE.one(temperature_eV, "eV", zero=True)
        (validity.EXTREME_DENSITIES if self.extrapolate else validity.DENSITIES).require(density)
        (validity.EXTREME_TEMPERATURES if self.extrapolate else validity.TEMPERATURES).require(temperature)
        state = np.array([density]), np.array([temperature])
        values = known.with_two_phase("maxwell").evaluate(*state, remarks=False)
        return State(*state, values["pressure_GPa"], values["energy_Ha"] + shift)

    def state(self, density: Floats, temperature: Floats) -> State:
        values = self.free_energy.evaluate(density, temperature, remarks=False)
        return State(density, temperature, values["pressure_GPa"], values["energy_Ha"])

    def having(self, density: Floats, values: Floats, name: str) -> tuple[State, Any]:
        """The states of this energy_Ha or entropy_kB, or the nearest to them; and which were found."""
        low, high = self.reach[1].low, self.reach[1].high
        temperature = self.free_energy.temperature(density, values, name, low, high)
        return self.state(density, np.fmin(np.fmax(temperature, low), high)), np.isfinite(temperature)

    def holds(self, state: State) -> Any:
        return ~(self.densities.outside(state.density) | self.temperatures.outside(state.temperature))

    def describe(self, state: State, chosen: bool = True) -> Columns:
        """Every quantity. States outside the validated range are refused if the user chose them."""
        values = self.free_energy.evaluate(state.density, state.temperature)
        if isinstance(self.free_energy, FreeEnergy):
            if chosen and not self.extrapolate:
                validity.require_in_range(self.free_energy, state.density, state.temperature, False)
            values["extrapolated"] = validity.outside(self.free_energy, state.density, state.temperature)
        return values

    def following(self, path: Callable[["Medium"], tuple[Columns, list[State]]]) -> Columns:
        """The path's columns. For `atom` it is run first with `fast`, to see which states it visits."""
        columns, visited = path(self)
        if self.model == "fast":
            return columns
        density, temperature, _, _ = np.hstack(visited)
        return path(self.near(density, temperature))[0]

    def near(self, density: Floats, temperature: Floats) -> "Medium":
        if not isinstance(self.free_energy, FreeEnergy):
            return self
        fresh = refined(self.free_energy, self.model, density, temperature, self.cores, margin=1)
        return replace(self, free_energy=fresh, model="fast")

    def _with_solid(self) -> tuple[FreeEnergy, float]:
        """A version-1 table has no solid. It borrows the model's, with energies equal at its cold edge."""
        if isinstance(self.free_energy, FreeEnergy):
            return self.free_energy, 0.0
        known = free_energy_of(self.free_energy.material)
        density = np.clip([known.solid.density_g_cc], self.densities.low, self.densities.high)
        edge = density, np.array([self.temperatures.low])
        return known, (self.state(*edge).energy - known.evaluate(*edge)["energy_Ha"]).item()
