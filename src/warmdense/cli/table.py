"""`warmdense table`: an equation-of-state table for a hydrodynamics code."""

import argparse
import sys
from typing import Any

from warmdense.files.atomic import check_output


def add_parser(commands: Any) -> None:
    summary = "write a consistent table as netCDF, CSV, SESAME or IONMIX"
    parser = commands.add_parser("table", help=summary, description=summary)
    parser.add_argument("material", metavar="MATERIAL", help="such as C, CH2 or DT")
    parser.add_argument(
        "--density", required=True, metavar="LOW:HIGH:COUNT", help="a logarithmic range in g/cc: 0.1:100:60"
    )
    parser.add_argument(
        "--temperature", required=True, metavar="LOW:HIGH:COUNT", help="the same, with units: 1eV:10keV:60"
    )
    parser.add_argument(
        "--out",
        required=True,
        action="append",
        help="a .nc, .csv, .ses (SESAME) or .cn4 (IONMIX) file; repeat it for several formats",
    )
    parser.add_argument("--plot", metavar="FIGURE", help="also draw the table, as .png, .pdf or .svg")
    parser.add_argument("--sesame-number", type=int, default=9999, metavar="N", help="default: 9999")
    parser.add_argument("--reference-density", type=float, metavar="G_CC", help="for SESAME's record 201")
    add_model_arguments(parser)
    parser.set_defaults(run=run)


def add_model_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model", choices=("atom", "fast"), default="atom", help="solve average atoms (default), or not"
    )
    parser.add_argument("--extrapolate", action="store_true", help="answer outside the validated range too")
    parser.add_argument("--cores", type=int, help="default: all that are available")


def model_settings(options: argparse.Namespace) -> dict[str, Any]:
    from warmdense.parallel import available_cores

    cores = available_cores() if options.cores is None else options.cores
    return {"model": options.model, "extrapolate": options.extrapolate, "cores": cores}


def check_plot(path: str | None, *inputs: str | None) -> None:
    if path is not None:
        from warmdense.figures.style import SUFFIXES

        check_output(path, SUFFIXES, *inputs)


def run(options: argparse.Namespace) -> None:
    from warmdense.eos import ranges
    from warmdense.eos.sesame import check_sesame
    from warmdense.eos.table import SUFFIXES
    from warmdense.eos.tabulate import table

    for path in options.out:
        check_output(path, SUFFIXES)
    check_plot(options.plot)
    suffixes = {path[-4:].lower() for path in options.out}
    density, temperature = ranges.densities(options.density), ranges.temperatures(options.temperature)
    if ".ses" in suffixes:
        check_sesame(len(density) * len(temperature), options.sesame_number, options.reference_density)

    result = table(options.material, density, temperature, **model_settings(options))
    for path in options.out:
        result.save(
            path, sesame_number=options.sesame_number, reference_density_g_cc=options.reference_density
        )
    nodes = result.dataset
    if options.plot:
        from warmdense.figures.style import save_figure
        from warmdense.figures.tables import draw_table

        save_figure(draw_table(nodes), options.plot)

    notes = [
        f"{nodes.material}, {len(density)} densities by {len(temperature)} temperatures: "
        f"consistency moved the pressure by {nodes.mean_pressure_shift:.2%} on average; "
        f"{int(nodes['stabilised'].sum())} states are held at a stability bound and "
        f"{int(nodes['extrapolated'].sum())} are extrapolated"
    ]
    if ".cn4" in suffixes:
        notes.append("the IONMIX file's opacities are placeholders")
    if suffixes & {".ses", ".cn4"} and (bound := nodes["electron_pressure_GPa"] <= 0).any():
        hottest = result.temperature_eV[bound.any("density_g_cc")][-1]
        notes.append(f"bonding makes the electrons' pressure negative at some states up to {hottest:.3g} eV")
    print(*notes, sep="\n", file=sys.stderr)
