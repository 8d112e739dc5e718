"""`perceptron-lab serve`."""

import os
import socket
import sys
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

    from webapp.classroom.accounts import setup_path
    from webapp.lab.config import THREADS

    _require_free_port(host, port)
    _allow_many_connections()
    os.environ["PERCEPTRON_LAB_LISTEN"] = host
    with opened_lab() as lab:  # migrate before the workers start
        address = f"http://{'127.0.0.1' if host == '0.0.0.0' else f'[{host}]' if ':' in host else host}:{port}"
        address = os.environ.get("PERCEPTRON_LAB_PUBLIC_URL", "").rstrip("/") or address
        click.echo(f"Perceptron Lab is at {address}/")
        if path := setup_path(lab.database):
            click.echo(f"To teach a class, set up the first instructor at {address}{path}")
    Granian(
        "webapp.cli.worker:start",
        factory=True,
        interface=Interfaces.WSGI,
        address=host,
        port=port,
        workers=workers,
        blocking_threads=THREADS,
        backlog=_CONNECTIONS,
        backpressure=_CONNECTIONS,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        websockets=False,
        log_level=LogLevels.error,
    ).serve()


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
