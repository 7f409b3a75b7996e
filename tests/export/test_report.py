from base64 import b64encode
from hashlib import sha256
from html.parser import HTMLParser

import polars as pl
import pytest

from sna_tui.text import shown, visible
from tests.export.handovers import AWKWARD, awkward, handover_of, written
from tests.support import network_of


class Page(HTMLParser):
    def __init__(self, handover):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(written(handover, ".html").decode())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data)

    def attribute(self, name):
        return [attributes[name] for _, attributes in self.tags if name in attributes]


@pytest.fixture(scope="module")
def page():
    return Page(awkward())


def test_it_holds_every_part(page):
    parts = ["receipt", "notes", "leads", "leaders", "communities", "pictures", "method", "command"]
    assert page.attribute("id") == parts
    assert len(page.attribute("src")) == 3
    expected = {
        awkward().command,
        "16 rows read from <calls>.csv",
        "watch",
        "0.1235",
        shown(1 / 7e5),
    }
    assert expected <= set(page.texts)


def test_the_users_text_stays_text(page):
    assert {*map(visible, AWKWARD), " Rings <u>7</u>", " @all <i>"} <= set(page.texts)
    assert not {tag for tag, _ in page.tags} & {"script", "u", "i", "calls"}


def test_it_loads_nothing_and_its_policy_admits_its_own_style(page):
    assert all(link.startswith("#") for link in page.attribute("href"))
    assert all(source.startswith("data:image/") for source in page.attribute("src"))
    policy = page.attribute("content")[0]
    style = next(text for text in page.texts if text.startswith(":root"))
    assert policy.startswith("default-src 'none'")
    assert b64encode(sha256(style.encode()).digest()).decode() in policy


def test_every_cut_is_stated_and_scores_are_cut_last():
    columns = {f"attribute {number}": "x" * (1500 if number == 0 else 1) for number in range(40)}
    table = pl.DataFrame({"node": list(map(str, range(5000))), **columns, "R_degree": 7})
    page = Page(handover_of(network_of([("a", "b")]), table=table))
    texts = page.texts
    assert sum(tag == "th" for tag, _ in page.tags) == 1 + 9
    assert texts.count("attribute 21") == 100
    assert "R_degree" in texts
    assert any("first 100 of 5,000 rows are shown. 18 columns did not fit" in t for t in texts)
    assert any(text.endswith("(500 more characters)") for text in texts)
