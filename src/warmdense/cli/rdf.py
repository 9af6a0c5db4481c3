"""`warmdense rdf`: the Yukawa model's g(r), and whether to trust it."""

import argparse
from typing import Any

from warmdense.cli.query import add_state_arguments, answer, is_batch
from warmdense.errors import InputError
from warmdense.files.atomic import check_output
from warmdense.ions.settings import Settings


def add_parser(commands: Any) -> None:
    summary = "the Yukawa model's g(r), and whether it can stand in for DFT-MD"
    parser = commands.add_parser("rdf", help=summary, description=summary)
    add_state_arguments(parser, "element", "Fe")
    add = parser.add_argument
    add(
        "--method",
        choices=("md", "hnc"),
        default="md",
        help="molecular dynamics (default), or the instant hypernetted chain",
    )
    add(
        "--precision",
        type=float,
        default=Settings.precision,
        help="relative standard error of the peak (default %(default)s)",
    )
    add("--ions", type=int, default=Settings.ions, help="in the box (default %(default)s)")
    add("--seed", type=int, default=Settings.seed, help="of the run (default %(default)s)")
    add("--boundary", metavar="BOUNDARY.json", help="a boundary from your own study")
    add("--extrapolate", action="store_true", help="run solids, and states outside the range")
    add("--cores", type=int, help="for a points file (default: all)")
    add = parser.add_argument_group("for one state").add_argument
    add("--plot", metavar="FIGURE", help="draw g(r) and the velocity autocorrelation: .png, .pdf or .svg")
    add("--curve", metavar="OUT", help="write g(r): .csv or .nc")
    add("--autocorrelation", metavar="OUT", help="write the velocity autocorrelation: .csv or .nc")
    add("--reference", metavar="IN.csv", help="your own r and g(r), to compare with")
    add(
        "--reference-unit",
        choices=("a", "bohr", "angstrom"),
        help="of its r, for the plot; a is the ion-sphere radius",
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from warmdense.parallel import available_cores
    from warmdense.structure.api import rdf

    _check_files(options)
    settings = {
        name: getattr(options, name)
        for name in ("method", "precision", "ions", "seed", "boundary", "extrapolate")
    }
    cores = available_cores() if options.cores is None else options.cores
    if is_batch(options):
        return answer(options, lambda *state, **more: rdf(*state, cores=cores, **more), "rdf", **settings)
    return _one_state(options, settings)


def _check_files(options: argparse.Namespace) -> None:
    """Refuse, before the run, what would fail after it or overwrite another file of this command."""
    from pathlib import Path

    from warmdense.files.columns import SUFFIXES

    if is_batch(options) and (options.plot or options.curve or options.autocorrelation or options.reference):
        raise InputError("--plot, --curve, --autocorrelation and --reference are for one state only")
    if options.autocorrelation and options.method == "hnc":
        raise InputError("--autocorrelation needs molecular dynamics, not --method hnc")
    outputs: list[tuple[str, tuple[str, ...]]]
    outputs = [(path, SUFFIXES) for path in (options.out, options.curve, options.autocorrelation) if path]
    if options.plot:
        from warmdense.figures.style import SUFFIXES as FIGURES

        outputs.append((options.plot, FIGURES))
    for path, suffixes in outputs:
        check_output(path, suffixes, options.reference, options.boundary)
    if len({Path(path).resolve() for path, _ in outputs}) < len(outputs):
        raise InputError("--out, --curve and --autocorrelation must name different files")


def _one_state(options: argparse.Namespace, settings: dict[str, Any]) -> int:
    from warmdense.files.columns import save_columns
    from warmdense.ions.physical import CURVES
    from warmdense.structure.api import rdf

    reference, result = None, {}
    if options.reference:
        from warmdense.boundary.reference import peak_height
        from warmdense.datasets.rdf_curves import read_curve

        reference = read_curve(options.reference, options.reference_unit)
        if options.plot and not reference.unit:
            raise InputError(
                f"{options.reference} does not give the unit of r: add --reference-unit to plot it"
            )

    def solve(*state: Any, **more: Any) -> dict[str, Any]:
        result.update(rdf(*state, curves=True, **more))
        columns: dict[str, Any] = {name: value for name, value in result.items() if name not in CURVES}
        if reference:
            columns["reference_peak_height"] = peak_height(reference)
            columns["peak_ratio"] = columns["reference_peak_height"] / columns["peak_height"]
        return columns

    status = answer(options, solve, "rdf", **settings)
    record = settings | {name: result[name] for name in ("element", "density_g_cc", "temperature_eV")}
    for path, names in ((options.curve, CURVES[:2]), (options.autocorrelation, CURVES[2:])):
        if path:
            save_columns({name: result[name] for name in names}, path, names[1], record)
    if options.plot:
        from warmdense.figures.rdf import plot_state
        from warmdense.figures.style import save_figure

        other = (reference.r_over_a(float(result["radius_bohr"])), reference.g) if reference else None
        save_figure(plot_state(result, other), options.plot)
    return status
