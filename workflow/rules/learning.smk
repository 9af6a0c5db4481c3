"""Callow et al.: features, a nested cross-validation with one job a fold, the final model and its test."""

LEARNING = config["learning"]
LEARNED = f"{RESULTS}/learning"
NETWORKS = ["aa", "no_aa"]
OUTER_FOLDS = [str(fold + 1) for fold in range(LEARNING["outer_folds"])]
SEARCH_SIZE = LEARNING["sizes"][LEARNING["search"]]

# Each table that the project knows: its file and its test set's, as inputs, and the two as titles.
KNOWN_TABLES = {
    "demonstration": (
        [f"{LEARNED}/demonstration_{part}.csv" for part in ("training", "test")],
        ["Demonstration", "Demonstration test set"],
    ),
    "fpeos": ([data_file("eos/fpeos_elements.csv"), data_file("eos/beryllium.csv")], ["FPEOS", "Beryllium"]),
}


def own_table(path):
    """A user's file as an input function, so that only a job that needs it can miss it."""

    def find(wildcards):
        if not Path(path).expanduser().is_file():
            refuse(f"missing data: the learning table {path} is not a file")
        return str(Path(path).expanduser())

    return find


files, titles = KNOWN_TABLES.get(LEARNING["table"], ([own_table(LEARNING["table"])], [Path(LEARNING["table"]).name]))
REFERENCE_FILES, REFERENCE_TITLES = (dict(zip(["training", "test"], each)) for each in (files, titles))
if LEARNING["test_table"]:
    REFERENCE_FILES["test"] = own_table(LEARNING["test_table"])
    REFERENCE_TITLES["test"] = Path(LEARNING["test_table"]).name

for setting, window in {**LEARNING["windows"], **LEARNING["features"]}.items():
    if window[0] > window[1]:
        refuse(f"the learning window {setting} is {window}: give the least value first")
if LEARNING["members"] > SEARCH_SIZE["feature_subsets"]:
    refuse(f"an ensemble of {LEARNING['members']} members needs at least as many feature_subsets")


rule learning_demonstration:
    input:
        stamp=stamp("learning_demonstration"),
    output:
        training=f"{LEARNED}/demonstration_training.csv",
        test=f"{LEARNED}/demonstration_test.csv",
    resources:
        **needs(mem_mb=600, minutes=5),
    script:
        "../scripts/learning_demonstration.py"


def table_stamp(part):
    folds = {"outer": LEARNING["outer_folds"], "inner": LEARNING["inner_folds"], "seed": config["seed"]}
    return stamp(
        "learning_table",
        f"learning_table_{part}",
        table=REFERENCE_TITLES[part],
        only_in_paper=part == "training" and LEARNING["table"] == "fpeos",
        folds=folds if part == "training" else None,
    )


for part, source in REFERENCE_FILES.items():

    rule:
        name:
            f"learning_{part}_table"
        input:
            stamp=table_stamp(part),
            table=source,
        output:
            table=f"{LEARNED}/{part}_table.nc",
        resources:
            **needs(mem_mb=500, minutes=5),
        script:
            "../scripts/learning_table.py"

    rule:
        name:
            f"learning_{part}_features"
        input:
            stamp=stamp("learning_features", f"learning_features_{part}", table=REFERENCE_TITLES[part]),
            table=f"{LEARNED}/{part}_table.nc",
            atoms=f"{LEARNED}/{part}_atoms.nc",
        output:
            features=f"{LEARNED}/{part}_features.nc",
        resources:
            **needs(mem_mb=500, minutes=5),
        script:
            "../scripts/learning_features.py"


rule learning_fold:
    """Finished trials are kept under checkpoints/, which is no output: a killed job loses none of them."""
    input:
        stamp=stamp(
            "learning_fold",
            table=REFERENCE_TITLES["training"],
            seed=config["seed"],
            search={**SEARCH_SIZE, **LEARNING["windows"], "inner_folds": LEARNING["inner_folds"]},
            **{key: LEARNING[key] for key in ("features", "members", "averaged_fraction")},
        ),
        table=branch(
            evaluate("{network} == 'aa'"), f"{LEARNED}/training_features.nc", f"{LEARNED}/training_table.nc"
        ),
    output:
        ensemble=f"{LEARNED}/{{network}}/ensemble_{{fold}}.json",
        trials=f"{LEARNED}/{{network}}/trials_{{fold}}.json",
    wildcard_constraints:
        network="|".join(NETWORKS),
        fold="|".join([*OUTER_FOLDS, "final"]),
    params:
        checkpoints=f"{LEARNED}/checkpoints",
    resources:
        **needs(mem_mb=600, minutes=5 + SEARCH_SIZE["feature_subsets"] * SEARCH_SIZE["trials"] / 8),
    script:
        "../scripts/learning_fold.py"


TARGETS["learning"] = []
