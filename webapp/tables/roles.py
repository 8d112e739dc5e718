"""Which columns are inputs, which are the target, and why the others are left out."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from webapp.learning import limits
from webapp.learning.decimals import join_limbs
from webapp.learning.messages import Refusal
from webapp.tables import names, sizes
from webapp.tables.cells import Kind
from webapp.tables.columns import Column
from webapp.tables.guessing import guess_targets, is_one_hot
from webapp.tables.options import ColumnKey, ReadOptions
from webapp.tables.sheet import Sheet


class Reason(StrEnum):
    """Each is the code of a note."""

    EMPTY = "empty_columns_left_out"
    ID = "id_columns_left_out"
    BIAS = "bias_columns_left_out"
    DATES = "date_columns_left_out"
    WORDS = "word_columns_left_out"
    APART = "side_columns_left_out"
    TEXT = "text_columns_left_out"
    UNCHOSEN = "columns_not_chosen"


@dataclass(frozen=True)
class Roles:
    inputs: list[Column]
    targets: list[Column]
    one_hot: bool
    left_out: dict[Column, Reason]


def assign_roles(sheet: Sheet, options: ReadOptions) -> Roles:
    """Either list may come out empty, so that a preview can still show the columns."""
    inputs, targets = _given(sheet, options.inputs, "inputs"), _given(sheet, options.target, "target")
    if both := [column.name for column in inputs if column in targets]:
        raise Refusal.of("column_in_two_roles", "inputs", name=both[0])
    one_hot = bool(options.one_hot) and len(targets) > 1
    apart = _beside_the_table(sheet.columns)
    if options.target is None:
        free = [column for column in sheet.columns if column not in inputs and column not in apart]
        targets = guess_targets(_candidates(free), spare=bool(inputs))
        one_hot = options.one_hot is not False and len(targets) > 1 and is_one_hot(targets)
    rest = [column for column in sheet.columns if column not in targets]
    reasons = reasons_to_leave_out([c for c in rest if c not in apart], sheet.has_header, options.encode)
    reasons |= dict.fromkeys(apart, Reason.APART)
    if options.inputs is None:
        inputs = [column for column in rest if column not in reasons]
    left_out = {column: reasons.get(column, Reason.UNCHOSEN) for column in rest if column not in inputs}
    if not sheet.has_header:
        _name_like_the_course(inputs, targets)
    return Roles(inputs, targets, one_hot, left_out)


def _beside_the_table(columns: list[Column]) -> list[Column]:
    """What follows an empty column: another table, or workings. A target may also be set apart so."""
    for position, column in enumerate(columns):
        if column.after_gap and position > 1:
            rest = columns[position:]
            if names.says_target(columns[position - 1].title) or all(other.missing[-1] for other in rest):
                return rest
    return []


def _candidates(columns: list[Column]) -> list[Column]:
    """Those that might be the target. One that is named so stays even if empty, and no input takes its place."""
    named = [column for column in columns if names.says_target(column.title)]
    named = [column for column in named if column.kind is not Kind.MISSING] or named
    return [
        column
        for column in columns
        if not column.says(names.ID) and (column in named or not (_is_sparse(column) or _is_remark(column)))
    ]


def _is_remark(column: Column) -> bool:
    one_word = column.kind is Kind.WORD and column.labels is not None and len(column.labels.classes) == 1
    return (one_word and len(column.cells) > 1) or (column.kind is Kind.WORD and column.says(names.REMARK))


def _given(sheet: Sheet, keys: Sequence[ColumnKey] | None, setting: str) -> list[Column]:
    known = [column.name for column in sheet.columns]
    if not sheet.has_header:
        known = [f"p{number}" for number in range(1, len(known))] + ["d"]
    chosen = [sheet.columns[names.find(key, known, "no_such_column", setting)] for key in keys or ()]
    if len(set(chosen)) < len(chosen):
        raise Refusal.of("column_in_two_roles", setting, name=max(chosen, key=chosen.count).name)
    return chosen


def _name_like_the_course(inputs: list[Column], targets: list[Column]) -> None:
    for number, column in enumerate(inputs, 1):
        column.name = f"p{number}"
    for number, column in enumerate(targets, 1):
        column.name = f"d{number:0{len(str(len(targets)))}}" if len(targets) > 1 else "d"


def _is_sparse(column: Column) -> bool:
    return 2 * column.missing_count > len(column.cells)


def reasons_to_leave_out(columns: list[Column], has_header: bool, encode: bool) -> dict[Column, Reason]:
    reasons = {column: reason for column in columns if (reason := _by_content(column, encode))}
    for reason, applies in ((Reason.ID, _is_id), (Reason.BIAS, _is_bias)):
        kept = [column for column in columns if column not in reasons]
        # With only words beside it, an id must not be left as the one input.
        if len(kept) > 1 or (reason is Reason.ID and Reason.WORDS in reasons.values()):
            found = [column for column in kept if applies(column, kept, has_header)]
            reasons |= dict.fromkeys(found[: len(kept) - 1] if reason is Reason.BIAS else found, reason)
    return reasons


def _by_content(column: Column, encode: bool) -> Reason | None:
    if _is_sparse(column):
        return Reason.EMPTY
    if column.kind is Kind.DATE or column.says(names.DATE):
        return Reason.DATES
    if column.kind is not Kind.WORD:
        return None
    count = len(column.labels.classes) if column.labels else limits.ROWS
    if count > sizes.WORDS or count == len(column.cells) > 3 or _is_remark(column):
        return Reason.TEXT
    return None if encode else Reason.WORDS


def _is_id(column: Column, inputs: list[Column], has_header: bool) -> bool:
    if column.kind is not Kind.NUMBER:
        return False
    if column.says(names.ID):
        return True
    first = column.position == 0
    is_named = has_header and column.says(names.COUNTER) and (first or bool(column.title))
    if not (is_named or first) or not all(text.removesuffix(".0").rstrip(".").isdigit() for text in column.cells[:9]):
        return False
    numbers = column.numbers()
    if numbers.most_places:
        return False
    values = join_limbs(numbers.limbs_at(0), float)
    rows, others = len(values), [other for other in inputs if other is not column]
    counts = rows > 2 and values[0] <= 1 and bool((np.diff(values) == 1).all())
    if is_named:
        return counts or (len(column.title) != 1 and len(np.unique(values)) == rows > 2)
    # An input can run 1, 2, 3 by chance, but not for long, and not beside a truth table.
    if has_header:
        return counts and rows >= 20 and len(others) > 1 and not column.says(names.INPUT)
    if counts:
        return rows >= 8 or (rows >= 4 and len(others) > 1 and all(other.is_binary for other in others))
    # Serial numbers are long, nearly all different, and unlike the column beside them.
    if rows < 20 or len(others) < 5 or np.median(values) < 100_000 or len(np.unique(values)) < 0.9 * rows:
        return False
    return not any(cell.isdigit() and len(cell) > 4 for cell in others[0].cells[:20])


def _is_bias(column: Column, inputs: list[Column], has_header: bool) -> bool:
    if column.says(names.BIAS):
        return len(column.cells) > 1 and _is_unit(column)
    # A picture has pixels that are always on, and two patterns may well share an input.
    at_an_end = column is inputs[0] or column is inputs[-1]
    return at_an_end and len(column.cells) > 2 and _is_unit(column) and sum(map(_is_unit, inputs)) == 1


def _is_unit(column: Column) -> bool:
    labels = column.labels if column.kind is Kind.NUMBER and column.is_binary else None
    return labels is not None and labels.classes in (("1",), ("-1",))
