"""The paper's tables as CSV columns and as Markdown, with the published figures beside ours."""

import math
import re
from collections.abc import Mapping

import numpy as np

from warmdense.arrays import Columns
from warmdense.learning.callow.published import Cells

# Each table's title, and what its rows are.
_TITLES = {
    2: (
        "Kendall's tau of each feature with the pressure, on the first training set of {training}",
        "feature",
    ),
    3: ("Inner cross-validated errors by the number of features, on {training}", "features"),
    5: ("The average atom against {training}", "pressure"),
    6: ("The average atom against {training}, above 10 eV", "pressure"),
    7: ("The networks on {training}, cross-validated", "pressure"),
    8: ("The average atom and the final networks against {test}", "pressure"),
    9: ("The average atom and the final networks against {test}, above 10 eV", "pressure"),
    10: ("Direct interpolation of {training}, cross-validated", "pressure"),
}
_NONE = (math.nan, math.nan)


def as_columns(number: int, cells: Cells, paper: Cells, titles: Mapping[str, str]) -> Columns:
    """One line a cell. The column `data` names the table of pressures that it was measured on."""
    columns = {
        "data": np.full(len(cells), titles["test" if "{test}" in _TITLES[number][0] else "training"]),
        _TITLES[number][1]: np.array([row for row, _ in cells]),
        "metric": np.array([metric for _, metric in cells]),
    }
    for prefix, source in (("", cells), ("paper_", paper)):
        pairs = np.array([source.get(key, _NONE) for key in cells]).reshape(-1, 2)
        columns |= {f"{prefix}value": pairs[:, 0], f"{prefix}spread": pairs[:, 1]}
    return columns


def as_markdown(tables: Mapping[int, Cells], papers: Mapping[int, Cells], titles: Mapping[str, str]) -> str:
    escaped = {part: re.sub(r"([^\w .-]|_)", r"\\\1", title) for part, title in titles.items()}
    lines = [
        f"# Tables for {escaped['training']}",
        "",
        "Numbered as in Callow et al. MAPE, f20 and f5 are in %; MALE and adMALE are multiplied by 100.",
        "± is the standard deviation over the outer folds. A figure in brackets is the paper's.",
    ]
    for number, cells in tables.items():
        title, heading = _TITLES[number]
        rows, metrics = (list(dict.fromkeys(key[n] for key in cells)) for n in (0, 1))
        lines += ["", f"## Table {number}", "", title.format(**escaped) + ".", ""]
        lines += [_line(heading, *metrics), _line("---", *["---:"] * len(metrics))]
        for row in rows:
            pairs = [(cells[row, metric], papers[number].get((row, metric))) for metric in metrics]
            lines.append(_line(f"`{row}`", *(_cell(*pair) for pair in pairs)))
    return "\n".join(lines) + "\n"


def _cell(ours: tuple[float, float], paper: tuple[float, float] | None) -> str:
    text = f"{ours[0]:#.3g}".rstrip(".") + ("" if math.isnan(ours[1]) else f" ± {ours[1]:.2g}")
    if paper:
        text += f" ({paper[0]:g})" if math.isnan(paper[1]) else f" ({paper[0]:g} ± {paper[1]:g})"
    return text


def _line(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"
