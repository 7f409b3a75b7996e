"""The current Study, its history, and the case that keeps it."""

from __future__ import annotations

import threading
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from sna_tui.algorithms.declaration import Kind
from sna_tui.analysis import handing_over
from sna_tui.analysis.baseline import baseline
from sna_tui.analysis.building import built
from sna_tui.analysis.focus import narrowed
from sna_tui.analysis.sources import Sources
from sna_tui.analysis.study import Study
from sna_tui.case import Case
from sna_tui.files import replacing
from sna_tui.job import Job
from sna_tui.recipe.command import command_line
from sna_tui.recipe.edits import Edit, decided, focusing
from sna_tui.recipe.model import Recipe
from sna_tui.recipe.runs import Focus
from sna_tui.recipe.selection import Selection
from sna_tui.samples import located

Step = tuple[str, Recipe]


class Session:
    """A change is computed first, then saved to the case, and only then becomes `study`.

    So whatever a screen shows is on the disk, and a failed change leaves no trace. One long
    change may run in a thread while quick ones, such as verdicts, go on.
    """

    def __init__(
        self, recipe: Recipe, job: Job, case: Case | None = None, named: tuple[str, ...] = ()
    ) -> None:
        """`named` are the files that the user has just asked for. They may have changed."""
        self.case = case
        self._sources = Sources()
        self._lock = threading.Lock()
        self._past: list[Step] = []
        self._future: list[Step] = []
        resumed = case.recipe if case else None
        hashes = self._sources.hashes(recipe, job) if case else {}
        if case and resumed:
            case.check_files(recipe, hashes, named)
            before = [case.hashes.get(each.path) for each in resumed.inputs]
            if before != [hashes.get(each.path) for each in recipe.inputs]:
                recipe = replace(recipe, earlier=case.baseline)
        self.study = built(recipe, self._sources, job)
        self._safe = list(decided(recipe))
        if case and not resumed:
            case.save(recipe, hashes, baseline(self.study))
        # Asking a case for another table is no reason to write to it, nor to forget its own.
        elif (
            case
            and resumed
            and (resumed.serving(recipe.selection), case.hashes) != (recipe, hashes)
        ):
            case.save(replace(recipe, selection=resumed.selection), hashes, baseline(self.study))

    @property
    def recipe(self) -> Recipe:
        return self.study.recipe

    @property
    def unsaved(self) -> bool:
        """Decisions have been made that no case holds."""
        return self.case is None and list(decided(self.recipe)) != self._safe

    def change(self, title: str, edit: Edit, job: Job) -> None:
        """Apply an edit that can be undone."""
        self._prepare(self._edited(edit), job)
        with self._lock:
            before = self.recipe
            if self._adopt(self._edited(edit), job):
                self._past.append((title, before))
                self._future.clear()

    def undo(self, job: Job) -> str | None:
        """Returns the title of what was undone."""
        return self._travel(self._past, self._future, job)

    def redo(self, job: Job) -> str | None:
        return self._travel(self._future, self._past, job)

    def focus(self, focus: Focus, job: Job) -> None:
        part, _ = narrowed(self.study.scope, focus, self.recipe, self._sources, job)
        kinds = {"watchlist": Kind.WATCHLIST, "labels": Kind.LABELS}
        absent = [
            kinds.get(name)
            for name, found in self.study.lists.items()
            if (part.numbers(found.entries) < 0).all()
        ]
        dropped = [
            run for run in self.recipe.runs if run.kind in absent or run.settings.get("groups")
        ]
        self.change(f"focus on {focus.brief}", focusing(focus, dropped), job)

    def reread(self, path: str) -> None:
        """Take a list as it is now, when the analyst names it again."""
        self._sources.forget(path)

    def save_as(self, case: Case, job: Job) -> None:
        self._sources.hashes(self.recipe, job)
        with self._lock:
            self._save(case, self.study, job)
            self.case = case

    def serving(self, selection: Selection, job: Job) -> Study:
        """The study with this selection and any run that it needs. Nothing is changed."""
        return built(self.recipe.serving(selection), self._sources, job)

    def export(self, selection: Selection, target: Path, job: Job) -> list[str]:
        """Returns what the user must be told about the file."""
        check_target(target, self.recipe, self.case)
        with replacing(target) as stream:
            notes = self.write(selection, stream, target.suffix.lower(), job)
            job.step()
        return notes

    def write(self, selection: Selection, stream: BinaryIO, extension: str, job: Job) -> list[str]:
        case = self.case.path if self.case else None
        return handing_over.write(self.serving(selection, job), stream, extension, case, job)

    def keep_selection(self, selection: Selection, job: Job) -> None:
        """Make it what the case writes when it is run headless."""
        with self._lock:
            self._adopt(self.recipe.serving(selection), job)

    def command(self, selection: Selection, out: str | None) -> str:
        case = str(self.case.path) if self.case else None
        return command_line(self.recipe.serving(selection), out, case)

    def _edited(self, edit: Edit) -> Recipe:
        study = self.study
        recipe = edit(study.recipe)
        if _reading(recipe) != _reading(study.recipe) and recipe.focus == study.recipe.focus:
            return replace(recipe, focus=_pinned(study))
        return recipe

    def _prepare(self, recipe: Recipe, job: Job) -> None:
        """Do the long work outside the lock."""
        built(recipe, self._sources, job)
        if self.case:
            self._sources.hashes(recipe, job)

    def _travel(self, source: list[Step], other: list[Step], job: Job) -> str | None:
        if not source:
            return None
        self._prepare(source[-1][1], job)
        with self._lock:
            (title, recipe), before = source[-1], self.recipe
            self._adopt(replace(recipe, selection=before.selection), job)
            source.pop()
            other.append((title, before))
        return title

    def _adopt(self, recipe: Recipe, job: Job) -> bool:
        before = self.study
        study = built(recipe, self._sources, job)
        job.step()
        if self.case:
            self._save(self.case, study, job)
        self.study = study
        return recipe != before.recipe

    def _save(self, case: Case, study: Study, job: Job) -> None:
        case.save(study.recipe, self._sources.hashes(study.recipe, job), baseline(study))


def check_target(target: Path, recipe: Recipe, case: Case | None) -> None:
    kept = [Path(located(path)) for path in recipe.paths]
    handing_over.check_target(target, [*kept, case.path] if case else kept)


def _reading(recipe: Recipe) -> object:
    lists = recipe.lists
    return recipe.inputs, recipe.shaping, lists.exclude, lists.aliases, recipe.fit_weights


def _pinned(study: Study) -> tuple[Focus, ...]:
    """Community numbers shift when the network changes, so a focus on one keeps its members."""
    steps, scope = [], study.scope
    for step in reversed(study.recipe.focus):
        members = tuple(scope.network.ids)
        steps.append(replace(step, rule="nodes", values=members) if step.partition else step)
        scope = scope.outer or scope
    return tuple(reversed(steps))
