"""The errors that labsim raises on purpose."""


class BadInput(ValueError):
    """A name, file, position or setting that labsim cannot use. The command line exits with 2."""


class UnreadableMove(BadInput):
    """Text that is not a move in labsim's notation."""


class IllegalMove(BadInput):
    """A move that the rules forbid in this position. The message gives the rule's number."""


class EndlessGame(BadInput):
    """A game went on far longer than any deck could last, and was stopped."""


class PolicyError(RuntimeError):
    """A policy raised, or gave an answer that was not one of its options."""


class ReplayError(RuntimeError):
    """A stored game could not be played again to its stored outcome."""
