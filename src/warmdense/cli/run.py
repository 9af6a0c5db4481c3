"""`warmdense run`: the study, in the current folder."""

import argparse
from pathlib import Path
from typing import Any

from warmdense.study.location import workflow_root

_DESCRIPTION = """\
Run the study in the current folder; it writes to results/. Every argument goes to Snakemake
(see `snakemake --help`). A path that starts with config/ or profiles/ and is not in this folder
names the file that comes with warmdense.

  warmdense run --cores 2                           the default study
  warmdense run atoms --cores 2                     one stage
  warmdense run --cores 2 --configfile mine.yaml    your settings, laid over the default ones
  warmdense run --profile profiles/slurm            on a cluster
  warmdense run --report report.html                one page with the results

The default settings are in {root}/config/config.yaml."""


def add_parser(commands: Any) -> None:
    parser = commands.add_parser(
        "run",
        help="run the study with Snakemake",
        usage="warmdense run [Snakemake's arguments]",
        description=_DESCRIPTION.format(root=workflow_root()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        prefix_chars="\0",  # so that no argument is taken for an option of ours
        add_help=False,
    )
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help=argparse.SUPPRESS)
    parser.set_defaults(run=run, print_help=parser.print_help)


def run(options: argparse.Namespace) -> None:
    if options.arguments in (["-h"], ["--help"]):
        options.print_help()
        return
    from warmdense.cache import redirect_caches

    redirect_caches()
    from snakemake.cli import main

    main(["--snakefile", str(workflow_root() / "Snakefile"), *map(_shipped, options.arguments)])


def _shipped(argument: str) -> str:
    option, equals, path = argument.rpartition("=") if argument.startswith("--") else ("", "", argument)
    shipped = workflow_root() / path
    if path.startswith(("config/", "profiles/")) and not Path(path).exists() and shipped.exists():
        return f"{option}{equals}{shipped}"
    return argument
