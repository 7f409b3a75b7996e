import io
from dataclasses import replace
from xml.etree import ElementTree

import matplotlib
import numpy as np
import polars as pl
import pytest
from matplotlib.image import imread

from sna_tui.errors import UsageError
from sna_tui.export.images import partition_panels
from tests.export.handovers import awkward, handover_of, written, written_with_notes
from tests.support import network_of


def texts_of(handover):
    root = ElementTree.fromstring(written(handover, ".svg"))
    assert not [element for element in root.iter() if element.tag.endswith("script")]
    return [element.text for element in root.iter("{http://www.w3.org/2000/svg}text")]


def test_labels_stay_text():
    expected = {"$(id)", r"$\frac{$", "a[/b]", "=1+2", r"\x1b[31mred", "<script>alert(1)</s…"}
    assert expected <= set(texts_of(awkward()))
    assert r"a\uffff" in texts_of(handover_of(network_of([("a\uffff", "b")])))


def test_the_map_shows_only_the_chosen_nodes_and_prefers_their_names():
    network = network_of([("a", "b"), ("b", "c")])
    names = pl.Series(["Ay", None, "Cee"])
    texts = texts_of(handover_of(network, names=names, chosen=np.array([True, True, False])))
    assert {"Ay", "b", "2 nodes, 1 linked pair"} <= set(texts) and "Cee" not in texts


def test_partitions_share_one_layout():
    first, second = partition_panels(awkward())
    assert (first.title, second.title) == ("C_leiden: 3 communities", "C_louvain: 2 communities")
    assert np.array_equal(first.scene.positions, second.scene.positions)
    assert second.scene.groups.tolist() == awkward().nodes["C_louvain"].to_list()


def test_the_embedding_names_its_groups():
    assert "<b>$x$" in texts_of(awkward(picture="embedding"))


def test_a_png_has_ink_and_tells_of_missing_glyphs():
    data, notes = written_with_notes(awkward(), ".png")
    assert 0.005 < (imread(io.BytesIO(data))[..., :3] < 0.9).mean() < 0.2
    assert ".svg" in notes[0]


def test_the_users_matplotlib_settings_change_nothing():
    plain = written(awkward(), ".svg")
    with matplotlib.rc_context({"text.usetex": True, "figure.facecolor": "black"}):
        assert written(awkward(), ".svg") == plain


@pytest.mark.parametrize(
    ("picture", "way_on"),
    [("partitions", "--communities"), ("embedding", "--labels"), ("maps", "Did you mean map")],
)
def test_a_picture_without_its_results_says_what_to_run(picture, way_on):
    with pytest.raises(UsageError, match=way_on):
        written(replace(handover_of(network_of([("a", "b")])), picture=picture), ".svg")
