"""The manual is true. Its commands that install something or need PostgreSQL are run in hosting/test_manual.py."""

import re

import pytest

from tests.manual import MANUAL, PAGES, ROOT, blocks, commands, shell, terminal
from tests.people import Lesson, Person
from tests.server import Server
from webapp.cli import main
from webapp.lab.request import RunRequest


@pytest.mark.parametrize("name", RunRequest.model_fields)
def test_every_setting_is_documented(name):
    assert re.search(rf"^\|.*`{name}`", PAGES[ROOT / "docs/api.md"] + PAGES[ROOT / "docs/data.md"], re.MULTILINE)


def test_every_environment_variable_and_command_is_documented():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "webapp").rglob("*.py"))
    names = {*re.findall(r"PERCEPTRON_LAB_[A-Z_]+", source), *(f"perceptron-lab {name}" for name in main.commands)}
    assert [name for name in names if name not in MANUAL] == []


def test_every_make_target_and_benchmark_in_the_manual_exists():
    targets = re.findall(r"^([a-z-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    assert {command.split()[1] for command in commands("make ")} <= set(targets)
    named = " ".join(re.findall(r'make bench ARGS="([^"]+)"', MANUAL)).split()
    assert named and all((ROOT / f"tests/benchmarks/bench_{name}.py").exists() for name in named)


def test_the_commands_that_serve_train_call_the_api_and_look_after_the_data_run(tmp_path):
    (tmp_path / ".curlrc").write_text("fail\nnoproxy = *\n")
    environment = terminal(tmp_path, CURL_HOME=str(tmp_path))
    [serve] = commands("perceptron-lab serve ")
    with Server.from_shell(tmp_path, f"{serve} --port $PORT", environment) as server:
        examples = "".join(blocks("perceptron-lab train|curl ")).replace("http://127.0.0.1:8000", server.url)
        printed = shell(examples, tmp_path, environment)
        assert "W = [-0.5 0.5 1.5]" in printed
        assert '"weights":[["-0.5","0.5","1.5"]]' in printed

        Lesson(server)
        for command in commands("perceptron-lab reset-password "):
            password = f"new for {command}"
            shell(re.sub("USER|USUARIO", "instructor", command), tmp_path, typed=f"{password}\n" * 2)
            assert "Neural networks" in Person(server).post("/teach/login", login="instructor", password=password)

        link = re.search(r'"id":"(\w+)"', printed)[1]
        [backup], [delete], [restore] = (
            commands(f"perceptron-lab {name} ") for name in ("backup", "delete", "restore")
        )
        shell(backup, tmp_path)
        shell(delete.replace("ID", link), tmp_path)
        with pytest.raises(OSError, match="404"):
            server.api(f"/api/runs/{link}")
    elsewhere = terminal(tmp_path / "elsewhere")
    shell(restore, tmp_path, elsewhere)
    assert "Deleted" in shell(delete.replace("ID", link), tmp_path, elsewhere)


def test_every_link_between_pages_leads_somewhere():
    for path, text in PAGES.items():
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            file = (path.parent / target).resolve() if target else path
            assert file.exists(), (path.name, target)
            if anchor:
                headings = re.findall(r"^#+ (.*)", PAGES[file], re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", line.lower()).replace(" ", "-") for line in headings], anchor
