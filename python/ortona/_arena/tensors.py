"""Observations as a PyTorch module takes them. Importing this imports torch."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import torch

from ortona._model.layout import Floats, Observed, Parts


def like(module: torch.nn.Module) -> torch.Tensor:
    """A tensor of its device and type."""
    floats = (it for it in module.parameters() if it.is_floating_point())
    return next(floats, torch.zeros(0, dtype=torch.float32))


def tensors(observations: Observed, module: torch.nn.Module | None = None) -> Any:  # noqa: ANN401
    """Observations as tensors, with masks as `bool` and links as `int64`.

    Args:
        observations: One array, or a dict of them.
        module: If it is given, they are put on its device, and features get its type.
    """
    usual = torch.zeros(0, dtype=torch.float32) if module is None else like(module)

    def convert(name: str, array: Floats) -> torch.Tensor:
        return _typed(name, torch.from_numpy(np.require(array, requirements="W")), usual)

    if isinstance(observations, Mapping):
        return {name: convert(name, array) for name, array in observations.items()}
    return convert("", observations)


def tensors_of_rows(parts: Parts, rows: Floats, module: torch.nn.Module) -> dict[str, torch.Tensor]:
    usual = like(module)
    sizes = [math.prod(shape) for _, _, shape in parts]
    pieces = torch.from_numpy(rows).to(usual.device).split_with_sizes(sizes, 1)
    return {
        name: _typed(name, piece.view(len(rows), *shape), usual)
        for (name, _, shape), piece in zip(parts, pieces, strict=True)
    }


def _typed(name: str, values: torch.Tensor, usual: torch.Tensor) -> torch.Tensor:
    kinds = {"mask": torch.bool, "links": torch.int64}
    return values.to(usual.device, kinds.get(name.rpartition("_")[2], usual.dtype))
