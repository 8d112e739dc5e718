"""The stored form of tables and runs: facts as JSON, and arrays in NumPy's own format, never pickled."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, get_type_hints

import numpy as np
from pydantic import TypeAdapter

from webapp.learning.decimals import Array, Decimals
from webapp.learning.experiment import Experiment
from webapp.learning.run import Outcome, Run, Timeline
from webapp.learning.settings import Settings
from webapp.learning.table import Table
from webapp.store.base import Json

FORMAT = 1

_TABLE_FACTS: dict[str, TypeAdapter[Any]] = {
    name: TypeAdapter(kind) for name, kind in get_type_hints(Table).items() if name not in ("inputs", "targets")
}
_RUN_FACTS = ("epochs", "updates", "misclassified", "repeats_epoch", "gap")
_TIMELINE_ARRAYS = ("ends", "fewest_updates", "most_updates", "lows", "highs")


@dataclass(frozen=True)
class Packed:
    facts: Json
    arrays: bytes

    @classmethod
    def of(cls, facts: Json, arrays: Mapping[str, Array]) -> "Packed":
        buffer = io.BytesIO()
        np.save(buffer, np.array(list(arrays), dtype=str))
        for array in arrays.values():
            np.save(buffer, _narrowest(array), allow_pickle=False)
        return cls({"format": FORMAT} | facts, buffer.getvalue())

    def unpack_arrays(self) -> dict[str, Array]:
        """Whole numbers come back in the narrowest type that holds them."""
        buffer = io.BytesIO(self.arrays)
        return {name: np.load(buffer, allow_pickle=False) for name in np.load(buffer).tolist()}


def _narrowest(array: Array) -> Array:
    if array.dtype.kind != "i":
        return array
    reach = max(int(array.max(initial=0)), -int(array.min(initial=0)))
    return array.astype(np.min_scalar_type(-reach - 1), copy=False)


def pack_table(table: Table) -> Packed:
    facts = {name: adapter.dump_python(getattr(table, name), mode="json") for name, adapter in _TABLE_FACTS.items()}
    return Packed.of(facts | {"places": table.inputs.places}, {"limbs": table.inputs.limbs, "targets": table.targets})


def unpack_table(packed: Packed) -> Table:
    arrays = packed.unpack_arrays()
    return Table(
        inputs=Decimals(arrays["limbs"].astype(np.int32, copy=False), packed.facts["places"]),
        targets=arrays["targets"],
        **{name: adapter.validate_python(packed.facts[name]) for name, adapter in _TABLE_FACTS.items()},
    )


def pack_run(run: Run) -> Packed:
    facts = {name: getattr(run, name) for name in _RUN_FACTS} | {
        "settings": run.experiment.settings.model_dump(mode="json"),
        "outcome": run.outcome.value,
        "stride": run.timeline.stride,
    }
    arrays = {name: getattr(run.timeline, name) for name in _TIMELINE_ARRAYS}
    return Packed.of(facts, arrays | {"checkpoints": run.checkpoints})


def unpack_run(packed: Packed, table: Table) -> Run:
    facts, arrays = packed.facts, packed.unpack_arrays()
    return Run(
        Experiment(table, Settings.parse(facts["settings"])),
        outcome=Outcome(facts["outcome"]),
        checkpoints=arrays["checkpoints"],
        timeline=Timeline(facts["stride"], **{name: arrays[name] for name in _TIMELINE_ARRAYS}),
        **{name: facts[name] for name in _RUN_FACTS},
    )
