"""Making a table: sample the model, fit one free energy, and refuse it unless it is stable and faithful."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.interpolate import PchipInterpolator, RectBivariateSpline, RegularGridInterpolator

from warmdense import materials
from warmdense.arrays import Columns, Floats
from warmdense.eos.elements import check_model
from warmdense.eos.free_energy import Fit, fit_free_energy
from warmdense.eos.request import Request
from warmdense.eos.sampling import Samples, mix_on_lattice, sample_elements
from warmdense.eos.table import Table
from warmdense.eos.validity import outside
from warmdense.errors import RangeError

MOST_MEAN_SHIFT = 0.01

# The energy's weight beside the pressure's. The first with which the pressure moves little enough is used.
ENERGY_WEIGHTS = (0.5, 0.15, 0.05)

# A stability bound may move the pressure by this much, or to the end of the model's interval if that is more.
_ALWAYS_ALLOWED = 0.05


def table(
    material: str,
    density_g_cc: ArrayLike,
    temperature_eV: ArrayLike | None = None,
    *,
    temperature_K: ArrayLike | None = None,
    model: str = "atom",
    extrapolate: bool = False,
    cores: int = 1,
) -> Table:
    """A thermodynamically consistent table. Each axis is a rising array, or a range as the command takes it.

    >>> table("CH2", "1:10:5", "100eV:1keV:4", model="fast").dataset["pressure_GPa"].shape
    (5, 4)
    """
    check_model(model)
    request = Request.of(
        materials.material(material), density_g_cc, temperature_eV, temperature_K, extrapolate
    )
    return assemble(request, sample_elements(request.lattice, model, cores), model)


def assemble(request: Request, elements: Columns, model: str) -> Table:
    """The table, from the elements' values at `request.lattice.points()`."""
    samples = mix_on_lattice(request.lattice, elements)
    nodes = _Grid(request.density_g_cc, request.temperature_eV)
    source = _model_at(samples, nodes)
    for weight in ENERGY_WEIGHTS:
        fit = fit_free_energy(samples, weight)
        pressure, energy = nodes.evaluate(fit)[:2]
        shift = pressure / source["pressure_GPa"] - 1
        if np.abs(shift).mean() < MOST_MEAN_SHIFT:
            break
    _require_stable(fit, samples, nodes)
    if np.abs(shift).mean() >= MOST_MEAN_SHIFT:
        cause = f"that would move the pressure by {np.abs(shift).mean():.1%} on average, most"
        raise nodes.refusal(fit, np.abs(shift) >= np.abs(shift).mean(), cause)
    remarks = {
        "pressure_low_GPa": np.minimum(source["pressure_low_GPa"], pressure),
        "pressure_high_GPa": np.maximum(source["pressure_high_GPa"], pressure),
        "energy_low_Ha": np.minimum(source["energy_low_Ha"], energy),
        "energy_high_Ha": np.maximum(source["energy_high_Ha"], energy),
        "mean_ionisation": source["mean_ionisation"],
        "pressure_shift": shift,
        "stabilised": _held(fit, nodes),
        "extrapolated": outside(request.material, nodes.density[:, None], nodes.temperature),
    }
    return Table.from_surface(fit.surface, nodes.density, nodes.temperature, remarks, model)


@dataclass(frozen=True)
class _Grid:
    density: Floats
    temperature: Floats

    def evaluate(self, fit: Fit) -> Floats:
        density, temperature = np.meshgrid(self.density, self.temperature, indexing="ij")
        return fit.surface.evaluate(density.ravel(), temperature.ravel()).reshape(-1, *density.shape)

    def refusal(self, fit: Fit, where: NDArray[np.bool_], cause: str) -> RangeError:
        density, temperature = self.density[where.any(1)], self.temperature[where.any(0)]
        return RangeError(
            f"no stable, consistent table of {fit.surface.material.formula} follows the model: {cause} at "
            f"{density[0]:.3g} to {density[-1]:.3g} g/cc and {temperature[0]:.3g} to "
            f"{temperature[-1]:.3g} eV; leave that region out"
        )


def _model_at(samples: Samples, grid: _Grid) -> Columns:
    """The model's values between the lattice's nodes. What may jump is interpolated without overshoot."""
    nodes, columns = (samples.lattice.log_density, samples.lattice.log_temperature), samples.columns
    x, y = np.log(grid.density), np.log(grid.temperature)

    def monotone(values: Floats) -> Floats:
        return PchipInterpolator(nodes[1], PchipInterpolator(nodes[0], values)(x), axis=1)(y)

    pressure = np.exp(RectBivariateSpline(*nodes, np.log(columns["pressure_GPa"]))(x, y))
    energy = RectBivariateSpline(*nodes, columns["energy_Ha"])(x, y)
    values = {"pressure_GPa": pressure, "energy_Ha": energy}
    for end in ("low", "high"):
        ratio = columns[f"pressure_{end}_GPa"] / columns["pressure_GPa"]
        values[f"pressure_{end}_GPa"] = pressure * monotone(ratio)
        values[f"energy_{end}_Ha"] = energy + monotone(columns[f"energy_{end}_Ha"] - columns["energy_Ha"])
    ionisation = np.clip(monotone(columns["mean_ionisation"]), 0, samples.lattice.material.mean_z)
    return {**values, "mean_ionisation": ionisation}


def _held(fit: Fit, grid: _Grid) -> NDArray[np.bool_]:
    """Whether a stability bound is in force at any of the fit's points around each state."""
    axes, held = (fit.log_density, fit.log_temperature), fit.held.any(0).astype(float)
    near = RegularGridInterpolator(axes, held, bounds_error=False, fill_value=None)
    return near(tuple(np.meshgrid(np.log(grid.density), np.log(grid.temperature), indexing="ij"))) > 1e-6


def _require_stable(fit: Fit, samples: Samples, nodes: _Grid) -> None:
    """Check the nodes and midpoints, and a grid twice as fine as that on which the bounds were imposed."""

    def halved(axis: Floats) -> Floats:
        return np.sort(np.concatenate([axis, np.sqrt(axis[1:] * axis[:-1])]))

    def within(points: Floats, axis: Floats) -> Floats:
        return np.unique(np.clip(halved(np.exp(points)), axis[0], axis[-1]))

    fine = _Grid(within(fit.log_density, nodes.density), within(fit.log_temperature, nodes.temperature))
    for grid in (_Grid(halved(nodes.density), halved(nodes.temperature)), fine):
        pressure, _, _, _, heat_capacity, sound_speed, _ = grid.evaluate(fit)
        stable = (pressure > 0) & (heat_capacity > 1.5) & (sound_speed > 0)
        if not stable.all():
            cause = "the pressure, the electrons' heat capacity or the squared sound speed is not positive"
            raise grid.refusal(fit, ~stable, cause)
    source = _model_at(samples, fine)
    low = np.minimum(source["pressure_low_GPa"], source["pressure_GPa"] * (1 - _ALWAYS_ALLOWED))
    high = np.maximum(source["pressure_high_GPa"], source["pressure_GPa"] * (1 + _ALWAYS_ALLOWED))
    strays = _held(fit, fine) & ((pressure < low) | (pressure > high))
    if strays.any():
        raise fine.refusal(fit, strays, "the model is unstable by more than its own uncertainty")
