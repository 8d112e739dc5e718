"""Who is asking, and the guard that stands before the instructors' and the students' pages."""

from collections.abc import Collection
from datetime import timedelta

from flask import Blueprint, Response, after_this_request, g, request, session, url_for
from werkzeug.wrappers import Response as AnyResponse

from webapp.classroom import limits, sign_ins
from webapp.classroom.access import Owned, course_of, load
from webapp.lab.links import NotFound
from webapp.store.accounts import Instructor
from webapp.store.assignments import Assignment, Question
from webapp.store.courses import Course, Student
from webapp.store.coursework import Attempt
from webapp.web.context import lab
from webapp.web.network import is_fit_for_passwords
from webapp.web.responses import go_to

Role = type[Instructor] | type[Student]

_COOKIES: dict[Role, tuple[str, timedelta]] = {
    Instructor: ("perceptron_lab_instructor", limits.INSTRUCTOR_SIGN_IN),
    Student: ("perceptron_lab_student", limits.STUDENT_SIGN_IN),
}
_URL_PARTS: dict[str, type[Owned]] = {
    "course": Course,
    "assignment": Assignment,
    "question": Question,
    "student": Student,
    "attempt": Attempt,
}


def _token(role: Role) -> str | None:
    return request.cookies.get(_COOKIES[role][0])


def signed_in_instructor() -> Instructor | None:
    if "instructor" not in g:
        token = _token(Instructor)
        g.instructor = sign_ins.instructor(lab().database, token) if token and is_fit_for_passwords() else None
    return g.instructor  # type: ignore[no-any-return]


def signed_in_student() -> Student | None:
    if "student" not in g:
        token = _token(Student)
        g.student = sign_ins.student(lab().database, token) if token else None
    return g.student  # type: ignore[no-any-return]


def is_coursework() -> bool:
    """Whether what this request stores is exempt from the cap on anonymous storage."""
    student = signed_in_student()
    return bool(student and not student.course.archived) or signed_in_instructor() is not None


def remember(name: str, value: str, life: timedelta) -> None:
    """A cookie that outlasts the browser's session, as it must a dead battery."""

    @after_this_request
    def set_cookie(response: Response) -> Response:
        path = request.script_root or "/"
        response.set_cookie(name, value, life, path=path, secure=request.is_secure, httponly=True, samesite="Lax")
        return response


def sign_in(role: Role, token: str) -> None:
    name, life = _COOKIES[role]
    remember(name, token, life)


def sign_out(role: Role) -> None:
    sign_ins.end(lab().database, _token(role) or "")
    remember(_COOKIES[role][0], "", timedelta(0))
    for name in set(session) - {"csrf_token"}:  # the next person may sit at the same computer
        del session[name]


def guard(blueprint: Blueprint, role: Role, public: Collection[str]) -> None:
    """Only this role gets past the `public` views. In place of each ID in its URL, a view gets the checked object."""

    @blueprint.before_request
    def check() -> AnyResponse | None:
        if (request.endpoint or "").rpartition(".")[2] in public:
            return None
        viewer = signed_in_instructor() if role is Instructor else signed_in_student()
        if viewer is None:
            return go_to(url_for(".login"))
        arguments = request.view_args or {}
        things = {
            part: load(lab().database, viewer, model, arguments[part])
            for part, model in _URL_PARTS.items()
            if part in arguments
        }
        if len({course_of(thing).id for thing in things.values()}) > 1:
            raise NotFound.of("no_such_page")
        arguments.update(things)
        return None

    @blueprint.after_request
    def keep_out_of_caches(response: Response) -> Response:
        response.headers["Cache-Control"] = "no-store"
        return response
