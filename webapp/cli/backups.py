"""`perceptron-lab backup`, `restore` and `move`."""

from contextlib import closing
from pathlib import Path

import click

from webapp.cli.common import data_option, folder_database, storage_failures_as_errors

_replace_option = click.option("--replace", is_flag=True, help="Delete whatever the receiving database holds.")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def backup(file: Path) -> None:
    """Copy all links, courses and marks into a new FILE. The server may go on running."""
    from webapp.lab.config import named_database_url
    from webapp.store import copying
    from webapp.store.database import Database

    if not file.parent.is_dir():
        raise click.BadParameter(f"There is no folder {file.parent}.", param_hint="FILE")
    with storage_failures_as_errors(), closing(Database(named_database_url() or folder_database())) as source:
        click.echo(f"Saved {_contents(copying.back_up(source, file))} from {source.name} in {file}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@_replace_option
@data_option
def restore(file: Path, replace: bool) -> None:
    """Fill the database from a backup. One that holds data is left alone, unless you add --replace."""
    from webapp.lab.config import Config
    from webapp.store import copying
    from webapp.store.database import Database

    with storage_failures_as_errors(), closing(Database(Config.from_environment().database_url)) as target:
        counts = copying.restore(file, target, replace=replace)
    click.echo(f"Restored {_contents(counts)} into {target.name}. If the server is running, restart it.")


@click.command()
@click.argument("url", envvar="DATABASE_URL")
@_replace_option
@data_option
def move(url: str, replace: bool) -> None:
    """Copy the data folder into the PostgreSQL database at URL, by default DATABASE_URL. The folder is kept."""
    from webapp.store import copying
    from webapp.store.database import Database

    with (
        storage_failures_as_errors(),
        closing(Database(folder_database())) as source,
        closing(Database(url)) as target,
    ):
        counts = copying.move(source, target, replace=replace)
    click.echo(f"Copied {_contents(counts)} into {target.name}. Start the server with DATABASE_URL set to it.")


def _contents(counts: dict[str, int]) -> str:
    things = {noun: counts[f"{noun}s"] for noun in ("link", "course", "student", "attempt")}
    return ", ".join(f"{count:,} {noun}{'' if count == 1 else 's'}" for noun, count in things.items())
