"""Sentences about tables that are worked by hand."""

from webapp.text.language import N_, Nn_

SENTENCES = {
    "cell_unreadable": N_("“%(text)s” cannot be read. Write a number like 0.5, −2 or 1/2."),
    "cell_divides_by_zero": N_("A fraction cannot have 0 below the bar."),
    "cell_too_long": N_("A cell holds at most %(limit)s characters."),
    "check_needs_one_neuron": N_("Only the table of a single neuron can be checked, and this run has several."),
    "check_table_too_large": N_(
        "This table is too large to work by hand: the limit is %(rows)s rows and %(inputs)s inputs."
    ),
    "check_run_too_long": N_(
        "This run is too long to work by hand: the limit is %(limit)s steps. Train it again with at most "
        "%(epochs)s epochs."
    ),
    "check_too_many_rows": N_("At most %(steps)s steps and %(cells)s cells are checked at a time."),
    "check_weights_count": N_("Give %(width)s weights: the bias, then one for each input."),
    "paste_too_long": N_("That is more than the %(limit)s characters that can be pasted here."),
    "paste_empty": N_("Paste one line for each step: n, a and the weights."),
    "paste_columns": N_(
        "A step needs %(cells)s cells (n, a and the weights), and line %(line)s gives %(found)s. With more "
        "columns, keep a heading line that names n, a and b, with the weights last."
    ),
    "paste_too_many_steps": N_("That is %(found)s steps, and this table has room for %(limit)s."),
    "trace_ends_converged": N_("Epoch %(epoch)s has no mistake, so training stops there."),
    "trace_ends_cycle": N_(
        "Epoch %(epoch)s ends on a W that began an epoch before, so it would repeat for ever. Training stops there."
    ),
    "trace_ends_limit": N_("Epoch %(epoch)s is the last one allowed, so training stops there."),
    "trace_went_on": N_("You could have stopped at step %(step)s. The steps after it were not marked."),
    "trace_stops_in_epoch": N_("Up to step %(step)s nothing is wrong, but the epoch is not over."),
    "trace_stops_after_mistakes": N_(
        "Up to step %(step)s nothing is wrong, but that epoch had a mistake. Add another."
    ),
    "trace_wrong_net": N_("At step %(step)s you wrote n = %(wrote)s, but n = %(net)s."),
    "trace_wrong_output": N_("At step %(step)s you wrote a = %(wrote)s, but your n = %(net)s gives a = %(output)s."),
    "trace_needless_update": N_(
        "At step %(step)s you wrote W = %(wrote)s, but a = d = %(output)s, so W stays %(weights)s."
    ),
    "trace_wrong_update": N_(
        "At step %(step)s you wrote W = %(wrote)s, but with d = %(desired)s and a = %(output)s, W = %(update)s."
    ),
    "trace_step_updates": N_("Step %(step)s: n = %(net)s, so a = %(output)s. But d = %(desired)s, so W = %(update)s."),
    "trace_step_keeps": N_("Step %(step)s: n = %(net)s, so a = %(output)s. As d = %(desired)s too, W stays."),
    "steps_that_count": Nn_(
        "%(count)s of %(steps)s steps counts. Each is judged from your own earlier values, so a slip costs once.",
        "%(count)s of %(steps)s steps count. Each is judged from your own earlier values, so a slip costs once.",
    ),
    "trace_marked_to_clean_epoch": N_(
        "Marking stopped at step %(step)s, the end of your first epoch without a mistake."
    ),
    "trace_shorter_than_run": N_("Your table ends at step %(step)s, and the right one goes on."),
    "trace_repeats_earn_nothing": N_(
        "With two or more wrong steps, a row that only repeats an earlier one does not count."
    ),
    "trace_one_habit": N_("One habit explains your whole table, so it earns half marks."),
    "trace_hint": N_(
        "At each step, work n from the latest W, then a from the sign of n. W changes only when a is not d. The "
        "first step goes like this."
    ),
}
