from warmdense.crystal.ladder import energy_steps, volumes
from warmdense.crystal.lattices import LATTICES
from warmdense.crystal.plan import solid_volume
from warmdense.elements import periodic_table
from warmdense.files.columns import save_columns
from warmdense.study.job import job

with job(snakemake):
    member = periodic_table()[snakemake.wildcards.symbol]
    ladder = volumes(member.z, solid_volume(member))
    steps = energy_steps(member.z, LATTICES[snakemake.wildcards.lattice], ladder)
    labels = {
        "element": [member.symbol] * len(ladder),
        "lattice": [snakemake.wildcards.lattice] * len(ladder),
    }
    save_columns(labels | {"volume_bohr3": ladder, "energy_step_Ha": steps}, snakemake.output[0], "ladder")
