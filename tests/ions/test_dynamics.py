import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import KDTree

from warmdense.ions import mesh, pairs, yukawa
from warmdense.ions.dynamics import CORE, Scheme, System, box_length, crystal, disordered
from warmdense.ions.neighbours import find_neighbours
from warmdense.ions.transport import transport

IONS = 500
BOX = box_length(IONS)
POSITIONS = disordered(IONS, np.random.default_rng(0))


def direct_sum(gamma, kappa, alpha, cutoff):
    """The energy and the forces of all nearest images, with the derivative taken numerically."""
    d = POSITIONS[:, None] - POSITIONS
    d -= BOX * np.rint(d / BOX)
    r = np.linalg.norm(d, axis=2) + 100 * np.eye(IONS)

    def u(r):
        return gamma * yukawa.short_range_factor(r, kappa, alpha) / r

    push = (u(r - 1e-5) - u(r + 1e-5)) / 2e-5 / r * (r < cutoff)
    return (u(r) - u(np.array(cutoff)))[r < cutoff].sum() / 2, (push[..., None] * d).sum(axis=1)


@given(st.integers(0, 1000), st.floats(0.08, 0.5), st.floats(0.1, 3))
def test_the_list_holds_each_pair_once_even_in_a_clump(seed, radius, spread):
    positions = np.random.default_rng(seed).uniform(-spread, spread, (150, 3))
    owners, starts, partners = find_neighbours(positions, 1.0, radius)
    found = np.sort([np.repeat(owners, np.diff(starts)), partners], axis=0).T
    assert sorted(map(tuple, found.tolist())) == sorted(KDTree(positions % 1, boxsize=1).query_pairs(radius))


def test_forces_and_energy_are_the_direct_sums():
    system = System(100, 2, Scheme(5.5, 0, 0.01), POSITIONS)
    energy, forces = direct_sum(100, 2, 0, 5.5)
    assert system.potential == pytest.approx(energy, rel=1e-7)
    assert system.forces == pytest.approx(forces, abs=1e-5)


@pytest.mark.parametrize(("gamma", "kappa"), [(150, 0.0), (2, 0.7)])
def test_mesh_forces_are_those_of_ewalds_sum_with_another_split(gamma, kappa, monkeypatch):
    alpha, scheme = 0.55, Scheme.of(gamma, kappa)
    forces = direct_sum(gamma, kappa, alpha, BOX / 2)[1]
    k = 2 * np.pi / BOX * (np.indices((15,) * 3).reshape(3, -1).T - 7)
    k = k[k.any(axis=1)]
    waves = np.exp(1j * POSITIONS @ k.T)
    strength = yukawa.long_range_transform((k**2).sum(axis=1), gamma, kappa, alpha) / BOX**3
    forces += (waves * waves.sum(axis=0).conj()).imag * strength @ k
    assert scheme.alpha > 0
    assert np.std(System(gamma, kappa, scheme, POSITIONS).forces - forces) < 0.01 * np.std(forces)
    # What is left is the cut-off's and the grid's: it goes when both are refined.
    monkeypatch.setattr(mesh, "_SPACING", 0.12)
    refined = System(gamma, kappa, Scheme(5.5, 0.7, scheme.step), POSITIONS)
    assert np.std(refined.forces - forces) < 1e-4 * np.std(forces)


@pytest.mark.parametrize("miss", [0.0, 0.002, 0.02])
def test_a_collision_inside_one_step_is_rutherfords(miss):
    gamma, speed = 0.002, 2.0
    positions = np.array([[0, 0, 0], [-CORE, miss, 0]], dtype=float)
    velocities = np.array([[0, 0, 0], [speed, 0, 0]], dtype=float)
    pairs.drift(positions, velocities, np.array([[0, 1]], np.uint32), 20.0, gamma, CORE, 0.6)
    relative = velocities[1] - velocities[0]
    assert np.linalg.norm(relative) == pytest.approx(speed, rel=2e-3)
    angle = 2 * np.arctan2(2 * gamma, miss * speed**2)
    assert np.arctan2(relative[1], relative[0]) == pytest.approx(angle, rel=0.01)


@pytest.mark.parametrize(("gamma", "kappa"), [(1e-3, 0.02), (0.5, 1), (150, 0.1), (30, 5), (1000, 3)])
def test_energy_and_momentum_are_conserved(gamma, kappa):
    random = np.random.default_rng(1)
    system = System(gamma, kappa, Scheme.of(gamma, kappa), POSITIONS)
    for _ in range(30):
        system.thermostat(0.3, random)
        system.advance(5)
    energy = system.kinetic + system.potential
    system.advance(300)
    assert system.kinetic + system.potential == pytest.approx(energy, rel=1e-4)
    assert np.abs(system.velocities.sum(axis=0)).max() < 1e-9


def test_a_crystal_has_no_forces():
    assert np.abs(System(2000, 3, Scheme.of(2000, 3), crystal(700)).forces).max() < 1e-8


@pytest.mark.parametrize(("decay_time", "resolved"), [(1.0, True), (50.0, False)])
def test_brownian_velocities_diffuse_by_their_decay_time(decay_time, resolved):
    interval, memory = 0.1, np.exp(-0.1 / decay_time)
    velocities = np.random.default_rng(0).standard_normal((1500, 256, 3), np.float32)
    for n in range(1, len(velocities)):
        velocities[n] = memory * velocities[n - 1] + np.sqrt(1 - memory**2) * velocities[n]
    motion = transport(velocities, interval)
    assert motion.autocorrelation[10] == pytest.approx(memory**10, abs=0.01)
    if resolved:
        assert abs(motion.diffusion - decay_time) < 3 * motion.diffusion_error < 0.15
    else:
        assert np.isnan(motion.diffusion)
