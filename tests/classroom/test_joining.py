import socket
from functools import partial
from types import SimpleNamespace

import psutil

from tests.classroom.school import page, text


def is_signed_in(client):
    return client.get("/portal/runs/example").status_code == 200


def test_typing_a_classmates_number_takes_nothing_over(school, client):
    school.join("00123")
    for number in ("00123", "123", " 1-2-3 "):
        refused = client.post("/portal/join", data=school.join_form("00123") | {"number": number})
        assert "already joined" in text(refused, ".error")
    assert not is_signed_in(client)


def test_a_personal_code_signs_in_however_it_is_typed_until_it_is_renewed(school, new_client):
    student, laptop = school.join(1), new_client()
    laptop.post("/portal/login", data={"code": student.code.lower().replace("-", " ")})
    assert is_signed_in(laptop)
    renewed = school.owner.post(f"/teach/students/{student.id}/code", follow_redirects=True)
    assert not is_signed_in(student) and not is_signed_in(laptop)
    assert laptop.post("/portal/login", data={"code": student.code}).status_code == 422
    laptop.post("/portal/login", data={"code": page(renewed).select_one("#personal-code")["value"]})
    assert is_signed_in(laptop)


def test_a_student_who_renews_their_code_stays_signed_in_on_that_device_alone(school, client):
    student = school.join(1)
    client.post("/portal/login", data={"code": student.code})
    assert (
        page(student.post("/portal/code", follow_redirects=True)).select_one("#personal-code")["value"] != student.code
    )
    assert (is_signed_in(student), is_signed_in(client)) == (True, False)


def test_a_double_click_joins_once_and_either_answer_has_the_code(school, new_client, at_once):
    first, second = new_client(), new_client()
    first.get("/portal/join")
    second.set_cookie("perceptron_lab", first.get_cookie("perceptron_lab").value)
    join = {"data": school.join_form(1), "follow_redirects": True}
    answers = at_once(*(partial(client.post, "/portal/join", **join) for client in (first, second)))
    answers.append(first.post("/portal/join", **join))
    assert len({page(answer).select_one("#personal-code")["value"] for answer in answers}) == 1
    assert len(school.students()) == 1


def test_after_a_lost_answer_the_browser_joins_as_whoever_is_typed(school, client):
    client.get("/portal/join")
    before = client.get_cookie("perceptron_lab").value
    for number in (1, 2):
        client.set_cookie("perceptron_lab", before)
        client.delete_cookie("perceptron_lab_student")
        assert f"Student {number}" in text(
            client.post("/portal/join", data=school.join_form(number), follow_redirects=True)
        )


def test_of_several_who_race_for_a_number_one_gets_it(school, new_client, at_once):
    responses = at_once(*(partial(new_client().post, "/portal/join", data=school.join_form(1)) for _ in range(4)))
    assert sorted(response.status_code for response in responses) == [303, 422, 422, 422]


def test_the_next_person_at_a_shared_computer_gets_nothing_of_the_last(school):
    computer = school.join(1)
    computer.post("/portal/logout")
    assert computer.post("/portal/join", data=school.join_form(1)).status_code == 422
    welcome = computer.post("/portal/join", data=school.join_form(2), follow_redirects=True)
    assert "Student 2" in text(welcome) and computer.code not in welcome.text


def test_with_a_roster_only_its_numbers_join_and_they_keep_its_names(school, client):
    school.join(9)
    school.owner.post(f"{school.url}/roster", data={"rows": "Código\tNombre\n0042\tListed Student\n"})
    assert "not on the course’s roster" in text(client.post("/portal/join", data=school.join_form(43)))
    assert "Listed Student · 0042" in text(school.join(42).get("/portal/"))
    roster = text(school.owner.get(f"{school.url}/students"))
    assert "as “Student 42”" in roster and "Student 9 Not on the roster" in roster


def test_merging_moves_the_work_and_the_code_to_the_roster_entry(school):
    wrong = school.join(24)
    school.submit(wrong, school.variant(wrong).right_answer())
    school.owner.post(f"{school.url}/students", data={"name": "Listed Student", "number": "42"})
    right = next(student for student in school.students() if student.number == "42")
    school.owner.post(f"/teach/students/{wrong.id}/merge", data={"into": right.id})
    wrong.post("/portal/login", data={"code": wrong.code})
    assert [student.number for student in school.students()] == ["42"]
    assert school.mark(wrong) == "10 / 10"


def test_merging_two_who_both_worked_keeps_every_attempt_with_its_variant(school):
    first, second = school.join(1), school.join(2)
    school.submit(second, school.variant(second).wrong_answer())
    school.submit(first, school.variant(first).right_answer())
    school.owner.post(f"/teach/students/{first.id}/merge", data={"into": second.id})
    assert school.mark(first) == school.mark(second) == "10 / 10", "both browsers stay signed in"
    assert len(page(second.get(f"/portal/questions/{school.trace}")).select("#history > ol > li")) == 2


def test_an_instructor_who_tries_the_portal_finds_the_way_back(school):
    portal = school.owner.post("/portal/join", data=school.join_form(1), follow_redirects=True)
    assert page(portal).select("main a[href='/teach/']")


def test_an_old_or_closed_course_code_lets_nobody_in(school, client):
    school.owner.post(f"{school.url}/settings", data={"name": "Course", "time_zone": "UTC"})
    assert "not taking new students" in text(client.post("/portal/join", data=school.join_form(1)))
    school.owner.post(f"{school.url}/join-code")
    assert "No course has this code" in text(client.post("/portal/join", data=school.join_form(1)))


def test_the_projector_shows_an_address_that_phones_can_reach(school, monkeypatch, configure):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.20"}
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=at)] for name, at in cards.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: dict.fromkeys(cards, SimpleNamespace(isup=True)))
    projector = partial(school.owner.get, f"{school.url}/projector", base_url="http://localhost:8000")
    configure(listen="0.0.0.0")
    assert text(projector(), ".address") == "http://192.168.1.20:8000/portal/join"
    configure(listen="127.0.0.1")
    assert "--host 0.0.0.0" in text(projector()) and not page(projector()).select(".qr")
    configure(public_url="https://school.example/lab")
    assert text(projector(), ".address") == "https://school.example/lab/portal/join"
