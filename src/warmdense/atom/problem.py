"""What defines one average atom."""

from dataclasses import dataclass, field

from warmdense.atom.xc import Functional, PerdewWang
from warmdense.materials import sphere_volume

BOUNDARIES = ("bands", "dirichlet", "neumann")


@dataclass(frozen=True)
class Problem:
    """A neutral atom in its sphere, in Hartree atomic units."""

    z: int
    radius: float
    temperature: float
    boundary: str = "bands"
    xc: Functional = field(default_factory=PerdewWang)
    alpha2: float = 0.0  # 1 / c^2; zero gives Schrödinger's equation
    spins: int = 1  # 2 if each spin has its own potential
    moment: float | None = None  # up less down electrons; None lets them share one chemical potential

    @property
    def volume(self) -> float:
        return sphere_volume(self.radius)
