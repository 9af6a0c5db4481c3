"""Elements, isotopes and chemical formulas, and the volume that an atom fills."""

import math
import re
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

from warmdense.arrays import Floats
from warmdense.errors import InputError
from warmdense.units import AMU_G, BOHR_CM

Real = TypeVar("Real", float, Floats)


@dataclass(frozen=True)
class Element:
    """An element at its standard atomic weight, or one isotope of it."""

    symbol: str
    z: int
    mass_amu: float

    def __str__(self) -> str:
        return self.symbol


@dataclass(frozen=True)
class Material:
    """Elements and the share of the atoms that each has."""

    formula: str
    elements: tuple[Element, ...]
    fractions: tuple[float, ...]

    def __str__(self) -> str:
        return self.formula

    @property
    def mean_z(self) -> float:
        return sum(x * e.z for e, x in zip(self.elements, self.fractions, strict=True))

    @property
    def mean_mass_amu(self) -> float:
        return sum(x * e.mass_amu for e, x in zip(self.elements, self.fractions, strict=True))


def query_mendeleev(sql: str) -> list[Any]:
    """Rows of mendeleev's database. Importing mendeleev itself would add a second to every command."""
    spec = find_spec("mendeleev")
    assert spec and spec.origin
    database = Path(spec.origin).with_name("elements.db")
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as connection:
        return connection.execute(sql).fetchall()


@cache
def _elements_by_name() -> dict[str, Element]:
    table = {}
    for symbol, name, z, mass in query_mendeleev(
        "select symbol, name, atomic_number, atomic_weight from elements"
    ):
        table[symbol.lower()] = table[name.lower()] = Element(symbol, z, mass)
    for number, mass in query_mendeleev(
        "select mass_number, mass from isotopes where atomic_number = 1 and mass_number in (2, 3)"
    ):
        name = {2: "deuterium", 3: "tritium"}[number]
        table[name[0]] = table[name] = Element(name[0].upper(), 1, mass)
    table["aluminium"] = table["al"]
    return table


def element(name: str) -> Element:
    """The element with this symbol or English name, in any letter case. D and T are hydrogen's isotopes."""
    try:
        return _elements_by_name()[name.strip().lower()]
    except KeyError:
        raise InputError(f"unknown element {name!r}: give a symbol such as Al, or D or T") from None


_TERM = r"([A-Z][a-z]?)(\d+\.\d+|\d*)"


@cache
def material(formula: str) -> Material:
    """The material of a formula such as CH2, Mg(OH)2, DT or H0.9He0.1.

    Letter case tells CO from Co. Text that is no formula as it stands may name one element in another
    case (`al`, `MG`, `iron`), unless a compound could be meant too (`co`).
    """
    text = formula.strip()
    counts = _count_atoms(text)
    if counts is None and text.lower() in _elements_by_name():
        if len(text) == 2 and _count_atoms(text.upper()):
            raise InputError(f"{formula!r} could be {text.capitalize()} or {text.upper()}: write one of them")
        counts = {element(text): 1.0}
    if counts is None:
        raise InputError(f"{formula!r} is not an element or a formula such as CH2 or MgSiO3 (case matters)")
    if not all(0 < count < math.inf for count in counts.values()):
        raise InputError(f"every count in the formula {formula!r} must be positive and finite")
    total = sum(counts.values())
    name = next(iter(counts)).symbol if len(counts) == 1 else text
    return Material(name, tuple(counts), tuple(count / total for count in counts.values()))


def _count_atoms(text: str) -> dict[Element, float] | None:
    def multiplied(group: re.Match[str]) -> str:
        terms = re.findall(_TERM, group["terms"])
        return "".join(
            f"{symbol}{float(count or 1) * float(group['times'] or 1):.12f}" for symbol, count in terms
        )

    for _ in range(4):  # nested brackets, from the inside out
        text = re.sub(rf"\((?P<terms>(?:{_TERM})+)\)(?P<times>\d+\.\d+|\d*)", multiplied, text)
    if not re.fullmatch(f"(?:{_TERM})+", text):
        return None
    counts: dict[Element, float] = {}
    for symbol, count in re.findall(_TERM, text):
        member = _elements_by_name().get(symbol.lower())
        if member is None:
            return None
        counts[member] = counts.get(member, 0.0) + float(count or 1)
    return counts


def volume_bohr3(mass_amu: float | Floats, density_g_cc: Real) -> Any:
    """The volume per atom."""
    return mass_amu * (AMU_G / BOHR_CM**3) / density_g_cc


def radius_bohr(mass_amu: float | Floats, density_g_cc: Real) -> Any:
    """The radius of the ion sphere."""
    return (volume_bohr3(mass_amu, density_g_cc) * (3 / (4 * math.pi))) ** (1 / 3)


def density_g_cc(mass_amu: float | Floats, radius: Real) -> Any:
    """The mass density at which the ion sphere has this radius, in bohr."""
    return mass_amu * (AMU_G / BOHR_CM**3) / (4 * math.pi / 3 * radius**3)
