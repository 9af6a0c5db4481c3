"""Numbers as Fortran programs and spreadsheets write them."""

import math
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from warmdense.arrays import Floats

NUMBER = re.compile(r"[+\-\u2212]?(\d+\.?\d*|\d*[.,]\d+)([eEdD][+\-\u2212]?\d+)?")

_SPELLING = str.maketrans({"D": "e", "d": "e", "\u2212": "-", "\xa0": None, "\u202f": None})
_COMMA_GROUPS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_POINT_GROUP = re.compile(r"[+-]?[1-9]\d{0,2}\.\d{3}")


def has_decimal_commas(cells: Iterable[str]) -> bool:
    """Whether some cell has a comma that cannot be a thousands separator, as in 2,7."""
    cells = (cell.strip().translate(_SPELLING) for cell in cells if "," in cell)
    return any(NUMBER.fullmatch(cell) and not _COMMA_GROUPS.fullmatch(cell) for cell in cells)


def parse_number(cell: str, decimal_commas: bool = False) -> float:
    """The finite number in `cell`, or a ValueError whose text can follow the column's name."""
    cell = cell.strip()
    text = cell.partition(" #")[0].translate(_SPELLING)
    if not text:
        raise ValueError("is empty")
    if decimal_commas and _POINT_GROUP.fullmatch(text):
        raise ValueError(f"{cell} is ambiguous beside decimal commas: use one decimal mark, with no grouping")
    if not decimal_commas and _COMMA_GROUPS.fullmatch(text):
        if text.count(",") == 1 and "." not in text:
            raise ValueError(f"{cell} could have a decimal comma or a thousands separator: leave commas out")
        text = text.replace(",", "")
    with suppress(ValueError):
        if math.isfinite(value := float(text.replace(",", ".") if decimal_commas else text)):
            return value
    raise ValueError(f"{cell[:40]!r} is not a finite number" + " (decimal commas?)" * ("," in text))


def parse_numbers(cells: NDArray[Any], decimal_commas: bool = False) -> tuple[Floats, dict[int, str]]:
    """The numbers in an object array of cells, with NaN for a bad cell, and each bad cell's cause."""
    values = np.full(len(cells), np.nan)
    if not decimal_commas:
        for start in range(0, len(cells), 1000):  # in blocks, so that one odd cell slows only its own
            with suppress(ValueError):
                values[start : start + 1000] = cells[start : start + 1000].astype(float)
    causes = {}
    for row in np.flatnonzero(~np.isfinite(values)).tolist():
        try:
            values[row] = parse_number(cells[row], decimal_commas)
        except ValueError as error:
            values[row], causes[row] = np.nan, str(error)
    return values, causes
