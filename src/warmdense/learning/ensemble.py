"""An ensemble of networks, and its file: JSON, which runs no code on loading."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from warmdense.arrays import Floats
from warmdense.errors import InputError
from warmdense.files.stored import load_json, save_json
from warmdense.learning.features import magnitudes
from warmdense.learning.network import Network, Scaler

KIND = "ensemble"


@dataclass(frozen=True)
class Ensemble:
    """Networks, each with its features and scalers, and what is known of the rows that trained them."""

    members: list[Network]
    ranking: dict[str, float]  # each feature's Kendall's tau with the pressure
    training_range: dict[str, list[float]]  # least and most atomic number, density and temperature

    @property
    def features(self) -> set[str]:
        return {name for member in self.members for name in member.features}

    def pressure_GPa(self, candidates: Mapping[str, Floats]) -> Floats:
        """The members' mean, Eq. 41, from the columns of `features.candidates`."""
        features = magnitudes(candidates, self.features)
        return np.mean([member.pressure_GPa(features) for member in self.members], axis=0)

    def save(self, path: str | Path) -> None:
        save_json(_plain(asdict(self)), path, KIND)

    @classmethod
    def load(cls, path: str | Path) -> "Ensemble":
        content = load_json(path, KIND)
        try:
            return cls(list(map(_network, content["members"])), content["ranking"], content["training_range"])
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(f"{path} is a damaged ensemble: {error!r}") from None


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    return value.tolist() if isinstance(value, np.ndarray) else value


def _network(stored: Mapping[str, Any]) -> Network:
    inputs, output = (
        Scaler(np.array(stored[side]["mean"], float), np.array(stored[side]["deviation"], float))
        for side in ("inputs", "output")
    )
    layers = [(np.array(weights, float), np.array(bias, float)) for weights, bias in stored["layers"]]
    return Network(tuple(stored["features"]), inputs, output, layers)
