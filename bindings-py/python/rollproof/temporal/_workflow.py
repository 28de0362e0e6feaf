"""The workflow. It runs in Temporal's sandbox, and never calls the engine."""

from __future__ import annotations

import asyncio
from datetime import timedelta
from typing import Any, cast

from temporalio import exceptions, workflow
from temporalio.common import RetryPolicy
from temporalio.converter import value_to_type

from .._errors import RollproofError
from ._arguments import ClusterRequest, PlanRequest, Rollout, parse
from ._heartbeat import Saved
from ._limits import BYTES_OF_RESULTS, json_size, share_of_checkpoints, share_of_history, shares
from ._results import ClusterResult, PinnedPlan, RolloutProgress, RolloutResult
from ._shortening import shortened

_PLAN_TIMEOUT = timedelta(minutes=5)
_LONGEST_RETRY_PAUSE = timedelta(minutes=1)


@workflow.defn(name="rollproof.Rollout")
class RolloutWorkflow:
    """Rolls one spec over many clusters in stages."""

    def __init__(self) -> None:
        self._stages: list[list[str]] = []
        self._stage = 0
        self._plan_hash: str | None = None
        self._running: dict[str, workflow.ActivityHandle[ClusterResult]] = {}
        self._ended: dict[str, ClusterResult] = {}
        self._ended_bytes = 0
        # Made as each ends, since shortening all at once could outlast a workflow's two seconds.
        self._shortened: dict[str, ClusterResult] = {}
        self._failed: list[str] = []
        self._stopped_by: str | None = None

    @workflow.run
    async def run(self, rollout: Any) -> RolloutResult:
        """Takes a `Rollout`. Unless every cluster is ready it fails, with its result as the details."""
        try:
            self._rollout = parse(Rollout, rollout)
        except RollproofError as error:
            self._stopped_by = str(error)
            raise self._failure(str(error), error.code) from None
        self._stages = self._rollout.stages
        self._bytes_if_ready, self._bytes = shares(
            len(self._rollout.clusters()), self._rollout.concurrency, self._rollout.max_failures
        )
        try:
            await self._roll(await self._pin_plan())
        except asyncio.CancelledError:
            self._stopped_by = "it was cancelled"
            for handle in self._running.values():
                handle.cancel()
            await self._until_fewer_run_than(1)
            raise
        if not (result := self._result()).ready:
            raise self._failure(result.message, "not-ready")
        return _plain(result)

    @workflow.query
    def progress(self) -> RolloutProgress:
        """Which clusters are ready, have failed, are running or have not started."""
        clusters = [cluster for stage in self._stages for cluster in stage]
        return RolloutProgress(
            stage=self._stage,
            stages=len(self._stages),
            ready=[it for it in clusters if it in self._ended and self._ended[it].ready],
            failed=list(self._failed),
            running=list(self._running),
            not_started=[it for it in clusters if it not in self._ended and it not in self._running],
        )

    @workflow.query
    def result(self) -> RolloutResult:
        """The proofs so far."""
        return _plain(self._result())

    @workflow.query
    def cluster(self, name: str) -> ClusterResult | None:
        """The result of one that has ended, with what `result` has no room for."""
        return self._ended.get(name)

    def _result(self) -> RolloutResult:
        progress, clusters = self.progress(), [cluster for stage in self._stages for cluster in stage]
        counts = f"{len(progress.ready)} of {len(clusters)} clusters ready"
        others = {"failed": progress.failed, "running": progress.running, "not started": progress.not_started}
        counts += "".join(f", {len(names)} {state}" for state, names in others.items() if names)
        ended = self._ended if self._ended_bytes <= BYTES_OF_RESULTS else self._shortened
        first_failure = [f"{it}: {ended[it].message}" for it in self._failed[:1]]
        return RolloutResult(
            ready=bool(clusters) and progress.ready == clusters,
            message="; ".join([counts, *([self._stopped_by] if self._stopped_by else first_failure)]),
            plan_hash=self._plan_hash,
            clusters=[ended[it] for it in clusters if it in ended],
            not_started=progress.not_started,
        )

    async def _pin_plan(self) -> str:
        rollout = self._rollout
        try:
            pinned: PinnedPlan = await workflow.execute_activity(
                "rollproof.plan",
                PlanRequest(rollout.spec, rollout.environment, rollout.plan_hash),
                result_type=PinnedPlan,
                start_to_close_timeout=_PLAN_TIMEOUT,
                heartbeat_timeout=timedelta(seconds=rollout.heartbeat_timeout_seconds),
                retry_policy=self._retries(),
            )
        except exceptions.ActivityError as error:
            if isinstance(error.cause, exceptions.CancelledError):
                raise asyncio.CancelledError from None
            self._stopped_by, code = _described(error.cause)
            raise self._failure(self._stopped_by, code) from None
        self._plan_hash = pinned.hash
        return pinned.digest

    async def _roll(self, plan_digest: str) -> None:
        for number, stage in enumerate(self._stages, start=1):
            for cluster in stage:
                await self._until_fewer_run_than(self._rollout.concurrency)
                if len(self._failed) >= self._rollout.max_failures:
                    break
                self._stage = number
                self._running[cluster] = self._start(cluster, plan_digest)
            await self._until_fewer_run_than(1)

    def _start(self, cluster: str, plan_digest: str) -> workflow.ActivityHandle[ClusterResult]:
        rollout = self._rollout
        room = share_of_history(len(rollout.clusters()))
        most_running = min(rollout.concurrency, max(map(len, self._stages)))
        request = ClusterRequest(
            cluster,
            rollout.spec,
            rollout.environment,
            options=rollout.options,
            plan_digest=plan_digest,
            max_bytes=max(room, self._bytes),
            max_bytes_if_ready=room,
            max_checkpoint_bytes=share_of_checkpoints(most_running),
        )
        return workflow.start_activity(
            f"rollproof.{rollout.action}",
            request,
            result_type=ClusterResult,
            summary=cluster,
            start_to_close_timeout=timedelta(seconds=rollout.timeout_seconds),
            heartbeat_timeout=timedelta(seconds=rollout.heartbeat_timeout_seconds),
            retry_policy=self._retries(),
            # The rollout is not over while a Helm is winding up.
            cancellation_type=workflow.ActivityCancellationType.WAIT_CANCELLATION_COMPLETED,
        )

    def _retries(self) -> RetryPolicy:
        return RetryPolicy(maximum_attempts=self._rollout.attempts, maximum_interval=_LONGEST_RETRY_PAUSE)

    async def _until_fewer_run_than(self, limit: int) -> None:
        while len(self._running) >= limit:
            await workflow.wait_condition(lambda: any(it.done() for it in self._running.values()))
            for cluster in [name for name, handle in self._running.items() if handle.done()]:
                self._note(self._result_of(cluster, self._running.pop(cluster)))

    def _note(self, result: ClusterResult) -> None:
        self._ended[result.cluster] = result
        self._ended_bytes += json_size(vars(result))
        share = self._bytes_if_ready if result.ready else self._bytes
        self._shortened[result.cluster] = shortened(result, share)
        if not result.ready:
            self._failed.append(result.cluster)

    def _result_of(self, cluster: str, handle: workflow.ActivityHandle[ClusterResult]) -> ClusterResult:
        cause: BaseException | None
        try:
            return handle.result()
        except exceptions.ActivityError as error:
            cause = error.cause
        except (asyncio.CancelledError, exceptions.CancelledError):
            cause = None
        if isinstance(cause, exceptions.ApplicationError) and cause.details:
            given: ClusterResult = value_to_type(ClusterResult, cause.details[0])
            return given
        message, code = _described(cause)
        result = ClusterResult(cluster, False, message, error={"code": code, "message": message})
        if isinstance(cause, exceptions.TimeoutError):
            result.helm_runs = Saved.of(cause.last_heartbeat_details).helm_runs()
        return result

    def _failure(self, message: str, code: str) -> exceptions.ApplicationError:
        return exceptions.ApplicationError(message, self.result(), type=code, non_retryable=True)


def _plain(result: RolloutResult) -> RolloutResult:
    """The same JSON. In the sandbox, converting large dataclasses can outlast a workflow's two seconds."""
    return cast(RolloutResult, {**vars(result), "clusters": [vars(it) for it in result.clusters]})


def _described(cause: BaseException | None) -> tuple[str, str]:
    """The message and the code of an activity that gave no result."""
    if isinstance(cause, exceptions.ApplicationError):
        return cause.message, cause.type or "host"
    if isinstance(cause, exceptions.TimeoutError):
        return f"its last attempt was lost with its worker ({cause.message})", "worker-lost"
    return "it was cancelled", "cancelled"
