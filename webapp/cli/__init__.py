"""The `perceptron-lab` command."""

import click

from webapp.cli.backups import backup, move, restore
from webapp.cli.instructors import reset_password
from webapp.cli.links import delete
from webapp.cli.serve import serve
from webapp.cli.train import train


@click.group(commands=[serve, train, delete, reset_password, backup, restore, move])
@click.version_option(package_name="perceptron-lab")
def main() -> None:
    """Learn and teach the perceptron, step by step, in exact arithmetic."""
