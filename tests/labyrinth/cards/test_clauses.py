"""Every row of the tables: what each card needs, does, asks and leaves behind."""

import pytest

from tests.labyrinth.cards.support import CASES, check


@pytest.mark.parametrize("case", CASES, ids=str)
def test_card(case):
    check(case)
