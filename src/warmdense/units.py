"""Constants, and quantities as users give them: numbers, text with a unit, and ranges.

Inside the package everything is in Hartree atomic units. `HARTREE_EV` reads "one hartree, in eV".
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import constants as codata

from warmdense.arrays import Floats
from warmdense.errors import InputError

BOHR_ANGSTROM: float = codata.value("Bohr radius") / codata.angstrom
BOHR_CM = BOHR_ANGSTROM * 1e-8
HARTREE_EV: float = codata.value("Hartree energy in eV")
HARTREE_J: float = codata.value("Hartree energy")
BOLTZMANN_J_K: float = codata.Boltzmann
HARTREE_K = HARTREE_J / BOLTZMANN_J_K
EV_K = HARTREE_K / HARTREE_EV
AMU_G: float = codata.atomic_mass / codata.gram
AMU_ELECTRON_MASSES: float = codata.atomic_mass / codata.electron_mass
AVOGADRO: float = codata.Avogadro
ATOMIC_PRESSURE_GPA = HARTREE_J / (BOHR_CM * 1e-2) ** 3 * 1e-9

MAX_VALUES = 1_000_000  # of a range text

_WORD = re.compile(r"\s*([+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)\s*([^\d\s.,].*?)?\s*")
# Names, each with at most a one-digit power. Pint would also do arithmetic, such as 9**9**9.
_UNIT = re.compile(r"(1 ?/ ?)?((?>[^\W\d]|°)++((\^|\*\*)?-?\d|⁻?[¹²³])? ?[/*·]? ?){1,4}")


@dataclass(frozen=True)
class Quantity:
    """What is measured, and the `unit` in which the package takes it.

    `usual` gives the sizes of the field's own units, which are read in any letter case and punctuation.
    Pint, which is slow to import, converts any other.

    >>> round(DENSITY.one("2700 kg/m^3"), 9)
    2.7
    >>> DENSITY.array("1:100:3+500")
    array([  1.,  10., 100., 500.])
    """

    name: str
    unit: str
    usual: Mapping[str, float] = field(default_factory=dict, compare=False)
    needs_unit: bool = False
    may_fall: bool = False  # whether a range may run downwards

    def convert(self, values: ArrayLike, unit: str) -> Floats:
        """`values`, given in `unit`, in the quantity's own. A kelvin is also the energy k_B K."""
        for spelling, size in {self.unit: 1.0, **self.usual}.items():
            other_prefix = (
                spelling[:1] in "mM" and unit == spelling[:1].swapcase() + spelling[1:]
            )  # mbar, MeV
            if folded(unit) == folded(spelling) and not other_prefix:
                return np.multiply(values, size)
        unknown = InputError(f"{unit[:40]!r} is not a unit of {self.name}, such as {self.unit}")
        if not _UNIT.fullmatch(unit):
            raise unknown
        powers = re.sub(r"(?<=[^\W\d])(-?[1-9])", r"^\1", unit)  # cm-3, as UDUNITS and journals write it
        try:
            given = _pint().Quantity(np.asarray(values, dtype=float), powers)
            return np.asarray(given.to_base_units().to(self.unit, "boltzmann").magnitude)
        except Exception:  # Pint raises errors of many kinds, not all of them its own
            raise unknown from None

    def array(self, given: Any, unit: str | None = None) -> Floats:
        """Numbers as they stand, in `unit` or else the quantity's own; or text, or an array of words.

        Text is a number with or without a unit, a logarithmic range LOW:HIGH:COUNT, or several of those
        joined by +, in the order given. A study's config gives a range as {from, to, count}.
        """
        if isinstance(given, Mapping):
            given = np.geomspace(given["from"], given["to"], given["count"])
        if isinstance(given, str):
            return self._parse(given, unit)
        try:
            values = np.asarray(given, dtype=float)
        except (TypeError, ValueError):
            words = np.asarray(given, dtype=object)
            return np.reshape([self._word(str(word), unit) for word in words.flat], words.shape)
        return values if unit in (None, self.unit) else self.convert(values, str(unit))

    def positive(self, given: Any, unit: str | None = None, zero: bool = False) -> Floats:
        """`array`, of finite values that are positive or, with `zero`, not negative."""
        values = self.array(given, unit)
        if not is_positive(values, zero).all():
            raise self.sign_error(zero)
        return values

    def one(self, given: Any, unit: str | None = None, zero: bool = False) -> float:
        """`positive`, where a single value is wanted."""
        values = self.positive(given, unit, zero)
        if values.size != 1:
            raise InputError(f"give one {self.name} here, not {values.size}")
        return values.item()

    def sign_error(self, zero: bool = False) -> InputError:
        return InputError(f"{self.name} must be {'zero or ' * zero}a positive, finite number")

    def _parse(self, text: str, unit: str | None) -> Floats:
        parts = [part.split(":") for part in re.split(r"(?<=.)(?<![\d.][eE])\+", text.strip())]
        words = [_WORD.fullmatch(word) for part in parts for word in part[:2]]
        if len({word[2] is None for word in words if word}) > 1:
            raise InputError(f"in the {self.name} {text!r}, give every value its unit")
        values: list[ArrayLike] = []
        for part in parts:
            values.append(self._word(part[0], unit) if len(part) == 1 else self._range(part, unit))
            if sum(map(np.size, values)) > MAX_VALUES:
                raise InputError(f"the {self.name} may have at most {MAX_VALUES:,} values")
        return np.hstack(values) if len(values) > 1 else np.asarray(values[0])

    def _range(self, words: list[str], unit: str | None) -> Floats:
        called = f"the {self.name} range {':'.join(words)!r}"
        if len(words) != 3 or not words[2].strip().isdecimal():
            example = f"1{self.unit}:100{self.unit}:20" if self.needs_unit else "1:100:20"
            raise InputError(f"{called} must be LOW:HIGH:COUNT, as in {example}")
        low, high, count = self._word(words[0], unit), self._word(words[1], unit), float(words[2])
        if not is_positive(np.array([low, high])).all():
            raise InputError(f"{called} is logarithmic, so its ends must be positive and finite")
        if low == high or (low > high and not self.may_fall):
            raise InputError(
                f"{called} is {'reversed' if low > high else 'empty'}: LOW must be less than HIGH"
            )
        if not 2 <= count <= MAX_VALUES:
            raise InputError(f"the count in {called} must be from 2 to {MAX_VALUES:,}")
        return np.geomspace(low, high, int(count))

    def _word(self, text: str, unit: str | None) -> float:
        word = _WORD.fullmatch(text)
        if not word:
            raise InputError(f"{self.name} must be a positive, finite number, not {text[:40]!r}")
        if self.needs_unit and not (word[2] or unit):
            units = ", ".join([self.unit, *self.usual][:4])
            raise InputError(f"{self.name} {text!r} needs one of the units {units}, as in 10{self.unit}")
        return float(self.convert(float(word[1]), word[2] or unit or self.unit))


TEMPERATURE = Quantity(
    "temperature",
    "eV",
    {
        "K": 1 / EV_K,
        "keV": 1e3,
        "Ha": HARTREE_EV,
        "kelvin": 1 / EV_K,
        "hartree": HARTREE_EV,
        "au": HARTREE_EV,
    },
    needs_unit=True,
)
DENSITY = Quantity("density", "g/cc", {"g/cm3": 1.0, "kg/m3": 1e-3})
PRESSURE = Quantity("pressure", "GPa", {"kbar": 0.1, "Mbar": 100.0, "TPa": 1e3})
SPEED = Quantity("speed", "km/s")
RADIUS = Quantity("radius", "bohr", {"au": 1.0})
MASS = Quantity("mass", "amu")
DISTANCE = Quantity(
    "distance",
    "angstrom",
    dict.fromkeys(("A", "Å", "Ang", "angstroms"), 1.0)
    | dict.fromkeys(("bohr", "a0", "au"), BOHR_ANGSTROM)
    | {"nm": 10.0, "pm": 0.01},
)
_JOULE_A_MOLE_K = 1 / codata.gas_constant
_WAVENUMBER_K = codata.value("inverse meter-kelvin relationship") / codata.centi
PAIR_ENERGY = Quantity(
    "energy",
    "K",
    {
        "kelvin": 1.0,
        "kB K": 1.0,
        "eV": EV_K,
        "meV": EV_K / 1e3,
        "mEh": HARTREE_K / 1e3,
        "J/mol": _JOULE_A_MOLE_K,
    }
    | dict.fromkeys(("hartree", "Ha", "Eh", "au"), HARTREE_K)
    | dict.fromkeys(("cm-1", "1/cm", "per cm", "inv cm", "cm inv", "wavenumber"), _WAVENUMBER_K)
    | dict.fromkeys(("kJ/mol", "kJ mol-1"), 1e3 * _JOULE_A_MOLE_K)
    | dict.fromkeys(("kcal/mol", "kcal mol-1"), 1e3 * codata.calorie * _JOULE_A_MOLE_K),
)


def kelvin_or_eV(temperature_eV: Any, temperature_K: Any) -> tuple[Any, str]:
    """The one of a function's two temperature arguments that was given, and its unit.

    >>> TEMPERATURE.array(*kelvin_or_eV("2keV", None))
    array(2000.)
    """
    if (temperature_eV is None) == (temperature_K is None):
        raise InputError("give exactly one of temperature_eV and temperature_K")
    return (temperature_K, "K") if temperature_eV is None else (temperature_eV, "eV")


def is_positive(values: Floats, zero: bool = False) -> Any:
    """Where values are finite, and positive or, with `zero`, not negative."""
    return (values >= 0 if zero else values > 0) & (values < np.inf)


def folded(name: str) -> str:
    """A name without its letter case and punctuation."""
    return re.sub(r"[\W_]", "", name.lower())


def parse_positive(text: str, name: str) -> float:
    """The positive, finite number that `text` spells; `name` is for the error."""
    word = _WORD.fullmatch(text)
    if not word or word[2] or not 0 < float(text) < np.inf:
        raise InputError(f"{name} must be a positive, finite number, not {text!r}")
    return float(text)


@cache
def _pint() -> Any:
    import pint

    registry: Any = pint.UnitRegistry()
    registry.define("@alias hartree = Ha")
    return registry
