from warmdense.arrays import rows_to_columns
from warmdense.datasets.fpeos import read_fpeos, read_hugoniot
from warmdense.datasets.measurements import read_shocks
from warmdense.files.columns import save_columns
from warmdense.files.text import read_table
from warmdense.shocks import compound_scores as scores
from warmdense.study.job import job


def numbers(path, *names):
    table = read_table(path, *names)
    return {name: table.numbers(name) for name in names}


with job(snakemake) as settings:
    given = snakemake.input
    rows = [*scores.shock_speeds(read_shocks(given.shocks))]
    rows += scores.quartz_temperatures(numbers(given.quartz, "us_km_s", "temperature_K"))
    for table in map(read_fpeos, given.tables):
        rows += scores.fpeos_pressures(table.material, table.columns)
    for formula, path in zip(settings["shocked"], given.hugoniots, strict=True):
        rows += scores.fpeos_hugoniot(formula, read_hugoniot(path))
    rows += scores.jupiter(numbers(given.jupiter, "rho_g_cc", "T_K", "P_GPa", "S_kB_electron"))
    save_columns(rows_to_columns(rows), snakemake.output.scores, "scores")
    save_columns(rows_to_columns([scores.deuterium_maximum()]), snakemake.output.deuterium, "scores")
