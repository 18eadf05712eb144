"""Episodes in Minari's form."""

import itertools
import shutil
import warnings
from collections.abc import Iterator
from typing import Any

import minari
import numpy as np
from gymnasium import spaces
from minari.data_collector import EpisodeBuffer
from minari.dataset.minari_dataset import parse_dataset_id
from minari.storage import get_dataset_path

from ortona._errors import InputError
from ortona._research.dataset.decisions import Decisions

_BOUND = 10_000  # As in the environments' spaces.


def create(dataset_id: str, episodes: Iterator[Decisions], metadata: dict[str, Any]) -> Any:  # noqa: ANN401
    """The last row of each episode holds only what its side saw last."""
    try:
        parse_dataset_id(dataset_id)
    except (TypeError, ValueError):
        raise InputError(f'a Minari id is like "ortona/mine-v0", not {dataset_id!r}') from None
    folder = get_dataset_path(dataset_id)
    if not folder.is_absolute():
        raise InputError("Minari cannot write to a relative MINARI_DATASETS_PATH: give it in full")
    if folder.exists():
        raise InputError(f"Minari already has {dataset_id}, in {folder}: choose another id")
    first = next(episodes)
    described = {
        "observation_space": _space_of(first.observations),
        "action_space": spaces.Discrete(first.masks.shape[1]),
    }
    try:
        with warnings.catch_warnings():
            # It advises on each piece of metadata that is left out.
            warnings.filterwarnings("ignore", ".* is (set to )?None", UserWarning, "minari")
            made = minari.create_dataset_from_buffers(dataset_id, [], **described | metadata)
        made.storage.update_episodes(map(_buffer, itertools.chain([first], episodes)))
    except BaseException as error:
        if "already exists" not in str(error):  # Then it is another process's, made meanwhile.
            shutil.rmtree(folder, ignore_errors=True)
        raise
    return minari.load_dataset(dataset_id)


def _space_of(rows: Any) -> spaces.Space[Any]:  # noqa: ANN401
    if isinstance(rows, dict):
        return spaces.Dict({name: _space_of(array) for name, array in rows.items()})
    return spaces.Box(-_BOUND, _BOUND, rows.shape[1:], np.float32)


def _buffer(episode: Decisions) -> EpisodeBuffer:
    is_last = np.arange(1, len(episode)) == len(episode) - 1
    is_finished = not np.isnan(episode.returns[0])
    return EpisodeBuffer(
        observations=episode.observations,
        actions=episode.actions[:-1],
        rewards=np.where(is_last & is_finished, episode.returns[0], 0).tolist(),
        terminations=(is_last & is_finished).tolist(),
        truncations=(is_last & (not is_finished)).tolist(),
        infos={
            "action_mask": episode.masks.astype(np.int8),
            "side": episode.sides,
            "game": episode.games,
        },
    )
