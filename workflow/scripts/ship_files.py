import shutil
from pathlib import Path

from warmdense.files.atomic import atomic_path
from warmdense.files.provenance import PACKAGE
from warmdense.study.job import job

with job(snakemake) as settings:
    for file in map(Path, snakemake.input.files):
        with atomic_path(PACKAGE / settings["folder"] / file.name) as temporary:
            shutil.copyfile(file, temporary)
