"""What holds for every format."""

import errno
import io
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from sna_tui.errors import DataError, UsageError
from sna_tui.export import formats
from tests.export.handovers import awkward, handover_of, written
from tests.support import ROOT, network_of

every_format = pytest.mark.parametrize("extension", formats.FORMATS)


class Pipe(io.RawIOBase):
    """Cannot seek, and fails with the error number if it has one."""

    def __init__(self, failure=None):
        self.failure, self.received = failure, b""

    def write(self, data):
        if self.failure:
            raise OSError(self.failure, os.strerror(self.failure))
        self.received += bytes(data)
        return len(data)


def test_another_process_with_one_thread_writes_the_same_bytes_as_a_pipe_gets(tmp_path):
    script = (
        "import pathlib, sys; from tests.export.handovers import *\n"
        "for e in formats.FORMATS: pathlib.Path(sys.argv[1], e).write_bytes(written(awkward(), e))"
    )
    settings = {"POLARS_MAX_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "TZ": "Asia/Tokyo"}
    command = [sys.executable, "-c", script, tmp_path]
    subprocess.run(command, cwd=ROOT, env=os.environ | settings, check=True)
    for extension in formats.FORMATS:
        formats.write(awkward(), pipe := Pipe(), extension)
        assert pipe.received == (tmp_path / extension).read_bytes(), extension


@every_format
@pytest.mark.parametrize("failure", [errno.EPIPE, errno.ENOSPC])
def test_a_failed_write_keeps_its_cause(extension, failure):
    with pytest.raises(OSError) as raised:
        formats.write(handover_of(network_of([("a", "b")])), Pipe(failure), extension)
    assert raised.value.errno == failure


@every_format
def test_an_empty_selection_and_an_empty_network_still_make_a_file(extension):
    full = awkward()
    nothing = replace(full, table=full.table.clear(), chosen=np.zeros(16, bool))
    for handover in (nothing, handover_of(network_of([]))):
        assert bool(written(handover, extension)) == (extension != ".jsonl")


def test_check_knows_extensions_in_any_case():
    for name in ("/dev/stdout", "LEADERS.CSV", "a.b.xlsx"):
        formats.check(Path(name))
    with pytest.raises(UsageError, match=r"\.xls files\. Did you mean \.xlsx"):
        formats.check(Path("leaders.xls"))


def test_without_matplotlib_pictures_are_refused_and_the_report_goes_on(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(DataError, match=r"\[plot\]"):
        formats.check(Path("map.png"))
    notes = formats.write(awkward(), stream := io.BytesIO(), ".html")
    assert b"<img" not in stream.getvalue() and "[plot]" in notes[0]


def test_the_list_of_formats_loads_no_library():
    script = (
        "import sys, sna_tui.export.formats, sna_tui.pictures.colours\n"
        "sys.exit(bool({'numpy', 'polars', 'matplotlib'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0
