"""The one place that decides who may see what."""

from typing import TypeVar

from webapp.classroom.times import Schedule
from webapp.lab.links import NotFound
from webapp.store.accounts import Instructor
from webapp.store.assignments import Assignment, Question
from webapp.store.courses import Course, Student
from webapp.store.coursework import Attempt
from webapp.store.database import Database
from webapp.store.statements import by_id

Owned = Course | Assignment | Question | Student | Attempt
Thing = TypeVar("Thing", bound=Owned)


def load(database: Database, viewer: Instructor | Student, model: type[Thing], key: str) -> Thing:
    """What the viewer may not see is refused exactly like what does not exist."""
    with database.read() as session:
        thing = by_id(session, model, key) if key.isalnum() else None
        if thing is None or not _may_see(viewer, thing):
            raise NotFound.of("no_such_page")
        return thing


def course_of(thing: Owned) -> Course:
    return thing if isinstance(thing, Course) else thing.course


def _may_see(viewer: Instructor | Student, thing: Owned) -> bool:
    """An instructor sees all of a course that is theirs. A student sees their course's assignments once they open."""
    if isinstance(viewer, Instructor):
        return course_of(thing).owner_id == viewer.id
    assignment = thing.assignment if isinstance(thing, Question) else thing
    return (
        isinstance(assignment, Assignment)
        and assignment.course_id == viewer.course_id
        and Schedule.of(assignment).has_opened
    )
