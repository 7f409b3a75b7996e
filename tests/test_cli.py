import io
import random
import shlex
import subprocess
import sys

import polars as pl
import pytest

from benchmarks.terminal import COMMAND
from sna_tui.algorithms.catalogue import ALGORITHMS
from tests.support import SAMPLES, planted, shared, write_edges

CALLS = SAMPLES / "calls.csv"


def test_default_is_pagerank_with_a_receipt(sna):
    ran = sna("--demo --top 5")
    assert ran.table.columns == ["node", "R_pagerank"]
    assert ran.table["R_pagerank"].is_sorted(descending=True)
    assert set(ran.table["node"][:3]) == planted("call centre")
    assert "rows read" in ran.err
    assert sna("--demo --top 5 --quiet").err == ""


def test_summary_accounts_for_every_row_and_out_still_writes(sna, folder):
    summary = sna("--demo --communities leiden --summary --out all.csv").summary
    rows = summary["rows"]
    assert rows["read"] == len(CALLS.read_text().splitlines()) - 1
    assert rows["read"] == rows["used"] + sum(rows["dropped"].values())
    assert summary["runs"]["leiden"]["exact"] is True
    written = pl.read_csv(folder / "all.csv")
    assert written["C_leiden"].n_unique() == summary["runs"]["leiden"]["communities"]


def test_the_receipt_names_what_the_analyst_left_out(sna):
    write_edges("e.csv", [("a", "b", 1), ("A", "c", 2), ("taxi", "b", 3)])
    told = sna("e.csv --exclude-node taxi --merge A,a --where 'weight > 0' --note gone,x").err
    for line in ("Excluded: taxi.", "Merged: A into a.", "where: weight > 0.", "lacks: gone."):
        assert line in told


def test_published_chat_communities(sna):
    line = "--undirected --unweighted --communities louvain --summary"
    louvain = sna(line, shared("published/chat_small.csv")).summary["runs"]["louvain"]
    assert (louvain["communities"], round(louvain["modularity"], 5)) == (46, 0.95327)


def test_shuffled_rows_and_one_thread_give_the_same_bytes(sna, folder):
    header, *rows = CALLS.read_text().splitlines(keepends=True)
    random.Random(1).shuffle(rows)
    (folder / "shuffled.csv").write_text(header + "".join(rows))
    line = "--rank pagerank,hits,betweenness --communities leiden,label-propagation"
    other = [*COMMAND, "shuffled.csv", "--headless", "--threads", "1", *line.split()]
    assert subprocess.run(other, capture_output=True, check=True).stdout == sna(line, CALLS).out


def test_second_run_stands_beside_the_first(sna):
    line = "--demo --damping 0.5 --rank pagerank:damping=0.85,pagerank"
    assert sna(line).table.columns == ["node", "R_pagerank", "R_pagerank_2"]
    runs = sna(f"{line} --summary").summary["runs"]
    assert [run["parameters"]["damping"] for run in runs.values()] == [0.85, 0.5]


def test_parameter_flags_reach_implied_runs(sna):
    runs = sna("--demo --table communities --resolution 3 --damping 0.5 --summary").summary["runs"]
    assert runs["leiden"]["parameters"]["resolution"] == 3
    assert runs["pagerank"]["parameters"]["damping"] == 0.5


def test_selections_agree_with_the_whole_table(sna):
    line = "--demo --rank pagerank --communities leiden"
    whole = sna(line).table
    assert sna(f"{line} --community 3,7").table.equals(
        whole.filter(pl.col("C_leiden").is_in([3, 7]))
    )
    leading = whole.filter(pl.int_range(pl.len()).over("C_leiden") < 2)
    assert sna(f"{line} --per-community 2").table.equals(leading)
    assert sna(f"{line} --sort node --top 4").table.equals(whole.sort("node").head(4))
    high = sna(f"{line} --filter 'R_pagerank > 0.01' --hide leiden").table
    assert high.equals(whole.filter(pl.col("R_pagerank") > 0.01).drop("C_leiden"))
    assert sna(f"{line} --filter 0808").table["node"].str.contains("0808").all()
    assert sna(f"{line} --rows 2,4").table.equals(whole[[1, 3]])


def test_edges_inside_a_community_add_up_to_its_internal_weight(sna):
    line = "--demo --communities leiden --community 2 --table"
    community = sna(f"{line} communities").table.row(0, named=True)
    assert sna(f"{line} edges").table["weight"].sum() == community["internal_weight"]


def test_edges_sort_and_filter_by_their_ids(sna):
    write_edges("e.csv", [("b", "c", 1), ("a", "c", 2), ("c", "B", 3)])
    assert sna("e.csv --table edges --sort source").table["source"].to_list() == ["a", "b", "c"]
    assert sna("e.csv --table edges --filter b").table["weight"].to_list() == [3, 1]
    assert sna("e.csv --table edges --filter", "target = 'B'").table["weight"].to_list() == [3]


def test_ties_go_by_id(sna):
    write_edges("ring.csv", [("b", "c"), ("c", "a"), ("a", "b"), ("7", "007"), ("007", "7")])
    assert sna("ring.csv --rank degree").table["node"].to_list() == ["a", "b", "c", "007", "7"]


def test_listed_nodes_do_not_use_up_top_and_the_hidden_ring_comes_first(sna):
    table = sna("--demo --watchlist sample:watchlist --top 7 --explain").table
    leads = table.filter(~pl.col("listed"))
    hidden = planted("ring") - set(table.filter("listed")["node"])
    assert leads.height == 7
    assert set(leads["node"][: len(hidden)]) == hidden
    assert leads["why"].str.len_chars().min() > 20


def test_unmatched_entries_are_listed_with_near_matches(sna, folder):
    known, other, third = sorted(planted("ring"))[:3]
    (folder / "bad.txt").write_text(f"{known}\n{other[1:]}.0\n+44{third[1:]}\nnobody\n")
    ran = sna("--demo --watchlist bad.txt --table unmatched --raw")
    assert "1 of 4 entries matched" in ran.err
    found = pl.read_csv(io.BytesIO(ran.out), infer_schema=False)
    assert found["near_match"].to_list() == [other, third, None]


def test_known_leaders_are_counted_and_exclusion_lifts_them(sna, folder):
    (folder / "golden.txt").write_text("\n".join(planted("leader")))
    (folder / "centres.txt").write_text("\n".join(planted("call centre")))
    line = "--demo --golden golden.txt --top 5 --summary"
    assert sna(line).summary["runs"]["pagerank"]["golden"]["found"] == 2
    assert sna(f"{line} --exclude centres.txt").summary["runs"]["pagerank"]["golden"]["found"] == 5


def test_labels_from_a_node_attribute(sna, folder):
    attributes = pl.read_csv(SAMPLES / "karate_nodes.csv", infer_schema=False)
    node, side = attributes.columns[:2]
    attributes.gather_every(3).write_csv(folder / "some.csv")
    table = sna(f"sample:karate --undirected --nodes some.csv --labels {side}").table
    both = table.select("node", "predicted").join(attributes, left_on="node", right_on=node)
    assert (both["predicted"] == both[side]).mean() > 0.85


def test_overlaps_ignore_direction(sna):
    write_edges("chats.csv", [("a", "b"), ("b", "c")], ("from", "to"))
    write_edges("trades.csv", [("b", "a"), ("c", "d")], ("x", "y"))
    ran = sna(
        "chats.csv trades.csv --source from --source x --target to --target y --table overlaps"
    )
    assert ran.table.select("source", "target", "layers").rows() == [("a", "b", "chats|trades")]


def test_standard_input(sna, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CALLS.read_bytes())))
    assert sna("-").out == sna("--demo").out


@pytest.mark.parametrize(
    ("line", "status", "says"),
    [
        ("absent.csv", 1, "absent.csv"),
        ("empty.csv", 1, "empty"),
        ("", 2, "--demo"),
        ("--demo --nonsense", 2, "--help"),
        ("--demo --source caler", 2, "Subscriber_A"),
        ("--demo --rank pagrank", 2, "Did you mean pagerank?"),
        ("--demo --rank leiden", 2, "--communities"),
        ("--demo --damping 2", 2, "--damping"),
        ("--demo --rank pagerank:dampening=0.5", 2, "damping"),
        ("--demo --top 0", 2, "--top"),
        ("--demo --top many", 2, "--top"),
        ("--demo --table nodse", 2, "nodes"),
        ("--demo --sort R_nothing", 2, "R_pagerank"),
        ("--demo --filter 'R_nothing > 1'", 2, "R_pagerank"),
        ("--demo --community 999", 1, "numbered 1 to"),
        ("--demo --community three", 2, "3,7"),
        ("--demo --focus community=3", 2, "leiden=3"),
        ("--demo --focus 2-hops=nobody", 1, "nobody"),
        ("--demo --focus core=99", 1, "deepest"),
        ("--demo --weight-map Low=-1", 2, "Low=-1"),
        ("--demo --method logistic", 2, "--watchlist"),
        ("--demo --watchlist empty.csv", 1, "empty"),
        ("--demo --watch nobody", 1, "0 of 1"),
        ("--demo --fit-weights", 2, "--golden"),
        ("--demo --verdict 1,guilty", 2, "escalated"),
        ("--demo --merge a,b --merge b,a", 1, "circle"),
        ("--demo --table paths", 2, "--node"),
        ("--demo --table cuts --communities leiden", 2, "girvan-newman"),
        ("--demo --out no/such/folder.csv", 1, "no folder"),
        ("--demo --out result.doc", 2, ".doc"),
        ("--demo --out /dev/full", 1, "No space"),
        ("edges.csv --out ./edges.csv", 2, "is an input"),
    ],
)
def test_bad_input_gets_a_message_and_no_output(sna, folder, line, status, says):
    (folder / "empty.csv").touch()
    write_edges("edges.csv", [("a", "b")])
    ran = sna(line)
    assert (ran.status, ran.out) == (status, b"")
    assert says in ran.err.splitlines()[-1] or says in ran.err.rpartition("sna-tui: ")[2]
    assert "unexpected" not in ran.err


def test_a_failed_export_leaves_the_old_file(sna, folder):
    (folder / "old.csv").write_text("precious")
    assert sna("--demo --sort nothing --out old.csv").status == 2
    assert [(path.name, path.read_text()) for path in folder.iterdir()] == [("old.csv", "precious")]


def test_an_unexpected_error_shows_no_data(sna, monkeypatch):
    def fail(*_):
        raise KeyError("0888" + "123456")

    monkeypatch.setattr("sna_tui.analysis.session.built", fail)
    ran = sna("--demo")
    assert ran.status == 1
    assert "KeyError" in ran.err
    assert "0888123456" not in ran.err


def test_escape_sequences_never_reach_standard_error(sna):
    ran = sna("--demo --watch", "x\x1b[2Jy")
    assert "\x1b" not in ran.err
    assert "\\x1b" in ran.err


def test_a_closed_pipe_ends_quietly(folder):
    write_edges("long.csv", [(n, n + 1) for n in range(20_000)])
    command = [*COMMAND, "long.csv", "--headless", "--quiet"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_out_to_a_descriptor_keeps_the_file_behind_it(folder):
    (folder / "log").write_text("earlier\n")
    line = "--demo --headless --top 1 --out /dev/stdout >> log 2>&-"
    subprocess.run(f"{shlex.join(COMMAND)} {line}", shell=True, check=True)
    assert (folder / "log").read_text().splitlines()[:2] == ["earlier", "node,R_pagerank"]


def test_every_algorithm_is_listed(sna):
    listed = sna("--list-algorithms").out.decode().split()
    assert all(algorithm.name in listed for algorithm in ALGORITHMS)


def test_help_loads_nothing_heavy():
    script = (
        "import sys; from sna_tui.cli import run; run(['--help']); run(['--version']);"
        "print({'numpy', 'polars', 'scipy', 'numba', 'textual'} & set(sys.modules))"
    )
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "--per-community" in printed
    assert printed.endswith("set()\n")
