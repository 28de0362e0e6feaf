"""For whoever starts a rollout."""

from __future__ import annotations

from typing import Any, cast

from temporalio.client import WorkflowFailureError, WorkflowHandle
from temporalio.converter import value_to_type
from temporalio.exceptions import ApplicationError

from ._results import RolloutResult


async def rollout_result(handle: WorkflowHandle[Any, Any]) -> RolloutResult:
    """Waits for a rollout, and gives its result however it has ended. Check its `ready`.

    For one that was cancelled or terminated, a worker must be there to answer a query.
    """
    try:
        result = await handle.result()
    except WorkflowFailureError as error:
        details = error.cause.details if isinstance(error.cause, ApplicationError) else ()
        result = details[0] if details else await handle.query("result")
    # A handle that was made from an id alone gives a dict too.
    return cast(RolloutResult, value_to_type(RolloutResult, result) if isinstance(result, dict) else result)
