"""An apply that may follow a lost one, whose Helm may be dead, or still at work.

Each run of Helm is stored in the heartbeat before it starts. So an attempt that Temporal has given up on
starts none, and the next attempt knows which to wait for, and which pending releases are its own to recover.
"""

from __future__ import annotations

import asyncio
import functools
import re
import threading
import time
from collections.abc import Callable, Mapping
from typing import Any

from .. import aio
from .._errors import InvalidInputError, RollproofError, UnsupportedError
from ..types import Applied, HelmExit, HelmRequest, Plan, Release
from ._heartbeat import Heartbeat, HelmRun

_PAUSE_SECONDS = 2
_CHANGING_COMMANDS = {"install", "upgrade", "rollback", "uninstall"}
_HELMS_DEFAULT_TIMEOUT = "5m"
_SECONDS = {"h": 3600, "m": 60, "s": 1}


class Applying:
    def __init__(self, plan: Plan, kubernetes: Any, heartbeat: Heartbeat) -> None:
        self._plan = plan
        self._planned = {f"{it['namespace']}/{it['name']}": it for it in plan["releases"]}
        self._kubernetes = kubernetes
        self._heartbeat = heartbeat
        self._helms = heartbeat.saved.helms
        self._records: dict[str, Release] = {}
        self._loop = asyncio.get_running_loop()

    async def run(self, options: Mapping[str, Any]) -> Applied:
        while True:
            await self._read_records(options)
            if running := self._earlier_helms():
                await self._pause(f"Waiting for the Helm of an earlier attempt, on {running[0]}")
                continue
            busy = [release for release in self._releases() if self._is_busy(release)]
            are_ours = bool(busy) and all(map(self._is_ours, busy))
            arguments: Any = {**options, "recover": options.get("recover") or are_ours}
            try:
                return await aio.apply(self._plan, kubernetes=self._recording(), **arguments)
            except InvalidInputError as error:
                release = (error.path or "").removeprefix("Release/")
                if release not in busy:
                    raise
                if error.problems:
                    # Another Helm has it, and may well be done by the next attempt.
                    raise RollproofError(**{**vars(error), "code": "release-pending"}) from None
                # The engine says that it is too early to recover it, which time cures.
                await self._pause(error.message)

    def _releases(self) -> list[str]:
        """Those of the plan, and any that an earlier attempt began to prune."""
        return [*self._planned, *self._helms]

    async def _read_records(self, options: Mapping[str, Any]) -> None:
        reading = {name: options.get(name) for name in ("helm_driver", "request_timeout")}
        namespaces = {release.partition("/")[0] for release in self._releases()}
        self._records = {}
        for namespace in sorted(namespaces):
            listed = await aio.releases(kubernetes=self._kubernetes, namespace=namespace, **reading)
            installed = (it for it in listed["releases"] if it["status"] != "uninstalled")
            self._records |= {f"{namespace}/{it['name']}": it for it in installed}

    def _earlier_helms(self) -> list[str]:
        """Those that may still be running. One that is fetching its chart has written no record yet."""
        for release, run in self._helms.items():
            if self._revision(release) != run.revision and not self._is_busy(release):
                run.state = "ended"
        return [
            name for name, it in self._helms.items() if it.state == "running" and time.time() < it.deadline
        ]

    def _revision(self, release: str) -> int:
        return self._records[release]["revision"] if release in self._records else 0

    def _is_busy(self, release: str) -> bool:
        status = self._records[release]["status"] if release in self._records else ""
        return status.startswith(("pending-", "uninstalling"))

    def _is_ours(self, release: str) -> bool:
        return release in self._helms and self._helms[release].state != "ended"

    async def _pause(self, message: str) -> None:
        self._heartbeat.saved.progress = {"reason": "Recovering", "message": message}
        self._heartbeat.send()
        await asyncio.sleep(_PAUSE_SECONDS)

    def _recording(self) -> Any:
        """The `kubernetes` callback, with a `helm` that stores each run first."""
        callback = functools.partial(self._kubernetes)
        for name in "namespace", "context", "patch", "file", "helm":
            setattr(callback, name, getattr(self._kubernetes, name, None))
        if vars(callback)["helm"]:
            vars(callback)["helm"] = self._helm
        return callback

    def _helm(self, request: HelmRequest, interrupted: threading.Event) -> HelmExit:
        """Runs on a thread of its own."""
        helm: Callable[[], HelmExit] = functools.partial(self._kubernetes.helm, request, interrupted)
        command, *arguments = request["args"]
        if command not in _CHANGING_COMMANDS:
            return helm()
        name = next(it for it in arguments if not it.startswith("-"))
        release = f"{arguments[arguments.index('--namespace') + 1]}/{name}"
        run = HelmRun(command, self._revision(release), deadline=0)
        exit_code = 0
        try:
            # If Temporal has given this attempt up, the SDK soon cancels it.
            while not asyncio.run_coroutine_threadsafe(self._announce(release, run), self._loop).result():
                if interrupted.wait(_PAUSE_SECONDS):
                    raise UnsupportedError
            ended = helm()
            exit_code = ended["exitCode"]
            return ended
        finally:
            # A Helm that a signal has ended may have left its record pending.
            run.state = "killed" if exit_code > 128 else "ended"

    async def _announce(self, release: str, run: HelmRun) -> bool:
        timeout = self._planned[release].get("helmTimeout") if release in self._planned else None
        parts = re.findall(r"(\d+)([hms])", str(timeout or _HELMS_DEFAULT_TIMEOUT))
        run.deadline = time.time() + sum(int(count) * _SECONDS[unit] for count, unit in parts)
        self._helms[release] = run
        if not (is_confirmed := await self._heartbeat.confirm()):
            del self._helms[release]
        return is_confirmed
