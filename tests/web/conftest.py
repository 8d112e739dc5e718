"""Building an app costs more than most tests. Those marked `shared_app` use one, with whatever earlier tests stored."""

import pytest

from webapp.lab import jobs
from webapp.lab.config import Config
from webapp.web.app import build_app


def pytest_configure(config):
    config.addinivalue_line("markers", "shared_app: the test needs neither an empty database nor an app of its own")


@pytest.fixture(scope="session")
def shared_app(new_database, migrated, pool, compiled_templates):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(jobs, "Pool", lambda: pool)
        app = build_app(Config(new_database(like=migrated)))
    app.testing = True
    app.jinja_env.bytecode_cache = compiled_templates
    yield app
    app.extensions["lab"].database.close()


@pytest.fixture
def app(request):
    """Otherwise, the fresh `app` of the conftest above this one."""
    return request.getfixturevalue("shared_app" if request.node.get_closest_marker("shared_app") else "app")
