"""One student's mark for one question, worked out from its history. No mark is stored, so none can go stale."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from fractions import Fraction

from webapp.learning.numbers import plain


class Keep(StrEnum):
    BEST = "best"
    LAST = "last"


class ChangeKind(StrEnum):
    MARK = "mark"
    VOIDED = "voided"
    RESTORED = "restored"
    WORTH = "worth"
    REWORDED = "reworded"
    KEEP_BEST = "keep_best"
    KEEP_LAST = "keep_last"
    DUE = "due"
    EXTENDED = "extended"


@dataclass(frozen=True)
class Tried:
    """An attempt, without its contents."""

    id: str
    at: datetime
    automatic: bool
    score: float | None
    habit: str | None


@dataclass(frozen=True)
class Judged:
    """An instructor's mark. With no points it is a comment, which withdraws their mark if one stands."""

    at: datetime
    points: int | None
    comment: str


@dataclass(frozen=True)
class Mark:
    points: int | None = None
    awaited: bool = False  # an answer in words has not been marked yet
    by_instructor: bool = False
    comment: str = ""


def mark_of(worth: int, keep: Keep, history: Iterable[Tried | Judged]) -> Mark:
    """An instructor's mark replaces all that came before it. A draft taken at the deadline never lowers a mark."""
    scored: int | None = None  # by the attempts alone
    points: int | None = None
    has_words, awaited, by_instructor, comment = False, False, False, ""
    for event in sorted(history, key=lambda event: event.at):
        if isinstance(event, Judged):
            if event.points is not None:
                points = min(event.points, worth)
            elif by_instructor:
                points = scored
            by_instructor, comment = event.points is not None, event.comment
            awaited = has_words and not by_instructor
        elif event.score is None:
            awaited = has_words = True
        else:
            earned = points_for(event.score, worth)
            replaces = keep is Keep.LAST and not event.automatic
            scored = earned if replaces else max(earned, scored or 0)
            if replaces or points is None or earned > points:
                points, by_instructor = earned, False
    return Mark(points, awaited, by_instructor, comment)


def points_for(score: float, worth: int) -> int:
    """Only a correct answer rounds to full marks."""
    return worth if score == 1 else max(0, min(worth - 1, int(score * worth + 0.5)))


def written(hundredths: int | None) -> str:
    return "" if hundredths is None else plain(Fraction(hundredths, 100))
