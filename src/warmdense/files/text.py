"""The one reader of users' delimited text.

Cells are separated by commas, semicolons, tabs, bars or spaces. Titles above the header, comment lines and
empty rows are skipped. A name matches in any case and punctuation: `Density (g/cc)` is `density_g_cc`.
"""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

import charset_normalizer
import numpy as np
from numpy.typing import NDArray

from warmdense.arrays import Floats, Ints
from warmdense.errors import InputError
from warmdense.files.numbers import NUMBER, has_decimal_commas, parse_numbers

MAX_BYTES = 500_000_000
MAX_ROWS = 5_000_000
MAX_COLUMNS = 1000
MAX_TITLE_LINES = 500

_DELIMITERS = (";", "\t", "|", ",", "  ", " ")
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252"]
# A spreadsheet's #N/A or #VALUE! is a bad cell, not a comment.
_COMMENT = re.compile(r"""[\s"]*(?:#(?!N/A|[A-Z/0]+[!?])|%|!|//|```)+""")
_BLANK = re.compile(r"""[\s,;|"]*$|[\s,;|:+=-]*(---|===)[\s,;|:+=-]*$""")


@dataclass
class TextTable:
    """The cells of a file. `faults` gives the cause for each row that could not be split into columns."""

    path: str | Path
    header: list[str]
    cells: NDArray[np.object_]
    lines: Ints
    faults: dict[int, str]
    title: list[str]
    decimal_commas: bool = False

    def __len__(self) -> int:
        return len(self.lines)

    def find(self, *names: str) -> str | None:
        """Which of these alternative names the file has, if any. It may not have two."""
        found = [name for name in names if _key(name) in map(_key, self.header)]
        if len({_key(name) for name in found}) > 1:
            raise InputError(f"{self.path} has both {found[0]} and {found[-1]}: keep one of these columns")
        return found[0] if found else None

    def others(self, *names: str) -> list[str]:
        """The header's names that are none of these, and that stand once."""
        keys, known = [_key(name) for name in self.header], {"", *map(_key, names)}
        return [name for name in self.header if _key(name) not in known and keys.count(_key(name)) == 1]

    def column(self, name: str) -> NDArray[np.object_]:
        places = [place for place, cell in enumerate(self.header) if _key(cell) == _key(name)]
        if len(places) != 1:
            raise InputError(f"{self.path} needs one column {name}, and has {len(places)}")
        return self.cells[:, places[0]]

    def text(self, name: str) -> NDArray[np.str_]:
        """A column of names, stripped and cut to 64 characters."""
        return np.array([cell.strip()[:64] for cell in self.column(name)], dtype=str)

    def parse(self, name: str) -> tuple[Floats, dict[int, str]]:
        """A column's numbers, with NaN in each bad row, and those rows' causes."""
        values, causes = parse_numbers(self.column(name), self.decimal_commas)
        values[list(self.faults)] = np.nan
        return values, {row: f"{name} {cause}" for row, cause in causes.items()} | self.faults

    def numbers(self, name: str) -> Floats:
        """A column's finite numbers. A bad row is an error that gives its line."""
        values, causes = self.parse(name)
        if causes:
            raise self.error(min(causes), causes[min(causes)])
        return values

    def error(self, row: int, cause: str) -> InputError:
        return InputError(f"{self.path}, line {self.lines[row]}: {cause}")


def read_lines(path: str | Path, max_rows: int = MAX_ROWS) -> list[str]:
    """The decoded lines of a text file that is within the limits."""
    too_large = InputError(f"{path} is larger than the limit of {MAX_BYTES // 10**6} MB: split it")
    try:
        if Path(path).stat().st_size > MAX_BYTES:
            raise too_large
        with Path(path).open("rb") as stream:
            raw = stream.read(MAX_BYTES + 1)  # a pipe has no size
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(raw) > MAX_BYTES:
        raise too_large
    if max(raw.count(b"\n"), raw.count(b"\r")) > max_rows + MAX_TITLE_LINES:
        raise InputError(f"{path} has more rows than the limit of {max_rows:,}: split it")
    decoded = charset_normalizer.from_bytes(raw, cp_isolation=_ENCODINGS, threshold=10).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise InputError(f"{path} is not a text file: save it as CSV in UTF-8")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").split("\n")


def is_skipped(line: str) -> bool:
    """Whether a line is a comment, an empty row or a rule."""
    return not line[:1].isalnum() and bool(_BLANK.match(line) or _COMMENT.match(line))


def read_table(
    path: str | Path, *required: str | Sequence[str], headerless: bool = False, max_rows: int = MAX_ROWS
) -> TextTable:
    """Read a table that has each `required` column, given as a name or as alternative names.

    With `headerless`, a file of bare numbers is read too: its columns take the first name of each.
    """
    wanted = [(names,) if isinstance(names, str) else tuple(names) for names in required]
    lines = read_lines(path, max_rows)
    top = [line[:100_000] for line in lines[:MAX_TITLE_LINES]]
    start, delimiter, header, missing = _find_header(top, wanted)
    bare = _find_numbers(top, wanted) if missing and headerless else None
    if bare:
        start, delimiter, header = bare
    elif missing:
        lacking = ", and no column ".join(
            " or ".join(names[:8]) + " ..." * (len(names) > 8) for names in missing
        )
        bare_too = f", nor rows of {len(wanted)} numbers with one separator" if headerless else ""
        raise InputError(f"{path} has no column {lacking}{bare_too}")
    if len(header) > MAX_COLUMNS:
        raise InputError(f"{path} has more columns than the limit of {MAX_COLUMNS}")

    repeated = None if bare else lines[start - 1]
    kept = [n for n in range(start, len(lines)) if not is_skipped(lines[n]) and lines[n] != repeated]
    if len(kept) > max_rows or len(kept) * len(header) > MAX_BYTES // 4:
        raise InputError(f"{path} is past the limit of {max_rows:,} rows or {MAX_BYTES // 4:,} cells")
    if not kept:
        raise InputError(f"{path} has no rows below its header")
    table = TextTable(path, header, np.empty(0, dtype=object), np.array(kept) + 1, {}, lines[:start])
    _fill(table, [lines[n] for n in kept], delimiter)
    used = [table.column(name) for name in chain(*wanted) if table.find(name)]
    table.decimal_commas = any("," in "".join(cells) and has_decimal_commas(cells) for cells in used)
    if bare:
        _check_bare(table, wanted, delimiter)
    return table


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name).lower())


def _split(line: str, delimiter: str) -> list[str]:
    if delimiter.startswith(" "):
        cells = re.split(r"\s{2,}|\t" if delimiter == "  " else r"\s+", line.strip())
    else:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip().strip('"') for cell in cells]


def _find_header(
    lines: list[str], wanted: list[tuple[str, ...]]
) -> tuple[int, str, list[str], list[tuple[str, ...]]]:
    """The number, delimiter and cells of the line with most of the wanted names, and the names it lacks."""
    keys = [set(map(_key, names)) for names in wanted]
    best: tuple[int, str, list[str], list[tuple[str, ...]]] = (0, ",", [], wanted)
    plain = [(n, line) for n, line in enumerate(lines, 1) if not is_skipped(line)]
    # NumPy and gnuplot write the header as a comment.
    comments = [(n, line) for n, line in enumerate(lines, 1) if _COMMENT.match(line)]
    comments = [(n, _COMMENT.sub("", line, count=1)) for n, line in comments]
    for number, line in chain(plain, comments):
        for delimiter in _DELIMITERS:
            cells = _split(line, delimiter)
            present = set(map(_key, cells))
            missing = [names for names, known in zip(wanted, keys, strict=True) if not known & present]
            if not missing:
                below = next((text for n, text in plain if n > number), "")
                if _has_number(below, delimiter, len(cells)):  # else it may be a title that has the names too
                    return number, delimiter, cells, []
            if len(missing) < len(best[3]):
                best = (number, delimiter, cells, missing)
    return best


def _has_number(line: str, delimiter: str, width: int) -> bool:
    cells = line.split() if delimiter.startswith(" ") else _split(line, delimiter)
    return len(cells) >= width and any(map(NUMBER.fullmatch, cells))


def _find_numbers(lines: list[str], wanted: list[tuple[str, ...]]) -> tuple[int, str, list[str]] | None:
    """Where bare numbers start, their delimiter, and a header for them."""
    for start, line in enumerate(lines):
        for delimiter in (";", "\t", "|", " ", ",") if not is_skipped(line) else ():
            cells = _split(line, delimiter)
            filled = [place for place, cell in enumerate(cells) if cell][: len(wanted)]
            if len(filled) == len(wanted) and all(NUMBER.fullmatch(cells[place]) for place in filled):
                named = {place: names[0] for place, names in zip(filled, wanted, strict=True)}
                return start, delimiter, [named.get(place, "") for place in range(len(cells))]
    return None


def _check_bare(table: TextTable, wanted: list[tuple[str, ...]], delimiter: str) -> None:
    """Refuse bare numbers whose columns may not be the wanted ones in order."""
    advice = f"give it the header {' '.join(names[0] for names in wanted)}"
    above = _split(next((line for line in table.title[::-1] if not is_skipped(line)), ""), delimiter)
    if len(above) == len(table.header):
        titled = delimiter == " " and re.fullmatch(r"(?!nan|inf)[a-z]+\W?", above[0].lower())  # "Figure 3"
        if any(map(NUMBER.fullmatch, above)) and not titled:
            raise InputError(f"{table.path}: the first row, {' '.join(above)[:60]!r}, is not all numbers")
        for place, names in enumerate(wanted):
            if set(map(_key, names)) & set(map(_key, above[:place] + above[place + 1 :])):
                raise InputError(f"{table.path} has the unknown header {' '.join(above)[:60]!r}: {advice}")
    gaps = [place for place in range(table.header.index(wanted[-1][0])) if not table.header[place]]
    if "".join(table.cells[:, gaps].ravel().tolist()).strip():
        raise InputError(f"{table.path}: the first row has an empty cell")
    if sum(bool(cell.strip()) for cell in table.cells[0]) > len(wanted):
        if delimiter == "," and "." not in "".join(table.cells.ravel().tolist()):
            raise InputError(f"{table.path} seems to have decimal commas between commas: use decimal points")
        if (np.diff(table.parse(wanted[0][0])[0]) == 1).all():
            raise InputError(f"{table.path} has no header and starts with a row number: {advice}")


def _fill(table: TextTable, lines: list[str], delimiter: str) -> None:
    """Split the lines into the table's cells."""
    width = len(table.header)
    starts: list[int] = []
    rows = _spaced(lines, width) if delimiter[0] == " " else _delimited(table, lines, delimiter, starts)
    blocks, done = [], 0
    # Small blocks go into arrays at once, as a million live lists would keep the garbage collector busy.
    while block := list(islice(rows, 500)):
        for place, cells in enumerate(block):
            if len(cells) != width:
                if not _is_harmless(cells, width, delimiter):
                    hint = " (decimal commas?)" if delimiter == "," and len(cells) > width else ""
                    table.faults[done + place] = f"the row has {len(cells)} cells for {width} columns{hint}"
                block[place] = (cells + [""] * width)[:width]
        blocks.append(np.array(block, dtype=object))
        done += len(block)
    table.cells = np.concatenate(blocks)
    if starts:
        table.lines = table.lines[starts]


def _is_harmless(cells: list[str], width: int, delimiter: str) -> bool:
    """Whether a row of the wrong length can differ only by empty cells at its end."""
    if delimiter[0] == " " or "".join(cells[width:]).strip():
        return False
    return len(cells) < width or delimiter != "," or "." in "".join(cells)


def _delimited(table: TextTable, lines: list[str], delimiter: str, starts: list[int]) -> Iterator[list[str]]:
    """Each row's cells. `starts` gains each row's first line, as a quoted cell can span several."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    start = 0
    try:
        for cells in reader:
            starts.append(start)
            start = reader.line_num
            yield cells
    except csv.Error as error:
        raise table.error(start, f"a quoted cell is malformed or too long ({error})") from None


def _spaced(lines: Iterable[str], width: int) -> Iterator[Any]:
    for line in lines:
        cells = line.split()
        if len(cells) != width or '"' in line:
            bare = line.partition(" #")[0]
            quoted = [cell.strip('"') for cell in re.findall(r'"[^"]*"|\S+', bare)]
            cells = next((c for c in (quoted, _split(bare, "  ")) if len(c) == width), quoted)
        yield cells
