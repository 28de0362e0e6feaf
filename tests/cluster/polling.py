"""Waiting for something to become true."""

import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# Long enough for a busy machine. A test that passes never waits for it.
PATIENCE = 180.0


def poll_until(look: Callable[[], T | None], what: str, *, timeout: float = PATIENCE) -> T:
    """Returns the first true answer of `look`. `what` finishes the sentence "waited for ..."."""
    deadline = time.monotonic() + timeout
    pause = 0.05
    while not (answer := look()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {timeout:g} s for {what}; the last answer was {answer!r}")
        time.sleep(pause)
        pause = min(pause * 1.5, 0.5)
    return answer
