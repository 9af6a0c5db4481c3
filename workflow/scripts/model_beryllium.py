from warmdense.eos.atom_model import AtomModel
from warmdense.eos.fast_model import FastModel
from warmdense.eos.reference import load_columns, read_reference
from warmdense.eos.scores import held_back_table
from warmdense.files.columns import save_columns
from warmdense.study.job import job

with job(snakemake):
    reference = read_reference(load_columns(snakemake.input.atoms, "atoms"), snakemake.input.pressures)
    models = AtomModel.load(snakemake.input.atom), FastModel.load(snakemake.input.fast)
    save_columns(held_back_table("beryllium", reference, *models), snakemake.output.table, "scores")
