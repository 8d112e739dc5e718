import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.server import COMMAND, Server
from webapp.cli import main
from webapp.lab.request import RunRequest

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
MANUAL = "\n".join(PAGES.values())


@pytest.mark.parametrize("name", RunRequest.model_fields)
def test_every_setting_is_documented(name):
    assert re.search(rf"^\|.*`{name}`", PAGES[ROOT / "docs/api.md"] + PAGES[ROOT / "docs/data.md"], re.MULTILINE)


def test_every_environment_variable_and_command_is_documented():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "webapp").rglob("*.py"))
    names = {*re.findall(r"PERCEPTRON_LAB_[A-Z_]+", source), *(f"perceptron-lab {name}" for name in main.commands)}
    assert [name for name in names if name not in MANUAL] == []


def test_every_command_in_the_manual_has_the_options_that_it_is_given():
    commands = re.findall(r"(?<![\w/-])perceptron-lab ([a-z][a-z-]+)([^`\n|#]*)", MANUAL)
    assert len(commands) > 10
    for name, rest in commands:
        known = {flag for option in main.commands[name].params for flag in option.opts}
        assert set(re.findall(r"--[a-z-]+", rest)) <= known, (name, rest)
    targets = set(re.findall(r"^([a-z-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE))
    assert set(re.findall(r"(?:`|^)make ([a-z-]+)", MANUAL, re.MULTILINE)) <= targets


def test_the_examples_that_train_or_call_the_api_run(tmp_path):
    blocks = re.findall(r"```sh\n(.*?)```", MANUAL, re.DOTALL)
    script = "".join(block for block in blocks if re.search("perceptron-lab train|curl .*/api/", block))
    with Server(tmp_path) as server:
        printed = subprocess.run(
            ["bash", "-e", "-c", script.replace("http://127.0.0.1:8000", server.url)],
            cwd=tmp_path,
            env=os.environ | {"PATH": f"{COMMAND.parent}{os.pathsep}{os.environ['PATH']}", "no_proxy": "*"},
            check=True,
            stdout=subprocess.PIPE,
            text=True,
        ).stdout
    assert "W = [-0.5 0.5 1.5]" in printed
    assert '"weights":[["-0.5","0.5","1.5"]]' in printed


def test_every_link_between_pages_leads_somewhere():
    for path, text in PAGES.items():
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            file = (path.parent / target).resolve() if target else path
            assert file.exists(), (path.name, target)
            if anchor:
                headings = re.findall(r"^#+ (.*)", PAGES[file], re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", line.lower()).replace(" ", "-") for line in headings], anchor
