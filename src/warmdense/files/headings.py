"""Which quantity a column is. Its heading is a name or a usual symbol, and then any unit."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from warmdense.errors import InputError
from warmdense.units import Quantity, folded


@dataclass(frozen=True)
class Heading:
    """A column that a reader wants. Names match in any letter case and punctuation.

    `symbols` count only in a header that has none of `names`. With `subscripts`, failing those too, a name
    may go on, as in `E_int [eV]`.

    >>> from warmdense.units import DENSITY
    >>> Heading(("density",), ("rho",), DENSITY).places(["shot", "Rho [kg/m^3]", "rho_error"])
    {1: 'kg/m^3'}
    """

    names: tuple[str, ...]
    symbols: tuple[str, ...] = ()
    quantity: Quantity | None = None
    example: str = ""
    unit_optional: bool = False
    subscripts: bool = False

    def __str__(self) -> str:
        return self.example or " or ".join(self.names)

    def places(self, header: Sequence[str]) -> dict[int, str]:
        """Each column that this heads, with its unit, which is "" where none is given."""
        cells = [unicodedata.normalize("NFKC", cell).replace("\u2212", "-").strip() for cell in header]
        tiers = [(self.names, False), (self.symbols, False), (self.names + self.symbols, True)]
        unitless: dict[int, str] = {}
        for names, subscripted in tiers[: 2 + self.subscripts]:
            units = [
                (place, self._unit(cell, name, subscripted))
                for place, cell in enumerate(cells)
                for name in names
            ]
            if found := {place: unit for place, unit in units if unit}:
                return found
            unitless = unitless or {place: "" for place, unit in units if unit == ""}
        return unitless

    def unit_in(self, text: str) -> str | None:
        """The unit in text such as `[eV]`, `/ eV`, `in eV` or `_kg_m3`, if it is one of the quantity."""
        assert self.quantity
        unit = re.sub(r"^[\s_,/:.(\[{-]*(in[\s_])?|[\s)\]}]*$", "", text)
        unit = re.sub(r"(?<=\w)[\s_]per[\s_]", "/", unit).replace("_", " " if "-" in unit else "/")
        try:
            self.quantity.convert(1.0, unit)
        except InputError:
            return None
        return unit

    def _unit(self, cell: str, name: str, subscripted: bool) -> str | None:
        start = re.match(r"[\W_]*".join(["", *folded(name)]) + r"\)?", cell, re.IGNORECASE)
        if not start:
            return None
        rest = cell[start.end() :]
        if not folded(rest) or not self.quantity:
            return None if folded(rest) else ""
        if subscripted:
            last = re.fullmatch(r"[\W_].*(\(.*\)|\[.*\])", rest)
            return last and self.unit_in(last[1])
        if cell.islower() or rest[0].isalnum():  # pressure_mbar has lost a capital, and densitygcc its marks
            usual = (self.quantity.unit, *self.quantity.usual)
            if spelling := next((unit for unit in usual if folded(unit) == folded(rest)), None):
                return spelling
        return None if rest[0].isalnum() else self.unit_in(rest)
