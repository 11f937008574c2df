"""Any text gives a move or a clear error."""

from hypothesis import example, given
from hypothesis import strategies as st

import labsim
from labsim.games.labyrinth.data import CARDS, COUNTRIES
from tests.labyrinth.files.test_properties import examples, one_of

POSITIONS = [
    {"extends": "lets-roll"},
    {"extends": "anaconda", "players": 2, "reserves": {"us": 2, "jihadist": 1}},
    {"extends": "mission-accomplished", "hands": {"us": [19, 40, 44], "jihadist": [53, 68, 81]}},
]
SOUND = [
    *("bot", "bot 68", "us 19 event", "us 3 reserves", "us 43 war-of-ideas pakistan"),
    *("us 43 deploy track gulf-states 3", "us 43 regime-change track afghanistan 6"),
    *("us 43 withdraw iraq track 4", "us 43 reassess 44", "us 43 disrupt pakistan +reserves"),
    *("jihadist 81 recruit afghanistan afghanistan", "jihadist 81 travel afghanistan:pakistan"),
    *("jihadist 19 plot pakistan +event-first", "jihadist 81 major-jihad pakistan"),
    *("us 40 event with iraq", "us 43 hold", "us 43 discard", "resolve-plots", "end-turn"),
    *("us 43 alert united-states", "jihadist 81 jihad iraq iraq", "jihadist remove-cadre iraq"),
]
words = st.one_of(
    one_of(*sorted({word for move in SOUND for word in move.split()})),
    one_of(*COUNTRIES, *CARDS, "wmd", "done", "none", "hard", "pass", ":", "+", "iraq:"),
    st.integers(-2, 260).map(str),
    one_of("9" * 30, "9" * 5000, "\u00b2", "\u0663", "1e3", "3.0", "\x1b[2J", "\x00", "\ud800"),
    st.text(max_size=6),
)


@st.composite
def slips(draw):
    move = draw(one_of(*SOUND)).split()
    for _ in range(draw(st.integers(0, 2))):
        at = draw(st.integers(0, len(move)))
        move[at : at + draw(st.integers(0, 1))] = draw(st.lists(words, max_size=2))
    return " ".join(move)


texts = st.one_of(slips(), slips(), st.lists(words, max_size=7).map(" ".join), st.text())


@examples(250, 10_000)
@given(one_of(*POSITIONS), st.lists(texts, min_size=1, max_size=2))
@example(POSITIONS[0], [""])
@example(POSITIONS[0], ["us 43 deploy track iraq " + "9" * 5000])
@example(POSITIONS[0], ["us 43 deploy track gulf-states \u00b2"])
@example(POSITIONS[0], ["us " + "9" * 30 + " event"])
def test_any_text_gives_a_move_or_a_clear_error(position, moves):
    try:
        (after,) = labsim.resolve(position, moves, samples=1)
    except (labsim.UnreadableMove, labsim.IllegalMove) as error:
        refusal = str(error)
    else:
        assert labsim.show(after)["countries"] == after["countries"]
        return
    assert refusal.strip()
    assert refusal.replace("\n", " ").isprintable()
