"""Workbooks, Parquet, JSON Lines, frames, matrices and graph files."""

import gzip
import io
from datetime import datetime

import networkx as nx
import polars as pl
import pytest
import xlsxwriter

from sna_tui.errors import DataError, UsageError
from sna_tui.reading.errors import NeedsAnswer
from tests.reading.helpers import edges_of, read


def workbook(**sheets):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"default_date_format": "dd/mm/yy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                sheet.write_row(number, 1, row)
    return stream.getvalue()


def test_a_workbook_keeps_ids_digits_dates_and_row_numbers():
    rows = [
        [],
        ["March"],
        ["from", "to", "weight", "date"],
        ["007", 359888123456, 1 / 3, datetime(2024, 2, 1)],
        [7, 7, 1, datetime(2024, 2, 2)],
        [7, 8, 1e-12, datetime(2024, 2, 2)],
    ]
    dataset = read(workbook(Notes=[["Made by", "hand"], ["for", "a test"]], Calls=rows))
    assert edges_of(dataset) == pytest.approx(
        {("007", "359888123456"): 1 / 3, ("7", "8"): 1e-12}, rel=1e-14, abs=0
    )
    assert edges_of(dataset, "first")["007", "359888123456"] == datetime(2024, 2, 1)
    assert dataset.dropped_rows()["line"].to_list() == [5]


def test_equally_good_sheets_are_asked_about():
    data = workbook(Jan=[["from", "to"], ["a", "b"]], Feb=[["from", "to"], ["c", "d"], ["e", "f"]])
    with pytest.raises(NeedsAnswer, match=r"--sheet.*Jan, Feb"):
        read(data)
    assert list(edges_of(read(data, sheet="jan"))) == [("a", "b")]
    with pytest.raises(UsageError, match="no such sheet"):
        read(data, sheet="Mar")


def test_one_workbook_can_hold_the_links_and_the_nodes(tmp_path):
    data = workbook(Links=[["from", "to"], ["a", "b"]], People=[["id", "age"], ["a", 30]])
    (path := tmp_path / "both.xlsx").write_bytes(data)
    assert read(path, nodes=str(path)).attributes["age"].to_list() == [30, None]


def test_a_sheet_with_one_far_cell_is_refused():
    with pytest.raises(DataError, match="spans over"):
        read(workbook(Calls={0: ["from", "to"], 1_000_000: [None] * 5000 + ["x"]}))


FRAME = pl.DataFrame(
    {
        "src": [7, 7, 8, None],
        "dst": [8.0, 8.0, 9.0, 9.0],
        "weight": [0.5, 1, 2, 3],
        "day": [1, 1, 2, 2],
    }
)
FRAME_EDGES = {("7", "8"): 1.5, ("8", "9"): 2}


def test_frames_and_lists_of_pairs():
    assert edges_of(read(FRAME)) == edges_of(read(FRAME.lazy())) == FRAME_EDGES
    assert edges_of(read([("a", "b"), ("c", "d")])) == {("a", "b"): 1, ("c", "d"): 1}
    assert edges_of(read({"from": ["a"], "to": [["b", "c"]]})) == {("a", "b"): 1, ("a", "c"): 1}
    with pytest.raises(UsageError, match="as a table"):
        read(42)


def test_parquet_as_a_file_and_as_a_folder_from_spark(tmp_path):
    FRAME.write_parquet(file := tmp_path / "calls [1].parquet")
    FRAME.write_parquet(folder := tmp_path / "calls", partition_by="day")
    (folder / "_SUCCESS").touch()
    (folder / "day=1" / ".part.crc").write_bytes(b"crc")
    assert edges_of(read(file)) == edges_of(read(file.read_bytes())) == FRAME_EDGES
    assert edges_of(read(folder)) == FRAME_EDGES
    assert edges_of(read(folder, where="day = 2")) == {("8", "9"): 2}
    assert read(folder).dropped_rows().select("line", "dst", "day").rows() == [(4, "9", "2")]
    with pytest.raises(DataError, match="as Parquet"):
        read(file.read_bytes()[:-20])


def test_json_lines_with_numbers_lists_and_nested_keys():
    flat = '// export\n{"from": 7, "to": "007", "weight": 1.5}\n'
    flat += '{"to": 7.0, "from": "x", "weight": 2}\n'
    assert edges_of(read(flat)) == {("7", "007"): 1.5, ("x", "7"): 2}
    with pytest.raises(DataError, match="line 4 is not a whole JSON object"):
        read(flat + '{"from": \n')
    assert edges_of(read(flat + "{\n", skip_bad_rows=True)) == edges_of(read(flat))
    nested = '{"from": {"id": "a"}, "to": ["b", "c"]}\n\n{"from": {"id": "b"}, "to": "c"}\n'
    assert set(edges_of(read(nested))) == {("a", "b"), ("a", "c"), ("b", "c")}


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        (",a,b,c\na,0,2,0\nb,1,,0\nc,0,0,0\n", "abc"),
        ("name;b;a;c;Total\na;2;0;0;2\nb;NA;1;0;1\nc;0;0;0;0\nTotal;2;1;0;3\n", "abc"),
        ('"a" "b" "c"\n"a" 0 2 0\n"b" 1 0 0\n"c" 0 0 0\n', "abc"),
        ("a,b,c\n0,2,0\n1,0,0\n0,0,0\n", "abc"),
        ("a,0,2,0\nb,1,0,0\nc,0,0,0\n", "abc"),
        ("0 2 0\n1 0 0\n0 0 0\n", "123"),
        (",1,2,3\n1,0,2,0\n2,1,0,0\n3,0,0,0\n", "123"),
        (",X1,X2,X3\n1,0,2,0\n2,1,0,0\n3,0,0,0\n", "123"),
    ],
)
def test_adjacency_matrices(text, ids):
    dataset = read(text, matrix=True)
    assert edges_of(dataset) == {(ids[0], ids[1]): 2, (ids[1], ids[0]): 1}
    assert dataset.network.ids.to_list() == list(ids)


def test_an_affiliation_matrix_is_two_mode_and_can_be_projected():
    text = ",club,lodge\nann,1,1\nbob,1,1\ncy,0,1\n"
    assert not read(text, matrix=True).network.directed
    projected = read(text, matrix=True, group="column", member="row")
    assert edges_of(projected) == {("ann", "bob"): 2, ("ann", "cy"): 1, ("bob", "cy"): 1}


def test_matrix_market():
    text = "%%MatrixMarket matrix coordinate real symmetric\n% c\n4 4 2\n2 1 1.5\n3 1 2\n"
    assert edges_of(read(text)) == {("1", "2"): 1.5, ("1", "3"): 2}
    assert read(text).network.node_count == 4
    assert read(text, directed=True).network.edge_count == 4
    with pytest.raises(DataError, match="cut off"):
        read(text[:-6])


def test_konect():
    dataset = read("% bip positive\n1 1 3 1082040961\n2\t1\n")
    assert edges_of(dataset) == {("left:1", "right:1"): 3, ("left:2", "right:1"): 1}
    assert dataset.has_time
    assert [read(f"% {kind} unweighted\n1 2\n").network.directed for kind in ("sym", "asym")] == [
        False,
        True,
    ]


def test_sif_has_several_targets_and_lone_nodes():
    dataset = read("a b\tpp\tc\td\ne\n", name="net.sif")
    assert set(edges_of(dataset)) == {("a b", "c"), ("a b", "d")}
    assert dataset.network.node_count == 4


def test_pajek_with_arcs_edges_lists_and_repeated_labels():
    text = '*Vertices 4\n1 "Ann Lee"\n2 "b"\n3 "c"\n*Arcs\n1 2 3\n*Edges\n2 3\n*Arcslist\n3 1\n'
    dataset = read(text)
    assert edges_of(dataset) == {
        ("Ann Lee", "b"): 3,
        ("b", "c"): 1,
        ("c", "b"): 1,
        ("c", "Ann Lee"): 1,
    }
    assert dataset.network.node_count == 4
    twins = read(text.replace('"c"', '"b"'))
    assert (twins.network.ids.to_list(), twins.name_column) == (["1", "2", "3", "4"], "label")
    with pytest.raises(DataError, match="line 11 "):
        read(text + "3 9\n")


@pytest.mark.parametrize("write", [None, nx.write_graphml, nx.write_gexf, nx.write_gml])
@pytest.mark.parametrize("kind", [nx.MultiGraph, nx.MultiDiGraph])
def test_graphs_keep_direction_repeats_attributes_and_lone_nodes(write, kind):
    graph = kind([("007", "Zoë", {"weight": 1e-05}), ("007", "Zoë"), ("7", "Zoë", {"weight": 2.0})])
    graph.add_node("alone", age=30)
    if write:
        write(graph, stream := io.BytesIO())
    dataset = read(gzip.compress(stream.getvalue()) if write else graph)
    assert edges_of(dataset) == {("007", "Zoë"): 1.00001, ("7", "Zoë"): 2}
    assert dataset.network.directed == graph.is_directed()
    assert dataset.attributes["age"].to_list() == [None, None, None, 30]


def test_the_edge_list_of_networkx():
    assert edges_of(read("a b {'weight': 3, 'x': 1}\nb c {}\n")) == {("a", "b"): 3, ("b", "c"): 1}


@pytest.mark.parametrize("entity", ['"lol"', 'SYSTEM "absent.txt"'])
def test_xml_entities_are_refused(entity):
    with pytest.raises(DataError, match="XML entities"):
        read(f'<?xml version="1.0"?><!DOCTYPE g [<!ENTITY a {entity}>]><graphml>&a;</graphml>')
