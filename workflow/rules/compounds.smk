"""The shipped compounds and molecular elements against measurements and first-principles tables."""

COMPARED_HUGONIOTS = ("H", "He", "C", "MgO")


def compound_table(name):
    return report(f"{RESULTS}/compounds/{name}.csv", caption="../report/compound_scores.rst", category="Compounds")


rule compound_scores:
    input:
        stamp=stamp("compound_scores", shocked=COMPARED_HUGONIOTS),
        shocks=data_file("shocks/hugoniots.csv"),
        quartz=data_file("shocks/quartz_temperature.csv"),
        jupiter=data_file("hydrogen/hydrogen_helium.csv"),
        tables=fpeos_files("{}_EOS_09-18-20.txt", ("C18H18", "MgO")),
        hugoniots=fpeos_files("hugoniots/FPEOS_Hugoniot_{}.txt", COMPARED_HUGONIOTS),
    output:
        scores=compound_table("scores"),
        deuterium=compound_table("deuterium"),
    resources:
        **needs(mem_mb=900, minutes=5),
    script:
        "../scripts/compound_scores.py"


rule molecule_fit:
    """Fit hydrogen's and nitrogen's rows of eos/data/solids/molecules.csv again."""
    input:
        stamp=stamp("molecule_fit"),
        reference=f"{MODELLED}/reference/fpeos.nc",
        shocks=data_file("shocks/hugoniots.csv"),
        deuterium=data_file("hydrogen/deuterium_qmc.csv"),
        jupiter=data_file("hydrogen/hydrogen_helium.csv"),
    output:
        f"{RESULTS}/compounds/molecules.csv",
    resources:
        **needs(mem_mb=900, minutes=5),
    script:
        "../scripts/molecule_fit.py"


SHOWN["compounds"] = TARGETS["compounds"] = rules.compound_scores.output


rule compounds:
    input:
        TARGETS["compounds"],
