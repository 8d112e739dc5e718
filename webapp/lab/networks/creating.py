"""Create networks: small ones at once, and the rest in the process pool."""

from dataclasses import replace
from enum import StrEnum
from typing import Annotated

from pydantic import BeforeValidator

from webapp.lab.jobs import Work
from webapp.lab.links import Links
from webapp.lab.runs import Task
from webapp.learning.messages import Refusal
from webapp.learning.networks import backprop, construct, limits
from webapp.learning.networks.backprop import Descent
from webapp.learning.networks.evaluated import Evaluated, check_given, evaluation_work
from webapp.learning.networks.step import StepNetwork, check_sizes
from webapp.learning.settings import Exact, invalid
from webapp.learning.table import Table
from webapp.store.links import Kind
from webapp.store.networks import Network, pack_network
from webapp.tables.options import ReadOptions
from webapp.tables.reading import is_quick, read_table

QUICK_WORK = 100_000  # rows × weights that a request evaluates for itself


class Method(StrEnum):
    GIVEN = "given"
    CONSTRUCT = "construct"
    BACKPROP = "backprop"


def _not_too_many(layers: object) -> object:
    """Counted before any number is read, so that a huge request is refused at once."""
    level = [layers]
    for _ in range(3):
        lists = [item for item in level if isinstance(item, list)]
        if sum(map(len, lists)) > limits.WEIGHTS:
            raise invalid("too_many_network_weights", limit=limits.WEIGHTS)
        level = [part for item in lists for part in item]
    return layers


class NetworkRequest(Descent, ReadOptions):
    """Everything that the API accepts beside the table itself."""

    method: Method
    layers: Annotated[tuple[tuple[tuple[Exact, ...], ...], ...], BeforeValidator(_not_too_many)] = ()

    def check(self) -> None:
        """A setting of another method would be ignored, so it is refused."""
        for method, names in ((Method.GIVEN, ["layers"]), (Method.BACKPROP, list(Descent.model_fields))):
            for name in names:
                if name in self.model_fields_set and self.method is not method:
                    raise Refusal.of("setting_of_other_method", name, method=method.value)


def given(links: Links, table: Table, network: StepNetwork) -> str | Task:
    check_given(table, network)
    if evaluation_work(table, network) > QUICK_WORK:
        return Task(_evaluate, (replace(table), network))
    return _evaluate(Work(links), table, network)


def constructed(links: Links, table: Table) -> str | Task:
    construct.check_classes(table)
    if construct.is_quick(table):
        return _construct(Work(links), table)
    return Task(_construct, (replace(table),))


def trained(table: Table, settings: Descent) -> Task:
    check_sizes(settings.sizes(table), "hidden")
    return Task(_train, (replace(table), settings))


def from_file(links: Links, content: bytes | str, request: NetworkRequest) -> str | Task:
    request.check()
    if not is_quick(content):
        return Task(_from_large_file, (content, request))
    return _from_table(links, read_table(content, request), request)


def _from_table(links: Links, table: Table, request: NetworkRequest) -> str | Task:
    match request.method:
        case Method.GIVEN:
            return given(links, table, StepNetwork(request.layers))
        case Method.CONSTRUCT:
            return constructed(links, table)
        case Method.BACKPROP:
            return trained(table, Descent.parse({name: getattr(request, name) for name in Descent.model_fields}))


def _from_large_file(work: Work, content: bytes | str, request: NetworkRequest) -> str:
    created = _from_table(work.links, read_table(content, request), request)
    return created if isinstance(created, str) else created.function(work, *created.args)


def _evaluate(work: Work, table: Table, network: StepNetwork) -> str:
    return _save(work.links, Evaluated.of(table, network))


def _construct(work: Work, table: Table) -> str:
    network = construct.construct(table, work.progress)
    return _save(work.links, Evaluated.of(table, network, is_constructed=True))


def _train(work: Work, table: Table, settings: Descent) -> str:
    return _save(work.links, backprop.train(table, settings, work.progress))


def _save(links: Links, network: Network) -> str:
    return links.save(Kind.NETWORK, pack_network(network), network.table)
