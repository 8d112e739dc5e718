"""The input columns, as exact numbers: words encoded, and numbers rescaled if that was asked for."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from webapp.learning import limits
from webapp.learning.decimals import Array, Decimals, join_limbs
from webapp.learning.messages import Message, Refusal
from webapp.learning.numbers import plain
from webapp.learning.table import Scale, Source
from webapp.tables import names, sizes
from webapp.tables.cells import Kind
from webapp.tables.columns import Column
from webapp.tables.exact import Numbers, join
from webapp.tables.options import ReadOptions, Rescale
from webapp.tables.targets import known_codes

RESCALED_PLACES = 2
_STANDARD_DIGITS = 3  # of a standard deviation, and as many places of its mean


def describe(column: Column, rows: Array, options: ReadOptions) -> Source:
    """How this column will become inputs."""
    if column.kind is Kind.WORD:
        if not options.encode:
            raise Refusal.of("inputs_are_words", "inputs", count=1, columns=[column.name])
        if column.labels is None or len(column.labels.classes) > sizes.WORDS:
            raise Refusal.of("too_many_words", "inputs", column=column.name, limit=sizes.WORDS)
        return Source(column.name, column.position, column.labels.classes)
    if options.rescale is Rescale.NONE:
        return Source(column.name, column.position)
    return Source(column.name, column.position, scale=_scale(column.numbers().take(rows), options.rescale))


def input_names(sources: Sequence[Source]) -> tuple[str, ...]:
    found = [
        f"{source.name}={word}" if word else source.name for source in sources for word in _marked(source) or ("",)
    ]
    if len(found) > limits.INPUTS:
        raise Refusal.of("too_many_inputs", limit=limits.INPUTS)
    return tuple(names.unique(found))


def _marked(source: Source) -> tuple[str, ...]:
    """The words that have an input of their own."""
    return source.words[1:] if len(source.words) == 2 else source.words


def read_inputs(columns: Sequence[Column], sources: Sequence[Source], rows: Array) -> Decimals:
    count = int(np.count_nonzero(rows))
    cells = count * len(input_names(sources))
    sizes.check_table(count, cells)
    chosen = slice(None) if count == len(rows) else rows
    pairs = zip(columns, sources, strict=True)
    return join((part for column, source in pairs for part in _parts(column, source, chosen)), cells)


def _parts(column: Column, source: Source, rows: Array | slice) -> Iterator[Numbers]:
    if not source.words:
        numbers = column.numbers().take(rows)
        yield _rescaled(numbers, source.scale) if source.scale else numbers
        return
    words = known_codes(column, rows, source.words)
    for word in _marked(source):
        yield Numbers((words == source.words.index(word)).astype(np.int32)[:, None], 0)


def _integers(numbers: Numbers) -> tuple[Array, int]:
    """The values × unit, and that unit."""
    limbs = numbers.limbs_at(numbers.most_places)
    return join_limbs(limbs, np.int64 if limbs.shape[1] == 1 else object), 10**numbers.most_places


def _scale(numbers: Numbers, rescale: Rescale) -> Scale:
    integers, unit = _integers(numbers)
    low, high = Fraction(int(integers.min()), unit), Fraction(int(integers.max()), unit)
    if low == high:
        offset, divisor = low, Fraction(1)
    elif rescale is Rescale.UNIT:
        offset, divisor = low, high - low
    elif rescale is Rescale.SYMMETRIC:
        offset, divisor = (low + high) / 2, (high - low) / 2
    else:
        deviation = float(((integers - integers.min()) / int(integers.max() - integers.min())).std()) * (high - low)
        step = Fraction(10) ** (math.floor(math.log10(deviation)) + 1 - _STANDARD_DIGITS)
        mean = Fraction(int(integers.sum()), unit * len(integers))
        offset, divisor = round(mean / step) * step, round(Fraction(deviation) / step) * step
    return Scale(plain(offset), plain(divisor), RESCALED_PLACES)


def _rescaled(numbers: Numbers, scale: Scale) -> Numbers:
    integers, unit = _integers(numbers)
    # Rounding half up is the floor of a·x + b, in whole numbers over their common denominator.
    slope = 10**scale.places / Fraction(scale.divisor)
    a, b = slope / unit, Fraction(1, 2) - slope * Fraction(scale.offset)
    common = math.lcm(a.denominator, b.denominator)
    if max(common, abs(b * common), a * common * max(1, int(np.abs(integers).max()))) >= 2**62:
        integers = integers.astype(object)
    return Numbers.whole((integers * int(a * common) + int(b * common)) // common, scale.places)


def notes_on(sources: Sequence[Source]) -> Iterator[Message]:
    for source in sources:
        if len(source.words) == 2:
            yield Message.of("two_words_encoded", column=source.name, low=source.words[0], high=source.words[1])
        elif source.words:
            yield Message.of("words_encoded", column=source.name, names=names.listed(source.words))
        elif scale := source.scale:
            shift = f"+ {scale.offset[1:]}" if scale.offset[0] == "-" else f"− {scale.offset}"
            yield Message.of("input_rescaled", column=source.name, formula=f"(x {shift}) / {scale.divisor}")
