"""The target columns, as classes."""

from dataclasses import dataclass, field, replace

import numpy as np

from webapp.learning import limits
from webapp.learning.decimals import Array
from webapp.learning.messages import Message, Refusal
from webapp.learning.numbers import plain, read_number
from webapp.tables import names
from webapp.tables.cells import Kind, fold, kind_of, quoted, truth_values
from webapp.tables.columns import Column, Labels

_CONSTANTS = {"0": ("0", "1"), "1": ("0", "1"), "-1": ("-1", "1")}


@dataclass(frozen=True)
class Targets:
    codes: Array  # rows × outputs
    names: tuple[str, ...]
    classes: tuple[str, ...]
    pairs: tuple[tuple[str, ...], ...] = ()  # each output column's own low and high label
    rest: tuple[str, ...] = ()
    notes: list[Message] = field(default_factory=list)


def read_targets(columns: list[Column], rows: Array, one_hot: bool, positive: str | None) -> Targets:
    if len(columns) > limits.CLASSES:
        raise Refusal.of("too_many_outputs", "target", limit=limits.CLASSES)
    if len(columns) == 1:
        targets = _one_column(columns[0], rows, positive is not None)
    else:
        targets = _one_hot(columns, rows) if one_hot else _outputs(columns, rows)
    return targets if positive is None else _against_the_rest(targets, positive)


def labels_of(column: Column) -> Labels:
    if column.labels is None or len(column.labels.classes) > limits.CLASSES:
        raise Refusal.of("too_many_classes", "target", column=column.name, limit=limits.CLASSES)
    return column.labels


def _classes(column: Column, rows: Array) -> tuple[tuple[str, ...], Array, list[int]]:
    """The classes that these rows hold, each row's class, and each class's number of rows."""
    labels = labels_of(column)
    codes = labels.codes[rows]
    counts = np.bincount(codes, minlength=len(labels.classes))
    classes = tuple(name for name, count in zip(labels.classes, counts, strict=True) if count)
    if len(classes) > 1:
        return classes, (np.cumsum(counts > 0) - 1)[codes], counts[counts > 0].tolist()
    if classes[0] not in _CONSTANTS:
        raise Refusal.of("only_one_class", "target", column=column.name, name=quoted(classes[0]))
    return _CONSTANTS[classes[0]], np.full(len(codes), classes[0] == "1"), []


def _one_column(column: Column, rows: Array, is_split: bool) -> Targets:
    classes, codes, counts = _classes(column, rows)
    labels = labels_of(column)
    lone = [name for name, count in zip(classes, counts, strict=False) if count == 1]
    if column.kind is Kind.NUMBER and len(classes) > 2:
        # The letter O among zeros and ones is a slip, not a third class.
        for text in column.distinct[0]:
            if kind_of(text) is Kind.DATE or (text in lone and kind_of(text) is not Kind.NUMBER and len(lone) < 3):
                raise column.refusal(text, "stray_label")
    notes = []
    if labels.merged:
        notes.append(Message.of("spellings_merged", column=column.name, names=names.listed(labels.merged)))
    if 0 < len(lone) < len(classes) - len(lone) and not is_split:
        notes.append(Message.of("lone_classes", count=len(lone), names=names.listed(lone)))
    return Targets(codes[:, None], (column.name,), classes, notes=notes)


def _outputs(columns: list[Column], rows: Array) -> Targets:
    read = [_classes(column, rows) for column in columns]
    for column, (classes, _, _) in zip(columns, read, strict=True):
        if len(classes) > 2:
            raise Refusal.of("output_not_binary", "target", column=column.name, count=len(classes))
    varying = {classes for classes, _, counts in read if counts or classes[0] == "-1"}
    shared = min(varying) if len(varying) == 1 else ("0", "1")
    notes = [
        Message.of("output_recoded", column=column.name, low=classes[0], high=classes[1])
        for column, (classes, _, counts) in zip(columns, read, strict=True)
        if counts and classes != shared
    ]
    pairs = tuple(classes if counts else shared if shared[1] == "1" else classes for classes, _, counts in read)
    codes = np.column_stack([codes for _, codes, _ in read])
    return Targets(codes, tuple(column.name for column in columns), shared, pairs, notes=notes)


def _one_hot(columns: list[Column], rows: Array) -> Targets:
    outputs = _outputs(columns, rows)
    fired = outputs.codes.sum(axis=1)
    if (fired != 1).any():
        raise Refusal.of("not_one_hot", "target", row=int(columns[0].lines[rows][np.argmax(fired != 1)]))
    numbered = all(name.isascii() and name.isdigit() for name in outputs.names)
    order = sorted(range(len(columns)), key=lambda at: int(outputs.names[at]) if numbered else fold(outputs.names[at]))
    classes = tuple(outputs.names[at] for at in order)
    note = Message.of("one_hot_read", columns=names.listed(outputs.names))
    return Targets(outputs.codes[:, order].argmax(axis=1)[:, None], ("d",), classes, outputs.pairs, notes=[note])


def find_class(label: str, classes: tuple[str, ...]) -> int | None:
    """Where a label stands among the classes, however it is spelled."""
    spellings = [label, names.tidy(label)]
    if kind_of(label.strip()) is Kind.NUMBER:
        try:
            spellings.append(plain(read_number(label)))
        except Refusal:
            return None
    if truth := truth_values([label]):
        spellings.append(str(truth[label]))
    folded = [name.casefold() for name in classes]
    found = [classes.index(each) for each in spellings if each in classes]
    found += [folded.index(each.casefold()) for each in spellings if each.casefold() in folded]
    return found[0] if found else None


def known_codes(column: Column, rows: Array | slice, classes: tuple[str, ...]) -> Array:
    """Where each of these rows' labels stands among classes that are already known."""
    texts, codes = column.distinct
    found = np.zeros(len(texts), int)
    for code in np.unique(codes[rows]).tolist():
        if (index := find_class(texts[code], classes)) is None:
            raise column.refusal(texts[code], "unknown_word", names=names.listed(classes))
        found[code] = index
    return found[codes[rows]]


def _against_the_rest(targets: Targets, positive: str) -> Targets:
    if len(targets.names) > 1:
        raise Refusal.of("positive_needs_one_target", "positive")
    high = find_class(positive, targets.classes)
    if high is None:
        raise Refusal.of("no_such_class", "positive", name=quoted(positive), names=names.listed(targets.classes))
    name = targets.classes[high]
    rest = tuple(other for other in targets.classes if other != name)
    note = Message.of("one_against_the_rest", name=name, names=names.listed(rest))
    classes = (rest[0] if len(rest) == 1 else f"≠ {name}", name)
    return replace(targets, codes=targets.codes == high, classes=classes, rest=rest, notes=[*targets.notes, note])
