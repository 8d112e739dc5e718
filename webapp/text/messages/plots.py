"""The words in plots."""

from webapp.text.language import N_, Nn_
from webapp.text.messages import Sentences

SENTENCES: Sentences = {
    "scene_line": N_("A number line with %(rows)s patterns, shaded by the output that the weights give."),
    "scene_plane": N_(
        "The plane of the two inputs with %(rows)s patterns, shaded by the output that the weights give."
    ),
    "scene_solid": N_("A box of the three inputs with %(rows)s patterns, cut by the decision boundary."),
    "scene_nets": N_("The net inputs of %(rows)s patterns against the threshold, and below them the weights."),
    "plot_is_sample": N_("In this sample of %(shown)s of %(total)s rows:"),
    "plot_wrong": Nn_("%(count)s misclassified", "%(count)s misclassified"),
    "plot_wrong_none": N_("None misclassified"),
    "plot_before": N_("before"),
    "plot_after": N_("after"),
    "plot_boundary_outside": N_("The boundary is out of view"),
    "plot_zero_weights": N_("W = 0: no boundary yet,<br>n = 0 everywhere"),
    "plot_no_boundary": N_("w = 0: no boundary,<br>n is the same everywhere"),
    "plot_all_tied": N_("All classes tie everywhere"),
    "plot_row": N_("Row"),
    "plot_net_input": N_("Net input"),
    "plot_lead": N_("Lead over the best rival"),
    "plot_weakest": N_("Worst neuron’s ±n"),
    "plot_weights": N_("Weights (largest size: %(largest)s)"),
    "plot_some_weights": N_("Weights of %(shown)s of %(total)s neurons (largest size: %(largest)s)"),
    "chart_epoch": N_("Epoch"),
    "chart_updates": N_("Updates in each epoch"),
    "chart_updates_summary": N_("Updates by epoch: %(total)s in all, and at most %(most)s in one epoch."),
    "chart_updates_condensed": N_("The band spans the fewest and the most updates in each %(stride)s epochs."),
    "chart_accuracy": N_("Accuracy after each epoch"),
    "chart_accuracy_summary": N_(
        "Accuracy by epoch: of %(rows)s rows, %(first)s right at the start and %(last)s at the end."
    ),
    "chart_accuracy_condensed": N_("Lines show one epoch in %(stride)s. The band spans the training accuracy of all."),
    "chart_training_rows": N_("Training rows"),
    "chart_held_out_rows": N_("Held-out rows"),
    "chart_weights": N_("Weights after each epoch"),
    "chart_weights_summary": N_("The weights from the start to epoch %(last)s. The trace table has their values."),
    "chart_some_weights": N_("The %(shown)s largest of %(total)s weights."),
    "chart_weights_condensed": N_(
        "Drawn once every %(stride)s epochs, with a grey band for the highs and lows between."
    ),
    "points_not_editable": N_(
        "Editing points takes two inputs, one target, and at most %(rows)s rows and %(classes)s classes."
    ),
    "points_too_many": N_("The plane takes up to %(limit)s points. Remove one first, or upload a file."),
    "points_missing": N_("There is nothing to train on. Add a point first."),
    "points_edited": N_("The points were edited on the plane."),
}
