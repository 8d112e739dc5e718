"""Every route in every role. The routes come from the URL map, so a new one cannot be left out."""

from datetime import timedelta

import pytest
from sqlalchemy import select

from tests.classroom.school import text
from webapp.classroom import exams
from webapp.classroom.exams import ExamSwitch
from webapp.store.base import Base, now
from webapp.store.coursework import Attempt

STUDENTS = {"student", "classmate", "other course's student"}
INSTRUCTORS = {"owner", "other instructor"}
EVERYBODY = {"stranger"} | STUDENTS | INSTRUCTORS
CLASS, OWNER = {"student", "classmate"}, {"owner"}

# Who gets past each endpoint's guard, with every ID in the URL being of the owner's course.
ALLOWED = {
    f"{blueprint}.{view}": roles
    for blueprint, roles, views in [
        ("portal", EVERYBODY, "index join enrol login sign_in"),
        ("portal", STUDENTS, "hide_code name_run save_run forget_run renew_code logout"),
        ("portal", CLASS, "assignment question submit save_draft"),
        ("teach", EVERYBODY, "login sign_in setup invite register"),
        ("teach", INSTRUCTORS, "index create_course account change_password invite_colleague assign assign_run"),
        ("teach", INSTRUCTORS, "exam start_exam end_exam logout"),
        ("teach", OWNER, "course projector gradebook gradebook_csv export_course settings change_course"),
        ("teach", OWNER, "renew_join_code archive_course copy_course delete_course roster import_roster add_student"),
        ("teach", OWNER, "student change_student renew_personal_code give_time merge_student export_student"),
        ("teach", OWNER, "delete_student new_assignment create_assignment assignment change_assignment publish"),
        ("teach", OWNER, "delete_assignment add_question change_question move_question_up void_question"),
        ("teach", OWNER, "delete_question preview papers board attempt record change_mark marking mark_paper"),
    ]
    for view in views.split()
}
SECRET = "Only the first student wrote this."


@pytest.fixture
def cast(school):
    colleague = school.register("colleague", school.invitation())
    return {
        "stranger": school.new_client(),
        "student": school.join(1),
        "classmate": school.join(2),
        "other course's student": school.join(3, school.new_course(colleague)),
        "owner": school.owner,
        "other instructor": colleague,
    }


@pytest.fixture
def routes(app, school, cast):
    """(endpoint, method, URL) for the whole server."""
    school.submit(cast["student"], {"text": SECRET}, school.words)
    school.variant(cast["classmate"], school.words)
    values = {
        "course": school.course.id,
        "assignment": school.assignment,
        "question": school.words,
        "student": cast["student"].id,
        "attempt": school.database.scalar(select(Attempt.id)),
        "run_id": "example",
        "layout": "canvas",
    }
    found = []
    for rule in app.url_map.iter_rules():
        arguments = {name: values.get(name, _any_value(rule._converters.get(name))) for name in rule.arguments}
        url = rule.build(arguments | dict(rule.defaults or {}), append_unknown=False)[1]
        found += [(rule.endpoint, method, url) for method in sorted(rule.methods - {"HEAD", "OPTIONS"})]
    return found


def _any_value(converter):
    return min(getattr(converter, "items", [1]))


def is_classroom(url):
    return url.startswith(("/teach", "/portal"))


class Snapshot:
    """All the rows, to compare with and to go back to."""

    def __init__(self, database):
        self.database = database
        self.rows = self.read()

    def read(self):
        with self.database.read() as session:
            return {table: session.execute(select(table)).mappings().all() for table in Base.metadata.sorted_tables}

    def restore(self):
        with self.database.write() as session:
            for table in reversed(self.rows):
                session.execute(table.delete())
            for table, rows in self.rows.items():
                if rows:
                    session.execute(table.insert(), [dict(row) for row in rows])


def test_every_classroom_route_is_in_the_table(app):
    assert {rule.endpoint for rule in app.url_map.iter_rules() if is_classroom(rule.rule)} == set(ALLOWED)


def test_each_role_gets_exactly_its_own_routes(school, cast, routes):
    snapshot = Snapshot(school.database)
    mine = [route for route in routes if is_classroom(route[2])]
    form = {"into": cast["classmate"].id, "assignment": school.assignment}

    def ask(role, method, url):
        client, cookies = cast[role], dict(cast[role]._cookies)
        response = client.open(url, method=method, data=form if method == "POST" and role == "owner" else None)
        client._cookies = cookies  # signing out must not spoil the next route
        return response

    for endpoint, method, url in mine:
        for role in sorted(EVERYBODY - ALLOWED[endpoint]):
            response = ask(role, method, url)
            has_sign_in = role in (INSTRUCTORS if url.startswith("/teach") else STUDENTS)
            expected = (404, None) if has_sign_in else (303, f"/{url.split('/')[1]}/login")
            assert (response.status_code, response.location) == expected, (role, method, url)
    assert snapshot.read() == snapshot.rows

    for endpoint, method, url in mine:
        for role in sorted(ALLOWED[endpoint]):
            response = ask(role, method, url)
            if (endpoint, role) == ("teach.assign_run", "other instructor"):  # no assignment of theirs is named
                assert response.status_code == 404
                continue
            assert response.status_code in ((200,) if method == "GET" else (200, 303, 422)), (role, method, url)
            assert endpoint == "teach.logout" or "/login" not in (response.location or ""), (role, method, url)
            assert role in ("student", "owner") or SECRET not in response.text
            assert response.headers["Cache-Control"] == "no-store"
            if method == "POST" and response.status_code != 422:
                snapshot.restore()


def test_junk_in_every_field_is_never_a_server_error(school, cast, routes):
    names = (
        "ticket name login password current code number email title instructions attempts keep opens_at due_at "
        "solutions_at kind prompt points comment seen minutes time_zone copy_name confirmation rows into assignment "
        "typed_at answer-text"
    )
    for _, method, url in routes:
        if method == "POST" and is_classroom(url) and not url.endswith(("logout", "/code", "delete")):
            client = cast["owner" if url.startswith("/teach") else "student"]
            for junk in ("\0<b>²", "9" * 5000):
                assert client.post(url, data=dict.fromkeys(names.split(), junk)).status_code < 500, url
    assert "<b>" not in school.owner.get(f"{school.url}/students").text


def test_no_classroom_form_is_taken_without_its_token(school, routes):
    del school.owner.environ_base["HTTP_X_CSRFTOKEN"]
    posts = [url for _, method, url in routes if method == "POST" and is_classroom(url)]
    assert {school.owner.post(url).status_code for url in posts} == {400}


def test_an_exam_closes_every_other_route_to_all_but_instructors(school, cast, routes):
    lab_routes = [(m, url) for endpoint, m, url in routes if not is_classroom(url) and endpoint != "static"]
    lab_routes.remove(("GET", "/healthz"))
    assert {("GET", "/"), ("GET", "/r/example"), ("POST", "/api/runs")} <= set(lab_routes)
    school.owner.post("/teach/exam", data={"minutes": "30"})
    for method, url in lab_routes:
        for role, client in cast.items():
            response = client.open(url, method=method)
            is_closed = response.status_code == 403 and "closed for an exam" in response.text
            assert is_closed == (role not in INSTRUCTORS or url.startswith("/api/")), (role, method, url)
    assert cast["student"].get("/r/example?step=1", headers={"HX-Request": "true"}).status_code == 403
    for url in ("/healthz", "/static/css/base.css", "/portal/", f"/portal/questions/{school.trace}"):
        with cast["student"].get(url) as response:
            assert response.status_code == 200


def test_an_exam_names_who_set_it_and_ends_by_itself(school, cast, monkeypatch):
    school.owner.post("/teach/exam", data={"minutes": "30"})
    colleague = cast["other instructor"]
    assert "Instructor owner has closed the lab for an exam, for 30 more" in text(colleague.get("/teach/"))
    colleague.post("/teach/exam/end")
    assert cast["stranger"].get("/").status_code == 403
    assert ExamSwitch(school.database).closed_until(), "another process sees it too"
    monkeypatch.setattr(exams, "now", lambda: now() + timedelta(minutes=31))
    assert cast["stranger"].get("/").status_code == 200


def test_two_ids_in_one_address_must_be_of_one_course(school):
    elsewhere = school.join(1, school.new_course(school.owner))
    assert school.owner.get(f"/teach/questions/{school.trace}/students/{elsewhere.id}").status_code == 404
