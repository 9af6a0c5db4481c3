"""Type names shared by the whole package."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

# Named arrays of one shape: what the Python function behind a command returns.
Columns = dict[str, NDArray[Any]]
