"""Spreading work over Ray's workers.

Each task depends on its arguments alone. So one whose worker dies is simply run again, and
its result is taken once.
"""

import contextlib
import logging
import os
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar
from unittest import mock

from ortona._base.extras import needing
from ortona._errors import InputError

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
        keep: Callable[[int, Result], object] | None = None,
    ) -> list[Result]:
        """Calls `work` with each task's arguments.

        `watch` is told of those done, and may raise. `keep` is given each result as it comes.
        """
        ray: Any = self._ray
        remote = ray.remote(max_retries=_MOST_RETRIES)(work)
        waiting = {remote.remote(*task): index for index, task in enumerate(tasks)}
        results: dict[int, Result] = {}
        try:
            while waiting:
                for ready in ray.wait(list(waiting), timeout=0.1)[0]:
                    index = waiting.pop(ready)
                    results[index] = ray.get(ready)
                    if keep is not None:
                        keep(index, results[index])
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
    try:
        if address in (True, "local"):
            with keeping_to_loopback():
                ray.init(
                    "local", num_cpus=cores, include_dashboard=False, logging_level=logging.ERROR
                )
        else:
            ray.init(str(address), logging_level=logging.ERROR)
    except (ConnectionError, ValueError) as error:
        raise InputError(f"cannot reach Ray at {address}: {error}") from None
    try:
        yield Cluster()
    finally:
        ray.shutdown()


@contextlib.contextmanager
def keeping_to_loopback() -> Iterator[None]:
    """Ray's processes that start within this make no contact beyond this machine.

    Left alone, they take its outward address, and even with usage statistics off they ask the
    clouds' metadata servers where they are. No option stops that, but a proxy with no host does.
    """
    settings = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
    for name, value in (("http_proxy", "http://"), ("https_proxy", "http://"), ("no_proxy", "")):
        settings |= {name: value, name.upper(): value}
    with (
        mock.patch.dict(os.environ, settings),
        mock.patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),
    ):
        yield
