"""What defines one average atom."""

from dataclasses import dataclass, field

import numpy as np

from warmdense.atom.xc import Functional, PerdewWang

BOUNDARIES = ("bands", "dirichlet", "neumann")


@dataclass(frozen=True)
class Problem:
    """A neutral atom in its sphere, in Hartree atomic units."""

    z: int
    radius: float
    temperature: float
    boundary: str = "bands"
    xc: Functional = field(default_factory=PerdewWang)

    @property
    def volume(self) -> float:
        return 4 * np.pi / 3 * self.radius**3
