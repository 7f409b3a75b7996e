"""Headers and columns: guessed where that is sure, and asked about where it is not."""

import pytest

from sna_tui.errors import UsageError
from sna_tui.reading.errors import NeedsAnswer
from sna_tui.reading.load import preview
from sna_tui.reading.options import Input
from tests.reading.helpers import edges_of, read

EDGES = {("ann", "bob"): 1, ("bob", "cy"): 1}


@pytest.mark.parametrize(
    "names",
    [
        "Source,Target",
        "caller_id,callee_id",
        "Sender,Recipient",
        "Subscriber_A,Subsciber_B",
        "A Number,B Number",
        "ANUMBER,BNUMBER",
        "user1,user2",
        "FromNodeId,ToNodeId",
        "A,B",
    ],
)
def test_the_usual_names_are_found_in_any_place(names):
    source, target = names.split(",")
    text = f"Num,note,{target},Duration,{source}\n1,hi,bob,60,ann\n2,yo,cy,5,bob\n"
    assert edges_of(read(text)) == EDGES


@pytest.mark.parametrize(
    "text",
    [
        "ann,bob\nbob,cy\n",
        "ann,bob,knows\nbob,cy,knows\n",
        "1,ann,bob\n2,bob,cy\n",
        "2024-01-31,ann,bob\n2024-02-01,bob,cy\n",
        "ann bob 1082040961\nbob cy 1082155839\n",
        "id,person,type,friend\n1,ann,kin,bob\n2,bob,work,cy\n",
        "from_name,to_name,from_id,to_id\nA L,B M,ann,bob\nB M,C N,bob,cy\n",
        "source,from,to\nweb,ann,bob\napp,bob,cy\n",
        "recipient,person\nbob,ann\ncy,bob\n",
        "user,friend,valid_from,valid_to\nann,bob,2024-01-31,2024-02-01\nbob,cy,2024-01-31,\n",
    ],
)
def test_row_numbers_times_and_relations_are_neither_ends_nor_weights(text):
    assert edges_of(read(text)) == EDGES


@pytest.mark.parametrize(
    "text",
    [
        "P1,P2\nP3,P4\n",
        "a,b\nc,d\n",
        "7,8\n9,10\n",
        "a,b\n",
        "source,sink\nsource,a\na,sink\n",
        "ann,bob\nroom1,room2\nbob,cy\n",
    ],
)
def test_a_first_row_like_the_others_is_data(text):
    assert read(text).receipt.used == text.count("\n")


def test_an_unsure_header_is_asked_about_unless_its_values_come_back():
    text = "ann,bob\n" + "cy,dee\n" * 400
    with pytest.raises(NeedsAnswer, match="--header or --no-header"):
        read(text)
    assert read(text, header=True).receipt.used == 400
    assert read(text, header=False).receipt.used == 401
    assert read(text + "dee,ann\n").receipt.used == 402


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("room,owner,guest\nr,ann,bob\ns,bob,cy\n", r"1 room \(r\), 2 owner.*--source.*--target"),
        ("from,to,source,target\na,b,c,d\n", "two ends"),
        ("Callee,Duration,Time\nbob,60,2024-01-31\n", "two ends"),
        ("Subscriber_B,Label,Real_Event_Flag\nbob,Low,1\n", "two ends"),
        ("ann,knows,bob\nbob,likes,cy\n", "two ends"),
        ("".join(f"{n},{n * 7 % 11},{n * 5 % 11}\n" for n in range(1, 30)), "two ends"),
        (",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\n", "looks like a matrix"),
        ("ann,bob,3,60\nbob,cy,4,5\n", "Which column .* is the weight"),
        ("ann,bob,1999\nbob,cy,2004\ncy,ann,2011\n", "Which column .* is the weight"),
        ("from,to,calls,messages\nann,bob,3,60\n", "3 calls .* 4 messages"),
    ],
)
def test_unsure_columns_are_asked_about(text, message):
    with pytest.raises(NeedsAnswer, match=message):
        read(text)


def test_columns_go_by_name_in_any_case_or_by_position():
    text = "room,owner,guest,n,m\nr,ann,bob,3,4\n"
    assert edges_of(read(text, source="OWNER", target="3", weight="5")) == {("ann", "bob"): 4}
    assert edges_of(read(text, source="2", target="3", weight="none")) == {("ann", "bob"): 1}
    with pytest.raises(UsageError, match=r"--source onwer.*Did you mean owner"):
        read(text, source="onwer")


def test_a_gephi_label_is_no_weight():
    assert edges_of(read("Source,Target,Label\nann,bob,kin\nbob,cy,work\n")) == EDGES


def test_the_preview_shows_an_unsure_guess_and_survives_a_wrong_name():
    data = b"room,owner,guest,weight\n" + b"r,ann,bob,007\n" * 50
    seen = preview(Input("rooms.csv", source="absent", data=data))
    assert seen.columns == ("room", "owner", "guest", "weight")
    assert seen.rows.shape == (20, 4)
    assert seen.rows.row(0) == ("r", "ann", "bob", "007")
    assert (seen.source, seen.target, seen.weight, seen.time) == ("room", "owner", "weight", None)
    assert preview(Input("g.gml", data=b"graph [ ]")).columns == ()
