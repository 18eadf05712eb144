"""Ortona builds and works with the oldest release of everything that it allows."""

import pytest
from harness import USES, Shell
from requirements import EXTRAS, OLDEST_TORCH, oldest_to_install


def test_a_plain_install_keeps_an_older_torch_and_is_built_against_it(oldest: Shell) -> None:
    assert oldest.torch_version() == f"{OLDEST_TORCH}.0"
    built_with = oldest.python("from ortona import _core; print(_core.TORCH_VERSION)")
    assert built_with == oldest.python("import torch; print(torch.__version__)")


def test_a_plain_install_upgrades_nothing_else(oldest: Shell) -> None:
    assert "Would install" not in oldest.pip_install("--dry-run", *oldest_to_install())


@pytest.mark.parametrize("use", ["commands", *EXTRAS])
def test_the_oldest_versions_work(oldest: Shell, use: str) -> None:
    oldest.run("python", USES, use)
