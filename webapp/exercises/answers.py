"""Reading what a student typed. An answer maps the names of form fields to their text."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache

from webapp.exercises import limits
from webapp.learning.messages import Message, Refusal
from webapp.learning.numbers import MINUS_SIGNS, Vector, read_number
from webapp.text.numbers import whole

Answer = Mapping[str, str]

PICKED = "1"  # the value of a ticked box


@lru_cache(maxsize=4096)  # a table repeats most of its cells
def read_cell(text: str) -> Fraction:
    """A decimal with a point or a comma, or a fraction, perhaps in the parentheses of a negative factor."""
    if len(text) >= limits.CELL_CHARACTERS:
        raise Refusal.of("cell_too_long", limit=limits.CELL_CHARACTERS - 1)
    cleaned = text.strip()
    if not cleaned:
        raise Refusal.of("number_missing")
    # Only around a sign: to a spreadsheet, (2) is −2.
    if cleaned[0] + cleaned[-1] == "()" and cleaned[1] in f"-{MINUS_SIGNS}":
        cleaned = cleaned[1:-1].strip()
    if not cleaned[:1].isdigit():
        cleaned = cleaned[:1] + cleaned[1:].lstrip()  # phone keyboards put a space after a sign
    above, bar, below = cleaned.replace("⁄", "/").partition("/")
    try:
        return read_number(above) / read_number(below) if bar else read_number(above)
    except ZeroDivisionError:
        raise Refusal.of("cell_divides_by_zero") from None
    except Refusal as refusal:
        if refusal.message.code in ("not_a_number", "number_missing"):
            raise Refusal.of("cell_unreadable", text=text.strip()[:30]) from None
        raise


class Reader:
    """Reads the fields of one answer, and remembers those that it could not."""

    def __init__(self, answer: Answer) -> None:
        self.answer = answer
        self.unreadable: dict[str, Message] = {}

    def typed(self, field: str) -> str:
        return self.answer.get(field, "").strip()

    def number(self, field: str) -> Fraction | None:
        try:
            return read_cell(self.answer.get(field, ""))
        except Refusal as refusal:
            self.unreadable[field] = refusal.message
            return None

    def vector(self, fields: Iterable[str]) -> Vector | None:
        numbers = [self.number(field) for field in fields]
        return None if None in numbers else tuple(number for number in numbers if number is not None)

    def picks(self, fields: Iterable[str]) -> set[int]:
        """The positions of the ticked boxes."""
        return {position for position, field in enumerate(fields) if self.typed(field)}


def written(fields: Iterable[str], values: Iterable[Fraction | int]) -> dict[str, str]:
    """These numbers as a student would type them."""
    return dict(zip(fields, map(whole, values), strict=True))
