import re

import networkx as nx
import pytest

from docs import generate
from sna_tui.job import Job
from tests.support import ROOT, from_networkx

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def python_example(page):
    code = re.search(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)
    names = {}
    exec(code[1], names)
    return names


def test_the_generated_pages_are_current():
    stale = [path.name for path, text in generate.pages() if path.read_text("utf-8") != text]
    assert not stale, "Run python -m docs.generate"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_api_example_runs(folder):
    names = python_example("python.md")
    assert names["leads"].height == 7
    assert (folder / "leaders.csv").read_text().count("escalated") == 1


def test_the_example_algorithm_runs():
    graph = nx.Graph([("a", "b", {"weight": 1}), ("a", "c", {"weight": 3})])
    result = python_example("architecture.md")["ALGORITHM"].run(from_networkx(graph), Job())
    assert result.columns["R_mean_weight"].tolist() == [2, 1, 3]


def test_ci_runs_the_readmes_test_command():
    (command,) = [line for line in PAGES[0].read_text("utf-8").splitlines() if "pytest" in line]
    assert command in (ROOT / ".ci" / "run").read_text()
