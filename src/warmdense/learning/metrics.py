"""The error metrics of Callow et al., Table 1. Pressures are in GPa, on which adMALE depends.

An average atom's pressure can be negative. The logarithmic errors then take its absolute value, as the
paper does, and the percentage error keeps its sign.
"""

import numpy as np

from warmdense.arrays import Floats

METRICS = ("MAPE", "MALE", "adMALE", "f20", "f5")


def ape(reference: Floats, predicted: Floats) -> Floats:
    """The absolute percentage error, Eq. 31."""
    return 100 * np.abs((reference - predicted) / reference)


def ale(reference: Floats, predicted: Floats) -> Floats:
    """The absolute log error, Eq. 32."""
    return np.abs(np.log10(reference) - np.log10(np.abs(predicted)))


def adjusted_ale(reference: Floats, predicted: Floats) -> Floats:
    """The absolute log error weighted towards high pressure, as the paper's tables have it.

    The weight keeps its sign, so it is negative below 1 GPa. Eq. 33 prints the absolute value of this.
    """
    return np.log10(reference) * ale(reference, predicted)


def fraction_within(reference: Floats, predicted: Floats, percent: float) -> float:
    """The percentage of points whose error is at most `percent`, Eqs. 34 and 35."""
    return 100 * float(np.mean(ape(reference, predicted) <= percent))


def scores(reference: Floats, predicted: Floats) -> dict[str, float]:
    """All five metrics as the paper's tables print them: MALE and adMALE are multiplied by 100."""
    return {
        "MAPE": float(np.mean(ape(reference, predicted))),
        "MALE": 100 * float(np.mean(ale(reference, predicted))),
        "adMALE": 100 * float(np.mean(adjusted_ale(reference, predicted))),
        "f20": fraction_within(reference, predicted, 20),
        "f5": fraction_within(reference, predicted, 5),
    }
