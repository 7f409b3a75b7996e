"""Tables of what awaits a decision, and of what has been decided."""

from collections.abc import Iterable, Sequence

import polars as pl

from sna_tui.analysis.baseline import changes_since
from sna_tui.analysis.outcomes import computed
from sna_tui.analysis.rows import Table
from sna_tui.analysis.study import Study
from sna_tui.errors import UsageError
from sna_tui.job import Job
from sna_tui.recipe.edits import decided
from sna_tui.recipe.runs import Run
from sna_tui.recipe.selection import Selection


def dropped(study: Study, selection: Selection, job: Job) -> Table:
    job.begin("Fetching the rows")
    return Table(study.scope.remember("dropped", lambda: study.scope.dataset.dropped_rows(job=job)))


def look_alikes(study: Study, selection: Selection, job: Job) -> Table:
    from sna_tui.reading import lookalikes

    ids = study.scope.dataset.network.ids
    return Table(study.scope.remember("look-alikes", lambda: lookalikes.look_alikes(ids)))


def unmatched(study: Study, selection: Selection, job: Job) -> Table:
    lists = study.lists.items()
    rows = [(entry, near, name) for name, found in lists for entry, near in found.unmatched.items()]
    return _text_table(rows, "entry", "near_match", "list")


def services(study: Study, selection: Selection, job: Job) -> Table:
    from sna_tui.algorithms.services import proposals

    def propose() -> pl.DataFrame:
        communities = computed(Run("leiden"), study.scope, job).values
        return proposals(study.network, communities.to_numpy(), job)

    frame = study.scope.remember("services", propose)
    rejected = list(study.recipe.decisions.not_services)
    return Table(
        frame.filter(~pl.col("node").is_in(pl.Series(rejected, dtype=pl.String).implode()))
    )


def decisions(study: Study, selection: Selection, job: Job) -> Table:
    return _text_table(decided(study.recipe), "node", "decision", "value")


def changes(study: Study, selection: Selection, job: Job) -> Table:
    if study.recipe.earlier is None:
        raise UsageError(
            "There is nothing to compare with. Point a case at a newer file first: "
            "sna-tui NEW_FILE --case CASE."
        )
    return Table(changes_since(study.recipe.earlier, study))


def _text_table(rows: Iterable[Sequence[str | None]], *columns: str) -> Table:
    return Table(pl.DataFrame(list(rows), dict.fromkeys(columns, pl.String), orient="row"))
