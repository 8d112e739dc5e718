"""`perceptron-lab reset-password`."""

import click

from webapp.cli.common import data_option, opened_lab


@click.command("reset-password")
@click.argument("login")
@click.password_option(help="Asked for if left out, which keeps it out of the shell's history.")
@data_option
def reset_password(login: str, password: str) -> None:
    """Give an instructor a new password, and sign them out everywhere."""
    from webapp.classroom import accounts

    with opened_lab() as lab:
        accounts.reset_password(lab.database, {"login": login, "password": password})
    click.echo(f"The password of {login} is changed.")
