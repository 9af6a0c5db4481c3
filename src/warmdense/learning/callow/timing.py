"""What the average atom costs at each state of a table (Callow et al., Figures 3 and 15)."""

import time

import numpy as np
from tqdm import tqdm

from warmdense.arrays import Columns
from warmdense.atom.api import average_atom
from warmdense.states import OK


def time_atoms(table: Columns) -> Columns:
    """The states, whether each was solved, and its CPU time with all six pressures."""
    states = {name: table[name] for name in ("element", "density_g_cc", "temperature_eV")}
    average_atom("H", 1.0, 10.0)  # loads the compiled code
    solved, seconds = [], []
    for state in tqdm(list(zip(*states.values(), strict=True)), unit="state", mininterval=5, delay=5):
        start = time.process_time()
        solved.append(average_atom(*state, errors="mark")["status"] == OK)
        seconds.append(time.process_time() - start)
    return states | {"solved": np.array(solved, dtype=np.int8), "cpu_seconds": np.array(seconds)}
