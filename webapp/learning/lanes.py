"""A dot product and a scaled sum of two matrices' rows, eight numbers to an instruction, for compiled code.

A call to BLAS costs more than a short row does, and LLVM's own vectoriser only starts on rows of 16 or more.
Rows must be contiguous and a multiple of LANES long.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from webapp.learning.patterns import CACHE_LINE, LANES

# The error bound in `sweep.present` allows fused multiply-adds, but no other fast-math licence.
_FUSABLE = ("contract",)


class _Row:
    def __init__(self, context: Any, builder: Any, signature: Any, arguments: Any, at: int) -> None:
        kind = signature.args[at]
        assert kind.layout == "C" and kind.ndim == 2
        matrix = context.make_array(kind)(context, builder, arguments[at])
        index = context.cast(builder, arguments[at + 1], signature.args[at + 1], types.intp)
        self.length = builder.extract_value(matrix.shape, 1)
        self.vector = ir.VectorType(context.get_data_type(kind.dtype), LANES)
        start = builder.gep(matrix.data, [builder.mul(index, self.length)])
        self._builder, self._start = builder, builder.bitcast(start, self.vector.as_pointer())

    @contextmanager
    def groups(self, every: int = 1) -> Iterator[Any]:
        """A plain loop. Unrolled, its many cases would cost a short row more than they save a long one."""
        builder, number = self._builder, self.length.type
        count = builder.udiv(self.length, number(LANES))
        before, body, after = builder.block, builder.append_basic_block(), builder.append_basic_block()
        builder.branch(body)
        builder.position_at_end(body)
        group = builder.phi(number)
        yield group
        following = builder.add(group, number(every))
        group.add_incoming(number(0), before)
        group.add_incoming(following, body)
        again = builder.cbranch(builder.icmp_unsigned("<", following, count), body, after)
        module = builder.module
        # LLVM wants a loop's options in a node whose first operand is the node itself.
        options = ir.MDValue(module, [], name=str(len(module.metadata)))
        options.operands = (options, module.add_metadata(["llvm.loop.unroll.disable"]))
        again.set_metadata("llvm.loop", options)
        builder.position_at_end(after)

    def address(self, group: Any) -> Any:
        return self._builder.gep(self._start, [group])

    def load(self, group: Any) -> Any:
        return self._builder.load(self.address(group), align=4)

    def store(self, group: Any, value: Any) -> None:
        self._builder.store(value, self.address(group), align=4)


def _shuffled(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(ir.IntType(32), LANES), lanes))


@intrinsic
def dot(_: Any, left: Any, left_row: Any, right: Any, right_row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first, second = (_Row(context, builder, signature, arguments, at) for at in (0, 2))
        total = cgutils.alloca_once_value(builder, first.vector([0.0] * LANES))
        with first.groups() as group:
            product = builder.fmul(first.load(group), second.load(group), flags=_FUSABLE)
            builder.store(builder.fadd(builder.load(total), product, flags=_FUSABLE), total)
        lanes = builder.load(total)
        for half in (4, 2, 1):
            lanes = builder.fadd(lanes, _shuffled(builder, lanes, [lane ^ half for lane in range(LANES)]))
        return builder.extract_element(lanes, ir.IntType(32)(0))

    return types.float64(left, left_row, right, right_row), generate


@intrinsic
def add_scaled(_: Any, target: Any, target_row: Any, source: Any, source_row: Any, amount: Any) -> Any:
    """target[target_row] += amount × source[source_row], on floats or from int32 into int64."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        sums, terms = (_Row(context, builder, signature, arguments, at) for at in (0, 2))
        factor = context.cast(builder, arguments[4], signature.args[4], source.dtype)
        factors = builder.insert_element(terms.vector(ir.Undefined), factor, ir.IntType(32)(0))
        factors = _shuffled(builder, factors, [0] * LANES)
        with sums.groups() as group:
            if target.dtype == types.float64:
                product = builder.fmul(terms.load(group), factors, flags=_FUSABLE)
                sums.store(group, builder.fadd(sums.load(group), product, flags=_FUSABLE))
            else:
                product = builder.sext(builder.mul(terms.load(group), factors), sums.vector)
                sums.store(group, builder.add(sums.load(group), product))
        return context.get_dummy_value()

    return types.none(target, target_row, source, source_row, amount), generate


@intrinsic
def prefetch(_: Any, matrix: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        wanted, int32 = _Row(context, builder, signature, arguments, 0), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, int32, int32, int32])
        hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        with wanted.groups(every=CACHE_LINE * 8 // (LANES * signature.args[0].dtype.bitwidth)) as group:
            # For reading, into the nearest cache, as data.
            builder.call(
                hint, [builder.bitcast(wanted.address(group), cgutils.voidptr_t), int32(0), int32(3), int32(1)]
            )
        return context.get_dummy_value()

    return types.none(matrix, row), generate
