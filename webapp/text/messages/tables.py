"""Why a table cannot be read."""

from webapp.text.language import N_, Nn_

SENTENCES = {
    "name_or_number_expected": N_("Give a name, or a number from 1."),
    "table_file_too_large": N_("This file is larger than %(limit)s MB, which is the limit."),
    "workbook_unpacks_too_large": N_(
        "Unpacked, this workbook is larger than %(limit)s MB, which is the limit. Save the sheet as CSV."
    ),
    "too_many_rows": N_("This table has more than %(limit)s rows, which is the limit."),
    "too_many_cells": N_("This table has more than %(limit)s cells, which is the limit."),
    "too_many_inputs": N_("This table has more than %(limit)s inputs, which is the limit."),
    "too_many_outputs": N_("This table has more than %(limit)s output columns, which is the limit."),
    "too_many_classes": N_(
        "Column “%(column)s” has more than %(limit)s classes, which is the limit. Is it really the target?"
    ),
    "too_many_words": N_(
        "Column “%(column)s” has more than %(limit)s different words, which is the limit for encoding."
    ),
    "not_a_table_file": N_(
        "This is neither a workbook nor text in a known encoding. Save it as CSV UTF-8 or .xlsx, or paste the cells."
    ),
    "other_file_format": N_(
        "This is a %(format)s file. Save the table as CSV or .xlsx, or copy its cells and paste them."
    ),
    "workbook_locked": N_("This workbook has a password. Save a copy without one."),
    "workbook_unreadable": N_(
        "This file is damaged, or is not an .xlsx, .xls or .ods workbook. Save it again, or as CSV."
    ),
    "no_such_sheet": N_("There is no sheet “%(name)s”. The sheets are: %(names)s."),
    "table_empty": N_("The table is empty. Choose a file, or paste some rows."),
    "table_has_no_patterns": N_("This table has no row of values."),
    "table_has_one_column": N_(
        "Only one column was found, and a table needs an input and a target. Write each pattern on one line, with "
        "commas, semicolons, tabs or spaces between its values."
    ),
    "cell_never_ends": N_("Row %(row)s has a cell that does not end. Look for a stray quotation mark."),
    "row_of_other_width": Nn_(
        "Row %(row)s has %(count)s cell, and the other rows have %(width)s. Look for a value that is missing, or a "
        "separator inside a value.",
        "Row %(row)s has %(count)s cells, and the other rows have %(width)s. Look for a value that is missing, or a"
        " separator inside a value.",
    ),
    "header_of_other_width": N_(
        "Row %(row)s names %(count)s columns, and the rows below have %(width)s. If commas are also decimal marks, "
        "put semicolons between the columns. If that row is a title, say that there is no header."
    ),
    "cell_not_a_number": N_(
        "Row %(row)s, column “%(column)s”: “%(text)s” is not a number. Mend it, or leave the column out."
    ),
    "cell_has_too_many_digits": N_(
        "Row %(row)s, column “%(column)s”: “%(text)s” has more than %(limit)s digits, which is the limit."
    ),
    "cell_too_large": N_(
        "Row %(row)s, column “%(column)s”: “%(text)s” is too large or too small. The limit is an exponent of "
        "±%(limit)s."
    ),
    "mark_ambiguous": N_(
        "Row %(row)s, column “%(column)s”: “%(text)s” could be %(decimal)s or %(whole)s. Say which decimal mark the"
        " file uses."
    ),
    "decimal_point_lost": N_(
        "Row %(row)s, column “%(column)s”: “%(text)s” looks like a number whose decimal mark a spreadsheet lost. "
        "Use the original file. If the marks do group thousands, say which decimal mark the file uses."
    ),
    "date_among_numbers": N_(
        "Row %(row)s, column “%(column)s”: “%(text)s” is a date among numbers. A spreadsheet probably turned a "
        "decimal into it. Use the original file."
    ),
    "workbook_points_lost": N_(
        "Row %(row)s, column “%(column)s”: %(text)s stands beside the text “%(other)s”, so the spreadsheet seems to"
        " have taken decimal points for thousands or dates. Use the original file."
    ),
    "stray_label": N_("Row %(row)s, column “%(column)s”: “%(text)s” is unlike the other classes, which are numbers."),
    "unknown_word": N_(
        "Row %(row)s, column “%(column)s”: “%(text)s” was not in the training table, which has: %(names)s."
    ),
    "no_such_column": N_("There is no column “%(name)s”. The columns are: %(names)s."),
    "no_such_class": N_("There is no class “%(name)s”. The classes are: %(names)s."),
    "column_in_two_roles": N_("Column “%(name)s” is given twice. Each column has one role."),
    "no_class_column": N_(
        "No column looks like a class, not even the last, “%(column)s”: a target holds a few labels, %(limit)s at "
        "the most. Choose the target. If these are points to classify, train first and then use them as a test "
        "table."
    ),
    "no_target_chosen": N_("Choose a column as the target."),
    "no_input_column": N_("No column is left as an input. Choose at least one."),
    "inputs_are_words": Nn_(
        "A neuron takes numbers, and this column holds words: %(columns)s. Encode the words as 0/1 inputs.",
        "A neuron takes numbers, and these columns hold words: %(columns)s. Encode the words as 0/1 inputs.",
    ),
    "no_complete_row": N_("Every row lacks a value in one of these columns: %(columns)s."),
    "only_one_class": N_("Column “%(column)s” holds one class only, “%(name)s”, so there is nothing to tell apart."),
    "output_not_binary": N_("With several targets each must hold two values, and column “%(column)s” has %(count)s."),
    "not_one_hot": N_("Row %(row)s does not mark exactly one of the target columns."),
    "positive_needs_one_target": N_("One class against the rest needs a single target."),
    "test_columns_differ": Nn_(
        "This table needs the %(count)s input that was trained on: %(columns)s. A column of labels may follow.",
        "This table needs the %(count)s inputs that were trained on: %(columns)s. A column of labels may follow.",
    ),
    "test_column_misplaced": N_(
        "Column “%(column)s” stands where the training table has “%(name)s”. Give the columns the same names."
    ),
    "upload_gone": N_("This preview has expired. Upload the table again."),
    "no_such_data_set": N_("The gallery has no such data set."),
}
