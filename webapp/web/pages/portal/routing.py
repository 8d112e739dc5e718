"""The blueprint behind its guard, and what the templates of the portal and of /teach use."""

from datetime import datetime

from flask import Blueprint

from webapp.classroom import codes, limits, marks, times, variants
from webapp.store.courses import Course, Student
from webapp.web import access, posting
from webapp.web.languages import language

blueprint = Blueprint("portal", __name__, url_prefix="/portal")
access.guard(blueprint, Student, public=("index", "join", "enrol", "login", "sign_in"))

for function in (posting.form_state, access.signed_in_instructor, access.signed_in_student):
    blueprint.add_app_template_global(function)
blueprint.add_app_template_global(lambda: limits, "classroom_limits")
blueprint.add_app_template_filter(marks.written, "points")
blueprint.add_app_template_filter(codes.grouped, "code")
blueprint.add_app_template_filter(variants.title_of, "question_title")
blueprint.add_app_template_filter(times.for_a_field, "time_field")


@blueprint.app_template_filter()
def course_time(moment: datetime, course: Course, seconds: bool = False) -> str:
    return times.in_words(moment, course.time_zone, language(), seconds=seconds)
