"""A folder for each question that labsim can answer.

`options.py` has the experiment's `DEFINITION`, `plan.py` plays it, `result.py` puts what it found
into words, `charts.py` draws that, and `api.py` has its Python function.
"""

EXPERIMENTS = (
    "compare",
    "sweep",
    "cards",
    "rebalance",
    "sensitivity",
    "reconstructions",
    "tournament",
    "guide",
)
