"""Any LDA or GGA of libxc, through pylibxc."""

import atexit
from functools import cache
from typing import Any

import numpy as np

from warmdense.arrays import Floats
from warmdense.atom.xc import BUILT_IN, Functional, Gradients, PerdewWang, XcField
from warmdense.errors import InputError

# Below this density the gradient terms fade out: at each extremum of a thin density they dig spurious wells.
_THIN = 1e-7

SHORT_NAMES = {
    "pbe": "gga_x_pbe+gga_c_pbe",
    "gdsmfb": "lda_xc_gdsmfb",
    "ksdt": "lda_xc_ksdt",
    "corrksdt": "lda_xc_corrksdt",
}


@cache
def functional(name: str) -> Functional:
    """The built-in `lda`, a short name such as `pbe`, or libxc's names joined by `+`."""
    name = name.strip().lower()
    return PerdewWang() if name == BUILT_IN else Libxc(name)


class Libxc:
    def __init__(self, name: str) -> None:
        self._parts = [_load(part.strip()) for part in SHORT_NAMES.get(name, name).split("+")]
        atexit.register(self._parts.clear)  # pylibxc's destructor fails once its module is gone
        self.uses_gradient = any(_is_gga(part) for part in self._parts)
        self.uses_temperature = any("T" in part.get_ext_param_names() for part in self._parts)

    def field(self, density: Floats, temperature: float, gradients: Gradients | None = None) -> XcField:
        """v = d(n f)/dn - div[d(n f)/d(n')]. The flux is differenced along n and n', not along the nodes."""
        if gradients is None:
            return XcField(*self._local(density, np.zeros_like(density), temperature)[:2])
        fade = density**2 / (density**2 + _THIN**2)
        first, second = fade * gradients.first, fade * gradients.second
        energy, potential, flux = self._local(density, first, temperature)
        length = np.abs(density) / (np.abs(first) + np.sqrt(np.abs(density * second)) + 1e-100)
        step = 1e-4 * np.clip(length, 1e-12, 1.0)
        behind, ahead = (
            self._local(density + h * first, first + h * second, temperature)[2] for h in (-step, step)
        )
        return XcField(energy, potential - (ahead - behind) / (2 * step) - 2 * flux / gradients.r, flux[-1])

    def _local(self, density: Floats, slope: Floats, temperature: float) -> tuple[Floats, Floats, Floats]:
        energy, potential, flux = np.zeros((3, len(density)))
        for part in self._parts:
            names = part.get_ext_param_names()
            if "T" in names:  # libxc would silently use T = 0
                defaults = zip(names, part.get_ext_param_default_values(), strict=True)
                part.set_ext_params([temperature if name == "T" else value for name, value in defaults])
            result = part.compute({"rho": np.maximum(density, 0), "sigma": slope**2})
            energy += result["zk"].ravel()
            potential += result["vrho"].ravel()
            if _is_gga(part):
                flux += 2 * result["vsigma"].ravel() * slope
        return energy, potential, flux


def _is_gga(part: Any) -> bool:
    return bool(part.get_family() == 2)


def _load(name: str) -> Any:
    try:
        import pylibxc
    except ImportError:
        raise InputError(
            f"the functional {name!r} needs conda-forge's pylibxc; only {BUILT_IN!r} is built in"
        ) from None
    try:
        part = pylibxc.LibXCFunctional(name, "unpolarized")
    except (KeyError, ValueError):
        raise InputError(f"libxc has no functional {name!r}") from None
    flags = pylibxc.flags
    needed = flags.XC_FLAGS_HAVE_EXC | flags.XC_FLAGS_HAVE_VXC | flags.XC_FLAGS_3D
    if (
        part.get_family() not in (flags.XC_FAMILY_LDA, flags.XC_FAMILY_GGA)
        or part.get_kind() == flags.XC_KINETIC
        or part.get_flags() & (needed | flags.XC_FLAGS_VV10) != needed
        or name.startswith("hyb_")
    ):
        raise InputError(
            f"{name!r} is not a three-dimensional exchange-correlation LDA or GGA with an energy"
        )
    return part
