"""What a user is told when torch is not the one that Ortona was built with."""

import importlib
import traceback
import types

import pytest

import ortona
from ortona import _core
from ortona._training import libtorch

REBUILD = "pip install --no-build-isolation"


@pytest.fixture
def install(monkeypatch):
    """Pretends that each module is as given: a version, or the error that importing it raises."""

    def pretend(*, built_with="2.8.0+cpu", torch="2.8.0", neural=None):
        imported = []

        def import_module(name):
            imported.append(name)
            outcome = {"torch": torch, "ortona._neural": neural}[name]
            if isinstance(outcome, Exception):
                raise outcome
            return types.SimpleNamespace(__version__=outcome)

        monkeypatch.setattr(_core, "TORCH_VERSION", built_with)
        monkeypatch.setattr(
            libtorch, "importlib", types.SimpleNamespace(import_module=import_module)
        )
        return imported

    return pretend


def complaint():
    """All that Python would print, with any chained errors."""
    with pytest.raises(ortona.InputError) as caught:
        ortona.train("first", "unused")
    return "".join(traceback.format_exception(caught.value))


def test_the_build_records_the_torch_of_its_environment():
    version = importlib.import_module("torch").__version__
    assert _core.TORCH_VERSION.partition("+")[0] == version.partition("+")[0]


def test_another_release_is_refused_before_the_extension_loads(install):
    imported = install(torch="2.8.1+cu128")
    message = complaint()
    assert "built with torch 2.8.0, not 2.8.1+cu128. Run: pip install torch==2.8.0\n" in message
    assert REBUILD in message
    assert imported == ["torch"]


def test_cpu_and_cuda_builds_of_a_release_are_interchangeable(install):
    imported = install(torch="2.8.0+cu128")
    libtorch.import_neural()
    assert imported == ["torch", "ortona._neural"]


def test_an_undefined_symbol_is_never_shown(install):
    install(neural=ImportError("_neural.so: undefined symbol: _ZN3c106detail"))
    message = complaint()
    assert "another build of torch 2.8.0" in message
    assert REBUILD in message
    assert "_ZN3c10" not in message


def test_a_missing_library_is_named(install):
    install(neural=ImportError("libc10.so: cannot open shared object file"))
    assert "libc10.so" in complaint()


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        (ModuleNotFoundError(name="torch"), "not installed. Run: pip install torch==2.8.0"),
        (OSError("no libcudnn"), "no libcudnn. Run: pip install --force-reinstall torch==2.8.0"),
    ],
)
def test_a_torch_that_does_not_import_gets_its_own_fix(install, error, advice):
    install(torch=error)
    assert advice in complaint()


def test_a_build_without_torch_says_so_and_keeps_its_agents(install, skirmish):
    imported = install(built_with="")
    message = complaint()
    assert "built without it" in message
    assert REBUILD in message
    state = skirmish.new_state()
    assert ortona.agent("zero:sims=8").act(state) in state.legal_actions()
    assert imported == []
