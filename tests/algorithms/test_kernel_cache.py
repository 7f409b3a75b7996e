"""Where compiled kernels are kept, and what the user hears about compiling."""

import os
import runpy

import numpy as np
import pytest

from sna_tui.algorithms.kernels import store
from sna_tui.algorithms.kernels.announce import announcing
from sna_tui.job import Job

SOURCE = """
from sna_tui.algorithms.kernels.compile import kernel

@kernel
def answer(values):
    return values[0] + {}
"""
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Loads a kernel afresh, as a new process would. Returns the notices that the user gets."""
    monkeypatch.setattr(store, "folders", lambda: [tmp_path / "installed", tmp_path / "own"])

    def start(added=1):
        source = tmp_path / f"source{added}.py"
        source.write_text(SOURCE.format(added))
        notices = []
        with announcing(Job(notices.append)):
            assert runpy.run_path(source, run_name="__main__")["answer"](np.ones(1)) == 1 + added
        return notices

    return start


def test_compiling_is_announced_and_happens_once_for_each_source(start):
    assert "first use" in start()[0]
    assert start() == []
    assert len(start(added=2)) == 1


def test_a_cache_that_was_compiled_ahead_is_used_without_writing(start, monkeypatch):
    start()
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert store.writable_folder() is None
    assert start() == []


def test_it_runs_when_nothing_can_be_written(start, tmp_path):
    for name in ("installed", "own"):
        (tmp_path / name).touch()
    assert "--compile" in start()[0]


def test_a_damaged_file_is_replaced(start, tmp_path):
    start()
    (kept,) = (tmp_path / "installed").iterdir()
    kept.write_bytes(kept.read_bytes()[:-50])
    assert start() and not start()


@posix
@pytest.mark.parametrize("mode", [0o775, 0o777, 0o1777])
def test_a_folder_that_others_can_write_is_neither_read_nor_written(start, tmp_path, mode):
    start()
    (tmp_path / "installed").chmod(mode)
    assert start()
    assert store.writable_folder() == tmp_path / "own"


@posix
def test_a_file_that_others_can_write_is_not_read(start, tmp_path):
    start()
    next((tmp_path / "installed").iterdir()).chmod(0o666)
    assert start()


@posix
def test_nothing_is_kept_below_a_folder_that_anyone_can_rearrange(start, tmp_path):
    tmp_path.chmod(0o777)
    start()
    assert not list(tmp_path.rglob("*.nbc"))


def test_the_cache_can_be_moved(monkeypatch, tmp_path):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    assert store.writable_folder() == tmp_path / "sna-tui"


def test_compiling_ahead_leaves_no_kernel_out_and_gives_each_one_signature():
    from importlib import import_module
    from pkgutil import iter_modules

    from numba.core.dispatcher import Dispatcher

    from sna_tui.algorithms import kernels
    from sna_tui.algorithms.warm import compile_ahead

    compile_ahead()
    for module in iter_modules(kernels.__path__, "sna_tui.algorithms.kernels."):
        for name, value in vars(import_module(module.name)).items():
            if isinstance(value, Dispatcher) and not name.startswith("_"):
                assert len(value.signatures) == 1, f"{module.name}.{name}"
