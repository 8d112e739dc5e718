"""Sentences about requests, links, jobs and storage."""

from webapp.text.language import N_, Nn_

SENTENCES = {
    "no_such_link": N_("Nothing is kept under this link. Check that it was copied whole; it may have been deleted."),
    "no_such_page": N_("There is no page at this address."),
    "not_allowed": N_("You may not open this page."),
    "bad_request": N_("The server could not understand this request."),
    "stale_form": N_("This form has expired, or cookies are blocked. Reload the page and try again."),
    "foreign_origin": N_("Pages of other sites may not call this server."),
    "request_too_large": N_("This is larger than the limit of %(limit)s MB."),
    "server_fault": N_("Something went wrong on the server. Please try again."),
    "database_unavailable": N_(
        "The server cannot use its database, so nothing was saved. Its disk may be full. Try again, or tell "
        "whoever runs it."
    ),
    "storage_full": N_("This server has no room for more anonymous links. Tell whoever runs it."),
    "busy": N_("The server is busy with other long runs. Try again in a few seconds."),
    "job_gone": N_("This job is no longer known. Start it again."),
    "job_lost": N_("The work stopped before it was finished. Start it again."),
    "json_object_expected": N_("Send a JSON object, in UTF-8."),
    "table_missing": N_("Send the table as text in “table”, or as a file in “file”."),
    "ending_converged": N_("Epoch %(count)s had no mistake, so training has converged."),
    "ending_cycle": N_(
        "Epoch %(count)s ends on the same W as epoch %(earlier)s, so the same steps would repeat for ever."
    ),
    "ending_cycle_to_start": N_(
        "Epoch %(count)s ends on the starting W (epoch 0), so the same steps would repeat for ever."
    ),
    "ending_limit": N_("The run reached its limit on epochs, which says nothing about separability."),
    "ending_work_limit": N_("The run reached the limit on work, which says nothing about separability."),
    "grid_is_empty": N_("Type at least one row."),
    "output_is_a_missing_value": N_("One of the outputs reads as a missing value. Give that class another name."),
    "not_a_truth_table": N_("Only a table whose inputs are all 0, 1 or −1 can be switched."),
    "rows_held_out": Nn_(
        "%(count)s row was held out of training, for testing.", "%(count)s rows were held out of training, for testing."
    ),
}
