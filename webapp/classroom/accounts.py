"""Instructors' accounts: set-up, invitations, passwords, and the throttle on guessing them."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from webapp.classroom import codes, limits, sign_ins
from webapp.classroom.forms import Form, Reader, one_line
from webapp.lab.jobs import Busy
from webapp.learning.messages import Refusal
from webapp.store import accounts as rows
from webapp.store.accounts import Instructor, Ticket
from webapp.store.base import now
from webapp.store.database import Database
from webapp.store.sign_ins import end_all
from webapp.store.statements import locked

# OWASP's first argon2id profile. The library's default would take 64 MB in each thread that checks a password.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19_456, parallelism=1)


@dataclass(frozen=True)
class Visitor:
    """Where a password comes from. A class shares its instructor's address, so the address alone cannot decide."""

    address: str
    on_server: bool = False
    known_as: str = ""  # the login that this browser has signed in to before

    def allowances(self, login: str) -> dict[str, int]:
        """The headings that a try counts under. Nobody else can use up those of a browser that the account knows."""
        if self.known_as and self.known_as == login:
            return {f"known {login}": limits.TRIES_FOR_A_LOGIN}
        if self.on_server:
            return {"server": limits.TRIES_FOR_A_LOGIN}
        digest = codes.digest(login)  # people type passwords into the wrong field
        return {
            f"address {self.address}": limits.TRIES_FOR_AN_ADDRESS,
            f"login {digest} {self.address}": limits.TRIES_FOR_A_LOGIN,
            f"login {digest}": limits.TRIES_FROM_EVERYWHERE,
        }


def login_in(form: Form) -> str:
    return one_line(form.get("login", "")).casefold()[: limits.LINE_CHARACTERS]


def instructors(database: Database) -> Sequence[Instructor]:
    with database.read() as session:
        return rows.instructors(session)


def setup_path(database: Database) -> str | None:
    """A new set-up link while there is no instructor. Browsers never send what follows the #, so no log holds it."""
    return None if instructors(database) else f"/teach/setup#{new_ticket(database, None)}"


def new_ticket(database: Database, sender: Instructor | None) -> str:
    ticket = codes.token()
    with database.write() as session:
        expires_at = now() + limits.TICKET_LIFE
        session.add(Ticket(digest=codes.digest(ticket), sender_id=sender and sender.id, expires_at=expires_at))
    return ticket


def register(database: Database, form: Form, visitor: Visitor) -> str:
    """Spend a ticket on a new account. Returns a sign-in's token."""
    reader = Reader(form)
    digest, name, password = codes.digest(reader.line("ticket")), reader.line("name"), reader.password("password")
    reader.line("login")
    reader.finish()
    with database.read() as session:
        stands = rows.ticket_stands(session, digest)
    if stands:
        instructor = Instructor(login=login_in(form), name=name, password_hash=_hash(password))
        try:
            with database.write() as session:
                if rows.spend_ticket(session, digest):
                    session.add(instructor)
                    session.flush()
                    return sign_ins.start(session, instructor)
        except IntegrityError:
            raise Refusal.of("login_taken", "login") from None
    try:  # the second half of a double click finds the ticket spent, and the account made
        return sign_in(database, form, visitor)
    except Refusal:
        raise Refusal.of("ticket_spent", "ticket") from None


def sign_in(database: Database, form: Form, visitor: Visitor) -> str:
    instructor = _verified(database, login_in(form), form.get("password", ""), visitor)
    if instructor:
        with database.write() as session:
            current = locked(session, Instructor, instructor.id)
            if current and current.password_hash == instructor.password_hash:  # not reset in the meantime
                return sign_ins.start(session, instructor)
    raise Refusal.of("wrong_login_or_password", "password")


def change_password(database: Database, instructor: Instructor, form: Form) -> str:
    """Ends every sign-in, and returns the token of a new one."""
    reader = Reader(form)
    password = reader.password("password")
    reader.finish()
    if not _verified(database, instructor.login, form.get("current", ""), Visitor("", known_as=instructor.login)):
        raise Refusal.of("wrong_password", "current")
    password_hash = _hash(password)
    with database.write() as session:
        _replace_password(session, instructor, password_hash)
        return sign_ins.start(session, instructor)


def reset_password(database: Database, form: Form) -> None:
    """For whoever runs the server. It also lifts the throttle."""
    reader = Reader(form)
    password_hash = _hash(reader.password("password"))
    reader.finish()
    with database.write() as session:
        if (instructor := rows.instructor_called(session, login_in(form))) is None:
            raise Refusal.of("no_such_instructor", logins=[other.login for other in rows.instructors(session)] or "—")
        _replace_password(session, instructor, password_hash)
        rows.forget_tries(session)


def _replace_password(session: Session, instructor: Instructor, password_hash: str) -> None:
    session.get_one(Instructor, instructor.id).password_hash = password_hash
    session.flush()
    end_all(session, instructor.id)
    rows.withdraw_tickets(session, instructor.id)


def _verified(database: Database, login: str, password: str, visitor: Visitor) -> Instructor | None:
    """A try is counted before it is checked, so that tries sent at once cannot slip under the limit."""
    allowances = visitor.allowances(login)
    with database.write() as session:
        expires_at = now() + limits.TRIES_WINDOW
        allowed = all(rows.count_try(session, heading, expires_at) <= most for heading, most in allowances.items())
        instructor = rows.instructor_called(session, login)
    if not allowed:
        raise Busy.of("too_many_passwords", "password", minutes=limits.TRIES_WINDOW.seconds // 60)
    try:
        _HASHER.verify(instructor.password_hash if instructor else _decoy(), _normal(password))
    except VerifyMismatchError:
        return None
    with database.write() as session:
        rows.forget_tries(session, allowances)
    return instructor


def _hash(password: str) -> str:
    return _HASHER.hash(_normal(password))


def _normal(password: str) -> str:
    """Keyboards spell "ñ" in two ways."""
    return unicodedata.normalize("NFC", password[: limits.PASSWORD_CHARACTERS[1]])


@cache
def _decoy() -> str:
    """An unknown login takes as long to refuse as a wrong password."""
    return _hash(codes.token())
