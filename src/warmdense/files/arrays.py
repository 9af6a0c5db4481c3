"""Named arrays in NumPy's own archive, for what the package ships: netCDF would slow every query."""

import zlib
from base64 import b64decode
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from warmdense.arrays import Columns
from warmdense.errors import InputError
from warmdense.files.atomic import atomic_path
from warmdense.files.stored import load_json

FORMAT_VERSION = 1


def save_arrays(arrays: Columns, path: str | Path, kind: str) -> None:
    with atomic_path(path) as temporary, temporary.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, kind=kind, format_version=FORMAT_VERSION, **arrays)


def load_arrays(path: str | Path, kind: str) -> Columns:
    """The archive's own checksums catch damage. Release 0.1.0 kept its arrays in JSON, as base64."""
    if Path(path).suffix == ".json":
        return {
            name: np.frombuffer(b64decode(array["float32"]), "<f4").reshape(array["shape"]).astype(float)
            for name, array in load_json(path, kind)["arrays"].items()
        }
    try:
        with np.load(path) as archive:
            arrays = dict(archive)
    except (OSError, ValueError, BadZipFile, zlib.error) as error:
        raise InputError(f"cannot read {path}: {error}") from None
    if (arrays.pop("kind", None), arrays.pop("format_version", None)) != (kind, FORMAT_VERSION):
        raise InputError(f"{path} is not a warmdense file of the kind {kind!r} and version {FORMAT_VERSION}")
    return arrays
