"""The lines around the view: the tabs, the trail, and what the figures rest on."""

from collections.abc import Sequence
from pathlib import Path

from rich.text import Text

from sna_tui.analysis.session import Session
from sna_tui.widgets import look

TABS = ("Overview", "Nodes", "Communities", "Links", "Results", "Review")
_BRAND = " sna-tui "


def _tab(number: int, name: str) -> str:
    return f" {number} {name} "


def tab_line(current: str) -> Text:
    line = Text.assemble((_BRAND, look.HEADING))
    for number, name in enumerate(TABS, 1):
        line.append(_tab(number, name), f"bold {look.CURSOR}" if name == current else look.MUTED)
    return line


def tab_at(x: int) -> str | None:
    x -= len(_BRAND)
    for number, name in enumerate(TABS, 1):
        if 0 <= x < len(_tab(number, name)):
            return name
        x -= len(_tab(number, name))
    return None


def trail_line(session: Session, titles: Sequence[str], width: int) -> Text:
    """Its oldest steps give way."""
    files = " + ".join(Path(each.path).name for each in session.recipe.inputs)
    *steps, last = (look.safe(step) for step in (files, *titles))
    for dropped in range(len(steps) + 1):
        way = " › ".join(["…"] * bool(dropped) + steps[dropped:])
        line = Text.assemble((f" {way} › ", look.MUTED), (last, "bold"))
        if line.cell_len <= width:
            break
    return look.spread(line, Text(), width)


def status_line(session: Session, width: int) -> Text:
    """What departs from the whole, plain network stands out."""
    study = session.study
    recipe, dataset = study.recipe, study.scope.dataset
    shaping = recipe.shaping
    window = (
        f"{shaping.since or ''}…{shaping.until or ''}" if shaping.since or shaping.until else ""
    )
    excluded, merged = len(study.scope.excluded), len(study.scope.aliases)
    columns = dict.fromkeys(each.columns.get("weight", "rows") for each in dataset.receipt.inputs)
    weight = "unweighted" if shaping.unweighted else f"weight: {', '.join(columns)}"
    parts = [
        ("directed" if study.network.directed else "undirected", False),
        (weight + " (fitted)" * recipe.fit_weights, False),
        (window or "all time", bool(window)),
        (f"focus: {recipe.focus[-1].brief}" if recipe.focus else "no focus", bool(recipe.focus)),
        (f"{excluded:,} excluded", bool(excluded)),
        *[(f"{merged:,} merged", True)] * bool(merged),
        *[(f"layers: {', '.join(shaping.layers)}", True)] * bool(shaping.layers),
        *[("rows filtered", True)] * any(each.where for each in recipe.inputs),
    ]
    saved = Text(" unsaved ", look.WARNING) if session.unsaved else Text()
    if session.case:
        saved = Text(" saved ", look.GOOD)
    texts = [look.safe(text) for text, _ in parts]
    # The longest part gives way, so that each stays in view.
    while len(" · ".join(texts)) + saved.cell_len >= width and max(map(len, texts)) > 6:
        longest = max(range(len(texts)), key=lambda place: len(texts[place]))
        texts[longest] = texts[longest].rstrip("…")[:-2] + "…"
    styled = [
        Text(text, look.WARNING if on else "") for text, (_, on) in zip(texts, parts, strict=True)
    ]
    return look.spread(Text.assemble(" ", Text(" · ").join(styled)), saved, width)
