"""The formulas of Moscato & Haque, Sci. Rep. 14, 11169 (2024), as printed.

They take angstrom and give kelvin, although the paper's text says nanometres and dimensionless.
"""

from typing import NamedTuple

from warmdense.arrays import Floats
from warmdense.pair.properties import Energy, Well


class PrintedEquation(NamedTuple):
    gas: str
    energy: Energy
    printed_well: Well | None


def _depth_one(tail: int, wall: int, damping: int, base: float) -> Energy:
    return lambda r: r**-6 * (-tail + wall * base**-r / (damping * base**-r + 1))


def _eq22(r: Floats) -> Floats:
    return 6.0**-r * (4521391 * 12.0**-r - 645460 * 8.0**-r - 3732)


def _eq23(r: Floats) -> Floats:
    t = 31.0**-r
    inner = 0.000325594052656555 / (t - 0.000114634476140062)
    return r**-6 * 29173.2876433231 / (14.2052906553669 * t + 0.348000451488318 + inner)


def _eq24(r: Floats) -> Floats:
    t = 31.0**r
    return (
        r**-6
        * (-11973656257 * t / (5000000 * t + 6807301800))
        * (500000 * t - 4503812769)
        / (100000 * t + 4019217)
    )


def _eq25(r: Floats) -> Floats:
    return 6.0**-r * (4021904 * 10.0**-r - 670763 * 6.0**-r - 3287)


# By their numbers in the paper. Eq. 21 is SAAPx, which is in `classical.py`.
EQUATIONS = {
    17: PrintedEquation("Xe", _depth_one(2975348, 80437659232, 4735, 13.0), Well(3.90352, 4.34565, 280.4872)),
    18: PrintedEquation("Kr", _depth_one(1270942, 30538104125, 2961, 16.0), Well(3.59067, 3.98787, 201.5254)),
    19: PrintedEquation("Ar", _depth_one(641200, 10640800000, 2728, 17.0), Well(3.36624, 3.7528, 143.335)),
    20: PrintedEquation("Ne", _depth_one(58578, 603430988, 1138, 27.0), Well(2.76803, 3.08297, 42.20354)),
    22: PrintedEquation("He", _eq22, Well(2.64036, 2.97924, 11.01906)),
    23: PrintedEquation("He", _eq23, None),
    24: PrintedEquation("He", _eq24, Well(2.65168, 2.9572, 11.03116)),
    25: PrintedEquation("He", _eq25, Well(2.6407, 2.9706, 11.01307)),
}

# The equation that the paper's Table 2 and Figures 3 and 5 use for each gas.
PREFERRED = {"He": 22, "Ne": 20, "Ar": 19, "Kr": 18, "Xe": 17}

# Table 1: the regions that chords between r points on a circle cut it into, for r = 1 to 9.
TABLE_1 = (1, 2, 4, 8, 16, 31, 57, 99, 163)
