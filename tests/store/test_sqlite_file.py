"""What can befall the data folder."""

import shutil

import pytest
from sqlalchemy import event

from tests.classroom.school import School
from webapp.store.database import sqlite_url

OR = {"table": "p1,p2,d\n0,0,0\n0,1,1\n1,0,1\n1,1,1\n"}


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "año 100% ?#"


@pytest.fixture
def database_url(folder):
    return sqlite_url(folder)


def test_a_full_disk_is_never_a_false_saved_and_the_server_recovers(lab, client, new_client):
    school = School(lab, new_client)
    student = school.join(1)
    school.variant(student, school.words)

    def stop_growing(connection, _):
        connection.execute("PRAGMA max_page_count=1")

    event.listen(lab.database.engine, "connect", stop_growing)
    lab.database.close()
    answers = [client.post("/api/runs", json=OR) for _ in range(30)]
    assert {answer.status_code for answer in answers} == {201, 503}
    assert "nothing was saved" in answers[-1].json["error"]["message"]
    assert all(client.get(answer.json["url"]).status_code == 200 for answer in answers if answer.status_code == 201)
    essay = {"text": "words " * 1_500}
    assert school.save(student, essay, school.words) == school.submit(student, essay, school.words).status_code == 503

    event.remove(lab.database.engine, "connect", stop_growing)
    lab.database.close()
    assert school.save(student, essay, school.words) == 204


def test_a_folder_deleted_while_it_serves_is_never_a_false_saved(lab, client, new_client, folder):
    school = School(lab, new_client)
    student = school.join(1)
    school.variant(student, school.words)
    assert client.post("/api/runs", json=OR).status_code == 201
    shutil.rmtree(folder)
    assert school.save(student, {"text": "words"}, school.words) == 503
    assert client.post("/data", data={"text": OR["table"]}).status_code == 503
    assert client.post("/api/runs", json=OR).status_code == client.get("/healthz").status_code == 503


def test_a_damaged_file_gets_the_same_clear_error(lab, client):
    lab.database.close()
    lab.database.file.write_bytes(b"not a database" * 1000)
    response = client.get("/healthz")
    assert (response.status_code, "cannot use its database" in response.text) == (503, True)


def test_a_deleted_link_leaves_nothing_readable_in_the_files(lab, client, folder):
    def is_on_disk():
        return any(b"confidential" in file.read_bytes() for file in folder.iterdir())

    preview = client.post("/data", data={"text": OR["table"].replace("p1", "confidential")}).location
    link = client.post(f"{preview}/train").location
    assert is_on_disk()
    lab.links.delete(link.removeprefix("/r/"))
    assert not is_on_disk()
    assert client.get(link).status_code == 404


def test_only_its_owner_can_read_it(lab, folder):
    assert {path.stat().st_mode & 0o077 for path in (folder, *folder.iterdir())} == {0}
    assert lab.database.file.parent == folder
