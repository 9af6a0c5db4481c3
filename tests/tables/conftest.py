import numpy as np
import pytest

from warmdense.tables.api import table


@pytest.fixture(scope="session")
def plastic():
    """Not square, so that a transposed block shows."""
    return table("CH2", "0.1:100:13", "1eV:10keV:17")


@pytest.fixture(scope="session")
def read_sesame():
    """The numeric records, read by fixed columns as a Fortran program does."""

    def read(path):
        lines, records = path.read_text().splitlines(), {}
        assert {len(line) for line in lines} == {80} and lines[-1].split() == ["2", "2"]
        while len(lines) > 1:
            number, count = int(lines[0][8:14]), int(lines[0][14:20])
            height = -(-count // (80 if number < 200 else 5))
            body, lines = lines[1 : 1 + height], lines[1 + height :]
            if number > 200:
                text = "".join(line[:75] for line in body)
                records[number] = np.frombuffer(text.encode(), "S15", count).astype(float)
        return records

    return read
