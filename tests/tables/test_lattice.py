import numpy as np

from warmdense import materials
from warmdense.eos.mixture import mixture_eos
from warmdense.eos.request import Request
from warmdense.eos.sampling import mix_on_lattice, sample_elements


def states(density, temperature):
    points = Request.of(materials.material("CH2"), density, temperature).lattice.points()
    return set(zip(*points.values(), strict=True))


def test_a_finer_table_needs_no_more_atoms():
    assert states("1:10:3", "1eV:1keV:3") == states("1:10:300", "1eV:1keV:300")


def test_a_new_isotherm_only_adds_states_past_the_old_ones():
    old, new = states("1:10:5", "1eV:1keV:5"), states("1:10:5", "1eV:1keV:5+2keV")
    assert old < new and min(temperature for _, _, temperature in new - old) > 1001


def test_the_sampled_densities_reach_as_far_as_the_mixture_needs():
    for formula in ("LiF", "NaH", "H0.99Si0.01", "Na2O"):
        material = materials.material(formula)
        lattice = Request.of(material, "0.5:3:2", "0.5eV:1keV:2").lattice
        sampled = mix_on_lattice(lattice, sample_elements(lattice, "fast")).columns["pressure_GPa"]
        grid = np.meshgrid(lattice.log_density, lattice.log_temperature, indexing="ij")
        direct = mixture_eos(material, *np.exp(grid).reshape(2, -1), "fast")["pressure_GPa"]
        np.testing.assert_allclose(sampled.ravel(), direct, rtol=5e-3)
