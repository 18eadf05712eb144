"""The network as a plain PyTorch module, and self-play data as arrays.

    network = ortona.nn.Network.load()  # The shipped weights.
    samples = ortona.nn.load_samples("runs/a")
    values, margins, logits = network(**ortona.nn.batch(samples, range(64)))

Importing this imports torch.
"""

import functools
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ortona._arena.agents import DEFAULT_WEIGHTS
from ortona._arena.libtorch import import_neural
from ortona._base.arguments import PathLike
from ortona._errors import InputError
from ortona._model.game import State

import_neural()  # Before torch, so that a missing one is explained.

import torch  # noqa: E402

from ortona import _neural  # noqa: E402

__all__ = ["INPUT_NAMES", "Network", "batch", "load_samples", "sample_of"]

# The columns of `units`, `globals` and `candidates`.
INPUT_NAMES: dict[str, list[str]] = _neural.input_names()

_Arrays = dict[str, NDArray[np.float32] | NDArray[np.int64]]
_WHOLE = ("actors", "targets", "rows_per_side", "counts")
# As in agents/neural/network.h.
_LOGIT_SCALE = 2
_UNITS_IN_A_SUM = 8


class Network(torch.nn.Module):
    """The same layers as the engine's. A weights file is its `state_dict`."""

    def __init__(self, width: int = 96) -> None:
        super().__init__()
        linear = functools.partial(torch.nn.Linear, dtype=torch.float32)
        inputs = {kind: len(names) for kind, names in INPUT_NAMES.items()}
        self.unit_in = linear(inputs["units"], width)
        self.unit_global_in = linear(inputs["globals"], width)
        self.unit_out = linear(width, width)
        self.global_in = linear(inputs["globals"], width)
        self.pooled_in = linear(2 * width, width)
        self.value_hidden = linear(width, width)
        self.value_out = linear(width, 2)
        self.candidate_in = linear(inputs["candidates"], width)
        self.candidate_direct = linear(inputs["candidates"], 1)
        self.actor_in = linear(width, width)
        self.target_in = linear(width, width)
        self.context_in = linear(width, width)
        self.candidate_hidden = linear(width, width // 2)
        self.candidate_out = linear(width // 2, 1)

    @classmethod
    def load(cls, path: PathLike | None = None) -> Self:
        """Reads weights or a checkpoint, with its inputs matched to today's by name."""
        arrays = _neural.read_weights(str(path or DEFAULT_WEIGHTS))
        # Its first weights are random, and are not to come out of the caller's generator.
        with torch.random.fork_rng(devices=[]), torch.device("cpu"):
            network = cls(len(arrays["unit_in.bias"]))
        network.load_state_dict({name: torch.from_numpy(array) for name, array in arrays.items()})
        return network

    def save(self, path: PathLike) -> None:
        """Writes weights that `policy` and `zero` can play with.

        Raises:
            InputError: It has other layers or another `forward`, which the engine could not play.
        """
        if difference := self._difference_from_engine():
            raise InputError(
                f"the engine cannot play this network, which {difference}. "
                "Keep it with safetensors.torch.save_file(network.state_dict(), path)"
            )
        state = self.state_dict()
        arrays = {name: tensor.detach().cpu().float().numpy() for name, tensor in state.items()}
        _neural.write_weights(str(path), self.unit_in.out_features, arrays)

    def forward(
        self,
        units: torch.Tensor,
        globals: torch.Tensor,  # noqa: A002
        candidates: torch.Tensor,
        actors: torch.Tensor,
        targets: torch.Tensor,
        mask: torch.Tensor,
    ) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """From what `batch` gives, to values [B], margins [B] and logits [B, C], for the mover."""
        in_play = units[..., INPUT_NAMES["units"].index("in_play"), None]
        rows = self.unit_in(units) + self.unit_global_in(globals)[:, :, None]
        encoded = self.unit_out(rows.relu()).relu() * in_play
        sums = encoded.sum(2) / _UNITS_IN_A_SUM
        pooled = torch.cat([sums, sums.flip(1)], 2)
        context = (self.pooled_in(pooled) + self.global_in(globals)).relu()
        standings = self.value_out(self.value_hidden(context).relu())
        heads = standings[:, 0] - standings[:, 1]

        or_nobody = torch.nn.functional.pad(encoded.flatten(1, 2), (0, 0, 0, 1))
        owners = torch.arange(len(units), device=units.device)[:, None]
        hidden = (
            self.candidate_in(candidates)
            + self.actor_in(or_nobody)[owners, actors]
            + self.target_in(or_nobody)[owners, targets]
            + self.context_in(context[:, 0])[:, None]
        )
        scores = self.candidate_out(self.candidate_hidden(hidden.relu()).relu())
        logits = _LOGIT_SCALE * (scores + self.candidate_direct(candidates)).squeeze(2)
        return heads[:, 0].tanh(), heads[:, 1], logits.masked_fill(~mask, -torch.inf)

    def _difference_from_engine(self) -> str | None:
        with torch.device("meta"):  # Takes no memory and no random numbers.
            plain = Network()
        layers = {name: type(layer) for name, layer in self.named_children()}
        others = layers.items() ^ {(name, torch.nn.Linear) for name, _ in plain.named_children()}
        names = {name for name, _ in others} or self.state_dict().keys() ^ plain.state_dict().keys()
        if names:
            return f"differs in {', '.join(sorted(names))}"
        if getattr(self.forward, "__func__", None) is not Network.forward:
            return "has a forward of its own"
        return None


def load_samples(path: PathLike) -> _Arrays:
    """The self-play data in a run's folder, or one file of it. docs/training.md has the layout."""
    place = Path(path)
    files = [place]
    if place.is_dir():
        files = sorted(
            [*place.glob("samples/round-*.safetensors"), *place.glob("round-*.safetensors")]
        )
    if not files:
        raise InputError(f"{place}: there are no samples here")
    parts = [_neural.read_samples(str(file)) for file in files]
    return _typed(
        {name: np.concatenate([part.pop(name) for part in parts]) for name in list(parts[0])}
    )


def sample_of(state: State, weights: PathLike | None = None) -> _Arrays:
    """A choice of unit, order or destination, with the engine's own `value` and `logits`."""
    arrays = _neural.answer(state._native, str(weights or DEFAULT_WEIGHTS))
    arrays["logits"] = arrays.pop("policy")
    del arrays["margin"]
    return _typed(arrays)


def batch(
    samples: Mapping[str, NDArray[np.generic]], indices: Iterable[int]
) -> dict[str, torch.Tensor]:
    """Some samples, padded to one size, as the arguments of a `Network`."""
    chosen = list(indices)
    rows, counts = (samples[name].astype(np.int64) for name in ("rows_per_side", "counts"))
    unit_ends, candidate_ends = 2 * rows.cumsum(), counts.cumsum()
    size, most_rows, most = len(chosen), rows[chosen].max(), counts[chosen].max()
    units = np.zeros((size, 2, most_rows, samples["units"].shape[1]), np.float32)
    candidates = np.zeros((size, most, samples["candidates"].shape[1]), np.float32)
    named = {name: np.full((size, most), -1) for name in ("actors", "targets")}
    for place, index in enumerate(chosen):
        own, count = rows[index], counts[index]
        its = slice(candidate_ends[index] - count, candidate_ends[index])
        units[place, :, :own] = samples["units"][
            unit_ends[index] - 2 * own : unit_ends[index]
        ].reshape(2, own, -1)
        candidates[place, :count] = samples["candidates"][its]
        for name, array in named.items():
            row = samples[name][its].astype(np.int64)
            array[place, :count] = np.where(row >= own, row - own + most_rows, row)
    arrays = named | {
        "units": units,
        "globals": samples["globals"].reshape(len(rows), 2, -1)[chosen],
        "candidates": candidates,
        "mask": np.arange(most) < counts[chosen, None],
    }
    return {name: torch.from_numpy(array) for name, array in arrays.items()}


def _typed(arrays: Mapping[str, NDArray[np.float32]]) -> _Arrays:
    return {name: it.astype(np.int64) if name in _WHOLE else it for name, it in arrays.items()}
