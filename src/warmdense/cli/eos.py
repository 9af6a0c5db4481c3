"""`warmdense eos`: pressure and energy, with their intervals."""

import argparse
from typing import Any

from warmdense.cli.query import add_state_arguments, answer


def add_parser(commands: Any) -> None:
    parser = commands.add_parser(
        "eos",
        help="pressure and energy, each with a 90 %% interval",
        description="Pressure and energy per atom of an element or a compound, each with a 90 % interval.",
    )
    add_state_arguments(parser, "material", "Al, D or CH2")
    parser.add_argument(
        "--model",
        choices=("atom", "fast"),
        default="atom",
        help="atom (the default) solves an average atom at each state; fast needs no solve",
    )
    parser.add_argument(
        "--extrapolate", action="store_true", help="answer outside the validated range, with a wider interval"
    )
    parser.add_argument("--cores", type=int, metavar="N", help="cores for the average atoms (default: all)")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from warmdense.eos.api import equation_of_state
    from warmdense.parallel import available_cores

    cores = available_cores() if options.cores is None else options.cores
    settings = {"model": options.model, "extrapolate": options.extrapolate, "cores": cores}
    return answer(options, equation_of_state, "eos", **settings)
