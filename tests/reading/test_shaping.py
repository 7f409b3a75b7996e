"""Direction, recipients, groups, layers and node attributes."""

from datetime import datetime

import pytest

from sna_tui.errors import DataError, UsageError
from sna_tui.job import Job
from sna_tui.reading import limits
from sna_tui.reading.errors import NeedsAnswer
from sna_tui.reading.load import load
from sna_tui.reading.options import Input, Shaping
from tests.reading.helpers import edges_of, read, said


def test_the_type_column_declares_direction():
    text = "Source,Target,Type\nb,a,Undirected\na,b,undirected\nb,c,\n"
    assert not read(text).network.directed
    assert edges_of(read(text)) == {("a", "b"): 2, ("b", "c"): 1}
    assert edges_of(read(text, directed=True)) == {("a", "b"): 1, ("b", "a"): 1, ("b", "c"): 1}
    mixed = read("Source,Target,Type\na,b,Undirected\nb,c,Directed\n")
    assert edges_of(mixed) == {("a", "b"): 1, ("b", "a"): 1, ("b", "c"): 1}
    with pytest.raises(DataError, match='line 5 has "Undirectd"'):
        read(text + "c,d,Undirectd\n")


def test_several_recipients_are_split_only_on_request():
    text = "from,to\na@x,b@x; c@x;\nb@x,b@x;a@x\nc@x,c@x\nc@x,;\n"
    with pytest.raises(NeedsAnswer, match="--split-targets ';'"):
        read(text)
    dataset = read(text, split_targets=";")
    assert set(edges_of(dataset)) == {("a@x", "b@x"), ("a@x", "c@x"), ("b@x", "a@x")}
    assert (dataset.receipt.used, dataset.receipt.dropped) == (
        2,
        {"missing end": 1, "self-loop": 1},
    )
    assert ("b@x", "b@x;a@x") in edges_of(read(text, split_targets="none"))


@pytest.mark.parametrize(("cell", "separator"), [("['b@x', 'c@x']", ","), ("b@x c@x", " ")])
def test_other_lists_of_recipients(cell, separator):
    text = f"from;to\na@x;{cell}\n"
    with pytest.raises(NeedsAnswer, match=f"--split-targets '{separator}'"):
        read(text)
    assert set(edges_of(read(text, split_targets=separator))) == {("a@x", "b@x"), ("a@x", "c@x")}


def test_a_name_with_a_comma_is_no_list():
    dataset = read('from,to\n"Lee, Ann","Ray, Bob"\n')
    assert (list(edges_of(dataset)), dataset.receipt.warnings) == ([("Lee, Ann", "Ray, Bob")], ())


ROOMS = """room,user,date
r,ann,2024-01-01
r,bob,2024-01-20
r,bob,2024-01-25
s,ann,2024-02-01
s,bob,2024-02-02
s,cy,2024-02-03
ann,dee,2024-03-01
"""


def test_members_are_linked_by_the_groups_that_they_share():
    dataset = read(ROOMS, group="room", member="user")
    assert edges_of(dataset) == {("ann", "bob"): 2, ("ann", "cy"): 1, ("bob", "cy"): 1}
    assert dataset.network.ids.to_list() == ["ann", "bob", "cy", "dee"]
    assert not dataset.network.directed
    assert edges_of(dataset, "first")["ann", "bob"] == datetime(2024, 1, 20)
    assert dataset.source_rows("ann", "cy")["line"].to_list() == [5, 7]
    assert dataset.network.records().height == 4


def test_excluding_a_member_spares_a_group_of_the_same_name():
    dataset = read(ROOMS + "ann,eve,\n", group="room", member="user", excluded=("ann",))
    assert set(edges_of(dataset)) == {("bob", "cy"), ("dee", "eve")}


def test_a_huge_group_is_refused_or_dropped_and_counted(monkeypatch):
    monkeypatch.setattr(limits, "GROUP_MEMBERS", 2)
    with pytest.raises(DataError, match=r'"s" has 3 members.*--max-group'):
        read(ROOMS, group="room", member="user")
    dataset = read(ROOMS, group="room", member="user", max_group=2)
    assert edges_of(dataset) == {("ann", "bob"): 1}
    assert dataset.receipt.dropped == {"group too large": 3}


LAYERS = [
    Input("chats.csv", data=b"from,to,weight\na,b,2\nb,c,1\n"),
    Input("trades.csv.gz", source="x", target="y", data=b"y;x;note\nb;a;hi\nd;c;yo\n"),
]


def test_each_file_is_a_layer():
    dataset = load(LAYERS, Shaping(), Job())
    assert edges_of(dataset) == {("a", "b"): 3, ("b", "c"): 1, ("c", "d"): 1}
    assert list(edges_of(dataset, "layers").values()) == ["chats|trades", "chats", "trades"]
    assert dataset.source_rows("a", "b").select("file", "weight", "note").rows() == [
        ("chats.csv", "2", None),
        ("trades.csv.gz", None, "hi"),
    ]


def test_some_layers_can_be_analysed():
    dataset = load(LAYERS, Shaping(layers=("Trades",)), Job())
    assert edges_of(dataset, "layers") == {("a", "b"): "trades", ("c", "d"): "trades"}
    assert dataset.layers == ("chats", "trades")
    with pytest.raises(UsageError, match="Did you mean chats"):
        load(LAYERS, Shaping(layers=("chat",)), Job())


def test_many_layers_keep_their_names():
    days = [Input(f"{n}/calls.csv", data=f"from,to\na,b\na,n{n}\n".encode()) for n in range(10)]
    layers = edges_of(load(days, Shaping(), Job()), "layers")
    assert layers["a", "b"].split("|") == [f"{n}-calls" for n in range(10)]
    assert layers["a", "n9"] == "9-calls"


def test_a_question_says_which_input_it_is_about():
    with pytest.raises(NeedsAnswer) as question:
        load([LAYERS[0], Input("x.csv", data=b"from,to,weight\na,b,-1\n")], Shaping(), Job())
    assert question.value.input_index == 1


@pytest.mark.parametrize(
    "table",
    [
        "id,Name,age,zip,score\n007,Ann,34,0123,1.5\nb,Bob,,4000,2\nzed,Zed,1,1,1\n",
        "Staff\n\nid;Name;age;zip;score\r007;Ann;34;0123;1,5\rb;Bob;;4000;2\rzed;Zed;1;1;1\r",
        ",id,Name,age,zip,score\n0,007,Ann,34,0123,1.5\n1,b,Bob,,4000,2\n2,zed,Zed,1,1,1\n",
    ],
)
def test_node_attributes_follow_the_network(table, tmp_path):
    (path := tmp_path / "nodes.csv").write_text(table, newline="")
    dataset = read("from,to\nb,007\nc,b\n", nodes=str(path))
    assert dataset.attributes.to_dict(as_series=False) == {
        "Name": ["Ann", "Bob", None],
        "age": [34, None, None],
        "zip": ["0123", "4000", None],
        "score": [1.5, 2, None],
    }
    assert dataset.name_column == "Name"
    assert "1 row of nodes.csv matched no node: zed" in said(dataset)


def test_a_node_table_without_a_match_is_an_error(tmp_path):
    (path := tmp_path / "nodes.csv").write_text("id,name\n7,Ann\n")
    with pytest.raises(DataError, match="none of the network's IDs"):
        read("from,to\nb,007\n", nodes=str(path))
