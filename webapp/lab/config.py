"""How a server is set up. It comes from the environment, which is how it reaches the worker processes."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Self, TypeVar
from urllib.parse import urlsplit

from platformdirs import user_data_path

from webapp.learning.messages import Refusal
from webapp.store.database import sqlite_url

T = TypeVar("T")
Networks = tuple[IPv4Network | IPv6Network, ...]

THREADS = 8  # in each worker


@dataclass(frozen=True)
class Config:
    database_url: str = field(repr=False)
    anonymous_bytes: int = 2_000_000_000
    proxies: Networks = ()  # whose forwarded headers are believed
    public_url: str = ""  # with no slash at its end
    allow_http_sign_in: bool = False
    listen: str = "0.0.0.0"  # `serve` exports its --host

    @classmethod
    def from_environment(cls) -> Self:
        return cls(
            anonymous_bytes=_setting("PERCEPTRON_LAB_STORAGE_MB", _bytes, cls.anonymous_bytes, example="2000"),
            proxies=_setting("PERCEPTRON_LAB_PROXIES", _networks, cls.proxies, example="127.0.0.1,10.0.0.0/8"),
            public_url=_setting("PERCEPTRON_LAB_PUBLIC_URL", _url, cls.public_url, example="https://lab.example.edu"),
            allow_http_sign_in=_setting("PERCEPTRON_LAB_ALLOW_HTTP_SIGN_IN", _switch, False, example="1"),
            listen=os.environ.get("PERCEPTRON_LAB_LISTEN") or cls.listen,
            database_url=named_database_url() or sqlite_url(data_folder()),
        )


def named_database_url() -> str:
    return os.environ.get("DATABASE_URL", "").strip()


def data_folder() -> Path:
    return Path(os.environ.get("PERCEPTRON_LAB_DATA") or user_data_path("perceptron-lab", appauthor=False))


def _setting(name: str, parse: Callable[[str], T], default: T, example: str) -> T:
    text = os.environ.get(name, "").strip()
    try:
        return parse(text) if text else default
    except ValueError:
        raise Refusal.of("variable_unreadable", name=name, value=text, example=example) from None


def _bytes(megabytes: str) -> int:
    if not megabytes.isdigit():
        raise ValueError(megabytes)
    return int(megabytes) * 1_000_000


def _url(text: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment:
        raise ValueError(text)
    return text.rstrip("/")


def _switch(text: str) -> bool:
    if text not in ("0", "1"):
        raise ValueError(text)
    return text == "1"


def _networks(text: str) -> Networks:
    return tuple(map(ip_network, text.replace(",", " ").split()))
