"""A real `perceptron-lab serve`, for tests and benchmarks."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import suppress
from pathlib import Path

COMMAND = Path(sys.executable).with_name("perceptron-lab")
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    """Use it in `with`. It can be stopped and started again on the same data."""

    def __init__(self, folder, workers=1, command=COMMAND, environment=None):
        self.folder, self.port = Path(folder), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._command = [
            command,
            "serve",
            "--port",
            str(self.port),
            "--data",
            self.folder / "data",
            f"--workers={workers}",
        ]
        self._environment = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"} | (
            environment or {}
        )

    @classmethod
    def from_shell(cls, folder, line, environment):
        """Started by a line of the manual, in which $PORT stands for the free port."""
        server = cls(folder)
        server._command, server._environment = ["bash", "-e", "-c", line], environment | {"PORT": str(server.port)}
        return server

    @property
    def output(self):
        return (self.folder / "server.log").read_text()

    def start(self):
        with (self.folder / "server.log").open("a") as log:
            self.process = subprocess.Popen(
                self._command, stdout=log, stderr=log, cwd=self.folder, env=self._environment, start_new_session=True
            )
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError):
                self.fetch("/healthz", timeout=5)
                return self
            time.sleep(0.05)
        self.stop()
        raise RuntimeError(f"The server did not start:\n{self.output}")

    def stop(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        for _ in range(200):  # the workers hold the port a moment longer than their parent lives
            with suppress(OSError), socket.create_server(("127.0.0.1", self.port)):
                return
            time.sleep(0.02)

    def fetch(self, path, data=None, headers=None, timeout=120):
        return _DIRECT.open(urllib.request.Request(self.url + path, data, headers or {}), timeout=timeout).read()

    def api(self, path, body=None):
        """GET, or POST this JSON. A refusal raises."""
        data = None if body is None else json.dumps(body).encode()
        return json.loads(self.fetch(path, data, {"Content-Type": "application/json"}))

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
