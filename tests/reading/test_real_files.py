"""Files that other people and tools wrote, against their known readings."""

import json

import pytest

from sna_tui.reading.errors import NeedsAnswer
from tests.reading.helpers import edges_of, read
from tests.support import shared

OPTIONS = {
    "snap_email-Enron.txt.gz": {"directed": False},
    "snap_email-Eu-core.txt": {},
    "out.moreno_crime_crime": {},
    "asoiaf-book1-edges.csv": {},
    "semicolon_e-help.csv": {},
    "headerless_bitcoin_otc.csv": {"unweighted": True},
    "CollegeMsg.txt": {},
    "vast2008_CellPhoneCallRecords.csv": {},
    "vast2014_email_headers.csv": {"encoding": "cp1252", "split_targets": ","},
    "galFiltered.sif": {},
    "soc-dolphins.mtx": {},
    "adjacency_migration.csv": {"matrix": True},
    "PaulRevereAppD.csv": {"matrix": True},
    "nodexl_ABC-D_raw.xlsx": {},
    "pajek_Football.net": {},
    "quakers-network.graphml": {},
    "polblogs.gml": {},
}


@pytest.mark.parametrize("name", OPTIONS)
def test_reads_as_expected(name):
    expected = json.loads(shared("formats/expected.json").read_text())[name]
    network = read(shared(f"formats/{name}"), keep_loops=True, **OPTIONS[name]).network
    assert {
        "nodes": network.node_count,
        "edges": network.edge_count,
        "directed": network.directed,
        "total_weight": pytest.approx(network.total_weight),
    } == expected["with_keep_loops"]
    assert network.loop_count == expected["self_loops"]


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("headerless_bitcoin_otc.csv", {}, "line 597 has the negative weight -1.*--unweighted"),
        ("vast2014_email_headers.csv", {}, "line 100 .*--encoding"),
        ("vast2014_email_headers.csv", {"encoding": "cp1252"}, "--split-targets ','"),
        ("adjacency_migration.csv", {}, "looks like a matrix"),
        ("PaulRevereAppD.csv", {}, "--matrix"),
        ("vast2008_CellPhoneCallRecords.csv", {"since": "2006-06-05"}, "--date-order"),
    ],
)
def test_asks_for_what_it_needs(name, options, message):
    with pytest.raises(NeedsAnswer, match=message):
        read(shared(f"formats/{name}"), **options)


def test_the_chat_workbook_equals_its_csv():
    workbook, text = (read(shared(f"published/chat_small.{end}")) for end in ("xlsx", "csv"))
    assert edges_of(workbook) == edges_of(text)
    assert text.network.total_weight == 3890


def test_film_genres_project_to_the_published_graph():
    path = shared("published/monster_movie_genres.csv")
    projected = read(path, group="tconst", member="genres")
    published = read(shared("published/monster_genres_multi.csv"), directed=False)
    assert edges_of(projected) == edges_of(published)
    assert (projected.network.edge_count, projected.network.total_weight) == (106, 913)


def test_a_gephi_node_table_names_the_nodes():
    nodes = str(shared("formats/asoiaf-book1-nodes.csv"))
    dataset = read(shared("formats/asoiaf-book1-edges.csv"), nodes=nodes)
    assert dataset.attributes[dataset.name_column][0] == "Addam Marbrand"
