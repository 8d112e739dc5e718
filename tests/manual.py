"""The commands of the README and docs/, as their text gives them."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from tests.server import COMMAND

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
MANUAL = "\n".join(PAGES.values())
_BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)


def blocks(containing=""):
    return [text for language, text in _BLOCK.findall(MANUAL) if language in ("sh", "") and re.search(containing, text)]


def commands(start):
    """Each different command that starts like this, from a block or from a sentence, in the order of the pages."""
    lines = [line.partition(" #")[0].strip() for block in blocks() for line in block.splitlines()]
    quoted = re.findall(r"`([^`\n]+)`", _BLOCK.sub("", MANUAL))
    found = list(dict.fromkeys(line for line in lines + quoted if re.match(start, line)))
    assert found, start
    return found


def terminal(folder, **variables):
    """The environment of someone who has the command on their path, and keeps their data in this folder."""
    inherited = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    path = f"{COMMAND.parent}{os.pathsep}{os.environ['PATH']}"
    return inherited | {"PATH": path, "PERCEPTRON_LAB_DATA": str(folder / "data")} | variables


def shell(script, folder, environment=None, typed=""):
    """Returns what it prints. In a session of its own, a prompt for a password reads what is `typed`."""
    return subprocess.run(
        ["bash", "-e", "-c", script],
        cwd=folder,
        env=environment or terminal(folder),
        input=typed,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
        start_new_session=True,
    ).stdout


def clone_into(folder):
    """The working tree as a git repository, without what git ignores: no vendor/ and no compiled catalogue."""
    for name in shell("git ls-files --cached --others --exclude-standard", ROOT).splitlines():
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    shell("git init -q; git add .; git -c user.name=test -c user.email=test@example.org commit -qm Copy", folder)
    return folder
