"""The part of -dF/dV that comes from the potential's relaxing.

A state's energy is interpolated between its band's edges, but its density is that of the orbital at that
energy. So the band model's free energy is not quite stationary in the potential, and dF/dR has a term

    integral of (n_edges - n) dv/dR,

where n_edges is the density interpolated between the edges. dv/dR comes from a linear response, which takes two
or three passes. Differencing F itself would need two full solutions, and 13 digits of F in a cold, heavy atom.
"""

from dataclasses import replace

import numpy as np

from warmdense.atom.kohn_sham import Electrons, occupy
from warmdense.atom.scf import Mixer, iterate, size_of
from warmdense.errors import ConvergenceError

_STEP = 2e-5


def relaxation_pressure(electrons: Electrons, mixer: Mixer, scale: float) -> float:
    """`scale` is the pressure against which the result has to be accurate."""
    problem, basis = electrons.problem, electrons.basis
    area = 4 * np.pi * basis.radius**2
    mismatch = np.zeros(basis.size)
    if problem.boundary == "bands":
        upper = electrons.band_occupations @ electrons.positions
        shares = np.column_stack([electrons.band_occupations.sum(axis=1) - upper, upper])
        squares = electrons.bands.orbitals(np.array([0.0, 1.0]))[0] ** 2
        mismatch = shares.ravel() @ squares.reshape(-1, basis.size) - electrons.quantum_charge
    flux = electrons.xc.edge_flux
    if flux == 0 and np.abs(mismatch).sum() * problem.z / (area * basis.radius**2) < 1e-6 * scale:
        return 0.0

    # The larger sphere starts from the same potential at the same r, and keeps what residual the first had.
    shift = _STEP * basis.radius
    start = electrons.screening + _STEP * basis.r * basis.derivative(electrons.screening)
    larger = occupy(
        replace(problem, radius=basis.radius + shift),
        replace(electrons.resolution, basis=replace(basis, radius=basis.radius + shift)),
        start,
        electrons.mu,
    )
    spread = np.sqrt(np.sum(mismatch**2 / (np.abs(electrons.charge) + 1e-12)) * problem.z)
    tolerance = 5e-5 * scale * area * shift / (spread + 1e-300)
    tolerance = (
        min(tolerance, 0.01 * size_of(electrons, larger.residual - electrons.residual)) if flux else tolerance
    )
    relaxed = iterate(
        larger, mixer, max(tolerance, 1e-3 * electrons.resolution.tolerance), 40, electrons.residual
    )
    if relaxed is None:
        raise ConvergenceError("the response of the potential to the volume did not converge")
    last_step = mixer.step(relaxed, relaxed.residual - electrons.residual)
    density_change = (relaxed.density[-1] - electrons.density[-1]) / shift - basis.derivative(
        electrons.density
    )[-1]
    return float(-mismatch @ (relaxed.screening + last_step - start) / (shift * area) - flux * density_change)
