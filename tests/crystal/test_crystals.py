import csv
import shutil

import numpy as np
import pytest

from warmdense.crystal.curves import Ladder, read_ladders, static_pressure
from warmdense.crystal.ladder import energy_steps, volumes
from warmdense.crystal.lattices import LATTICES
from warmdense.crystal.plan import lattices_of, solid_volume
from warmdense.crystal.shells import shells
from warmdense.elements import periodic_table
from warmdense.eos.solids import solid_elements
from warmdense.units import ATOMIC_PRESSURE_GPA, BOHR_ANGSTROM

VOLUMES = volumes(29, 80.0)


def murnaghan(volume, modulus=0.005, slope=2.5):
    """The energy and the pressure."""
    squeeze = (80 / volume) ** slope
    return modulus * volume / slope * (squeeze / (slope - 1) + 1), modulus / slope * (squeeze - 1)


def ladder_of(energies):
    return Ladder(VOLUMES, np.diff(energies, prepend=0))


@pytest.mark.parametrize("fault", [0.0, np.nan, -20.0])
def test_the_steps_give_back_the_pressure_in_spite_of_a_failed_or_ghostly_rung(fault):
    energies = murnaghan(VOLUMES)[0]
    energies[7] += fault
    x, pressure = static_pressure([ladder_of(energies)])
    assert pressure == pytest.approx(murnaghan(np.exp(-x))[1], rel=0.02, abs=0.5 / ATOMIC_PRESSURE_GPA)


def test_the_lattice_of_lower_energy_sets_the_pressure():
    stiff, soft = ladder_of(murnaghan(VOLUMES)[0]), ladder_of(murnaghan(VOLUMES, 0.003)[0] + 0.3)
    x, pressure = static_pressure([stiff, soft])
    assert pressure[40] == pytest.approx(murnaghan(np.exp(-x[40]))[1], rel=0.01)
    assert pressure[-40] == pytest.approx(murnaghan(np.exp(-x[-40]), 0.003)[1], rel=0.01)


def test_shells_leave_the_core_as_the_sphere_shrinks():
    def valence(z, sphere):
        return [f"{shell.n}{'spdf'[shell.l]}" for shell in shells(z, sphere) if not shell.core]

    assert valence(74, 2.6) == ["4f", "5s", "5p", "5d", "6s"]
    assert valence(74, 1.2)[:3] == ["4s", "4p", "4d"]


@pytest.mark.parametrize("symbol", solid_elements())
def test_the_package_has_every_ladder_that_the_plan_asks_for(symbol):
    member, ladders = periodic_table()[symbol], read_ladders()[symbol]
    assert len(ladders) == len(lattices_of(symbol))
    for ladder in ladders:
        assert ladder.volumes == pytest.approx(volumes(member.z, solid_volume(member)), rel=1e-3)


def test_the_crystals_are_a_little_denser_than_those_of_pbe(data_dir):
    """WIEN2k's and FLEUR's, from Bosoni et al. PBEsol is known to shrink a crystal by a few per cent.

    Mercury is left out, as PBE hardly binds it.
    """
    with (data_dir / "solids/acwf.csv").open() as file:
        pbe = {
            (row["element"], row["structure"].lower()): float(row["V0_A3_atom"])
            for row in csv.DictReader(file)
        }
    ratios = {}
    for symbol, solid in solid_elements().items():
        x, pressure = static_pressure(read_ladders()[symbol])
        if solid.bonding == "metal" and pressure[0] < 0 and symbol != "Hg":
            at_rest = np.exp(-x[np.argmax(pressure > 0)]) * BOHR_ANGSTROM**3
            ratios[symbol] = at_rest / pbe[symbol, lattices_of(symbol)[0]]
    assert len(ratios) > 40
    assert {symbol: ratio for symbol, ratio in ratios.items() if not 0.85 < ratio < 1.02} == {}


@pytest.mark.skipif(not (shutil.which("elk-lapw") or shutil.which("elk")), reason="needs Elk")
def test_elk_gives_the_shipped_step_again():
    ladder = read_ladders()["Be"][0]
    steps = energy_steps(4, LATTICES["fcc"], ladder.volumes[5:7])
    assert steps[1] == pytest.approx(ladder.steps[6], abs=0.5 / ATOMIC_PRESSURE_GPA * 6)
