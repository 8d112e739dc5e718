"""Sentences about the kinds of exercise."""

from webapp.text.language import N_

SENTENCES = {
    "exercise_from_later_release": N_("This exercise was made by a later release. Update the server to open it."),
    "exercise_trace": N_("Work the trace by hand"),
    "exercise_trace_summary": N_("Train one neuron step by step, and decide when to stop."),
}
