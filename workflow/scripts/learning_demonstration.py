from warmdense.files.columns import save_columns
from warmdense.learning.callow.demonstration import TEST_ELEMENTS, TRAINING_ELEMENTS, demonstration_table
from warmdense.study.job import job

with job(snakemake):
    save_columns(demonstration_table(TRAINING_ELEMENTS), snakemake.output.training, "demonstration")
    save_columns(demonstration_table(TEST_ELEMENTS), snakemake.output.test, "demonstration")
