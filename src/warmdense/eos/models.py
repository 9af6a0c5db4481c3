"""From a material and a model's name to its free energy."""

from functools import lru_cache

from warmdense.arrays import Floats
from warmdense.elements import periodic_table
from warmdense.eos.elements import element_free_energy
from warmdense.eos.free_energy import FreeEnergy
from warmdense.errors import InputError
from warmdense.materials import Material

MODELS = ("fast", "atom")


def check_model(model: str) -> None:
    if model not in MODELS:
        raise InputError(f"unknown model {model!r}: choose from {', '.join(MODELS)}")


@lru_cache(maxsize=128)
def free_energy_of(material: Material, two_phase: str = "maxwell") -> FreeEnergy:
    """The fast model's."""
    first, *others = material.elements
    if two_phase != "maxwell":
        return free_energy_of(material).with_two_phase(two_phase)
    if not others and first is periodic_table().get(first.symbol) and first.symbol not in ("D", "T"):
        return element_free_energy(first.z)
    from warmdense.eos.compound import compound_free_energy

    return compound_free_energy(material)


def refined(
    fast: FreeEnergy,
    model: str,
    density_g_cc: Floats,
    temperature_eV: Floats,
    cores: int = 1,
    margin: int = 0,
) -> FreeEnergy:
    """The free energy of `model`. That of `atom` holds only near these states, which are flat arrays."""
    check_model(model)
    if model == "fast":
        return fast
    from warmdense.eos.fresh_atoms import FreshAtoms

    return FreshAtoms(fast, density_g_cc, temperature_eV, margin).solve(cores)
