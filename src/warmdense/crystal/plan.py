"""Which crystals are computed for each element, and about which density."""

from warmdense.elements import Element, tabulated
from warmdense.materials import volume_bohr3

_BODY_CENTRED = ("Li", "Na", "K", "Rb", "Cs", "Fr", "Ba", "Ra", "V", "Nb", "Ta", "Cr", "Mo", "W", "Eu")

# Light elements that take another of these structures under pressure, or that start in an open one.
_RIVALS = {"fcc": ("Li", "Na", "K"), "sc": ("B", "C", "N", "O", "Si"), "diamond": ("C",)}

# In g/cc, where mendeleev's is that of a gas, or of graphite.
_DENSITIES = {"H": 0.088, "He": 0.19, "C": 3.515, "N": 1.03, "O": 1.53, "F": 1.97, "Ne": 1.507}
_DENSITIES |= {"Cl": 2.03, "Ar": 1.771, "Kr": 3.09, "Xe": 3.78, "Rn": 4.4}


def lattices_of(symbol: str) -> tuple[str, ...]:
    """A hexagonal metal is taken as fcc, which packs as closely. So is iron, which is not bcc past 13 GPa."""
    rivals = (lattice for lattice, symbols in _RIVALS.items() if symbol in symbols)
    return ("bcc" if symbol in _BODY_CENTRED else "fcc", *rivals)


def solid_volume(member: Element) -> float:
    return volume_bohr3(member.mass_amu, _DENSITIES.get(member.symbol) or tabulated(member.z, "density"))
