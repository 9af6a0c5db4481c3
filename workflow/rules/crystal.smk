"""The hours of computing that the shipped elements stand on: crystals from Elk, and grids of average atoms."""

from warmdense.crystal.plan import lattices_of
from warmdense.eos.solids import solid_elements

ELEMENTS = config["model"]["elements"] or list(solid_elements())
if unknown := set(ELEMENTS) - set(solid_elements()):
    refuse(f"model.elements: {', '.join(sorted(unknown))} is not the symbol of an element from H to U")


wildcard_constraints:
    symbol="[A-Z][a-z]?",


rule crystal_ladder:
    input:
        stamp=stamp("crystal_ladder"),
    output:
        f"{RESULTS}/crystals/{{symbol}}.{{lattice,[a-z]+}}.nc",
    resources:
        **needs(mem_mb=600, minutes=20),
    script:
        "../scripts/crystal_ladder.py"


rule crystals:
    input:
        [f"{RESULTS}/crystals/{symbol}.{lattice}.nc" for symbol in ELEMENTS for lattice in lattices_of(symbol)],


rule ship_crystals:
    """Replace the package's ladders of these elements."""
    localrule: True
    input:
        stamp=stamp("ship_crystals"),
        ladders=rules.crystals.input,
    resources:
        **needs(mem_mb=500, minutes=2),
    script:
        "../scripts/ship_crystals.py"


rule atom_grid:
    input:
        stamp=stamp("atom_grid"),
    output:
        f"{RESULTS}/atom_grids/{{symbol}}.npz",
    resources:
        **needs(mem_mb=900, minutes=10),
    script:
        "../scripts/atom_grid.py"


rule ship_atom_grids:
    """Replace the package's atoms of these elements."""
    localrule: True
    input:
        stamp=stamp("ship_files", "ship_files.atom_grids", folder="eos/data/atom_grid"),
        files=expand(rules.atom_grid.output, symbol=ELEMENTS),
    resources:
        **needs(mem_mb=300, minutes=2),
    script:
        "../scripts/ship_files.py"
