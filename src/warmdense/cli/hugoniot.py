"""`warmdense hugoniot` and `warmdense isentrope`: paths through the equation of state."""

import argparse
import sys
from typing import TYPE_CHECKING, Any

from warmdense.cli.table import add_model_arguments, check_plot, model_settings
from warmdense.files.atomic import check_output

if TYPE_CHECKING:
    from warmdense.arrays import Columns
    from warmdense.eos.table import Table


def add_parser(commands: Any) -> None:
    shock = _path_parser(commands, "hugoniot", "the states that one shock reaches")
    shock.add_argument("--density", required=True, metavar="G_CC", help="the initial density in g/cc")
    shock.add_argument(
        "--temperature", metavar="LOW:HIGH:COUNT", help="of the shocked states (default: 1eV:100keV:201)"
    )
    shock.add_argument(
        "--initial-energy",
        type=float,
        metavar="HA",
        help="per atom, from nuclei and electrons at rest, far apart (default: estimated)",
    )
    shock.add_argument("--initial-pressure", type=float, metavar="GPA", help="default: estimated")
    shock.set_defaults(run=run_hugoniot)

    ramp = _path_parser(commands, "isentrope", "the states that slow compression or release reaches")
    ramp.add_argument(
        "--density", required=True, metavar="LOW:HIGH:COUNT", help="a logarithmic range in g/cc"
    )
    ramp.add_argument(
        "--temperature", required=True, metavar="T", help="the initial one, with its unit: 10eV"
    )
    ramp.add_argument("--initial-density", type=float, metavar="G_CC", help="default: LOW")
    ramp.set_defaults(run=run_isentrope)


def _path_parser(commands: Any, name: str, summary: str) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = commands.add_parser(name, help=summary, description=summary)
    parser.add_argument("material", metavar="MATERIAL", help="such as MgO, or a table saved as .nc")
    parser.add_argument("--out", help="a .csv or .nc file (default: print CSV)")
    parser.add_argument("--plot", metavar="FIGURE", help="also draw the curve, as .png, .pdf or .svg")
    add_model_arguments(parser)
    return parser


def run_hugoniot(options: argparse.Namespace) -> None:
    from warmdense.eos.hugoniot import hugoniot
    from warmdense.units import parse_positive

    curve = hugoniot(
        _source(options),
        parse_positive(options.density, "density"),
        options.temperature,
        initial_energy_Ha=options.initial_energy,
        initial_pressure_GPa=options.initial_pressure,
        **model_settings(options),
    )
    _write(curve, options, "hugoniot")
    print(
        f"initial energy {curve['initial_energy_Ha'][0]:.5f} Ha per atom "
        f"({curve['initial_energy_source'][0]}), "
        f"initial pressure {curve['initial_pressure_GPa'][0]:g} GPa ({curve['initial_pressure_source'][0]}); "
        f"largest compression {curve['compression'].max():.3f}",
        file=sys.stderr,
    )


def run_isentrope(options: argparse.Namespace) -> None:
    from warmdense.eos.isentrope import isentrope
    from warmdense.units import parse_temperature_eV

    curve = isentrope(
        _source(options),
        options.density,
        parse_temperature_eV(options.temperature),
        initial_density_g_cc=options.initial_density,
        **model_settings(options),
    )
    _write(curve, options, "isentrope")


def _source(options: argparse.Namespace) -> "str | Table":
    """The formula or the saved table, once the outputs are known to be in order."""
    from warmdense.eos.table import Table
    from warmdense.files.columns import SUFFIXES

    saved = options.material if options.material.lower().endswith(".nc") else None
    if options.out is not None:
        check_output(options.out, SUFFIXES, saved)
    check_plot(options.plot, saved)
    return Table.load(saved) if saved else options.material


def _write(curve: "Columns", options: argparse.Namespace, kind: str) -> None:
    from warmdense.files.columns import save_columns, write_csv

    if options.out:
        save_columns(curve, options.out, kind, {"material": options.material, "model": options.model})
    else:
        write_csv(curve, sys.stdout)
    if options.plot:
        from warmdense.figures.style import save_figure
        from warmdense.figures.tables import draw_paths

        save_figure(draw_paths({options.material: curve}), options.plot)
