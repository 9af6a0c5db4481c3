from pathlib import Path

from warmdense.files.stored import save_json
from warmdense.learning.nested import FINAL, train_fold
from warmdense.learning.search import Search
from warmdense.learning.tables import load_table
from warmdense.learning.training import dedicate_process
from warmdense.study.job import job

with job(snakemake) as settings:
    dedicate_process(snakemake.params.compiled)
    network, fold = snakemake.wildcards.network, snakemake.wildcards.fold
    ensemble, trials = train_fold(
        load_table(snakemake.input.table),
        network,
        FINAL if fold == "final" else int(fold),
        Search(**settings["search"], features=settings["features"][network]),
        settings["seed"],
        settings["members"],
        settings["averaged_fraction"],
        Path(snakemake.params.checkpoints),
    )
    ensemble.save(snakemake.output.ensemble)
    save_json({"trials": trials}, snakemake.output.trials, "trials")
