"""Write, preview and print an assignment."""

from flask import g, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from webapp.classroom import answering, assignments, courses, limits, marking, students, variants
from webapp.classroom.access import load
from webapp.classroom.times import Schedule
from webapp.exercises.kinds.trace import why_not_by_hand
from webapp.store.assignments import Assignment, Question
from webapp.store.courses import Course
from webapp.web.context import lab
from webapp.web.pages.portal.answers import PREFIX, typed_answer
from webapp.web.pages.teach.routing import blueprint
from webapp.web.posting import done, shown_on


@blueprint.get("/courses/<course>/assignments")
def new_assignment(course: Course) -> str:
    return render_template("teach/new_assignment.html", course=course)


@blueprint.post("/courses/<course>/assignments")
@shown_on(new_assignment)
def create_assignment(course: Course) -> ResponseReturnValue:
    return done(".assignment", assignment=assignments.create(lab().database, course, request.form).id)


@blueprint.get("/assignments/<assignment>", endpoint="assignment")
def show_assignment(assignment: Assignment) -> str:
    return render_template(
        "teach/assignment.html",
        assignment=assignment,
        schedule=Schedule.of(assignment),
        stored=assignments.as_typed(assignment),
        questions=assignments.questions(lab().database, assignment),
        kinds=assignments.QUESTION_KINDS,
    )


@blueprint.post("/assignments/<assignment>")
@shown_on(show_assignment)
def change_assignment(assignment: Assignment) -> ResponseReturnValue:
    assignments.change(lab().database, g.instructor, assignment, request.form)
    return done(".assignment", _("Saved."), assignment=assignment.id)


@blueprint.post("/assignments/<assignment>/publish")
@shown_on(show_assignment)
def publish(assignment: Assignment) -> ResponseReturnValue:
    assignments.publish(lab().database, assignment, request.form.get("published") == "yes")
    return done(".assignment", assignment=assignment.id)


@blueprint.post("/assignments/<assignment>/delete")
def delete_assignment(assignment: Assignment) -> ResponseReturnValue:
    assignments.delete(lab().database, assignment)
    return done(".course", _("Deleted."), course=assignment.course_id)


def _back_to(question: Question) -> ResponseReturnValue:
    return done(".assignment", assignment=question.assignment_id, _anchor=f"question-{question.id}")


@blueprint.post("/assignments/<assignment>/questions")
@shown_on(show_assignment)
def add_question(assignment: Assignment) -> ResponseReturnValue:
    return _back_to(assignments.add_question(lab().database, assignment, request.form))


@blueprint.post("/questions/<question>")
@shown_on(show_assignment)
def change_question(question: Question) -> ResponseReturnValue:
    assignments.change_question(lab().database, g.instructor, question, request.form)
    return _back_to(question)


@blueprint.post("/questions/<question>/up")
def move_question_up(question: Question) -> ResponseReturnValue:
    assignments.move_question_up(lab().database, question)
    return _back_to(question)


@blueprint.post("/questions/<question>/void")
def void_question(question: Question) -> ResponseReturnValue:
    marking.void(lab().database, g.instructor, question, request.form.get("voided") == "yes")
    return _back_to(question)


@blueprint.post("/questions/<question>/delete")
@shown_on(show_assignment)
def delete_question(question: Question) -> ResponseReturnValue:
    assignments.delete_question(lab().database, question)
    return done(".assignment", _("Deleted."), assignment=question.assignment_id)


@blueprint.get("/assign/<run_id>")
def assign(run_id: str) -> str:
    database = lab().database
    current = [course for course, _size in courses.taught_by(database, g.instructor) if not course.archived]
    return render_template(
        "teach/assign.html",
        run_id=run_id,
        obstacle=why_not_by_hand(lab().links.open_run(run_id)),
        choices=[one for course in current for one in reversed(assignments.of_course(database, course))],
    )


@blueprint.post("/assign/<run_id>")
@shown_on(assign)
def assign_run(run_id: str) -> ResponseReturnValue:
    assignment = load(lab().database, g.instructor, Assignment, request.form.get("assignment", ""))
    return _back_to(assignments.add_run(lab(), assignment, run_id, request.form))


@blueprint.route("/questions/<question>/preview", methods=["GET", "POST"])
def preview(question: Question) -> str:
    """The student's page for a variant of nobody's. Answers are marked, and nothing is stored."""
    seed = request.args.get("seed", variants.new_seed(), type=int)
    variant = variants.deal(question, seed)
    answer = variant.answer_from(typed_answer())
    return render_template(
        "teach/preview.html",
        question=question,
        questions=assignments.questions(lab().database, question.assignment),
        seed=seed,
        variant=variant,
        answer=answer,
        grade=variant.grade(answer) if answer else None,
        prefix=PREFIX,
    )


@blueprint.get("/assignments/<assignment>/papers")
def papers(assignment: Assignment) -> str:
    database, size = lab().database, limits.PRINTED_STUDENTS
    everyone = students.of_course(database, assignment.course)
    start = max(0, request.args.get("from", 1, type=int) - 1)
    batch = everyone[start : start + size]
    questions = [question for question in assignments.questions(database, assignment) if not question.voided]
    works = answering.works_for(database, batch, questions)
    return render_template(
        "teach/papers.html",
        assignment=assignment,
        is_key="key" in request.args,
        batches=[(first + 1, min(first + size, len(everyone))) for first in range(0, len(everyone), size)],
        start=start + 1,
        papers=[
            (student, [(one, variants.restore(works[student.id, one.id].variant)) for one in questions])
            for student in batch
        ],
    )
