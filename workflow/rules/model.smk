"""The learned correction, the elements' free energies, and their scores. The crystals and atoms are the package's."""

MODELLED = f"{RESULTS}/model"
LESSON = {"shared": config["model"]["new_elements"], "particular": config["model"]["known_elements"], "seed": config["seed"]}
SPLITS = ("fresh", "elements")
TRAINING_MINUTES = 5 + sum(d["members"] * d["steps"] * d["width"] for d in (LESSON["shared"], LESSON["particular"])) / 1e6

# Tables of first-principles states. Beryllium's is the test set.
REFERENCES = {"fpeos": data_file("eos/fpeos_elements.csv"), "beryllium": data_file("eos/beryllium.csv")}
FPEOS_ENERGIES = [
    *(f"fpeos/{symbol}_EOS_09-18-20.txt" for symbol in ("H", "He", "C", "N", "Mg")),
    "fpeos/FPEOS_isotherm_points_Silicon.txt",
]
REFERENCE_ATOMS = {
    (name, equation): atoms_of(f"model-{name}-{equation}", points, relativistic=equation == "dirac", pressures=["fd"])
    for name, points in REFERENCES.items()
    for equation in ("schroedinger", "dirac")
}


rule model_reference:
    input:
        stamp=stamp("model_reference"),
        pressures=lambda wildcards: REFERENCES[wildcards.table](wildcards),
        schroedinger=lambda wildcards: REFERENCE_ATOMS[wildcards.table, "schroedinger"],
        dirac=lambda wildcards: REFERENCE_ATOMS[wildcards.table, "dirac"],
        energies=lambda wildcards: [data_path(name) for name in FPEOS_ENERGIES if wildcards.table == "fpeos"],
        folds=lambda wildcards: data_path("eos/paper_aa_fpeos.csv") if wildcards.table == "fpeos" else [],
    output:
        f"{MODELLED}/reference/{{table,fpeos|beryllium}}.nc",
    resources:
        **needs(mem_mb=800, minutes=5),
    script:
        "../scripts/model_reference.py"


rule model_held_out:
    input:
        stamp=stamp("model_held_out", **LESSON),
        reference=f"{MODELLED}/reference/fpeos.nc",
    output:
        f"{MODELLED}/held_out/{{split}}.nc",
    wildcard_constraints:
        split="|".join(SPLITS),
    resources:
        **needs(mem_mb=2000, minutes=5 * TRAINING_MINUTES),
    script:
        "../scripts/model_held_out.py"


rule model_correction:
    input:
        stamp=stamp("model_correction", **LESSON),
        reference=f"{MODELLED}/reference/fpeos.nc",
    output:
        f"{MODELLED}/correction.nc",
    resources:
        **needs(mem_mb=2000, minutes=TRAINING_MINUTES),
    script:
        "../scripts/model_correction.py"


CALIBRATION = {
    "reference": f"{MODELLED}/reference/fpeos.nc",
    "left_out": f"{MODELLED}/held_out/elements.nc",
    "shocks": data_file("shocks/hugoniots.csv"),
}


rule model_elements:
    input:
        **CALIBRATION,
        stamp=stamp("model_elements"),
        correction=rules.model_correction.output[0],
    output:
        expand(f"{MODELLED}/elements/{{symbol}}.npz", symbol=solid_elements()),
    resources:
        **needs(mem_mb=1500, minutes=10),
    script:
        "../scripts/model_elements.py"


def model_table(name):
    return report(f"{MODELLED}/{name}.csv", caption=f"../report/model_{name}.rst", category="Model")


rule model_scores:
    input:
        **CALIBRATION,
        stamp=stamp("model_scores"),
        held_out=expand(rules.model_held_out.output, split=SPLITS),
        elements=rules.model_elements.output,
        beryllium=f"{MODELLED}/reference/beryllium.nc",
        isotherms=data_file("solids/isotherms_298K.csv"),
        boiling=data_file("solids/phase_points.csv"),
    output:
        **{name: model_table(name) for name in ("scores", "beryllium", "shocks", "isotherms", "boiling")},
        shots=f"{MODELLED}/shots.nc",
    resources:
        **needs(mem_mb=1500, minutes=10),
    script:
        "../scripts/model_scores.py"


rule model_figure:
    input:
        stamp=stamp("model_figure"),
        reference=f"{MODELLED}/reference/fpeos.nc",
        held_out=rules.model_scores.input.held_out,
        shots=rules.model_scores.output.shots,
    output:
        report(f"{MODELLED}/errors.png", caption="../report/model_errors.rst", category="Model"),
    resources:
        **needs(mem_mb=600, minutes=5),
    script:
        "../scripts/model_figure.py"


rule ship_model:
    """Replace the package's free energies of the elements."""
    localrule: True
    input:
        stamp=stamp("ship_files", "ship_files.elements", folder="eos/data/elements"),
        files=rules.model_elements.output,
    resources:
        **needs(mem_mb=300, minutes=2),
    script:
        "../scripts/ship_files.py"


SHOWN["model"] = TARGETS["model"] = [*rules.model_scores.output[:-1], *rules.model_figure.output]


rule model:
    input:
        TARGETS["model"],
