"""The types that are Python's own: callbacks, clocks and steps."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import Any, Protocol, TypeAlias, TypedDict

from ._documents import Document
from ._generated_types import KubernetesRequest, ProbeRequest, Progress, Request

__all__ = [
    "AsyncClock",
    "AsyncKubernetesCallback",
    "AsyncProbeCallback",
    "Clock",
    "KubernetesCallback",
    "ProbeCallback",
    "Response",
    "Step",
    "Target",
]

Target: TypeAlias = Document
"""`"release/web"` or `"deployment/api"`, a list of such names, a plan or an expectation."""


class _Response(TypedDict):
    status: int
    """The HTTP status, whatever it is."""
    body: Document
    """The body, best as the bytes that came."""


class Response(_Response, total=False):
    """What a server answered."""

    retryAfter: str | float | None
    """The `Retry-After` header."""


class _Step(TypedDict):
    requests: list[Request]
    """Requests to perform, all at once."""
    progress: list[Progress]
    """What has changed since the last step."""


class Step(_Step, total=False):
    """All that a host has to do next."""

    wakeAt: int
    """When to step again at the latest, in Unix milliseconds. Absent once there is a result."""
    result: Any
    """The end: what the function of the same name as the operation returns."""


KubernetesCallback: TypeAlias = Callable[[KubernetesRequest], Response]
"""Performs a GET. It is called on other threads, up to eight at once."""

ProbeCallback: TypeAlias = Callable[[ProbeRequest], bool]
"""Answers a smoke check, a bootstrap marker or a backup prerequisite. It is called on other threads."""

AsyncKubernetesCallback: TypeAlias = Callable[[KubernetesRequest], Awaitable[Response] | Response]
"""Performs a GET: a coroutine function on the event loop, anything else on another thread."""

AsyncProbeCallback: TypeAlias = Callable[[ProbeRequest], Awaitable[bool] | bool]
"""Answers a probe: a coroutine function on the event loop, anything else on another thread."""


class Clock(Protocol):
    """The part of the `time` module that a wait uses, for tests to replace."""

    def time(self) -> float:
        """Unix time in seconds."""

    def sleep(self, seconds: float, /) -> object:
        """Returns once that much time has passed."""


class AsyncClock(Protocol):
    """A clock for `rollproof.aio`."""

    def time(self) -> float:
        """Unix time in seconds."""

    def sleep(self, seconds: float, /) -> Awaitable[object] | None:
        """Ends once that much time has passed."""
