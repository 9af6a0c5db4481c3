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
    assert "paper.yaml" in error_of(study.run("docs", fails=True))
    study.results.rename(study.root / "results/mine")
    study.configure(study="mine")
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


@pytest.mark.parametrize("name", ["atom", "eos", "rdf"])
def test_a_negative_value_or_an_output_that_is_the_input_is_one_line(command, tmp_path, name):
    status, _, error = command(name, "Al", "--density", "1", "--temperature", "-1eV")
    assert (status, error) == (
        1,
        f"warmdense: error: temperature must be {'zero or ' * (name == 'eos')}a positive, finite number\n",
    )
    (points := tmp_path / "p.csv").write_text(content := "element,density_g_cc,temperature_eV\nH,1,10\n")
    status, _, error = command(name, "--points", points, "--out", points)
    assert (status, points.read_text()) == (1, content) and "also the input" in error
