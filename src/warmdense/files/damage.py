"""Telling a stored file from one whose bytes have changed.

A file carries a checksum of its content. Release 0.1.0 wrote none, but its tables say most things twice.
"""

import hashlib
import json
import re
import struct
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    import xarray as xr

CHECKSUM = "checksum"
_NEVER_ZERO = ("_GPa", "_Ha", "_MJ_kg", "_km_s", "gruneisen", "pressure_shift")
_HUGE = 1e40  # four in ten random numbers of 8 bytes are larger
_DEGREE = 5  # of the spline in a table of release 0.1.0


def json_checksum(content: Mapping[str, Any]) -> str:
    kept = {key: value for key, value in content.items() if key != CHECKSUM}
    return hashlib.sha256(json.dumps(kept, sort_keys=True).encode()).hexdigest()


def netcdf_checksum(file: Any) -> str:
    """Of an open netCDF4.Dataset's names, attributes and values, as stored."""
    digest = hashlib.sha256(_attributes(file))
    for name, variable in sorted(file.variables.items()):
        variable.set_auto_maskandscale(False)
        values = np.asarray(variable[...])
        digest.update(f"{name}{values.shape}".encode() + _attributes(variable))
        if values.dtype.kind in "OU":
            digest.update("\0".join(values.flat).encode())
        else:
            digest.update(values.astype(values.dtype.newbyteorder("<"), copy=False).tobytes())
    return digest.hexdigest()


def _attributes(owner: Any) -> bytes:
    names = sorted(set(owner.ncattrs()) - {CHECKSUM})
    return json.dumps([(name, np.ravel(owner.getncattr(name)).tolist()) for name in names]).encode()


def has_broken_heap(raw: bytes) -> bool:
    """Whether an object in one of HDF5's global heaps has lost its size. The library would loop for ever.

    The layout is that of the HDF5 file format specification, III.E: headers of 16 bytes that end in a size.
    """
    for heap in re.finditer(rb"GCOL\x01\0\0\0(.{8})", raw, re.DOTALL):
        place, end = heap.end(), min(heap.start() + int.from_bytes(heap[1], "little"), len(raw))
        while place + 16 <= end:
            index, size = struct.unpack_from("<H6xQ", raw, place)
            if index == 0 and size == 0:
                return True
            place += 16 + size + -size % 8 if index else size
    return False


def contradiction(dataset: "xr.Dataset") -> str | None:
    """What shows that a file with no checksum is damaged, if anything does."""
    if dataset.attrs["kind"] not in ("table", "atoms", "eos"):
        return None
    for name, variable in dataset.variables.items():
        zero = variable.values.ravel() == 0
        if str(name).endswith(_NEVER_ZERO) and (zero[1:] & zero[:-1]).any():
            return f"{name} has a run of zeros"
        if dataset.attrs["kind"] == "table" and variable.dtype == float and (abs(variable) > _HUGE).any():
            return f"{name} has impossibly large values"
    if {"spline_coefficients_Ha", "electron_free_energy_Ha"} <= set(dataset):
        with np.errstate(all="ignore"):
            return _table_contradiction(dataset)
    return None


def _table_contradiction(table: "xr.Dataset") -> str | None:
    """Each total is the electrons' part and the ions', and the electrons' free energy is the spline."""
    from scipy.interpolate import NdBSpline

    for name in map(str, table):
        if {f"electron_{name}", f"ion_{name}"} <= set(table):
            electrons, ions = table[f"electron_{name}"].values, table[f"ion_{name}"].values
            if not (abs(electrons + ions - table[name].values) <= 1e-8 * (abs(electrons) + abs(ions))).all():
                return f"{name} is not the sum of its parts"
    coefficients = table["spline_coefficients_Ha"]
    starts_and_steps = np.reshape(coefficients.attrs["knots"], (2, 2))
    knots = tuple(
        start + step * np.arange(-_DEGREE, size + 1)
        for (start, step), size in zip(starts_and_steps, coefficients.shape, strict=True)
    )
    axes = (np.log(table[axis].values) for axis in ("density_g_cc", "temperature_eV"))
    nodes = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1)
    spline, size = (NdBSpline(knots, c.values, _DEGREE)(nodes) for c in (coefficients, abs(coefficients)))
    scale = size + abs(table["ion_free_energy_Ha"].values)
    agrees = abs(spline - table["electron_free_energy_Ha"].values) <= 1e-8 * scale
    if not (agrees.all() and np.isfinite(coefficients).all() and coefficients.all()):
        return "its free energy does not give the values at its nodes"
    return None
