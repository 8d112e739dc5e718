"""Sentences about downloads and experiment files."""

from webapp.text.language import N_

SENTENCES = {
    "export_no_such_step": N_("This run ends at step %(steps)s."),
    "export_range_reversed": N_("The last step cannot come before the first."),
    "export_too_many_steps": N_(
        "In this format, one download of this run holds up to %(limit)s steps. End at step %(last)s or before."
    ),
    "export_trace_caption": N_(
        "Steps %(first)s to %(last)s of %(total)s. Each row ends with W after its step; the first gives W before them."
    ),
    "not_an_experiment_file": N_("This is not an experiment file. Choose one that was saved from a run’s Export menu."),
    "experiment_broken_off": N_("This experiment file is cut short or damaged at line %(line)s. Download it again."),
    "experiment_not_utf8": N_("This experiment file was saved in another encoding. Save it as UTF-8."),
    "experiment_other_version": N_(
        "This server reads experiment files of version %(version)s, and this one is of another. It may need a newer "
        "Perceptron Lab."
    ),
    "experiment_too_large": N_(
        "Unpacked, an experiment file may hold %(megabytes)s MB and %(values)s values. This one passes the limit."
    ),
    "experiment_damaged": N_("This experiment file cannot be used as it is."),
    "experiment_names_repeat": N_("No two of these names may be the same."),
    "experiment_table_shape": N_("A table needs a row, an input, and from 1 to %(limit)s target columns."),
    "experiment_class_count": N_("One target column has from 2 to %(limit)s classes, and several have 2."),
    "experiment_origin_differs": N_("“origin” does not describe these columns. Set it to null."),
    "experiment_row_width": N_("Row %(row)s needs %(count)s numbers, with spaces between them."),
    "experiment_row_class": N_("Row %(row)s must end with the number of its class, from 0 to %(most)s."),
    "experiment_row_number": N_("A number in row %(row)s cannot be read."),
    "experiment_result_differs": N_(
        "The experiment file records another result than this one. It was edited, or it comes from a server with "
        "another limit on work."
    ),
}
