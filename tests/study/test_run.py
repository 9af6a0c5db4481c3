import re
import subprocess
import sys

import pytest


def error_of(output):
    assert "Traceback" not in output
    return re.search("warmdense: error.*", output)[0]


def test_the_report_is_one_offline_page_and_docs_copies_the_figures(study):
    study.run("--report", "report.html")
    page = (study.root / "report.html").read_text()
    assert "data:image/png" in page and "tables.html" in page
    assert not re.search(r"<(script|link|img)[^>]* (src|href)=.https?:", page)
    study.run("docs")
    assert [file.suffix for file in study.root.glob("docs/results/atoms/*.png")]


def test_a_misspelt_setting_is_one_line(study):
    study.configure(atoms={"batchsize": 3})
    assert error_of(study.run(fails=True)).endswith("'atoms.batchsize': did you mean batch_size?")


def test_missing_data_is_one_line_that_says_where_to_get_it(study):
    study.configure(stages=["learning"], learning={"table": "fpeos"}, data_dir="absent")
    assert re.search(r"eos/\w+.csv is not in data_dir \(absent\); it holds", error_of(study.run(fails=True)))


def test_a_failed_job_gives_its_cause_and_keeps_it_in_its_log(study):
    (study.root / "p.csv").write_text("element,density_g_cc\nH,1\n")
    study.configure(atoms={"points": {"mine": "p.csv"}})
    assert "no column temperature_K" in error_of(study.run(fails=True))
    assert "no column temperature_K" in (study.results / "logs/plan_atoms.points-mine.log").read_text()


@pytest.mark.parametrize("arguments", [["--help"], ["run", "--help"]])
def test_help_loads_no_library(arguments):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "warmdense", *arguments], capture_output=True, text=True
    )
    assert done.returncode == 0 and "usage: warmdense" in done.stdout
    assert not re.search(r"\| +(numpy|snakemake|yaml)$", done.stderr, re.M)
