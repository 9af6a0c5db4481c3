"""The named materials and the elements, as `warmdense materials` lists them."""

import numpy as np

from warmdense import materials
from warmdense.arrays import Columns, NamedArrays, rows_to_columns
from warmdense.elements import tabulated
from warmdense.eos import validity
from warmdense.eos.elements import HEAVIEST
from warmdense.eos.models import free_energy_of
from warmdense.eos.solids import checked_elements
from warmdense.forms import shipped_forms


def list_materials(*names: str) -> Columns:
    """A row for each of `names`, or for every named material: its state at rest, its range, and its checks.

    >>> print(list_materials("SiO2")["name"][0], list_materials("SiO2")["density_g_cc"][0])
    quartz 2.65
    """
    compounds = sorted([*shipped_forms(), *materials.SHIPPED_AS], key=str.lower)
    elements = {tabulated(z, "symbol"): tabulated(z, "name").lower() for z in range(1, HEAVIEST + 1)}
    rows = []
    for name in names or [*compounds, *elements]:
        model = free_energy_of(materials.material(name))
        substance, solid = model.material, model.solid
        rows.append(
            {
                "name": elements.get(str(substance), str(substance)),
                "formula": substance.form.formula if substance.form else substance.formula,
                "density_g_cc": float(f"{solid.density_g_cc:.4g}") if solid.estimated else solid.density_g_cc,
                "temperature_K": float(solid.temperature_K),
                "sound_speed_km_s": round(solid.sound_speed_km_s or np.nan, 3),
                "validated_range": validity.in_words(model),
                "checked_against": _checks(substance),
            }
        )
    return NamedArrays(rows_to_columns(rows))


def _checks(substance: materials.Material) -> str:
    own = substance.form.checked if substance.form else checked_elements().get(substance.formula)
    return own or "no data of its own"
