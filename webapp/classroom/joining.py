"""How students get in: once with the course's code, and from then on with their own."""

from sqlalchemy.orm import Session

from webapp.classroom import codes, limits, sign_ins
from webapp.classroom.forms import Form, Reader
from webapp.classroom.roster import number_key
from webapp.learning.messages import Refusal
from webapp.store import courses as rows
from webapp.store.base import now
from webapp.store.courses import Course, Student
from webapp.store.database import Database
from webapp.store.sign_ins import end_all


def read_identity(reader: Reader) -> tuple[str, str]:
    name, number = reader.line("name"), reader.line("number")
    if number and not number_key(number):
        reader.refuse("number", "field_empty")
    return name, number


def join(database: Database, form: Form, personal_code: str) -> tuple[str, str]:
    """Returns a sign-in's token, and the student's personal code.

    The browser was given `personal_code` with the form. So a second click, or a retry after a lost answer, is known
    for the same student, while anybody else who types that number is refused.
    """
    reader = Reader(form)
    join_code, (name, number) = codes.bare(reader.line("code")), read_identity(reader)
    reader.finish()
    with database.write() as session:
        course = rows.course_to_join(session, join_code)
        if course is None:
            raise Refusal.of("no_such_join_code", "code")
        student = rows.student_with_code(session, codes.digest(personal_code))
        if student and not is_described_by(student, form):  # somebody else has sat down at this browser
            student, personal_code = None, codes.personal_code()
        if student is None:
            student = _free_place(session, course, name, number)
            student.code_digest, student.joined_as, student.joined_at = codes.digest(personal_code), name, now()
            session.flush()
        return sign_ins.start(session, student), personal_code


def is_described_by(student: Student, form: Form) -> bool:
    """Whether this is the join form of the very student, who need not join again."""
    typed = codes.bare(form.get("code", "")), number_key(form.get("number", ""))
    return typed == (student.course.join_code, student.number_key)


def _free_place(session: Session, course: Course, name: str, number: str) -> Student:
    if course.archived or not course.joinable:
        raise Refusal.of("course_not_joinable", "code")
    student = rows.student_numbered(session, course.id, number_key(number))
    if student is None and course.roster_only:
        raise Refusal.of("number_not_on_roster", "number")
    if student is None:
        return enrol(session, course, name, number)
    if student.code_digest:
        raise Refusal.of("number_has_joined", "number")
    return student


def enrol(session: Session, course: Course, name: str, number: str) -> Student:
    if rows.count_students(session, course.id) >= limits.STUDENTS:
        raise Refusal.of("course_full", "number", limit=limits.STUDENTS)
    session.add(student := Student(course_id=course.id, name=name, number=number, number_key=number_key(number)))
    return student


def sign_in(database: Database, form: Form) -> str:
    digest = codes.digest(form.get("code", ""))
    with database.read() as session:  # a wrong code must not keep a writer waiting
        student = rows.student_with_code(session, digest)
    if student:
        with database.write() as session:
            if session.get_one(Student, student.id, with_for_update={"of": Student}).code_digest == digest:
                return sign_ins.start(session, student)
    raise Refusal.of("no_such_personal_code", "code")


def renew_code(database: Database, student: Student) -> str:
    """The old code, and every sign-in made with it, stop working."""
    code = codes.personal_code()
    with database.write() as session:
        stored = session.get_one(Student, student.id)
        stored.code_digest, stored.joined_at = codes.digest(code), stored.joined_at or now()
        session.flush()
        end_all(session, student.id)
    return code
