"""The free energy in a table of format version 1, which knows no solid and holds only inside the table.

It is the ions' ideal gas plus a quintic B-spline in x = ln(density) and y = ln(T), which such a table calls
the electrons. Ionisation, intervals and marks are known only at the nodes.

    P V = F_x            T S = -F_y                E = F - F_y
    T c_v = F_y - F_yy   Grueneisen = F_xy / T c_v   m c_s^2 = F_x + F_xx + F_xy^2 / T c_v
"""

import math

import numpy as np
import xarray as xr
from scipy.interpolate import NdBSpline, RectBivariateSpline

from warmdense.arrays import Columns, Floats
from warmdense.eos.solids import gigapascals, megajoules_per_kg
from warmdense.errors import InputError
from warmdense.materials import Material, volume_bohr3
from warmdense.roots import find_root
from warmdense.tables.quantities import with_shares
from warmdense.units import AMU_ELECTRON_MASSES, HARTREE_EV

_DEGREE = 5
_ORDERS = ((0, 0), (1, 0), (0, 1), (2, 0), (1, 1), (0, 2))
_ROUNDING = 1e-6  # a temperature this close to an end of the range is that end


class FittedFreeEnergy:
    """It answers as a `FreeEnergy` does."""

    def __init__(self, material: Material, nodes: xr.Dataset) -> None:
        self.material, self._nodes = material, nodes
        self.least_energy_Ha = float(nodes.attrs["specific_energy_zero_Ha"])
        coefficients = nodes["spline_coefficients_Ha"]
        starts_and_steps = np.array(coefficients.attrs["knots"], dtype=float)
        if coefficients.ndim != 2 or min(coefficients.shape) <= _DEGREE or starts_and_steps.shape != (4,):
            raise InputError("the table's free energy is damaged")
        knots = tuple(
            start + step * np.arange(-_DEGREE, size + 1)
            for (start, step), size in zip(starts_and_steps.reshape(2, 2), coefficients.shape, strict=True)
        )
        self._spline = NdBSpline(knots, coefficients.to_numpy(), _DEGREE)

    def evaluate(self, density_g_cc: Floats, temperature_eV: Floats, remarks: bool = True) -> Columns:
        """With `remarks`, every quantity of the table."""
        logarithms = np.log([density_g_cc, temperature_eV])
        t, mass = temperature_eV / HARTREE_EV, self.material.mean_mass_amu
        spline = np.array([self._spline(logarithms.T, nu=order) for order in _ORDERS])
        gas = 1.5 - self._ideal_entropy(density_g_cc, temperature_eV)
        whole = spline + np.array([t * gas, t, t * (gas - 1.5), 0 * t, t, t * (gas - 3)])

        def shared(derivatives: Floats) -> Columns:
            f, f_x, f_y, _, _, f_yy = derivatives
            return {
                "pressure_GPa": f_x * density_g_cc * gigapascals(mass),
                "energy_Ha": f - f_y,
                "entropy_kB": -f_y / t,
                "free_energy_Ha": f,
                "heat_capacity_kB": (f_y - f_yy) / t,
                "specific_energy_MJ_kg": (f - f_y - self.least_energy_Ha) * megajoules_per_kg(mass),
            }

        values, (_, f_x, f_y, f_xx, f_xy, f_yy) = shared(whole), whole
        values["gruneisen"] = f_xy / (f_y - f_yy)
        squared = (f_x + f_xx + values["gruneisen"] * f_xy) * megajoules_per_kg(mass)
        values["sound_speed_km_s"] = np.sqrt(np.where(squared >= 0, squared, np.nan))
        return with_shares(values, shared(spline)) | self._remarks(logarithms, values) if remarks else values

    def temperature(self, density_g_cc: Floats, values: Floats, name: str, low: float, high: float) -> Floats:
        def excess(y: Floats) -> Floats:
            return self.evaluate(density_g_cc, np.exp(y), remarks=False)[name] - values

        ends = np.full_like(values, math.log(low) - _ROUNDING), math.log(high) + _ROUNDING
        found = np.clip(np.exp(find_root(excess, *ends, tolerance=0.0)), low, high)
        return np.where(np.isnan(found), np.copysign(np.inf, -excess(ends[0])), found)

    def _ideal_entropy(self, density_g_cc: Floats, temperature_eV: Floats) -> Floats:
        """Sackur and Tetrode's, with the entropy of mixing."""
        species = sum(
            x * math.log((member.mass_amu * AMU_ELECTRON_MASSES / (2 * math.pi * HARTREE_EV)) ** 1.5 / x)
            for member, x in zip(self.material.elements, self.material.fractions, strict=True)
        )
        volume = volume_bohr3(self.material.mean_mass_amu, density_g_cc)
        return 2.5 + species + np.log(volume) + 1.5 * np.log(temperature_eV)

    def _remarks(self, logarithms: Floats, exact: Columns) -> Columns:
        """A mark is set if a node around the state has it."""
        nodes = self._nodes
        x, y = (np.log(nodes[axis].to_numpy()) for axis in ("density_g_cc", "temperature_eV"))

        def between(values: xr.DataArray, degree: int = 1) -> Floats:
            spline = RectBivariateSpline(x, y, values, kx=min(degree, len(x) - 1), ky=min(degree, len(y) - 1))
            return spline.ev(*logarithms)

        remarks: Columns = {name: between(nodes[name]) > 1e-6 for name in ("stabilised", "extrapolated")}
        remarks["pressure_shift"] = between(nodes["pressure_shift"])
        remarks["mean_ionisation"] = np.clip(between(nodes["mean_ionisation"], 3), 0, self.material.mean_z)
        for end in ("low", "high"):
            pressure, energy = f"pressure_{end}_GPa", f"energy_{end}_Ha"
            remarks[pressure] = exact["pressure_GPa"] * between(nodes[pressure] / nodes["pressure_GPa"])
            remarks[energy] = exact["energy_Ha"] + between(nodes[energy] - nodes["energy_Ha"])
        return remarks
