"""Sentences about multilayer networks."""

from webapp.text.language import N_, Nn_

SENTENCES = {
    "network_is_empty": N_("A network needs at least one layer, and a layer at least one neuron."),
    "neuron_width": N_("This neuron needs %(width)s numbers: its bias, then a weight for each of its inputs."),
    "output_layer_size": Nn_(
        "For this table the last layer needs %(count)s neuron.",
        "For this table the last layer needs %(count)s neurons.",
    ),
    "too_many_layers": N_("The limit is %(limit)s layers, the output layer included."),
    "too_many_neurons": N_("The limit is %(limit)s neurons in a layer."),
    "too_many_network_weights": N_("The limit is %(limit)s weights in a network. Use fewer neurons."),
    "evaluation_too_long": N_("The limit is %(limit)s for the table's rows times the network's weights."),
    "setting_of_other_method": N_("This setting belongs to the method “%(method)s”."),
    "draft_damaged": N_("This address does not hold a whole network for its table. Open the builder again."),
    "draft_too_large": N_("The builder's limit is %(limit)s weights."),
    "draft_not_ready": N_("Mend the marked weights first."),
    "construct_needs_two_classes": N_(
        "Construction needs one target of two classes. Choose one class against the rest, or use backpropagation."
    ),
    "construct_table_too_large": N_(
        "No single neuron was found for this table, and construction's limit is %(rows)s different rows of "
        "%(inputs)s inputs. Use backpropagation."
    ),
    "construct_needs_too_many": N_(
        "The classes are so mixed that construction reached its limit of %(limit)s hidden neurons."
    ),
    "contradictory_rows": Nn_(
        "No network can fit every row: %(count)s pattern stands in both classes. These rows disagree: %(rows)s.",
        "No network can fit every row: %(count)s patterns stand in both classes. These rows disagree: %(rows)s.",
    ),
    "hidden_layer_needed": N_("Give the number of neurons in at least one hidden layer, such as 8."),
    "descent_diverged": N_("Training diverged: by epoch %(epoch)s the weights had exploded. Use a smaller rate."),
    "descent_loss_rose": N_("Training diverged: the loss ended higher than it began. Use a smaller rate."),
    "descent_work_limit": N_("Training stopped at epoch %(epochs)s, where it reached the work limit."),
}
