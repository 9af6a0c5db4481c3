"""The written SESAME files in a small Lagrangian code, which interpolates them bilinearly as large codes do.

It is von Neumann and Richtmyer's scheme, in um, ns, km/s, g/cc, GPa and MJ/kg, which are consistent units.
"""

from functools import cache

import numpy as np
import pytest

from warmdense import hugoniot, match, table


class Sesame:
    def __init__(self, records):
        sizes = records[301][:2].astype(int)
        self.density, self.temperature, blocks = np.split(records[301][2:], np.cumsum(sizes))
        self.pressure, self.energy, _ = blocks.reshape(3, *sizes[::-1]).transpose(0, 2, 1).copy()
        self.solid_density = records[201][2]

    def isochores(self, values, density):
        assert self.density[0] <= density.min() and density.max() < self.density[-1], "off the table"
        i = np.searchsorted(self.density, density, "right") - 1
        share = ((density - self.density[i]) / (self.density[i + 1] - self.density[i]))[:, None]
        return values[i] + share * (values[i + 1] - values[i])

    def energy_at_rest(self):
        return np.interp(
            298.0, self.temperature, self.isochores(self.energy, np.array([self.solid_density]))[0]
        )

    def __call__(self, density, energy):
        """The pressure."""
        pressures, energies = self.isochores(self.pressure, density), self.isochores(self.energy, density)
        cell, j = np.arange(len(density)), (energies <= energy[:, None]).sum(axis=1)
        assert j.min() > 0 and j.max() < len(self.temperature), "off the table"
        share = (energy - energies[cell, j - 1]) / (energies[cell, j] - energies[cell, j - 1])
        return pressures[cell, j - 1] + share * (pressures[cell, j] - pressures[cell, j - 1])


class Slab:
    """Layers of (table, thickness), with a steady pressure on the left and a vacuum on the right."""

    def __init__(self, layers, cell_mass, drive_GPa=0.0):
        counts = [round(eos.solid_density * thickness / cell_mass) for eos, thickness in layers]
        self.tables, ends = [eos for eos, _ in layers], np.cumsum(counts)
        self.layers = [slice(end - count, end) for count, end in zip(counts, ends, strict=True)]
        self.density = np.repeat([eos.solid_density for eos in self.tables], counts)
        self.energy = np.repeat([eos.energy_at_rest() for eos in self.tables], counts)
        self.x = np.append(0, np.cumsum(cell_mass / self.density))
        self.u, self.mass, self.drive, self.time = np.zeros_like(self.x), cell_mass, drive_GPa, 0.0
        self.pressure, self.viscous = self.eos(self.density, self.energy), np.zeros(ends[-1])

    def eos(self, density, energy):
        pairs = zip(self.tables, self.layers, strict=True)
        return np.concatenate([eos(density[cells], energy[cells]) for eos, cells in pairs])

    def step(self):
        speed = np.sqrt(36 + 4 * (self.pressure + self.viscous) / self.density)  # above any sound speed here
        dt = 0.4 * (np.diff(self.x) / (speed + 4 * abs(np.diff(self.u)))).min()
        dt = min(dt, 0.05 * self.time + 1e-5)
        inertia = self.mass * np.hstack([0.5, np.ones(len(speed) - 1), 0.5])
        self.u -= dt * np.diff(np.hstack([self.drive, self.pressure + self.viscous, 0])) / inertia
        self.x += dt * self.u
        density, closing = self.mass / np.diff(self.x), np.maximum(-np.diff(self.u), 0)
        self.viscous, swelling = (
            density * closing * (1.5 * closing + 0.2 * speed),
            1 / density - 1 / self.density,
        )
        guess = self.eos(density, self.energy - (self.pressure + self.viscous) * swelling)
        self.energy -= ((self.pressure + guess) / 2 + self.viscous) * swelling
        self.density, self.pressure, self.time = density, self.eos(density, self.energy), self.time + dt


@pytest.fixture(scope="module")
def written(tmp_path_factory, read_sesame):
    @cache
    def load(name):
        table(name).save(path := tmp_path_factory.mktemp("sesame") / "table.ses")
        return Sesame(read_sesame(path))

    return load


@pytest.mark.parametrize("name", ["Al", "Cu", "quartz", "polystyrene"])
def test_an_undriven_foil_keeps_its_thickness(written, name, record_property):
    foil = Slab([(written(name), 30.0)], cell_mass=2 * written(name).solid_density)
    thicknesses = []
    while foil.time < 10:
        foil.step()
        thicknesses.append(np.ptp(foil.x))
    record_property("change", change := float(abs(np.array(thicknesses) / 30 - 1).max()))
    assert change < 1e-3


@pytest.mark.parametrize("drive_GPa", [20, 100, 500])
def test_a_shock_crosses_three_layers_as_designed(written, drive_GPa, record_property):
    ablator = hugoniot("polystyrene", pressure_GPa=drive_GPa)
    standard = match("polystyrene", "Al", pressure_GPa=drive_GPa)
    sample = match("Al", "quartz", us_km_s=standard["sample_us_km_s"])
    designed = np.hstack([ablator["us_km_s"], standard["sample_us_km_s"], sample["sample_us_km_s"]])
    pressures = np.hstack([drive_GPa, standard["sample_pressure_GPa"], sample["sample_pressure_GPa"]])

    target = Slab(
        [(written("polystyrene"), 90), (written("Al"), 18), (written("quartz"), 14)], 0.8, drive_GPa
    )
    places, arrivals = (target.x[1:] + target.x[:-1]) / 2, np.full(len(target.density), np.nan)
    halfway = np.repeat(pressures / 2, [cells.stop - cells.start for cells in target.layers])
    while not target.time > 1.25 * arrivals[-4]:  # long after the rear face has released into the vacuum
        before, then = target.pressure + target.viscous, target.time
        target.step()
        after = target.pressure + target.viscous
        struck = np.isnan(arrivals) & (after > halfway)
        arrivals[struck] = then + (target.time - then) * (halfway - before)[struck] / (after - before)[struck]
    assert target.pressure[-1] < 0.01 * drive_GPa and target.u[-1] > 1.3 * sample["sample_up_km_s"][0]

    middles = [slice(cells.start + 10, cells.stop - 8) for cells in target.layers]
    simulated = [np.polyfit(arrivals[cells], places[cells], 1)[0] for cells in middles]
    record_property("errors", (simulated / designed - 1).tolist())
    np.testing.assert_allclose(simulated, designed, rtol=0.01)
