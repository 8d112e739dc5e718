"""The stored form of networks. Exact numbers are plain decimals; what backpropagation found is kept as floats."""

from fractions import Fraction

from webapp.learning.networks.backprop import Descent, Trained
from webapp.learning.networks.evaluated import Evaluated
from webapp.learning.networks.scaling import Scaling
from webapp.learning.networks.step import StepNetwork
from webapp.learning.numbers import plain
from webapp.learning.table import Table
from webapp.store.packing import Packed

Network = Evaluated | Trained

_TRAINED_ARRAYS = ("epochs", "frames", "losses", "mistakes")


def pack_network(network: Network) -> Packed:
    if isinstance(network, Evaluated):
        layers = [[list(map(plain, row)) for row in layer] for layer in network.network.layers]
        facts = {"layers": layers, "misclassified": network.misclassified, "is_constructed": network.is_constructed}
        return Packed.of(facts, {})
    scaling = [list(map(plain, values)) for values in (network.scaling.centres, network.scaling.spreads)]
    return Packed.of(
        {"descent": network.settings.model_dump(mode="json"), "scaling": scaling},
        {name: getattr(network, name) for name in _TRAINED_ARRAYS},
    )


def unpack_network(packed: Packed, table: Table) -> Network:
    facts = packed.facts
    if "layers" in facts:
        return Evaluated(table, StepNetwork.of(facts["layers"]), facts["misclassified"], facts["is_constructed"])
    scaling = Scaling(*(tuple(map(Fraction, values)) for values in facts["scaling"]))
    arrays = packed.unpack_arrays()
    wide = {name: arrays[name].astype(float if arrays[name].dtype.kind == "f" else int) for name in _TRAINED_ARRAYS}
    return Trained(table, Descent.parse(facts["descent"]), scaling, **wide)
