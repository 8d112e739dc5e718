"""The instructor's list of students: import it, and mend it."""

from sqlalchemy.orm import Session

from webapp.classroom import joining, limits
from webapp.classroom.forms import Form, Reader
from webapp.classroom.roster import folded, number_key, read_roster
from webapp.lab.jobs import Work
from webapp.lab.lab import Lab
from webapp.learning.messages import Message, Refusal
from webapp.store import courses as rows
from webapp.store.courses import Course, Student
from webapp.store.coursework import move_coursework
from webapp.store.database import Database
from webapp.store.statements import locked
from webapp.tables.reading import is_quick, read_rows


def of_course(database: Database, course: Course) -> list[Student]:
    with database.read() as session:
        return sorted(rows.students_of(session, course.id), key=lambda student: (folded(student.name), student.id))


def import_roster(lab: Lab, course: Course, content: bytes | str) -> tuple[Message, ...]:
    """Add the students who are new and update the rest. Nobody is removed. Returns the count, then notes to check."""
    if not content.strip():
        raise Refusal.of("roster_missing")
    if len(content) > limits.ROSTER_BYTES:
        raise Refusal.of("request_too_large", limit=limits.ROSTER_BYTES // 1_000_000)
    roster = read_roster(read_rows(content) if is_quick(content) else lab.jobs.wait(_read_rows, content))
    with lab.database.write() as session:
        _lock(session, course).roster_only = True
        known = {student.number_key: student for student in rows.students_of(session, course.id)}
        before = len(known)
        for entry in roster.entries:
            key = number_key(entry.number)
            if key not in known:
                known[key] = Student(course_id=course.id, number_key=key)
                session.add(known[key])
            known[key].on_roster = True
            for field, value in vars(entry).items():
                if value:
                    setattr(known[key], field, value)
        if len(known) > limits.STUDENTS:
            raise Refusal.of("course_full", limit=limits.STUDENTS)
    return Message.of("roster_imported", count=len(roster.entries), new=len(known) - before), *roster.notes


def _read_rows(_: Work, content: bytes | str) -> list[list[str]]:
    return read_rows(content)[: 2 * limits.STUDENTS]


def _lock(session: Session, course: Course) -> Course:
    """Whoever gives out a student number holds the course's row."""
    return locked(session, Course, course.id) or course


def put(database: Database, course: Course, form: Form, student: Student | None = None) -> None:
    """Add one student to the roster, or correct one."""
    reader = Reader(form)
    (name, number), email = joining.read_identity(reader), reader.line("email", required=False)
    reader.finish()
    with database.write() as session:
        _lock(session, course)
        holder = rows.student_numbered(session, course.id, number_key(number))
        if holder and not (student and student.id == holder.id):
            raise Refusal.of("number_belongs_to", "number", name=holder.name)
        stored = session.get_one(Student, student.id) if student else joining.enrol(session, course, name, number)
        stored.name, stored.number, stored.number_key = name, number, number_key(number)
        stored.email, stored.on_roster = email, True


def merge(database: Database, wrong: Student, right: Student) -> None:
    """`right` keeps its name and number and gains the work and sign-ins of `wrong`, and its code if it has none."""
    if wrong.id == right.id or wrong.course_id != right.course_id:
        raise Refusal.of("field_not_an_option", "into")
    with database.write() as session:
        move_coursework(session, wrong.id, right.id)
        rows.delete_student(session, wrong.id)
        kept = session.get_one(Student, right.id)
        if kept.code_digest is None:
            kept.code_digest, kept.joined_as, kept.joined_at = wrong.code_digest, wrong.joined_as, wrong.joined_at


def remove(database: Database, student: Student) -> None:
    with database.write() as session:
        rows.delete_student(session, student.id)
    database.erase_log()
