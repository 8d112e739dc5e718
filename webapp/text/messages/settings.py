"""Sentences about numbers and settings."""

from webapp.text.language import N_, Nn_

SENTENCES = {
    "number_missing": N_("Type a number here."),
    "not_a_number": N_("“%(text)s” is not a number. Write it like 0.5 or −2."),
    "number_expected": N_('Give a decimal as text, such as "0.5".'),
    "whole_number_expected": N_("Give a whole number, such as 100."),
    "too_many_digits": N_("“%(text)s” has more than %(limit)s digits, which is the limit. Round it."),
    "exponent_too_large": N_("“%(text)s” is too large or too small: the limit is an exponent of ±%(limit)s."),
    "numbers_span_too_far": N_(
        "From its largest digit to its smallest, a table of this size may span %(digits)s digits, which is the "
        "limit. Round the smallest numbers or rescale the largest."
    ),
    "must_be_positive": N_("Give a number greater than 0."),
    "must_be_a_share": N_("Give a share from 0 up to, but not including, 1. A fifth is 0.2."),
    "too_small": N_("The least allowed is %(limit)s."),
    "too_large": N_("The limit is %(limit)s."),
    "unknown_setting": N_("There is no setting of this name."),
    "value_missing": N_("A value is needed here."),
    "not_a_choice": N_("Choose one of: %(choices)s."),
    "wrong_kind_of_value": N_("This kind of value does not fit here."),
    "weights_shape": Nn_(
        "This table needs %(count)s row of %(width)s starting weights: the bias, then one for each input.",
        "This table needs %(count)s rows of %(width)s starting weights: the bias, then one for each input.",
    ),
    "bad_random_range": N_("Give the lower end first, with a one-decimal number between the ends, within ±%(limit)s."),
    "holdout_leaves_nothing": N_("Of %(rows)s rows, this share leaves none for training or none for testing."),
    "one_neuron_two_classes": N_(
        "One neuron tells two classes apart, and this table has %(count)s. Choose another scheme, or one class "
        "against the rest."
    ),
    "outputs_need_independent": N_("Several output columns need the independent scheme: one neuron for each."),
}
