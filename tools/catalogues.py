"""Compile each language's .po files, one for each part of the product, into its one messages.mo."""

import io
import os
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LOCALES = Path(__file__).resolve().parent.parent / "webapp/text/locales"
# Babel's own rule for Spanish has a third form, for millions, which no text here needs.
HEADER = 'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=(n != 1);\\n"\n\n'


def read(path: Path) -> Catalog:
    return read_po(io.StringIO(HEADER + path.read_text("utf-8")), abort_invalid=True)


def compile_all() -> None:
    for language in (path for path in LOCALES.iterdir() if path.is_dir()):
        merged = Catalog(fuzzy=False)
        for path in sorted(language.glob("*.po")):
            for message in read(path):
                if message.id:
                    merged[message.id] = message
        folder = language / "LC_MESSAGES"
        folder.mkdir(exist_ok=True)
        # A running server must never see half a file.
        partial = folder / f"{os.getpid()}.mo"
        with partial.open("wb") as target:
            write_mo(target, merged)
        partial.replace(folder / "messages.mo")


if __name__ == "__main__":
    compile_all()
