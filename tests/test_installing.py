"""The product installed outside the checkout, as its users get it."""

import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.manual import clone_into
from tests.server import Server

UV = Path(sys.executable).with_name("uv")


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    return clone_into(tmp_path_factory.mktemp("repository"))


@pytest.mark.parametrize("source", ["git", "wheel"])
def test_it_serves_its_pages_assets_and_translations(source, repository, tmp_path):
    requirement = f"git+{repository.as_uri()}"
    if source == "wheel":
        run(UV, "build", "--quiet", "--wheel", "--out-dir", tmp_path, repository)
        [requirement] = tmp_path.glob("*.whl")
    environment = tmp_path / "environment"
    run(UV, "venv", "--quiet", "--python", sys.executable, environment)
    run(UV, "pip", "install", "--quiet", "--python", environment, "--no-deps", requirement)
    # Borrow the dependencies, which are large. A folder named in a .pth file does not bring its editable installs.
    [packages] = environment.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    assert run(environment / "bin/python", "-c", "import webapp; print(webapp.__file__)", cwd=tmp_path).startswith(
        str(packages)
    )

    with Server(tmp_path, command=environment / "bin/perceptron-lab") as server:
        page = server.fetch("/?lang=es").decode()
        assert "Aprendió en 3 épocas" in page
        assets = {*re.findall(r'"(/static/[^"]+\.\w+)"', page), "/static/vendor/plotly/plotly-basic.min.js"}
        assert "/static/vendor/htmx/htmx.min.js" in assets
        assert all(map(server.fetch, [*assets, "/static/vendor/plotly/LICENSE"]))
        assert b"setosa" in server.fetch("/data/iris")
