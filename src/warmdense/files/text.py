"""The one reader of users' tables, in delimited text or a spreadsheet."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from warmdense.arrays import Floats, Ints
from warmdense.errors import InputError
from warmdense.files.headers import Header, bare_header, find_header, readings
from warmdense.files.headings import Heading
from warmdense.files.lines import COMMENT, MAX_BYTES, MAX_ROWS, is_skipped, read_lines, split
from warmdense.files.numbers import has_decimal_commas, parse_numbers
from warmdense.materials import MAX_LETTERS
from warmdense.units import folded

MAX_COLUMNS = 1000

Wanted = Heading | str | Sequence[str]  # a heading, a name, or alternative names


@dataclass
class TextTable:
    """The cells of a file. `faults` gives the cause for each row that could not be split into columns."""

    path: str | Path
    head: Header
    lines: Ints
    cells: NDArray[np.object_] = field(init=False)
    faults: dict[int, str] = field(default_factory=dict)
    decimal_commas: bool = False

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def header(self) -> list[str]:
        return self.head.cells

    def places(self, wanted: Wanted) -> dict[int, str]:
        """Each column of this kind, and its unit."""
        heading = _heading(wanted)
        return self.head.places.get(heading) or heading.places(self.header)

    def find(self, wanted: Wanted) -> bool:
        return bool(self.places(wanted))

    def others(self, *wanted: Wanted) -> list[str]:
        """The header's names that are none of these, and that stand once."""
        keys, known = [*map(folded, self.header)], {place for each in wanted for place in self.places(each)}
        return [
            name
            for n, name in enumerate(self.header)
            if n not in known and keys[n] and keys.count(keys[n]) == 1
        ]

    def column(self, wanted: Wanted) -> NDArray[np.object_]:
        return self.cells[:, self._only(wanted)[0]]

    def unit(self, wanted: Wanted) -> str:
        return self._only(wanted)[1]

    def text(self, wanted: Wanted) -> NDArray[np.str_]:
        """A column of names, stripped. One that is too long for a material is cut, and stays too long."""
        return np.array([cell.strip()[: MAX_LETTERS + 1] for cell in self.column(wanted)], dtype=str)

    def parse(self, wanted: Wanted) -> tuple[Floats, dict[int, str]]:
        """A column's numbers in its quantity's own unit, with NaN in each bad row, and those rows' causes."""
        (place, unit), quantity = self._only(wanted), _heading(wanted).quantity
        values, causes = self.parse_place(place)
        return quantity.convert(values, unit) if quantity and unit else values, causes

    def parse_place(self, place: int) -> tuple[Floats, dict[int, str]]:
        """`parse`, with the numbers as the file has them."""
        values, causes = parse_numbers(self.cells[:, place], self.decimal_commas)
        values[list(self.faults)] = np.nan
        return values, {row: f"{self.header[place]} {cause}" for row, cause in causes.items()} | self.faults

    def numbers(self, wanted: Wanted) -> Floats:
        """A column's finite numbers. A bad row is an error that gives its line."""
        values, causes = self.parse(wanted)
        if causes:
            raise self.error(min(causes), causes[min(causes)])
        return values

    def error(self, row: int, cause: str) -> InputError:
        return InputError(f"{self.path}, line {self.lines[row]}: {cause}")

    def _only(self, wanted: Wanted) -> tuple[int, str]:
        places = self.places(wanted)
        if len(places) > 1:
            first, *_, last = (self.header[place] for place in places)
            raise InputError(f"{self.path} has both {first} and {last}: keep one of these columns")
        if not places:
            raise InputError(f"{self.path} has no column {_heading(wanted)}")
        return next(iter(places.items()))


def read_table(path: str | Path, *required: Wanted, max_rows: int = MAX_ROWS) -> TextTable:
    """Read a table that has each `required` column. Titles, comment lines and empty rows are skipped."""
    return table_of(path, read_lines(path, max_rows), *required, max_rows=max_rows)


def table_of(
    path: str | Path, lines: list[str], *required: Wanted, headerless: bool = False, max_rows: int = MAX_ROWS
) -> TextTable:
    """`read_table` on a file's lines. With `headerless`, bare numbers are the required columns in order."""
    wanted = [*map(_heading, required)]
    head = find_header(lines, wanted)
    head = (head.missing and headerless and bare_header(lines, wanted)) or head
    if head.missing:
        lacking = ", and no column ".join(map(str, head.missing))
        advice = "; a name or symbol with any unit will do" * any(each.quantity for each in head.missing)
        raise InputError(f"{path} has no column {lacking}{advice}")

    repeated = set(lines[: head.start])
    kept = [n for n in range(head.start, len(lines)) if not is_skipped(lines[n]) and lines[n] not in repeated]
    if len(kept) > max_rows or len(head.cells) > MAX_COLUMNS or len(kept) * len(head.cells) > MAX_BYTES // 4:
        limits = f"{max_rows:,} rows, {MAX_COLUMNS} columns or {MAX_BYTES // 4:,} cells"
        raise InputError(f"{path} is past the limit of {limits}")
    if not kept:
        raise InputError(f"{path} has no rows below its header")
    table = TextTable(path, head, np.array(kept) + 1)
    _fill(table, [lines[n] for n in kept])
    used = [table.cells[:, place] for units in head.places.values() for place in units]
    table.decimal_commas = any("," in "".join(cells) and has_decimal_commas(cells) for cells in used)
    _refuse_second_header(table, lines)
    return table


def _heading(wanted: Wanted) -> Heading:
    return (
        wanted
        if isinstance(wanted, Heading)
        else Heading((wanted,) if isinstance(wanted, str) else tuple(wanted))
    )


def _refuse_second_header(table: TextTable, lines: list[str]) -> None:
    """One may be a whole header above the first, a comment below it, or a row that has no number."""
    head = table.head
    measured = [place for heading, units in head.places.items() if heading.quantity for place in units]
    if not measured:
        return
    numberless = list(parse_numbers(table.cells[:, measured[0]], table.decimal_commas)[1])
    below = {*(table.lines[numberless] - 1).tolist()}
    skipped = np.ones(len(lines), dtype=bool)
    skipped[: head.start] = skipped[table.lines - 1] = False
    below |= {n for n in np.flatnonzero(skipped).tolist() if COMMENT.match(lines[n])}
    wrong = [n for line, n in {lines[n]: n for n in below}.items() if head.is_contradicted(line)]
    for n, line in enumerate(lines[: head.start]):
        wrong += [
            n for other in readings(line, n, list(head.places)) if not other.missing and head.differs(other)
        ]
    if wrong:
        raise InputError(
            f"{table.path}, line {min(wrong) + 1}: {lines[min(wrong)].strip()[:80]!r} is a second header, "
            "with other units or columns: give the file one header, or split it"
        )


def _fill(table: TextTable, lines: list[str]) -> None:
    """Split the lines into the table's cells."""
    width, delimiter = len(table.header), table.head.delimiter
    rows, blocks, done = split(lines, delimiter, width), [], 0
    longest = csv.field_size_limit()
    if delimiter != " " and any('"' in line or len(line) > longest for line in lines):
        rows = _numbered(table, rows)
    # Small blocks go into arrays at once, as a million live lists would keep the garbage collector busy.
    while block := list(islice(rows, 500)):
        for place, cells in enumerate(block):
            if len(cells) != width:
                if not _is_harmless(cells, width, delimiter):
                    hint = " (decimal commas?)" * (delimiter == "," and len(cells) > width)
                    table.faults[done + place] = f"the row has {len(cells)} cells for {width} columns{hint}"
                block[place] = (cells + [""] * width)[:width]
        blocks.append(np.array(block, dtype=object))
        done += len(block)
    table.cells = np.concatenate(blocks)


def _numbered(table: TextTable, reader: Any) -> Iterator[list[str]]:
    """The rows of a csv.reader. The table keeps each one's first line, as a quoted cell can span several."""
    starts = [0]
    try:
        for cells in reader:
            starts.append(reader.line_num)
            yield cells
    except csv.Error as error:
        raise table.error(starts[-1], f"a quoted cell is malformed or too long ({error})") from None
    table.lines = table.lines[starts[:-1]]


def _is_harmless(cells: list[str], width: int, delimiter: str) -> bool:
    """Whether a row of the wrong length can differ only by empty cells at its end."""
    if delimiter == " " or "".join(cells[width:]).strip():
        return False
    return len(cells) < width or delimiter != "," or "." in "".join(cells)
