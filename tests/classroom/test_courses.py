import csv
import io

import openpyxl
from sqlalchemy import func, select

from tests.classroom.school import ASSIGNMENT, created, page, text
from webapp.classroom import assignments
from webapp.store.assignments import Assignment
from webapp.store.base import Base
from webapp.store.courses import Course


def gradebook(school, layout):
    return list(
        csv.reader(io.StringIO(school.owner.get(f"{school.url}/gradebook/{layout}.csv").data.decode("utf-8-sig")))
    )


def test_the_gradebook_has_each_systems_columns_and_names_stay_text(school):
    roster = (
        'Student,ID,SIS User ID,SIS Login ID,Section\n  Points Possible,,,,\n"=1+1, Ñ",71,007,s7,A\nOther,72,8,s8,A\n'
    )
    created(school.owner.post(f"{school.url}/roster", data={"file": (io.BytesIO(roster.encode("cp1252")), "list.csv")}))
    student = school.join(7)
    school.submit(student, school.variant(student).right_answer())
    assert gradebook(school, "canvas") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Lab 1"],
        ["Points Possible", "", "", "", "", "15"],
        ["'=1+1, Ñ", "71", "007", "s7", "A", "10"],
        ["Other", "72", "8", "s8", "A", ""],
    ]
    assert gradebook(school, "moodle")[:2] == [
        ["Full name", "ID number", "Email address", "Lab 1"],
        ["'=1+1, Ñ", "007", "", "10"],
    ]


def test_no_row_or_title_can_mislead_an_importer(school):
    for number, name, email in [(1, "A", "a@x.example"), (2, "Points Possible", "")]:
        school.owner.post(f"{school.url}/students", data={"name": name, "number": number, "email": email})
    school.owner.post(
        f"/teach/assignments/{school.assignment}", data=ASSIGNMENT | {"title": "Final Grade; by hand (2)"}
    )
    assert gradebook(school, "moodle")[1:] == [
        ["A", "1", "a@x.example", "-"],
        ["Points Possible", "2", "no address for 2", "-"],
    ]
    canvas = school.owner.get(f"{school.url}/gradebook/canvas.csv").text
    assert canvas.startswith('\ufeffStudent,ID,SIS User ID,SIS Login ID,Section,"Final grade, by hand [2]"')
    assert canvas.count("Points Possible") == 1


def test_a_workbook_is_a_roster_too(school):
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["Grupo A"], [], ["Código", "Nombre"], [1094000123, "Student 1"]):
        workbook.active.append(row)
    workbook.save(file)
    created(school.owner.post(f"{school.url}/roster", data={"file": (io.BytesIO(file.getvalue()), "list.xlsx")}))
    assert [(student.name, student.number) for student in school.students()] == [("Student 1", "1094000123")]


def test_times_are_typed_and_shown_in_the_courses_zone(school):
    url = f"/teach/assignments/{school.assignment}"
    created(school.owner.post(url, data=ASSIGNMENT | {"due_at": "2090-03-15T23:30"}))
    assert school.get(Assignment, school.assignment).due_at.isoformat() == "2090-03-16T04:30:00+00:00"
    assert "15 Mar 2090, 23:30" in text(school.join(1).get("/portal/"))
    wrong = {"title": "Kept", "attempts": "0", "due_at": "2090-03-15T23:30", "solutions_at": "2090-03-15T23:00"}
    refused = page(school.owner.post(url, data=ASSIGNMENT | wrong))
    assert [field["name"] for field in refused.select("[aria-invalid]")] == ["attempts", "solutions_at"]
    assert refused.select_one("[name=title]")["value"] == "Kept"
    assert refused.select_one(".tabs [aria-current]").text == "Questions"


def test_questions_move_and_close_ranks(school):
    third = school.add_question("weights")
    school.owner.post(f"/teach/questions/{third}/up")
    school.owner.post(f"/teach/questions/{school.trace}/delete")
    assert [(question.position, question.id) for question in school.questions()] == [(1, third), (2, school.words)]


def test_a_copy_has_the_questions_but_no_students_or_dates(school):
    school.join(1)
    school.schedule(due_at=5)
    copy = school.get(Course, created(school.owner.post(f"{school.url}/copy", data={"copy_name": "Next term"})))
    (assignment,) = assignments.of_course(school.database, copy)
    assert (assignment.title, assignment.due_at, assignment.published) == ("Lab 1", None, False)
    assert [question.kind for question in assignments.questions(school.database, assignment)] == ["trace", "open"]
    assert not school.students(copy) and copy.join_code != school.course.join_code
    assert len(school.questions()) == 2


def test_an_archived_course_can_be_read_but_not_answered(school):
    student = school.join(1)
    school.submit(student, school.variant(student).right_answer())
    school.owner.post(f"{school.url}/archive", data={"archived": "yes"})
    assert (school.save(student, {"a": "1"}), school.mark(student)) == (409, "10 / 10")


def test_exports_hold_the_work_and_no_code_and_deleting_leaves_nothing(school):
    first, second = school.join(1), school.join(2)
    for student in (first, second):
        school.submit(student, {"text": f"Words of {student.id}"}, school.words)
        school.owner.post(f"/teach/questions/{school.words}/students/{student.id}", data={"points": "4"})
        student.post("/portal/runs/example", data={"title": "OR"})
    whole, one = school.owner.get(f"{school.url}/export"), school.owner.get(f"/teach/students/{first.id}/export")
    assert [student["marks"][0]["total"] for student in whole.json["students"]] == [400, 400]
    assert one.json["students"][0]["attempts"][0]["answer"] == {"text": f"Words of {first.id}"}
    assert second.id not in one.text and "seed" not in one.text
    assert school.course.join_code not in whole.text and "digest" not in whole.text

    school.owner.post(f"/teach/students/{first.id}/delete")
    assert first.id not in school.owner.get(f"{school.url}/export").text
    assert school.owner.post(f"{school.url}/delete", data={"confirmation": "another"}).status_code == 422
    created(school.owner.post(f"{school.url}/delete", data={"confirmation": "neural networks"}))
    counts = {
        name: school.database.scalar(select(func.count()).select_from(t)) for name, t in Base.metadata.tables.items()
    }
    assert {name for name, count in counts.items() if count} == {"instructors", "sign_ins", "server_values", "counters"}


def test_every_link_and_form_keeps_a_path_prefix(school):
    student = school.join(1)
    visits = [(school.owner, url) for url in (school.url, f"/teach/assignments/{school.assignment}/board")]
    for client, url in [*visits, (student, "/portal/"), (student, f"/portal/questions/{school.trace}")]:
        shown = page(client.get(url, base_url="http://localhost/lab/"))
        names = ("href", "src", "action", "hx-get", "data-draft")
        paths = [tag[name] for name in names for tag in shown.select(f"[{name}^='/']")]
        assert paths and all(path.startswith("/lab/") for path in paths)
    refused = school.owner.post("/teach/courses", base_url="http://localhost/lab/")
    assert page(refused).select("[aria-invalid]")
