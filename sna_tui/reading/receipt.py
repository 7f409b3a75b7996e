"""What was read, how, and what became of every row."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from sna_tui.reading.layer import Layer
from sna_tui.text import counted


@dataclass(frozen=True)
class InputReceipt:
    file: str
    layer: str
    columns: dict[str, str]
    """The column for each part: source, target, member, group, weight, time."""
    notes: tuple[str, ...]
    used: int
    dropped: dict[str, int]


@dataclass(frozen=True)
class Receipt:
    inputs: tuple[InputReceipt, ...]
    direction: str
    """Such as "Undirected, as the file declares"."""
    notes: tuple[str, ...]
    warnings: tuple[str, ...]

    @property
    def used(self) -> int:
        return sum(each.used for each in self.inputs)

    @property
    def dropped(self) -> dict[str, int]:
        return dict(sum((Counter(each.dropped) for each in self.inputs), Counter[str]()))

    @property
    def read(self) -> int:
        return self.used + sum(self.dropped.values())

    def lines(self) -> list[str]:
        lines = []
        for each in self.inputs:
            parts = [f"{part} {column}" for part, column in each.columns.items()]
            lines.append(
                f"{each.file}: {'; '.join(filter(None, [', '.join(parts), *each.notes]))}."
            )
            if len(self.inputs) > 1:
                lines.append(f"  {row_sum(each.used, each.dropped)}.")
        closing = (self.direction, *self.notes, row_sum(self.used, self.dropped))
        return lines + [f"{line}." for line in closing]

    def facts(self) -> dict[str, Any]:
        inputs = [{**asdict(each), "notes": list(each.notes)} for each in self.inputs]
        return {"inputs": inputs, "direction": self.direction, "warnings": list(self.warnings)}


def row_sum(used: int, dropped: dict[str, int]) -> str:
    lost = sum(dropped.values())
    reasons = "; ".join(f"{reason} {count:,}" for reason, count in dropped.items())
    total = f"{counted(used + lost, 'row')} read = {used:,} used + {lost:,} dropped"
    return f"{total} ({reasons})" if lost else total


def input_receipt(
    layer: Layer, weight_map: Sequence[tuple[str, float]], unweighted: bool
) -> InputReceipt:
    reader = layer.reader
    table, roles = reader.table, reader.mapping.roles
    parts = ("member", "group") if reader.grouped else ("source", "target")
    time = reader.time and " + ".join(filter(None, (reader.time.column, reader.time.clock_column)))
    columns = {**dict(zip(parts, reader.ends, strict=True)), "weight": roles.weight, "time": time}
    notes = list(table.notes)
    if not table.header:
        notes.append("no header")
    if layer.has_words:
        notes.append(", ".join(f"{word} = {value:g}" for word, value in weight_map))
    if unweighted:
        notes.append("every edge weighs 1")
    elif reader.grouped:
        notes.append("a weight is the number of groups shared")
    elif not roles.weight:
        unused = ", ".join(reader.mapping.unused_numbers[:3])
        notes.append("every row counts 1" + (f" (--weight could name {unused})" if unused else ""))
    if layer.links > layer.used:
        notes.append(f"{counted(layer.links, 'link')} from cells with several recipients")
    named = {part: column for part, column in columns.items() if column}
    return InputReceipt(table.name, layer.name, named, tuple(notes), layer.used, layer.dropped)
