import numpy as np
import pytest

from warmdense import InputError, average_atom
from warmdense.atom.libxc import functional
from warmdense.atom.observables import observe
from warmdense.atom.problem import Problem
from warmdense.atom.solve import solve
from warmdense.atom.xc import PerdewWang, RelativisticExchange, lda
from warmdense.units import ATOMIC_PRESSURE_GPA, HARTREE_EV

DENSITIES = np.geomspace(1e-10, 1e7, 60)[None]


@pytest.fixture
def libxc():
    pytest.importorskip("pylibxc", reason="needs pylibxc, from envs/")


def test_the_potential_is_the_derivative_of_the_energy():
    above, below = (n * lda(n)[0] for n in (1.0001 * DENSITIES, 0.9999 * DENSITIES))
    np.testing.assert_allclose(lda(DENSITIES)[1], (above - below) / (2e-4 * DENSITIES), rtol=1e-8)


@pytest.mark.parametrize("spin", [0, 1])
def test_each_spins_potential_is_a_derivative(spin):
    density = DENSITIES * [[0.8], [0.2]]
    step = 1e-4 * density * (np.arange(2) == spin)[:, None]
    above, below = (n.sum(axis=0) * lda(n)[0] for n in (density + step, density - step))
    np.testing.assert_allclose(lda(density)[1][spin], (above - below) / (2 * step[spin]), rtol=1e-8)


def test_the_relativistic_potential_is_a_derivative():
    xc, density = RelativisticExchange(PerdewWang(), 137.036**-2), 100 * DENSITIES
    above, below = (n * xc.field(n, 1.0).free_energy for n in (1.0001 * density, 0.9999 * density))
    np.testing.assert_allclose(
        xc.field(density, 1.0).potential, (above - below) / (2e-4 * density), rtol=1e-6
    )


def test_the_built_in_polarised_functional_is_libxcs(libxc):
    density = DENSITIES * [[0.8], [0.2]]
    field = functional("lda_x+lda_c_pw").field(density, 1.0)
    np.testing.assert_allclose(np.vstack(lda(density)), [field.free_energy, *field.potential], rtol=1e-10)


def test_a_ggas_hydrogen_atom(libxc):
    """PBE's is -0.49999 Ha."""
    assert average_atom("H", 1e-4, 0.01, xc="pbe", spin=True)["energy_Ha"] == pytest.approx(
        -0.49999, abs=2e-5
    )


@pytest.mark.parametrize("state", [(46, 32.0, 0.07), (88, 43.6, 1.33)])
def test_a_gga_in_a_thin_plasma_is_converged(libxc, state):
    problem = Problem(*state, xc=functional("pbe"))
    usual, fine = (observe(*solve(problem, refinement)) for refinement in (1.0, 1.4))
    for name in ("P_fd_GPa", "P_st_rr_GPa", "P_st_tr_GPa", "P_id_GPa"):
        assert usual[name] == pytest.approx(fine[name], rel=1e-3)


def test_the_built_in_functional_is_libxcs(libxc):
    field = functional("lda_x+lda_c_pw").field(DENSITIES, 1.0)
    np.testing.assert_allclose(np.vstack(lda(DENSITIES)), [field.free_energy, *field.potential], rtol=1e-10)


@pytest.mark.parametrize(
    ("name", "free_energy", "potential"),
    [
        ("gdsmfb", -0.395056991816, -0.579642565578),
        ("ksdt", -0.402322030543, -0.583211647708),
        ("corrksdt", -0.395458333698, -0.580338314289),
    ],
)
def test_thermal_functionals_get_their_temperature(libxc, name, free_energy, potential):
    field = functional(name).field(np.array([[3 / (4 * np.pi)]]), 1.8415843)
    assert (field.free_energy[0], field.potential[0, 0]) == pytest.approx((free_energy, potential), abs=1e-8)


@pytest.mark.parametrize("boundary", ["bands", "dirichlet"])
@pytest.mark.parametrize("xc", ["gdsmfb", "pbe"])
def test_pressure_and_entropy_are_derivatives(libxc, xc, boundary):
    volume, temperature = np.array([[1, 1.001, 0.999, 1, 1], [1, 1, 1, 1.001, 0.999]])
    atoms = average_atom("Al", 2.7 / volume, 10 * temperature, xc=xc, boundary=boundary, thermodynamic=True)
    free, step = atoms["free_energy_Ha"], 0.002 * 4 * np.pi / 3 * atoms["radius_bohr"][0] ** 3
    assert atoms["P_fd_GPa"][0] == pytest.approx((free[2] - free[1]) / step * ATOMIC_PRESSURE_GPA, rel=2e-4)
    assert atoms["thermodynamic_entropy_kB"][0] == pytest.approx(
        (free[4] - free[3]) * HARTREE_EV / 0.02, rel=1e-4
    )


def test_a_gga_has_no_virial_pressure(libxc):
    assert "P_vir_T_GPa" not in average_atom("H", 1, 5, xc="PBE")
    with pytest.raises(InputError, match=r"vir_T.*pbe"):
        average_atom("H", 1, 5, xc="pbe", pressures=["vir_T"])


@pytest.mark.parametrize(
    "name", ["no_such", "mgga_x_scan", "hyb_gga_xc_b3lyp", "lda_k_tf", "gga_x_lb", "lda_x_2d"]
)
def test_other_kinds_of_functional_are_refused_by_name(libxc, name):
    with pytest.raises(InputError, match=name):
        average_atom("H", 1, 5, xc=name)
