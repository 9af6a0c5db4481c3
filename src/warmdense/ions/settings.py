"""What a user may choose about a run. The cut-off, the time step and the length follow from the state."""

from dataclasses import dataclass
from numbers import Integral, Real

from warmdense.errors import InputError

MIN_IONS, MAX_IONS = 500, 200_000  # the smallest box that holds the longest cut-off; about half an hour
FINEST, COARSEST = 2e-4, 0.05


@dataclass(frozen=True)
class Settings:
    """`precision` is the peak height's relative standard error, at which the run stops."""

    ions: int = 1024
    precision: float = 0.002
    seed: int = 0

    def __post_init__(self) -> None:
        if not (isinstance(self.ions, Integral) and MIN_IONS <= self.ions <= MAX_IONS):
            raise InputError(f"ions must be a whole number from {MIN_IONS} to {MAX_IONS}, not {self.ions!r}")
        if not (isinstance(self.precision, Real) and FINEST <= self.precision <= COARSEST):
            raise InputError(f"precision must be from {FINEST:g} to {COARSEST:g}, not {self.precision!r}")
        if not (isinstance(self.seed, Integral) and self.seed >= 0):
            raise InputError(f"seed must be a whole number that is not negative, not {self.seed!r}")
