"""Improves rows of ALS factors by conjugate gradients, preconditioned by the diagonal.

A row x is best when  A x = Σ (1 + e) y,  where  A = diag(base) + Σ e y yᵀ.  The sums are over its
likes: y is the other side's factors, and e the confidence less one. A step is one pass over them.
"""

import numpy as np

from gamerec.data import Floats
from gamerec.ranking.kernels import Rows, kernel
from gamerec.ranking.lanes import (
    LANES,
    add,
    add_product,
    divide,
    load,
    prefetch,
    spread,
    store,
    times,
    total,
)

SCRATCH_ROWS = 4
CONVERGED = 1e-9  # of the first squared gradient
AHEAD = 24  # likes whose factors are fetched before they are needed

# An item for every LANES factors. A tuple's length is part of its type, so each width is compiled
# apart, with its loops unrolled.
Parts = tuple[int, ...]


@kernel
def improve_rows(
    first: int,
    rows: Floats,
    scratch: Floats,
    likes: Rows,
    fixed: Floats,
    base: Floats,
    steps: int,
    stretch: np.float32,
    parts: Parts,
) -> float:
    """Moves each row `stretch` times as far as its steps lead, and returns the rows' loss."""
    gradient, direction, image, diagonal = scratch[0], scratch[1], scratch[2], scratch[3]
    width, loss = LANES * len(parts), 0.0
    for row in range(len(rows)):
        x, sums = rows[row], spread(0)
        for f in range(0, width, LANES):
            store(gradient, f, times(load(base, f), load(x, f)))
            store(diagonal, f, load(base, f))
            store(direction, f, spread(0))
            sums = add_product(sums, load(gradient, f), load(x, f))
        loss += total(sums) + _add_likes(
            gradient, x, diagonal, np.bool_(True), likes, first + row, fixed, parts
        )
        size, enough = np.float32(1), 0.0
        for step in range(steps):
            sums = spread(0)
            for f in range(0, width, LANES):
                store(image, f, divide(load(gradient, f), load(diagonal, f)))
                sums = add_product(sums, load(gradient, f), load(image, f))
            size, before = total(sums), size
            if step == 0:
                enough = size * CONVERGED + 1e-30
            if size <= enough:
                break
            for f in range(0, width, LANES):
                store(
                    direction,
                    f,
                    add_product(load(image, f), spread(size / before), load(direction, f)),
                )
                store(image, f, times(load(base, f), load(direction, f)))
            _add_likes(
                image, direction, diagonal, np.bool_(False), likes, first + row, fixed, parts
            )
            sums = spread(0)
            for f in range(0, width, LANES):
                sums = add_product(sums, load(image, f), load(direction, f))
            length = size / total(sums)
            loss -= length * size * stretch * (2 - stretch)
            for f in range(0, width, LANES):
                store(x, f, add_product(load(x, f), spread(-length * stretch), load(direction, f)))
                store(gradient, f, add_product(load(gradient, f), spread(-length), load(image, f)))
    return loss


@kernel
def _add_likes(
    result: Floats,
    vector: Floats,
    diagonal: Floats,
    is_first: np.bool_,
    likes: Rows,
    row: int,
    fixed: Floats,
    parts: Parts,
) -> float:
    """Adds  Σ e (y·vector) y  to `result`, four likes at a time.

    A row's first pass also takes away Σ (1 + e) y, which makes it the gradient, completes A's
    `diagonal`, and returns the likes' part of the loss.
    """
    starts, columns, extras = likes
    width, last, loss = LANES * len(parts), int(np.int64(starts[row + 1])) - 1, 0.0
    for at in range(np.int64(starts[row]), last + 1, 4):
        # Past the row's end its last like is repeated, with no weight.
        i, j = np.uint64(at), np.uint64(min(at + 1, last))
        k, m = np.uint64(min(at + 2, last)), np.uint64(min(at + 3, last))
        is_j, is_k, is_m = np.float32(j > i), np.float32(k > j), np.float32(m > k)
        e = extras[i], extras[j] * is_j, extras[k] * is_k, extras[m] * is_m
        y = columns[i] * width, columns[j] * width, columns[k] * width, columns[m] * width
        if is_first:
            for later in range(at + AHEAD, min(at + AHEAD + 4, len(columns))):
                for f in range(0, width, LANES):
                    prefetch(fixed, columns[np.uint64(later)] * width + f)

        a = b = c = d = spread(0)
        for f in range(0, width, LANES):
            v = load(vector, f)
            a, b = (
                add_product(a, v, load(fixed, y[0] + f)),
                add_product(b, v, load(fixed, y[1] + f)),
            )
            c, d = (
                add_product(c, v, load(fixed, y[2] + f)),
                add_product(d, v, load(fixed, y[3] + f)),
            )
        dots = total(a), total(b), total(c), total(d)
        pulls = e[0] * dots[0], e[1] * dots[1], e[2] * dots[2], e[3] * dots[3]

        if is_first:
            trust = np.float32(1) + e[0], is_j + e[1], is_k + e[2], is_m + e[3]
            pulls = (
                pulls[0] - trust[0],
                pulls[1] - trust[1],
                pulls[2] - trust[2],
                pulls[3] - trust[3],
            )
            for n in range(4):
                loss += trust[n] + dots[n] * (pulls[n] - trust[n])
            for f in range(0, width, LANES):
                sums = spread(0)
                for n in range(4):
                    v = load(fixed, y[n] + f)
                    sums = add_product(sums, spread(e[n]), times(v, v))
                store(diagonal, f, add(load(diagonal, f), sums))
        for f in range(0, width, LANES):
            sums = spread(0)
            for n in range(4):
                sums = add_product(sums, spread(pulls[n]), load(fixed, y[n] + f))
            store(result, f, add(load(result, f), sums))
    return loss
