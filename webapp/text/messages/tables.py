"""Sentences about reading a table."""

from webapp.text.language import N_

SENTENCES = {
    "name_or_number_expected": N_("Give a name, or a number from 1."),
    "too_many_inputs": N_("This table has more than %(limit)s inputs, which is the limit."),
}
