"""The free energies of the elements, as the package ships them."""

from functools import cache
from pathlib import Path

import numpy as np

from warmdense.elements import tabulated
from warmdense.eos.free_energy import FreeEnergy
from warmdense.errors import RangeError
from warmdense.files.arrays import load_arrays, save_arrays
from warmdense.materials import as_written

SHIPPED = Path(__file__).parent / "data/elements"
HEAVIEST = 92
_KIND = "free energy"
_SINGLE = ("electron_entropy", "ion_entropy", "ionisation")  # which `Recipe.finish` has rounded already


@cache
def element_free_energy(z: int) -> FreeEnergy:
    """At the standard atomic weight."""
    symbol = tabulated(z, "symbol")
    if z > HEAVIEST:
        raise RangeError(f"the equation of state covers hydrogen to uranium, and {symbol} is past them")
    return load_element(SHIPPED / f"{symbol}.npz")


def load_element(path: str | Path) -> FreeEnergy:
    return FreeEnergy.from_arrays(as_written(Path(path).stem), load_arrays(path, _KIND))


def save_element(free_energy: FreeEnergy, path: str | Path) -> None:
    arrays = free_energy.arrays()
    save_arrays(arrays | {name: arrays[name].astype(np.float32) for name in _SINGLE}, path, _KIND)
