"""The activities. They turn names into specs, credentials and secrets, which stay on the worker."""

from __future__ import annotations

import asyncio
import functools
import os
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from temporalio import activity

from .. import aio
from .._async_driver import off_loop, settled
from .._callbacks import check_callable, is_async
from .._calls import unknown
from .._errors import InvalidInputError, RollproofError
from ..kubernetes import from_kubeconfig
from ..types import (
    AsyncAppConfigCallback,
    AsyncKubernetesCallback,
    AsyncProbeCallback,
    CommandCallback,
    SecretContents,
)
from . import _plans
from ._applying import Applying
from ._arguments import ClusterRequest, PlanRequest, check_options, parse
from ._attempt import attempt, failure, safe
from ._heartbeat import Heartbeat
from ._results import ClusterResult, PinnedPlan


@dataclass
class Cluster:
    """How a worker reaches one cluster: the callbacks of `rollproof.aio.apply`."""

    kubernetes: AsyncKubernetesCallback
    probe: AsyncProbeCallback | None = None
    appconfig: AsyncAppConfigCallback | None = None
    command: CommandCallback | None = None
    """Answers the commands of this cluster's secrets, in place of the worker's `command`."""
    secrets: SecretContents | None = field(default=None, repr=False)
    """This cluster's secret values, in place of reading them."""


class Activities:
    """The activities `rollproof.plan`, `rollproof.apply` and `rollproof.wait`.

    `specs` gives the file of each spec that a request may name. `connect` gets a cluster's name in each
    attempt, on a thread unless it is a coroutine function. By default the name is a context of the worker's
    kubeconfig. `command` answers the commands that hold secret values, and without it none runs.
    """

    def __init__(
        self,
        specs: Mapping[str, str | os.PathLike[str]] | None = None,
        *,
        connect: Callable[[str], Cluster | Awaitable[Cluster]] | None = None,
        command: CommandCallback | None = None,
    ) -> None:
        check_callable({"connect": connect, "command": command})
        if not isinstance(specs, Mapping | None):
            raise InvalidInputError("expected a dict from names to paths", path="specs")
        self._specs = specs or {}
        self._connect = connect or _from_context
        self._command = command

    def all(self) -> list[Callable[..., Any]]:
        """For the `activities` of a worker."""
        return [self.plan, self.apply, self.wait]

    @activity.defn(name="rollproof.plan")
    async def plan(self, request: Any) -> PinnedPlan:
        """Takes a `PlanRequest`, and gives the digest by which later activities refuse any other plan."""
        beating = asyncio.create_task(Heartbeat().repeat())
        try:
            parsed = parse(PlanRequest, request)
            prepared = await self._prepared(parsed.spec, environment=parsed.environment, to_apply=False)
            return _plans.pin(prepared["plan"], parsed.plan_hash)
        except Exception as error:
            raise failure(safe(error)) from None
        finally:
            beating.cancel()

    @activity.defn(name="rollproof.apply")
    async def apply(self, request: Any) -> ClusterResult:
        """Takes a `ClusterRequest`, and applies its spec. Check the result's `ready`."""
        parsed = _parsed(request, "apply")
        return await attempt(parsed, functools.partial(self._apply, parsed))

    @activity.defn(name="rollproof.wait")
    async def wait(self, request: Any) -> ClusterResult:
        """Takes a `ClusterRequest`, and waits for its spec or its target. Check the result's `ready`."""
        parsed = _parsed(request, "wait")
        return await attempt(parsed, functools.partial(self._wait, parsed))

    async def _apply(self, request: ClusterRequest, heartbeat: Heartbeat) -> Mapping[str, Any]:
        cluster = await self._cluster(request.cluster)
        # Every cluster and every attempt of one workflow run stamps the same id.
        run_id = activity.info().workflow_run_id
        prepared = await self._checked(request, cluster, heartbeat, to_apply=True, execution_id=run_id)
        callbacks = {"probe": cluster.probe, "appconfig": cluster.appconfig}
        options = {**request.options, **callbacks, "on_progress": heartbeat.on_progress}
        applying = Applying(prepared["plan"], cluster.kubernetes, heartbeat)
        return await applying.run({**options, "secrets": prepared["secrets"]})

    async def _wait(self, request: ClusterRequest, heartbeat: Heartbeat) -> Mapping[str, Any]:
        cluster = await self._cluster(request.cluster)
        callbacks: dict[str, Any] = {
            "kubernetes": cluster.kubernetes,
            "probe": cluster.probe,
            "appconfig": cluster.appconfig,
            "on_progress": heartbeat.on_progress,
            "on_checkpoint": heartbeat.on_checkpoint,
        }
        if heartbeat.saved.checkpoint:
            return await aio.resume(heartbeat.saved.checkpoint, **callbacks)
        target = request.target
        if target is None:
            # It proves what another run has deployed, so it expects no execution id.
            target = (await self._checked(request, cluster, heartbeat, to_apply=False))["plan"]
        return await aio.wait(target, **callbacks, **request.options)

    async def _cluster(self, name: str) -> Cluster:
        connect = self._connect
        cluster = await settled(connect(name) if is_async(connect) else await off_loop(connect, name))
        if not isinstance(cluster, Cluster):
            raise InvalidInputError(f"expected a `Cluster`, not `{type(cluster).__name__}`", path="connect")
        return cluster

    async def _checked(
        self, request: ClusterRequest, cluster: Cluster, heartbeat: Heartbeat, **options: Any
    ) -> dict[str, Any]:
        """The plan is that of the request's digest, or else that of the first attempt."""
        options |= {
            "environment": request.environment,
            "command": cluster.command,
            "secrets": cluster.secrets,
        }
        prepared = await self._prepared(request.spec, **options)
        expected = request.plan_digest or heartbeat.saved.plan_digest
        heartbeat.saved.plan_digest = _plans.check(prepared["plan"], expected)
        return prepared

    async def _prepared(self, spec: str | None, **options: Any) -> dict[str, Any]:
        if spec is None or spec not in self._specs:
            raise unknown("spec", spec, self._specs)
        options["command"] = options.get("command") or self._command
        return await off_loop(functools.partial(_plans.prepared, Path(self._specs[spec]), **options))


def _from_context(name: str) -> Cluster:
    return Cluster(from_kubeconfig(context=name))


def _parsed(request: object, action: str) -> ClusterRequest:
    try:
        parsed = parse(ClusterRequest, request)
        check_options(parsed.options, action)
        if action == "apply" and parsed.spec is None:
            raise InvalidInputError("an apply takes a `spec`", path="target")
    except RollproofError as error:
        raise failure(error) from None
    return parsed
