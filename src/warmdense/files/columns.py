"""Writing named columns as CSV or netCDF."""

import csv
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TextIO

import numpy as np
from numpy.typing import ArrayLike, NDArray

from warmdense.files.atomic import atomic_path
from warmdense.files.stored import save_netcdf

SUFFIXES = (".csv", ".nc")
_ROWS_AT_A_TIME = 50_000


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


def write_csv(columns: Mapping[str, ArrayLike], stream: TextIO) -> None:
    """Ten significant digits; a missing number is an empty cell."""
    arrays = [np.ravel(values) for values in columns.values()]
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(map(_as_text, columns))
    for start in range(0, len(arrays[0]), _ROWS_AT_A_TIME):
        writer.writerows(zip(*(_cells(a[start : start + _ROWS_AT_A_TIME]) for a in arrays), strict=True))


def _cells(values: NDArray[Any]) -> list[Any]:
    if values.dtype.kind == "f":
        return ["" if value != value else f"{value:.10g}" for value in values.tolist()]
    return [_as_text(value) if isinstance(value, str) else value for value in values.tolist()]


def _as_text(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula; a leading apostrophe keeps it text."""
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
