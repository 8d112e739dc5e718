"""Start, recognise and end a browser's sign-in."""

from sqlalchemy.orm import Session

from webapp.classroom import codes, limits
from webapp.store import sign_ins as rows
from webapp.store.accounts import Instructor
from webapp.store.base import now
from webapp.store.courses import Student
from webapp.store.database import Database


def start(session: Session, person: Instructor | Student) -> str:
    """Returns the token that the browser keeps."""
    token = codes.token()
    sign_in = rows.SignIn(digest=codes.digest(token))
    if isinstance(person, Student):
        sign_in.student_id, sign_in.expires_at = person.id, now() + limits.STUDENT_SIGN_IN
    else:
        sign_in.instructor_id, sign_in.expires_at = person.id, now() + limits.INSTRUCTOR_SIGN_IN
    session.add(sign_in)
    return token


def instructor(database: Database, token: str) -> Instructor | None:
    with database.read() as session:
        return rows.instructor(session, codes.digest(token))


def student(database: Database, token: str) -> Student | None:
    with database.read() as session:
        return rows.student(session, codes.digest(token))


def end(database: Database, token: str) -> None:
    with database.write() as session:
        rows.end(session, codes.digest(token))
