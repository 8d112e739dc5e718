"""How `serve` starts and ends."""

import os
import signal
import socket

import psutil
import pytest
from click.testing import CliRunner

from tests.server import Server, free_port
from webapp.cli import main

FOR_THE_POOL = {"table": "p,d\n" + "0,0\n1,1\n" * 2_000, "max_epochs": 1}
ENDINGS = {
    "Ctrl-C": lambda pid: os.killpg(pid, signal.SIGINT),
    "SIGTERM": lambda pid: os.kill(pid, signal.SIGTERM),
    "SIGKILL": lambda pid: os.kill(pid, signal.SIGKILL),
}


def has_ended(process):
    for _ in range(600):
        try:
            if process.status() == psutil.STATUS_ZOMBIE or process.wait(0.05):
                return True
        except psutil.NoSuchProcess:
            return True
        except psutil.TimeoutExpired:
            pass
    return False


@pytest.mark.parametrize("ending", ENDINGS)
def test_no_process_outlives_the_server_and_its_port_is_free(ending, tmp_path):
    with Server(tmp_path) as server:
        server.api("/api/runs", FOR_THE_POOL)
        parent = psutil.Process(server.process.pid)
        family = parent.children(recursive=True)
        assert set(family) - set(parent.children()), "the pool has children"
        ENDINGS[ending](parent.pid)
        assert server.process.wait(30) == (-signal.SIGKILL if ending == "SIGKILL" else 0)
        assert all(map(has_ended, family))
        socket.create_server(("127.0.0.1", server.port)).close()
    assert "Traceback" not in server.output, server.output


def test_the_set_up_link_is_where_a_password_is_accepted(tmp_path):
    with Server(tmp_path, environment={"PERCEPTRON_LAB_PUBLIC_URL": "http://lab.test:8000/"}) as server:
        assert "is at http://lab.test:8000/\n" in server.output
        assert f"{server.url}/teach/setup#" in server.output


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("PERCEPTRON_LAB_STORAGE_MB", "2 GB", "PERCEPTRON_LAB_STORAGE_MB cannot be"),
        ("PERCEPTRON_LAB_PROXIES", "yes", "127.0.0.1,"),
        ("PERCEPTRON_LAB_PUBLIC_URL", "lab.example.edu/perceptron", "https://"),
        ("PERCEPTRON_LAB_ALLOW_HTTP_SIGN_IN", "yes", "PERCEPTRON_LAB_ALLOW_HTTP_SIGN_IN cannot be"),
        ("DATABASE_URL", "mysql://lab:secret@127.0.0.1/lab", "postgresql://USER"),
        ("DATABASE_URL", "lab:secret", "postgresql://USER"),
        ("DATABASE_URL", "sqlite:///{folder}/missing/lab.sqlite3", "The database failed: unable to open"),
    ],
)
def test_a_wrong_setting_stops_it_with_advice(name, value, advice, tmp_path):
    environment = {
        "PERCEPTRON_LAB_DATA": str(tmp_path),
        "PERCEPTRON_LAB_LISTEN": "",
        name: value.format(folder=tmp_path),
    }
    result = CliRunner().invoke(main, ["serve", "--port", str(free_port())], env=environment)
    assert result.exit_code == 1 and advice in result.output and "secret" not in result.output
