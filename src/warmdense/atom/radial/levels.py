"""The levels of the radial equation, with X'(R) = 0 or X(R) = 0 for the large component.

The solutions from the nucleus and from the edge are joined where their product is largest, which is where
the state lives, whichever of two wells that is in. The kink there gives Newton's step in the energy, and the
nodes say which level is near, so none is missed or found twice.
"""

import numpy as np
from numba import uint64

from warmdense.arrays import Floats
from warmdense.atom.radial.equation import (
    Equation,
    both_ways,
    centrifugal,
    extent,
    flat_ratio,
    kernel,
    mass,
    momentum_squared,
    overlap,
    radial_momentum_squared,
)

# An orbital is good to these, and its energy to their squares. Those that are large at the edge need less:
# they are spread thin, and a wide band's charge depends on its edges' energies alone.
_TIGHT, _LOOSE = 1e-7, 3e-4


@kernel
def edge_share(equation: Equation, kappa: float, energy: float, value: float) -> float:
    """What the norm loses in de/dv and de/dR because X' = 0 depends on e, through M. `value` is P(R)."""
    kinetic, alpha2 = energy - equation.potential[-1], equation.alpha2
    return (
        alpha2 * value**2 * flat_ratio(kappa, equation.r[-1], kinetic, alpha2) / (2 * mass(kinetic, alpha2))
    )


@kernel
def _trial(
    equation: Equation,
    kappa: float,
    energy: float,
    flat: bool,
    first: int,
    last: int,
    out: Floats,
    back: Floats,
) -> tuple[int, float, float]:
    """Put the joined, normalised solution in `out`. Return its nodes, Newton's step, and 1 / its size^2."""
    both_ways(equation, kappa, energy, flat, first, last, out, back)
    join, largest = first, 0.0
    for i in range(uint64(first), uint64(last + 1)):
        product = abs(out[0, i] * back[0, i])
        if product > largest:
            join, largest = int(np.int64(i)), product
    value, ratio = out[0, join], out[0, join] / back[0, join]
    kink = out[1, join] - ratio * back[1, join]
    for i in range(uint64(join), uint64(last + 1)):
        out[0, i], out[1, i] = ratio * back[0, i], ratio * back[1, i]
    nodes, scale = 0, 1 / np.sqrt(overlap(equation, out, out, first, last))
    for i in range(uint64(first), uint64(last)):
        nodes += out[0, i] * out[0, i + uint64(1)] < 0
    for i in range(uint64(first), uint64(last + 1)):
        out[0, i], out[1, i] = scale * out[0, i], scale * out[1, i]
    step = value * kink * scale**2 / (1 - edge_share(equation, kappa, energy, out[0, last]))
    return nodes, step, (value * scale) ** 4


@kernel
def count_below(equation: Equation, kappa: float, energy: float, out: Floats, back: Floats) -> int:
    """How many levels with X'(R) = 0 lie below this energy, by Sturm's theorem."""
    allowed = 0
    for i, r in enumerate(equation.r):
        allowed += momentum_squared(energy - equation.potential[i], equation.alpha2) > centrifugal(kappa, r)
    if not allowed:
        return 0
    first, last = extent(equation, kappa, energy)
    nodes, step, _ = _trial(equation, kappa, energy, last == len(equation.r) - 1, first, last, out, back)
    return nodes + (step < 0)


@kernel
def find_level(
    equation: Equation,
    kappa: float,
    index: int,
    flat: bool,
    guess: float,
    floor: float,
    ceiling: float,
    orbital: Floats,
    scratch: Floats,
) -> tuple[float, int, int]:
    """The level with `index` nodes between two bounds, and its extent; NaN if not found. Fills `orbital`."""
    edge = len(equation.r) - 1
    low, high, energy, stride = floor, ceiling, min(max(guess, floor), ceiling), 0.0
    first, last = extent(equation, kappa, energy)
    for _ in range(200):
        nodes, step, scale = _trial(
            equation, kappa, energy, flat and last == edge, first, last, orbital, scratch
        )
        wide = max(orbital[0, last] ** 4 / scale, orbital[1, last] ** 4 / scale**3) > 0.01
        if nodes == index and abs(step) < (_LOOSE if wide else _TIGHT) * scale + 1e-14 * abs(energy):
            return energy + step, first, last
        if nodes > index or (nodes == index and step < 0):
            high = energy
        else:
            low = energy
        if nodes == index and (low < energy + step < high or abs(step) < 1e-3 * scale):
            energy += step
            if abs(step) < 0.05 * min(scale, abs(energy - equation.potential[edge])):
                continue
        else:
            stride = (
                2.5 * stride
                if stride
                else 0.3 * min(scale, abs(energy - equation.potential[edge]) + 0.01 * scale)
            )
            middle = (low + high) / 2
            energy = min(middle, low + stride) if energy == low else max(middle, high - stride)
        first, last = extent(equation, kappa, energy)
    return np.nan, first, last


@kernel
def semiclassical_levels(equation: Equation, kappa: float, ceiling: float, guesses: Floats) -> None:
    """Fill the gaps (NaN) in `guesses` [index, X' = 0 or X = 0] by the rule of Bohr and Sommerfeld."""
    zero, radius, half = equation.potential[-1], equation.r[-1], 16
    deepest, shallowest = 0.7 * (equation.z / kappa) ** 2 + 1, max(zero - ceiling, 0.3 / radius**2)
    highest = np.sqrt(2 * max(ceiling - zero, 0.0)) + 4 / radius
    energies, phases = np.empty(2 * half), np.zeros(2 * half)
    depth, ratio = deepest, min(shallowest / deepest, 0.5) ** (1 / (half - 1))
    for k in range(half):
        energies[k], depth = zero - depth, depth * ratio
        energies[half + k] = zero + (highest * k / (half - 1)) ** 2 / 2
    for k in range(2 * half):
        square, phase = radial_momentum_squared(equation, min(kappa, -kappa - 1), energies[k]), 0.0
        for i in range(len(square)):
            phase += np.sqrt(max(square[i], 0.0)) * equation.weights[i]
        phases[k] = phase / np.pi
    for index in range(len(guesses)):
        for side in range(2):
            if np.isnan(guesses[index, side]):
                target = index + 0.5 if index + 0.5 < phases[half] else index + 0.25 + 0.5 * side
                k = 1
                while k < 2 * half - 1 and phases[k] < target:
                    k += 1
                fraction = min((target - phases[k - 1]) / (phases[k] - phases[k - 1] + 1e-9), 4.0)
                guesses[index, side] = energies[k - 1] + fraction * (energies[k] - energies[k - 1])
