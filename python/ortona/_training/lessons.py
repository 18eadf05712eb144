"""The second network's samples as arrays. docs/training.md has the layout."""

import hashlib
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

Samples = dict[str, NDArray[np.float32] | NDArray[np.int64]]

_OF_SAMPLES = ("movers", "choice_counts")
_OF_SIDES = ("sides", "setting_of", "token_counts")
_OF_TOKENS = ("tokens", "kind_of", "token_hears")
_OF_CHOICES = ("choices", "choosers", "actors", "others", "counts")
_OF_OPTIONS = ("options", "option_hears")
_TARGETS = ("has_value", "moments", "value", "margin", "material")
_WHOLE = {*_OF_SAMPLES, *_OF_SIDES[1:], *_OF_TOKENS[1:], *_OF_CHOICES[1:], *_OF_OPTIONS[1:]}


def with_ids(arrays: Mapping[str, NDArray[np.float32]]) -> Samples:
    """Kinds and settings are known by their content, so that any two sets can be concatenated."""
    samples: Samples = {
        name: it.astype(np.int64) if name in _WHOLE else it for name, it in arrays.items()
    }
    for shared in ("kind", "setting"):
        digests = [
            hashlib.blake2b(row.tobytes(), digest_size=8).digest() for row in arrays[f"{shared}s"]
        ]
        ids = np.frombuffer(b"".join(digests), np.int64)
        samples[f"{shared}_ids"] = ids
        samples[f"{shared}_of"] = ids[samples[f"{shared}_of"].astype(np.int64)]
    return samples


def inputs_of(
    samples: Mapping[str, NDArray[np.generic]], indices: Iterable[int], *, targets: bool = False
) -> dict[str, NDArray[np.generic]]:
    """What the network reads of some samples, and if asked, what it is to say."""
    chosen = np.arange(len(samples["movers"]))[list(indices)]
    sides = np.stack([2 * chosen, 2 * chosen + 1], 1).ravel()
    tokens = _rows_of(samples["token_counts"], sides)
    choices = _rows_of(samples["choice_counts"], chosen)
    options = _rows_of(samples["counts"], choices)
    rows = {
        _OF_SAMPLES: chosen,
        _OF_SIDES: sides,
        _OF_TOKENS: tokens,
        _OF_CHOICES: choices,
        _OF_OPTIONS: options,
        ("token_links",): _rows_of(samples["token_hears"].sum(1), tokens),
        ("option_links",): _rows_of(samples["option_hears"].sum(1), options),
    }
    if targets:
        rows |= {_TARGETS: chosen, ("fates",): tokens, ("policy",): options}
    inputs = {name: samples[name][its] for names, its in rows.items() for name in names}
    for shared in ("kind", "setting"):
        ids, firsts = np.unique(samples[f"{shared}_ids"], return_index=True)
        used, inputs[f"{shared}_of"] = np.unique(inputs[f"{shared}_of"], return_inverse=True)
        inputs[f"{shared}s"] = samples[f"{shared}s"][firsts[np.searchsorted(ids, used)]]
    counts = inputs["counts"].astype(np.int64)
    return inputs | {"mask": np.arange(counts.max(initial=0)) < counts[:, None]}


def with_a_blank(samples: Mapping[str, NDArray[np.float32]]) -> dict[str, NDArray[np.float32]]:
    """The inputs, and one more sample that brings their numbers of rows up to round ones."""

    def spare(name: str, step: int) -> int:
        return step - len(samples[name]) % step

    tokens, choices, options = spare("tokens", 256), spare("choices", 32), spare("options", 128)
    rows = {
        _OF_SAMPLES: 1,
        _OF_SIDES: 2,
        _OF_TOKENS: tokens,
        _OF_CHOICES: choices,
        _OF_OPTIONS: options,
        ("token_links", "option_links"): 0,
        ("kinds",): spare("kinds", 128),
        ("settings",): spare("settings", 32),
    }
    inputs = {
        name: np.pad(samples[name], [(0, more), (0, 0)][: samples[name].ndim])
        for names, more in rows.items()
        for name in names
    }
    inputs["token_counts"][-2], inputs["choice_counts"][-1] = tokens, choices
    inputs["counts"][-1] = options
    return inputs


def _rows_of(counts: NDArray[np.generic], owners: NDArray[np.int64]) -> NDArray[np.int64]:
    """The rows of those owners, where each owner in turn has so many."""
    sizes = counts.astype(np.int64)
    shifts = sizes.cumsum()[owners] - sizes[owners].cumsum()
    rows: NDArray[np.int64] = np.arange(sizes[owners].sum()) + np.repeat(shifts, sizes[owners])
    return rows
