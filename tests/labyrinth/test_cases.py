"""The worked rule cases of cases.jsonl. They are model-written, from the rulebook.

A case is a position, some moves, and either `illegal` or `expect`: a list of
`{"when": {path: value}, "p": the chance that all of them hold afterwards}`.
"""

import json
import math
from pathlib import Path

import pytest

import labsim
from tests.sizes import size

LINES = Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]
SIGMAS = 4.5


def read(node, path):
    """Beside plain keys: `countries.X.cells`, `total.KEY`, `LIST.count` and `LIST.has.ITEM`."""
    head, _, rest = path.partition(".")
    if isinstance(node, list):
        return len(node) if head == "count" else rest in map(str, node)
    if head == "total":
        values = [read(country, rest) for country in node["countries"].values()]
        return sum(len(v) if isinstance(v, list) else v for v in values)
    if head == "cells" and "sleepers" in node:
        return node["sleepers"] + node["actives"]
    return read(node[head], rest) if rest else node[head]


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_case(case):
    if case.get("illegal"):
        with pytest.raises(labsim.IllegalMove, match=r"\(\d\.\d"):
            labsim.resolve(case["position"], case["moves"], seed=1)
        return
    by_chance = any(0 < expected["p"] < 1 for expected in case["expect"])
    samples = size(500, 1500) if by_chance else size(20, 60)
    results = labsim.resolve(case["position"], case["moves"], samples=samples, seed=1)
    assert len(results) == samples
    for expected in case["expect"]:
        when, p = expected["when"], expected["p"]
        hits = sum(all(read(r, path) == value for path, value in when.items()) for r in results)
        assert abs(hits / samples - p) <= SIGMAS * math.sqrt(p * (1 - p) / samples), when
