"""One column of a table: what it holds, as numbers and as labels."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from webapp.learning import limits
from webapp.learning.decimals import Array
from webapp.learning.messages import Param, Refusal
from webapp.learning.numbers import plain
from webapp.tables import names
from webapp.tables.cells import MISSING, Kind, fold, kind_of, quoted, truth_values
from webapp.tables.exact import Numbers
from webapp.tables.marks import Marks

if TYPE_CHECKING:
    from webapp.tables.bulk import Texts

ABSENT = -1  # the label of a row that has none


@dataclass(frozen=True)
class Labels:
    classes: tuple[str, ...]  # in order: by value, or else alphabetically
    codes: Array  # of each row
    values: tuple[Fraction, ...] | None  # of the classes, if all are numbers
    merged: tuple[str, ...] = ()  # spellings that were taken for another


@dataclass(eq=False)
class Column:
    position: int
    title: str  # as the header has it, or ""
    name: str  # never empty, and unlike any other
    cells: Sequence[str]
    lines: Array
    marks: Marks
    bulk: "Texts | None" = None
    after_gap: bool = False  # whether an empty column stands before it
    notes: set[str] = field(default_factory=set)  # codes of what was assumed in reading its numbers

    def says(self, pattern: re.Pattern[str]) -> bool:
        return names.says(pattern, self.title)

    @cached_property
    def _plain(self) -> tuple[Numbers, Array, bool] | None:
        if self.bulk is None or Kind.NUMBER not in map(kind_of, self.cells[:20]):
            return None
        return self.bulk.plain_numbers("" if self.marks.assumed else self.marks.decimal)

    @cached_property
    def distinct(self) -> tuple[list[str], Array]:
        """The different texts, in the order in which they first appear, and which of them each row holds."""
        if self.bulk:
            return self.bulk.distinct()
        seen: dict[str, int] = {}
        codes = np.array([seen.setdefault(text, len(seen)) for text in self.cells])
        return list(seen), codes

    @cached_property
    def _kinds(self) -> list[Kind]:
        return list(map(kind_of, self.distinct[0]))

    @cached_property
    def _truths(self) -> dict[str, int] | None:
        if Kind.TRUTH not in self._kinds or len(self._kinds) > 30:
            return None
        return truth_values(text for text in self.distinct[0] if fold(text) not in MISSING)

    @cached_property
    def kind(self) -> Kind:
        """What most cells hold. Dates among numbers are numbers that a spreadsheet has damaged."""
        if self._plain:
            return Kind.NUMBER
        if self._truths:
            return Kind.TRUTH
        rows = dict.fromkeys(Kind, 0)
        for kind, count in zip(self._kinds, np.bincount(self.distinct[1]).tolist(), strict=True):
            rows[kind] += count
        words = rows[Kind.WORD] + rows[Kind.TRUTH]
        if rows[Kind.NUMBER] and rows[Kind.NUMBER] + rows[Kind.DATE] >= words:
            return Kind.NUMBER
        return Kind.DATE if rows[Kind.DATE] > words else Kind.WORD if words else Kind.MISSING

    @cached_property
    def _absent(self) -> list[bool]:
        if self.kind in (Kind.WORD, Kind.TRUTH):
            return [fold(text) in MISSING for text in self.distinct[0]]
        return [kind is Kind.MISSING for kind in self._kinds]

    @cached_property
    def missing(self) -> Array:
        return self._plain[1] if self._plain else np.array(self._absent)[self.distinct[1]]

    @cached_property
    def missing_count(self) -> int:
        return int(np.count_nonzero(self.missing))

    def refusal(self, text: str, code: str, /, **params: Param) -> Refusal:
        """About the first cell that holds this text."""
        texts, codes = self.distinct
        row = int(self.lines[np.argmax(codes == texts.index(text))])
        return Refusal.of(code, **{"text": quoted(text), **params}, row=row, column=self.name)

    def _value(self, text: str) -> Fraction:
        if self._truths:
            self.notes.add("truth_words_read")
            return Fraction(self._truths[text])
        if kind_of(text) is Kind.DATE:
            raise self.refusal(text, "date_among_numbers")
        try:
            value, notes = self.marks.read(text)
        except Refusal as refusal:
            raise self.refusal(text, refusal.message.code, **refusal.message.params) from None
        self.notes |= notes
        return value

    @cached_property
    def _distinct_numbers(self) -> Numbers:
        pairs = zip(self.distinct[0], self._absent, strict=True)
        return Numbers.of([Fraction(0) if absent else self._value(text) for text, absent in pairs])

    def numbers(self) -> Numbers:
        """With 0 where a cell is missing. Refuses the first cell that is no number."""
        if self._plain is None:
            return self._distinct_numbers.take(self.distinct[1])
        if self._plain[2] and self.marks.decimal == ",":
            self.notes.add("decimal_comma_read")
        return self._plain[0]

    @cached_property
    def labels(self) -> Labels | None:
        """None if there are far more than could be classes."""
        most = 3 * limits.CLASSES  # one class may be spelled in several ways
        if self.bulk and len(self.cells) > 10 * most and len(set(self.cells[: most + 50])) > most:
            return None
        texts, codes = self.distinct
        if len(texts) > most:
            return None
        values: dict[str, Fraction | None] = {}
        for text, kind, absent in zip(texts, self._kinds, self._absent, strict=True):
            if not absent:
                values[text] = self._label_value(text) if self._truths or kind is Kind.NUMBER else None
        shown = {text: names.tidy(text) if value is None else plain(value) for text, value in values.items()}
        keys = {
            text: unicodedata.normalize("NFKC", " ".join(text.casefold().split()))
            if values[text] is None
            else shown[text]
            for text in shown
        }
        first = {key: text for text, key in reversed(keys.items())}
        numeric = None not in values.values()
        order = sorted(first, key=lambda key: values[first[key]] or 0) if numeric else sorted(first, key=_alphabetical)
        rank = {key: index for index, key in enumerate(order)}
        return Labels(
            tuple(names.unique([shown[first[key]] for key in order])),
            np.array([rank[keys[text]] if text in keys else ABSENT for text in texts])[codes],
            tuple(values[first[key]] or Fraction(0) for key in order) if numeric else None,
            tuple(shown[text] for text in shown if shown[text] != shown[first[keys[text]]]),
        )

    @property
    def is_binary(self) -> bool:
        """Whether it holds one value or two. Its first cells mostly show that it does not, at little cost."""
        return len(set(self.cells[:20])) < 10 and self.labels is not None and len(self.labels.classes) in (1, 2)

    def _label_value(self, text: str) -> Fraction | None:
        try:
            return self._value(text)
        except Refusal:
            return None


def _alphabetical(key: str) -> tuple[str, str]:
    return fold(key), key
