"""The self-consistent moment.

An atom with no moment always solves the equations, even where it is a maximum of the free energy, and
Anderson's mixing is drawn to it all the same. So the moment is held fixed while the potential settles, and
is then moved to where that potential would put it. Starting high, this runs downhill to a minimum.
"""

from dataclasses import replace

import numpy as np

from warmdense.arrays import Floats
from warmdense.atom.energy import free_energy
from warmdense.atom.kohn_sham import Electrons, occupy
from warmdense.atom.mixing import Mixer
from warmdense.atom.problem import Problem
from warmdense.atom.resolution import Resolution
from warmdense.atom.scf import converge, iterate
from warmdense.errors import ConvergenceError

_FIRST_SPLITTING = 0.2  # of the exchange-correlation potential: about that of a fully polarised shell
_NO_MOMENT, _SMALL_MOMENT = 1e-2, 0.4


def polarise(problem: Problem, resolution: Resolution, screening: Floats) -> tuple[Electrons, Mixer]:
    """The atom with the problem's moment or, if it has none, the lower of the polarised and the plain one."""
    if problem.moment is not None:
        return converge(problem, resolution, screening)
    alike = converge(replace(problem, moment=0.0), resolution, screening)[0]
    plain = replace(alike, problem=problem), Mixer()
    splitting = np.outer([1, -1], _FIRST_SPLITTING * alike.xc.potential[0])
    polarised = _descend(occupy(problem, resolution, alike.screening + splitting, alike))
    return polarised if polarised and free_energy(polarised[0]) < free_energy(alike) else plain


def _descend(free: Electrons) -> tuple[Electrons, Mixer] | None:
    """The first stable moment from that of `free`, or None if it runs down to nothing.

    Near a Curie point the moment creeps. Its growth is then linear in its square, as in Landau's theory, and
    two trials give the root.
    """
    problem, resolution = free.problem, free.resolution
    low, high, moment = 0.0, float(problem.z), min(free.moment, problem.z)
    trials: list[tuple[float, float]] = []
    for _ in range(40):
        if moment < _NO_MOMENT:
            return None
        held = converge(replace(problem, moment=moment), resolution, free.screening)[0]
        free = occupy(problem, resolution, held.screening, held)
        growth = free.moment / moment - 1
        low, high = (moment, high) if growth > 0 else (low, moment)
        if abs(growth) < 0.01 or high - low < 0.01 * moment:
            mixer = Mixer()
            settled = iterate(free, mixer, 30)
            if settled and abs(settled.moment - moment) < 0.3 * moment:
                return settled, mixer
        trials.append((moment**2, growth))
        moment = _next_moment(trials, low, high)
    raise ConvergenceError("the moment did not converge")


def _next_moment(trials: list[tuple[float, float]], low: float, high: float) -> float:
    """From the trials' squared moments and growths. It at most halves, since a cold atom overshoots."""
    square, growth = trials[-1]
    proposal = square * (1 + growth) ** 2 if growth > -1 else 0.0
    slope = (growth - trials[-2][1]) / (square - trials[-2][0] or np.inf) if len(trials) > 1 else 0.0
    if slope < 0:
        proposal = square - growth / slope
    if low == 0 and square < _SMALL_MOMENT**2 and proposal < square / 16:
        return 0.0
    moment = np.sqrt(max(proposal, square / 4))
    return float(moment if low < moment < high else (low + high) / 2)
