PAIR = config["pair"]
PAIR_RESULTS = f"{RESULTS}/pair"
AB_INITIO = {
    "He": "He_hellmann2007",
    "Ne": "Ne_hellmann2008",
    "Ar": "Ar_jaeger2009",
    "Kr": "Kr_jaeger2016",
    "Xe": "Xe_hellmann2017",
}

# Each set of points: the gas whose reference potential belongs to it, and its file below data_dir.
PAIR_CASES = {}
if "grid" in PAIR["sets"]:
    PAIR_CASES |= {f"{gas}_grid": (gas, None) for gas in AB_INITIO}
if "points" in PAIR["sets"]:
    PAIR_CASES |= {f"{gas}_points": (gas, f"pair/{file}.csv") for gas, file in AB_INITIO.items()}
    PAIR_CASES["Ar_halpern"] = (None, "pair/Ar_halpern2010.csv")
for name in PAIR["own"]:
    if name in PAIR_CASES:
        refuse(f"pair.own may not use the name {name}, which a built-in set has")
    PAIR_CASES[name] = (None, None)
if not PAIR_CASES:
    refuse("pair.sets and pair.own are both empty: to skip the pair stage, take it out of stages")

PAIR_TABLES = ["front", "baselines", "equations", "table1"] + ["table2"] * bool(PAIR["sets"])
PAIR_FIGURES = ["front"] + [f"figure{number}" for number in range(1, 6) if PAIR["sets"]]
PAIR_REPORT = {name: {"caption": f"../report/pair_{name}.rst", "category": "Pair potentials"} for name in PAIR_TABLES + PAIR_FIGURES}


def pair_file(case):
    """The case's file in a list, which is empty for a grid."""
    if case in PAIR["own"]:
        return [str(Path(PAIR["own"][case]).expanduser())]
    return [data_path(file) for file in PAIR_CASES[case][1:] if file]


rule pair_fit:
    """Search for the formulas of one set of points."""
    input:
        stamp=stamp("pair_fit", parameters=PAIR["parameters"], rounds=PAIR["rounds"], seed=config["seed"]),
        points=lambda wildcards: pair_file(wildcards.case),
    output:
        fit=f"{PAIR_RESULTS}/fits/{{case}}.json",
        table=f"{PAIR_RESULTS}/fits/{{case}}.table",
    wildcard_constraints:
        case="|".join(PAIR_CASES),
    params:
        gas=lambda wildcards: PAIR_CASES[wildcards.case][0],
    resources:
        **needs(mem_mb=600 + PAIR["rounds"] // 10, minutes=5),
    script:
        "../scripts/pair_fit.py"


rule pair_compare:
    """Evaluate and refit the baselines, and set the fits beside them."""
    input:
        unpack(lambda _: {f"points_{case}": pair_file(case) for case in PAIR_CASES}),
        stamp=stamp(
            "pair_compare",
            gases=[[case, gas] for case, (gas, _) in PAIR_CASES.items()],
            generations=PAIR["generations"],
            seed=config["seed"],
        ),
        fits=expand(rules.pair_fit.output.fit, case=PAIR_CASES),
    output:
        curves=f"{PAIR_RESULTS}/curves.nc",
        **{name: report(f"{PAIR_RESULTS}/{name}.csv", **PAIR_REPORT[name]) for name in PAIR_TABLES},
    resources:
        **needs(mem_mb=800, minutes=10),
    script:
        "../scripts/pair_compare.py"


rule pair_figures:
    localrule: True
    input:
        stamp=stamp("pair_figures", sets=PAIR["sets"]),
        curves=rules.pair_compare.output.curves,
        front=rules.pair_compare.output.front,
        baselines=rules.pair_compare.output.baselines,
    output:
        **{name: report(f"{PAIR_RESULTS}/{name}.png", **PAIR_REPORT[name]) for name in PAIR_FIGURES},
    resources:
        **needs(mem_mb=600, minutes=3),
    script:
        "../scripts/pair_figures.py"


TARGETS["pair"] = [
    *expand(rules.pair_fit.output, case=PAIR_CASES),
    *(f"{PAIR_RESULTS}/{name}.csv" for name in PAIR_TABLES),
    *rules.pair_figures.output,
]
SHOWN["pair"] = [file for file in TARGETS["pair"] if Path(file).parent.name != "fits"]


rule pair:
    input:
        TARGETS["pair"],
