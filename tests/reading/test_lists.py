"""Lists of IDs, labels and aliases, and IDs that look alike."""

import polars as pl
import pytest

from sna_tui.errors import DataError
from sna_tui.reading.cells.ids import cleaned
from sna_tui.reading.lists import read_aliases, read_ids, read_labels
from sna_tui.reading.lookalikes import look_alikes
from tests.reading.helpers import read, said

KNOWN = pl.Series(sorted(["007", "Ann Lee", "Lee, Bo", "=1+2", "'=x", "#tag", "id", "7"]))


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (path := tmp_path / "list.txt").write_text(text, encoding="utf-8", newline="")
        return str(path)

    return save


@pytest.mark.parametrize(
    "text",
    [
        "007\nAnn Lee\n",
        "\ufeff 007 \r\rAnn Lee\r007",
        "# from the bank\n007\nAnn Lee\n",
        "Phone number\n007\nAnn Lee\n",
        "Watchlist, March\n\nmsisdn;reason\n007;fraud, twice\nAnn Lee;tip\n",
        "who,score\n007,1\nAnn Lee,2\nTotal,3\n",
        "clique,size,node\n7,2,007\n7,2,Ann Lee\n",
        ",id\n0,007\n1,Ann Lee\n",
        "007, Ann Lee\n",
    ],
)
@pytest.mark.parametrize("known", [KNOWN.filter(KNOWN != "id"), None])
def test_a_list_in_any_form(saved, text, known):
    assert read_ids(saved(text), known) == ["007", "Ann Lee"]


@pytest.mark.parametrize(
    "entries",
    [
        ["id", "007"],
        ["Test User", "007"],
        ["12345", "", "phone", "007"],
        ["Lee, Bo", "Ray, Al"],
        ["#tag", "007"],
        ["'=x", "=1+2"],
    ],
)
def test_no_entry_is_lost(saved, entries):
    assert read_ids(saved("\n".join(entries)), KNOWN) == list(filter(None, entries))


@pytest.mark.parametrize("known", [KNOWN, None])
def test_an_export_given_back_still_matches(saved, tmp_path, known):
    table = pl.DataFrame({"node": ["=1+2", "007", "Lee, Bo"], "R_pagerank": [0.5, 0.3, 0.2]})
    table.write_excel(tmp_path / "top.xlsx")
    table.write_parquet(tmp_path / "top.parquet")
    guarded = saved(table.write_csv().replace("=1", "'=1"))
    for path in (guarded, tmp_path / "top.xlsx", tmp_path / "top.parquet"):
        assert read_ids(str(path), known) == table["node"].to_list()


@pytest.mark.parametrize("header", ["", "node,label\n", "person,team\n"])
def test_labels(saved, header):
    path = saved(header + "007,ring\xa0a\n007,2\nAnn Lee,ring a\n7,\n")
    assert read_labels(path, KNOWN) == [("007", "ring a"), ("007", "2"), ("Ann Lee", "ring a")]


def test_labels_need_two_columns(saved):
    with pytest.raises(DataError, match="one column"):
        read_labels(saved("007\nAnn Lee\n7\n"), KNOWN)


def test_aliases(saved):
    assert read_aliases(saved("alias,node\nANN,ann\n7.0,7\n")) == [("ANN", "ann"), ("7.0", "7")]
    with pytest.raises(DataError, match="stands for both"):
        read_aliases(saved("a,b\na,c\n"))


def test_an_empty_list_is_empty(saved):
    assert read_ids(saved("")) == read_ids(saved("node\n"), KNOWN) == read_labels(saved("")) == []


def test_ids_are_only_trimmed_and_composed():
    assert cleaned([" Zoe\u0308\t", "007", "NA", "NULL"]) == [
        "Zoë",
        "007",
        "NA",
        "",
    ]


def test_look_alikes_point_to_the_form_to_keep():
    ids = ["Ann", "ann", "12", "12.0", "007", "7", "Bo Li", "Bo\xa0Li", "1.5", "15"]
    ids += ["+359888123456", "0888123456", "359888123456", "1234567", "11234567"]
    assert set(look_alikes(pl.Series(sorted(ids))).rows()) == {
        ("ann", "Ann", "letter case"),
        ("12.0", "12", "trailing .0"),
        ("7", "007", "leading zeros"),
        ("Bo\xa0Li", "Bo Li", "spaces or hidden characters"),
        ("0888123456", "+359888123456", "country prefix"),
        ("359888123456", "+359888123456", "phone number format"),
    }


def test_the_receipt_points_out_and_merges_nothing():
    dataset = read("from,to\nAnn,3.59E+11\nann,bob\n")
    assert dataset.network.node_count == 4
    assert "ann and Ann (letter case)" in said(dataset)
    assert "rounded by a spreadsheet (3.59E+11)" in said(dataset)
