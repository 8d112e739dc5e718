"""Turn a table pasted from a spreadsheet or from notes into the answer of a trace."""

import re
from collections.abc import Sequence

from webapp.exercises import limits
from webapp.exercises.answers import written
from webapp.exercises.kinds.trace import Trace
from webapp.learning.messages import Refusal
from webapp.tables.reading import read_rows

_UNCHANGED = {"same", "unchanged", "igual", "mismo", "idem", "ídem", "=", '"', "〃"}
_NET_HEADINGS = {"n", "net", "neta", "net input", "entrada neta"}
_OUTPUT_HEADINGS = {"a", "output", "salida"}
_BRACKETS = re.compile(r"[\[\]]")
_BETWEEN_WEIGHTS = re.compile(r"[,;]?\s+|;")  # a comma with no space after it is a decimal mark


def read_pasted(trace: Trace, text: str) -> dict[str, str]:
    """Each line holds n, a and W. Under a heading that names n and a it may hold more, with W at its end."""
    if len(text) > limits.PASTED_CHARACTERS:
        raise Refusal.of("paste_too_long", limit=limits.PASTED_CHARACTERS)
    rows = read_rows(_BRACKETS.sub("", text)) if text.strip() else []
    has_heading = bool(rows) and not any(re.match(r"\W*\d", cell) for cell in rows[0])
    columns = _named_columns(rows[0]) if has_heading else None
    rows = rows[has_heading:]
    if not rows:
        raise Refusal.of("paste_empty")
    if len(rows) > len(trace.lines):
        raise Refusal.of("paste_too_many_steps", found=len(rows), limit=len(trace.lines))

    answer: dict[str, str] = {}
    weights, width = list(written(trace.lines[0].weights[0], trace.start).values()), len(trace.start)
    for line, row in zip(trace.lines, rows, strict=False):
        cells = _picked(row, *columns, width) if columns else _split(row)
        if len(cells) == 3 and cells[2].casefold() in _UNCHANGED:
            cells[2:] = weights
        if len(cells) != width + 2:
            raise Refusal.of("paste_columns", line=line.step + has_heading, found=len(cells), cells=width + 2)
        weights = cells[2:]
        answer |= zip(line.fields, cells, strict=True)
    return trace.answer_from(answer)


def _named_columns(heading: Sequence[str]) -> tuple[int, int] | None:
    names = [cell.strip().casefold() for cell in heading]
    net, output = ([i for i, name in enumerate(names) if name in known] for known in (_NET_HEADINGS, _OUTPUT_HEADINGS))
    # The last of each, since an input may be called a or n too.
    return (net[-1], output[-1]) if net and output else None


def _split(cells: Sequence[str]) -> list[str]:
    """W may stand in one cell. A blank cell keeps its place, unless nothing follows it."""
    parts = [part for cell in cells for part in _BETWEEN_WEIGHTS.split(cell.strip())]
    while parts and not parts[-1]:
        parts.pop()
    return parts


def _picked(row: Sequence[str], net: int, output: int, width: int) -> list[str]:
    rest = _split(row[max(net, output) + 1 :])
    if not rest:
        return _split(row)[:2]
    return [row[net], row[output], *rest[-1 if rest[-1].casefold() in _UNCHANGED else -width :]]
