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
    "plot_is_sample": N_("A sample: %(shown)s of %(total)s rows"),
    "plot_wrong": Nn_("%(count)s misclassified", "%(count)s misclassified"),
    "plot_wrong_none": N_("None misclassified"),
    "plot_sample_wrong": Nn_("%(count)s of the sample misclassified", "%(count)s of the sample misclassified"),
    "plot_sample_wrong_none": N_("None of the sample misclassified"),
    "plot_before": N_("before"),
    "plot_after": N_("after"),
    "plot_boundary_outside": N_("The boundary is out of view"),
    "plot_zero_weights": N_("W = 0: no boundary yet,<br>n = 0 everywhere"),
    "plot_no_boundary": N_("w = 0: no boundary,<br>n is the same everywhere"),
    "plot_all_tied": N_("All classes tie everywhere"),
    "plot_none_fires": N_("none fires"),
    "plot_several_fire": N_("several fire"),
    "plot_row": N_("Row"),
    "plot_net_input": N_("Net input"),
    "plot_lead": N_("Own φ − best rival’s φ"),
    "plot_weakest": N_("Worst ±n (below 0 is wrong)"),
    "plot_weights": N_("Weights (largest size: %(largest)s)"),
    "plot_some_weights": N_("Weights of %(shown)s of %(total)s neurons (largest size: %(largest)s)"),
}
