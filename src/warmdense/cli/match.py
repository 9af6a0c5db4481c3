"""`warmdense match`: what happens at the interface between a standard, or a flyer, and a sample."""

import argparse
import sys
from typing import Any

from warmdense.cli.hugoniot import add_output_arguments, sources, write
from warmdense.cli.table import add_model_arguments, in_eV, model_settings

# Each option, the argument of `match` that it gives, and its help.
_OPTIONS = (
    ("--us", "us_km_s", "the shock speed in the standard, such as 20 or 15+20+25"),
    ("--up", "up_km_s", "or its particle speed"),
    ("--pressure", "pressure_GPa", "or its pressure"),
    ("--flyer", "flyer_km_s", "or the speed at which the standard, as a flyer, hits the sample"),
    ("--sample-us", "sample_us_km_s", "the shock speed measured in the sample, to use in place of its model"),
    ("--us-error", "us_error_km_s", "the error of --us, to carry through"),
    ("--flyer-error", "flyer_error_km_s", "that of --flyer"),
    ("--sample-us-error", "sample_us_error_km_s", "that of --sample-us"),
    ("--sample-density-error", "sample_density_error_g_cc", "that of the sample's initial density"),
    ("--standard-density", "standard_density_g_cc", "the initial one (default: the solid's)"),
    ("--sample-density", "sample_density_g_cc", "the same"),
    (
        "--standard-temperature",
        "standard_temperature_eV",
        "the initial one, with its unit (default: the solid's)",
    ),
    ("--sample-temperature", "sample_temperature_eV", "the same"),
)
_UNITS = {"km_s": "KM_S", "GPa": "GPA", "g_cc": "G_CC", "eV": "T"}


def add_parser(commands: Any) -> None:
    summary = "impedance matching: the state on each side of an interface"
    parser = commands.add_parser("match", help=summary, description=summary)
    parser.add_argument("standard", metavar="STANDARD", help="such as aluminium, or a table saved as .nc")
    parser.add_argument("sample", metavar="SAMPLE", help="such as quartz")
    for flag, name, text in _OPTIONS:
        unit = next(shown for ending, shown in _UNITS.items() if name.endswith(ending))
        parser.add_argument(flag, dest=name, metavar=unit, help=text)
    add_output_arguments(parser, "the pressure-velocity diagram")
    add_model_arguments(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from warmdense.shocks.match import match

    given = {name: getattr(options, name) for _, name, _ in _OPTIONS}
    given |= {name: in_eV(text) for name, text in given.items() if name.endswith("_eV")}
    standard, sample = sources(options, options.standard, options.sample)
    shots = match(standard, sample, **given, **model_settings(options))
    write(shots, options, "match", {"standard": options.standard, "sample": options.sample})
    if options.plot:
        from warmdense.figures.shocks import draw_match
        from warmdense.figures.style import save_figure
        from warmdense.shocks.diagram import diagram

        temperatures = given["standard_temperature_eV"], given["sample_temperature_eV"]
        curves = diagram(shots, standard, sample, temperatures, options.two_phase)
        save_figure(draw_match(shots, *curves), options.plot)
    if len(shots["extrapolated"]) == 1:
        shot = {name: values[0] for name, values in shots.items()}
        print(
            f"a {shot['reflected_wave']} runs back into {options.standard}; the interface moves at "
            f"{shot['sample_up_km_s']:.4g} km/s and {shot['sample_pressure_GPa']:.4g} GPa, behind a shock of "
            f"{shot['sample_us_km_s']:.4g} km/s in {options.sample}",
            file=sys.stderr,
        )
