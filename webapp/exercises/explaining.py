"""Put one neuron's marking into words, with the student's own numbers."""

from webapp.exercises import working
from webapp.exercises.marking import Marking, Part, Worked
from webapp.exercises.methods import Method
from webapp.learning.messages import Message
from webapp.learning.run import Run
from webapp.text.numbers import short


def explain(run: Run, marking: Marking, rows_written: int) -> tuple[Message, ...]:
    if marking.first_wrong is None:
        went_on = (Message.of("trace_went_on", step=run.steps),) if rows_written > run.steps else ()
        return (ending(run), *went_on)
    assert marking.habit
    step, part = marking.first_wrong
    if step > len(marking.steps):
        in_epoch = len(marking.steps) % len(run.experiment.table)
        code = "trace_stops_in_epoch" if in_epoch else "trace_stops_after_mistakes"
        return Message.of(code, step=step - 1), marking.habit.advice
    cell = _wrong_cell(marking.steps[step - 1], part, Method(run.experiment))
    return cell, marking.habit.advice, *_scoring(run, marking, rows_written)


def ending(run: Run) -> Message:
    return Message.of(f"trace_ends_{run.outcome}", epoch=run.epochs)


def worked_step(step: Worked, right: Method) -> Message:
    """A right step, with all its arithmetic."""
    turn = step.turn
    facts = {
        "net": working.dot_written(turn.before, turn.pattern),
        "output": short(step.output),
        "desired": short(right.coded(turn.high)),
    }
    if right.error(turn, step.output):
        return Message.of("trace_step_updates", step=step.step, update=_update(step, right), **facts)
    return Message.of("trace_step_keeps", step=step.step, **facts)


def _update(step: Worked, right: Method) -> str:
    turn = step.turn
    return working.move_written(turn.before, right.rate(), right.error(turn, step.output), right.move(turn))


def _wrong_cell(step: Worked, part: Part, right: Method) -> Message:
    turn = step.turn
    if part is Part.NET:
        net = working.dot_written(turn.before, turn.pattern)
        return Message.of("trace_wrong_net", step=step.step, wrote=short(step.net), net=net)
    if part is Part.OUTPUT:
        output = short(right.output(turn, step.net))
        return Message.of(
            "trace_wrong_output", step=step.step, wrote=short(step.output), net=short(step.net), output=output
        )
    facts = {"wrote": working.vector(step.weights), "output": short(step.output)}
    if not right.error(turn, step.output):
        return Message.of("trace_needless_update", step=step.step, weights=working.vector(turn.before), **facts)
    desired = short(right.coded(turn.high))
    return Message.of("trace_wrong_update", step=step.step, desired=desired, update=_update(step, right), **facts)


def _scoring(run: Run, marking: Marking, rows_written: int) -> list[Message]:
    """Why the score is what it is."""
    notes = [Message.of("steps_that_count", count=marking.earned, steps=run.steps)]
    marked = len(marking.steps)
    if marked < run.steps:
        code = "trace_marked_to_clean_epoch" if marked < rows_written else "trace_shorter_than_run"
        notes.append(Message.of(code, step=marked))
    if marking.earned < sum(step.readable and step.step not in marking.faults for step in marking.steps):
        notes.append(Message.of("trace_repeats_earn_nothing"))
    if marking.score * run.steps > marking.earned:
        notes.append(Message.of("trace_one_habit"))
    return notes
