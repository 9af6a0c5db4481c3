"""From a user's file to its lines, and from lines to cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import charset_normalizer

from warmdense.errors import InputError

MAX_BYTES = 500_000_000
MAX_ROWS = 5_000_000
MAX_TITLE_LINES = 500
SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")

# A spreadsheet's #N/A or #VALUE! is a bad cell, not a comment.
COMMENT = re.compile(r"""[\s"]*(?:#(?!N/A|[A-Z/0]+[!?])|%|!|//|```)+""")

_BLANK = re.compile(r"""[\s,;|"]*$|[\s,;|:+=-]*(---|===)[\s,;|:+=-]*$""")
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252"]
_SNIFFER = csv.Sniffer()
_SNIFFER.preferred = [";", "\t", "|", ",", " "]  # the later ones also occur inside a cell
# Between spaces: quoted text, or a word with its unit, as in `T (keV)` or `T / keV`.
_WORD = re.compile(r'"[^"]*"|(?:\([^)]*\)|\[[^\]]*\]|\S)+(?: \([^)]*\)| \[[^\]]*\]| / \S+)?')


def read_lines(path: str | Path, max_rows: int = MAX_ROWS) -> list[str]:
    """The lines of a text file, or of a spreadsheet's first sheet with numbers, with tabs between cells."""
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
    if Path(path).suffix.lower() in SPREADSHEETS:
        return _sheet_lines(path, raw)
    if max(raw.count(b"\n"), raw.count(b"\r")) > max_rows + MAX_TITLE_LINES:
        raise InputError(f"{path} has more rows than the limit of {max_rows:,}: split it")
    decoded = charset_normalizer.from_bytes(raw, cp_isolation=_ENCODINGS, threshold=10).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise InputError(f"{path} is not a text file: save it as CSV in UTF-8, or as .xlsx")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").split("\n")


def _sheet_lines(path: str | Path, raw: bytes) -> list[str]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
        tables = [sheet.to_python(skip_empty_area=False) for sheet in sheets]
    except CalamineError as error:
        raise InputError(f"cannot read {path} as a spreadsheet: {error}") from None
    numeric = (rows for rows in tables if any(isinstance(cell, float) for row in rows for cell in row))
    rows = next(numeric, tables[0] if tables else [])
    csv.writer(text := io.StringIO(), delimiter="\t", lineterminator="\n").writerows(
        [" ".join(str(cell).split()) for cell in row] for row in rows
    )
    return text.getvalue().split("\n")


def is_skipped(line: str) -> bool:
    """Whether a line is a comment, an empty row or a rule."""
    return not line[:1].isalnum() and bool(_BLANK.match(line) or COMMENT.match(line))


def delimiter_of(line: str, among: str = ";\t|, ") -> str:
    """The separator of a line's cells. A line of one cell counts as separated by spaces."""
    return _SNIFFER.sniff(re.sub(r"""["'].*?["']""", "_", line) + " ", among).delimiter


def split(lines: Iterable[str], delimiter: str, width: int = 0) -> Iterator[list[str]]:
    """Each row's cells. In aligned text whose rows have `width` cells, a cell may hold single spaces."""
    if delimiter != " ":
        return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=bool(width))
    return (
        cells if len(cells := line.split()) == width and '"' not in line else _words(line, width)
        for line in lines
    )


def aligned_cells(line: str) -> list[str]:
    return [cell.strip('"') for cell in re.split(r"\s{2,}|\t", line.strip())]


def _words(line: str, width: int) -> list[str]:
    line = line.partition(" #")[0]
    aligned = aligned_cells(line)
    return aligned if len(aligned) == width else [word.strip('"') for word in _WORD.findall(line)]
