"""Sentences about verdicts and experiments."""

from webapp.text.language import N_, Nn_

SENTENCES = {
    "verdict_needs_two_classes": N_(
        "This verdict is for two classes. Set “positive” to train one class against the rest, or open the run's "
        "page, which answers for each class."
    ),
    "too_many_trials": Nn_(
        "The limit for this table is %(count)s run at a time.", "The limit for this table is %(count)s runs at a time."
    ),
    "trials_too_slow": N_(
        "Only %(count)s of these runs ended within %(seconds)s seconds, which is the limit. Ask for fewer."
    ),
    "too_many_test_rows": N_("The limit here is %(limit)s test patterns. Open one run to test it on a longer table."),
    "test_table_missing": N_("Paste the test patterns or choose a file first."),
    "not_a_run_link": N_("That is not the link of a run in this lab. Open the other run and copy its address."),
}
