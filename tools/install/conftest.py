"""`make test-install`: each way of installing Ortona, from the start. See docs/install.md."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import pytest
from harness import ROOT, Shell


@pytest.fixture(scope="session")
def shell() -> Iterator[Shell]:
    # pytest would keep its own temporary folders, and a venv with torch takes gigabytes.
    with tempfile.TemporaryDirectory(prefix="ortona-install-") as folder:
        yield Shell.fresh(Path(folder))


@pytest.fixture(scope="session")
def builds() -> Iterator[Iterator[Path]]:
    """Empty build folders that git ignores, beside build/ so as to share its cached objects."""
    with ExitStack() as stack:

        def make() -> Path:
            folder = tempfile.TemporaryDirectory(prefix=".install_", suffix="_cache", dir=ROOT)
            return Path(stack.enter_context(folder))

        yield iter(make, None)
