from warmdense.eos.training.validation import Lesson
from warmdense.files.columns import load_columns
from warmdense.learning.training import dedicate_process
from warmdense.study.job import job

with job(snakemake) as settings:
    dedicate_process()
    Lesson.of(load_columns(snakemake.input.reference, "reference"), settings).train().save(
        snakemake.output[0]
    )
