"""A throw-away PostgreSQL cluster on a free loopback port."""

import os
import secrets
import shutil
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg

from tests.server import free_port


class Postgres:
    """Use it in `with`. It can be stopped and started again."""

    def __init__(self):
        versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"))  # Debian keeps them off the PATH
        if not (initdb := shutil.which("initdb", path=os.pathsep.join([*map(str, versions[-1:]), os.environ["PATH"]]))):
            raise RuntimeError("These tests need PostgreSQL: apt-get install postgresql")
        self._programs, self._names = Path(initdb).parent, count()
        self._user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        self.port, self.password = free_port(), secrets.token_hex(8)

    def url(self, name):
        return f"postgresql://tester:{self.password}@127.0.0.1:{self.port}/{name}"

    def new_database(self, template="template1"):
        """Returns its URL."""
        name = f"lab{next(self._names)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "--log=log", f"--options={options}")

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def _run(self, program, *arguments):
        command = [self._programs / program, "--pgdata=data", *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL, timeout=120)

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="lab-postgres-"))  # pytest's folders are closed to other users
        (self._folder / "password").write_text(self.password)
        if self._user:
            shutil.chown(self._folder, self._user)
        login = ["--username=tester", "--auth=scram-sha-256", "--pwfile=password"]
        self._run("initdb", *login, "--encoding=UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)
