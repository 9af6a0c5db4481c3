"""The cubic crystals whose energy is computed."""

from dataclasses import dataclass

import numpy as np

Vectors = tuple[tuple[float, float, float], ...]

_FACE_CENTRED = ((0, 0.5, 0.5), (0.5, 0, 0.5), (0.5, 0.5, 0))


@dataclass(frozen=True)
class Lattice:
    """Lengths are in cube edges, and the atoms' `sites` in the primitive `vectors`."""

    vectors: Vectors
    neighbour_distance: float
    k_points: int = 9  # along each reciprocal vector
    sites: Vectors = ((0, 0, 0),)

    def edge(self, volume: float) -> float:
        """The cube's edge at this volume per atom."""
        return float(volume * len(self.sites) / abs(np.linalg.det(self.vectors))) ** (1 / 3)


LATTICES = {
    "fcc": Lattice(_FACE_CENTRED, 0.5**0.5),
    "bcc": Lattice(((-0.5, 0.5, 0.5), (0.5, -0.5, 0.5), (0.5, 0.5, -0.5)), 0.75**0.5),
    "sc": Lattice(((1, 0, 0), (0, 1, 0), (0, 0, 1)), 1.0),
    "diamond": Lattice(_FACE_CENTRED, 3**0.5 / 4, 6, ((0, 0, 0), (0.25, 0.25, 0.25))),
}
