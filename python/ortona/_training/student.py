"""A user's model, as the trainer takes it. Importing this imports torch."""

import contextlib
import copy
import functools
from collections.abc import Callable, Iterator, Mapping

import torch

from ortona._arena import models
from ortona._arena.models import Arrays
from ortona._arena.tensors import like
from ortona._errors import InputError
from ortona._model.layout import Floats, Parts

_LARGEST_GRADIENT = 2
_NO_SUCH_CANDIDATE = -1e4  # A logit.


class ModelStudent:
    """It leaves the user's module as it is: copies of it learn and play.

    agents/training/student.h says what each method is for.
    """

    def __init__(self, model: torch.nn.Module) -> None:
        if not any(it.requires_grad for it in model.parameters()):
            raise InputError(f"{type(model).__name__} has no parameters to train")
        self._model = model
        self.name = type(model).__name__

    def __reduce__(self) -> tuple[object, ...]:
        """A worker plays on its CPU, and does not learn."""
        return ModelStudent, (copy.deepcopy(self._model).cpu(),)

    def first_weights(self) -> Arrays:
        return _arrays_of(self._model.state_dict())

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
            self._optimiser.zero_grad()
            torch.autograd.backward(policy + value_weight * value)
        torch.nn.utils.clip_grad_norm_(self._learner.parameters(), _LARGEST_GRADIENT)
        self._optimiser.param_groups[0]["lr"] = learning_rate
        self._optimiser.step()
        return policy.item(), value.item()

    def learnt(self) -> Arrays:
        return _arrays_of(self._learner.state_dict())

    def moments(self) -> Arrays:
        state = self._optimiser.state
        return _arrays_of(
            {
                f"{key}.{name}": value
                for name, parameter in self._learner.named_parameters()
                for key, value in state.get(parameter, {}).items()
            }
        )

    def restore(self, moments: Arrays) -> None:
        places = {name: at for at, (name, _) in enumerate(self._learner.named_parameters())}
        saved = self._optimiser.state_dict()
        for label, array in moments.items():
            key, _, name = label.partition(".")
            saved["state"].setdefault(places[name], {})[key] = torch.from_numpy(array)
        self._optimiser.load_state_dict(saved)


@contextlib.contextmanager
def one_torch_thread() -> Iterator[None]:
    """Each of the trainer's threads is busy, and sums must not depend on how many there are."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


@contextlib.contextmanager
def _seeded(device: torch.device, seed: int) -> Iterator[None]:
    is_cpu = device.type == "cpu"
    with torch.random.fork_rng([] if is_cpu else [device], device_type=device.type):
        torch.default_generator.manual_seed(seed)
        if not is_cpu:
            state = torch.Generator(device).manual_seed(seed).get_state()
            torch.get_device_module(device).set_rng_state(state, device)
        yield


def _arrays_of(tensors: Mapping[str, torch.Tensor]) -> Arrays:
    arrays = {name: it.detach().float().cpu().numpy() for name, it in tensors.items()}
    for name, tensor in tensors.items():
        if not tensor.isfinite().all():
            raise InputError(
                f"{name} is not finite. If training has diverged, lower the recipe's learning_rate"
                " and resume; if it is a constant, register it with persistent=False"
            )
    return arrays
