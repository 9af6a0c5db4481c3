from pathlib import Path

import pytest
from hypothesis import settings

from warmdense.cli.main import main

settings.register_profile("quick", max_examples=25, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def data_dir():
    """The outside reference tables, which a bare clone does not have."""
    path = Path(__file__).parents[2] / "shared" / "data"
    if not path.is_dir():
        pytest.skip("needs the reference tables in ../shared/data")
    return path


@pytest.fixture
def command(capsys):
    """Run `warmdense ARGUMENTS` in this process; returns the exit status, stdout and stderr."""

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run
