"""What one attempt of an activity leaves for the next."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, Literal

from temporalio import activity
from temporalio.client import AsyncActivityCancelledError
from temporalio.converter import ActivitySerializationContext, value_to_type
from temporalio.service import RPCError

from ..types import Progress
from ._limits import MOST_CHECKPOINT_BYTES, json_size

_LONGEST_PAUSE = timedelta(seconds=10)


@dataclass
class HelmRun:
    command: str
    revision: int
    """The release's revision before it, or 0."""
    deadline: float
    """The Unix time by which it must have written its record."""
    state: Literal["running", "killed", "ended"] = "running"


@dataclass
class Saved:
    """The details of a heartbeat."""

    progress: Any = None
    """The last change, for whoever looks at the pending activity."""
    checkpoint: str | None = None
    plan_digest: str | None = None
    helms: dict[str, HelmRun] = field(default_factory=dict)
    """By `namespace/name`."""

    @staticmethod
    def of(details: Any) -> Saved:
        return value_to_type(Saved, details[0]) if details else Saved()

    def helm_runs(self) -> list[str]:
        return [f"{run.command} {release}" for release, run in self.helms.items()]


class Heartbeat:
    def __init__(self, max_checkpoint_bytes: int = MOST_CHECKPOINT_BYTES) -> None:
        self.saved = Saved.of(activity.info().heartbeat_details)
        self._max_checkpoint_bytes = max_checkpoint_bytes
        self._confirming = asyncio.Lock()

    def send(self) -> None:
        activity.heartbeat(self.saved)

    def on_progress(self, progress: Progress) -> None:
        self.saved.progress = progress
        self.send()

    def on_checkpoint(self, checkpoint: str) -> None:
        if json_size(checkpoint) <= self._max_checkpoint_bytes:
            self.saved.checkpoint = checkpoint
            self.send()

    async def repeat(self) -> None:
        """Nothing changes during a sleep or a slow Helm, and Temporal still needs to hear from us."""
        pause = min((activity.info().heartbeat_timeout or timedelta.max) / 4, _LONGEST_PAUSE)
        while True:
            self.send()
            await asyncio.sleep(pause.total_seconds())

    async def confirm(self) -> bool:
        """Whether Temporal has stored the details, and still wants this attempt. `send` only queues them."""
        info = activity.info()
        # A codec may choose its key by this, and the next attempt decodes with the same.
        context = ActivitySerializationContext(
            namespace=info.namespace,
            workflow_id=info.workflow_id,
            workflow_type=info.workflow_type,
            activity_type=info.activity_type,
            activity_id=info.activity_id,
            activity_task_queue=info.task_queue,
            is_local=info.is_local,
        )
        handle = activity.client().get_async_activity_handle(task_token=info.task_token).with_context(context)
        async with self._confirming:
            self.send()
            try:
                await handle.heartbeat(self.saved, rpc_timeout=_LONGEST_PAUSE)
            except (RPCError, AsyncActivityCancelledError):
                return False
        return True
