"""Create, change, copy and delete a course."""

from webapp.classroom import codes, times
from webapp.classroom.forms import Form, Reader
from webapp.classroom.roster import folded
from webapp.learning.messages import Refusal
from webapp.store import courses as rows
from webapp.store.accounts import Instructor
from webapp.store.assignments import Assignment, Question, assignments_of, questions_of
from webapp.store.base import new_id
from webapp.store.courses import Course
from webapp.store.database import Database


def taught_by(database: Database, instructor: Instructor) -> list[tuple[Course, int]]:
    with database.read() as session:
        return rows.courses_of(session, instructor.id)


def count_joined(database: Database, course: Course) -> int:
    with database.read() as session:
        return rows.count_students(session, course.id, joined=True)


def create(database: Database, instructor: Instructor, form: Form) -> Course:
    name, zone = _name_and_zone(form)
    course = Course(owner_id=instructor.id, name=name, time_zone=zone, join_code=codes.join_code())
    with database.write() as session:
        session.add(course)
    return course


def change(database: Database, course: Course, form: Form) -> None:
    name, zone = _name_and_zone(form)
    with database.write() as session:
        stored = session.get_one(Course, course.id)
        stored.name, stored.time_zone = name, zone
        stored.joinable, stored.roster_only = bool(form.get("joinable")), bool(form.get("roster_only"))


def _name_and_zone(form: Form) -> tuple[str, str]:
    reader = Reader(form)
    name, zone = reader.line("name"), reader.choice("time_zone", times.zones())
    reader.finish()
    return name, zone


def renew_join_code(database: Database, course: Course) -> None:
    with database.write() as session:
        session.get_one(Course, course.id).join_code = codes.join_code()


def archive(database: Database, course: Course, archived: bool) -> None:
    with database.write() as session:
        session.get_one(Course, course.id).archived = archived


def copy(database: Database, course: Course, form: Form) -> Course:
    """For the next term: the assignments come along unpublished and without dates, and no student does."""
    reader = Reader(form)
    name = reader.line("copy_name")
    reader.finish()
    new = Course(owner_id=course.owner_id, name=name, time_zone=course.time_zone, join_code=codes.join_code())
    with database.write() as session:
        session.add(new)
        for old in assignments_of(session, course.id):
            kept = ("title", "instructions", "attempts", "keep", "created_at")
            assignment = Assignment(id=new_id(), course=new, **{field: getattr(old, field) for field in kept})
            session.add(assignment)
            for question in questions_of(session, old.id):
                asked = ("position", "kind", "prompt", "points", "run_id", "variant")
                session.add(Question(assignment=assignment, **{field: getattr(question, field) for field in asked}))
    return new


def delete(database: Database, course: Course, form: Form) -> None:
    typed = form.get("confirmation", "")
    if not typed.strip() or folded(typed) != folded(course.name):
        raise Refusal.of("type_the_course_name", "confirmation")
    with database.write() as session:
        rows.delete_course(session, course.id)
    database.erase_log()
