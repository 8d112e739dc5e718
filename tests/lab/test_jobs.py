import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from datetime import timedelta
from io import BytesIO

import psutil
import pytest

from tests.lab import tasks
from webapp.lab import jobs
from webapp.lab.config import THREADS
from webapp.lab.jobs import Busy, Jobs
from webapp.store import jobs as rows
from webapp.web import sent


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


def test_overlapping_jobs_share_one_child_and_a_killed_one_is_replaced(lab, pool):
    started = [lab.jobs.start(tasks.process_id) for _ in range(3)]
    [child] = {ended(lab, job_id).result for job_id in started}
    psutil.Process(child).kill()
    until(lambda: not pool._child.active)
    assert lab.jobs.wait(tasks.process_id) != child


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


@pytest.mark.parametrize("way", ["json", "multipart"])
def test_large_files_take_turns_in_memory_and_small_ones_do_not_wait(way, lab, new_client, make_run, monkeypatch):
    monkeypatch.setattr(sent, "LARGE_BYTES", 100)
    table = "p,d\n" + "0,0\n1,1\n" * 20

    def send():
        body = {"json": {"table": table}} if way == "json" else {"data": {"file": (BytesIO(table.encode()), "t.csv")}}
        return new_client().post("/api/runs", **body).status_code

    with ThreadPoolExecutor(4) as threads:
        with lab.jobs.turn_for_large_file():
            answers = [threads.submit(send) for _ in range(4)]
            assert next(as_completed(answers, 60)).result() == 429  # the other three have taken the visitor's places
            make_run()
            assert sum(answer.done() for answer in answers) == 1
        assert sorted(answer.result() for answer in answers) == [201, 201, 201, 429]


def test_a_job_on_a_large_file_shuts_out_other_workers_large_ones_until_it_ends(lab):
    sizes = (jobs.LARGE_BYTES, jobs.LARGE_BYTES + 1, 1)
    assert [lab.jobs.wait(tasks.finds_others_shut_out, bytes(size)) for size in sizes] == [False, True, False]


@pytest.mark.parametrize("path", ["/jobs/unknown", "/r/unknown"])
def test_an_unknown_id_gets_a_page_that_says_so(client, path):
    response = client.get(path)
    assert (response.status_code, "That did not work" in response.text) == (404, True)
