import shutil
from datetime import timedelta

import numpy as np
import pytest
from sqlalchemy import func, select

from tests.classroom.school import School
from webapp.lab.links import Links
from webapp.store import jobs, quotas
from webapp.store.base import now
from webapp.store.links import Kind
from webapp.store.packing import Packed
from webapp.store.quotas import Allowance, StorageFull, Visitor

OR = "p1,p2,d\n0,0,0\n0,1,1\n1,0,1\n1,1,1\n"
CAP = 4_000_000


@pytest.fixture
def store(lab):
    """Saves a link of about this many bytes for a visitor. Gives its ID, or why it was refused."""
    table = lab.links.open_run("example").experiment.source

    def save(visitor, size, coursework=False):
        links = Links(lab.database, CAP, lambda: Visitor(visitor, coursework))
        try:
            return links.save(Kind.RUN, Packed.of({}, {"filler": np.zeros(size, np.uint8)}), table)
        except StorageFull as full:
            return full.message.code

    return save


def rows_in(lab, model):
    return lab.database.scalar(select(func.count()).select_from(model))


def test_one_address_gets_a_share_each_day_and_its_large_tables_leave_room_for_small_ones(lab, store, monkeypatch):
    assert [store("a", 390_000) == "allowance_spent" for _ in range(3)] == [False, False, True]
    assert [store("a", 90_000) == "allowance_spent" for _ in range(3)] == [False, False, True]
    assert lab.links.kind_of(store("b", 390_000))

    monkeypatch.setattr(quotas, "now", lambda: now() + timedelta(days=1))
    assert lab.links.kind_of(store("a", 390_000))
    lab.sweep()
    assert rows_in(lab, Allowance) == 1


def test_the_cap_stops_strangers_but_never_coursework_and_deleting_makes_room(lab, store):
    links = [store(f"address {number}", 90_000) for number in range(45)]
    assert links[-1] == "storage_full" and links.count("storage_full") == 1
    assert lab.links.kind_of(store("student", 2 * CAP, coursework=True))
    lab.links.delete(links[0])
    assert lab.links.kind_of(store("another", 90_000))


def test_the_default_quotas_hold_a_hundred_runs_a_day_for_each_of_a_thousand_students(lab, make_run):
    make_run(rate="0.1", weights=["1.5", "0.5", "1.5"])
    one_run = lab.database.scalar(select(Allowance.spent_bytes))
    assert 0 < 100 * 1000 * one_run < quotas.DAILY_SHARE * lab.config.anonymous_bytes


def test_a_student_trains_an_upload_in_the_pool_when_strangers_are_refused(lab, new_client, monkeypatch):
    student = School(lab, new_client).join(1)
    with lab.database.transaction() as connection:
        quotas.count(connection, lab.config.anonymous_bytes)
    refused = new_client().post("/api/runs", json={"table": OR})
    assert (refused.status_code, "no room" in refused.text) == (429, True)
    assert student.post("/api/runs", json={"table": OR}).status_code == 429  # the API ignores cookies

    monkeypatch.setattr(lab.jobs, "start", lambda *call: lab.jobs.wait(*call))  # the job's ID is then the link's
    preview = student.post("/data", data={"text": OR + OR[8:] * 500}).location
    assert lab.links.kind_of(student.post(f"{preview}/train").location.removeprefix("/jobs/")) is Kind.RUN


def test_addresses_are_told_apart_but_one_ipv6_network_is_one_visitor(lab, client):
    for address in ("192.0.2.1", "::ffff:192.0.2.1", "192.0.2.2", "2001:db8::1", "2001:db8::2"):
        assert client.post("/api/runs", json={"table": OR}, environ_base={"REMOTE_ADDR": address}).status_code == 201
    with lab.database.read() as session:
        assert set(session.scalars(select(Allowance.visitor))) == {"192.0.2.1", "192.0.2.2", "2001:db8::/64"}


def test_the_last_of_a_laptops_disk_is_kept_for_coursework(lab, client, store, monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=quotas.RESERVED_DISK_BYTES)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert (store("a", 1) == "disk_nearly_full") == lab.database.is_sqlite
    assert ("nearly full" in client.post("/data", data={"text": OR}).text) == lab.database.is_sqlite
    assert lab.links.kind_of(store("student", 1, coursework=True))


def test_only_the_latest_jobs_are_kept(lab, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_KEPT", 3)
    ids = [jobs.add(lab.database) for _ in range(8)]
    assert [job_id for job_id in ids if jobs.get(lab.database, job_id)] == ids[-4:]
