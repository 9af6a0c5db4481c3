"""The kinds of array that the whole package passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

# Named arrays of one shape: what the Python function behind a command returns.
Columns = dict[str, NDArray[Any]]


class NamedArrays(Columns):
    """Columns that show as one line for each name.

    >>> NamedArrays(element=np.array("Al"), density_g_cc=np.array([2.7, 5.4]))
    element       'Al'
    density_g_cc  [2.7, 5.4]
    """

    def __repr__(self) -> str:
        width = max(map(len, self), default=0)
        return "\n".join(f"{name:{width}}  {_brief(np.asarray(values))}" for name, values in self.items())


def _brief(values: NDArray[Any]) -> str:
    text = np.array2string(
        values.ravel() if values.ndim else values,
        max_line_width=1000,
        separator=", ",
        formatter={"float_kind": "{:.6g}".format},
        threshold=6,
    )
    return f"{text}, shape {values.shape}" if values.ndim > 1 or values.size > 6 else text


def rows_to_columns(rows: list[dict[str, Any]]) -> Columns:
    """A name that a row lacks gets NaN there."""
    names = dict.fromkeys(name for row in rows for name in row)
    return {name: np.array([row.get(name, np.nan) for row in rows]) for name in names}
