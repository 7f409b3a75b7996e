import subprocess
from dataclasses import fields

from hypothesis import given
from hypothesis import strategies as st

from sna_tui.algorithms.catalogue import ALGORITHMS
from sna_tui.cli.options import parsed
from sna_tui.cli.start import recipe_of
from sna_tui.reading.options import Input, Shaping
from sna_tui.recipe.command import command_line
from sna_tui.recipe.flags import FLAGS, PARAMETERS
from sna_tui.recipe.model import Decisions, Lists, Recipe
from sna_tui.recipe.runs import Focus, Run
from sna_tui.recipe.selection import Selection
from tests.support import HOSTILE

letters = st.characters(exclude_categories=["Cs"], exclude_characters="\0")
texts = (st.sampled_from(HOSTILE) | st.text(letters, min_size=1, max_size=8)).filter(
    lambda text: text == text.strip()
)
ids = st.lists(texts, max_size=3, unique=True).map(tuple)
pairs = st.dictionaries(texts, texts, max_size=3).map(lambda found: tuple(found.items()))
maybe = st.none() | texts
runs = st.sampled_from(
    [
        "pagerank",
        "pagerank:damping=0.5",
        "leiden:resolution=2:seed=7",
        "betweenness:exact",
        "cliques",
    ]
).map(Run.parse)
focuses = st.one_of(
    st.sampled_from(["largest", "core=3", "leiden:resolution=2=3,7"]).map(Focus.parse),
    st.builds(Focus, st.sampled_from(["nodes", "2-hops"]), ids.filter(bool)),
)
inputs = st.builds(Input, st.sampled_from(["a.csv", "my $(file).csv"]), source=maybe, where=maybe)
recipes = st.builds(
    Recipe,
    inputs=st.lists(inputs, min_size=1, max_size=4).map(tuple),
    shaping=st.builds(Shaping, directed=st.none() | st.booleans(), excluded=ids, merged=pairs),
    lists=st.builds(Lists, exclude=maybe),
    focus=st.lists(focuses, max_size=3).map(tuple),
    selection=st.builds(Selection, nodes=ids, filters=ids, sort=maybe, ascending=st.booleans()),
    decisions=st.builds(Decisions, notes=pairs, community_names=pairs),
)


def as_a_shell_reads(line):
    script = f"sna-tui() {{ printf '%s\\0' \"$@\"; }}; {line}"
    printed = subprocess.run(["bash", "-c", script], capture_output=True, check=True).stdout
    return printed.decode().split("\0")[:-1]


@given(recipes, st.lists(runs, min_size=1, max_size=4))
def test_the_printed_command_gives_the_same_recipe(recipe, runs):
    recipe = recipe.running(*runs)
    line = command_line(recipe, None)
    assert "\x1b" not in line
    assert recipe_of(parsed(as_a_shell_reads(line)), None) == recipe


def test_every_field_has_a_flag():
    parts = {"inputs": Input, "shaping": Shaping, "lists": Lists}
    parts |= {"decisions": Decisions, "selection": Selection}
    held = {(part, field.name) for part, kind in parts.items() for field in fields(kind)}
    flagged = {(flag.part, flag.field) for flag in FLAGS}
    assert held - flagged == {("inputs", "path"), ("inputs", "data")}


def test_a_parameter_has_one_definition_and_its_own_flag():
    assert all(PARAMETERS[p.name] == p for each in ALGORITHMS for p in each.parameters)
    assert not {p.flag for p in PARAMETERS.values()} & {flag.name for flag in FLAGS}
