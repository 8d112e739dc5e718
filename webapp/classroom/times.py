"""When an assignment is open to a student, and times as the course's clocks show them."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import cache
from typing import Self
from zoneinfo import ZoneInfo, available_timezones

from babel.dates import format_datetime

from webapp.classroom import limits
from webapp.store.assignments import Assignment
from webapp.store.base import now


class Phase(StrEnum):
    HIDDEN = "hidden"
    COMING = "coming"
    OPEN = "open"
    CLOSED = "closed"
    SOLVED = "solved"  # closed, with the solutions on show


@dataclass(frozen=True)
class Schedule:
    """One student's, at one moment."""

    phase: Phase
    due_at: datetime | None
    overdue: bool

    @classmethod
    def of(cls, assignment: Assignment, extended_to: datetime | None = None) -> Self:
        # Extra time never shortens: the whole class's deadline may have moved past it, or gone.
        due_at = assignment.due_at and max(assignment.due_at, extended_to or assignment.due_at)
        moment = now()
        overdue = due_at is not None and moment > due_at + limits.GRACE
        if not assignment.published:
            phase = Phase.HIDDEN
        elif assignment.opens_at and moment < assignment.opens_at:
            phase = Phase.COMING
        elif overdue and assignment.solutions_at and moment >= assignment.solutions_at:
            phase = Phase.SOLVED
        else:
            phase = Phase.CLOSED if overdue or assignment.course.archived else Phase.OPEN
        return cls(phase, due_at, overdue)

    @property
    def has_opened(self) -> bool:
        return self.phase not in (Phase.HIDDEN, Phase.COMING)


@cache
def zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def for_a_field(moment: datetime | None, zone: str) -> str:
    return f"{moment.astimezone(ZoneInfo(zone)):%Y-%m-%dT%H:%M}" if moment else ""


def in_words(moment: datetime, zone: str, language: str, *, seconds: bool = False) -> str:
    pattern = "d MMM y, HH:mm:ss" if seconds else "EEE d MMM y, HH:mm"
    return format_datetime(moment, pattern, tzinfo=ZoneInfo(zone), locale=language)


def milliseconds(moment: datetime) -> int:
    return int(moment.timestamp() * 1000)
