"""Fitting a diatomic element's constants in data/solids/molecules.csv, before any correction is learned.

Each misfit is a relative error, weighted by about how well its data are known. The loss is robust, and a weak
prior holds each constant near the shipped one.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy.optimize import least_squares

from warmdense.arrays import Columns, Floats
from warmdense.crystal.curves import read_ladders
from warmdense.eos import splines
from warmdense.eos.assembly import uncorrected
from warmdense.eos.atom_grid import SmoothAtom
from warmdense.eos.free_energy import FreeEnergy
from warmdense.eos.homogeneous import derivatives
from warmdense.eos.mixing import Member, Mixture
from warmdense.eos.solids import Molecule, gigapascals, megajoules_per_kg, molecules, solid_elements
from warmdense.materials import as_written, element
from warmdense.units import HARTREE_EV, HARTREE_K

Misfit = Callable[[FreeEnergy], Floats]

FITTED = ("modulus_slope", "gruneisen", "dissociation_g_cc", "dissociation_power", "blur_eV", "looseness")
_HOTTEST_EV = 12.0
_STEP = 0.01  # of the differences, in the logarithm of a constant, a density or a temperature


def fitted_molecule(symbol: str, *misfits: Misfit) -> Molecule:
    member, shipped = element(symbol), molecules()[symbol]
    ladders, atom = read_ladders()[symbol], SmoothAtom.shipped(member)

    def changed(shifts: Floats) -> Molecule:
        pairs = zip(FITTED, np.exp(shifts).tolist(), strict=True)
        return replace(shipped, **{name: getattr(shipped, name) * factor for name, factor in pairs})

    def errors(shifts: Floats) -> Floats:
        molecule = changed(shifts)
        model = uncorrected(member, molecule.condensed(solid_elements()[symbol]), ladders, atom, molecule)
        return np.concatenate([*(misfit(model.uncorrected) for misfit in misfits), 0.03 * shifts])

    def slopes(shifts: Floats) -> Floats:
        return (
            np.transpose([errors(shifts + _STEP * row) for row in np.eye(len(FITTED))])
            - errors(shifts)[:, None]
        ) / _STEP

    start = np.zeros(len(FITTED))
    return changed(
        least_squares(errors, start, slopes, (-0.7, 0.7), loss="soft_l1", f_scale=0.05, max_nfev=12).x
    )


def _work_and_energy(
    model: FreeEnergy, member: Member, density_g_cc: Floats, t: Floats
) -> tuple[Floats, Floats]:
    f, f_x, f_t, *_ = derivatives(member.terms, np.log(density_g_cc / member.mass_ratio), t)
    return f_x, f - t * f_t + model.free_atoms_Ha + model.solid.bond_energy - member.bond_energy


def against_fpeos(reference: Columns, symbol: str) -> Misfit:
    """Hydrogen's energy is absolute. Another's gets an offset from the correction, and so one here."""
    rows = (reference["element"] == symbol) & (reference["temperature_eV"] < _HOTTEST_EV)
    density, t = reference["density_g_cc"][rows], reference["temperature_eV"][rows] / HARTREE_EV
    work = reference["pressure_GPa"][rows] / (density * gigapascals(element(symbol).mass_amu))

    def misfit(model: FreeEnergy) -> Floats:
        ours, energy = _work_and_energy(model, Member(element(symbol), 1.0, model), density, t)
        excess = energy - reference["energy_Ha"][rows]
        excess -= np.nanmedian(excess) * (symbol != "H")
        return np.append(ours / work - 1, np.nan_to_num(excess / (1.5 * work + 0.05)))

    return misfit


def against_monte_carlo(table: Columns) -> Misfit:
    """Tenti et al.'s deuterium."""
    density, deuterium = table["rho_D_g_cc"], element("D")

    def misfit(model: FreeEnergy) -> Floats:
        work, energy = _work_and_energy(
            model, Member(deuterium, 1.0, model), density, table["T_measured_K"] / HARTREE_K
        )
        pressure = work * density * gigapascals(deuterium.mass_amu)
        return np.append(2 * (pressure / table["P_GPa"] - 1), 20 * (energy - table["E_Ha_atom"]))

    return misfit


def against_hydrogen_helium(table: Columns) -> Misfit:
    """Militzer and Hubbard's pressures and entropies, with most weight near Jupiter's adiabat."""
    density, temperature, entropy = table["rho_g_cc"], table["T_K"], table["S_kB_electron"]
    rows = (entropy >= 5.3) & (entropy <= 9.5) & (temperature < 4e4) & (density >= 0.2) & (density <= 4.5)
    x, t, material = np.log(density[rows]), temperature[rows] / HARTREE_K, as_written("H0.924He0.076")
    weights = 0.5 + np.exp(-((entropy[rows] - 7.08) ** 2) / 0.3)

    def misfit(model: FreeEnergy) -> Floats:
        surface = splines.surface(Mixture(material, (model,)).free_energy())
        work = splines.surface_at(surface, x + _STEP / 2, t) - splines.surface_at(surface, x - _STEP / 2, t)
        heat = splines.surface_at(surface, x, t * (1 - _STEP / 2)) - splines.surface_at(
            surface, x, t * (1 + _STEP / 2)
        )
        pressure = work / _STEP * density[rows] * gigapascals(material.mean_mass_amu)
        return np.append(
            pressure / table["P_GPa"][rows] - 1,
            weights * (heat / (_STEP * t * material.mean_z) - entropy[rows]),
        )

    return misfit


def against_shocks(density_g_cc: Floats, up_km_s: Floats, us_km_s: Floats) -> Misfit:
    """In liquid deuterium. Newton's method solves the jump conditions for x and T at each particle speed."""
    deuterium = element("D")
    squared = up_km_s**2 / megajoules_per_kg(deuterium.mass_amu)

    def misfit(model: FreeEnergy) -> Floats:
        member = Member(deuterium, 1.0, model)
        start = np.log(density_g_cc / member.mass_ratio)
        x, t = start + 1, squared / 8
        for _ in range(12):
            (f, f_x, f_t, f_xx, f_xt, f_tt), gain = derivatives(member.terms, x, t), np.expm1(x - start)
            missing = [squared / 2 - model.solid.sublimation_energy - f + t * f_t, squared / gain - f_x]
            slopes = np.array([[f_x - t * f_xt, -t * f_tt], [f_xx + squared * (1 + gain) / gain**2, f_xt]])
            step = np.linalg.solve(slopes.transpose(2, 0, 1), np.transpose(missing)[..., None])[..., 0]
            x, t = x + np.clip(step[:, 0], -0.2, 0.2), np.maximum(t + step[:, 1], t / 2)
        return 12 * (up_km_s * (1 + 1 / gain) / us_km_s - 1)

    return misfit
