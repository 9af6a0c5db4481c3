"""A table that can be saved, loaded, interpolated and inverted."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import xarray as xr
from numpy.typing import ArrayLike

from warmdense import materials
from warmdense.arrays import Columns, Floats
from warmdense.eos.ionmix import ionmix_text
from warmdense.eos.sesame import DEFAULT_NUMBER, sesame_text
from warmdense.eos.surface import QUANTITIES, Surface, ion_entropy, megajoules_per_kg
from warmdense.errors import InputError, RangeError
from warmdense.files.atomic import check_output, write_text
from warmdense.files.columns import save_columns
from warmdense.files.stored import load_netcdf, save_netcdf
from warmdense.units import ATOMIC_PRESSURE_GPA, EV_K, HARTREE_EV

SUFFIXES = (".nc", ".csv", ".ses", ".cn4")
AXES = ("density_g_cc", "temperature_eV")

# A query this close to an edge, as one copied from a text file is, counts as inside.
_ROUNDING = 2e-8


class Table:
    """An equation of state on a grid, with the one free energy that it derives from.

    `dataset` holds the values at the nodes. Extensive quantities are per atom, but those in MJ/kg.
    """

    def __init__(self, dataset: xr.Dataset) -> None:
        self.dataset = dataset
        self.material = materials.material(dataset.attrs["material"])
        self.density_g_cc, self.temperature_eV = (dataset[axis].to_numpy() for axis in AXES)
        coefficients = np.ascontiguousarray(dataset["spline_coefficients_Ha"], dtype=float)
        knots = np.array(dataset["spline_coefficients_Ha"].attrs["knots"], dtype=float)
        if coefficients.ndim != 2 or min(coefficients.shape) < 6 or knots.shape != (4,):
            raise InputError("the table's free energy is damaged")
        self.surface = Surface(self.material, coefficients, knots)

    @classmethod
    def from_surface(
        cls, surface: Surface, density_g_cc: Floats, temperature_eV: Floats, remarks: Columns, model: str
    ) -> "Table":
        """`remarks` are the values at the nodes that do not follow from the free energy."""
        density, temperature = np.meshgrid(density_g_cc, temperature_eV, indexing="ij")
        values = surface.evaluate(density.ravel(), temperature.ravel()).reshape(-1, *density.shape)
        totals = dict(zip(QUANTITIES, values, strict=True))
        ions = _ions(surface.material, density, temperature)
        # Hydrodynamics codes want positive energies, and the binding energy would take most of their digits.
        zero = float((totals["energy_Ha"] - ions["energy_Ha"]).min() - ions["energy_Ha"].min())
        columns = totals | _parts(surface.material, totals, ions, zero) | remarks
        dataset = xr.Dataset(
            {name: (AXES, column) for name, column in columns.items()},
            {
                AXES[0]: density_g_cc,
                AXES[1]: temperature_eV,
                "temperature_K": (AXES[1], temperature_eV * EV_K),
            },
            {
                "material": surface.material.formula,
                "mean_z": surface.material.mean_z,
                "mean_mass_amu": surface.material.mean_mass_amu,
                "model": model,
                "specific_energy_zero_Ha": zero,
                "mean_pressure_shift": float(np.abs(remarks["pressure_shift"]).mean()),
            },
        )
        dataset["spline_coefficients_Ha"] = (
            ("knot_x", "knot_y"),
            surface.coefficients,
            {"knots": surface.knots},
        )
        for name in columns:
            if name.endswith("_MJ_kg"):
                dataset[name].attrs["units"] = "MJ kg-1"
        return cls(dataset)

    @classmethod
    def load(cls, path: str | Path) -> "Table":
        """Read a table that was saved as netCDF."""
        dataset = load_netcdf(path, "table")
        try:
            return cls(dataset)
        except KeyError as error:
            raise InputError(f"{path} is not a whole table: it lacks {error}") from None

    def save(
        self,
        path: str | Path,
        *,
        sesame_number: int = DEFAULT_NUMBER,
        reference_density_g_cc: float | None = None,
    ) -> None:
        """Write netCDF (.nc), CSV (.csv), SESAME (.ses) or IONMIX (.cn4). Only netCDF can be loaded again."""
        check_output(path, SUFFIXES)
        match Path(path).suffix.lower():
            case ".nc":
                settings = {name: self.dataset.attrs[name] for name in ("material", "model")}
                save_netcdf(self.dataset, path, "table", settings)
            case ".csv":
                save_columns(self.columns(), path, "table")
            case ".ses":
                write_text(path, sesame_text(self.dataset, sesame_number, reference_density_g_cc))
            case ".cn4":
                write_text(path, ionmix_text(self.dataset))

    def columns(self) -> Columns:
        """The nodes, one a row, with the temperature varying fastest."""
        density, temperature = (axis.ravel() for axis in np.meshgrid(*self._axes, indexing="ij"))
        return {
            "material": np.full(len(density), self.material.formula),
            "density_g_cc": density,
            "temperature_eV": temperature,
            "temperature_K": temperature * EV_K,
            **{name: self.dataset[name].to_numpy().ravel() for name in self.quantities},
        }

    @property
    def quantities(self) -> list[str]:
        """What `interpolate` can give."""
        return [str(name) for name, variable in self.dataset.data_vars.items() if variable.dims == AXES]

    def interpolate(
        self,
        density_g_cc: ArrayLike,
        temperature_eV: ArrayLike | None = None,
        *,
        temperature_K: ArrayLike | None = None,
        quantities: Sequence[str] = QUANTITIES,
    ) -> Columns:
        """Values at any states inside the table; the arguments broadcast. Calling the table does the same.

        Thermodynamic quantities are exact derivatives of the free energy. Ionisation and intervals are
        interpolated between nodes, and a mark is set if a node around the state has it.
        """
        if (temperature_eV is None) == (temperature_K is None):
            raise InputError("give exactly one of temperature_eV and temperature_K")
        names = [quantities] if isinstance(quantities, str) else quantities
        shape, density, temperature = _flatten(
            density_g_cc, temperature_K if temperature_eV is None else temperature_eV
        )
        if temperature_eV is None:
            temperature = temperature / EV_K
        _require_inside(density, self.density_g_cc, "density", "g/cc")
        _require_inside(temperature, self.temperature_eV, "temperature", "eV")
        values = dict(zip(QUANTITIES, self.surface.evaluate(density, temperature), strict=True))
        if any(name not in values for name in names):
            zero = self.dataset.attrs["specific_energy_zero_Ha"]
            values |= _parts(self.material, values, _ions(self.material, density, temperature), zero)
        for name in names:
            if name not in values:
                values[name] = self._remark(name, density, temperature, values)
        return {name: values[name].reshape(shape)[()] for name in names}

    __call__ = interpolate

    def temperature(
        self,
        density_g_cc: ArrayLike,
        energy_Ha: ArrayLike | None = None,
        *,
        specific_energy_MJ_kg: ArrayLike | None = None,
        entropy_kB: ArrayLike | None = None,
    ) -> Floats:
        """The temperature in eV at which matter of this density has this energy, or this entropy."""
        given = [values for values in (energy_Ha, specific_energy_MJ_kg, entropy_kB) if values is not None]
        if len(given) != 1:
            raise InputError("give exactly one of energy_Ha, specific_energy_MJ_kg and entropy_kB")
        shape, density, values = _flatten(density_g_cc, given[0])
        _require_inside(density, self.density_g_cc, "density", "g/cc")
        if specific_energy_MJ_kg is not None:
            values = values / megajoules_per_kg(self.material) + self.dataset.attrs["specific_energy_zero_Ha"]
        name, (low, high) = "energy_Ha" if entropy_kB is None else "entropy_kB", self.temperature_eV[[0, -1]]
        temperature = self.surface.temperature(density, values, name, low, high)
        if np.isnan(temperature).any():
            row = np.flatnonzero(np.isnan(temperature))[0]
            raise RangeError(
                f"no temperature in the table, {low:g} to {high:g} eV, gives {name} = {values[row]:.10g} at "
                f"{density[row]:g} g/cc"
            )
        return temperature.reshape(shape)[()]

    @property
    def _axes(self) -> tuple[Floats, Floats]:
        return self.density_g_cc, self.temperature_eV

    def _remark(self, name: str, density: Floats, temperature: Floats, exact: Columns) -> Any:
        from scipy.interpolate import RectBivariateSpline

        if name not in self.quantities:
            raise InputError(f"unknown quantity {name!r}: choose from {', '.join(self.quantities)}")
        x, y = map(np.log, self._axes)

        def between(values: xr.DataArray, degree: int = 1) -> Floats:
            spline = RectBivariateSpline(x, y, values, kx=min(degree, len(x) - 1), ky=min(degree, len(y) - 1))
            return spline.ev(np.log(density), np.log(temperature))

        nodes = self.dataset[name]
        if nodes.dtype == bool:
            return between(nodes) > 1e-6
        if name == "mean_ionisation":
            return np.clip(between(nodes, 3), 0, self.material.mean_z)
        if name.endswith("_GPa"):
            return exact["pressure_GPa"] * between(nodes / self.dataset["pressure_GPa"])
        if name.endswith("_Ha"):
            return exact["energy_Ha"] + between(nodes - self.dataset["energy_Ha"])
        return between(nodes)


def _ions(material: materials.Material, density: Floats, temperature: Floats) -> Columns:
    """The ideal gas of the nuclei."""
    t, entropy = temperature / HARTREE_EV, ion_entropy(material, density, temperature)
    return {
        "pressure_GPa": t / materials.volume_bohr3(material.mean_mass_amu, density) * ATOMIC_PRESSURE_GPA,
        "energy_Ha": 1.5 * t,
        "entropy_kB": entropy,
        "free_energy_Ha": t * (1.5 - entropy),
        "heat_capacity_kB": np.full_like(t, 1.5),
    }


def _parts(material: materials.Material, totals: Columns, ions: Columns, zero_Ha: float) -> Columns:
    """The electrons' and the ions' shares, and the energies per unit mass, counted from `zero_Ha`."""
    unit = megajoules_per_kg(material)
    return {
        **{f"electron_{name}": totals[name] - values for name, values in ions.items()},
        **{f"ion_{name}": values for name, values in ions.items()},
        "specific_energy_MJ_kg": (totals["energy_Ha"] - zero_Ha) * unit,
        "electron_specific_energy_MJ_kg": (totals["energy_Ha"] - zero_Ha - ions["energy_Ha"]) * unit,
        "ion_specific_energy_MJ_kg": ions["energy_Ha"] * unit,
    }


def _flatten(density: ArrayLike, other: ArrayLike | None) -> tuple[tuple[int, ...], Floats, Floats]:
    try:
        arrays = np.broadcast_arrays(np.asarray(density, dtype=float), np.asarray(other, dtype=float))
    except (TypeError, ValueError) as error:
        raise InputError(f"the states must be numbers of matching shape: {error}") from None
    return arrays[0].shape, arrays[0].flatten(), arrays[1].flatten()


def _require_inside(values: Floats, axis: Floats, name: str, unit: str) -> None:
    for extreme in (values.min(initial=axis[0]), values.max(initial=axis[0])):
        if not axis[0] * (1 - _ROUNDING) <= extreme <= axis[-1] * (1 + _ROUNDING):
            raise RangeError(
                f"the {name} {extreme:.10g} {unit} is outside the table, "
                f"{axis[0]:.10g} to {axis[-1]:.10g} {unit}"
            )
