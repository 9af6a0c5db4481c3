from warmdense.files.columns import save_columns
from warmdense.pair.api import load_pair
from warmdense.pair.cases import load_case
from warmdense.pair.comparison import compare
from warmdense.study.job import job

with job(snakemake) as settings:
    cases = [load_case(name, gas, *snakemake.input[f"points_{name}"]) for name, gas in settings["gases"]]
    fits = [load_pair(path) for path in snakemake.input.fits]
    for name, table in compare(cases, fits, settings["generations"], settings["seed"]).items():
        save_columns(table, snakemake.output[name], f"pair_{name}")
