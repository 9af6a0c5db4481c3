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
            atoms=atoms_of(f"learning_{part}", f"{LEARNED}/{part}_table.nc"),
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
        ensemble=f"{LEARNED}/{{network}}/ensemble_{{fold}}.nc",
        trials=f"{LEARNED}/{{network}}/trials_{{fold}}.json",
    wildcard_constraints:
        network="|".join(NETWORKS),
        fold="|".join([*OUTER_FOLDS, "final"]),
    params:
        checkpoints=f"{LEARNED}/checkpoints",
        compiled=f"{LEARNED}/compiled",
    resources:
        **needs(mem_mb=1500, minutes=5 + SEARCH_SIZE["feature_subsets"] * SEARCH_SIZE["trials"] / 8),
    script:
        "../scripts/learning_fold.py"


PREDICTIONS = {part: f"{LEARNED}/{part}_predictions.nc" for part in REFERENCE_FILES}


rule learning_predictions:
    input:
        **{part: f"{LEARNED}/{part}_features.nc" for part in PREDICTIONS},
        **{
            network: [f"{LEARNED}/{network}/ensemble_{fold}.nc" for fold in (*OUTER_FOLDS, "final")]
            for network in NETWORKS
        },
        trials=[f"{LEARNED}/aa/trials_{fold}.json" for fold in OUTER_FOLDS],
        stamp=stamp("learning_predictions", **REFERENCE_TITLES),
    output:
        **PREDICTIONS,
        **{network: f"{LEARNED}/{network}/ensemble_final.json" for network in NETWORKS},
        subsets=f"{LEARNED}/subsets.nc",
    resources:
        **needs(mem_mb=600, minutes=5),
    script:
        "../scripts/learning_predictions.py"


rule learning_appendix:
    input:
        stamp=stamp("learning_appendix", table=REFERENCE_TITLES["training"], seed=config["seed"]),
        table=REFERENCE_FILES["training"],
    output:
        interpolated=f"{LEARNED}/interpolated.nc",
    resources:
        **needs(mem_mb=500, minutes=5),
    script:
        "../scripts/learning_appendix.py"


rule learning_timings:
    input:
        stamp=stamp("learning_timings", table=REFERENCE_TITLES["training"]),
        table=REFERENCE_FILES["training"],
    output:
        timings=f"{LEARNED}/timings.nc",
    resources:
        **needs(mem_mb=1000, minutes=15),
    script:
        "../scripts/learning_timings.py"


# The paper's tables and figures that the data allow. A user's table need not lie on isochores or isotherms.
SCORED = {**PREDICTIONS, "subsets": f"{LEARNED}/subsets.nc"}
DRAWN = {}
PAPER_TABLES, PAPER_FIGURES = [2, 3, 5, 6, 7], [1, 2, 4, 6, 7, 8, 9]
if "test" in PREDICTIONS:
    PAPER_TABLES += [8, 9]
    PAPER_FIGURES += [10, 11, 12, 13, 14]
if LEARNING["table"] in KNOWN_TABLES:
    SCORED["interpolated"] = f"{LEARNED}/interpolated.nc"
    DRAWN["timings"] = f"{LEARNED}/timings.nc"
    PAPER_TABLES += [10]
    PAPER_FIGURES += [3, 5, 15, 16]


def comparable(table):
    """Whether this table is measured on the paper's data, so that the paper's figures belong beside it."""
    return LEARNING["table"] == "fpeos" and not (table in (8, 9) and LEARNING["test_table"])


def in_report(kind, number, suffix, caption):
    return report(
        f"{LEARNED}/{kind}s/{kind}{number:02}.{suffix}",
        caption=f"../report/{caption}.rst",
        category="Learning (demonstration)" if LEARNING["table"] == "demonstration" else "Learning",
        labels={"item": f"{kind.capitalize()} {number:02}"},
    )


rule learning_metrics:
    input:
        **SCORED,
        stamp=stamp("learning_metrics", titles=REFERENCE_TITLES, compared=[*filter(comparable, PAPER_TABLES)]),
    output:
        tables=[in_report("table", number, "csv", "learning_table") for number in PAPER_TABLES],
        page=f"{LEARNED}/tables.md",
    resources:
        **needs(mem_mb=500, minutes=5),
    script:
        "../scripts/learning_metrics.py"


rule learning_figures:
    input:
        **SCORED,
        **DRAWN,
        stamp=stamp("learning_figures", titles=REFERENCE_TITLES, numbers=PAPER_FIGURES),
    output:
        [
            in_report("figure", number, LEARNING["figure_format"], f"learning_figure{number:02}")
            for number in PAPER_FIGURES
        ],
    resources:
        **needs(mem_mb=800, minutes=5),
    script:
        "../scripts/learning_figures.py"


TARGETS["learning"] = SHOWN["learning"] = [*rules.learning_metrics.output, *rules.learning_figures.output]


rule learning:
    input:
        TARGETS["learning"],
