"""Writing M-ANEOS's pair of SESAME-like files, for iSALE and pyKO: five 16-character words a line.

STD has the pressure (GPa), energy and free energy (MJ/kg). EXT has the entropy (MJ/K/kg), sound speed (cm/s),
heat capacity (MJ/K/kg) and a flag: 1 for one phase, and 2 for two.
"""

from datetime import date
from typing import TYPE_CHECKING

import numpy as np

from warmdense.tables.formats.digits import LEAST, widened, words
from warmdense.tables.formats.sesame import check_sesame, reference_state
from warmdense.tables.quantities import specific_entropy_J_kg_K

if TYPE_CHECKING:
    from warmdense.tables.table import Table

_DYN_CM2 = 1e10  # of a GPa


def aneos_text(table: "Table", extended: bool, number: int, reference_density_g_cc: float | None) -> str:
    check_sesame(0, number, reference_density_g_cc)
    nodes = {name: variable.to_numpy() for name, variable in table.dataset.variables.items()}
    entropy, heat_capacity = (
        1e-6 * specific_entropy_J_kg_K(table.material, nodes[name])
        for name in ("entropy_kB", "heat_capacity_kB")
    )
    energy, phases = nodes["specific_energy_MJ_kg"], 1.0 + nodes.get("two_phase", 0 * entropy)
    if extended:
        blocks = [entropy, np.fmax(1e5 * nodes["sound_speed_km_s"], LEAST), heat_capacity, phases]
    else:
        blocks = [nodes["pressure_GPa"], energy, energy - nodes["temperature_K"] * entropy]
    axes = [widened(nodes[name], 9) for name in ("density_g_cc", "temperature_K")]
    values = np.concatenate([[*map(len, axes)], *axes, np.transpose(blocks, (0, 2, 1)).ravel()])
    density, modulus, temperature = reference_state(table, reference_density_g_cc)
    today, material = float(f"{date.today():%y%m%d}"), table.material

    def lines(*numbers: float) -> list[str]:
        return words(np.array(numbers), "%16.8E", 5)

    header = [
        f" INDEX     MATID ={number:7d}   NWDS = {9:8d}",
        *lines(number, today, today, 1, 2, 201, 301, 5, len(values)),
        f" RECORD     TYPE ={201:5d}     NWDS = {5:8d}",
        *lines(material.mean_z, material.mean_mass_amu, density, modulus * _DYN_CM2, temperature),
        f" RECORD     TYPE ={301:5d}     NWDS = {len(values):8d}",
    ]
    return "\n".join(header + words(values, "%16.8E", 5)) + "\n"
