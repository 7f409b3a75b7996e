"""The Typer command, built from the recipe's flags and the algorithms' parameters."""

from collections.abc import Iterator
from inspect import Parameter, Signature
from itertools import groupby
from typing import Any

import typer
from typer.core import TyperCommand

from sna_tui.errors import UsageError
from sna_tui.recipe import flags

ABOUT = """Social network analysis in the terminal: who leads, which groups exist, who is close to
known-bad nodes, and why. Opens the app; with --headless it writes a table instead.

\b
  sna-tui --demo
  sna-tui calls.csv --headless --rank pagerank --top 2000 --out leaders.csv
  sna-tui calls.csv --headless --communities leiden --per-community 5
  sna-tui calls.csv --headless --watchlist bad.txt --top 100 --explain
"""

# Each is a flag, a placeholder (none for a switch) and its help.
_RUNS = (
    ("--rank", "NAME,...", "Adds R_ columns. Default: pagerank. See --list-algorithms."),
    ("--communities", "NAME,...", "Adds C_ columns. For a second run: leiden:resolution=2."),
    ("--method", "NAME", "The association method for --watchlist or --labels."),
)
_WRITING = (
    ("--out", "FILE", "Format by extension. Default: CSV on standard output."),
    ("--summary", "", "Print a JSON summary in place of the table."),
)
_GENERAL = (
    ("--headless", "", "Run without a screen."),
    ("--demo", "", "Open the bundled sample of call records."),
    ("--case", "FILE", "Open or create saved work."),
    ("--ascii", "", "Draw with ASCII characters only."),
    ("--no-mouse", "", "Leave the mouse to the terminal."),
    ("--quiet", "", "Print only errors on standard error."),
    ("--threads", "N", "At most N threads. Default: the CPUs allowed."),
    ("--compile", "", "Compile every kernel ahead of use, and exit."),
    ("--list-algorithms", "", "List the algorithms, and exit."),
    ("--list-tables", "", "List the tables, and exit."),
    ("--version", "", "Print the version, and exit."),
)

Option = tuple[str, str, str, str, bool]
"""Its key, flag, placeholder and help, and whether it may be repeated."""


def sections() -> Iterator[tuple[str, list[Option]]]:
    def own(options: tuple[tuple[str, str, str], ...], repeats: bool = False) -> list[Option]:
        return [(each[0][2:].replace("-", "_"), *each, repeats) for each in options]

    def of_recipe(group: tuple[flags.Flag, ...]) -> list[Option]:
        return [
            (f.key, f.name, f.value, f.help, bool(f.gather or (f.part == "inputs" and f.value)))
            for f in group
        ]

    parameters = [
        (
            f"parameter_{p.name}",
            p.flag,
            "" if p.type is bool else "NAME" if p.type is str else "NUMBER",
            p.help + ("" if p.default is None or p.type is bool else f" Default: {p.default}."),
            False,
        )
        for p in flags.PARAMETERS.values()
    ]
    yield "Reading", of_recipe(flags.READING)
    yield "Analysis", own(_RUNS, repeats=True) + of_recipe(flags.ANALYSIS)
    yield "Parameters", parameters
    yield "Decisions", of_recipe(flags.DECISIONS)
    yield "Output", own(_WRITING) + of_recipe(flags.OUTPUT)
    yield "General", own(_GENERAL)


class _Command(TyperCommand):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        """Plain text in sections: Rich's panels would double the time of --help."""
        options: list[Any] = [each for each in self.params if each.param_type_name == "option"]
        for title, group in groupby(options, lambda option: option.rich_help_panel):
            with formatter.section(title):
                formatter.write_dl([option.get_help_record(ctx) for option in group], col_max=26)


def parsed(arguments: list[str]) -> dict[str, Any] | int:
    """The options that were given, by key; or an exit status when the help was shown."""

    def collect(**values: Any) -> dict[str, Any]:
        return {key: value for key, value in values.items() if value not in (None, [], ())}

    files = typer.Argument(None, metavar="[FILE...]", help="Edge lists; - is standard input.")
    declared = [Parameter("files", Parameter.KEYWORD_ONLY, default=files, annotation=list[str])]
    for title, options in sections():
        for key, flag, value, help, repeats in options:
            kind: Any = (
                bool if not value else int if value == "N" else list[str] if repeats else str
            )
            option = typer.Option(None, flag, metavar=value, help=help, rich_help_panel=title)
            declared.append(Parameter(key, Parameter.KEYWORD_ONLY, default=option, annotation=kind))
    collect.__signature__ = Signature(declared)  # type: ignore[attr-defined]
    collect.__annotations__ = {each.name: each.annotation for each in declared}
    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    settings = {"help_option_names": ["-h", "--help"], "max_content_width": 100}
    app.command(cls=_Command, help=ABOUT, context_settings=settings)(collect)
    try:
        return typer.main.get_command(app).main(arguments, "sna-tui", standalone_mode=False)
    except typer.TyperException as error:
        raise UsageError(f"{error.format_message()} See sna-tui --help.") from error
