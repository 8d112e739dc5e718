"""Perceptron Lab."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask


def create_app() -> "Flask":
    """The WSGI factory. It imports the web layer only now, so that the pool's children never load Flask."""
    from webapp.lab.config import Config
    from webapp.web.app import build_app

    return build_app(Config.from_environment())
