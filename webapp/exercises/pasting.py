"""Turn a table pasted from a spreadsheet or from notes into the answer of a trace."""

import re
from collections.abc import Sequence
from itertools import takewhile

from webapp.exercises import limits
from webapp.exercises.answers import written
from webapp.exercises.kinds.trace import Trace
from webapp.learning.messages import Refusal
from webapp.tables.reading import read_rows

_UNCHANGED = {"same", "unchanged", "igual", "mismo", "idem", "ídem", "="}
_NET_HEADINGS = {"n", "net", "neta", "net input", "entrada neta"}
_OUTPUT_HEADINGS = {"a", "output", "salida"}
_ERROR_HEADINGS = {"e", "error"}
_NUMBER = re.compile(r"\W*\d")
_BIAS_HEADINGS = {"b", "w0", "θ", "bias", "sesgo", "umbral"}
_DECORATION = re.compile(r"[\[\]]|^```.*", re.MULTILINE)
_IN_PARENTHESES = re.compile(r"\(([^() \t\n]+ [^()\t\n]*)\)")  # several numbers: one alone is left to `read_cell`
_BETWEEN_WEIGHTS = re.compile(r"[,;]?\s+|;")  # a comma with no space after it is a decimal mark


def read_pasted(trace: Trace, text: str) -> dict[str, str]:
    """Each line holds n, a and W. Under a heading that names n and a it may hold more, with W after them."""
    if len(text) > limits.PASTED_CHARACTERS:
        raise Refusal.of("paste_too_long", limit=limits.PASTED_CHARACTERS)
    text = _IN_PARENTHESES.sub(r"\1", _DECORATION.sub("", text))
    rows = read_rows(text) if text.strip() else []
    headings = list(takewhile(lambda row: not any(map(_NUMBER.match, row)), rows))
    rows = rows[len(headings) :]
    if not rows:
        raise Refusal.of("paste_empty")
    if len(rows) > len(trace.lines):
        raise Refusal.of("paste_too_many_steps", found=len(rows), limit=len(trace.lines))

    answer: dict[str, str] = {}
    weights, width = list(written(trace.lines[0].weights[0], trace.start).values()), len(trace.start)
    for line, row in zip(trace.lines, rows, strict=False):
        cells = _split(_without_other_columns(row, headings[-1], width) if headings else row)
        if len(cells) == 3 and cells[2].casefold() in _UNCHANGED:
            cells[2:] = weights
        if len(cells) != width + 2:
            raise Refusal.of("paste_columns", line=line.step + len(headings), found=len(cells), cells=width + 2)
        weights = cells[2:]
        answer |= zip(line.fields, cells, strict=True)
    return trace.answer_from(answer)


def _without_other_columns(row: Sequence[str], heading: Sequence[str], width: int) -> Sequence[str]:
    # The last column of each name counts, since an input may be called a or n too.
    places = {cell.strip().casefold(): place for place, cell in enumerate(heading)}
    net, output, error, bias = (
        max(places.get(name, -1) for name in names)
        for names in (_NET_HEADINGS, _OUTPUT_HEADINGS, _ERROR_HEADINGS, _BIAS_HEADINGS)
    )
    if min(net, output) < 0 or len(row) <= max(net, output):
        return row
    # Weights to the left of n and a are not taken: they may well be those from before the step.
    named = [bias, *(places.get(f"w{index}", -1) for index in range(1, width))]
    if max(net, output) < min(named) and max(named) < len(row):
        return [row[place] for place in (net, output, *named)]
    return [row[net], row[output], *row[max(net, output, error) + 1 :]]


def _split(cells: Sequence[str]) -> list[str]:
    """W may stand in one cell. A blank cell keeps its place, unless nothing follows it."""
    parts = [part for cell in cells for part in _BETWEEN_WEIGHTS.split(cell.strip())]
    while parts and not parts[-1]:
        parts.pop()
    return parts
