"""Where students stand in an assignment. Every page and export that shows a mark reads it here."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from webapp.classroom.answering import Key, take_drafts
from webapp.classroom.marks import ChangeKind, Judged, Keep, Mark, Tried, mark_of
from webapp.classroom.times import Schedule
from webapp.store import coursework as rows
from webapp.store.assignments import Assignment, Question, assignments_of, extensions_of, questions_of
from webapp.store.courses import Course, Student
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
    extensions: Mapping[str, datetime]
    changes: Sequence[Change]
    standings: Mapping[Key, Standing]

    @staticmethod
    def of(database: Database, assignment: Assignment, only: Student | None = None) -> "Results":
        return results_of(database, [assignment], only)[0]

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


def published_results(database: Database, course: Course, only: Student | None = None) -> list[Results]:
    with database.read() as session:
        published = [assignment for assignment in assignments_of(session, course.id) if assignment.published]
    return results_of(database, published, only)


def results_of(database: Database, assignments: Sequence[Assignment], only: Student | None = None) -> list[Results]:
    """Overdue drafts are taken here, on the first look after the deadline, so no clock has to be running then."""
    ids, student_id = [assignment.id for assignment in assignments], only.id if only else None
    extensions: dict[str, dict[str, datetime]] = {key: {} for key in ids}
    with database.read() as session:
        questions = {question.id: question for question in questions_of(session, *ids)}
        for extension in extensions_of(session, ids, student_id):
            extensions[extension.assignment_id][extension.student_id] = extension.due_at
        works = rows.activity(session, questions, student_id)

    active: dict[Key, tuple[datetime | None, bool]] = {}
    overdue: dict[str, dict[str, datetime]] = defaultdict(dict)
    for student, key, active_at, unsubmitted in works:
        active[student, key] = active_at, unsubmitted
        if unsubmitted:
            assignment = questions[key].assignment
            schedule = Schedule.of(assignment, extensions[assignment.id].get(student))
            if schedule.due_at and schedule.overdue:
                overdue[key][student], active[student, key] = schedule.due_at, (active_at, False)
    for key, deadlines in overdue.items():
        take_drafts(database, questions[key], deadlines)

    with database.read() as session:
        scores, changes = rows.scores(session, questions, student_id), rows.changes_to(session, ids, student_id)
    tried: dict[Key, list[Tried]] = defaultdict(list)
    for score in scores:
        tried[score[0], score[1]].append(Tried(*score[2:]))
    standings = _standings(questions, active, tried, changes)
    return [
        Results(
            assignment,
            [question for question in questions.values() if question.assignment_id == assignment.id],
            extensions[assignment.id],
            [change for change in changes if change.assignment_id == assignment.id],
            standings[assignment.id],
        )
        for assignment in assignments
    ]


def _standings(
    questions: Mapping[str, Question],
    active: Mapping[Key, tuple[datetime | None, bool]],
    tried: Mapping[Key, Sequence[Tried]],
    changes: Sequence[Change],
) -> dict[str, dict[Key, Standing]]:
    """By assignment."""
    judged: dict[Key, list[Judged]] = defaultdict(list)
    for change in changes:
        if change.kind == ChangeKind.MARK and change.student_id and change.question_id:
            judged[change.student_id, change.question_id].append(Judged(change.at, change.points, change.comment))
    standings: dict[str, dict[Key, Standing]] = defaultdict(dict)
    for key in active.keys() | tried.keys() | {key for key in judged if key[1] in questions}:
        question, attempts = questions[key[1]], tried.get(key, ())
        mark = mark_of(question.points, Keep(question.assignment.keep), [*attempts, *judged[key]])
        standings[question.assignment_id][key] = Standing(mark, attempts, *active.get(key, (None, False)))
    return standings
