import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from wordspace.kernels.lookahead import CAPACITY, expect, fetch_next, lookahead
from wordspace.kernels.products import GROUP, dots, mean_row, product
from wordspace.kernels.simd import LANES

pytestmark = pytest.mark.parametrize("width", [LANES, 2 * LANES, 7 * LANES, 19 * LANES])
ROWS = np.array([7, 0, 19, 7, 3, 3, 12, 1, 5, 18, 2, 9], np.int32)


def normal(*shapes):
    rng = np.random.default_rng(0)
    return [rng.standard_normal(shape, np.float32) for shape in shapes]


def test_the_dot_products_are_numpys(width):
    a, table, out = normal((GROUP, width), (20, width), (GROUP, len(ROWS)))
    dots(a, table, ROWS, out, lookahead(width))
    assert_allclose(out, a @ table[ROWS].T, atol=1e-4)


def test_the_product_is_numpys_and_adds_up_in_a_repeated_row(width):
    a, table, out = normal((len(ROWS), GROUP), (20, width), (20, width))
    expected, slots = out.copy(), np.arange(GROUP, dtype=np.int32)
    np.add.at(expected, ROWS[:GROUP], -0.5 * a.T @ table[ROWS])
    product(a.T, table, ROWS, out, ROWS[:GROUP], np.float32(-0.5), lookahead(width))
    assert_allclose(out, expected, atol=1e-5)
    expected[slots] = a.T @ table[ROWS]
    product(a.T, table, ROWS, out, slots, np.float32(0), lookahead(width))
    assert_allclose(out, expected, atol=1e-5)


def test_the_mean_is_numpys(width):
    table, out = normal((20, width), (2, width))
    mean_row(table, (ROWS[:3], ROWS[3:]), out, 1)
    mean_row(table, (ROWS[:0], ROWS[:0]), out, 0)
    assert_allclose(out, [np.zeros(width), table[ROWS].mean(axis=0)], atol=1e-6)


def test_the_queue_holds_the_rows_addresses_and_wraps_when_full(width):
    (table,), queue = normal((20, width)), lookahead(width)
    for row in [0] * CAPACITY + [7, 3]:
        expect(queue, table, row)
    fetch_next(queue)
    assert_array_equal(queue.addresses[:3], [table[row].ctypes.data for row in (7, 3, 0)])
    assert_array_equal(queue.counts, [1, CAPACITY + 2])
