"""Users' text where there is room for only some of it."""


def abridged(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"
