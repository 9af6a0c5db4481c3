"""The free energy of electrons in a given potential, and the entropy of exchange and correlation."""

import numpy as np

from warmdense.atom.kohn_sham import Electrons


def free_energy(electrons: Electrons) -> float:
    """Eqs. 11 to 17. The eigenvalues hold the kinetic energy and that in the input potential."""
    xc, interaction = electrons.xc, electrons.hartree / 2 - electrons.screening
    total = float(np.vdot(electrons.charge, interaction + xc.free_energy))
    for part, at_edge in zip(electrons.species, interaction[:, -1] + xc.potential[:, -1], strict=True):
        above = slice(len(part.occupations), None)
        total += np.vdot(part.occupations, electrons.energies(part))
        total += np.vdot(part.level_occupations * part.spectrum.capacity[above], part.spectrum.lower[above])
        total += part.layer_charge * at_edge - electrons.problem.temperature * part.entropy
    return float(total)


def xc_entropy(electrons: Electrons) -> float:
    """-dF_xc/dT at fixed density."""
    xc, temperature = electrons.problem.xc, electrons.problem.temperature
    if not xc.uses_temperature:
        return 0.0
    colder, hotter = (xc.field(electrons.density, temperature * f, electrons.grid) for f in (0.9999, 1.0001))
    change = electrons.charge.sum(axis=0) @ (colder.free_energy - hotter.free_energy)
    return float(change / (2e-4 * temperature))
