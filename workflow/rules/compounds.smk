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


SHOWN["compounds"] = TARGETS["compounds"] = rules.compound_scores.output


rule compounds:
    input:
        TARGETS["compounds"],
