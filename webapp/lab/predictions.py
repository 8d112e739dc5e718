"""Use a run's final weights: on one typed pattern, on the held-out rows, or on an uploaded table. Nothing is stored."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from operator import mul

import numpy as np

from webapp.lab.lab import Lab
from webapp.lab.on_run import on_run
from webapp.learning.classify import outputs
from webapp.learning.decimals import Decimals
from webapp.learning.messages import Message, Refusal
from webapp.learning.numbers import Vector, plain
from webapp.learning.predictions import NONE_FIRES, SEVERAL_FIRE, TIE, Confusion, Predictions
from webapp.learning.run import Run
from webapp.learning.table import Table
from webapp.tables.reading import is_quick
from webapp.tables.testing import TestTable, encode_pattern, read_test_table
from webapp.tables.writing import Cell, csv_chunks
from webapp.text.messages import say

QUICK_WORK = 500_000  # multiply-adds that a request may spend
MOST_NETS = 10  # neurons whose net inputs a download lists
MOST_MATRICES = 8  # output columns that each get a confusion matrix
PREVIEW_ROWS = 10
_ROWS_AT_ONCE = 2_000
_NO_CLASS = {NONE_FIRES: "answer_none_fires", SEVERAL_FIRE: "answer_several_fire", TIE: "answer_tie"}


def answer_names(table: Table, language: str) -> dict[int, str]:
    return dict(enumerate(table.classes)) | {code: say(Message(name), language) for code, name in _NO_CLASS.items()}


@dataclass(frozen=True)
class Worked:
    """One pattern through the final weights."""

    pattern: Vector  # with its leading 1
    nets: Vector
    outputs: list[int]  # for each neuron: 1 high, 0 low
    answers: list[int]  # one for each target column


def split_pattern(text: str, count: int) -> list[str]:
    """The values of a pattern typed in one field. Commas separate them only where nothing else does."""
    bare = text.strip().strip("[]()")
    cells = re.sub(r";|,\s", " ", bare).split()
    if len(cells) == 1:
        cells = bare.split(",")
    if len(cells) != count:
        raise Refusal.of("pattern_length", "pattern", count=count, found=len(cells))
    return cells


def work_out(run: Run, cells: Sequence[str]) -> Worked:
    source = run.experiment.source
    if len(cells) != len(source.sources):
        raise Refusal.of("pattern_length", "pattern", count=len(source.sources), found=len(cells))
    inputs = encode_pattern(source, cells)
    alone = replace(source, inputs=Decimals.from_rows([inputs]), targets=source.targets[:1])
    pattern = (Fraction(1), *inputs)
    nets = tuple(sum(map(mul, row, pattern), Fraction(0)) for row in run.weights)
    high = outputs(run.experiment, run.weights, alone.patterns)[0].astype(int).tolist()
    return Worked(pattern, nets, high, Predictions.of(run.experiment, run.weights, alone).answers[0].tolist())


@dataclass(frozen=True)
class Score:
    rows: int
    right: int
    confusions: list[Confusion]

    @classmethod
    def of(cls, predictions: Predictions) -> "Score":
        targets = range(min(predictions.answers.shape[1], MOST_MATRICES))
        return cls(len(predictions.table), predictions.right, [predictions.confusion(target) for target in targets])


@dataclass(frozen=True)
class PreviewRow:
    line: int
    inputs: Vector
    answers: list[int]
    desired: list[int]


@dataclass(frozen=True)
class Report:
    rows: int
    score: Score | None  # None without labels
    preview: list[PreviewRow]
    notes: tuple[Message, ...]


def held_out_score(lab: Lab, run_id: str) -> Score:
    run = lab.links.open_run(run_id)
    if not run.experiment.settings.holdout:
        raise Refusal.of("nothing_held_out")
    work = len(run.experiment.source) * len(run.weights) * len(run.weights[0])
    return on_run(lab, run_id, _held_out_score, quick=work <= QUICK_WORK)


def report(lab: Lab, run_id: str, content: bytes) -> Report:
    neurons = len(lab.links.open_run(run_id).weights)
    return on_run(lab, run_id, _report, content, quick=is_quick_test(content, neurons))


def download(lab: Lab, run_id: str, content: bytes, language: str) -> bytes:
    neurons = len(lab.links.open_run(run_id).weights)
    return on_run(lab, run_id, _download, content, language, quick=is_quick_test(content, neurons))


def is_quick_test(content: bytes, neurons: int) -> bool:
    # A cell takes at least two bytes, and each is multiplied once for every neuron.
    return is_quick(content) and len(content) // 2 * neurons <= QUICK_WORK


def _held_out_score(run: Run) -> Score:
    assert run.experiment.held_out is not None
    return Score.of(Predictions.of(run.experiment, run.weights, run.experiment.held_out))


def _predict(run: Run, content: bytes) -> tuple[TestTable, Predictions]:
    test = read_test_table(content, run.experiment.source)
    return test, Predictions.of(run.experiment, run.weights, test.table)


def _report(run: Run, content: bytes) -> Report:
    test, predictions = _predict(run, content)
    table = test.table
    preview = [
        PreviewRow(int(test.lines[row]), inputs, predictions.answers[row].tolist(), table.targets[row].tolist())
        for row, inputs in enumerate(table.inputs.rows(slice(PREVIEW_ROWS)))
    ]
    return Report(len(table), Score.of(predictions) if test.labelled else None, preview, table.notes)


def _download(run: Run, content: bytes, language: str) -> bytes:
    return b"".join(chunk.encode() for chunk in csv_chunks(_download_rows(run, *_predict(run, content), language)))


def _download_rows(run: Run, test: TestTable, predictions: Predictions, language: str) -> Iterator[list[Cell]]:
    table, neurons = test.table, run.experiment.neuron_names
    weights = run.weights if len(neurons) <= MOST_NETS else ()
    letter = "φ" if run.experiment.scheme.competes else "n"
    yield [
        say(Message("plot_row"), language),
        *table.input_names,
        *(["n"] if len(weights) == 1 else [f"{letter} ({name})" for name in neurons[: len(weights)]]),
        *(say(Message.of("predicted_column", name=name), language) for name in table.target_names),
        *([*table.target_names, say(Message("right_column"), language)] if test.labelled else []),
    ]
    # Whole numbers multiply many times faster than fractions, and most tables repeat their values.
    unit, scale = math.lcm(*(value.denominator for row in weights for value in row)), 10**table.inputs.places
    whole = np.array([[int(value * unit) for value in row] for row in weights], object).reshape(-1, len(run.weights[0]))
    written = lru_cache(maxsize=200_000)(lambda value: plain(Fraction(value, scale)))
    names = answer_names(table, language)
    for start in range(0, len(table), _ROWS_AT_ONCE):
        patterns = table.patterns.exact.integers(slice(start, start + _ROWS_AT_ONCE))
        for row, (pattern, nets) in enumerate(
            zip(patterns.tolist(), (patterns @ whole.T).tolist(), strict=True), start
        ):
            cells: list[Cell] = [int(test.lines[row]), *map(written, pattern[1:])]
            cells += [Fraction(net, unit * scale) for net in nets]
            cells += [names[answer] for answer in predictions.answers[row].tolist()]
            if test.labelled:
                cells += [*(names[label] for label in table.targets[row].tolist()), int(predictions.is_right[row])]
            yield cells
