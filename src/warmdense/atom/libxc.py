"""Any LDA or GGA of libxc, through pylibxc."""

import atexit
from functools import cache
from typing import Any

import numpy as np

from warmdense.arrays import Floats
from warmdense.atom.radial.grid import Grid
from warmdense.atom.xc import BUILT_IN, Functional, PerdewWang, XcField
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
        names = [part.strip() for part in SHORT_NAMES.get(name, name).split("+")]
        self._parts = {spins: [_load(part, spins) for part in names] for spins in (1, 2)}
        atexit.register(self._parts.clear)  # pylibxc's destructor fails once its module is gone
        self.uses_gradient = any(_is_gga(part) for part in self._parts[1])
        self.uses_temperature = any("T" in part.get_ext_param_names() for part in self._parts[1])

    def field(self, density: Floats, temperature: float, grid: Grid | None = None) -> XcField:
        """v = d(n f)/dn - div[d(n f)/d(n')]."""
        density = np.maximum(density, 0)
        if grid is None or not self.uses_gradient:
            return XcField(*self._local(density, np.zeros_like(density), temperature)[:2])
        slope = np.array([grid.derivative(row) for row in density])
        fade = density**2 / (density**2 + _THIN**2)
        energy, potential, flux = self._local(density, fade * slope, temperature)
        potential += flux * slope * 2 * density * _THIN**2 / (density**2 + _THIN**2) ** 2
        divergence = np.array([grid.derivative(row) + 2 * row / grid.r for row in fade * flux])
        return XcField(energy, potential - divergence, (fade * flux)[:, -1])

    def _local(self, density: Floats, slope: Floats, temperature: float) -> tuple[Floats, Floats, Floats]:
        spins, size = density.shape
        energy, potential, flux = np.zeros(size), np.zeros_like(density), np.zeros_like(density)
        sigma = slope**2 if spins == 1 else slope[[0, 0, 1]] * slope[[0, 1, 1]]
        for part in self._parts[spins]:
            names = part.get_ext_param_names()
            if "T" in names:  # libxc would silently use T = 0
                defaults = zip(names, part.get_ext_param_default_values(), strict=True)
                part.set_ext_params([temperature if name == "T" else value for name, value in defaults])
            result = part.compute({"rho": density.T.ravel(), "sigma": sigma.T.ravel()})
            energy += result["zk"].ravel()
            potential += result["vrho"].reshape(size, spins).T
            if _is_gga(part):
                by_sigma = result["vsigma"].reshape(size, -1).T
                flux += 2 * by_sigma[::2] * slope + (by_sigma[1] * slope[::-1] if spins == 2 else 0)
        return energy, potential, flux


def _is_gga(part: Any) -> bool:
    return bool(part.get_family() == 2)


def _load(name: str, spins: int) -> Any:
    try:
        import pylibxc
    except ImportError:
        raise InputError(
            f"the functional {name!r} needs conda-forge's pylibxc; only {BUILT_IN!r} is built in"
        ) from None
    try:
        part = pylibxc.LibXCFunctional(name, spins)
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
