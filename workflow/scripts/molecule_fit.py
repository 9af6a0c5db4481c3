from dataclasses import asdict

import numpy as np

from warmdense.arrays import rows_to_columns
from warmdense.datasets.measurements import read_deuterium, read_hydrogen_helium, read_shocks
from warmdense.eos.training import diatomic
from warmdense.files.columns import load_columns, save_columns
from warmdense.shocks.compound_scores import every_other
from warmdense.study.job import job

with job(snakemake):
    given = snakemake.input
    reference, shocks = load_columns(given.reference, "reference"), read_shocks(given.shocks)
    own = np.flatnonzero(shocks["material"] == "D2")
    shots = own[~every_other(shocks["up_km_s"][own])]
    hydrogen = diatomic.fitted_molecule(
        "H",
        diatomic.against_fpeos(reference, "H"),
        diatomic.against_monte_carlo(read_deuterium(given.deuterium)),
        diatomic.against_hydrogen_helium(read_hydrogen_helium(given.jupiter)),
        diatomic.against_shocks(
            *(shocks[name][shots] for name in ("initial_density_g_cc", "up_km_s", "us_km_s"))
        ),
    )
    nitrogen = diatomic.fitted_molecule("N", diatomic.against_fpeos(reference, "N"))
    rows = [{"element": "H", **asdict(hydrogen)}, {"element": "N", **asdict(nitrogen)}]
    save_columns(rows_to_columns(rows), snakemake.output[0], "molecules")
