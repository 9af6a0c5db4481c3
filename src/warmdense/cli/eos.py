"""`warmdense eos`: the derivatives of a material's free energy."""

import argparse
from typing import Any

from warmdense.cli.query import add_state_arguments, answer
from warmdense.cli.table import add_model_arguments, model_settings


def add_parser(commands: Any) -> None:
    parser = commands.add_parser(
        "eos",
        help="pressure, energy, entropy and sound speed, with 90 %% intervals",
        description="The equation of state of an element or a compound, from 0 K to 200 keV.",
    )
    add_state_arguments(parser, "material", "Cu, quartz or CH2")
    add_model_arguments(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from warmdense.eos.api import equation_of_state

    return answer(options, equation_of_state, "eos", **model_settings(options))
