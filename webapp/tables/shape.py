"""What most rows of a grid look like, against which the odd ones are judged."""

from collections import Counter
from collections.abc import Sequence

from webapp.learning import limits
from webapp.learning.messages import Refusal
from webapp.tables import sizes
from webapp.tables.cells import Kind, kind_of
from webapp.tables.splitting import COMMENT, Row

_SAMPLE_ROWS = 40


class Shape:
    def __init__(self, rows: Sequence[Row]) -> None:
        # The rows after the first few are the least likely to be titles.
        sample = rows[min(len(rows) // 4, _SAMPLE_ROWS) :][:_SAMPLE_ROWS]
        self.has_comments = _has_comments(rows)
        sample = [row for row in sample if not self.is_comment(row)] or list(rows[-_SAMPLE_ROWS:])
        sample = [row for row in sample if row.reach > 1] or sample
        sample = [row for row in sample if any(kind_of(cell) is Kind.NUMBER for cell in row.cells)] or sample
        self.width = _commonest([len(row.cells) for row in sample])
        self.reach = min(self.width, _commonest([row.reach for row in sample]))
        if self.width > sizes.COLUMNS and self.reach > sizes.COLUMNS:
            raise Refusal.of("too_many_inputs", limit=limits.INPUTS)
        self.sample = [row for row in sample if self.fits(row)]
        self.kinds: dict[int, Kind] = {}  # of the columns that hold numbers or truth values
        for position, cells in enumerate(zip(*(row.cells for row in self.sample[-12:]), strict=False)):
            kinds = [kind for kind in map(kind_of, cells) if kind is not Kind.MISSING]
            if kinds and 2 * kinds.count(Kind.NUMBER) >= len(kinds):
                self.kinds[position] = Kind.NUMBER
            elif 4 * kinds.count(Kind.TRUTH) >= 3 * len(kinds) > 0:
                self.kinds[position] = Kind.TRUTH

    def fits(self, row: Row) -> bool:
        return len(row.cells) == self.width or (len(row.cells) >= self.reach and row.reach <= self.width)

    def is_comment(self, row: Row) -> bool:
        return self.has_comments and COMMENT.match(row.cells[0]) is not None

    def count(self, row: Row) -> tuple[int, int]:
        """How many values, and how many words, stand where values belong."""
        values = words = 0
        for position, expected in self.kinds.items():
            kind = kind_of(row.cells[position]) if position < len(row.cells) else Kind.MISSING
            if kind in (expected, Kind.NUMBER):
                values += 1
            elif kind is not Kind.MISSING:
                words += 1
        return values, words

    def shares_a_label(self, row: Row) -> bool:
        """Whether its words come again in their columns, as labels do and names do not."""
        words = [(at, cell) for at, cell in enumerate(row.cells[: self.reach]) if cell and at not in self.kinds]
        others = [other.cells for other in self.sample if other is not row and not self.count(other)[1]]
        return bool(words) and all(any(cells[at] == cell for cells in others) for at, cell in words)

    def is_pattern(self, row: Row) -> bool:
        """Beyond doubt."""
        values, words = self.count(row)
        whole = self.fits(row) and len(row.filled) >= min(2, self.reach)
        return whole and not words and (values > 0 or not self.kinds) and not self.is_comment(row)

    def is_remark(self, row: Row) -> bool:
        """Text among the patterns, as opposed to a damaged pattern."""
        if self.is_comment(row):
            return True
        kinds = [kind_of(cell) for cell in row.filled]
        if len(kinds) == 1 and self.reach > 1:
            return kinds[0] in (Kind.WORD, Kind.DATE)
        values, words = self.count(row)
        if self.fits(row):
            return (words > 1 and not values) or (2 * len(kinds) <= self.reach + 1 and row.cells[0].endswith(":"))
        return bool(self.kinds) and kinds[0] is Kind.WORD and (0 in self.kinds or Kind.NUMBER not in kinds)


def _has_comments(rows: Sequence[Row]) -> bool:
    """Where most rows start with # and none with a number, the mark belongs to their names."""
    firsts = [row.cells[0] for row in rows[-200:]]
    marked = sum(bool(COMMENT.match(cell)) for cell in firsts)
    return 2 * marked <= len(firsts) or Kind.NUMBER in map(kind_of, firsts[-_SAMPLE_ROWS:])


def _commonest(values: list[int]) -> int:
    return Counter(reversed(values)).most_common(1)[0][0]
