"""Sums and dot products of rows of any width, four rows at a time, so that their waits for memory overlap."""

from wordspace.kernels.compiled import F, Floats, Ids, add_scaled, dot, inlined, leaf

TOGETHER = 4


@inlined
def _add_four(target: Floats, factors: Floats, a: Floats, b: Floats, c: Floats, d: Floats) -> None:
    fa, fb, fc, fd = factors[0], factors[1], factors[2], factors[3]
    for j in range(len(target)):
        target[j] += fa * a[j] + fb * b[j] + fc * c[j] + fd * d[j]


@leaf
def add_chosen_rows(target: Floats, factors: Floats, rows: Ids, matrix: Floats) -> None:
    """target += factors @ matrix[rows]"""
    for i in range(0, len(rows) - 3, TOGETHER):
        _add_four(target, factors[i:], matrix[rows[i]], matrix[rows[i + 1]], matrix[rows[i + 2]], matrix[rows[i + 3]])
    for i in range(len(rows) // TOGETHER * TOGETHER, len(rows)):
        add_scaled(target, factors[i], matrix[rows[i]])


@leaf
def add_rows(target: Floats, factors: Floats, matrix: Floats) -> None:
    """target += factors @ matrix"""
    for i in range(0, len(matrix) - 3, TOGETHER):
        _add_four(target, factors[i:], matrix[i], matrix[i + 1], matrix[i + 2], matrix[i + 3])
    for i in range(len(matrix) // TOGETHER * TOGETHER, len(matrix)):
        add_scaled(target, factors[i], matrix[i])


@leaf
def dot_rows(matrix: Floats, vector: Floats, out: Floats) -> None:
    """out = matrix @ vector"""
    for i in range(0, len(matrix) - 3, TOGETHER):
        a, b, c, d = matrix[i], matrix[i + 1], matrix[i + 2], matrix[i + 3]
        sa = sb = sc = sd = F(0)
        for j in range(len(vector)):
            sa, sb, sc, sd = sa + a[j] * vector[j], sb + b[j] * vector[j], sc + c[j] * vector[j], sd + d[j] * vector[j]
        out[i], out[i + 1], out[i + 2], out[i + 3] = sa, sb, sc, sd
    for i in range(len(matrix) // TOGETHER * TOGETHER, len(matrix)):
        out[i] = dot(matrix[i], vector)
