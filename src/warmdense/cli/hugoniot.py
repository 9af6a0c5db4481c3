"""`warmdense hugoniot` and `warmdense isentrope`: paths through the equation of state."""

import argparse
import sys
import warnings
from typing import TYPE_CHECKING, Any

from warmdense.cli.table import add_model_arguments, check_plot, in_eV, model_settings
from warmdense.errors import InputError
from warmdense.files.atomic import check_output

if TYPE_CHECKING:
    from warmdense.arrays import Columns
    from warmdense.tables.table import Table


def add_parser(commands: Any) -> None:
    shock = _path_parser(commands, "hugoniot", "the states that one shock reaches")
    for flag, unit, what in (
        ("--up", "KM_S", "particle speeds, such as 1+2.5+4:20:30 (default: the whole curve)"),
        ("--us", "KM_S", "or shock speeds"),
        ("--pressure", "GPA", "or pressures"),
        ("--temperature", "T", "or temperatures of the shocked states, such as 1eV:100keV:201"),
    ):
        shock.add_argument(flag, metavar=unit, help=what)
    shock.add_argument("--density", metavar="G_CC", help="the initial one (default: the solid's)")
    shock.add_argument("--initial-temperature", metavar="T", help="with its unit (default: the solid's)")
    shock.add_argument(
        "--initial-energy",
        type=float,
        metavar="HA",
        help="per atom, from nuclei and electrons at rest, far apart (default: the model's)",
    )
    shock.add_argument("--initial-pressure", type=float, metavar="GPA", help="default: the model's")
    shock.add_argument("--measured", metavar="FILE", help="points for the plot: us_km_s, up_km_s and more")
    shock.set_defaults(run=run_hugoniot)

    ramp = _path_parser(commands, "isentrope", "the states that slow compression or release reaches")
    ramp.add_argument(
        "--density",
        required=True,
        metavar="FROM:TO:COUNT",
        help="a logarithmic range in g/cc, rising or falling",
    )
    ramp.add_argument(
        "--temperature", metavar="T", help="the initial one, such as 10eV (default: the solid's)"
    )
    ramp.add_argument(
        "--initial-density",
        metavar="G_CC",
        help="default: FROM with --temperature and no shock, else the solid's",
    )
    ramp.set_defaults(run=run_isentrope)


def _path_parser(commands: Any, name: str, summary: str) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = commands.add_parser(name, help=summary, description=summary)
    parser.add_argument("material", metavar="MATERIAL", help="such as MgO, or a table saved as .nc")
    add_output_arguments(parser, "the curve")
    parser.add_argument("--first-shock", metavar="GPA", help="start behind a shock of this pressure")
    add_model_arguments(parser)
    return parser


def add_output_arguments(parser: argparse.ArgumentParser, figure: str) -> None:
    parser.add_argument("--out", help="a .csv or .nc file (default: print CSV)")
    parser.add_argument("--plot", metavar="FIGURE", help=f"also draw {figure}, as .png, .pdf or .svg")


def run_hugoniot(options: argparse.Namespace) -> None:
    from warmdense.shocks.hugoniot import CutShort, hugoniot

    (source,), measured = sources(options, options.material, other=options.measured), None
    if options.measured:
        from warmdense.datasets.measured_shocks import read_measured_shocks

        if not options.plot:
            raise InputError("--measured gives points for the figure, so it needs --plot")
        measured = read_measured_shocks(options.measured)
    chosen = {
        "up_km_s": options.up,
        "us_km_s": options.us,
        "pressure_GPa": options.pressure,
        "temperature_eV": in_eV(options.temperature),
    }
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", CutShort)
        curve = hugoniot(
            source,
            options.density,
            **chosen,
            initial_temperature_eV=in_eV(options.initial_temperature),
            initial_energy_Ha=options.initial_energy,
            initial_pressure_GPa=options.initial_pressure,
            first_shock_GPa=options.first_shock,
            **model_settings(options),
        )
    write(curve, options, "hugoniot", {"material": options.material})
    if options.plot:
        from warmdense.figures.shocks import draw_hugoniot
        from warmdense.figures.style import save_figure

        save_figure(draw_hugoniot(options.material, curve, measured), options.plot)
    start = {name.removeprefix("initial_"): curve[name][0] for name in curve if name.startswith("initial_")}
    notes = [
        f"{curve['material'][0]} from {start['density_g_cc']:g} g/cc and {start['temperature_K']:g} K: "
        f"initial energy {start['energy_Ha']:.5f} Ha per atom ({start['energy_source']}), "
        f"initial pressure {start['pressure_GPa']:.3g} GPa ({start['pressure_source']})",
        *(str(warning.message) for warning in caught),
    ]
    compression, heat = curve["compression"], curve["temperature_eV"]
    whole = all(values is None for values in chosen.values()) and not caught
    if whole and 0 < compression.argmax() < len(compression) - 1:
        notes.append(f"largest compression {compression.max():.3f} from {heat[0]:.3g} to {heat[-1]:.3g} eV")
    if marked := int(curve["extrapolated"].sum()):
        notes.append(f"{marked} states are extrapolated")
    print("; ".join(notes), file=sys.stderr)


def run_isentrope(options: argparse.Namespace) -> None:
    from warmdense.shocks.isentrope import isentrope

    curve = isentrope(
        sources(options, options.material)[0],
        options.density,
        in_eV(options.temperature),
        initial_density_g_cc=options.initial_density,
        first_shock_GPa=options.first_shock,
        **model_settings(options),
    )
    write(curve, options, "isentrope", {"material": options.material})
    if options.plot:
        from warmdense.figures.style import save_figure
        from warmdense.figures.tables import draw_paths

        save_figure(draw_paths({options.material: curve}), options.plot)


def sources(options: argparse.Namespace, *names: str, other: str | None = None) -> list["str | Table"]:
    """Each name, or the table saved under it, once the outputs are known to be in order."""
    from warmdense.files.columns import SUFFIXES

    saved = [name for name in names if name.lower().endswith(".nc")]
    if options.out is not None:
        check_output(options.out, SUFFIXES, *saved, other)
    check_plot(options.plot, *saved, other)
    if not saved:
        return list(names)
    from warmdense.tables.table import Table

    return [Table.load(name) if name in saved else name for name in names]


def write(columns: "Columns", options: argparse.Namespace, kind: str, materials: dict[str, str]) -> None:
    from warmdense.files.columns import save_columns, write_csv

    if options.out:
        save_columns(columns, options.out, kind, materials | {"model": options.model})
    else:
        write_csv(columns, sys.stdout)
