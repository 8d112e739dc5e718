"""`perceptron-lab delete`."""

import click

from webapp.cli.common import data_option, opened_lab


@click.command()
@click.argument("link_id", metavar="ID")
@data_option
def delete(link_id: str) -> None:
    """Remove a run or a network, and its table if no other link uses it."""
    with opened_lab() as lab:
        lab.links.delete(link_id)
    click.echo(f"Deleted {link_id}.")
