"""Numbers in the few digits of a text format."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal

import numpy as np

from warmdense.arrays import Floats

LEAST = 1e-20  # stands for 0 where a reader divides, or takes a logarithm


def widened(axis: Floats, digits: int) -> Floats:
    """The axis with its ends rounded outwards, so that a query at a corner stays inside the written table."""
    ends = axis.copy()
    for end, rounding in ((0, ROUND_FLOOR), (-1, ROUND_CEILING)):
        ends[end] = float(Context(digits, rounding).plus(Decimal(f"{axis[end]:.13e}")))
    return ends


def words(values: Floats, form: str, across: int) -> list[str]:
    """Lines of `across` numbers. One that would need a third digit in its exponent is written as 0."""
    numbers = np.where(np.abs(values) < 1e-99, 0.0, values).ravel().tolist()
    full, left = divmod(len(numbers), across)
    return (((form * across + "\n") * full + form * left) % tuple(numbers)).splitlines()
