"""Elk's species file: an atom's core, and the radial functions that describe its bands inside the sphere."""

from dataclasses import dataclass

from warmdense.crystal.shells import Shell, shells

# A radial function is its energy, its order of derivative, and whether Elk searches upwards from that energy
# for a band. Those that do not search are moved to the Fermi level.
RadialFunction = tuple[float, int, bool]
_AT_FERMI_LEVEL = 0.15

_DEEP_HA = -0.6  # a full shell below this is too far from the Fermi level for a first-order expansion
_NOBLE_GASES = (2, 10, 18, 36, 54, 86)
_NARROW = 0.022  # a band is narrow if the share of its charge outside the sphere is below this over the reach

# How deep an expansion about the Fermi level is trusted, in units of 1 / sphere^2. A band that has risen to
# that level makes its own local orbital redundant, and Elk then fails; the next reach leaves that orbital
# out.
REACHES = (2.2, 5.0, 12.0)


@dataclass(frozen=True)
class ElkSpecies:
    z: int
    states: tuple[tuple[int, int, int, bool], ...]  # n, l, electrons, and whether they are core
    local_orbitals: tuple[tuple[int, RadialFunction, RadialFunction], ...]

    @classmethod
    def within(cls, z: int, sphere: float, reach: float) -> "ElkSpecies":
        """The species that suits a muffin-tin sphere of this radius, or a somewhat larger one."""
        atom = shells(z, sphere)
        return cls(
            z,
            tuple((shell.n, shell.l, shell.electrons, shell.core) for shell in atom),
            tuple(
                (l, *pair)
                for l in range(4 if z > 18 else 3)
                for pair in _local_orbitals(atom, l, sphere, reach)
            ),
        )

    def text(self, sphere: float) -> str:
        states = [
            f"{n} {l} {k} {electrons * k / (2 * l + 1)} {_logical(core)}"
            for n, l, electrons, core in self.states
            for k in (l, l + 1)
            if k
        ]
        mesh = f"{5e-4 / self.z} {sphere} 50 {440 if self.z > 18 else 260}"
        lines = ["'X'", "'X'", -self.z, 1e4, mesh, len(states), *states]
        lines += [1, f"{_AT_FERMI_LEVEL} 0 F", 0, len(self.local_orbitals)]
        for l, *functions in self.local_orbitals:
            lines += [f"{l} 2", *(f"{e} {order} {_logical(search)}" for e, order, search in functions)]
        return "".join(f"{line}\n" for line in lines)


def _local_orbitals(
    atom: list[Shell], l: int, sphere: float, reach: float
) -> list[tuple[RadialFunction, RadialFunction]]:
    """An expansion about the Fermi level, and one about each band that is narrow or beyond its reach."""
    insulator = sum(s.electrons for s in atom) in _NOBLE_GASES  # its Fermi level is far above its last shell
    full = [s for s in atom if s.l == l and not s.core and s.electrons == 4 * l + 2]
    deep = [s for s in full if insulator or s.energy < _DEEP_HA or (l < 2 and s.n < atom[-1].n)]
    starts = [
        1.5 * s.energy - 0.5 for s in deep if s.outside * reach < _NARROW or -s.energy * sphere**2 > reach
    ]
    orders = (1,) if deep and len(starts) == len(deep) else (1, 2)
    return [
        *(((_AT_FERMI_LEVEL, 0, False), (_AT_FERMI_LEVEL, order, False)) for order in orders),
        *(((start, 0, True), (start, 1, True)) for start in starts),
    ]


def _logical(value: bool) -> str:
    return "T" if value else "F"
