"""A user's model, as the trainer takes it. Importing this imports torch."""

import contextlib
import copy
import functools
from collections.abc import Callable, Iterator

import torch

from ortona._arena import models
from ortona._arena.models import Arrays
from ortona._arena.tensors import like
from ortona._errors import InputError
from ortona._model.layout import Floats, Parts
from ortona._training.learner import Learner, arrays_of

_NO_SUCH_CANDIDATE = -1e4  # A logit.


class ModelStudent(Learner):
    """It leaves the user's module as it is: copies of it learn and play."""

    def __init__(self, model: torch.nn.Module) -> None:
        if not any(it.requires_grad for it in model.parameters()):
            raise InputError(f"{type(model).__name__} has no parameters to train")
        self._model = model
        self.name = type(model).__name__

    def __reduce__(self) -> tuple[object, ...]:
        """A worker plays on its CPU, and does not learn."""
        return ModelStudent, (copy.deepcopy(self._model).cpu(),)

    def first_weights(self) -> Arrays:
        return arrays_of(self._model.state_dict())

    def weights_in(self, arrays: Arrays, file: str) -> Arrays:
        return models.weights_in(self._model, arrays, file)

    def judge_with(self, weights: Arrays) -> Callable[[Parts, Floats], tuple[Floats, Floats]]:
        return functools.partial(models.answer, models.with_arrays(self._model, weights, "a job"))

    def begin(self, weights: Arrays, weight_decay: float) -> None:
        self._learner = models.load_into(copy.deepcopy(self._model), weights).train()
        self._optimiser = torch.optim.AdamW(self._learner.parameters(), weight_decay=weight_decay)

    def learn(
        self,
        parts: Parts,
        rows: Floats,
        policies: Floats,
        values: Floats,
        learning_rate: float,
        value_weight: float,
        seed: int,
    ) -> tuple[float, float]:
        device = like(self._learner).device
        with _seeded(device, seed), torch.enable_grad():
            logits, guesses, mask = models.outputs_of(self._learner, parts, rows)
            chances = logits.masked_fill(~mask, _NO_SUCH_CANDIDATE).log_softmax(1)
            wanted = torch.from_numpy(policies).to(device)
            policy = torch.nn.functional.kl_div(chances, wanted, reduction="batchmean")
            value = torch.nn.functional.mse_loss(guesses, torch.from_numpy(values).to(device))
            self._descend(policy + value_weight * value, learning_rate)
        return policy.item(), value.item()


@contextlib.contextmanager
def _seeded(device: torch.device, seed: int) -> Iterator[None]:
    is_cpu = device.type == "cpu"
    with torch.random.fork_rng([] if is_cpu else [device], device_type=device.type):
        torch.default_generator.manual_seed(seed)
        if not is_cpu:
            state = torch.Generator(device).manual_seed(seed).get_state()
            torch.get_device_module(device).set_rng_state(state, device)
        yield
