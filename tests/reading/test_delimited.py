"""Delimited text as people, spreadsheets and Windows save it."""

import gzip

import pytest
import zstandard

from sna_tui.errors import DataError, UsageError
from sna_tui.reading import limits, source
from sna_tui.reading.errors import NeedsAnswer
from tests.reading.helpers import edges_of, read, said

CLEAN = "from,to,weight\nAnn Lee,007,1234.5\n007,7,2\n7,Zoë,0.25\n"
EDGES = {("Ann Lee", "007"): 1234.5, ("007", "7"): 2, ("7", "Zoë"): 0.25}
HEADER, BODY = CLEAN.split("\n", 1)
SAVED = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "CR CR LF": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.rstrip(),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "aligned": CLEAN.replace("Ann Lee", '"Ann Lee"').replace(",", "   ").replace("\n", " \n "),
    "padded": CLEAN.replace(",", " , "),
    "padded quotes": CLEAN.replace("007", ' "007" '),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ",").replace("1234", "1.234"),
    "thousands": CLEAN.replace("1234.5", '"1,234.5"'),
    "no-break thousands": CLEAN.replace("1234", "1\xa0234"),
    "decomposed accent": CLEAN.replace("ë", "e\u0308"),
    "no header": BODY,
    "comments": "# made by, hand\n%\n\n" + CLEAN,
    "header as a comment": "# to,from,weight\n007,Ann Lee,1234.5\n7,007,2\nZoë,7,0.25\n",
    "sep line": "sep=:\n" + CLEAN.replace(",", ":"),
    "titles": "Calls, March\nFrom:,2024-03-01,To:,2024-03-31\n,,\n" + CLEAN,
    "group names": "Parties,,Values\n" + CLEAN,
    "title and unknown names": "Calls, March, all\n\nwho,whom,weight\n" + BODY,
    "blank rows": CLEAN.replace("\n", "\n\n  \n,,\n"),
    "totals": CLEAN + "Total,14,1236.75\n",
    "separator after rows": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "reordered": "WEIGHT,To ,FROM\n1234.5,007,Ann Lee\n2,7,007\n0.25,Zoë,7\n",
    "row names of R": HEADER + "\n1,Ann Lee,007,1234.5\n2,007,7,2\n3,7,Zoë,0.25\n",
    "header sorted down": "".join(sorted(CLEAN.splitlines(keepends=True))),
    "Markdown": "|" + CLEAN.replace("\n", "\n-,-,-\n", 1).replace(",", "|").replace("\n", "|\n|"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "gzip": gzip.compress(CLEAN.encode()),
    "zstd in two frames": zstandard.compress(b"from,to,") + zstandard.compress(CLEAN[8:].encode()),
}


@pytest.mark.parametrize("form", SAVED)
def test_every_saved_form_reads_the_same(form):
    assert edges_of(read(SAVED[form])) == EDGES


def test_joined_files_keep_one_header():
    dataset = read(CLEAN + "\ufeff" + CLEAN)
    assert edges_of(dataset) == {pair: 2 * weight for pair, weight in EDGES.items()}
    assert dataset.receipt.dropped == {"repeated header": 1}


def test_a_link_between_nodes_named_like_the_columns_is_no_header():
    assert edges_of(read("a,b,weight\na,b,2\n")) == {("a", "b"): 2}


@pytest.mark.parametrize("text", ["1 2\t0.5\n2 3\t2\n", "1 2 0,5\n2 3 2,0\n"])
def test_three_numbers_are_three_columns(text):
    assert edges_of(read(text)) == {("1", "2"): 0.5, ("2", "3"): 2}


def test_only_leading_lines_are_comments():
    assert set(edges_of(read("# note\nfrom,to\na#1,b\n#c,d\n"))) == {("a#1", "b"), ("#c", "d")}
    assert set(edges_of(read("#go,#c\nann,#go\n"))) == {("#go", "#c"), ("ann", "#go")}


def test_a_firm_named_total_is_a_node():
    assert ("Total", "BP") in edges_of(read("from,to,weight\nShell,BP,1\nTotal,BP,2\n"))


def test_quotes_may_hold_separators_and_line_breaks():
    dataset = read('from,to,text\n"Lee, Ann",b,"two\nlines"\nb,c,5" disk\n,c,x\n')
    assert set(edges_of(dataset)) == {("Lee, Ann", "b"), ("b", "c")}
    assert dataset.dropped_rows()["line"].to_list() == [5]


@pytest.mark.parametrize("last", ["d,e", '"d" , "e"'])
def test_a_line_break_in_an_id_is_the_same_beside_irregular_rows(last):
    assert set(edges_of(read(f'from,to\r\n"a\r\nb",c\r\n{last}\r\n'))) == {
        ("a\nb", "c"),
        ("d", "e"),
    }


@pytest.mark.parametrize(
    ("line", "message"),
    [("c,d,1,2", "line 3 has 4 cells"), ('c,"d,1', "line 3 has a quote that is never closed")],
)
def test_a_bad_row_is_named_or_counted_and_swallows_no_other(line, message):
    text = f'from,to,weight\na,b,1\n{line}\ne,f,1\n"g",h,1\n'
    with pytest.raises(DataError, match=f"{message}.*--skip-bad-rows"):
        read(text)
    dataset = read(text, skip_bad_rows=True)
    assert set(edges_of(dataset)) == {("a", "b"), ("e", "f"), ("g", "h")}
    assert dataset.dropped_rows("unreadable row")["line"].to_list() == [3]


def test_skipped_lines_are_on_the_receipt():
    assert "3 lines of titles or comments skipped" in said(read("# a\n# b\nCalls\n" + CLEAN))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_other_encodings_are_named_and_never_guessed(encoding):
    line = 4 if encoding == "cp1252" else 1
    with pytest.raises(NeedsAnswer, match=f"line {line} .*--encoding"):
        read(CLEAN.encode(encoding))
    assert edges_of(read(CLEAN.encode(encoding), encoding=encoding)) == EDGES


def test_an_undecodable_byte_is_found_in_a_later_block(monkeypatch):
    monkeypatch.setattr(source, "BLOCK_BYTES", 1000)
    with pytest.raises(NeedsAnswer, match="line 40,002 "):
        read(b"from,to\n" + b"ann,bob\n" * 40_000 + b"a,\xff\n")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"from,to\n", "no rows of data"),
        (b"1 2\n# note\n2 3\n", "line 2 is a comment"),
        (b"nodedef>name,label\na,A\n", "GDF"),
        (b"ann\nbob\n", "only one column"),
        (bytes(range(256)) * 4, "binary file"),
        (gzip.compress(CLEAN.encode())[:-12], "cut-off archive"),
        (zstandard.compress(CLEAN.encode())[:-5], "cut-off archive"),
        (b"from,to\na," + b"b" * (limits.LINE_BYTES + 1), "line 2 is longer than the limit"),
        (b"from,to\na," + b"b" * (limits.CELL_BYTES + 1) + b"\n", "line 2 has a cell over"),
        ((b"a," * limits.COLUMNS + b"a\n") * 2, "16,385 columns"),
        (b"from,to" + b",x" * 5000 + b"\n" + b"a,b\n" * 20_000, "far fewer cells"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_their_cause(content, message):
    with pytest.raises(DataError, match=message):
        read(content)


@pytest.mark.parametrize("pack", [gzip.compress, zstandard.compress])
def test_an_archive_bomb_is_refused(pack, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_FREELY", 1 << 20)
    with pytest.raises(DataError, match="250 times"):
        read(pack(b"from,to\n" + b"a,b\n" * 500_000))


def test_paths_that_cannot_be_read(tmp_path):
    with pytest.raises(DataError, match="No such file"):
        read(tmp_path / "absent.csv")
    with pytest.raises(DataError, match="folder without Parquet"):
        read(tmp_path)


@pytest.mark.parametrize("options", [{"encoding": "hex"}, {"encoding": "no"}, {"separator": "ab"}])
def test_wrong_overrides_are_usage_errors(options):
    with pytest.raises(UsageError):
        read(CLEAN, **options)
