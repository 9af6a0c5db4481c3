"""The sets of points that the study fits: `Ar_grid`, `Ar_points` and the like, and users' own."""

from dataclasses import dataclass

from warmdense.arrays import Floats
from warmdense.datasets.pair_energies import read_pair_energies
from warmdense.pair.points import MAX_POINTS
from warmdense.pair.references import REFERENCES


@dataclass(frozen=True)
class Case:
    """`gas` names the reference potential that belongs to the points, if there is one."""

    name: str
    gas: str | None
    r: Floats
    v: Floats


def load_case(name: str, gas: str | None, path: str | None = None) -> Case:
    """The points in a file or, with none, the gas's reference potential on its grid."""
    r, v = read_pair_energies(path, MAX_POINTS) if path else REFERENCES[str(gas)].grid()
    return Case(name, gas, r, v)
