"""An ensemble of networks from named features to the pressure. Its file runs no code on loading."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from warmdense.arrays import Floats
from warmdense.errors import InputError
from warmdense.files.stored import load_json, load_netcdf, save_json, save_netcdf
from warmdense.learning.features import magnitudes
from warmdense.learning.network import Layers, forward, loaded_layers, stored_layers

if TYPE_CHECKING:
    import xarray as xr

KIND = "ensemble"


@dataclass(frozen=True)
class Scaler:
    """Logarithmic, then standard scaling (Callow et al., Eq. 44) of each column of positive numbers."""

    mean: Floats
    deviation: Floats

    @classmethod
    def fit(cls, values: Floats) -> "Scaler":
        logs = np.log10(values)
        deviation = logs.std(axis=0)
        return cls(logs.mean(axis=0), np.where(deviation > 1e-9, deviation, 1.0))  # a column may be constant

    def scale(self, values: Floats) -> Floats:
        return (np.log10(values) - self.mean) / self.deviation

    def unscale(self, scaled: Floats) -> Floats:
        return 10 ** (scaled * self.deviation + self.mean)


@dataclass(frozen=True)
class Network:
    """A ReLU network from the named features to the pressure."""

    features: tuple[str, ...]
    inputs: Scaler
    output: Scaler
    layers: Layers

    def pressure_GPa(self, features: Mapping[str, Floats]) -> Floats:
        values = self.inputs.scale(np.column_stack([features[name] for name in self.features]))
        return self.output.unscale(forward(self.layers, values, "relu"))[:, 0]


@dataclass(frozen=True, repr=False)
class Ensemble:
    """Networks, each with its features and scalers, and what is known of the rows that trained them."""

    members: list[Network]
    ranking: dict[str, float]  # each feature's Kendall's tau with the pressure
    training_range: dict[str, list[float]]  # least and most atomic number, density and temperature

    def __repr__(self) -> str:
        limits = (f"{name} {least:g} to {most:g}" for name, (least, most) in self.training_range.items())
        return f"<Ensemble of {len(self.members)} on {len(self.features)} features: {', '.join(limits)}>"

    @property
    def features(self) -> set[str]:
        return {name for member in self.members for name in member.features}

    def pressure_GPa(self, candidates: Mapping[str, Floats]) -> Floats:
        """The members' mean, Eq. 41, from the columns of `features.candidates`."""
        features = magnitudes(candidates, self.features)
        return np.mean([member.pressure_GPa(features) for member in self.members], axis=0)

    def save(self, path: str | Path) -> None:
        """As netCDF if the name ends in .nc, and else as JSON."""
        if _is_netcdf(path):
            save_netcdf(_as_dataset(self), path, KIND)
        else:
            save_json(_as_json(self), path, KIND)

    @classmethod
    def load(cls, path: str | Path) -> "Ensemble":
        stored: Any = load_netcdf(path, KIND) if _is_netcdf(path) else load_json(path, KIND)
        try:
            return _from_dataset(stored) if _is_netcdf(path) else _from_json(stored)
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(f"{path} is a damaged ensemble: {error!r}") from None


def _is_netcdf(path: str | Path) -> bool:
    return Path(path).suffix.lower() == ".nc"


def _as_dataset(ensemble: Ensemble) -> "xr.Dataset":
    import xarray as xr

    variables: dict[str, Any] = {
        "tau": ("feature", list(ensemble.ranking.values())),
        "training_range": (("quantity", "end"), list(ensemble.training_range.values())),
    }
    labels = {"feature": list(ensemble.ranking), "quantity": list(ensemble.training_range)}
    labels |= {"end": ["least", "most"], "moment": ["mean", "deviation"]}
    labels["member"] = [f"member_{n}" for n in range(len(ensemble.members))]
    for name, member in zip(labels["member"], ensemble.members, strict=True):
        variables |= stored_layers(member.layers, name)
        for side, scaler, depth in (
            ("inputs", member.inputs, 0),
            ("output", member.output, len(member.layers)),
        ):
            variables[f"{name}_{side}"] = ("moment", f"{name}_units_{depth}"), [scaler.mean, scaler.deviation]
        labels[f"{name}_units_0"] = list(member.features)
    return xr.Dataset(variables, labels)


def _from_dataset(stored: "xr.Dataset") -> Ensemble:
    def listed(name: str) -> list[Any]:
        return stored[name].values.tolist()

    members = [
        Network(
            tuple(listed(f"{name}_units_0")),
            Scaler(*stored[f"{name}_inputs"].values),
            Scaler(*stored[f"{name}_output"].values),
            loaded_layers(stored, name),
        )
        for name in listed("member")
    ]
    ranking = dict(zip(listed("feature"), listed("tau"), strict=True))
    return Ensemble(members, ranking, dict(zip(listed("quantity"), listed("training_range"), strict=True)))


def _as_json(ensemble: Ensemble) -> dict[str, Any]:
    def scaler(of: Scaler) -> dict[str, Any]:
        return {"mean": of.mean.tolist(), "deviation": of.deviation.tolist()}

    members = [
        {
            "features": member.features,
            "inputs": scaler(member.inputs),
            "output": scaler(member.output),
            "layers": [(weights.tolist(), bias.tolist()) for weights, bias in member.layers],
        }
        for member in ensemble.members
    ]
    return vars(ensemble) | {"members": members}


def _from_json(stored: Mapping[str, Any]) -> Ensemble:
    def scaler(of: Mapping[str, Any]) -> Scaler:
        return Scaler(np.array(of["mean"], float), np.array(of["deviation"], float))

    members = [
        Network(
            tuple(member["features"]),
            scaler(member["inputs"]),
            scaler(member["output"]),
            [(np.array(weights, float), np.array(bias, float)) for weights, bias in member["layers"]],
        )
        for member in stored["members"]
    ]
    return Ensemble(members, stored["ranking"], stored["training_range"])
