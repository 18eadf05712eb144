"""The second network in PyTorch. agents/second/network.cc is the same, for play.

Importing this imports torch.
"""

import functools
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Self

import torch
from torch import Tensor
from torch.nn.functional import embedding_bag, pad

from ortona import _core

# The columns of `tokens`, `kinds`, `sides`, `settings`, `choices` and `options`.
COLUMN_NAMES: dict[str, list[str]] = _core.second_column_names()

_MATERIAL = COLUMN_NAMES["sides"].index("material")


class Outputs(NamedTuple):
    """All that the network says of some samples."""

    outlooks: Tensor  # [samples, 3]: the value, margin and material, for the side to move.
    fates: Tensor  # [tokens, 2].
    logits: Tensor  # [options].
    choice_of: Tensor  # [options]: the row of `choices` that each belongs to.


class Layers(torch.nn.Module):
    """Tokens hear from each other in rounds. Each option then hears from the tokens."""

    def __init__(self, width: int = 96, rounds: int = 2) -> None:
        super().__init__()
        self.rounds = rounds
        for name, (inputs, outputs) in _core.second_layer_shapes(width, rounds).items():
            self.add_module(name, torch.nn.Linear(inputs, outputs, dtype=torch.float32))

    @classmethod
    def holding(cls, arrays: Mapping[str, object]) -> Self:
        """With those weights."""
        weights = {name: torch.as_tensor(array, device="cpu") for name, array in arrays.items()}
        rounds = sum(name.endswith("_say.bias") for name in weights)
        # Its first weights are random, and are not to come out of the caller's generator.
        with torch.random.fork_rng(devices=[]), torch.device("cpu"):
            layers = cls(len(weights["token_in.bias"]), rounds)
        layers.load_state_dict(weights)
        return layers

    def outputs(self, batch: Mapping[str, Tensor]) -> Outputs:
        """For the arrays that docs/training.md lists."""
        counts = batch["token_counts"].long()
        side_of = _owners(counts, len(batch["tokens"]))
        firsts = _starts(counts)[::2]
        settings = self._apply_two("setting", batch["settings"])[batch["setting_of"].long()]
        sides = (settings + self._layer("side_in")(batch["sides"])).relu()
        tokens = _rows(self._apply_two("kind", batch["kinds"]), batch["kind_of"].long())
        tokens += _rows(self._layer("side_out")(sides), side_of)
        tokens = self._add(tokens, "token_in", batch["tokens"]).relu_()
        listen = _Listener(batch["token_hears"], batch["token_links"], firsts[side_of // 2])

        def pools(rows: Tensor) -> Tensor:
            sums = rows.new_zeros(len(counts), rows.shape[1]).index_add(0, side_of, rows)
            pairs = sums.view(len(firsts), 2, -1) / _core.TOKENS_IN_A_POOL
            return torch.cat([pairs, pairs.flip(1)], 2).flatten(0, 1)

        for name in (f"round{index}" for index in range(self.rounds)):
            hidden = _rows(self._layer(f"{name}_of_pools")(pools(tokens)), side_of)
            self._add(hidden, f"{name}_of_self", tokens)
            self._add(hidden, f"{name}_of_heard", listen(self._layer(f"{name}_say")(tokens)))
            tokens = self._layer(f"{name}_out")(hidden.relu_()).add_(tokens)
        summaries = self._layer("summary_of_side")(sides)
        summaries = (summaries + self._layer("summary_of_pools")(pools(tokens))).relu()
        return Outputs(
            self._outlooks(batch, summaries),
            self._layer("fate_out")(tokens),
            *self._logits(batch, tokens, summaries, firsts),
        )

    def _outlooks(self, batch: Mapping[str, Tensor], summaries: Tensor) -> Tensor:
        hidden = self._layer("outlook_mid")(summaries).relu()
        # Moves differ in value by less than bfloat16 can tell.
        with torch.autocast("cpu", enabled=False):
            standings = self._layer("outlook_out")(hidden.to(batch["sides"].dtype))
        outcome, margin, material = (standings[::2] - standings[1::2]).unbind(1)
        for_blue = (
            outcome * (1 + outcome.square()).rsqrt(),
            margin,
            material + batch["sides"][::2, _MATERIAL],
        )
        return torch.stack(for_blue, 1) * (1 - 2 * batch["movers"][:, None])

    def _logits(
        self, batch: Mapping[str, Tensor], tokens: Tensor, summaries: Tensor, firsts: Tensor
    ) -> tuple[Tensor, Tensor]:
        sample_of = _owners(batch["choice_counts"].long(), len(batch["choices"]))
        summary = _rows(summaries, 2 * sample_of + batch["choosers"].long())
        choices = self._layer("choice_in")(batch["choices"])
        choices = choices + self._layer("choice_of_summary")(summary)
        for role in ("actor", "other"):
            named = batch[f"{role}s"].long()
            token = _rows(tokens, firsts[sample_of] + named.clamp(min=0))
            choices = choices + self._layer(f"choice_of_{role}")(token) * (named >= 0)[:, None]
        choices = choices.relu()

        options = batch["options"]
        choice_of = _owners(batch["counts"].long(), len(options))
        listen = _Listener(
            batch["option_hears"], batch["option_links"], firsts[sample_of][choice_of]
        )
        hidden = _rows(self._layer("option_of_choice")(choices), choice_of)
        hidden = hidden + self._layer("option_in")(options)
        hidden = hidden + self._layer("option_of_heard")(
            listen(self._layer("say_to_options")(tokens))
        )
        scores = self._layer("option_out")(self._layer("option_mid")(hidden.relu()).relu())
        direct = _rows(self._layer("option_direct")(choices), choice_of)
        return scores[:, 0] + (direct * options[:, : direct.shape[1]]).sum(1), choice_of

    def _layer(self, name: str) -> Callable[[Tensor], Tensor]:
        layer: Callable[[Tensor], Tensor] = getattr(self, name)
        return layer

    def _add(self, total: Tensor, name: str, rows: Tensor) -> Tensor:
        """Adds a layer's outputs to `total`, in place."""
        layer = getattr(self, name)
        weight, bias = layer.weight.to(total.dtype), layer.bias.to(total.dtype)
        return total.addmm_(rows.to(total.dtype), weight.T).add_(bias)

    def _apply_two(self, name: str, rows: Tensor) -> Tensor:
        return self._layer(f"{name}_out")(self._layer(f"{name}_in")(rows).relu())


def by_choice(values: Tensor, choice_of: Tensor, counts: Tensor, most: int, blank: float) -> Tensor:
    """A value for each option, as a row for each choice that is padded with `blank`."""
    places = torch.arange(len(values), device=values.device) - _starts(counts.long())[choice_of]
    return values.new_full((len(counts), most), blank).index_put((choice_of, places), values)


def _starts(counts: Tensor) -> Tensor:
    return pad(counts.cumsum(0), (1, 0))[:-1]


def _owners(counts: Tensor, total: int) -> Tensor:
    return torch.repeat_interleave(counts, output_size=total)


def _rows(matrix: Tensor, rows: Tensor) -> Tensor:
    return matrix.index_select(0, rows)


class _Listener:
    """From what each token says, to what each row hears."""

    def __init__(self, hears: Tensor, links: Tensor, firsts: Tensor) -> None:
        """`firsts` has the first token of each row's sample."""
        self._rows, relations = hears.shape
        counts = hears.int().flatten()
        self._bags = _owners(counts, len(links))
        first_voices = firsts[:, None] * relations + torch.arange(relations, device=hears.device)
        self._voices = (
            _rows(first_voices.flatten().int(), self._bags) + links[:, 0].int() * relations
        )
        self._starts, self._weights = _starts(counts).int(), links[:, 1].contiguous()

    def __call__(self, said: Tensor) -> Tensor:
        self._voices_in_all = said.numel() // _core.VOICE
        heard: Tensor = _Listening.apply(said.view(-1, _core.VOICE), self)  # type: ignore[no-untyped-call]
        return heard.view(self._rows, said.shape[1])

    def forward(self, voices: Tensor) -> Tensor:
        return _weighted_sums(self._voices, voices, self._starts, self._weights)

    def backward(self, gradients: Tensor) -> Tensor:
        bags, starts, weights = self._reversed
        return _weighted_sums(bags, gradients.contiguous(), starts, weights)

    @functools.cached_property
    def _reversed(self) -> tuple[Tensor, Tensor, Tensor]:
        voices, order = self._voices.sort(stable=True)
        each = torch.arange(self._voices_in_all, dtype=voices.dtype, device=voices.device)
        starts = torch.searchsorted(voices, each, out_int32=True)
        return _rows(self._bags, order), starts, _rows(self._weights, order)


class _Listening(torch.autograd.Function):
    """The gradient is the same sum with the links reversed. That is far quicker than PyTorch's."""

    @staticmethod
    def forward(context: Any, voices: Tensor, listener: _Listener) -> Tensor:  # noqa: ANN401
        context.listener = listener
        return listener.forward(voices.detach())

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:  # noqa: ANN401
        return context.listener.backward(gradients[0]), None


def _weighted_sums(rows: Tensor, matrix: Tensor, starts: Tensor, weights: Tensor) -> Tensor:
    weights = weights.to(matrix.dtype)
    return embedding_bag(rows, matrix, starts, mode="sum", per_sample_weights=weights)
