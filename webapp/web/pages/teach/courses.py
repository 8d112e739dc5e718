"""An instructor's courses, their settings and their gradebooks."""

from flask import Response, g, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from webapp.classroom import assignments, courses, times
from webapp.classroom.exports import export
from webapp.classroom.gradebook import Gradebook, Layout
from webapp.store.courses import Course
from webapp.tables.writing import csv_chunks
from webapp.web.context import is_htmx, lab
from webapp.web.network import public_urls
from webapp.web.pages.teach.routing import blueprint, download
from webapp.web.posting import done, shown_on


@blueprint.get("/")
def index() -> str:
    taught = courses.taught_by(lab().database, g.instructor)
    return render_template("teach/index.html", courses=taught, zones=times.zones())


@blueprint.post("/courses")
@shown_on(index)
def create_course() -> ResponseReturnValue:
    return done(".course", course=courses.create(lab().database, g.instructor, request.form).id)


@blueprint.get("/courses/<course>", endpoint="course")
def show_course(course: Course) -> str:
    return render_template(
        "teach/course.html",
        course=course,
        assignments=[(one, times.Schedule.of(one)) for one in assignments.of_course(lab().database, course)],
        addresses=public_urls("portal.join"),
        joined=courses.count_joined(lab().database, course),
    )


@blueprint.get("/courses/<course>/projector")
def projector(course: Course) -> str:
    joined = courses.count_joined(lab().database, course)
    if is_htmx():
        return render_template("teach/_joined.html", joined=joined)
    addresses = public_urls("portal.join")
    addresses.sort(key=lambda address: address != request.args.get("address"))
    return render_template("teach/projector.html", course=course, addresses=addresses, joined=joined)


@blueprint.get("/courses/<course>/gradebook")
def gradebook(course: Course) -> str:
    return render_template("teach/gradebook.html", course=course, gradebook=Gradebook.of(lab().database, course))


@blueprint.get("/courses/<course>/gradebook/<any(moodle, canvas):layout>.csv")
def gradebook_csv(course: Course, layout: str) -> Response:
    rows = Gradebook.of(lab().database, course).rows(Layout(layout))
    return download(csv_chunks(rows), course.name, f"{layout}.csv", "text/csv")


@blueprint.get("/courses/<course>/export")
def export_course(course: Course) -> Response:
    return download(export(lab().database, course), course.name, "course.json", "application/json")


@blueprint.get("/courses/<course>/settings")
def settings(course: Course) -> str:
    return render_template("teach/settings.html", course=course, zones=times.zones())


@blueprint.post("/courses/<course>/settings")
@shown_on(settings)
def change_course(course: Course) -> ResponseReturnValue:
    courses.change(lab().database, course, request.form)
    return done(".settings", _("Saved."), course=course.id)


@blueprint.post("/courses/<course>/join-code")
def renew_join_code(course: Course) -> ResponseReturnValue:
    courses.renew_join_code(lab().database, course)
    return done(".course", _("The course has a new code. Those who have joined stay signed in."), course=course.id)


@blueprint.post("/courses/<course>/archive")
def archive_course(course: Course) -> ResponseReturnValue:
    courses.archive(lab().database, course, request.form.get("archived") == "yes")
    return done(".settings", course=course.id)


@blueprint.post("/courses/<course>/copy")
@shown_on(settings)
def copy_course(course: Course) -> ResponseReturnValue:
    copy = courses.copy(lab().database, course, request.form)
    return done(".course", _("This is the copy. Give its assignments their dates, then publish them."), course=copy.id)


@blueprint.post("/courses/<course>/delete")
@shown_on(settings)
def delete_course(course: Course) -> ResponseReturnValue:
    courses.delete(lab().database, course, request.form)
    return done(".index", _("Deleted."))
