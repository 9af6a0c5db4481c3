import tomllib

import pytest
import yaml
from snakemake.utils import update_config

from warmdense.errors import InputError
from warmdense.study.location import workflow_root
from warmdense.study.page import tables_page
from warmdense.study.settings import check_settings

CONFIG = workflow_root() / "config"


def checked(overlay):
    config = yaml.safe_load((CONFIG / "config.yaml").read_bytes())
    update_config(config, overlay)
    check_settings(config, CONFIG / "schema")
    return config


@pytest.mark.parametrize("file", sorted(CONFIG.glob("*.yaml")), ids=lambda file: file.name)
def test_the_shipped_settings_are_valid(file):
    overlay = yaml.safe_load(file.read_bytes())
    assert checked(overlay)["study"] == overlay["study"]


def test_a_misspelt_key_is_refused_by_name():
    with pytest.raises(InputError, match="unknown setting 'datadir': did you mean data_dir"):
        checked({"datadir": "x"})


@pytest.mark.parametrize("section", [key for key, value in checked({}).items() if isinstance(value, dict)])
def test_every_section_refuses_a_key_that_it_does_not_know(section):
    with pytest.raises(InputError, match=f"unknown setting '{section}.colour'"):
        checked({section: {"colour": 1}})


@pytest.mark.parametrize("name", ["../x", "/tmp/x", "..", "a/b", "", "a\n", "{x}", "<b>", "a" * 65])
def test_a_study_name_is_one_plain_folder(name):
    with pytest.raises(InputError, match="setting study"):
        checked({"study": name})


def test_numbers_that_arrive_as_text_are_converted():
    assert checked({"seed": "7"})["seed"] == 7
    assert checked({"seed": "1e3"})["seed"] == 1000
    assert checked({"data_dir": "null"})["data_dir"] is None
    with pytest.raises(InputError, match="setting seed"):
        checked({"seed": "seven"})


def test_the_conda_environment_has_the_package_s_dependencies():
    environment = yaml.safe_load((workflow_root() / "envs/warmdense.yaml").read_bytes())["dependencies"]
    project = tomllib.loads((workflow_root() / "pyproject.toml").read_text("utf-8"))["project"]
    assert environment[-1]["pip"] == project["dependencies"]
    assert "pylibxc" in environment


def test_text_in_the_report_stays_text(tmp_path):
    (path := tmp_path / "<i>.csv").write_text("<b>,x\n<script>alert(1)</script>,3.14159265\n")
    page = tables_page([path])
    assert "<td>&lt;script&gt;alert(1)&lt;/script&gt;</td><td>3.14159</td>" in page
    assert "<b>" not in page and "<i>" not in page
