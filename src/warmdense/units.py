"""Constants (CODATA 2018) and quantities with units.

Inside the package everything is in Hartree atomic units. `HARTREE_EV` reads "one hartree, in eV".
"""

import math
import re

from warmdense.errors import InputError

BOHR_ANGSTROM = 0.529177210903
BOHR_CM = BOHR_ANGSTROM * 1e-8
HARTREE_EV = 27.211386245988
HARTREE_J = 4.3597447222071e-18
BOLTZMANN_J_K = 1.380649e-23
HARTREE_K = HARTREE_J / BOLTZMANN_J_K
EV_K = HARTREE_K / HARTREE_EV
AMU_G = 1.66053906660e-24
AMU_ELECTRON_MASSES = 1822.888486209
AVOGADRO = 6.02214076e23
ATOMIC_PRESSURE_GPA = HARTREE_J / (BOHR_CM * 1e-2) ** 3 * 1e-9

_TEMPERATURE_UNITS_EV = {"k": 1 / EV_K, "ev": 1.0, "kev": 1e3, "ha": HARTREE_EV}


def parse_positive(text: str, name: str) -> float:
    """The positive, finite number that `text` spells; `name` is for the error."""
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 < value < math.inf:
        raise InputError(f"{name} must be a positive, finite number, not {text!r}")
    return value


def parse_temperature_eV(text: str) -> float:
    """A temperature typed with its unit (K, eV, keV or Ha), in eV.

    >>> parse_temperature_eV("2 keV")
    2000.0
    """
    match = re.fullmatch(r"\s*(.+?)\s*(keV|eV|K|Ha)\s*", text, re.IGNORECASE)
    if not match or match[1][-1] in "mM":
        raise InputError(f"temperature {text!r} needs one of the units K, eV, keV or Ha, as in 10eV or 1e5K")
    return parse_positive(match[1], "temperature") * _TEMPERATURE_UNITS_EV[match[2].lower()]
