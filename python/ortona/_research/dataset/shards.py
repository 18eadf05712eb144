"""A shard: the rows of some whole games, in one compressed `.npz` file.

Observations and masks are nearly all zeros. So each of those arrays is kept as compressed sparse
rows, on disk and in memory: `NAME.values`, their `NAME.indices` within a flattened row, and the
`NAME.starts` of the rows among those. The other arrays have one number for each row.
"""

import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ortona._errors import InputError

Array = NDArray[Any]

MASKS = "masks"
COLUMNS = {"actions": np.int64, "returns": np.float32, "sides": np.int8, "games": np.int64}
# The action of the row that closes an episode, which holds what its side saw last.
NO_ACTION = -1

SparseRow = dict[str, tuple[Array, Array]]


def path_of(folder: Path, number: int) -> Path:
    return folder / f"shard-{number:05}.npz"


def stored_name(array: str) -> str:
    """An observation may have an array called "actions", and so do the rows."""
    return f"observations.{array}"


def sparse(arrays: Mapping[str, Array]) -> SparseRow:
    """The indices and values of what is not zero in each."""
    row = {}
    for name, array in arrays.items():
        flat = array.reshape(-1)
        (at,) = (flat != 0).nonzero()
        row[name] = at.astype(np.min_scalar_type(flat.size)), flat[at]
    return row


class ShardBuilder:
    def __init__(self) -> None:
        self.bytes = 0
        self.decisions = 0
        self._rows: list[SparseRow] = []
        self._columns: dict[str, list[float]] = defaultdict(list)

    def add(self, row: SparseRow, **columns: float) -> None:
        self._rows.append(row)
        for name, value in columns.items():
            self._columns[name].append(value)
        self.bytes += sum(indices.nbytes + values.nbytes for indices, values in row.values())
        self.decisions += columns["actions"] != NO_ACTION

    def write(self, path: Path) -> None:
        arrays = {name: np.array(self._columns[name], dtype) for name, dtype in COLUMNS.items()}
        for name in self._rows[0]:
            indices, values = zip(*(row[name] for row in self._rows), strict=True)
            arrays[f"{name}.starts"] = np.cumsum([0, *map(len, indices)])
            arrays[f"{name}.indices"] = np.concatenate(indices)
            arrays[f"{name}.values"] = np.concatenate(values)
        # `np.savez_compressed` has only a slow level.
        with zipfile.ZipFile(path, "x", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
            for name, array in arrays.items():
                with file.open(f"{name}.npy", "w", force_zip64=True) as member:
                    np.save(member, array, allow_pickle=False)


class Shard:
    """One that has been read, with only the sparse arrays that were named."""

    def __init__(self, path: Path, names: Iterable[str], decisions: int) -> None:
        try:
            with path.open("rb") as stream, np.load(stream, allow_pickle=False) as file:
                self.columns: dict[str, Array] = {name: file[name] for name in COLUMNS}
                self._sparse = {
                    name: (
                        file[f"{name}.starts"].tolist(),
                        file[f"{name}.indices"],
                        file[f"{name}.values"],
                    )
                    for name in names
                }
        except (OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile, zlib.error) as error:
            raise InputError(f"{path}: this shard is missing or damaged ({error})") from None
        self.decisions: list[int] = np.flatnonzero(self.columns["actions"] != NO_ACTION).tolist()
        if len(self.decisions) != decisions:
            raise InputError(f"{path}: this shard is not the one that the manifest describes")

    def episodes(self) -> list[range]:
        """The rows of each, with the one that closes it."""
        ends = (np.flatnonzero(self.columns["actions"] == NO_ACTION) + 1).tolist()
        return list(map(range, [0, *ends], ends))

    def copy_row(self, row: int, to: Mapping[str, Array], at: int) -> None:
        """`to` has each array, with its rows flattened and filled with zeros."""
        for name, (starts, indices, values) in self._sparse.items():
            span = slice(starts[row], starts[row + 1])
            to[name][at].put(indices[span], values[span])
        for name, column in self.columns.items():
            to[name][at] = column[row]
