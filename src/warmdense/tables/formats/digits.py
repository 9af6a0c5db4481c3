"""Axes in the few digits of a text format."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal

from warmdense.arrays import Floats


def widened(axis: Floats, digits: int) -> Floats:
    """The axis with its ends rounded outwards, so that a query at a corner stays inside the written table."""
    ends = axis.copy()
    for end, rounding in ((0, ROUND_FLOOR), (-1, ROUND_CEILING)):
        ends[end] = float(Context(digits, rounding).plus(Decimal(f"{axis[end]:.13e}")))
    return ends
