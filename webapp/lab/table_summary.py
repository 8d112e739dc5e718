"""A table as the API describes it."""

from collections.abc import Iterable
from typing import Any

from webapp.learning.messages import Message
from webapp.learning.table import Table
from webapp.text.messages import say


def table_summary(table: Table, notes: Iterable[Message], language: str) -> dict[str, Any]:
    return {
        "rows": len(table),
        "inputs": table.input_names,
        "classes": table.target_names if table.has_several_outputs else table.classes,
        "notes": [say(note, language) for note in notes],
    }
