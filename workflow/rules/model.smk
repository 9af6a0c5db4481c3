"""The shipped model: its weights, trained again, and the scores on its model card."""

MODELLED = f"{RESULTS}/model"
FPEOS_PRESSURES = data_file("eos/fpeos_elements.csv")
FPEOS_ENERGIES = [
    *(f"fpeos/{symbol}_EOS_09-18-20.txt" for symbol in ("H", "He", "C", "N", "Mg")),
    "fpeos/FPEOS_isotherm_points_Silicon.txt",
]

# Each way of holding states out, and the ensemble that it tests.
SPLITS = {"paper": "known_elements", "fresh": "known_elements", "elements": "new_elements"}


def training_minutes(ensemble, fits):
    design = config["model"][ensemble]
    return 5 + fits * design["members"] * design["steps"] * design["width"] / 5e6


def split_stamp(split):
    design = config["model"][SPLITS[split]]
    return stamp("model_held_out", f"model_held_out.{split}", split=split, design=design, seed=config["seed"])


SPLIT_STAMPS = {split: split_stamp(split) for split in SPLITS}


rule model_grid:
    input:
        stamp=stamp("model_grid"),
    output:
        points=f"{MODELLED}/grid_points.nc",
    resources:
        **needs(mem_mb=400, minutes=2),
    script:
        "../scripts/model_grid.py"


# Its densest nodes pass the average atom's validated range.
GRID_ATOMS = atoms_of("model-grid", rules.model_grid.output.points, extrapolate=True)


rule model_reference:
    input:
        stamp=stamp("model_reference"),
        atoms=atoms_of("model-fpeos", FPEOS_PRESSURES),
        pressures=FPEOS_PRESSURES,
        energies=lambda wildcards: [data_path(name) for name in FPEOS_ENERGIES],
        folds=data_file("eos/paper_aa_fpeos.csv"),
    output:
        reference=f"{MODELLED}/reference.nc",
    resources:
        **needs(mem_mb=800, minutes=5),
    script:
        "../scripts/model_reference.py"


rule model_held_out:
    input:
        stamp=lambda wildcards: SPLIT_STAMPS[wildcards.split],
        reference=rules.model_reference.output.reference,
        grid=GRID_ATOMS,
    output:
        predictions=f"{MODELLED}/held_out/{{split}}.nc",
    wildcard_constraints:
        split="|".join(SPLITS),
    resources:
        **needs(mem_mb=2000, minutes=training_minutes("known_elements", 5) + training_minutes("new_elements", 11)),
    script:
        "../scripts/model_held_out.py"


rule model_weights:
    input:
        stamp=stamp("model_weights", **config["model"], seed=config["seed"]),
        reference=rules.model_reference.output.reference,
        grid=GRID_ATOMS,
        left_out=f"{MODELLED}/held_out/elements.nc",
    output:
        atom=f"{MODELLED}/weights/atom.json",
        fast=f"{MODELLED}/weights/fast.json",
    resources:
        **needs(mem_mb=2000, minutes=training_minutes("known_elements", 1) + training_minutes("new_elements", 1)),
    script:
        "../scripts/model_weights.py"


rule model_scores:
    input:
        **{split: f"{MODELLED}/held_out/{split}.nc" for split in SPLITS},
        stamp=stamp("model_scores"),
        reference=rules.model_reference.output.reference,
    output:
        table=report(f"{MODELLED}/scores.csv", caption="../report/model_scores.rst", category="Model"),
        errors=f"{MODELLED}/errors.nc",
    resources:
        **needs(mem_mb=800, minutes=5),
    script:
        "../scripts/model_scores.py"


rule model_beryllium:
    input:
        stamp=stamp("model_beryllium"),
        atom=rules.model_weights.output.atom,
        fast=rules.model_weights.output.fast,
        atoms=atoms_of("model-beryllium", data_file("eos/beryllium.csv")),
        pressures=data_file("eos/beryllium.csv"),
    output:
        table=report(f"{MODELLED}/beryllium.csv", caption="../report/model_beryllium.rst", category="Model"),
    resources:
        **needs(mem_mb=800, minutes=5),
    script:
        "../scripts/model_beryllium.py"


rule model_figure:
    input:
        stamp=stamp("model_figure"),
        errors=rules.model_scores.output.errors,
    output:
        figure=report(f"{MODELLED}/errors.png", caption="../report/model_errors.rst", category="Model"),
    resources:
        **needs(mem_mb=600, minutes=5),
    script:
        "../scripts/model_figure.py"


SHOWN["model"] = [rules.model_scores.output.table, *rules.model_beryllium.output, *rules.model_figure.output]
TARGETS["model"] = [*rules.model_weights.output, *SHOWN["model"]]


rule model:
    input:
        TARGETS["model"],
