"""Whether a point or a comma is the decimal mark or groups thousands, and a cell's value once that is known.

0,5 and 1.25 can be read one way only. 1,250 and 1.250 cannot, and follow the other numbers of their column, or else
of the table. Where nothing settles it, the file is refused.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from webapp.learning.messages import Refusal
from webapp.learning.numbers import read_number
from webapp.tables.cells import GROUP_SPACES, match_number, quoted
from webapp.tables.options import Mark, Separator

_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_NO_SPACES = str.maketrans("", "", GROUP_SPACES)
_OTHER = {".": ",", ",": "."}
_GIVEN = {Mark.POINT: ".", Mark.COMMA: ","}


def evidence(texts: Iterable[str]) -> frozenset[str]:
    """The marks that are decimal beyond doubt in some of these cells."""
    found = set()
    for text in texts:
        if (("." in text and "." not in found) or ("," in text and "," not in found)) and (match := match_number(text)):
            digits = match["digits"]
            last = digits[max(digits.rfind("."), digits.rfind(","))]
            if digits.count(last) == 1 and (match["exponent"] or not _AMBIGUOUS.fullmatch(digits)):
                found.add(last)
            elif digits.count(",") > 1:
                found.add(".")
    return frozenset(found & _OTHER.keys())


@dataclass(frozen=True)
class Marks:
    """How one column's numbers are read."""

    decimal: str  # the mark that is decimal in a doubtful cell, or "" if that is unknown
    certain: bool  # whether the other mark therefore groups thousands
    assumed: bool = False  # whether files of this kind come with either mark, so that a guess needs a note
    typed: bool = False  # a workbook's numbers reach us with a point, whatever its text cells use

    @classmethod
    def of(cls, texts: list[str], shown: frozenset[str], given: Mark | None, separator: Separator | None) -> Self:
        typed = separator is None
        if given:
            return cls(_GIVEN[given], True, typed=typed)
        if shown:
            return cls(min(shown), True, typed=typed) if len(shown) == 1 else cls("", False, typed=typed)
        # 850 beside 1.200 looks like thousands, unless the file is of the kind that programs write.
        if separator in (Separator.SEMICOLON, Separator.TAB) and any(len(t) == 3 and t.isdigit() for t in texts):
            return cls("", False)
        commas = separator is Separator.SEMICOLON and any("," in text for text in texts)
        return cls("," if commas else ".", False, separator is Separator.SEMICOLON, typed)

    def read(self, text: str) -> tuple[Fraction, set[str]]:
        """The value, and the codes of the notes that it calls for."""
        if text.isascii() and text.isdigit() and len(text) < 10:
            return Fraction(int(text)), set()
        match = match_number(text)
        if match is None or sum(map(bool, match.group("open", "sign", "late_sign"))) > 1:
            raise Refusal.of("cell_not_a_number", text=quoted(text))
        digits, notes = self._plain_digits(match["digits"], bool(match["exponent"]), quoted(text))
        try:
            value = read_number(digits + (match["exponent"] or ""))
        except Refusal as refusal:
            limit = refusal.message.params["limit"]
            code = "cell_has_too_many_digits" if refusal.message.code == "too_many_digits" else "cell_too_large"
            raise Refusal.of(code, text=quoted(text), limit=limit) from None
        if match["after"] == "%":
            value /= 100
            notes.add("percent_read")
        elif match["before"] or match["after"]:
            notes.add("currency_read")
        if match["open"]:
            notes.add("brackets_read")
        return -value if match["open"] or "-" in match.group("sign", "late_sign") else value, notes

    def _plain_digits(self, written: str, has_exponent: bool, text: str) -> tuple[str, set[str]]:
        digits = written.translate(_NO_SPACES)
        marks = [character for character in digits if character in _OTHER]
        last, notes = marks[-1] if marks else "", set()
        if len(marks) == 1 and not has_exponent and _AMBIGUOUS.fullmatch(written):
            is_decimal = last == self.decimal or (self.typed and last == ".")
            if not is_decimal and not self.certain:
                raise Refusal.of(
                    "mark_ambiguous", text=text, decimal=digits.replace(",", "."), whole=digits.replace(last, "")
                )
            if self.assumed:
                notes.add("mark_assumed")
        elif marks.count(last) > 1:
            # A spreadsheet that expects commas saves 34.62365962 as 3.462.365.962.
            if len(set(marks)) > 1 or not (self.certain and self.decimal == _OTHER[last]):
                raise Refusal.of("decimal_point_lost", text=text)
            if not re.fullmatch(r"\d{1,3}(?:[.,]\d{3})+", digits):
                raise Refusal.of("cell_not_a_number", text=text)
            is_decimal = False
        else:
            is_decimal = bool(last)
        units, decimals = digits.rsplit(last, 1) if is_decimal else (digits, "")
        if digits != written or len(marks) > is_decimal:
            notes.add("thousands_read")
        if is_decimal and last == ",":
            notes.add("decimal_comma_read")
        return f"{units.replace('.', '').replace(',', '')}.{decimals}", notes
