"""`perceptron-lab serve`."""

import multiprocessing
import os
import socket
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress

import click

from webapp.cli.common import data_option, opened_lab

_CONNECTIONS = 4096  # for each worker; granian answers 503 past this, and every open tab holds some


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Use 0.0.0.0 to let other devices in.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option("--workers", default=min(2, os.cpu_count() or 1), show_default=True, type=click.IntRange(1))
@data_option
def serve(host: str, port: int, workers: int) -> None:
    """Serve the lab."""
    from granian import Granian
    from granian.constants import Interfaces
    from granian.log import LogLevels

    _require_free_port(host, port)
    _allow_many_connections()
    os.environ["PERCEPTRON_LAB_LISTEN"] = host
    # In a process of its own, or this one would hold the whole application in memory only to watch the workers.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as once:
        public_url, setup_path, threads = once.submit(_prepare_database).result()
    own_address = f"http://{'127.0.0.1' if host == '0.0.0.0' else f'[{host}]' if ':' in host else host}:{port}"
    click.echo(f"Perceptron Lab is at {public_url or own_address}/")
    if setup_path:
        address = public_url if public_url.startswith("https:") else own_address  # it asks for a password
        click.echo(f"To teach a class, set up the first instructor at {address}{setup_path}")
    Granian(
        "webapp.cli.worker:start",
        factory=True,
        interface=Interfaces.WSGI,
        address=host,
        port=port,
        workers=workers,
        blocking_threads=threads,
        backlog=_CONNECTIONS,
        backpressure=_CONNECTIONS,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        websockets=False,
        log_level=LogLevels.error,
    ).serve()


def _prepare_database() -> tuple[str, str | None, int]:
    """Migrate before the workers start. Returns the public URL, the set-up link's path and a worker's threads."""
    from webapp.classroom.accounts import setup_path
    from webapp.lab.config import THREADS

    with opened_lab(create=True) as lab:
        return lab.config.public_url, setup_path(lab.database), THREADS


def _allow_many_connections() -> None:
    """A terminal allows 1,024 open files on Linux and 256 on macOS, and each browser keeps up to six connections."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):  # the system's own ceiling is lower
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, min(most, 2 * _CONNECTIONS)), most))


def _require_free_port(host: str, port: int) -> None:
    """Granian would share the port with another copy of itself, and each would get some of the requests."""
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        raise click.ClickException(f"Cannot listen on {host}:{port}: {error.strerror}. Try another --port.") from None
