"""Libraries that are installed only on request."""

import contextlib
from collections.abc import Iterator


class MissingExtraError(ModuleNotFoundError):
    pass


@contextlib.contextmanager
def needing(extra: str) -> Iterator[None]:
    """Adds the fix to the error from an import."""
    try:
        yield
    except ModuleNotFoundError as error:
        message = f"{error}. It comes with: pip install 'ortona[{extra}]'"
        raise MissingExtraError(message, name=error.name) from None
