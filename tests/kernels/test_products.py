import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from wordspace.kernels.instructions import LIMIT
from wordspace.kernels.lookahead import CAPACITY, PIECE_BYTES, expect, fetch_next, lookahead
from wordspace.kernels.products import GROUP, add_product, dots
from wordspace.kernels.scattered import add_to_rows, dot_each, mean_row
from wordspace.kernels.simd import LANES
from wordspace.kernels.woven_rows import PACKED, round_rows, rounded_zeros

pytestmark = pytest.mark.parametrize("width", [4 * LANES, 7 * LANES, 19 * LANES])
ROWS = np.array([7, 0, 19, 7, 3, 3, 12, 1, 5, 18, 2, 9], np.int32)
NUMBERS = np.arange(len(ROWS), dtype=np.int32)


def normal(*shapes):
    rng = np.random.default_rng(0)
    return [rng.standard_normal(shape, np.float32) for shape in shapes]


def rounded(table, rows):
    out = rounded_zeros(len(rows), table.shape[1])
    round_rows(table, table, rows, out, 0)
    return out


def test_the_dot_products_are_numpys(width):
    a, table, out = normal((GROUP, width), (20, width), (GROUP, len(ROWS)))
    dots(a, table, ROWS, out, lookahead())
    assert_allclose(out, a @ table[ROWS].T, atol=1e-4)


def test_rounded_dot_products_are_close_for_rows_of_any_length_and_do_not_overflow(width):
    table, out = normal((20, width), (GROUP, len(ROWS)))
    table *= np.geomspace(1e-8, 1e8, 20, dtype=np.float32)[:, None]
    table[0], table[1], table[2, 1:] = 0, -3, 0
    rows = rounded(table, ROWS)
    dots(rows.plain[:GROUP], rows.plain, NUMBERS, out, lookahead())
    exact, lengths = table[ROWS].astype(float), np.linalg.norm(table[ROWS], axis=1) + 1e-20
    errors = out * np.outer(rows.scales[:GROUP].astype(float), rows.scales) - exact[:GROUP] @ exact.T
    assert np.abs(errors / np.outer(lengths[:GROUP], lengths)).max() < 1e-3


def test_the_product_is_numpys_and_adds_up_in_a_repeated_row(width):
    a, table, out, factors = normal((GROUP, len(ROWS)), (20, width), (20, width), GROUP)
    a = np.rint(a * (LIMIT / np.abs(a).sum(axis=1, keepdims=True)))
    table /= np.linalg.norm(table, axis=1, keepdims=True)
    expected, packed = out.copy(), a.astype(np.int16).view(np.float32) if PACKED == 2 else a
    np.add.at(expected, ROWS[:GROUP], factors[:, None] / LIMIT * a @ table[ROWS])
    add_product(packed, rounded(table, ROWS).woven, factors / LIMIT**2, out, ROWS, lookahead())
    assert_allclose(out, expected, atol=1e-4)


@pytest.mark.parametrize("count", [0, 1, 7, 12])
def test_scattered_rows_give_what_numpy_does(width, count):
    (table, source, dotted), rows = normal((20, width), (2, width), count), ROWS[:count]
    mean_row(table, (rows[:3], rows[3:]), source, 0, lookahead())
    assert_allclose(source[0], table[rows].sum(axis=0) / max(count, 1), atol=1e-6)
    dot_each(source, 1, table, rows, dotted, lookahead())
    assert_allclose(dotted, table[rows] @ source[1], atol=1e-4)
    expected = table.copy()
    np.add.at(expected, rows, 0.5 * source[1])
    add_to_rows(table, rows, np.float32(0.5), source, 1, lookahead())
    assert_allclose(table, expected, atol=1e-6)


def test_the_queue_covers_a_row_and_wraps_when_full(width):
    (table,), queue = normal((20, width)), lookahead()
    for _ in range(CAPACITY):
        expect(queue, table, 0)
    queued = queue.counts[1]
    expect(queue, table, 7)
    fetch_next(queue)
    assert_array_equal(queue.counts, [1, queued + queued // CAPACITY])
    starts = queue.addresses[: queued // CAPACITY] - table[7].ctypes.data
    assert set(range(4 * width)) <= {start + byte for start in starts for byte in range(PIECE_BYTES)}
