"""The runs that a student keeps, to come back to or to cite in an answer."""

from collections.abc import Sequence

from webapp.classroom import limits
from webapp.classroom.forms import Form, Reader
from webapp.lab.lab import Lab
from webapp.learning.messages import Refusal
from webapp.store import courses as rows
from webapp.store.courses import SavedRun, Student
from webapp.store.database import Database
from webapp.store.links import Kind


def of_student(database: Database, student: Student) -> Sequence[SavedRun]:
    with database.read() as session:
        return rows.saved_runs(session, student.id)


def keep(lab: Lab, student: Student, run_id: str, form: Form) -> None:
    lab.links.require(Kind.RUN, run_id)
    reader = Reader(form)
    title = reader.line("title")
    if sum(run.run_id != run_id for run in of_student(lab.database, student)) >= limits.SAVED_RUNS:
        reader.refuse("title", "too_many_saved_runs", limit=limits.SAVED_RUNS)
    reader.finish()
    with lab.database.write() as session:
        rows.keep_run(session, student.id, run_id, title)


def forget(database: Database, student: Student, run_id: str) -> None:
    if not run_id.isprintable():
        raise Refusal.of("no_such_link")
    with database.write() as session:
        rows.forget_run(session, student.id, run_id)
