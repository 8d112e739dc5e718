"""Check a table that a program sends. It always uses b, and may belong to a run of any size."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any

from pydantic import PlainValidator

from webapp.exercises import limits
from webapp.exercises.answers import read_cell
from webapp.exercises.grade import Grade
from webapp.exercises.marking import Row, mark
from webapp.learning.messages import Refusal
from webapp.learning.run import Run
from webapp.learning.settings import Model, Scheme, invalid


def _cell(value: object) -> Fraction:
    if type(value) not in (str, int):
        raise invalid("number_expected")
    try:
        return read_cell(str(value))
    except Refusal as refusal:
        raise invalid(refusal.message.code, **refusal.message.params) from None


_Cell = Annotated[Fraction, PlainValidator(_cell)]


class _SentRow(Model):
    net: _Cell
    output: _Cell
    weights: tuple[_Cell, ...]


class _Sent(Model):
    rows: tuple[_SentRow, ...]


def check(run: Run, sent: Mapping[str, Any]) -> dict[str, Any]:
    if run.experiment.scheme is not Scheme.SINGLE:
        raise Refusal.of("check_needs_one_neuron")
    marking = mark(run, _read_rows(sent, len(run.experiment.start[0])))
    first = marking.first_wrong
    return {
        "correct": first is None,
        "score": Grade(float(marking.score)).percent / 100,
        "first_wrong": first and {"step": first[0], "field": first[1]},
        "mistake": marking.habit,
    }


def _read_rows(sent: Mapping[str, Any], width: int) -> list[Row]:
    """Sizes are checked first, so that nothing past the limits is read."""
    rows = sent.get("rows")
    if isinstance(rows, list):
        if len(rows) > min(limits.CHECKED_STEPS, limits.CHECKED_CELLS // (width + 2)):
            raise Refusal.of("check_too_many_rows", "rows", steps=limits.CHECKED_STEPS, cells=limits.CHECKED_CELLS)
        for index, row in enumerate(rows):
            if isinstance(row, dict) and isinstance(row.get("weights"), list) and len(row["weights"]) != width:
                raise Refusal.of("check_weights_count", "rows", index, "weights", width=width)
    return [Row(row.net, row.output, row.weights) for row in _Sent.parse(sent).rows]
