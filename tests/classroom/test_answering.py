from datetime import timedelta
from functools import partial

import pytest
from sqlalchemy import event, func, select

from tests.classroom.school import ASSIGNMENT, created, fields, page, text
from webapp.classroom import board, times, variants
from webapp.exercises.kinds.trace import Trace
from webapp.exercises.registry import KINDS
from webapp.store.base import now
from webapp.store.coursework import Attempt, Work


@pytest.fixture
def student(school):
    return school.join(1)


def count_attempts(school):
    return school.database.scalar(select(func.count()).select_from(Attempt))


def test_every_kind_can_be_previewed_answered_compared_and_printed(school, student):
    for kind in KINDS:
        question = school.add_question(kind, "2,5")
        variant = school.variant(student, question)
        school.submit(student, variant.wrong_answer(), question)
        assert school.mark(student, question) != "2.5 / 2.5"
        assert text(school.submit(student, variant.right_answer(), question), "#mark") == "2.5 / 2.5"
        assert "A right answer" in text(school.owner.get(f"/teach/questions/{question}/students/{student.id}"))
        right = fields(KINDS[kind].generate(7).right_answer())
        assert "All correct" in text(school.owner.post(f"/teach/questions/{question}/preview?seed=7", data=right))
    assert count_attempts(school) == 2 * len(KINDS)
    for query in ("", "?key=1"):
        papers = page(school.owner.get(f"/teach/assignments/{school.assignment}/papers{query}"))
        assert len(papers.select(".handout .statement")) == len(KINDS) + 1


def test_paper_and_portal_show_one_variant_and_classmates_get_others(school):
    students = [school.join(number) for number in range(1, 4)]
    papers = page(school.owner.get(f"/teach/assignments/{school.assignment}/papers")).select(".handout .statement")
    assert text(school.owner.get(f"/teach/assignments/{school.assignment}/board"), "#count-not_started") == "3"
    on_screen = [page(one.get(f"/portal/questions/{school.trace}")).select_one(".statement") for one in students]
    assert papers == on_screen
    assert len({school.get(Work, (one.id, school.trace)).seed for one in students}) == 3


def test_submitting_the_same_answer_at_once_counts_once(school, student, new_client, at_once):
    answer, devices = school.variant(student).wrong_answer(), [new_client() for _ in range(3)]
    for device in devices:
        device.post("/portal/login", data={"code": student.code})
    responses = at_once(*(partial(school.submit, device, answer) for device in devices))
    assert {response.status_code for response in responses} == {200}
    assert count_attempts(school) == 1
    at_once(
        *(partial(school.submit, device, {"text": f"Answer {n}"}, school.words) for n, device in enumerate(devices))
    )
    assert count_attempts(school) == 1 + 2, "racing answers cannot pass the limit on attempts"


def test_a_blank_or_unreadable_answer_uses_no_attempt_and_is_not_lost(school, student):
    variant = school.variant(student)
    assert "no answer to submit" in text(school.submit(student, {}))
    refused = school.submit(student, variant.right_answer() | {variant.fields()[0]: "<b>x"})
    assert page(refused).select_one("[aria-invalid]")["value"] == "<b>x"
    assert count_attempts(school) == 0


def test_the_draft_typed_last_stays_whichever_arrives_last(school, student):
    school.variant(student, school.words)
    assert school.save(student, {"text": "later\0"}, school.words, typed_at=2000) == 204
    assert school.save(student, {"text": "earlier"}, school.words, typed_at=1000) == 204
    assert text(student.get(f"/portal/questions/{school.words}"), "textarea") == "later"


def test_a_draft_is_never_saved_under_whoever_signed_in_next(school, student):
    school.variant(student)
    student.id = school.join(2).id
    assert school.save(student, {"text": "mine"}) == 403


def test_an_autosave_takes_three_statements_and_no_transaction(school, student):
    school.variant(student)
    statements = []
    event.listen(school.database.engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    assert school.save(student, {"a": "1"}) == 204
    assert len([sql for sql in statements if "exams" not in sql]) == 3


def test_a_draft_counts_once_at_the_deadline_and_nothing_after_it(school, student, at_once):
    variant = school.variant(student)
    school.save(student, variant.right_answer())
    school.schedule(due_at=-1)
    assert school.save(student, variant.wrong_answer()) == 409
    at_once(partial(school.owner.get, f"{school.url}/gradebook"), partial(student.get, "/portal/"))
    late = school.submit(student, variant.wrong_answer())
    assert all(words in text(late) for words in ("is closed", "Was due", "Draft taken at the deadline"))
    assert (school.mark(student), count_attempts(school)) == ("10 / 10", 1)


def test_assignments_read_together_keep_their_own_deadlines_and_marks(school, student):
    classmate, first = school.join(2), school.assignment
    school.save(classmate, school.variant(classmate).right_answer())
    school.save(student, school.variant(student).right_answer())
    school.schedule(due_at=-1)
    until = times.for_a_field(now() + timedelta(hours=1), school.course.time_zone)
    created(school.owner.post(f"/teach/students/{student.id}/time/{first}", data={"due_at": until}))
    school.assignment = created(school.owner.post(f"{school.url}/assignments", data=ASSIGNMENT))
    question = school.add_question("weights", "3")
    school.owner.post(f"/teach/assignments/{school.assignment}/publish", data={"published": "yes"})
    school.save(student, school.variant(student, question).right_answer(), question)
    school.schedule(due_at=-1)
    rows = page(school.owner.get(f"{school.url}/gradebook")).select("tbody tr")
    assert [[cell.text for cell in row.select("td")] for row in rows] == [["1", "–", "3"], ["2", "10", "–"]]


def test_extra_time_is_for_one_student_and_holds_back_their_solution(school, student):
    classmate, variant = school.join(2), school.variant(student)
    school.schedule(due_at=-2, solutions_at=-1)
    until = times.for_a_field(now() + timedelta(hours=1), school.course.time_zone)
    created(school.owner.post(f"/teach/students/{student.id}/time/{school.assignment}", data={"due_at": until}))
    answered = school.submit(student, variant.right_answer())
    assert text(answered, "#mark") == "10 / 10" and "gave extra time" in text(answered)
    assert not page(answered).select("#solution")
    other = classmate.get(f"/portal/questions/{school.trace}")
    assert page(other).select("#solution") and "gave extra time" not in text(other)
    assert school.save(classmate, {"a": "1"}) == 409


def test_an_assignment_is_out_of_reach_until_it_opens(school, student):
    school.schedule(opens_at=5)
    assert "Not open yet" in text(student.get("/portal/"))
    assert student.get(f"/portal/questions/{school.trace}").status_code == 404
    school.owner.post(f"/teach/assignments/{school.assignment}/publish", data={"published": "no"})
    assert "Lab 1" not in text(student.get("/portal/"))


def test_no_seed_solution_or_link_shows_before_its_time(school, student, make_run):
    run_id = make_run(weights=[["1.5", "0.5", "1.5"]])["id"]
    assert page(school.owner.get(f"/r/{run_id}")).select(f"a[href='/teach/assign/{run_id}']")
    created(school.owner.post(f"/teach/assign/{run_id}", data={"assignment": school.assignment, "points": "1"}))
    question = school.questions()[-1].id
    variant = school.variant(student, question)
    school.submit(student, variant.wrong_answer(), question)
    secrets = [run_id, "1.5·1", 'id="solution"']
    urls = ["/portal/", f"/portal/assignments/{school.assignment}", f"/portal/questions/{question}"]

    def shown():
        seen = "".join(student.get(url).text for url in urls)
        assert str(school.get(Work, (student.id, question)).seed) not in seen
        return [secret for secret in secrets if secret in seen]

    assert shown() == []
    school.schedule(due_at=-2, solutions_at=5)
    assert shown() == []
    school.schedule(solutions_at=-1)
    assert shown() == secrets


def test_an_assigned_run_can_start_from_each_students_own_weights(school, lab):
    form = {"assignment": school.assignment, "points": "1", "varied": "on"}
    created(school.owner.post("/teach/assign/example", data=form))
    dealt = [variants.deal(school.questions()[-1], seed) for seed in range(20)]
    model = Trace.from_run(lab.links.open_run("example"))
    assert len({variant.start for variant in dealt}) >= 18
    assert {(variant.points, variant.run.epochs) for variant in dealt} == {(model.points, model.run.epochs)}


def test_a_later_release_changes_neither_a_variant_nor_a_mark(school, student, monkeypatch):
    school.submit(student, school.variant(student).right_answer())
    before = text(student.get(f"/portal/questions/{school.trace}"))
    monkeypatch.delattr(Trace, "generate")
    monkeypatch.delattr(Trace, "grade")
    assert text(student.get(f"/portal/questions/{school.trace}")) == before


def test_words_cite_saved_runs_and_are_marked_across_the_class(school, student):
    assert page(student.get("/")).select("a[href='/portal/runs/example']")
    student.post("/portal/runs/example", data={"title": "<i>OR</i>"})
    box = page(student.get(f"/portal/questions/{school.words}")).select_one("[type=checkbox]")
    school.submit(
        student, {"text": "<script>No line.", box["name"].removeprefix("answer-"): box["value"]}, school.words
    )
    assert "To be marked" in school.mark(student, school.words)
    papers = page(school.owner.get(f"/teach/questions/{school.words}/marking"))
    assert papers.select_one("a[href='/r/example']").text == "<i>OR</i>"
    assert papers.select_one(".note.written").text == "<script>No line."
    mark = partial(school.owner.post, f"/teach/questions/{school.words}/marking/{student.id}")
    assert "from 0 to 5" in text(mark(data={"points": "6"}))
    assert "answered again" in text(mark(data={"points": "4", "seen": "0"}))
    created(mark(data={"points": "4,5", "comment": "Say why.", "seen": "1"}))
    assert school.mark(student, school.words) == "4.5 / 5"


def test_both_sides_see_the_same_history(school, student):
    school.submit(student, school.variant(student).right_answer())
    question = f"/teach/questions/{school.trace}"
    for form in ({"points": "3", "comment": "Copied."}, {"points": "3", "comment": "Copied."}, {"comment": "Sorry."}):
        school.owner.post(f"{question}/students/{student.id}", data=form)
    school.owner.post(question, data={"points": "20", "prompt": "Explain."})
    school.owner.post(f"/teach/assignments/{school.assignment}", data=ASSIGNMENT | {"keep": "last"})
    assert school.mark(student) == "20 / 20"
    assert "Void it instead" in text(school.owner.post(f"{question}/delete"))
    school.owner.post(f"{question}/void", data={"voided": "yes"})
    assert text(student.get(f"/portal/assignments/{school.assignment}"), "#total") == "– / 5"
    pages = student.get(f"/portal/questions/{school.trace}"), school.owner.get(f"{question}/students/{student.id}")
    theirs, ours = (
        [line.text for line in page(one).select("#history li > p, #history li > * > summary")] for one in pages
    )
    assert theirs == ours
    said = [
        "voided",
        "last attempt count",
        "points to 20",
        "left the mark",
        "Sorry.",
        "mark to 3",
        "Copied.",
        "Attempt 1",
    ]
    assert all(words in line for words, line in zip(said, theirs, strict=True))


def test_the_board_shows_progress_and_habits_and_can_hide_names(school, monkeypatch):
    finished, failing, idle, _absent = (school.join(number) for number in (101, 102, 103, 104))
    school.submit(finished, school.variant(finished).right_answer())
    school.submit(finished, {"text": "Because."}, school.words)
    variant = school.variant(failing)
    for steps in (1, 2):
        school.submit(failing, dict(list(variant.right_answer().items())[: 5 * steps]))
    school.submit(idle, school.variant(idle).right_answer())
    url = f"/teach/assignments/{school.assignment}/board"

    def counts():
        return [count.text for count in page(school.owner.get(url)).select(".tiles dd")]

    assert counts() == ["1", "1", "1", "1"]
    hidden = school.owner.get(f"{url}?names=hidden")
    (link,) = page(hidden).select(".habit a")
    compared = school.owner.get(link["href"])
    assert "A right answer" in text(compared)
    assert "Student 10" not in hidden.text + compared.text
    monkeypatch.setattr(board, "now", lambda: now() + timedelta(minutes=6))
    assert counts() == ["2", "0", "1", "1"]
