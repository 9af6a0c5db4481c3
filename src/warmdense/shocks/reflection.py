"""The wave that runs back from an interface: a second shock if the far side is stiffer, or else a release."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from warmdense.arrays import Floats
from warmdense.errors import RangeError
from warmdense.roots import find_root
from warmdense.shocks import jump
from warmdense.shocks.isentrope import Release
from warmdense.shocks.medium import Medium, State

_WEAKEST_KM_S = 1e-5


class Reflection(NamedTuple):
    """The standard at the interface. `shocked` is false in a release."""

    state: State
    up: Floats
    shocked: Any


def reflect(
    medium: Medium, start: State, speed: Floats, excess: Callable[[Floats, Floats], Floats], flying: bool
) -> Reflection:
    """Where the wave that runs back into matter of this state and speed makes `excess(P, up)` zero.

    `excess` is positive where the sample needs more pressure than P to move at up.
    """

    def shocked(slowing: Floats) -> tuple[State, Floats, Any]:
        wave = jump.shock(medium, start, "up_km_s", slowing)
        return wave.behind, speed - slowing, wave.found

    def meet(wave: Callable[[Floats], Any], low: Any, high: Any, wanted: Any) -> tuple[State, Floats, Any]:
        def residual(strength: Floats) -> Floats:
            state, up, _ = wave(strength)
            return np.where(wanted, excess(state.pressure, up), 1.0)

        root = find_root(residual, low, high)
        state, up, exists = wave(np.fmax(root, low))
        return state, up, exists & np.isfinite(root)

    stiffer, weakest, outcomes = np.full(len(speed), True), np.minimum(_WEAKEST_KM_S, speed / 2), []
    if not flying:
        release = Release(medium, start, speed)
        squeezed, up, _ = release.at(release.shallowest)
        stiffer, weakest = excess(squeezed.pressure, up) > 0, (speed - up) / 2
        if not stiffer.all():
            outcomes.append(meet(release.at, release.shallowest, 1.0, ~stiffer))
    if stiffer.any():
        outcomes.append(meet(shocked, weakest, speed, stiffer))
    soft, stiff = (np.array([*state, up, found]) for state, up, found in (outcomes[0], outcomes[-1]))
    *parts, up, found = np.where(stiffer, stiff, soft)
    if not (found.all() and medium.holds(State(*parts)).all()):
        raise RangeError(
            f"no state of {medium.free_energy.material} matches the sample within {medium.scope}"
        )
    return Reflection(State(*parts), up, stiffer)
