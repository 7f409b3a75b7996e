"""Which format an input has, by its content where that tells and else by its name."""

import re
from dataclasses import replace

from sna_tui.errors import DataError
from sna_tui.reading.delimited import open_delimited
from sna_tui.reading.errors import NeedsAnswer
from sna_tui.reading.layout import EdgeSurveyor, Surveyor
from sna_tui.reading.options import Input
from sna_tui.reading.source import Source
from sna_tui.reading.table import Table


def is_graph(options: Input) -> bool:
    return False


def open_edges(options: Input) -> Table:
    return open_table(options, EdgeSurveyor(options))


def open_table(options: Input, surveyor: Surveyor) -> Table:
    source = Source(options.path, options.data, options.encoding)
    return open_delimited(source, options.separator, surveyor)
