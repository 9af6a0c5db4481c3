"""Any LDA or GGA of libxc, through pylibxc."""

from functools import cache
from typing import Any

import numpy as np

from warmdense.arrays import Floats
from warmdense.atom.basis import Basis
from warmdense.atom.xc import BUILT_IN, Functional, PerdewWang, XcField
from warmdense.errors import InputError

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
        self.name = name
        self._parts = [_load(part.strip()) for part in SHORT_NAMES.get(name, name).split("+")]
        self.uses_gradient = any(_is_gga(part) for part in self._parts)

    def field(self, basis: Basis, density: Floats, temperature: float) -> XcField:
        density = np.maximum(density, 0)
        slope = basis.derivative(density)
        energy, potential, flux = np.zeros((3, basis.size))
        for part in self._parts:
            names = part.get_ext_param_names()
            if "T" in names:  # libxc would silently use T = 0
                defaults = part.get_ext_param_default_values()
                part.set_ext_params(
                    [temperature if n == "T" else d for n, d in zip(names, defaults, strict=True)]
                )
            result = part.compute({"rho": density, "sigma": slope**2})
            energy += result["zk"].ravel()
            potential += result["vrho"].ravel()
            if _is_gga(part):
                flux += 2 * result["vsigma"].ravel() * slope
        potential -= basis.derivative(flux) + 2 * flux / basis.r
        return XcField(energy, potential, flux[-1])

    def entropy(self, basis: Basis, density: Floats, temperature: float) -> float:
        colder, hotter = (
            self.field(basis, density, temperature * f).free_energy for f in (1 - 1e-4, 1 + 1e-4)
        )
        return float((density * basis.volumes) @ (colder - hotter) / (2e-4 * temperature))


def _is_gga(part: Any) -> bool:
    return bool(part.get_family() == 2)


def _load(name: str) -> Any:
    try:
        import pylibxc
    except ImportError:
        raise InputError(
            f"the functional {name!r} needs pylibxc from conda-forge (see envs/); only {BUILT_IN!r} is built in"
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
