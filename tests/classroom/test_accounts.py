from functools import partial
from unittest.mock import Mock

import pytest
from click.testing import CliRunner

from tests.classroom.school import PASSWORD, page, text
from webapp.classroom import accounts, limits
from webapp.cli import main
from webapp.lab import jobs

CLASSROOM = {"base_url": "https://localhost", "environ_overrides": {"REMOTE_ADDR": "192.0.2.7"}}


def account(link, login="first"):
    return {"ticket": link.partition("#")[2], "name": "Instructor", "login": login, "password": PASSWORD}


def sign_in(client, password=PASSWORD, **where):
    headers = {"Referer": "https://localhost/"}
    return client.post("/teach/login", data={"login": "Owner", "password": password}, headers=headers, **where)


def is_signed_in(client):
    return client.get("/teach/").status_code == 200


def test_of_racing_set_ups_one_wins_and_no_link_works_again(lab, new_client, at_once):
    links = [accounts.setup_path(lab.database) for _ in range(2)]
    forms = [account(links[number % 2], f"instructor{number}") for number in range(4)]
    responses = at_once(*(partial(new_client().post, "/teach/setup", data=form) for form in forms))
    assert sorted(response.status_code for response in responses) == [303, 422, 422, 422]
    (instructor,) = accounts.instructors(lab.database)
    assert instructor.password_hash.startswith("$argon2id$")
    assert accounts.setup_path(lab.database) is None


def test_a_double_click_on_set_up_signs_in(lab, new_client, at_once):
    form, clients = account(accounts.setup_path(lab.database)), [new_client(), new_client()]
    at_once(*(partial(client.post, "/teach/setup", data=form) for client in clients))
    assert all(map(is_signed_in, clients))
    assert len(accounts.instructors(lab.database)) == 1


def test_a_refused_form_keeps_its_ticket_but_never_shows_the_password(school, client):
    link = school.invitation()
    assert "was not copied whole" in text(client.post("/teach/setup", data=account(link[:-1])))
    refused = client.post("/teach/setup", data=account(link, "OWNER"))
    assert "Another instructor has this user name" in text(refused)
    assert PASSWORD not in refused.text
    assert is_signed_in(school.register("second", link))
    assert client.post("/teach/setup", data=account(link, "third")).status_code == 422


def test_guessing_is_throttled_without_locking_out_the_instructor_or_the_class(school, new_client):
    guesser = new_client()
    statuses = [sign_in(guesser, "a wrong guess", **CLASSROOM).status_code for _ in range(limits.TRIES_FOR_A_LOGIN)]
    assert set(statuses) == {422}
    assert sign_in(guesser, **CLASSROOM).status_code == 429
    assert sign_in(school.owner, **CLASSROOM).status_code == 303, "a browser that has signed in before"
    assert sign_in(new_client()).status_code == 303, "the server's own machine"
    assert school.join(1).code


@pytest.mark.parametrize(
    "where",
    [
        {"environ_overrides": {"REMOTE_ADDR": "192.0.2.7"}},
        {"environ_overrides": {"HTTP_X_FORWARDED_FOR": "192.0.2.7"}},
        {"environ_overrides": {"SERVER_PROTOCOL": "HTTP/1.0"}},
        {"environ_overrides": {"HTTP_ORIGIN": "http://school.example"}},
    ],
)
def test_plain_http_from_elsewhere_takes_no_password_unless_the_host_allows_it(school, client, where, configure):
    assert not page(client.get("/teach/login", **where)).select("[type=password]")
    assert sign_in(client, **where).status_code == 403
    assert school.owner.get(school.url, **where).status_code == 303
    configure(allow_http_sign_in=True)
    assert sign_in(client, **where).status_code == 303


def test_a_new_password_ends_other_sign_ins(school, client):
    sign_in(client)
    change = partial(school.owner.post, "/teach/account/password")
    assert change(data={"current": "not this one", "password": "another password"}).status_code == 422
    assert is_signed_in(client)
    change(data={"current": PASSWORD, "password": "another password"})
    assert (is_signed_in(school.owner), is_signed_in(client)) == (True, False)


def test_signing_out_kills_a_copied_cookie(school, client):
    client.set_cookie("perceptron_lab_instructor", school.owner.get_cookie("perceptron_lab_instructor").value)
    assert is_signed_in(client)
    school.owner.post("/teach/logout")
    assert not is_signed_in(client)


def test_the_command_line_resets_a_password(school, database_url, client, monkeypatch):
    monkeypatch.setattr(jobs, "Pool", Mock)  # the command would stop the pool that all tests share
    reset = partial(CliRunner(env={"DATABASE_URL": database_url}).invoke, main, input="new password\nnew password\n")
    assert "These exist: owner" in reset(["reset-password", "nobody"]).output
    assert reset(["reset-password", "owner"]).exit_code == 0
    assert not is_signed_in(school.owner)
    assert [sign_in(client, password).status_code for password in (PASSWORD, "new password")] == [422, 303]
