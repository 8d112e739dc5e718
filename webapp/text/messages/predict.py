"""Using the trained neuron."""

from webapp.text.language import N_
from webapp.text.messages import Sentences

SENTENCES: Sentences = {
    "answer_none_fires": N_("none fires"),
    "answer_several_fire": N_("several fire"),
    "answer_tie": N_("a tie"),
    "predicted_column": N_("Predicted %(name)s"),
    "right_column": N_("Right (1) or wrong (0)"),
    "pattern_length": N_("A pattern needs %(count)s values, and this one has %(found)s. Separate them with spaces."),
    "test_file_missing": N_("Choose a file to test."),
    "nothing_held_out": N_("This run held no rows out."),
    "percent_out_of_range": N_("Give a percentage above 0 and below 100."),
}
