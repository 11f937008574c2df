from hypothesis import given
from hypothesis import strategies as st

from labsim.core.fast.pile import Pile

ITEMS = st.lists(st.integers(-5, 130) | st.integers(0, 2**62), max_size=60)


def pile_of(items):
    pile = Pile()
    for item in items:
        pile.add(item)
    return pile


@given(ITEMS, ITEMS)
def test_piles_join_and_sort_as_lists_do(some, more):
    pile = pile_of(some)
    pile.add_all(pile_of(more))
    assert pile.to_list() == some + more
    pile.sort()
    assert pile.to_list() == sorted(some + more)
