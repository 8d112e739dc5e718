import time

from webapp.lab.findings import Pending, Question
from webapp.lab.jobs import Busy
from webapp.learning.messages import Refusal


def refuses_in_the_pool(work, quick):
    if not quick:
        raise Refusal.of("trials_too_slow", seconds=1, count=0)


def test_a_failed_job_is_reported_once_and_then_tried_afresh(lab):
    question = Question(int, refuses_in_the_pool, ())
    for _ in range(1200):
        if refusal := question.poll(lab).refusal:
            break
        time.sleep(0.1)
    assert refusal.message.code == "trials_too_slow"
    assert question.poll(lab) == Pending()


def test_a_full_queue_keeps_the_page_waiting(lab, monkeypatch):
    def full(*_):
        raise Busy.of("busy")

    monkeypatch.setattr(lab.jobs, "start", full)
    assert Question(int, refuses_in_the_pool, ()).poll(lab) == Pending()
