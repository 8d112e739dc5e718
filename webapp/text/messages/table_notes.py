"""What was left out of a table, or assumed about it."""

from webapp.text.language import N_, Nn_

SENTENCES = {
    "read_as_windows_text": N_("The file is not UTF-8, so its letters were read as Windows-1252."),
    "sheet_read": N_("Sheet “%(name)s” was read. The workbook also has: %(names)s."),
    "float_noise_rounded": Nn_(
        "%(count)s cell was read as the spreadsheet shows it, without the rounding error in its last digits.",
        "%(count)s cells were read as the spreadsheet shows them, without the rounding error in their last digits.",
    ),
    "patterns_are_columns": N_(
        "Each column of the file was read as one pattern. Rows and columns are numbered after that turn."
    ),
    "text_row_left_out": N_("Row %(row)s is not a pattern, and was left out: “%(text)s”."),
    "text_rows_left_out": Nn_(
        "%(count)s more row of text was left out: %(rows)s.", "%(count)s more rows of text were left out: %(rows)s."
    ),
    "empty_rows_left_out": Nn_(
        "%(count)s row without values was skipped.", "%(count)s rows without values were skipped."
    ),
    "incomplete_rows_left_out": Nn_(
        "%(count)s row lacks a value in %(columns)s, and was left out: %(rows)s.",
        "%(count)s rows lack a value in %(columns)s, and were left out: %(rows)s.",
    ),
    "no_header_found": N_("No header was found, so every row of values is a pattern."),
    "numbers_are_header": N_("Row %(row)s numbers the columns, so it was taken as the header."),
    "target_guessed": N_("Column %(number)s, “%(column)s”, was taken as the target."),
    "outputs_guessed": N_("These columns were taken as outputs, with one neuron each: %(columns)s."),
    "one_hot_read": N_(
        "Each row marks exactly one of %(columns)s, so they were read as one target with those classes."
    ),
    "empty_columns_left_out": N_("Left out, as mostly empty: %(columns)s."),
    "id_columns_left_out": N_("Left out, as row numbers or ids: %(columns)s."),
    "bias_columns_left_out": N_("Left out, as a constant bias input, since the neuron has its own bias: %(columns)s."),
    "date_columns_left_out": N_("Left out, as dates or times: %(columns)s."),
    "word_columns_left_out": N_("Left out, as words that were not encoded: %(columns)s."),
    "side_columns_left_out": N_("Left out, as standing beside the table after an empty column: %(columns)s."),
    "text_columns_left_out": N_("Left out, as names or free text: %(columns)s."),
    "columns_not_chosen": N_("Left out, as neither input nor target: %(columns)s."),
    "truth_words_read": N_("True and yes were read as 1, and false and no as 0, in: %(columns)s."),
    "decimal_comma_read": N_("The comma was read as the decimal mark in: %(columns)s."),
    "mark_assumed": N_("Numbers such as 1,250 or 1.250 were read as decimals, not as thousands, in: %(columns)s."),
    "thousands_read": N_("Marks between groups of three digits were read as thousands separators in: %(columns)s."),
    "percent_read": N_("Percentages were divided by 100 in: %(columns)s."),
    "currency_read": N_("Currency signs were dropped in: %(columns)s."),
    "brackets_read": N_("Numbers in parentheses were read as negative in: %(columns)s."),
    "two_words_encoded": N_("In “%(column)s”, “%(low)s” became 0 and “%(high)s” became 1."),
    "words_encoded": N_("“%(column)s” became one 0/1 input for each of: %(names)s."),
    "input_rescaled": N_("“%(column)s” was rescaled to %(formula)s, rounded to two decimals."),
    "spellings_merged": N_("In “%(column)s”, labels that differ only in capitals were taken as one class: %(names)s."),
    "lone_classes": Nn_(
        "This class has one row only, which may be a typing slip: %(names)s.",
        "These classes have one row each, which may be typing slips: %(names)s.",
    ),
    "output_recoded": N_("In “%(column)s”, “%(low)s” is the low output and “%(high)s” the high one."),
    "one_against_the_rest": N_("“%(name)s” is the high class, against: %(names)s."),
    "test_columns_by_position": N_("The columns were matched by position: %(columns)s."),
    "iris_credit": N_("Iris data from R. A. Fisher, “The use of multiple measurements in taxonomic problems” (1936)."),
    "generated_data": N_("These data are generated, not measured."),
}
