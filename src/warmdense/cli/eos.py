"""`warmdense eos`: the derivatives of a material's free energy."""

import argparse
from typing import Any

from warmdense.cli.query import add_state_arguments, answer


def add_parser(commands: Any) -> None:
    parser = commands.add_parser(
        "eos",
        help="pressure, energy, entropy and sound speed, with 90 %% intervals",
        description="The equation of state of an element or a compound, from 0 K to 200 keV.",
    )
    add_state_arguments(parser, "material", "Cu, quartz or CH2")
    parser.add_argument(
        "--model",
        choices=("fast", "atom"),
        default="fast",
        help="fast (the default) uses the stored average atoms; atom solves them afresh",
    )
    parser.add_argument(
        "--two-phase",
        choices=("maxwell", "loops"),
        default="maxwell",
        help="maxwell (the default) lets stretched matter boil; loops keeps it in one phase, under tension",
    )
    parser.add_argument("--extrapolate", action="store_true", help="answer outside the validated range too")
    parser.add_argument("--cores", type=int, metavar="N", help="cores for the average atoms (default: all)")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from warmdense.eos.api import equation_of_state
    from warmdense.parallel import available_cores

    cores = available_cores() if options.cores is None else options.cores
    settings = {"model": options.model, "two_phase": options.two_phase, "extrapolate": options.extrapolate}
    return answer(options, equation_of_state, "eos", cores=cores, **settings)
