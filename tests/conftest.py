import shutil
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import make_url

from webapp.lab import jobs
from webapp.lab.config import Config
from webapp.store.database import Database, sqlite_url
from webapp.store.schema import migrate

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="Give the tests PostgreSQL databases instead of SQLite.")


@pytest.fixture(scope="session")
def postgres():
    from tests.postgres import Postgres

    with Postgres() as cluster:
        yield cluster


@pytest.fixture(scope="session")
def new_database(request, tmp_path_factory):
    """Makes a database and gives its URL: one without tables, or a copy of the one at `like`."""

    def make(like=None):
        if request.config.getoption("postgres"):
            return request.getfixturevalue("postgres").new_database(make_url(like).database if like else "template1")
        url = sqlite_url(tmp_path_factory.mktemp("data"))
        if like:
            shutil.copyfile(make_url(like).database, make_url(url).database)
        return url

    return make


@pytest.fixture(scope="session")
def migrated(new_database):
    with closing(Database(new_database())) as database:
        migrate(database)
    return database.url


@pytest.fixture
def database_url(new_database, migrated):
    """A fresh, empty database."""
    return new_database(like=migrated)


@pytest.fixture(scope="session")
def pool():
    """One pool for all tests: starting children and loading Numba in them takes seconds."""
    shared = jobs.Pool()
    yield shared
    shared.close()


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    from jinja2 import FileSystemBytecodeCache

    return FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))


@pytest.fixture
def app(database_url, pool, compiled_templates, monkeypatch):
    """CSRF is checked as in production; `client` sends the token."""
    from webapp.web.app import build_app

    monkeypatch.setattr(jobs, "Pool", lambda: pool)
    app = build_app(Config(database_url))
    app.testing = True
    app.jinja_env.bytecode_cache = compiled_templates
    yield app
    app.extensions["lab"].database.close()


@pytest.fixture
def lab(app):
    return app.extensions["lab"]


@pytest.fixture
def configure(app, monkeypatch):
    """Changes fields of the Config that requests see."""

    def change(**fields):
        lab = app.extensions["lab"]
        monkeypatch.setitem(app.extensions, "lab", replace(lab, config=replace(lab.config, **fields)))

    return change


@pytest.fixture
def new_client(app):
    """Makes visitors, each with cookies of its own, that send a CSRF token with every request."""
    from flask import session
    from flask_wtf.csrf import generate_csrf

    with app.test_request_context():
        token, secret = generate_csrf(), session["csrf_token"]

    def make():
        client = app.test_client()
        with client.session_transaction() as cookies:
            cookies["csrf_token"] = secret
        client.environ_base["HTTP_X_CSRFTOKEN"] = token
        return client

    return make


@pytest.fixture
def client(new_client):
    return new_client()


@pytest.fixture
def make_run(client):
    """Creates a run through the API, and returns its summary."""

    def make(table="p1,p2,d\n0,0,0\n0,1,1\n1,0,1\n1,1,1\n", **settings):
        response = client.post("/api/runs", json={"table": table, **settings})
        assert response.status_code == 201, response.json
        return response.json

    return make
