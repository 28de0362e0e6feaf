"""One attempt of an activity: its heartbeats, its time limit, and what Temporal is told of its end."""

from __future__ import annotations

import asyncio
import traceback
from collections.abc import Awaitable, Callable, Mapping
from datetime import timedelta
from typing import Any, cast

from temporalio import activity
from temporalio.exceptions import ApplicationError

from .._errors import HostError, InvalidInputError, OperationCancelledError, RollproofError
from .._reporting import report
from ..types import Proof
from ._arguments import ClusterRequest
from ._heartbeat import Heartbeat
from ._results import ClusterResult
from ._shortening import shortened

# The engine's `ErrorCode::is_transient`. A test keeps the two alike.
TRANSIENT_CODES = {"throttled", "server-error", "timeout", "transport"}
_RETRIED_CODES = {*TRANSIENT_CODES, "interrupted", "release-pending", "helm-interrupted"}
# The failures of Helm for which the engine's remedy is to apply again.
_RETRIED_REASONS = {"OperationInProgress", "Interrupted", "ClusterUnreachable", "Killed"}

# Helm gets a minute to wind up.
_TIME_TO_WIND_UP = timedelta(seconds=75)


async def attempt(
    request: ClusterRequest, work: Callable[[Heartbeat], Awaitable[Mapping[str, Any]]]
) -> ClusterResult:
    """Gives a proof whatever its outcome. An error is raised with the result as its details."""
    heartbeat = Heartbeat(request.max_checkpoint_bytes)

    def result(ready: bool, message: str, **fields: Any) -> ClusterResult:
        fields |= {"attempt": activity.info().attempt, "helm_runs": heartbeat.saved.helm_runs()}
        whole = ClusterResult(request.cluster, ready, message, **fields)
        return shortened(whole, request.max_bytes_if_ready if ready else request.max_bytes)

    beating = asyncio.create_task(heartbeat.repeat())
    try:
        if activity.info().is_local:
            raise InvalidInputError("this cannot be a local activity, since those have no heartbeats")
        proof = await _in_time(work(heartbeat))
        _raise_if_worth_a_retry(proof)
        return result(proof["ready"], _summary(proof), proof=dict(proof))
    except (Exception, asyncio.CancelledError) as raised:
        error = safe(raised)
        raise failure(error, result(False, _line(error), error=_error_info(error))) from None
    finally:
        beating.cancel()
        heartbeat.send()


async def _in_time(work: Awaitable[Mapping[str, Any]]) -> Mapping[str, Any]:
    """Stops the work before Temporal's own timeout, after which nothing that we say is recorded."""
    info, task = activity.info(), asyncio.current_task()
    limits = [info.start_to_close_timeout or timedelta.max]
    if info.schedule_to_close_timeout:
        limits.append(info.schedule_to_close_timeout - (info.started_time - info.scheduled_time))
    left = min(limits) - min(min(limits) / 4, _TIME_TO_WIND_UP)

    def stop() -> None:
        # A second cancellation would abandon Helm.
        if task and not activity.is_cancelled():
            task.cancel()

    timer = asyncio.get_running_loop().call_later(left.total_seconds(), stop)
    try:
        return await work
    finally:
        timer.cancel()


def _raise_if_worth_a_retry(proof: Any) -> None:
    failures = [it["failure"] for it in proof.get("actions", []) if "failure" in it]
    if failures and all(it["reason"] in _RETRIED_REASONS for it in failures):
        raise RollproofError(
            failures[0]["message"],
            code="helm-interrupted",
            proof=cast(
                Proof, {name: it for name, it in proof.items() if name not in ("actions", "notStarted")}
            ),
            actions=proof["actions"],
            not_started=proof["notStarted"],
        )


def safe(raised: BaseException) -> RollproofError:
    """Temporal records an exception's text and causes, and only rollproof's own are free of secrets."""
    if isinstance(raised, RollproofError):
        return raised
    if not isinstance(raised, asyncio.CancelledError):
        *_, (frame, line) = traceback.walk_tb(raised.__traceback__)
        return HostError(f"the worker raised `{type(raised).__name__}` at {frame.f_code.co_filename}:{line}")
    ran: Any = {name: getattr(raised, name, None) for name in ("actions", "not_started")}
    details = activity.cancellation_details()
    if details and details.cancel_requested:
        return OperationCancelledError("it was cancelled", **ran)
    if activity.is_cancelled():
        return RollproofError("the worker had to give it up", code="interrupted", **ran)
    return RollproofError("the activity ran out of time", code="activity-timeout", **ran)


def failure(error: RollproofError, *details: ClusterResult) -> ApplicationError:
    message = details[0].message if details else str(error)
    return ApplicationError(
        message, *details, type=error.code, non_retryable=error.code not in _RETRIED_CODES
    )


def _error_info(error: RollproofError) -> dict[str, Any]:
    fields = {**vars(error), "notStarted": error.not_started, "not_started": None, "attributes": None}
    return {name: value for name, value in fields.items() if value is not None}


def _line(error: RollproofError) -> str:
    return "; ".join(line.strip() for line in str(error).splitlines())


def _summary(proof: Mapping[str, Any]) -> str:
    """The first line of the report, and the first issue."""
    parts = [" ".join(report(proof).partition("\n")[0].split())]
    if "error" in proof:
        parts.append(proof["error"]["message"])
    for issue in proof["issues"][:1]:
        parts.append(": ".join(filter(None, [issue.get("resource"), issue["message"]])))
    return "; ".join(dict.fromkeys(parts))
