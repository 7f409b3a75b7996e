"""Random graphs in random dialects, damaged files, and what must hold at any size."""

import contextlib
import csv
import gzip
import io
import math
import random
import subprocess
import sys
import threading

import networkx as nx
import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sna_tui import threads
from sna_tui.errors import Cancelled, DataError, SnaError
from sna_tui.job import Job
from sna_tui.reading import limits, pairs, source
from sna_tui.reading.background import read_ahead
from sna_tui.reading.cells.ids import Numbering, cleaned
from sna_tui.reading.lists import read_ids
from sna_tui.reading.load import load, preview
from sna_tui.reading.options import Input, Shaping
from tests.reading.helpers import edges_of, read

IDS = (
    st.text(st.sampled_from("ab07 ,;|\t\"'#%.é篮\n\\="), min_size=1, max_size=6)
    .map(lambda text: cleaned([text])[0])
    .filter(bool)
)
WEIGHTS = st.floats(1e-300, 1e300) | st.integers(1, 10**6).map(float)


@contextlib.contextmanager
def in_small_steps(block_bytes):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(source, "BLOCK_BYTES", block_bytes)
        patch.setattr(source, "BLOCK_LINES", block_bytes // 20)
        patch.setattr(pairs, "REDUCE_FROM_ROWS", 5)
        yield


@given(
    rows=st.lists(st.tuples(IDS, IDS, WEIGHTS), min_size=1, max_size=20),
    separator=st.sampled_from(",;\t| "),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    order=st.permutations(range(3)),
    lead=st.sampled_from(["", "\ufeff", "# note\n", "Export\n\n"]),
    packed=st.booleans(),
    block_bytes=st.sampled_from([50, 1 << 20]),
)
def test_any_dialect_reads_back_equal(
    rows, separator, line_end, quoting, order, lead, packed, block_bytes
):
    # Between runs of spaces, a tab is one more space.
    rows = (
        [(a.replace("\t", "_"), b.replace("\t", "_"), w) for a, b, w in rows]
        if separator == " "
        else rows
    )
    text = io.StringIO(newline="")
    writer = csv.writer(text, delimiter=separator, quoting=quoting, lineterminator="\r\n")
    writer.writerows([row[n] for n in order] for row in [("Source", "Target", "Weight"), *rows])
    data = (lead + text.getvalue().replace("\r\n", line_end)).encode()
    with in_small_steps(block_bytes):
        dataset = read(
            gzip.compress(data) if packed else data,
            keep_loops=True,
            split_targets="none",
            decimal=".",
        )
    expected = {(a, b): math.fsum(w for *ends, w in rows if ends == [a, b]) for a, b, _ in rows}
    assert edges_of(dataset) == pytest.approx(expected, rel=1e-15, abs=0)
    assert dataset.receipt.read == len(rows)


@pytest.mark.parametrize("directed", [True, False])
def test_row_order_threads_and_chunks_change_no_bit(directed, monkeypatch):
    chance = random.Random(1)
    lines = [
        f"n{chance.randrange(9)},n{chance.randrange(9)},{chance.lognormvariate(0, 9)!r},"
        f"{1_700_000_000 + n}\n"
        for n in range(600)
    ]
    expected = read("from,to,weight,time\n" + "".join(lines), directed=directed).network
    chance.shuffle(lines)
    monkeypatch.setattr(threads, "count", lambda: 1)
    with in_small_steps(2000):
        network = read("from,to,weight,time\n" + "".join(lines), directed=directed).network
    assert network.ids.equals(expected.ids)
    assert network.edges.equals(expected.edges)


def test_numbering_agrees_with_a_dictionary_as_it_grows():
    numbering, seen, chance = Numbering(), [], np.random.default_rng(1)
    for size in (0, 1, 10, 3000, 50, 40_000):
        texts = pl.Series(chance.integers(0, 20_000, size)).cast(pl.String)
        numbers, firsts = numbering.number(texts)
        seen += texts.gather(firsts).to_list()
        assert [seen[number] for number in numbers] == texts.to_list()
    assert len(set(seen)) == len(seen) == numbering.count


def test_pairs_of_large_node_numbers_are_sorted_too():
    sources, targets = (
        np.array([2**31 - 1, 5, 2**31 - 1, 5], np.int32),
        np.array([2**31 - 2, 9, 2**31 - 2, 8], np.int32),
    )
    batch = pairs.reduced([pairs.batch_of(sources, targets, np.array([1.0, 2, 3, 4]), None, None)])
    assert batch[pairs.TARGET].tolist() == [8, 9, 2**31 - 2]
    assert pairs.weights_of(batch).tolist() == [4, 2, 4]


def whole_files():
    graph = nx.DiGraph([("a", "b", {"weight": 2.5}), ("b", "c", {"weight": 1.0})])
    frame = pl.DataFrame(
        {"from": ["a", "b"], "to": ["b", "c"], "weight": [2.5, 1], "time": ["2024-01-31"] * 2}
    )
    writers = {
        "csv": frame.write_csv,
        "jsonl": frame.write_ndjson,
        "parquet": frame.write_parquet,
        "xlsx": frame.write_excel,
        "graphml": lambda stream: nx.write_graphml(graph, stream),
        "gexf": lambda stream: nx.write_gexf(graph, stream),
        "gml": lambda stream: nx.write_gml(graph, stream),
        "net": lambda stream: nx.write_pajek(graph, stream),
        "edges": lambda stream: nx.write_edgelist(graph, stream),
    }
    for ending, write in writers.items():
        write(stream := io.BytesIO())
        yield f"links.{ending}", stream.getvalue()
    yield "links.txt", b'# c\n1 2 3\n2 "3" 1.5\n3 1 4\n'
    yield "links.csv.gz", gzip.compress(b"from;to;Label\na;b;Low\n")
    yield "links.mtx", b"%%MatrixMarket matrix coordinate real general\n3 3 2\n1 2 1\n2 3 2\n"
    yield "out.links", b"% bip positive\n1 1 3\n2 1 1\n"
    yield "links.sif", b"a\tpp\tb\tc\nd\n"
    yield "matrix.csv", b",a,b,c\na,0,1,2\nb,1,0,0\nc,0,3,0\n"


def mutated(data, chance):
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice([0, 0, 1, 1, 2, 8, len(data)])
        scraps = [
            b"",
            b"",
            b'"',
            b"\n",
            b"\r",
            b",",
            b" ",
            b"\0",
            b"\xff",
            b"-",
            b"#",
            b"*",
            b"[",
            b"9",
        ]
        data = data[:start] + chance.choice([*scraps, data[: start // 2]]) + data[end:]
    return data


@pytest.mark.parametrize(
    ("name", "data"), list(whole_files()), ids=lambda value: value if isinstance(value, str) else ""
)
def test_a_damaged_file_gives_a_result_or_a_message(name, data, tmp_path):
    chance = random.Random(name)
    for _ in range(25):
        (path := tmp_path / name).write_bytes(mutated(data, chance))
        given = Input(str(path), matrix=name.startswith("matrix"))
        for look in (preview, lambda each: read_ids(each.path)):
            with contextlib.suppress(SnaError):
                look(given)
        with contextlib.suppress(SnaError):
            dataset = load([given], Shaping(skip_bad_rows=chance.random() < 0.5), Job())
            assert dataset.dropped_rows().height == dataset.receipt.read - dataset.receipt.used


def test_a_plain_file_imports_no_heavy_library():
    script = (
        "import sys; from sna_tui.reading.load import Input, Job, Shaping, load;"
        "load([Input('-', data=b'from,to\\na,b')], Shaping(), Job());"
        "print({'scipy', 'networkx', 'numba', 'fastexcel', 'psutil'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_cancelling_does_not_wait_for_a_long_step(monkeypatch):
    job, released = Job(), threading.Event()

    def endless_sort(batches):
        job.cancel()
        released.wait(30)
        raise Cancelled

    monkeypatch.setattr(pairs, "reduced", endless_sort)
    with pytest.raises(Cancelled, match="Cancelled"):
        load([Input("links.csv", data=b"from,to\na,b\n")], Shaping(), job)
    released.set()


def test_an_abandoned_reader_does_not_wait_for_its_thread(monkeypatch):
    monkeypatch.setattr(threads, "count", lambda: 2)
    released, finished = threading.Event(), threading.Event()

    def slow_items():
        yield 1
        released.wait(10)
        finished.set()

    reader = read_ahead(slow_items())
    assert next(reader) == 1
    reader.close()
    assert not finished.is_set()
    released.set()


def test_a_job_that_cannot_fit_is_refused_before_the_file_is_read(monkeypatch):
    monkeypatch.setattr(limits, "_ALWAYS_FITS", 0)
    monkeypatch.setattr(limits, "_memory_for_this_process", lambda: 100_000)
    text = "from,to\n" + "".join(f"{n},{n + 1}\n" for n in range(5000))
    with (
        in_small_steps(1000),
        pytest.raises(DataError, match=r"need about .* after \d+% of the file"),
    ):
        read(text)
