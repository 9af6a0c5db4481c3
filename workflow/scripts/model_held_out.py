from warmdense.eos.training.validation import Lesson
from warmdense.files.columns import load_columns, save_columns
from warmdense.learning.training import dedicate_process
from warmdense.study.job import job

with job(snakemake) as settings:
    dedicate_process()
    lesson = Lesson.of(load_columns(snakemake.input.reference, "reference"), settings)
    save_columns(lesson.held_out(snakemake.wildcards.split), snakemake.output[0], "held out")
