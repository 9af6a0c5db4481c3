"""The figures in Tables 2, 3 and 5 to 10 of Callow, Nikl, Kraisler and Cangi, doi:10.1088/2632-2153/ad13b9.

Five misprinted cells are corrected from the paper's own per-point results (see docs/reproduction.md),
and Table 3's MALE is multiplied by 100 like the others.
"""

import csv
from pathlib import Path

# A number and its standard deviation over the folds (NaN if there is none), by row and metric.
Cells = dict[tuple[str, str], tuple[float, float]]


def published(table: int) -> Cells:
    with (Path(__file__).parent / "data/published/tables.csv").open(encoding="utf-8") as stream:
        return {
            (line["row"], line["metric"]): (float(line["value"]), float(line["spread"] or "nan"))
            for line in csv.DictReader(stream)
            if int(line["table"]) == table
        }
