"""Named arrays in a JSON file, as base64 of little-endian single precision.

Opening a netCDF file would add most of a second to every `warmdense eos`.
"""

from base64 import b64decode, b64encode
from pathlib import Path

import numpy as np

from warmdense.arrays import Columns
from warmdense.files.stored import load_json, save_json


def save_arrays(arrays: Columns, path: str | Path, kind: str) -> None:
    packed = {
        name: {"shape": values.shape, "float32": b64encode(values.astype("<f4").tobytes()).decode()}
        for name, values in arrays.items()
    }
    save_json({"arrays": packed}, path, kind)


def load_arrays(path: str | Path, kind: str) -> Columns:
    return {
        name: np.frombuffer(b64decode(array["float32"]), "<f4").reshape(array["shape"]).astype(float)
        for name, array in load_json(path, kind)["arrays"].items()
    }
