"""Sums over the occupied orbitals at the sphere's edge, from which every pressure follows."""

from dataclasses import dataclass


@dataclass(frozen=True)
class EdgeSums:
    """Each is a sum of occupation / 4 pi times the term beside it, at r = R."""

    density: float = 0.0  # X^2, with the small component's square
    mixed: float = 0.0  # X X'
    radial: float = 0.0  # X'^2
    kinetic: float = 0.0  # 2 (e - v) X^2
    angular: float = 0.0  # l (l + 1) X^2 / R^2
    work: float = 0.0  # -(de/dR) / R^2, with the potential held fixed

    def taylor(self, radius: float) -> tuple[float, float, float]:
        """n, n' and, by the radial equation, n''."""
        curvature = 2 * (self.radial + self.angular - self.kinetic) - 4 * self.mixed / radius
        return self.density, 2 * self.mixed, curvature

    def __add__(self, other: "EdgeSums") -> "EdgeSums":
        return EdgeSums(*(a + b for a, b in zip(vars(self).values(), vars(other).values(), strict=True)))
