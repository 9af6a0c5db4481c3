"""`warmdense materials`: the named materials."""

import argparse
import sys
from typing import Any


def add_parser(commands: Any) -> None:
    parser = commands.add_parser(
        "materials",
        help="list the named materials",
        description="The named materials: formula, state at rest, validated range, and what checked them.",
    )
    parser.add_argument(
        "names", nargs="*", metavar="MATERIAL", help="show only these, which may be formulas or .toml files"
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from warmdense.eos.catalogue import list_materials
    from warmdense.files.columns import write_csv

    write_csv(list_materials(*options.names), sys.stdout)
