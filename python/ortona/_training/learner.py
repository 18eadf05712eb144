"""What the students that learn in Python share. Importing this imports torch."""

import contextlib
from collections.abc import Iterator, Mapping

import torch

from ortona._arena.models import Arrays
from ortona._errors import InputError

_LARGEST_GRADIENT = 2


class Learner:
    """A module and its optimiser. agents/training/student.h says what each method is for."""

    _learner: torch.nn.Module
    _optimiser: torch.optim.Optimizer

    def learnt(self) -> Arrays:
        return arrays_of(self._learner.state_dict())

    def moments(self) -> Arrays:
        state = self._optimiser.state
        return arrays_of(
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

    def _descend(self, loss: torch.Tensor, learning_rate: float) -> None:
        self._optimiser.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(self._learner.parameters(), _LARGEST_GRADIENT)
        self._optimiser.param_groups[0]["lr"] = learning_rate
        self._optimiser.step()


@contextlib.contextmanager
def one_torch_thread() -> Iterator[None]:
    """Each of the trainer's threads is busy, and sums must not depend on how many there are."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def arrays_of(tensors: Mapping[str, torch.Tensor]) -> Arrays:
    arrays = {name: it.detach().float().cpu().numpy() for name, it in tensors.items()}
    for name, tensor in tensors.items():
        if not tensor.isfinite().all():
            raise InputError(
                f"{name} is not finite. If training has diverged, lower the recipe's learning_rate"
                " and resume; if it is a constant, register it with persistent=False"
            )
    return arrays
