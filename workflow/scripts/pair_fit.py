from warmdense.pair.api import fit_pair
from warmdense.pair.cases import load_case
from warmdense.study.job import job

with job(snakemake) as settings:
    case = load_case(snakemake.wildcards.case, snakemake.params.gas, *snakemake.input.points)
    fit = fit_pair(case.r, case.v, **settings, zero_K=0.0 if case.gas else None, progress=True)
    fit.save(snakemake.output.fit)
    fit.save_lammps(snakemake.output.table)
