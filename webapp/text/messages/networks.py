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
}
