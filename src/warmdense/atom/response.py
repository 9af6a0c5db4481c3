"""The parts of -dF/dV and -dF/dT that come from the potential's relaxing.

A state's energy is interpolated between its band's edges, but its density is that of the orbital at that
energy. So the band model's free energy is not quite stationary in the potential, and changes with it by

    integral of (n_edges - n) dv,

where n_edges is the density interpolated between the edges. dv comes from a linear response, which takes two or
three passes. Differencing F itself would need two full solutions, and 13 digits of F in a cold, heavy atom.
"""

from dataclasses import replace

import numpy as np

from warmdense.arrays import Floats
from warmdense.atom.kohn_sham import Electrons, occupy
from warmdense.atom.scf import Mixer, iterate, size_of
from warmdense.errors import ConvergenceError

_RADIUS_STEP = 2e-5
_TEMPERATURE_STEP = 1e-3
_ACCURACY = 5e-5


def relaxation_pressure(electrons: Electrons, mixer: Mixer, scale: float) -> float:
    """`scale` is the pressure against which the result has to be accurate."""
    problem, basis, flux = electrons.problem, electrons.basis, electrons.xc.edge_flux
    mismatch = _mismatch(electrons)
    if flux == 0 and np.abs(mismatch).sum() * problem.z / basis.radius < 1e-5 * scale * problem.volume:
        return 0.0
    shift = _RADIUS_STEP * basis.radius
    volume_step = 3 * _RADIUS_STEP * problem.volume
    larger = occupy(
        replace(problem, radius=basis.radius + shift),
        replace(electrons.resolution, basis=replace(basis, radius=basis.radius + shift)),
        electrons.screening + _RADIUS_STEP * basis.r * basis.derivative(electrons.screening),  # the same v(r)
        electrons.mu,
    )
    change, relaxed = _relax(electrons, larger, mixer, mismatch, _ACCURACY * scale * volume_step)
    # A gradient functional has a surface term too.
    density_change = (relaxed.density[-1] - electrons.density[-1]) / shift - basis.derivative(
        electrons.density
    )[-1]
    return float(-change / volume_step - flux * density_change)


def relaxation_entropy(electrons: Electrons, mixer: Mixer) -> float:
    """-dF/dT less the entropy of the occupations."""
    problem = electrons.problem
    step = _TEMPERATURE_STEP * problem.temperature
    hotter = occupy(
        replace(problem, temperature=problem.temperature + step),
        electrons.resolution,
        electrons.screening,
        electrons.mu,
    )
    return -_relax(electrons, hotter, mixer, _mismatch(electrons), 0.1 * _ACCURACY * step)[0] / step


def _mismatch(electrons: Electrons) -> Floats:
    """n_edges - n, as charges on the nodes."""
    if electrons.problem.boundary != "bands":
        return np.zeros(electrons.basis.size)
    upper = electrons.band_occupations @ electrons.positions
    shares = np.column_stack([electrons.band_occupations.sum(axis=1) - upper, upper])
    squares = electrons.bands.orbitals(np.array([0.0, 1.0]))[0] ** 2
    return shares.ravel() @ squares.reshape(-1, electrons.basis.size) - electrons.quantum_charge


def _relax(
    electrons: Electrons, perturbed: Electrons, mixer: Mixer, mismatch: Floats, accuracy: float
) -> tuple[float, Electrons]:
    """The change of F as the perturbed atom relaxes, and that atom.

    It is brought to the residual that the first was left with, so that this drops out of the difference.
    """
    spread = np.sqrt(np.sum(mismatch**2 / (np.abs(electrons.charge) + 1e-12)) * electrons.problem.z)
    tolerance = accuracy / (spread + 1e-300)
    if electrons.xc.edge_flux:
        tolerance = min(tolerance, 0.003 * size_of(electrons, perturbed.residual - electrons.residual))
    mixer = replace(mixer)
    relaxed = iterate(perturbed, mixer, 40, max(tolerance, 1e-3 * electrons.tolerance), electrons.residual)
    if relaxed is None:
        raise ConvergenceError("the response of the potential did not converge")
    screening = relaxed.screening + mixer.step(relaxed, relaxed.residual - electrons.residual)
    return float(mismatch @ (screening - perturbed.screening)), relaxed
