"""A user's own table, through the workflow."""

import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pandas as pd
import yaml

from warmdense.figures.callow import paper_figure
from warmdense.learning.ensemble import Ensemble
from warmdense.learning.nested import train_fold
from warmdense.learning.search import Search
from warmdense.learning.tables import load_table

SNAKEFILE = Path(__file__).parents[2] / "Snakefile"
SCORES = "results/default/learning/tables/table07.csv"


def study(folder, table, rows):
    columns = ("element", "density_g_cc", "temperature_eV", "pressure_GPa")
    if not (folder / "my table.csv").exists():
        pd.DataFrame({name: table[name][:rows] for name in columns}).to_csv(
            folder / "my table.csv", index=False
        )
        settings = {"table": "my table.csv", "outer_folds": 2, "inner_folds": 2}
        (folder / "mine.yaml").write_text(yaml.safe_dump({"learning": settings}))
    command = [
        sys.executable,
        "-m",
        "snakemake",
        SCORES,
        "-s",
        SNAKEFILE,
        "--cores=2",
        "--configfile=mine.yaml",
    ]
    done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    return done.returncode, done.stdout


def test_trains_and_scores(table, tmp_path):
    status, printed = study(tmp_path, table, 100)
    assert status == 0, printed
    scores = pd.read_csv(tmp_path / SCORES).set_index(["pressure", "metric"])
    assert set(scores["data"]) == {"my table.csv"}
    assert scores["paper_value"].isna().all()
    assert scores["value"]["nn_aa", "MAPE"] < scores["value"]["fd", "MAPE"] / 2
    assert "Nothing to be done" in study(tmp_path, table, 100)[1]

    # The jobs on two cores gave the numbers that this one process gives.
    results = tmp_path / "results/default/learning"
    training = load_table(results / "training_predictions.nc")
    alone, _ = train_fold(training, "aa", 2, Search(8, 2, 2), seed=1, averaged_fraction=0.05)
    np.testing.assert_equal(asdict(Ensemble.load(results / "aa/ensemble_2.nc")), asdict(alone))

    # Figure 8 shows the held-out pressures, under the table's name as plain text.
    figure = paper_figure(8, {"training": training}, {"training": r"$\cost$.csv"})
    figure.draw_without_rendering()
    shown = figure.axes[0].collections[0].get_offsets()
    np.testing.assert_array_equal(shown.T, [training["pressure_GPa"], training["total_nn_aa_GPa"]])


def test_refuses_a_table_too_small_for_the_folds(table, tmp_path):
    status, printed = study(tmp_path, table, 39)
    assert status != 0
    assert "has 39 rows, and 2 outer and 2 inner folds on 10 pressure strata need at least 40" in printed
    assert "Traceback" not in printed
