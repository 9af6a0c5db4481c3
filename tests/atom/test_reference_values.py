"""Against other solvers. converged.csv comes from a plain DVR solver with finite differences of F."""

import csv
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from warmdense import average_atom
from warmdense.atom.energy import free_energy
from warmdense.atom.observables import PRESSURES
from warmdense.atom.problem import Problem
from warmdense.atom.solve import solve
from warmdense.atom.xc import RelativisticExchange, XcField
from warmdense.datasets.pressures import read_pressures

ROWS = list(csv.DictReader(Path(__file__).with_name("converged.csv").read_text().splitlines()))


@pytest.mark.parametrize("row", ROWS, ids=lambda row: "-".join(list(row.values())[:3]))
def test_converged_values(row):
    expected = {name: float(value) for name, value in row.items() if name != "element"}
    atom = average_atom(row["element"], expected["density_g_cc"], expected["temperature_eV"])
    assert list(atom)[: len(row)] == list(row)
    assert atom["free_energy_Ha"] == pytest.approx(expected["free_energy_Ha"], rel=1e-5)
    for name in ("radius_bohr", "energy_Ha", "edge_density_bohr3", "P_ion_GPa"):
        assert atom[name] == pytest.approx(expected[name], rel=2e-4)
    for name in ("entropy_kB", "mean_ionisation"):
        assert atom[name] == pytest.approx(expected[name], abs=1e-3)
    in_a_gap = expected["temperature_eV"] == 0.05
    for name in (f"P_{formula}_GPa" for formula in PRESSURES):
        scale = 1e-3 * (expected["P_id_GPa"] + expected["P_ion_GPa"])
        tolerance = 0.03 * expected[name] if in_a_gap and name == "P_id_GPa" else scale
        assert atom[name] == pytest.approx(expected[name], abs=tolerance)


class VoskoWilkNusair:
    """The functional of NIST's tables."""

    uses_gradient = uses_temperature = False

    def field(self, density, temperature, grid=None):
        density = np.maximum(density, 1e-30)
        return XcField(
            self.energy(density[0]),
            (self.energy(1.00001 * density) * 1.00001 - self.energy(0.99999 * density) * 0.99999) / 2e-5,
        )

    @staticmethod
    def energy(density):
        a, x0, b, c = 0.0310907, -0.10498, 3.72744, 12.9352
        x, q = (3 / (4 * np.pi * density)) ** (1 / 6), np.sqrt(4 * c - b * b)
        big, angle = x * x + b * x + c, np.arctan(q / (2 * x + b))
        shifted = np.log((x - x0) ** 2 / big) + 2 * (b + 2 * x0) / q * angle
        correlation = a * (
            np.log(x * x / big) + 2 * b / q * angle - b * x0 / (x0 * x0 + b * x0 + c) * shifted
        )
        return correlation - 0.75 * (3 * density / np.pi) ** (1 / 3)


# Kotochigova et al., Phys. Rev. A 55, 191 (1997): NIST's non-relativistic LDA total energies.
@pytest.mark.parametrize(
    ("z", "energy"),
    [
        (1, -0.445671),
        (2, -2.834836),
        (6, -37.425749),
        (10, -128.233481),
        (18, -525.946195),
        (36, -2750.147940),
        (86, -21861.346869),
    ],
)
def test_cold_and_dilute_is_the_free_atom(z, energy):
    electrons, _ = solve(Problem(z, 40.0, 4e-4, xc=VoskoWilkNusair()))
    assert free_energy(electrons) + 4e-4 * electrons.species[0].entropy == pytest.approx(energy, rel=2e-6)


def free_dirac_atom(z):
    """With the functional and the speed of light of NIST's relativistic LDA."""
    alpha2 = 137.0359895**-2
    problem = Problem(z, 60.0, 4e-4, xc=RelativisticExchange(VoskoWilkNusair(), alpha2), alpha2=alpha2)
    electrons, _ = solve(problem)
    return free_energy(electrons) + 4e-4 * electrons.species[0].entropy, electrons.species[0].bands


@pytest.mark.parametrize("z", [2, 4, 10, 12, 18, 20, 30, 36, 38, 46, 48, 54, 56, 70, 80, 86, 88])
def test_closed_shells_are_dftatoms_dirac_atoms(data_dir, z):
    energy, bands = free_dirac_atom(z)
    totals = pd.read_csv(data_dir / "free_atoms" / "total_energies.csv", index_col="Z")
    assert energy == pytest.approx(totals.E_RLDA_dftatom_Ha[z], rel=1e-6)
    levels = pd.read_csv(data_dir / "free_atoms" / "eigenvalues.csv").query(
        f"approximation == 'RLDA' and Z == {z}"
    )
    ours = dict(
        zip(
            zip(bands.nodes + bands.l + 1, bands.l, abs(bands.kappa) - 0.5, strict=True),
            bands.lower,
            strict=True,
        )
    )
    assert levels.occupation.sum() == pytest.approx(z)
    for level in levels.itertuples():
        assert ours[level.n, level.l, level.j] == pytest.approx(level.eigenvalue_Ha, rel=1e-4, abs=1e-4)


def test_hot_pressures_are_those_of_first_principles(data_dir):
    table = read_pressures(data_dir / "eos" / "fpeos_elements.csv", "in_paper")
    hot = (table["in_paper"] == 1) & (table["temperature_eV"] > 10)
    atoms = average_atom(
        *(table[name][hot] for name in ("element", "density_g_cc", "temperature_eV")), pressures=["fd"]
    )
    error = (atoms["P_fd_GPa"] + atoms["P_ion_GPa"]) / table["pressure_GPa"][hot] - 1
    assert 100 * np.abs(error).mean() == pytest.approx(2.48, abs=0.01)
