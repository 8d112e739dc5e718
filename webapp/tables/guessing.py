"""Guess the target: by its name, then by its values and its place."""

from itertools import takewhile

import numpy as np

from webapp.learning import limits
from webapp.learning.decimals import Array
from webapp.tables import names
from webapp.tables.cells import Kind
from webapp.tables.columns import Column

_FEW_CLASSES = 30


def guess_targets(columns: list[Column], *, spare: bool) -> list[Column]:
    """None, one, or several output columns. `spare` says that there are inputs besides these columns."""
    columns = [column for column in columns if column.kind is not Kind.DATE]
    if len(columns) > 2 and columns[-1].says(names.BIAS) and _count(columns[-1]) == 1:
        columns = columns[:-1]
    if len(columns) + spare < 2:
        return []
    outputs = [column for column in columns if column.says(names.OUTPUT) and column.is_binary]
    named = [column for column in columns if column.says(names.TARGET) and _could_be_class(column)]
    last = columns[-1]
    # In x1 y1 x2 y2 class, the y are coordinates.
    at_an_end = last in outputs or (columns[0] in outputs and not last.says(names.TARGET_LETTER))
    if 1 < len(outputs) < len(columns) + spare and at_an_end and all(column in outputs for column in named):
        return outputs
    if named:
        return [named[-1]]
    if last.says(names.TARGET_LETTER) and _could_be_class(last) and not _is_coordinate(last, columns):
        return [last]
    return _one_hot_ending(columns, spare) or _by_values(columns)


def _by_values(columns: list[Column]) -> list[Column]:
    first, last = columns[0], columns[-1]
    lettered = [column for column in columns if column.says(names.TARGET_LETTER) and _looks_like_class(column)]
    if (
        lettered
        and (last.says(names.INPUT) or not _looks_like_class(last))
        and not _is_coordinate(lettered[-1], columns)
    ):
        return [lettered[-1]]
    words = [column for column in columns if column.kind is Kind.WORD and _looks_like_class(column)]
    if words == [first] and not first.title and _count(last) > 2:
        return [first]
    repeats_words = last.kind is Kind.WORD and _count(last) < len(last.cells)
    if repeats_words or _looks_like_class(last) or _holds_class_numbers(last):
        return [last]
    if names.says_target(last.title) and not _is_coordinate(last, columns):
        return []  # the target is there, but it is a quantity
    likely = [column for column in columns if _looks_like_class(column) and not column.says(names.INPUT)]
    if len(likely) == 1:
        return likely
    if (
        _could_be_class(last)
        and not last.says(names.INPUT)
        and (last.kind is Kind.WORD or _count(last) <= _FEW_CLASSES)
    ):
        return [last]
    return [first] if first in likely else []


def _is_coordinate(column: Column, columns: list[Column]) -> bool:
    return column.title.lower() == "y" and len(columns) > 2 and any(other.title.lower() == "x" for other in columns)


def _count(column: Column) -> int:
    return len(column.labels.classes) if column.labels else limits.ROWS


def _could_be_class(column: Column) -> bool:
    labels, count = column.labels, _count(column)
    if labels is None or count > limits.CLASSES:
        return False
    if labels.values is None:
        return column.kind is Kind.WORD or count <= _FEW_CLASSES
    if all(value.denominator == 1 for value in labels.values):
        return count <= max(4, 0.7 * len(column.cells)) or _holds_class_numbers(column)
    return 2 * count <= min(len(column.cells), 20)


def _looks_like_class(column: Column) -> bool:
    """A few values, each of them repeated."""
    return _could_be_class(column) and 2 <= _count(column) <= max(2, min(_FEW_CLASSES, len(column.cells) // 3))


def _holds_class_numbers(column: Column) -> bool:
    """0, 1, 2, … or 1, 2, 3, …, or the constant of a function that is always true or always false."""
    labels = column.labels
    if labels is None or not (values := labels.values) or len(values) > limits.CLASSES:
        return False
    counts = values[0] in (0, 1) and all(value == values[0] + step for step, value in enumerate(values))
    return counts or labels.classes in (("-1",), ("-1", "0", "1"))


def _highs(column: Column) -> Array | None:
    labels = column.labels if column.is_binary else None
    if labels is None or labels.classes not in (("0", "1"), ("-1", "1")):
        return None
    return np.asarray(labels.codes == 1)


def is_one_hot(columns: list[Column]) -> bool:
    highs = [_highs(column) for column in columns]
    if any(high is None for high in highs):
        return False
    complete = ~np.logical_or.reduce([column.missing for column in columns])
    return bool((np.sum(np.array(highs), axis=0)[complete] == 1).all())


def _one_hot_ending(columns: list[Column], spare: bool) -> list[Column]:
    room = columns[0 if spare else 1 :][-limits.CLASSES :]
    binary = list(takewhile(lambda column: _highs(column) is not None and not column.says(names.INPUT), reversed(room)))
    fired = np.zeros(len(columns[0].cells), int)
    for count, column in enumerate(binary, 1):
        fired += np.asarray(_highs(column))
        if fired.max() > 1:
            break
        ending = columns[-count:]
        # In a truth table, the output may simply be the opposite of the last input.
        is_truth_table = all(other.is_binary for other in columns[:-count][-3:])
        by_chance = is_truth_table and (count == 2 or len(columns) - count < 2)
        if count > 1 and not by_chance and len(fired) > 2 and is_one_hot(ending):
            return ending
    return []
