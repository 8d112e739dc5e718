"""What an instructor does to marks. Each act adds a change to the history, and erases nothing."""

from dataclasses import dataclass

from webapp.classroom import students
from webapp.classroom.assignments import record
from webapp.classroom.forms import Form, Reader
from webapp.classroom.marks import ChangeKind, Mark
from webapp.classroom.records import Submission
from webapp.classroom.results import Results
from webapp.store.accounts import Instructor
from webapp.store.assignments import Assignment, Question, extend, extended_to
from webapp.store.courses import Student
from webapp.store.coursework import attempts_at
from webapp.store.database import Database
from webapp.store.statements import locked


@dataclass(frozen=True)
class Paper:
    """A student's latest answer to the question that is being marked."""

    student: Student
    submission: Submission
    mark: Mark


def papers(database: Database, question: Question, only: Student | None = None) -> list[Paper]:
    """Those that wait for a mark come first."""
    results = Results.of(database, question.assignment, only)
    with database.read() as session:
        attempts = attempts_at(session, question.id, only.id) if only else attempts_at(session, question.id)
    latest = {attempt.student_id: attempt for attempt in attempts}
    found = []
    for student in [only] if only else students.of_course(database, question.course):
        if student.id in latest:
            standing = results.at(student, question)
            submission = Submission(latest[student.id], len(standing.tried), question.points)
            found.append(Paper(student, submission, standing.mark))
    return sorted(found, key=lambda paper: not paper.mark.awaited)


def set_mark(database: Database, author: Instructor, student: Student, question: Question, form: Form) -> None:
    """With the points left blank it is a comment alone, and the attempts decide the mark."""
    reader = Reader(form)
    points = None if reader.is_blank("points") else reader.points("points", question.points)
    comment = reader.text("comment")
    standing = Results.of(database, question.assignment, student).at(student, question)
    if form.get("seen", str(len(standing.tried))) != str(len(standing.tried)):
        reader.refuse("points", "answered_again")
    reader.finish()
    mark = standing.mark
    is_repeat = (points, comment) == (mark.points if mark.by_instructor else None, mark.comment)
    if not is_repeat or (mark.awaited and points is not None):
        with database.write() as session:
            record(session, author, question, ChangeKind.MARK, student_id=student.id, points=points, comment=comment)


def void(database: Database, author: Instructor, question: Question, voided: bool) -> None:
    """A voided question counts for nobody, neither in marks nor in the points possible."""
    with database.write() as session:
        stored = locked(session, Question, question.id)
        if stored and stored.voided != voided:
            stored.voided = voided
            record(session, author, question, ChangeKind.VOIDED if voided else ChangeKind.RESTORED)


def give_time(database: Database, author: Instructor, student: Student, assignment: Assignment, form: Form) -> None:
    """A blank time takes the extra time back."""
    reader = Reader(form)
    due_at = reader.moment("due_at", assignment.course.time_zone)
    if due_at and not (assignment.due_at and assignment.due_at < due_at):
        reader.refuse("due_at", "extension_not_later")
    reader.finish()
    with database.write() as session:
        if extended_to(session, assignment.id, student.id) != due_at:
            extend(session, assignment.id, student.id, due_at)
            record(session, author, assignment, ChangeKind.EXTENDED, student_id=student.id, due_at=due_at)
