"""The experiment file: a run's exact table and resolved settings, from which any server trains the same run."""

import json
import zlib
from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from itertools import chain
from typing import Any

from webapp.lab.exports import limits
from webapp.lab.exports.rows import write_rows
from webapp.lab.exports.schema import FORMAT, VERSION, ExperimentFile
from webapp.lab.jobs import Jobs, Work
from webapp.lab.lab import Lab
from webapp.lab.runs import Task
from webapp.learning.decimals import LIMB_DIGITS
from webapp.learning.experiment import Experiment
from webapp.learning.limits import FILE_BYTES
from webapp.learning.messages import Message, Problem, Refusal
from webapp.learning.numbers import plain
from webapp.learning.run import Run
from webapp.learning.training import train, train_quickly
from webapp.tables import sizes

_GZIP = b"\x1f\x8b"
_SNIFFED_BYTES = 400
_BEFORE_JSON = b"\xef\xbb\xbf\xff\xfe \t\r\n"  # byte order marks and blanks
_DIFFERS = Message("experiment_result_differs")


def epoch_cap(run: Run) -> int:
    """The most epochs that the run was allowed, whether by its settings or by the limit on work."""
    return run.epochs if run.hit_work_limit else run.experiment.settings.max_epochs


def needs_packing(run: Run) -> bool:
    """Whether the plain file might be too large to upload."""
    table = run.experiment.source
    longest = max(table.inputs.limbs.shape[2] * LIMB_DIGITS, table.inputs.places) + 4
    return len(table) * (table.inputs.columns * longest + 3 * len(table.target_names) + 12) > 0.8 * FILE_BYTES


def write(jobs: Jobs, run: Run) -> Iterator[str]:
    table = run.experiment.source
    facts = {
        "format": FORMAT,
        "version": VERSION,
        "settings": run.experiment.settings.model_dump(mode="json"),
        "epoch_cap": epoch_cap(run),
        "result": _result(run),
    }
    described = {
        "inputs": table.input_names,
        "targets": table.target_names,
        "classes": table.classes,
        "notes": [asdict(note) for note in table.notes if note != _DIFFERS],
        "origin": asdict(table.origin) if table.origin else None,
    }
    head = f'{{\n{_members(facts, "  ")}  "table": {{\n{_members(described, "    ")}    "rows": [\n      "'
    return chain([head], write_rows(jobs, table, '",\n      "'), ['"\n    ]\n  }\n}\n'])


def _members(values: dict[str, Any], indent: str) -> str:
    return "".join(f'{indent}"{name}": {json.dumps(value, ensure_ascii=False)},\n' for name, value in values.items())


def _result(run: Run) -> dict[str, Any]:
    weights = [list(map(plain, row)) for row in run.weights]
    return {"outcome": run.outcome.value, "epochs": run.epochs, "updates": run.updates, "weights": weights}


def is_experiment_file(content: bytes) -> bool:
    """Whether to bring this upload here, rather than to the reader of tables."""
    try:
        start = _unpacked(content, _SNIFFED_BYTES)[:_SNIFFED_BYTES]
    except zlib.error:
        return False
    start = start.replace(b"\x00", b"").lstrip(_BEFORE_JSON)  # an editor may have saved it as UTF-16
    return start.startswith(b"{") and (FORMAT.encode() in start or FORMAT.encode() in content)


def open_file(lab: Lab, content: bytes) -> str | Task:
    """The new run's ID, or the task that will make it."""
    sizes.check_file(len(content))
    is_quick = len(content) <= limits.QUICK_FILE_BYTES and not content.startswith(_GZIP)
    if is_quick and (run := _retrain(content, train_quickly)):
        return lab.links.save_run(run)
    return Task(_open_file, (content,))


def _open_file(work: Work, content: bytes) -> str:
    run = _retrain(content, lambda experiment: train(experiment, work.progress))
    assert run is not None
    return work.links.save_run(run)


def _retrain(content: bytes, trainer: Callable[[Experiment], Run | None]) -> Run | None:
    values = _json_object(content)
    try:
        file = ExperimentFile.parse(values)
        experiment = Experiment.create(file.table.built(), file.settings)
    except Refusal as refusal:
        raise Refusal(Problem(Message("experiment_damaged")), *map(_with_path, refusal.problems[:3])) from None
    cap = min(file.settings.max_epochs, file.epoch_cap or file.settings.max_epochs)
    run = trainer(experiment.changed(max_epochs=cap))
    if run is None:
        return None
    if file.result is not None and file.result != _result(run):
        table = replace(experiment.source, notes=(*experiment.source.notes, _DIFFERS))
        experiment = replace(experiment, source=table)
    return replace(run, experiment=experiment)


def _with_path(problem: Problem) -> Problem:
    path = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in problem.where)
    return Problem(problem.message, (path[1:],) if path else ())


def _unpacked(content: bytes, most: int) -> bytes:
    return zlib.decompressobj(16 + zlib.MAX_WBITS).decompress(content, most) if content.startswith(_GZIP) else content


def _json_object(content: bytes) -> dict[str, Any]:
    try:
        text = _unpacked(content, sizes.UNPACKED_BYTES + 1)
        if len(text) > sizes.UNPACKED_BYTES or sum(map(text.count, b",[{")) > limits.FILE_VALUES:
            raise Refusal.of("experiment_too_large", megabytes=sizes.UNPACKED_BYTES // 10**6, values=limits.FILE_VALUES)
        values = json.loads(text, parse_float=str)
        json.dumps(values, ensure_ascii=False).encode()  # JSON can spell half a surrogate pair, which is not text
    except json.JSONDecodeError as error:
        code = "experiment_broken_off" if is_experiment_file(content) else "not_an_experiment_file"
        raise Refusal.of(code, line=error.lineno) from None
    except UnicodeError:
        raise Refusal.of("experiment_not_utf8" if is_experiment_file(content) else "not_an_experiment_file") from None
    except (ValueError, RecursionError, zlib.error):
        values = None
    if not isinstance(values, dict) or values.get("format") != FORMAT:
        raise Refusal.of("not_an_experiment_file")
    if str(values.get("version")).removesuffix(".0") != str(VERSION):
        raise Refusal.of("experiment_other_version", version=VERSION)
    return values
