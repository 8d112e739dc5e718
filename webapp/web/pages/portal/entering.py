"""The portal's front page, joining, personal codes, and saved runs."""

from flask import g, render_template, request, session
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from webapp.classroom import codes, joining, saved_runs
from webapp.classroom.results import published_results
from webapp.store.courses import Student
from webapp.store.links import Kind
from webapp.web import access
from webapp.web.context import lab
from webapp.web.pages.portal.routing import blueprint
from webapp.web.posting import done, shown_on


@blueprint.get("/")
def index() -> str:
    if (student := access.signed_in_student()) is None:
        return render_template("portal/welcome.html")
    code = session.get("personal_code", "")
    return render_template(
        "portal/index.html",
        student=student,
        new_code=code if codes.digest(code) == student.code_digest else None,
        coursework=published_results(lab().database, student.course, student),
        runs=saved_runs.of_student(lab().database, student),
    )


def _offered_code() -> str:
    """The personal code that this browser will have if it joins."""
    return str(session.setdefault("offered_code", codes.personal_code()))


@blueprint.get("/join")
def join() -> str:
    _offered_code()
    return render_template("portal/join.html")


@blueprint.post("/join")
@shown_on(join)
def enrol() -> ResponseReturnValue:
    student = access.signed_in_student()
    if not (student and joining.is_described_by(student, request.form)):
        token, session["personal_code"] = joining.join(lab().database, request.form, _offered_code())
        access.sign_in(Student, token)
        del session["offered_code"]
    return done(".index")


@blueprint.get("/login")
def login() -> str:
    return render_template("portal/login.html")


@blueprint.post("/login")
@shown_on(login)
def sign_in() -> ResponseReturnValue:
    access.sign_in(Student, joining.sign_in(lab().database, request.form))
    return done(".index")


@blueprint.post("/logout")
def logout() -> ResponseReturnValue:
    access.sign_out(Student)
    return done(".index")


@blueprint.post("/code")
def renew_code() -> ResponseReturnValue:
    session["personal_code"] = code = joining.renew_code(lab().database, g.student)
    access.sign_in(Student, joining.sign_in(lab().database, {"code": code}))
    return done(".index")


@blueprint.post("/code/noted")
def hide_code() -> ResponseReturnValue:
    session.pop("personal_code", None)
    return done(".index")


@blueprint.get("/runs/<run_id>")
def name_run(run_id: str) -> str:
    lab().links.require(Kind.RUN, run_id)
    return render_template("portal/save_run.html", run_id=run_id)


@blueprint.post("/runs/<run_id>")
@shown_on(name_run)
def save_run(run_id: str) -> ResponseReturnValue:
    saved_runs.keep(lab(), g.student, run_id, request.form)
    return done(".index", _("The run is saved. You can attach it to an answer in words."))


@blueprint.post("/runs/<run_id>/forget")
def forget_run(run_id: str) -> ResponseReturnValue:
    saved_runs.forget(lab().database, g.student, run_id)
    return done(".index")
