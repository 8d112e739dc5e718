"""What the commands share. They import the heavy layers only when they run, so that `--help` is quick."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from webapp.learning.messages import Refusal
from webapp.text.messages import explain

if TYPE_CHECKING:
    from webapp.lab.lab import Lab


def _use_folder(_context: click.Context, _option: click.Parameter, folder: Path | None) -> None:
    if folder:
        os.environ["PERCEPTRON_LAB_DATA"] = str(folder.resolve())


data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    callback=_use_folder,
    expose_value=False,
    help="The data folder. By default, your user's application data folder.",
)


@contextmanager
def refusals_as_errors(language: str = "en") -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise click.ClickException(explain(refusal, language)) from None


@contextmanager
def storage_failures_as_errors() -> Iterator[None]:
    from sqlalchemy.exc import DBAPIError

    from webapp.store.database import reason_of

    try:
        with refusals_as_errors():
            yield
    except DBAPIError as error:
        raise click.ClickException(f"The database failed: {reason_of(error)}") from None
    except OSError as error:
        raise click.ClickException(f"Cannot use {error.filename or 'the disk'}: {error.strerror}.") from None


@contextmanager
def opened_lab(*, create: bool = False) -> Iterator["Lab"]:
    from webapp.lab.config import Config, named_database_url
    from webapp.lab.lab import Lab

    with storage_failures_as_errors():
        if not (create or named_database_url()):
            folder_database()
        with closing(Lab.open(Config.from_environment())) as lab:
            yield lab


def folder_database() -> str:
    """The URL of the data folder's database. A mistyped folder must not pass for an empty one."""
    from webapp.lab.config import data_folder
    from webapp.store.database import FILE_NAME, file_url

    if not (file := data_folder().resolve() / FILE_NAME).exists():
        raise Refusal.of("database_never_used", database=str(file))
    return file_url(file)
