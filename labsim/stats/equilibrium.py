"""The mixes of strategies that neither side of a zero-sum game can improve on."""

from __future__ import annotations

import numpy as np
from scipy import sparse
from scipy.optimize import linprog

from labsim.stats.ratings import Array

CELLS_AT_ONCE = 5000


def equilibria(matrices: Array) -> tuple[Array, Array, Array]:
    """For each of a stack of matrices of the rows' win rates: both mixes, and the value.

    Where several mixes are equally good, it gives one of them.
    """
    stack = max(1, CELLS_AT_ONCE // matrices[0].size)
    solved = [_solve(matrices[at : at + stack]) for at in range(0, len(matrices), stack)]
    rows, columns, values = map(np.concatenate, zip(*solved, strict=True))
    return rows, columns, values


def _solve(matrices: Array) -> tuple[Array, Array, Array]:
    """Solve many games in one linear programme: setting one up costs more than solving it.

    With every payoff raised by 1, the least `sum(x)` that has `x @ payoffs >= 1` is the reciprocal
    of the value; `x` is the rows' mix to scale, and the dual solution is the columns'.
    """
    games, rows, columns = matrices.shape
    payoffs = sparse.block_diag([matrix.T + 1 for matrix in matrices], format="csr")
    result = linprog(np.ones(games * rows), A_ub=-payoffs, b_ub=-np.ones(games * columns))
    if not result.success:
        raise ArithmeticError(f"no equilibrium was found: {result.message}")
    x = np.abs(result.x).reshape(games, rows)
    y = np.abs(result.ineqlin.marginals).reshape(games, columns)
    return x / x.sum(1, keepdims=True), y / y.sum(1, keepdims=True), 1 / x.sum(1) - 1
