"""The asyncio driver."""

from __future__ import annotations

import asyncio
import contextlib
import inspect
from collections.abc import Callable, Iterator, Mapping
from concurrent import futures
from typing import Any, TypeVar

from ._callbacks import (
    Callbacks,
    answered,
    argument_for,
    callback_for,
    check_callable,
    check_clock,
    in_thread,
    is_async,
    raised,
    steady_time,
)
from ._run import Run
from .types import AsyncClock, HostRequest, Progress, Reply, Step

T = TypeVar("T")


async def drive(
    operation: str,
    arguments: Mapping[str, object],
    callbacks: Callbacks,
    *,
    on_progress: Callable[[Progress], object] | None = None,
    on_checkpoint: Callable[[str], object] | None = None,
    clock: AsyncClock | None = None,
) -> Any:
    check_callable({**callbacks, "on_progress": on_progress, "on_checkpoint": on_checkpoint})
    check_clock(clock)
    run = await off_loop(Run, operation, arguments, callbacks)
    ending: futures.Future[Any] = futures.Future()
    try:
        ending.set_result(await _Loop(run, clock).to_end(on_progress, on_checkpoint))
    except Exception as error:
        ending.set_exception(error)
    return run.outcome(ending)


class _Loop:
    def __init__(self, run: Run, clock: AsyncClock | None) -> None:
        self._run = run
        self._clock = clock
        self._now = clock.time if clock else steady_time()
        self._pending: list[asyncio.Task[Reply | None]] = []
        self._helms: dict[futures.Future[Reply], asyncio.Future[Reply]] = {}

    async def to_end(
        self, on_progress: Callable[[Progress], object] | None, on_checkpoint: Callable[[str], object] | None
    ) -> Any:
        run, saved = self._run, None
        try:
            while True:
                step = await self._step()
                for progress in step["progress"]:
                    if on_progress and not isinstance(run.cause, Exception):
                        with self._stopping_on(BaseException):
                            await settled(on_progress(progress))
                if "result" in step:
                    return step["result"]
                if on_checkpoint and (checkpoint := run.session.checkpoint()) and checkpoint != saved:
                    await settled(on_checkpoint(saved := checkpoint))
                self._pending += [asyncio.create_task(_perform(it, run.callbacks)) for it in step["requests"]]
                if run.must_step():
                    continue
                with self._stopping_on(asyncio.CancelledError):
                    await (
                        asyncio.wait(self._pending)
                        if step["requests"]
                        else self._pause_until(step["wakeAt"] / 1000)
                    )
        finally:
            run.close()
            for task in self._pending:
                task.cancel()
            # Lets the callbacks see that before the caller goes on.
            if self._pending:
                await asyncio.wait(self._pending)

    @contextlib.contextmanager
    def _stopping_on(self, kind: type[BaseException]) -> Iterator[None]:
        """An operation that winds up raises the exception at its end. Any other does so now."""
        try:
            yield
        except kind as cause:
            if not self._run.winds_up or isinstance(cause, GeneratorExit):
                raise
            self._run.stop(cause)

    async def _step(self) -> Step:
        done = [task for task in self._pending if task.done()]
        self._pending = [task for task in self._pending if task not in done]
        replies = [reply for task in done if not task.cancelled() and (reply := task.result())]
        stepped = asyncio.wrap_future(in_thread(self._run.step, replies, self._now()))
        try:
            # A step that is under way may start Helm, so a cancellation must not lose it.
            while not stepped.done():
                with self._stopping_on(asyncio.CancelledError):
                    await asyncio.wait([stepped])
            return stepped.result()
        finally:
            stepped.cancel()

    async def _pause_until(self, wake_at: float) -> None:
        self._helms = {it: self._helms.get(it) or asyncio.wrap_future(it) for it in self._run.helms()}
        running: list[asyncio.Future[Any]] = [*self._pending, *self._helms.values()]
        # In real time, since a test's clock would jump past the end of what is still running.
        if running:
            left = max(0, wake_at - self._now())
            if (await asyncio.wait(running, timeout=left, return_when=asyncio.FIRST_COMPLETED))[0]:
                return
        await settled((self._clock or asyncio).sleep(max(0, wake_at - self._now())))


async def off_loop(function: Callable[..., T], *arguments: object) -> T:
    """Runs the work on its own thread, so that it neither blocks the loop nor queues in its executor."""
    return await asyncio.wrap_future(in_thread(function, *arguments))


async def settled(value: object) -> object:
    return await value if inspect.isawaitable(value) else value


async def _perform(request: HostRequest, callbacks: Callbacks) -> Reply | None:
    """A callback that takes too long in real time gives no reply, which the engine takes as a timeout.

    Unlike `wait_for`, this does not wait for one that ignores being cancelled.
    """
    task = asyncio.create_task(_answer(request, callbacks))
    try:
        await asyncio.wait([task], timeout=request["timeoutMs"] / 1000)
    finally:
        was_running = task.cancel()
    if was_running:
        return None
    return raised(request, asyncio.CancelledError()) if task.cancelled() else task.result()


async def _answer(request: HostRequest, callbacks: Callbacks) -> Reply:
    callback = callback_for(request, callbacks)

    def blocking() -> object:
        # Exceptions are caught on the thread, since asyncio hangs if a future raises `StopIteration`.
        try:
            return callback(argument_for(request))
        except BaseException as error:
            return error

    try:
        answer = callback(argument_for(request)) if is_async(callback) else await off_loop(blocking)
        if isinstance(answer, BaseException):
            return raised(request, answer)
        return answered(request, await settled(answer))
    except Exception as error:
        return raised(request, error)
