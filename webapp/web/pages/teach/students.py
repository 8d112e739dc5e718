"""A course's roster, and one student's page."""

from flask import Response, flash, g, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from webapp.classroom import codes, joining, limits, marking, saved_runs, students
from webapp.classroom.access import load
from webapp.classroom.exports import export
from webapp.classroom.results import published_results
from webapp.store.assignments import Assignment
from webapp.store.courses import Course, Student
from webapp.text.messages import say
from webapp.web.context import lab
from webapp.web.languages import language
from webapp.web.pages.teach.routing import blueprint, download
from webapp.web.posting import done, shown_on


@blueprint.get("/courses/<course>/students")
def roster(course: Course) -> str:
    return render_template("teach/roster.html", course=course, students=students.of_course(lab().database, course))


@blueprint.post("/courses/<course>/roster")
@shown_on(roster)
def import_roster(course: Course) -> ResponseReturnValue:
    file = request.files.get("file")
    content = file.read(limits.ROSTER_BYTES + 1) if file else request.form.get("rows", "")
    imported, *notes = students.import_roster(lab(), course, content)
    flash(" ".join(say(note, language()) for note in notes), "caution")
    return done(".roster", say(imported, language()), course=course.id)


@blueprint.post("/courses/<course>/students")
@shown_on(roster)
def add_student(course: Course) -> ResponseReturnValue:
    students.put(lab().database, course, request.form)
    return done(".roster", _("Saved."), course=course.id)


@blueprint.get("/students/<student>", endpoint="student")
def show_student(student: Student) -> str:
    database = lab().database
    return render_template(
        "teach/student.html",
        student=student,
        course=student.course,
        coursework=published_results(database, student.course, student),
        runs=saved_runs.of_student(database, student),
        others=[other for other in students.of_course(database, student.course) if other.id != student.id],
    )


@blueprint.post("/students/<student>")
@shown_on(show_student)
def change_student(student: Student) -> ResponseReturnValue:
    students.put(lab().database, student.course, request.form, student)
    return done(".student", _("Saved."), student=student.id)


@blueprint.post("/students/<student>/code")
def renew_personal_code(student: Student) -> ResponseReturnValue:
    flash(codes.grouped(joining.renew_code(lab().database, student)), "secret")
    return done(".student", student=student.id)


@blueprint.post("/students/<student>/time/<assignment>")
@shown_on(show_student)
def give_time(student: Student, assignment: Assignment) -> ResponseReturnValue:
    marking.give_time(lab().database, g.instructor, student, assignment, request.form)
    return done(".student", _("Saved."), student=student.id)


@blueprint.post("/students/<student>/merge")
@shown_on(show_student)
def merge_student(student: Student) -> ResponseReturnValue:
    right = load(lab().database, g.instructor, Student, request.form.get("into", ""))
    students.merge(lab().database, student, right)
    return done(".student", _("The two entries are now this one."), student=right.id)


@blueprint.get("/students/<student>/export")
def export_student(student: Student) -> Response:
    return download(export(lab().database, student.course, student), student.name, "student.json", "application/json")


@blueprint.post("/students/<student>/delete")
def delete_student(student: Student) -> ResponseReturnValue:
    students.remove(lab().database, student)
    return done(".roster", _("Deleted."), course=student.course_id)
