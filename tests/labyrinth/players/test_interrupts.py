import signal

import pytest

from tests.labyrinth.support import tables

ENDLESS = "search:rollouts=10000000"


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs interval timers")
@pytest.mark.parametrize(("us", "jihadist"), [(ENDLESS, "flowchart"), ("heuristic", ENDLESS)])
def test_a_search_of_any_size_heeds_ctrl_c(us, jihadist):
    usual = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.5)
    try:
        with pytest.raises(KeyboardInterrupt):
            tables("lets-roll", us, jihadist, 1)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, usual)
