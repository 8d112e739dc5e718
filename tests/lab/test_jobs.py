import threading
import time
from datetime import timedelta

import pytest

from tests.lab import tasks
from webapp.lab import jobs
from webapp.lab.config import THREADS
from webapp.lab.jobs import Busy, Jobs
from webapp.store import jobs as rows


def until(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


def ended(lab, job_id):
    return until(lambda: (status := lab.jobs.status(job_id)).state != "running" and status)


def test_a_refusal_comes_back_from_the_pool_whole(lab):
    refusal = ended(lab, lab.jobs.start(tasks.refuse)).refusal
    assert (refusal.message.code, refusal.message.params, refusal.problems[0].where) == (
        "too_large",
        {"limit": 3},
        ("rate",),
    )


def test_any_worker_sees_progress_and_can_stop_the_work(lab, client, tmp_path):
    pulse = tmp_path / "pulse"
    job_id = lab.jobs.start(tasks.work_for_a_minute, pulse)
    other_worker = Jobs(lab.config, lab.database)
    until(lambda: other_worker.status(job_id).done)
    assert "<progress value=" in client.get(f"/jobs/{job_id}").text

    other_worker.cancel(job_id)

    def has_stopped():
        before = pulse.stat().st_size
        time.sleep(0.4)
        return pulse.stat().st_size == before

    until(has_stopped)
    assert pulse.stat().st_size < tasks.BEATS
    assert "Cancelled." in client.get(f"/jobs/{job_id}").text


def test_a_job_whose_worker_has_died_says_so(lab, monkeypatch):
    job_id = rows.add(lab.database)
    monkeypatch.setattr(jobs, "_LOST_AFTER", timedelta(0))
    assert lab.jobs.status(job_id).refusal.message.code == "job_lost"


def test_only_half_the_threads_may_wait_for_the_pool(app, lab, client, tmp_path):
    gate, refused = tmp_path / "gate", []

    def wait():
        try:
            with app.test_request_context(environ_base=client.environ_base):
                lab.jobs.wait(tasks.wait_for, gate)
        except Busy as busy:
            refused.append(busy)

    threads = [threading.Thread(target=wait) for _ in range(THREADS // 2)]  # one visitor never gets them all
    for thread in threads:
        thread.start()
    try:
        until(lambda: refused)
        long_run = {"table": "p,d\n0,0\n1,1\n", "weights": ["9", "0"], "rate": "0.00001", "max_epochs": 100_000}
        assert client.post("/api/runs", json=long_run).status_code == 429
        assert client.get("/").status_code == 200
    finally:
        gate.touch()
        for thread in threads:
            thread.join()
    assert len(refused) == 1


@pytest.mark.parametrize("path", ["/jobs/unknown", "/r/unknown"])
def test_an_unknown_id_gets_a_page_that_says_so(client, path):
    response = client.get(path)
    assert (response.status_code, "That did not work" in response.text) == (404, True)
