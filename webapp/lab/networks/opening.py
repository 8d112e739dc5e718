"""Open stored networks, and find the table that a page names."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from webapp.lab.cache import Cache
from webapp.lab.links import Links
from webapp.lab.table_summary import table_summary
from webapp.learning.gates import Gate, truth_table
from webapp.learning.networks.backprop import Trained
from webapp.learning.networks.evaluated import Evaluated
from webapp.learning.networks.examples import EXAMPLES
from webapp.learning.networks.scaling import decimal
from webapp.learning.networks.step import StepNetwork, count_weights, three_neurons
from webapp.learning.numbers import plain
from webapp.learning.table import Table
from webapp.store.links import Kind
from webapp.store.networks import Network, unpack_network
from webapp.tables.gallery import DataSet, text_of
from webapp.tables.options import ReadOptions
from webapp.tables.reading import read_table
from webapp.text.language import N_

BUILT_IN = {
    "xor": "XOR",
    "xnor": "XNOR",
    "parity": N_("Parity of three inputs"),
    "meshed": N_("Meshed classes"),
    "general": N_("A general region"),
    "cross": N_("A cross"),
    DataSet.RING.value: N_("A ring"),
    DataSet.THREE.value: N_("Three classes"),
    DataSet.IRIS.value: "Iris",
}


@dataclass(frozen=True)
class Subject:
    """A table under the key by which addresses name it: a built-in name, or the ID of a run or network."""

    key: str
    table: Table
    saved: Evaluated | None = None

    def known_network(self, layers: int | None = None) -> StepNetwork | None:
        """The network that comes with the table, if any does."""
        if self.saved:
            return self.saved.network
        if self.key in EXAMPLES and (layers or self.key != "xor"):
            return EXAMPLES[self.key].with_layers(layers)
        return three_neurons(self.table)


def _bytes(network: Network) -> int:
    own = network.frames.nbytes if isinstance(network, Trained) else 150 * count_weights(network.network.sizes)
    return own + 4 * network.table.inputs.limbs.nbytes + 4_000


_NETWORKS: Cache[Network] = Cache(32_000_000, _bytes)


def open_network(links: Links, network_id: str) -> Network:
    links.require(Kind.NETWORK, network_id)
    return _NETWORKS.get(network_id, lambda: unpack_network(*links.load(network_id, Kind.NETWORK)))


def open_subject(links: Links, key: str) -> Subject:
    if key in BUILT_IN:
        return Subject(key, _built_in_table(key))
    if links.kind_of(key) is Kind.RUN:
        return Subject(key, links.open_run(key).experiment.source)
    network = open_network(links, key)
    return Subject(key, network.table, network if isinstance(network, Evaluated) else None)


@cache
def _built_in_table(key: str) -> Table:
    if key in EXAMPLES:
        return EXAMPLES[key].table
    if key in set(DataSet):
        return read_table(text_of(DataSet(key)), ReadOptions())
    return truth_table(Gate.XOR, 3) if key == "parity" else truth_table(Gate(key))


def summary(network: Network, language: str) -> dict[str, Any]:
    table, notes = network.table, network.table.notes
    if isinstance(network, Trained):
        layers, notes = network.layers(), notes + network.notes
        results = {
            "misclassified": int(network.mistakes[-1]),
            "activation": network.settings.activation,
            "epochs": int(network.epochs[-1]),
            "loss": plain(decimal(network.losses[-1])),
        }
    else:
        layers, results = network.network.layers, {"misclassified": network.misclassified, "activation": "step"}
    plain_layers = [[list(map(plain, row)) for row in layer] for layer in layers]
    return {"data": table_summary(table, notes, language), **results, "layers": plain_layers}
