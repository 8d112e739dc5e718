"""Where students stand in one assignment. Every page and export that shows a mark reads it here."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from webapp.classroom.answering import Key, take_drafts
from webapp.classroom.marks import ChangeKind, Judged, Keep, Mark, Tried, mark_of
from webapp.classroom.times import Schedule
from webapp.store import coursework as rows
from webapp.store.assignments import Assignment, Question, extended_to, extensions_of, questions_of
from webapp.store.courses import Student
from webapp.store.coursework import Change
from webapp.store.database import Database


@dataclass(frozen=True)
class Standing:
    """One student at one question."""

    mark: Mark
    tried: Sequence[Tried]
    active_at: datetime | None
    unsubmitted: bool

    @property
    def attempts_used(self) -> int:
        """A draft taken at the deadline uses none, in case more time is given."""
        return sum(not attempt.automatic for attempt in self.tried)


_UNTOUCHED = Standing(Mark(), (), None, False)


@dataclass(frozen=True)
class Results:
    assignment: Assignment
    questions: Sequence[Question]
    extensions: Mapping[str, datetime | None]
    changes: Sequence[Change]
    standings: Mapping[Key, Standing]

    @classmethod
    def of(cls, database: Database, assignment: Assignment, only: Student | None = None) -> Self:
        """Overdue drafts are taken here, on the first look after the deadline, so no clock has to be running then."""
        student_id = only.id if only else None
        with database.read() as session:
            questions = {question.id: question for question in questions_of(session, assignment.id)}
            extensions: Mapping[str, datetime | None] = (
                {only.id: extended_to(session, assignment.id, only.id)}
                if only
                else extensions_of(session, assignment.id)
            )
            works = rows.activity(session, questions, student_id)
        active: dict[Key, tuple[datetime | None, bool]] = {}
        overdue: dict[Key, datetime] = {}
        for student, question, active_at, unsubmitted in works:
            schedule = Schedule.of(assignment, extensions.get(student))
            if unsubmitted and schedule.due_at and schedule.overdue:
                overdue[student, question] = schedule.due_at
            active[student, question] = active_at, unsubmitted and not schedule.overdue
        take_drafts(database, assignment, overdue)
        with database.read() as session:
            scores = rows.scores(session, questions, student_id)
            changes = rows.changes_to(session, assignment.id, student_id)

        histories: dict[Key, list[Tried | Judged]] = defaultdict(list)
        for score in scores:
            histories[score[0], score[1]].append(Tried(*score[2:]))
        for change in changes:
            if change.kind == ChangeKind.MARK and change.student_id and change.question_id in questions:
                histories[change.student_id, change.question_id].append(
                    Judged(change.at, change.points, change.comment)
                )
        standings = {
            key: Standing(
                mark_of(questions[key[1]].points, Keep(assignment.keep), histories[key]),
                [event for event in histories[key] if isinstance(event, Tried)],
                *active.get(key, (None, False)),
            )
            for key in active.keys() | histories.keys()
        }
        return cls(assignment, list(questions.values()), extensions, changes, standings)

    def at(self, student: Student, question: Question) -> Standing:
        return self.standings.get((student.id, question.id), _UNTOUCHED)

    def schedule(self, student: Student) -> Schedule:
        return Schedule.of(self.assignment, self.extensions.get(student.id))

    @property
    def counted(self) -> list[Question]:
        return [question for question in self.questions if not question.voided]

    @property
    def worth(self) -> int:
        return sum(question.points for question in self.counted)

    def total(self, student: Student) -> int | None:
        """None while nothing has a mark."""
        marks = [self.at(student, question).mark.points for question in self.counted]
        return None if all(points is None for points in marks) else sum(points or 0 for points in marks)

    def awaits_marking(self, student: Student) -> bool:
        return any(self.at(student, question).mark.awaited for question in self.counted)

    def to_mark(self, question: Question) -> int:
        waiting = (standing.mark.awaited for key, standing in self.standings.items() if key[1] == question.id)
        return 0 if question.voided else sum(waiting)
