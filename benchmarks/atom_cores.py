"""`warmdense atom --points` on one core and on two, start-up included. Run it on an idle machine.

python benchmarks/atom_cores.py POINTS.csv
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

TARGET = 1.8


def seconds(cores):
    with tempfile.TemporaryDirectory() as folder:
        command = [Path(sys.executable).with_name("warmdense"), "atom", "--points", sys.argv[1]]
        start = time.perf_counter()
        subprocess.run([*command, "--out", Path(folder, "atoms.csv"), "--cores", str(cores)], check=True)
        return time.perf_counter() - start


one, two = (min(seconds(cores) for _ in range(2)) for cores in (1, 2))
print(f"one core {one:.1f} s, two cores {two:.1f} s: {one / two:.2f} times as fast (target {TARGET})")
sys.exit(one / two < TARGET)
