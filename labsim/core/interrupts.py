"""Compiled loops ignore Ctrl-C until they call a function that is not compiled."""


def heed_interrupts() -> None:
    """Entering it is enough: Python then raises any KeyboardInterrupt that is due."""
