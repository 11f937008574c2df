"""The random key of `resolve` and `advise`, which differs from that of any run."""

from __future__ import annotations

import hashlib

from labsim.core.fast.random_streams import run_key


def own_key(command: str, seed: int) -> int:
    """The key from which a command's dice, shuffles and deals are drawn.

    It is that of a seed below 0, which no run can have. Otherwise a policy that looks ahead with
    the run's seed would see the real dice and the real deck.
    """
    return run_key(-1 - int.from_bytes(hashlib.sha256(f"{command} {seed}".encode()).digest()))
