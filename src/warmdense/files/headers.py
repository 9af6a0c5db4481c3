"""Finding a table's header among its titles and comments, and noticing a second one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from warmdense.files.headings import Heading
from warmdense.files.lines import COMMENT, MAX_TITLE_LINES, aligned_cells, delimiter_of, is_skipped, split
from warmdense.files.numbers import NUMBER

_LONGEST = 100_000
_LONE_NUMBER = re.compile(r"(?<![\w.^-])-?\d[\d.]*")
_WORD = re.compile(r"(?<![\w.])[^\W\d]\w*")
_UNIT_CELL = re.compile(r"\(.*?\)|\[.*?\]|\S+")
_SPACED_DECIMAL_COMMAS = re.compile(r"[^.]*\d +[+-]?\d[^.]*")  # 0,5 1,25


@dataclass(frozen=True)
class Header:
    """The rows begin at line `start`. `places` gives each wanted heading's columns, with their units."""

    cells: list[str]
    delimiter: str
    start: int
    places: dict[Heading, dict[int, str]]

    @property
    def missing(self) -> list[Heading]:
        return [
            heading
            for heading, units in self.places.items()
            if not units or (heading.quantity and not heading.unit_optional and not all(units.values()))
        ]

    def with_units(self, line: str) -> "Header | None":
        """This header with the units in `line`, if that is a row of nothing but units."""
        columns = {
            min(units): heading for heading, units in self.places.items() if heading.quantity and units
        }
        measured = sorted(columns.items())
        line = _uncommented(line)
        cells = _UNIT_CELL.findall(line) if self.delimiter == " " else next(split([line], self.delimiter), [])
        if len(cells) == len(self.cells):
            cells = [cells[place] for place, _ in measured]
        if not measured or len(cells) != len(measured):
            return None
        places = dict(self.places)
        for (place, heading), cell in zip(measured, cells, strict=True):
            if not (unit := heading.unit_in(cell)):
                return None
            places[heading] = {place: unit}
        return replace(self, places=places)

    def differs(self, other: "Header") -> bool:
        """Whether `other` gives a quantity a unit that this header does not."""
        for heading, units in other.places.items():
            if heading.quantity and all(ours := self.places[heading].values()):
                sizes = [heading.quantity.convert(1.0, unit) for unit in ours]
                for unit in filter(None, units.values()):
                    if not np.isclose(heading.quantity.convert(1.0, unit), sizes, 1e-6, 0).any():
                        return True
        return False

    def is_contradicted(self, line: str) -> bool:
        """Whether a line among the rows names other units, or puts the columns in another order."""
        if len(_LONE_NUMBER.findall(line)) > len(_WORD.findall(line)):  # a row, bad or commented out
            return False
        if (units := self.with_units(line)) and self.differs(units):
            return True
        return any(
            self.differs(other) or (not other.missing and self._order() != other._order())
            for other in readings(line, 0, list(self.places))
        )

    def _order(self) -> list[int]:
        """The wanted columns' places, counted from the first: a comment may open with a word of its own."""
        places = [min(units) for units in self.places.values()]
        return [place - min(places) for place in places]


def readings(line: str, start: int, wanted: Sequence[Heading]) -> Iterator[Header]:
    """A line as a header. NumPy and gnuplot write one as a comment."""
    line = _uncommented(line)
    delimiter = delimiter_of(line)
    aligned = [aligned_cells(line)] if delimiter == " " else []
    for cells in (*aligned, next(split([line], delimiter), [])):
        cells = [cell.strip() for cell in cells]
        yield Header(cells, delimiter, start, {heading: heading.places(cells) for heading in wanted})


def find_header(lines: Sequence[str], wanted: Sequence[Heading]) -> Header:
    """The last whole header above the rows, a plain one before a comment; failing that, the nearest miss."""
    nearest = Header([], ",", 0, {heading: {} for heading in wanted})
    found, plain = None, False
    for number, line in enumerate(lines[:MAX_TITLE_LINES]):
        if found and number < found.start:
            continue
        best = min(readings(line, number + 1, wanted), key=lambda header: len(header.missing))
        if all(best.places.values()) and (below := best.with_units("".join(lines[number + 1 : number + 2]))):
            best = best if best.differs(below) else replace(below if best.missing else best, start=number + 2)
        if not best.missing and not (plain and is_skipped(line)):
            found, plain = best, not is_skipped(line)
        elif found and not is_skipped(line) and _is_row(line, found):
            break
        nearest = min(nearest, best, key=lambda header: len(header.missing))
    return found or nearest


def bare_header(lines: Sequence[str], wanted: Sequence[Heading]) -> Header | None:
    """For a file with no header: the first row of numbers, whose first columns are taken as those wanted."""
    for start, line in enumerate(lines[:MAX_TITLE_LINES]):
        line = line[:_LONGEST]
        delimiter = delimiter_of(line, ";\t| " if _SPACED_DECIMAL_COMMAS.fullmatch(line) else ";\t|, ")
        cells = [] if is_skipped(line) else [cell.strip() for cell in next(split([line], delimiter), [])]
        filled = [place for place, cell in enumerate(cells) if cell][: len(wanted)]
        if len(filled) == len(wanted) and all(NUMBER.fullmatch(cells[place]) for place in filled):
            if start and _is_bad_row(lines[start - 1], delimiter, len(cells)):
                start -= 1  # so that it is refused, and not skipped as a title
            named = dict(zip(filled, wanted, strict=True))
            names = [named[place].names[0] if place in named else "" for place in range(len(cells))]
            return Header(names, delimiter, start, {heading: {place: ""} for place, heading in named.items()})
    return None


def _is_bad_row(line: str, delimiter: str, width: int) -> bool:
    cells = [] if is_skipped(line) else next(split([line[:_LONGEST]], delimiter), [])
    titled = delimiter == " " and re.match(r"\s*(?!nan|inf)[a-z]+\W? ", line.lower())  # "Figure 3"
    return len(cells) == width and any(map(NUMBER.fullmatch, cells)) and not titled


def _is_row(line: str, header: Header) -> bool:
    cells = next(split([line[:_LONGEST]], header.delimiter), [])
    return len(cells) >= len(header.places) and any(NUMBER.fullmatch(cell.strip()) for cell in cells)


def _uncommented(line: str) -> str:
    line = line[:_LONGEST]
    return COMMENT.sub("", line, count=1) if COMMENT.match(line) else line
