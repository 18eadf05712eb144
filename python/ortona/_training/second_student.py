"""The second network, as the trainer takes it. Importing this imports torch."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping

import torch
from torch import Tensor

from ortona._arena.models import Arrays
from ortona._training.learner import Learner
from ortona._training.lessons import with_a_blank
from ortona._training.second import Layers, Outputs, by_choice

_NO_SUCH_OPTION = -1e4  # A logit.
# Beside the value's loss. The margin and the material vary less than it, and the fates far more.
_OUTLOOK_WEIGHTS = (1, 0.3, 2)
_FATE_WEIGHT = 0.1
# Moves are chosen by differences in value, and the targets of two activations in a row share most
# of their noise. So the change from one to the next counts for far more than the level.
_LEVEL_WEIGHT = 0.5
_CHANGE_WEIGHT = 5


class SecondStudent(Learner):
    """Its hidden layers learn by Muon, and the rest by AdamW."""

    def __init__(self, device: str) -> None:
        self._device = device
        # Where the processor has it, bfloat16 halves a step's time. On others it is far slower.
        self._is_halved = device == "cpu" and torch.cpu._is_avx512_bf16_supported()

    def begin(self, weights: Arrays, weight_decay: float) -> None:
        self._learner = self._layers = Layers.holding(weights).to(self._device)
        self._optimiser = _Muon(self._layers.parameters(), weight_decay, self._is_halved)
        self._outlook_weights = torch.tensor(
            _OUTLOOK_WEIGHTS, dtype=torch.float32, device=self._device
        )

    def learn(
        self, arrays: Arrays, learning_rate: float, value_weight: float
    ) -> tuple[float, float]:
        batch = self._tensors(arrays)
        most = int(arrays["counts"].max(initial=1))
        with torch.enable_grad():
            outlooks, fates, logits, choice_of = self._outputs(arrays)
            chances = by_choice(logits, choice_of, batch["counts"], most, _NO_SUCH_OPTION)
            wanted = by_choice(batch["policy"], choice_of, batch["counts"], most, 0)
            policy = torch.nn.functional.kl_div(chances.log_softmax(1), wanted, reduction="sum")
            policy = policy / max(1, len(wanted))
            errors, changes = _squared_errors(outlooks, batch)
            value = (_LEVEL_WEIGHT * errors + _CHANGE_WEIGHT * changes) @ self._outlook_weights
            value = value + _FATE_WEIGHT * (fates - batch["fates"]).square().mean()
            self._descend(policy + value_weight * value, learning_rate)
        return policy.item(), errors[0].item()

    def _tensors(self, arrays: Arrays) -> dict[str, Tensor]:
        return {name: torch.from_numpy(it).to(self._device) for name, it in arrays.items()}

    def _outputs(self, arrays: Arrays) -> Outputs:
        if not self._is_halved:
            return self._layers.outputs(self._tensors(arrays))
        # PyTorch compiles a bfloat16 product anew for each shape, so there must be few shapes.
        with torch.autocast("cpu"):
            outputs = self._layers.outputs(self._tensors(with_a_blank(arrays)))
        rows = ("movers", "tokens", "options", "options")
        return Outputs(*(it[: len(arrays[name])] for it, name in zip(outputs, rows, strict=True)))


def _squared_errors(outlooks: Tensor, batch: Mapping[str, Tensor]) -> tuple[Tensor, Tensor]:
    """The means for each part of an outlook: of its level, and of its change in one activation."""
    valued = batch["has_value"] > 0
    targets = torch.stack([batch["value"], batch["margin"], batch["material"]], 1)
    errors = ((outlooks - targets) * (1 - 2 * batch["movers"][:, None]))[valued]
    changes = errors.diff(dim=0)[batch["moments"][valued].diff() == 1]
    return (
        errors.square().sum(0) / max(1, len(errors)),
        changes.square().sum(0) / max(1, len(changes)),
    )


class _Muon(torch.optim.AdamW):
    """AdamW, but a hidden matrix steps along its momentum with the singular values brought to 1.

    PyTorch's own Muon always does that in bfloat16, which is slow on most processors.
    """

    def __init__(self, parameters: Iterable[Tensor], weight_decay: float, is_halved: bool) -> None:
        listed = list(parameters)
        super().__init__(listed, weight_decay=weight_decay, fused=True)
        self._dtype = torch.bfloat16 if is_halved else torch.float32
        self._by_shape: dict[torch.Size, list[Tensor]] = defaultdict(list)
        for parameter in listed:
            if parameter.dim() == 2 and len(parameter) > 3:  # The output layers have few rows.
                self._by_shape[parameter.shape].append(parameter)

    def step(self, closure: None = None) -> None:  # type: ignore[override]
        group = self.param_groups[0]
        with torch.no_grad():
            before = [torch.stack(matrices) for matrices in self._by_shape.values()]
            super().step()
            for stacked, (shape, matrices) in zip(before, self._by_shape.items(), strict=True):
                momenta = torch.stack([self.state[it]["exp_avg"] for it in matrices])
                ways = _orthogonalised(momenta.to(self._dtype))
                # This makes the step about as long as one of Adam's.
                length = 0.2 * math.sqrt(max(shape))
                stacked.mul_(1 - group["lr"] * group["weight_decay"])
                stacked.sub_(ways, alpha=group["lr"] * length)
                for matrix, stepped in zip(matrices, stacked, strict=True):
                    matrix.copy_(stepped)


def _orthogonalised(matrices: Tensor) -> Tensor:
    """By Muon's five Newton-Schulz steps."""
    if matrices.shape[1] > matrices.shape[2]:
        return _orthogonalised(matrices.mT).mT
    x: Tensor = matrices / (torch.linalg.matrix_norm(matrices, keepdim=True) + 1e-12)
    for _ in range(5):
        gram = x @ x.mT
        x = x.baddbmm(gram.baddbmm(gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x
