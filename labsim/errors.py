"""The errors that labsim raises on purpose."""


class BadInput(ValueError):
    """A name, file, position or setting that labsim cannot use. The command line exits with 2.

    Example:
        >>> labsim.show("atlantis")
        Traceback (most recent call last):
        labsim.errors.BadInput: ...
    """


class UnreadableMove(BadInput):
    """Text that is not a move in labsim's notation.

    Example:
        >>> labsim.resolve("lets-roll", "us 3 dance")
        Traceback (most recent call last):
        labsim.errors.UnreadableMove: ...
    """


class IllegalMove(BadInput):
    """A move that the rules forbid in this position. The message gives the rule's number.

    Example:
        >>> labsim.resolve("lets-roll", "us 43 disrupt france")
        Traceback (most recent call last):
        labsim.errors.IllegalMove: ...
    """


class EndlessGame(BadInput):
    """A game went on far longer than any deck could last, and was stopped."""


class PolicyError(RuntimeError):
    """A policy raised, or gave an answer that was not one of its options.

    Example:
        >>> class Mute(labsim.Policy):
        ...     def choose(self, view, decision):
        ...         return None
        >>> labsim.play(us=Mute)
        Traceback (most recent call last):
        labsim.errors.PolicyError: ...
    """


class ReplayError(RuntimeError):
    """A stored game could not be played again to its stored outcome.

    Example:
        >>> edited = labsim.open_run(run.path)
        >>> edited.manifest["seed"] = 1
        >>> edited.replay(17)
        Traceback (most recent call last):
        labsim.errors.ReplayError: ...
    """
