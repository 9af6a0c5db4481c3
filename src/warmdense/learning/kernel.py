"""The training loop of a small ReLU network, compiled by Numba: mean absolute error and Adam, in float32.

A step on 40 samples is a few microseconds of arithmetic, less than BLAS or XLA spend on calling their
matrix products. So the operations that matter (product, transpose, dot) are written here in LLVM's
portable vector instructions. They share this file with their callers because Numba's cache notices
edits to one file only.

Everything lives in one flat array. A matrix is (start, stride) in it, padded with zeros to whole vectors
and tiles. A padded unit has no weights, so it gets no gradient and stays at zero. `training.py` lays it out.
"""

from typing import Any

import numpy as np
from llvmlite import binding, ir
from numba import extending, njit, types
from numba.core import cgutils

LANES = 16 if binding.get_host_cpu_features().get("avx512f") else 8
TILE_ROWS = 4
_TILE_VECTORS = 5 if LANES == 16 else 3  # the most for which a tile's sums stay in registers

# Keras's defaults, which the paper keeps.
BETA_1, BETA_2, EPSILON = 0.9, 0.999, 1e-7

# The columns of the layout, which has a row for the inputs and then one for each hidden layer.
UNITS, WIDTH, VALUES, STRIDE, ERRORS, WEIGHTS = range(6)

_PLAIN, _RELU, _GATED = range(3)
_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_ZERO = ir.Constant(_VECTOR, None)

# Nothing is allocated, so nothing needs Numba's reference counts, which cost an atomic operation a call.
_compiled = njit(cache=True, error_model="numpy", _nrt=False)  # type: ignore[call-overload]
_intrinsic: Any = extending.intrinsic  # its first argument is Numba's, which a type checker cannot know


class _Emitter:
    """Vector instructions on the flat array."""

    def __init__(self, context: Any, builder: Any, signature: Any, memory: Any) -> None:
        self.builder = builder
        self.data = context.make_array(signature.args[0])(context, builder, memory).data

    def at(self, start: Any, *steps: tuple[Any, Any]) -> Any:
        """The address start + sum of count * stride."""
        for step in steps:
            count, stride = (cgutils.intp_t(n) if isinstance(n, int) else n for n in step)
            start = self.builder.add(start, self.builder.mul(count, stride))
        return self.builder.gep(self.data, [start])

    def load(self, address: Any) -> Any:
        return self.builder.load(self.builder.bitcast(address, _VECTOR.as_pointer()), align=4)

    def store(self, vector: Any, address: Any) -> None:
        self.builder.store(vector, self.builder.bitcast(address, _VECTOR.as_pointer()), align=4)

    def shuffle(self, first: Any, second: Any, lanes: list[int]) -> Any:
        return self.builder.shuffle_vector(first, second, ir.VectorType(ir.IntType(32), LANES)(lanes))

    def broadcast(self, address: Any) -> Any:
        first = self.builder.insert_element(_ZERO, self.builder.load(address), ir.IntType(32)(0))
        return self.shuffle(first, _ZERO, [0] * LANES)

    def accumulate(self, total: Any, first: Any, second: Any) -> None:
        product = self.builder.fmul(first, second, flags=["contract"])
        self.builder.store(self.builder.fadd(self.builder.load(total), product, flags=["contract"]), total)

    def where_positive(self, gate: Any, vector: Any) -> Any:
        return self.builder.select(self.builder.fcmp_ordered(">", gate, _ZERO), vector, _ZERO)


@_intrinsic
def _strip(_: Any, memory: Any, out: Any, left: Any, right: Any, gate: Any, shape: Any, finish: Any) -> Any:
    """A product whose result is at most `_TILE_VECTORS` wide, one tile of sums in registers at a time."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        emit = _Emitter(context, builder, signature, arguments[0])
        out, left, right, gate, shape = (cgutils.unpack_tuple(builder, each) for each in arguments[1:6])
        rows, inner, vectors = shape

        def tile(top: Any, width: int) -> None:
            cells = [(i, j) for i in range(TILE_ROWS) for j in range(width)]
            sums = {cell: cgutils.alloca_once_value(builder, _ZERO) for cell in cells}
            with cgutils.for_range(builder, inner) as k:
                row = [emit.load(emit.at(right[0], (k.index, right[1]), (j, LANES))) for j in range(width)]
                for i in range(TILE_ROWS):
                    factor = emit.broadcast(
                        emit.at(left[0], (top, left[1]), (i, left[1]), (k.index, left[2]))
                    )
                    for j in range(width):
                        emit.accumulate(sums[i, j], factor, row[j])
            for mode in (_PLAIN, _RELU, _GATED):
                with builder.if_then(builder.icmp_signed("==", arguments[6], cgutils.intp_t(mode))):
                    for i, j in cells:
                        value = builder.load(sums[i, j])
                        if mode == _RELU:
                            value = emit.where_positive(value, value)
                        elif mode == _GATED:
                            unit = emit.load(emit.at(gate[0], (top, gate[1]), (i, gate[1]), (j, LANES)))
                            value = emit.where_positive(unit, value)
                        emit.store(value, emit.at(out[0], (top, out[1]), (i, out[1]), (j, LANES)))

        for width in range(1, _TILE_VECTORS + 1):
            with (
                builder.if_then(builder.icmp_signed("==", vectors, cgutils.intp_t(width))),
                cgutils.for_range_slice(builder, rows.type(0), rows, rows.type(TILE_ROWS)) as (top, _),
            ):
                tile(top, width)

    return types.void(memory, out, left, right, gate, shape, types.intp), generate


@_intrinsic
def _transpose_block(_: Any, memory: Any, out: Any, source: Any) -> Any:
    """Transpose LANES x LANES numbers: log2(LANES) rounds of interleaving the top rows with the bottom."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        emit = _Emitter(context, builder, signature, arguments[0])
        out, source = (cgutils.unpack_tuple(builder, each) for each in arguments[1:])
        half = LANES // 2
        masks = [[start + i // 2 + LANES * (i % 2) for i in range(LANES)] for start in (0, half)]
        rows = [emit.load(emit.at(source[0], (i, source[1]))) for i in range(LANES)]
        for _ in range(half.bit_length()):
            rows = [emit.shuffle(rows[i], rows[i + half], mask) for i in range(half) for mask in masks]
        for i, row in enumerate(rows):
            emit.store(row, emit.at(out[0], (i, out[1])))

    return types.void(memory, out, source), generate


@_intrinsic
def _copy(_: Any, memory: Any, out: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        emit = _Emitter(context, builder, signature, arguments[0])
        emit.store(emit.load(emit.at(arguments[2])), emit.at(arguments[1]))

    return types.void(memory, out, source), generate


@_intrinsic
def _dot(_: Any, memory: Any, first: Any, second: Any, vectors: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        emit = _Emitter(context, builder, signature, arguments[0])
        total = cgutils.alloca_once_value(builder, _ZERO)
        with cgutils.for_range(builder, arguments[3]) as j:
            emit.accumulate(total, *(emit.load(emit.at(start, (j.index, LANES))) for start in arguments[1:3]))
        vector = builder.load(total)
        for power in reversed(range(LANES.bit_length() - 1)):
            vector = builder.fadd(vector, emit.shuffle(vector, _ZERO, [i ^ 2**power for i in range(LANES)]))
        return builder.extract_element(vector, ir.IntType(32)(0))

    return types.float32(memory, first, second, vectors), generate


@_compiled
def _product(memory: Any, out: Any, left: Any, right: Any, gate: Any, shape: Any) -> None:
    """out = left @ right, of shape (rows, inner, columns, finish). `left` is (start, row step, column step).

    _RELU then clips it at zero, and _GATED zeroes it wherever the matrix `gate` is not positive.
    """
    rows, inner, columns, finish = shape
    for at in range(0, columns, _TILE_VECTORS * LANES):
        size = (rows, inner, min(_TILE_VECTORS, (columns - at) // LANES))
        moved = (out[0] + at, out[1]), (right[0] + at, right[1]), (gate[0] + at, gate[1])
        _strip(memory, moved[0], left, moved[1], moved[2], size, finish)


@_compiled
def _gradient(memory: Any, layout: Any, places: Any, targets: Any, rows: Any) -> None:
    """The gradient of the mean absolute error over the samples `rows`, whose inputs are in place.

    A column of ones stands before each layer's values, so the first row of a weight matrix is its bias.
    """
    output, gradient, signs, transposed = places
    batch, last = len(rows), len(layout) - 1
    for n in range(1, last + 1):
        below, layer = layout[n - 1], layout[n]
        values, weights = (layer[VALUES], layer[STRIDE]), (layer[WEIGHTS], layer[WIDTH])
        inputs = (below[VALUES] - 1, below[STRIDE], 1)
        _product(memory, values, inputs, weights, values, (batch, below[UNITS] + 1, layer[WIDTH], _RELU))

    # The output unit: its bias stands just before its weights, as the ones do before the values.
    top = layout[last]
    values, share = (top[VALUES], top[STRIDE]), np.float32(1 / batch)
    for s in range(batch):
        predicted = memory[output - 1] + _dot(memory, values[0] + s * values[1], output, top[WIDTH] // LANES)
        memory[signs + s] = share * np.sign(predicted - targets[rows[s]])
    out, padded = (gradient + output - LANES, 0), (values[0] - LANES, values[1])
    _product(memory, out, (signs, 0, 1), padded, padded, (1, batch, top[STRIDE], _PLAIN))
    errors = (top[ERRORS], top[WIDTH])
    _product(memory, errors, (signs, 1, 0), (output, 0), values, (batch, 1, top[WIDTH], _GATED))

    for n in range(last, 0, -1):
        below, layer = layout[n - 1], layout[n]
        errors, out = (layer[ERRORS], layer[WIDTH]), (gradient + layer[WEIGHTS], layer[WIDTH])
        inputs = (below[VALUES] - 1, 1, below[STRIDE])
        _product(memory, out, inputs, errors, errors, (below[UNITS] + 1, batch, layer[WIDTH], _PLAIN))
        if n > 1:
            # Rows past the last unit are read too. The gate discards whatever they hold.
            for i in range(0, below[WIDTH], LANES):
                for j in range(0, layer[WIDTH], LANES):
                    source = (layer[WEIGHTS] + (i + 1) * layer[WIDTH] + j, layer[WIDTH])
                    _transpose_block(memory, (transposed + j * below[WIDTH] + i, below[WIDTH]), source)
            _product(
                memory,
                (below[ERRORS], below[WIDTH]),
                (layer[ERRORS], layer[WIDTH], 1),
                (transposed, below[WIDTH]),
                (below[VALUES], below[STRIDE]),
                (batch, layer[UNITS], below[WIDTH], _GATED),
            )


@_compiled
def _adam(weights: Any, gradient: Any, mean: Any, square: Any, rate: Any, unbias: Any) -> None:
    """A dead unit's moments decay into denormal numbers, which are slow, so they are cut to zero first."""
    real = np.float32
    for i in range(len(weights)):
        m = real(BETA_1) * mean[i] + real(1 - BETA_1) * gradient[i]
        v = real(BETA_2) * square[i] + real(1 - BETA_2) * gradient[i] * gradient[i]
        mean[i] = m if abs(m) > real(1e-25) else real(0)
        square[i] = v if v > real(1e-30) else real(0)
        weights[i] -= rate * m / (np.sqrt(v) * unbias + real(EPSILON))


@_compiled
def run_epochs(
    memory: Any,
    layout: Any,
    places: Any,
    samples: Any,
    targets: Any,
    order: Any,
    counters: Any,
    epochs: int,
    batch: int,
    rate: float,
) -> None:
    """Train in place. `order` is shuffled after each epoch; `counters` is (steps taken, random state)."""
    size = places[1]  # the weights come first, then their gradient and its two moments
    weights, gradient = memory[:size], memory[size : 2 * size]
    mean, square = memory[2 * size : 3 * size], memory[3 * size : 4 * size]
    inputs = layout[0]
    for _ in range(epochs):
        for start in range(0, len(order), batch):
            rows = order[start : start + batch]
            for s in range(len(rows)):
                out, source = inputs[VALUES] + s * inputs[STRIDE], samples + rows[s] * inputs[WIDTH]
                for j in range(0, inputs[WIDTH], LANES):
                    _copy(memory, out + j, source + j)
            _gradient(memory, layout, places, targets, rows)
            counters[0] += np.uint64(1)
            step = float(counters[0])
            unbias = np.float32((1 - BETA_2**step) ** -0.5)
            _adam(weights, gradient, mean, square, np.float32(rate / (1 - BETA_1**step)), unbias)
        state = counters[1]
        for i in range(len(order) - 1, 0, -1):  # Fisher-Yates, on the top bits of Knuth's MMIX generator
            state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
            other = ((state >> np.uint64(32)) * np.uint64(i + 1)) >> np.uint64(32)
            order[i], order[other] = order[other], order[i]
        counters[1] = state
