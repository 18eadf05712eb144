"""Spreading work over Ray's workers.

Each task depends on its arguments alone. So one whose worker dies is simply run again, and
its result is taken once.
"""

import contextlib
import logging
import os
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from ortona._errors import InputError
from ortona._extras import needing

Result = TypeVar("Result")
# True for a cluster on this machine, or the address of one.
Address = bool | str

_MOST_RETRIES = 10


class Cluster:
    def __init__(self) -> None:
        import ray

        self._ray = ray

    def run(
        self,
        work: Callable[..., Result],
        tasks: Sequence[tuple[object, ...]],
        watch: Callable[[list[int]], object],
    ) -> list[Result]:
        """Calls `work` with each task's arguments. `watch` is told of those done, and may raise."""
        ray: Any = self._ray
        remote = ray.remote(max_retries=_MOST_RETRIES)(work)
        waiting = {remote.remote(*task): index for index, task in enumerate(tasks)}
        results: dict[int, Result] = {}
        try:
            while waiting:
                for ready in ray.wait(list(waiting), timeout=0.1)[0]:
                    results[waiting.pop(ready)] = ray.get(ready)
                watch(list(results))
        except ray.exceptions.RayTaskError as error:
            if isinstance(error.cause, InputError):
                raise error.cause from None
            raise
        finally:
            for task in waiting:
                ray.cancel(task)
        return [results[index] for index in range(len(tasks))]


@contextlib.contextmanager
def connected(address: Address, cores: int) -> Iterator[Cluster | None]:
    """Nothing for False. A connection that the program already has is used, and left open."""
    if address is False:
        yield None
        return
    with needing("ray"):
        import ray
    if ray.is_initialized():
        yield Cluster()
        return
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    here: dict[str, Any] = {"num_cpus": cores, "include_dashboard": False, "_node_ip_address": "127.0.0.1"}
    place = "local" if address is True else address
    try:
        ray.init(place, logging_level=logging.ERROR, **(here if place == "local" else {}))
    except (ConnectionError, ValueError) as error:
        raise InputError(f"cannot reach Ray at {place}: {error}") from None
    try:
        yield Cluster()
    finally:
        ray.shutdown()
