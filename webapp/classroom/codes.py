"""Random codes that people type, and tokens that browsers keep."""

import hashlib
import secrets

_ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"  # nothing that can be misread from the back of a room


def join_code() -> str:
    """39 bits: too many to guess, so joining needs no throttle that a class behind one address would trip."""
    return _code(8)


def personal_code() -> str:
    """58 bits."""
    return _code(12)


def token() -> str:
    return secrets.token_hex(16)


def _code(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def bare(typed: str) -> str:
    """Without the spaces, dashes and letter case that people add."""
    return "".join(filter(str.isalnum, typed[:200])).upper()


def grouped(code: str) -> str:
    return "-".join(code[start : start + 4] for start in range(0, len(code), 4))


def digest(secret: str) -> str:
    """What is stored instead. A slow hash would add nothing, since nobody chose the secret."""
    return hashlib.sha256(bare(secret).encode()).hexdigest()
