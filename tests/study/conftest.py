import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
import yaml

from warmdense.atom.api import average_atom
from warmdense.study.location import workflow_root


@dataclass
class Study:
    """A copy of the project that a test may edit, with a study of four atoms in two batches."""

    root: Path
    program: tuple[str, ...] = ("warmdense", "run", "--cores=1")

    @property
    def results(self):
        return self.root / "results/default"

    def configure(self, temperatures=(10, 20), **settings):
        grid = {"elements": ["H"], "density_g_cc": [1, 2], "temperature_eV": list(temperatures)}
        atoms = {"batch_size": 2, "grids": {"aluminium": None, "small": grid}} | settings.pop("atoms", {})
        (self.root / "mine.yaml").write_text(yaml.dump({"stages": ["atoms"], "atoms": atoms} | settings))

    def start(self, *arguments, **options):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        return subprocess.Popen(
            [*self.program, *arguments, "--configfile", "mine.yaml"],
            cwd=self.root,
            env=os.environ | {"PATH": path, "PYTHONPATH": str(self.root / "src")},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            **options,
        )

    def run(self, *arguments, fails=False):
        """Run to the end, and return what it printed. `ran` is then the sorted rules of the jobs that ran."""
        before = self.logs()
        with self.start(*arguments) as process:
            output = process.communicate()[0]
        assert bool(process.returncode) == fails, output
        self.ran = sorted(path.name.split(".")[0] for path, _ in self.logs() - before)
        return output

    def logs(self):
        return {(path, path.stat().st_mtime_ns) for path in self.results.glob("logs/*")}

    def edit(self, module):
        """Change a module but not its time, which Snakemake alone would not notice."""
        path = self.root / "src/warmdense" / module
        times = path.stat()
        path.write_text(path.read_text() + "\nEDITED = True\n")
        os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    average_atom("H", 1, 10)  # compiles the solver once, for every copy
    study = Study(tmp_path_factory.mktemp("study"))
    shutil.copy2(workflow_root() / "Snakefile", study.root)
    for folder in ("src", "workflow", "config", "envs", "profiles"):
        shutil.copytree(workflow_root() / folder, study.root / folder)
    study.configure()
    study.run()
    return study


@pytest.fixture
def study(finished, tmp_path):
    """A finished study of the test's own."""
    return Study(shutil.copytree(finished.root, tmp_path / "study"))
