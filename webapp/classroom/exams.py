"""The exam switch. Each instructor has one, and the lab is closed while any of them is on."""

import time
from collections.abc import Sequence
from datetime import datetime, timedelta

from webapp.classroom import limits
from webapp.classroom.forms import Form, Reader
from webapp.store import accounts as rows
from webapp.store.accounts import Exam, Instructor
from webapp.store.base import now
from webapp.store.database import Database

_FRESH_SECONDS = 1.0


class ExamSwitch:
    """Every request asks, so each process remembers the answer, and learns of another's change within a second."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._ends_at: datetime | None = None
        self._stale_at = 0.0

    def closed_until(self) -> datetime | None:
        if time.monotonic() >= self._stale_at:
            self._refresh()
        return self._ends_at if self._ends_at and self._ends_at > now() else None

    def running(self) -> Sequence[Exam]:
        with self._database.read() as session:
            return rows.running_exams(session)

    def start(self, instructor: Instructor, form: Form) -> None:
        reader = Reader(form)
        minutes = reader.count("minutes", limits.EXAM_MINUTES)
        reader.finish()
        self._set(instructor, now() + timedelta(minutes=minutes))

    def end(self, instructor: Instructor) -> None:
        self._set(instructor, now())

    def _set(self, instructor: Instructor, ends_at: datetime) -> None:
        with self._database.write() as session:
            rows.set_exam(session, instructor.id, ends_at)
        self._refresh()

    def _refresh(self) -> None:
        self._ends_at = self._database.scalar(rows.LAST_EXAM_END)
        self._stale_at = time.monotonic() + _FRESH_SECONDS
