import io
import json
import shlex
from dataclasses import dataclass

import polars as pl
import pytest
from hypothesis import settings

from sna_tui import cli

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@dataclass
class Ran:
    status: int
    out: bytes
    err: str

    @property
    def table(self):
        assert self.status == 0, self.err
        ids = dict.fromkeys(("node", "source", "target", "leader", "of", "entry"), pl.String)
        header = self.out.partition(b"\n")[0].decode().split(",")
        overrides = {name: kind for name, kind in ids.items() if name in header}
        return pl.read_csv(
            io.BytesIO(self.out), schema_overrides=overrides, infer_schema_length=None
        )

    @property
    def summary(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def sna(folder, capsysbinary):
    """Runs the command in this process, headless, from a line as it would be typed."""

    def run(line, *words):
        capsysbinary.readouterr()
        status = cli.run([*shlex.split(line), *map(str, words), "--headless"])
        captured = capsysbinary.readouterr()
        return Ran(status, captured.out, captured.err.decode())

    return run
