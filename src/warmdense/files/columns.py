"""Writing named columns as CSV or netCDF."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TextIO

import numpy as np
from numpy.typing import ArrayLike, NDArray

from warmdense.arrays import Columns
from warmdense.files.atomic import atomic_path
from warmdense.files.stored import load_netcdf, save_netcdf

SUFFIXES = (".csv", ".nc")
_ROWS_AT_A_TIME = 10_000


def save_columns(
    columns: Mapping[str, ArrayLike], path: str | Path, kind: str, settings: Mapping[str, Any] | None = None
) -> None:
    """Write netCDF, with the dimension `row`, if `path` ends in .nc, and CSV otherwise."""
    if Path(path).suffix.lower() == ".nc":
        import xarray as xr

        dataset = xr.Dataset({name: ("row", np.ravel(values)) for name, values in columns.items()})
        save_netcdf(dataset, path, kind, settings)
    else:
        with atomic_path(path) as temporary, temporary.open("w", newline="", encoding="utf-8") as stream:
            write_csv(columns, stream)


def load_columns(path: str | Path, kind: str) -> Columns:
    """What `save_columns` wrote as netCDF."""
    return {str(name): values.to_numpy() for name, values in load_netcdf(path, kind).items()}


def write_csv(columns: Mapping[str, ArrayLike], stream: TextIO) -> None:
    """Ten significant digits; a missing number is an empty cell."""
    arrays = [np.ravel(values) for values in columns.values()]
    stream.write(",".join(map(_as_text, columns)) + "\n")
    for start in range(0, len(arrays[0]), _ROWS_AT_A_TIME):
        formats, cells = zip(*(_cells(a[start : start + _ROWS_AT_A_TIME]) for a in arrays), strict=True)
        stream.write("".join(map((",".join(formats) + "\n").__mod__, zip(*cells, strict=True))))


def _cells(values: NDArray[Any]) -> tuple[str, list[Any]]:
    """A format and its values. One format for a whole row takes half the time of one for each cell."""
    cells = values.tolist()
    if values.dtype.kind != "f":
        texts = {cell: _as_text(cell) for cell in set(cells) if isinstance(cell, str)}
        return "%s", [texts.get(cell, cell) for cell in cells]
    if np.isnan(values).any():
        return "%s", ["" if cell != cell else f"{cell:.10g}" for cell in cells]
    return "%.10g", cells


def _as_text(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula; a leading apostrophe keeps it text."""
    text = "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
    return '"' + text.replace('"', '""') + '"' if re.search(r'[,;"\t\r\n]', text) else text
