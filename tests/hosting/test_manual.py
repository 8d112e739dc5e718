"""The manual's ways to install, host and develop, run from its own text in a bare clone."""

import os
import re
import ssl
import sysconfig
import urllib.request

import pytest
from sqlalchemy import make_url

from tests.browser.chromium import HOST
from tests.hosting.nginx import nginx, shipped_site
from tests.manual import blocks, clone_into, commands, shell, terminal
from tests.server import Server, free_port

OR = {"table": "p1,p2,d\n0,0,0\n0,1,1\n1,0,1\n1,1,1\n"}
FOR_THE_POOL = {"table": "p,d\n" + "0,0\n1,1\n" * 2_000, "max_epochs": 1}
CHANGES_THE_SYSTEM = ("apt-get ", "useradd ", "systemctl ", "journalctl ")


@pytest.fixture
def clone(tmp_path):
    return clone_into(tmp_path / "clone")


@pytest.fixture
def newcomer(tmp_path):
    """Has nothing of the project on their path."""
    path = os.environ["PATH"].replace(sysconfig.get_path("scripts"), "/nowhere")
    return terminal(tmp_path, PATH=path, MAKEFLAGS="", ARGS="")


def test_make_sets_itself_up_serves_locks_and_drafts_a_migration_that_kept_data_survives(clone, newcomer):
    shell("make assets", clone, newcomer)  # what `make run` does first, with no limit on how long it may take
    with Server.from_shell(clone, f"ARGS=--port=$PORT {commands('make run$')[0]}", newcomer) as server:
        assert "Aprendió" in server.fetch("/?lang=es").decode()
    shell(f"{commands('make lock')[0]}; git diff --exit-code", clone, newcomer)

    [draft], [keep] = commands(r".*python -m tools\.migration"), commands(r".*python -m tests\.store\.keeping")
    shell(f"{draft}; {keep}; .venv/bin/pytest -q tests/store/test_kept.py", clone, newcomer)
    assert len(list(clone.glob("tests/store/kept/*_short_name/dump.sql"))) == 1


def test_the_readmes_way_without_make(clone, newcomer):
    *install, serve = blocks(r"\.venv/bin/pip install")[0].splitlines()
    shell("\n".join(install), clone, newcomer)
    with Server.from_shell(clone, f"{serve} --port $PORT", newcomer) as server:
        assert "Aprendió" in server.fetch("/?lang=es").decode()


def test_the_installed_unit_serves_behind_the_installed_nginx_file(clone, newcomer, tmp_path):
    """With the system's folders moved under a temporary one, and the unit's own lines in place of systemd."""

    def moved(text):
        return re.sub(r"(?<![\w/.])/(opt|etc|var)/", rf"{tmp_path}/\1/", text)

    for folder in ("etc/systemd/system", "etc/nginx/conf.d"):
        (tmp_path / folder).mkdir(parents=True)
    [block] = blocks("systemctl")
    steps = [moved(line) for line in block.splitlines() if not line.startswith(CHANGES_THE_SYSTEM)]
    shell("\n".join(steps), clone, newcomer)

    unit, port = moved((tmp_path / "etc/systemd/system/perceptron-lab.service").read_text()), free_port()
    [start] = re.findall("^ExecStart=(.*)", unit, re.MULTILINE)
    variables = dict(re.findall(r"^Environment=(\w+)=(.*)", unit, re.MULTILINE))
    site = (tmp_path / "etc/nginx/conf.d/perceptron-lab.conf").read_text()
    with (
        Server.from_shell(tmp_path, start.replace("8000", "$PORT"), variables | {"PATH": os.defpath}) as server,
        nginx(tmp_path, shipped_site(tmp_path, port, server.port, site), port),
    ):
        trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
        trust.check_hostname = False
        https = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=trust))
        page = https.open(urllib.request.Request(f"https://127.0.0.1:{port}/perceptron/", headers={"Host": HOST}))
        assert b'"/perceptron/static/' in page.read()
        assert server.api("/api/runs", FOR_THE_POOL)["steps"] == 4_000
    assert "https://lab.example.edu/perceptron/teach/setup#" in server.output
    assert list(tmp_path.glob("var/cache/perceptron-lab/**/*.nbi"))
    assert (tmp_path / "var/lib/perceptron-lab/lab.sqlite3").exists()


def test_a_database_made_as_the_manual_says_takes_a_laptops_data(postgres, tmp_path):
    admin = make_url(postgres.url("postgres"))
    login = {"PGHOST": admin.host, "PGPORT": str(admin.port), "PGUSER": admin.username, "PGPASSWORD": admin.password}
    [block] = blocks("createdb")
    shell(block.replace("runuser -u postgres -- ", ""), tmp_path, terminal(tmp_path, **login), typed="secret\n" * 2)
    url = f"postgresql://lab:secret@{admin.host}:{admin.port}/lab"

    with Server(tmp_path) as laptop:
        run = laptop.api("/api/runs", OR)
    shell(commands("perceptron-lab move ")[0].replace("URL", url), tmp_path)
    with Server(tmp_path, environment={"DATABASE_URL": url}) as server:
        assert server.api(f"/api/runs/{run['id']}") == run
