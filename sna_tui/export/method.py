"""How the results were made, in words, for the workbook and the report."""

from collections.abc import Iterator, Mapping
from typing import Any

from sna_tui.export.handover import Handover
from sna_tui.text import shown, visible

_MOST_ITEMS = 20


def run_facts(handover: Handover) -> dict[str, list[tuple[str, str]]]:
    """For each run, its settings and findings as pairs of a name and a text."""
    runs = handover.summary.get("runs", {})
    return {visible(name): list(_pairs(facts)) for name, facts in runs.items()}


def _pairs(facts: Mapping[str, Any], within: str = "") -> Iterator[tuple[str, str]]:
    for key, value in facts.items():
        name = within + visible(key).replace("_", " ")
        if key == "parameters" and isinstance(value, Mapping):
            # Settings are never rounded: they must reproduce the run.
            given = {k: v if isinstance(v, bool | None) else str(v) for k, v in value.items()}
            yield from _pairs(given, within)
        elif isinstance(value, Mapping) and not within:
            yield from _pairs(value, f"{name}: ")
        elif text := _text(value):
            yield name, text


def _text(value: object, inner: bool = False) -> str:
    if isinstance(value, Mapping):
        items = [f"{visible(key)} {_text(item, True)}" for key, item in value.items()]
    elif isinstance(value, list | tuple):
        items = [_text(item, True) for item in value]
    else:
        return shown(value)
    if len(items) > _MOST_ITEMS:
        items[_MOST_ITEMS:] = [f"and {len(items) - _MOST_ITEMS:,} more"]
    return f"({', '.join(items)})" if inner else ", ".join(items)
