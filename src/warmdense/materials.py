"""The one parser of materials' names, and the volume that an atom fills."""

import math
import re
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar

from warmdense.arrays import Floats
from warmdense.elements import Element, isotope, periodic_table, tabulated
from warmdense.errors import InputError
from warmdense.forms import Form, read_form, shipped_forms
from warmdense.formulas import Counts, count_atoms, is_molecule, other_readings, spelt_out
from warmdense.units import AMU_G, BOHR_CM, DENSITY, PRESSURE

Real = TypeVar("Real", float, Floats)

MAX_LETTERS = 100
_OTHER_NAMES = {"aluminium": "Al", "caesium": "Cs", "sulphur": "S", "deuterium": "D", "tritium": "T"}
SHIPPED_AS = {"diamond": "C", "liquid helium": "He"}  # the elements whose own form has a name
_MODULUS = replace(PRESSURE, name="bulk modulus")


@dataclass(frozen=True)
class Material:
    """Elements and the share of the atoms that each has. `name` and `form` say what its formula does not."""

    formula: str
    elements: tuple[Element, ...]
    fractions: tuple[float, ...]
    name: str = ""
    form: Form | None = None

    def __str__(self) -> str:
        return self.name or self.formula

    @property
    def mean_z(self) -> float:
        return sum(x * e.z for e, x in zip(self.elements, self.fractions, strict=True))

    @property
    def mean_mass_amu(self) -> float:
        return sum(x * e.mass_amu for e, x in zip(self.elements, self.fractions, strict=True))


@cache
def named_materials() -> dict[str, Material]:
    """Every material that goes by a word, keyed by that word in lower case."""
    symbols = {tabulated(e.z, "name").lower(): tabulated(e.z, "symbol") for e in periodic_table().values()}
    named = {name: as_written(symbol) for name, symbol in (symbols | _OTHER_NAMES).items()}
    for name, symbol in SHIPPED_AS.items():
        named[name] = replace(as_written(symbol), name=name)
    named["liquid he"] = named["liquid helium"]
    for name, form in shipped_forms().items():
        named |= dict.fromkeys(map(str.lower, (name, *form.aliases)), _in_form(name, form))
    return named


def named_forms(substance: Material) -> list[Material]:
    """The named materials that have its composition and a form of their own, the densest first."""

    def shares(one: Material) -> dict[Element, float]:
        return {member: round(x, 9) for member, x in zip(one.elements, one.fractions, strict=True)}

    forms = (named_materials()[name.lower()] for name in shipped_forms())
    return [named for named in forms if shares(named) == shares(substance)]


def material(name: str, called: str = "material") -> Material:
    """A name in any letter case, an isotope (He-3), a formula (Mg(OH)2, [6Li]D), or a .toml file.

    A formula finds its named form, and may carry a density and a bulk modulus of its own.

    >>> print(material("SiO2"), material("C8H8Br0.1@1150kg/m^3@4GPa"))
    quartz C8H8Br0.1@1.15g/cc@4GPa

    Text that could mean two things is refused with both.

    >>> material("Li6D")
    Traceback (most recent call last):
    warmdense.errors.InputError: 'Li6D' could be [6Li]D or Li6.0D1.0: write the one that you mean
    """
    if isinstance(name, Path) or (isinstance(name, str) and name.strip().lower().endswith(".toml")):
        path = Path(str(name).strip())
        form = read_form(path)
        if not count_atoms(form.formula):
            raise InputError(f"the formula in {path} must be one such as CH2, not {form.formula!r}")
        _parsed(form.formula, called)  # refuses one that is ambiguous
        return _in_form(path.name, form)
    if not isinstance(name, str) or len(name) > MAX_LETTERS:
        raise InputError(f"a material is a name or a formula of at most {MAX_LETTERS} characters")
    text, *constants = map(str.strip, name.split("@"))
    return _with_constants(_parsed(text, called), constants) if constants else _parsed(text, called)


def _with_constants(substance: Material, constants: list[str]) -> Material:
    """A named form keeps its other constants, but for a dense phase."""
    if len(constants) > 2:
        raise InputError("a formula takes a density and a bulk modulus, as in C8H8Br0.1@1.15g/cc@4GPa")
    given = zip(("density_g_cc", "bulk_modulus_GPa"), (DENSITY, _MODULUS), constants, strict=False)
    values: dict[str, Any] = {key: quantity.one(text) for key, quantity, text in given}
    known = substance.form or Form(substance.formula)
    form = replace(
        known, **values, dense_density_g_cc=None, dense_modulus_GPa=None, collapse_GPa=None, checked=""
    )
    label = "".join(
        f"@{value:g}{unit}" for value, unit in zip(values.values(), ("g/cc", "GPa"), strict=False)
    )
    return replace(substance, name=f"{substance}{label}", form=form)


def _in_form(name: str, form: Form) -> Material:
    return replace(as_written(form.formula), name=name, form=form)


@lru_cache(maxsize=1024)
def _parsed(text: str, called: str) -> Material:
    if counts := count_atoms(text):
        if other := next(other_readings(text, counts), None):
            raise _ambiguous(text, other, spelt_out(counts))
        bare = _of(text, counts)
        # A symbol alone is the element's solid, and D2 its liquid.
        forms = [] if text in periodic_table() else named_forms(bare)
        return replace(forms[0], formula=bare.formula) if forms else bare
    word = re.sub(r"[\s_-]+", " ", text.lower())
    if known := named_materials().get(word):  # after formulas, as TiN is not tin
        return known
    if text.capitalize() in periodic_table():
        if is_molecule(text.upper()):
            raise _ambiguous(text, text.capitalize(), text.upper())
        return as_written(text.capitalize())
    if nuclide := re.fullmatch(r"([A-Za-z]+)-(\d{1,3})", text):
        member = isotope(element(nuclide[1]).z, int(nuclide[2]))
        if member is None:
            raise InputError(f"unknown isotope {text!r}")
        return _of(text, {member: 1.0})
    raise InputError(
        f"unknown {called} {text!r}: it is not an element or a formula such as CH2, MgSiO3 or [6Li]D "
        "(case matters), nor an isotope such as He-3, nor a name that `warmdense materials` lists"
    )


def element(name: str) -> Element:
    """`material`, where it must be one element or one isotope."""
    first, *others = material(name, "element").elements
    if others:
        text = name.strip()
        if text.capitalize() in periodic_table():
            single = tabulated(periodic_table()[text.capitalize()].z, "name").lower()
            raise InputError(
                f"{text!r} is a compound of {first} and {others[0]}, and one element is needed here: "
                f"for {single} write {text.capitalize()}"
            )
        raise InputError(f"{text!r} is a compound, and one element is needed here")
    return first


def as_written(formula: str) -> Material:
    """A formula that a program wrote, as in a stored file, and so is taken as it stands."""
    counts = count_atoms(formula)
    return _of(formula, counts) if counts else _parsed(formula, "material")


def _of(formula: str, counts: Counts) -> Material:
    if not all(counts.values()):
        raise InputError(f"every count in the formula {formula!r} must be positive")
    total = sum(counts.values())
    name = next(iter(counts)).symbol if len(counts) == 1 else formula
    return Material(name, tuple(counts), tuple(count / total for count in counts.values()))


def _ambiguous(text: str, one: str, other: str) -> InputError:
    return InputError(f"{text!r} could be {one} or {other}: write the one that you mean")


def sphere_volume(radius: Real) -> Real:
    return 4 * math.pi / 3 * radius**3


def sphere_radius(volume: Real) -> Real:
    return (volume / sphere_volume(1.0)) ** (1 / 3)


def volume_bohr3(mass_amu: float | Floats, density_g_cc: Real) -> Any:
    """The volume per atom."""
    return mass_amu * (AMU_G / BOHR_CM**3) / density_g_cc


def radius_bohr(mass_amu: float | Floats, density_g_cc: Real) -> Any:
    """The radius of the ion sphere."""
    return sphere_radius(volume_bohr3(mass_amu, density_g_cc))


def density_g_cc(mass_amu: float | Floats, radius: Real) -> Any:
    """The mass density at which the ion sphere has this radius, in bohr."""
    return volume_bohr3(mass_amu, 1.0) / sphere_volume(radius)
