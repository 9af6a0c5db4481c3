"""A free energy F(x, y) per atom, with x = ln(density) and y = ln(T), and the thermodynamics that follows.

    P V = F_x            T S = -F_y                E = F - F_y
    T c_v = F_y - F_yy   Grueneisen = F_xy / T c_v   m c_s^2 = F_x + F_xx + F_xy^2 / T c_v

F is the ions' ideal gas plus a quintic B-spline on even knots, which holds all the rest: the "electrons".
"""

import math
from dataclasses import dataclass

import numpy as np
from numba import njit

from warmdense.arrays import Floats
from warmdense.materials import Material, volume_bohr3
from warmdense.units import AMU_ELECTRON_MASSES, AMU_G, ATOMIC_PRESSURE_GPA, HARTREE_EV, HARTREE_J

DEGREE = 5
QUANTITIES = (
    "pressure_GPa",
    "energy_Ha",
    "entropy_kB",
    "free_energy_Ha",
    "heat_capacity_kB",
    "sound_speed_km_s",
    "gruneisen",
)


def megajoules_per_kg(material: Material) -> float:
    """One hartree an atom, in MJ/kg, which is also (km/s)^2."""
    return HARTREE_J / (material.mean_mass_amu * AMU_G) * 1e-3


def ion_entropy(material: Material, density_g_cc: Floats | float, temperature_eV: Floats | float) -> Floats:
    """Sackur and Tetrode's, per atom, with the entropy of mixing and without the nuclei's spins."""
    species = sum(
        x * math.log((member.mass_amu * AMU_ELECTRON_MASSES / (2 * math.pi * HARTREE_EV)) ** 1.5 / x)
        for member, x in zip(material.elements, material.fractions, strict=True)
    )
    volume = volume_bohr3(material.mean_mass_amu, np.asarray(density_g_cc))
    return 2.5 + species + np.log(volume) + 1.5 * np.log(temperature_eV)


@dataclass(frozen=True)
class Surface:
    """`coefficients` are in hartree. `knots` holds the first knot in x, the step in x, and the same in y."""

    material: Material
    coefficients: Floats
    knots: Floats

    def evaluate(self, density_g_cc: Floats, temperature_eV: Floats) -> Floats:
        """A row for each of QUANTITIES, at flat arrays of states."""
        out = np.empty((len(QUANTITIES), len(density_g_cc)))
        pressure_unit = ATOMIC_PRESSURE_GPA / volume_bohr3(self.material.mean_mass_amu, 1.0)
        scales = (1 / HARTREE_EV, pressure_unit, megajoules_per_kg(self.material))
        ions = float(ion_entropy(self.material, 1.0, 1.0))
        _evaluate(self.coefficients, self.knots, scales, ions, density_g_cc, temperature_eV, out)
        return out

    def temperature(self, density_g_cc: Floats, values: Floats, name: str, low: float, high: float) -> Floats:
        """The T in eV, from `low` to `high`, that gives each energy_Ha or entropy_kB, or else NaN."""
        out = np.empty(len(density_g_cc))
        ions = float(ion_entropy(self.material, 1.0, 1.0))
        of_energy = name == "energy_Ha"
        arguments = (1 / HARTREE_EV, ions, of_energy, density_g_cc, values, float(low), float(high), out)
        _invert(self.coefficients, self.knots, *arguments)
        return out


_Six = tuple[float, float, float, float, float, float]


@njit(cache=True, fastmath={"contract"}, error_model="numpy")
def _basis(position: float, first: float, step: float, size: int) -> tuple[int, _Six, _Six, _Six]:
    """The first of the six B-splines that reach `position`, and their values, slopes and curvatures."""
    scale = 1 / step
    place = (position - first) * scale
    cell = min(max(int(place), 0), size - 6)
    t = place - cell
    s = 1 - t
    # Each degree follows from the one below it, by de Boor's recurrence; the factorials come last.
    c0, c1, c2, c3 = s * s * s, 4 + t * t * (3 * t - 6), 4 + s * s * (3 * s - 6), t * t * t
    q0, q4 = s * c0, t * c3
    q1, q2, q3 = (t + 3) * c0 + (s + 1) * c1, (t + 2) * c1 + (s + 2) * c2, (t + 1) * c2 + (s + 3) * c3
    a, b, c = 1 / 120, scale * (1 / 24), scale * scale * (1 / 6)
    values = (
        a * s * q0,
        a * ((t + 4) * q0 + (s + 1) * q1),
        a * ((t + 3) * q1 + (s + 2) * q2),
        a * ((t + 2) * q2 + (s + 3) * q3),
        a * ((t + 1) * q3 + (s + 4) * q4),
        a * t * q4,
    )
    slopes = (-b * q0, b * (q0 - q1), b * (q1 - q2), b * (q2 - q3), b * (q3 - q4), b * q4)
    curvatures = (
        c * c0,
        c * (c1 - 2 * c0),
        c * (c0 - 2 * c1 + c2),
        c * (c1 - 2 * c2 + c3),
        c * (c2 - 2 * c3),
        c * c3,
    )
    return cell, values, slopes, curvatures


@njit(cache=True, fastmath={"contract"})
def _dot(weights: _Six, row: Floats, j: int) -> float:
    return (
        (weights[0] * row[j] + weights[1] * row[j + 1])
        + (weights[2] * row[j + 2] + weights[3] * row[j + 3])
        + (weights[4] * row[j + 4] + weights[5] * row[j + 5])
    )


@njit(cache=True, fastmath={"contract"}, error_model="numpy", nogil=True)
def _evaluate(
    coefficients: Floats,
    knots: Floats,
    scales: tuple[float, float, float],
    ions: float,
    density: Floats,
    temperature: Floats,
    out: Floats,
) -> None:
    electronvolt, pressure_unit, speed_unit = scales
    rows, columns = coefficients.shape
    flat = coefficients.ravel()
    for n in range(len(density)):
        x, y, t = math.log(density[n]), math.log(temperature[n]), temperature[n] * electronvolt
        i, u, u_x, u_xx = _basis(x, knots[0], knots[1], rows)
        j, v, v_y, v_yy = _basis(y, knots[2], knots[3], columns)
        f = t * (1.5 - ions + x - 1.5 * y)
        f_x, f_y, f_xx, f_xy, f_yy = t, f - 1.5 * t, 0.0, t, f - 3 * t
        for k in range(6):
            start = np.uint32((i + k) * columns + j)
            g, g_y = _dot(v, flat, start), _dot(v_y, flat, start)  # type: ignore[arg-type]
            f += u[k] * g
            f_x += u_x[k] * g
            f_xx += u_xx[k] * g
            f_y += u[k] * g_y
            f_xy += u_x[k] * g_y
            f_yy += u[k] * _dot(v_yy, flat, start)  # type: ignore[arg-type]
        gruneisen = f_xy / (f_y - f_yy)
        out[0, n] = f_x * density[n] * pressure_unit
        out[1, n] = f - f_y
        out[2, n] = -f_y / t
        out[3, n] = f
        out[4, n] = (f_y - f_yy) / t
        out[5, n] = np.sqrt((f_x + f_xx + gruneisen * f_xy) * speed_unit)
        out[6, n] = gruneisen


@njit(cache=True, fastmath={"contract"}, error_model="numpy")
def _on_isochore(
    line: Floats, knots: Floats, y: float, electronvolt: float, ions: float, of_energy: bool
) -> tuple[float, float]:
    """The energy or the entropy, and its slope in y. `ions` is their entropy at this density and 1 eV."""
    j, v, v_y, v_yy = _basis(y, knots[2], knots[3], len(line))
    t, f_y = math.exp(y) * electronvolt, _dot(v_y, line, j)
    heat = f_y - _dot(v_yy, line, j) + 1.5 * t
    if of_energy:
        return _dot(v, line, j) - f_y + 1.5 * t, heat
    return ions + 1.5 * y - f_y / t, heat / t


@njit(cache=True, fastmath={"contract", "reassoc"}, error_model="numpy", nogil=True)
def _invert(
    coefficients: Floats,
    knots: Floats,
    electronvolt: float,
    ions: float,
    of_energy: bool,
    density: Floats,
    values: Floats,
    coldest: float,
    hottest: float,
    out: Floats,
) -> None:
    """Newton's method, kept inside a bracket. A root within rounding of an end is that end."""
    line = np.empty(coefficients.shape[1])
    bottom, top = math.log(coldest) - 1e-6, math.log(hottest) + 1e-6
    for n in range(len(density)):
        x = math.log(density[n])
        i, u, _, _ = _basis(x, knots[0], knots[1], len(coefficients))
        line[:] = 0.0
        for k in range(6):
            row = coefficients[i + k]
            for j in range(len(line)):
                line[j] += u[k] * row[j]
        low, high, y, last = bottom, top, (bottom + top) / 2, 2 * (top - bottom)
        out[n] = np.nan
        for _ in range(200):
            value, slope = _on_isochore(line, knots, y, electronvolt, ions - x, of_energy)
            step = (values[n] - value) / slope
            if of_energy and step > -1:  # the energy is closer to linear in T than in ln T
                step = math.log1p(step)
            if abs(step) < 1e-8:
                out[n] = min(max(math.exp(y + step), coldest), hottest)
                break
            low, high = (y, high) if step > 0 else (low, y)
            if not (low < y + step < high and abs(step) < last):
                step = (low + high) / 2 - y
            if high - low < 1e-10:
                break
            y, last = y + step, abs(step)
