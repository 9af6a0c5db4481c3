"""The range over which a model answers, and the refusal of a value outside it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from warmdense.errors import RangeError

_ROUNDING = 1e-9  # so that an end of the range is still inside it after a change of unit


@dataclass(frozen=True)
class Limits:
    """From `low` to `high`, both included. `scope` says whose they are; `soft` ones yield to `extrapolate`.

    >>> print(Limits("density", 0.1, 100, "g/cc", "the table's range", soft=False).error())
    the density is outside the table's range, 0.1 to 100 g/cc
    """

    name: str
    low: float
    high: float
    unit: str = ""
    scope: str = "the validated range"
    soft: bool = True

    def __str__(self) -> str:
        return f"{self.low:.6g} to {self.high:.6g} {self.unit}".strip()

    def outside(self, values: ArrayLike) -> Any:
        """Where the values are outside. NaN, the mark of a row that has failed already, is not."""
        low, high = self.low - _ROUNDING * abs(self.low), self.high + _ROUNDING * abs(self.high)
        return np.less(values, low) | np.greater(values, high)

    def error(self) -> RangeError:
        advice = "; --extrapolate (extrapolate=True) answers anyway" * self.soft
        return RangeError(f"the {self.name} is outside {self.scope}, {self}{advice}")

    def require(self, values: ArrayLike) -> None:
        """Raise if any value is outside. `States.require` refuses row by row."""
        if self.outside(values).any():
            raise self.error()
