"""All that is stored about a course, or about one student, as JSON. Codes and their digests are left out."""

from collections.abc import Iterator

import orjson
from sqlalchemy import inspect

from webapp.classroom import assignments, students
from webapp.classroom.results import Results, results_of
from webapp.store.base import Base, Json
from webapp.store.courses import Course, Student, saved_runs
from webapp.store.coursework import attempts_by, works_of
from webapp.store.database import Database

_VERSION = 1
_PRIVATE = {"join_code", "code_digest", "number_key", "owner_id"}


def export(database: Database, course: Course, only: Student | None = None) -> Iterator[bytes]:
    """One student at a time, so that a large course never stands whole in memory. Points are in hundredths."""
    everything = results_of(database, assignments.of_course(database, course), only)
    # One student's file is meant for that student, who must not learn from it what is not yet on show.
    hidden = {"seed", "grade", "run_id"} if only else set()
    if only:
        everything = [results for results in everything if results.schedule(only).has_opened]
    head = {
        "format": "perceptron-lab-course",
        "version": _VERSION,
        "course": _fields(course),
        "assignments": [
            _fields(results.assignment)
            | {
                "questions": [_fields(question, hidden) for question in results.questions],
                "changes": [_fields(change) for change in results.changes],
            }
            for results in everything
        ],
    }
    yield orjson.dumps(head)[:-1] + b',"students":['
    for place, student in enumerate([only] if only else students.of_course(database, course)):
        yield (b",\n" if place else b"\n") + orjson.dumps(_student(database, student, everything, hidden))
    yield b"]}\n"


def _student(database: Database, student: Student, everything: list[Results], hidden: set[str]) -> Json:
    questions = [question.id for results in everything for question in results.questions]
    marks = [
        {
            "assignment_id": results.assignment.id,
            "extended_to": results.extensions.get(student.id),
            "total": results.total(student),
            "questions": {question.id: results.at(student, question).mark.points for question in results.questions},
        }
        for results in everything
    ]
    with database.read() as session:
        return _fields(student) | {
            "marks": marks,
            "drafts": [_fields(work, hidden) for work in works_of(session, questions, [student.id])],
            "attempts": [_fields(attempt, hidden) for attempt in attempts_by(session, student.id)],
            "saved_runs": [_fields(run) for run in saved_runs(session, student.id)],
        }


def _fields(row: Base, hidden: set[str] | None = None) -> Json:
    left_out = _PRIVATE | (hidden or set())
    return {
        column.key: getattr(row, column.key) for column in inspect(type(row)).column_attrs if column.key not in left_out
    }
