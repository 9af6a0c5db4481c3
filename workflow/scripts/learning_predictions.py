from warmdense.files.stored import load_json
from warmdense.learning.callow.evaluation import atomec_stress_pressures, held_out_pressure, subset_errors
from warmdense.learning.ensemble import Ensemble
from warmdense.learning.features import FEATURES
from warmdense.learning.search import best_of_each_subset
from warmdense.learning.tables import load_table, save_table
from warmdense.study.job import job

with job(snakemake) as settings:
    ensembles = {network: list(map(Ensemble.load, snakemake.input[network])) for network in FEATURES}
    for network, (*_, final) in ensembles.items():
        final.save(snakemake.output[network])
    for part in settings:
        table = load_table(snakemake.input[part])
        for network, (*folds, final) in ensembles.items():
            pressure = held_out_pressure(table, folds) if part == "training" else final.pressure_GPa(table)
            table[f"total_nn_{network}_GPa"] = pressure
        save_table(table | atomec_stress_pressures(table), snakemake.output[part])
    searches = [best_of_each_subset(load_json(path, "trials")["trials"]) for path in snakemake.input.trials]
    save_table(subset_errors([trial for search in searches for trial in search]), snakemake.output.subsets)
