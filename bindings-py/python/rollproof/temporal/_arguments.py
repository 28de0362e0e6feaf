"""What the workflow and the activities take. It enters Temporal's history, so it holds only names."""

from __future__ import annotations

import dataclasses
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from temporalio.converter import value_to_type

from .._calls import unknown
from .._errors import InvalidInputError, LimitExceededError
from .._generated_types import ApplyOptions, WaitOptions
from ._limits import (
    MOST_CHECKPOINT_BYTES,
    MOST_CLUSTERS,
    MOST_NAME_BYTES,
    MOST_OPTIONS_BYTES,
    MOST_RESULT_BYTES,
    json_size,
)

T = TypeVar("T")

_OPTIONS = {"apply": ApplyOptions.__optional_keys__, "wait": WaitOptions.__optional_keys__}
# These hold values, or let the cluster's free text into a proof.
_MAY_LEAK = {"secrets", "manifest", "logs", "messages", "show_values"}


@dataclass
class PlanRequest:
    """The argument of the activity `rollproof.plan`."""

    spec: str
    """One of the names in the worker's `specs`."""
    environment: str | None = None
    """The entry of `spec.environments`."""
    plan_hash: str | None = None
    """The hash that the plan must have, as `rollproof plan -o json` gives it."""


@dataclass
class ClusterRequest:
    """The argument of the activities `rollproof.apply` and `rollproof.wait`."""

    cluster: str
    """The name that the worker's `connect` gets."""
    spec: str | None = None
    """One of the names in the worker's `specs`."""
    environment: str | None = None
    """The entry of `spec.environments`."""
    target: Any = None
    """What to wait for in place of a spec: a name such as `release/web`, a list of them or an expectation."""
    options: dict[str, Any] = field(default_factory=dict)
    """The keyword arguments of `rollproof.apply` or `rollproof.wait`, as JSON."""
    plan_digest: str | None = None
    """From `rollproof.plan`. A worker whose files give another plan refuses the request."""
    max_bytes: int = MOST_RESULT_BYTES
    """A result that is not ready is shortened to this size."""
    max_bytes_if_ready: int = MOST_RESULT_BYTES
    """The same for one that is."""
    max_checkpoint_bytes: int = MOST_CHECKPOINT_BYTES
    """A larger checkpoint of a wait stays out of the heartbeat."""

    def __post_init__(self) -> None:
        # An empty name would be taken for the kubeconfig's current context.
        if not self.cluster:
            raise InvalidInputError("expected a name", path="cluster")
        if (self.spec is None) == (self.target is None):
            raise InvalidInputError("give either `spec` or `target`")
        if self.target is not None and (self.environment or self.plan_digest):
            raise InvalidInputError("`environment` and `plan_digest` go with a `spec`", path="target")
        if isinstance(self.target, Mapping) and self.target.get("kind") == "Plan":
            advice = "pass `rollproof.expectation(plan)`"
            raise InvalidInputError("a plan holds Helm values", path="target", help=advice)
        check_options(self.options, *_OPTIONS)


@dataclass
class Rollout:
    """The argument of the workflow. Making one checks it, so that a secret is refused before it is sent."""

    spec: str
    """One of the names in the worker's `specs`."""
    stages: list[list[str]]
    """The names of the clusters. A stage starts once the one before it has ended."""
    environment: str | None = None
    """The entry of `spec.environments`."""
    plan_hash: str | None = None
    """The hash that the plan must have, as `rollproof plan -o json` gives it."""
    action: Literal["apply", "wait"] = "apply"
    """`wait` changes nothing, and proves what another tool deploys."""
    options: dict[str, Any] = field(default_factory=dict)
    """The keyword arguments of `rollproof.apply` or `rollproof.wait`, as JSON."""
    concurrency: int = 10
    """How many clusters may be on their way at once."""
    max_failures: int = 1
    """Once this many clusters have failed, no other is started."""
    attempts: int = 10
    """How often one cluster is tried, if its worker is lost or its error may pass."""
    timeout_seconds: float = 24 * 3600
    """The bound on one attempt. The spec's own timeouts normally end it long before."""
    heartbeat_timeout_seconds: float = 30
    """A worker that is silent for this long counts as lost."""

    def __post_init__(self) -> None:
        if self.action not in _OPTIONS:
            raise InvalidInputError("expected `apply` or `wait`", path="action")
        for name in "concurrency", "max_failures", "attempts", "timeout_seconds", "heartbeat_timeout_seconds":
            if not (isinstance(number := getattr(self, name), int | float) and 1 <= number <= 10**9):
                raise InvalidInputError("expected a number from 1 to 1,000,000,000", path=name)
        _check_stages(self.stages)
        check_options(self.options, self.action)
        if json_size(self.options) * len(self.clusters()) > MOST_OPTIONS_BYTES:
            message = f"a copy for each cluster would take more than {MOST_OPTIONS_BYTES:,} bytes"
            raise LimitExceededError(message, path="options", help="move them to the spec's `readiness`")

    def clusters(self) -> list[str]:
        """Those of every stage, in order."""
        return [cluster for stage in self.stages for cluster in stage]


def _check_stages(stages: object) -> None:
    if not (isinstance(stages, list) and stages):
        raise InvalidInputError("expected a list of one or more stages", path="stages")
    for index, stage in enumerate(stages):
        if not (isinstance(stage, list) and stage and all(isinstance(it, str) and it for it in stage)):
            raise InvalidInputError("expected a list of one or more names", path=f"stages[{index}]")
        if max(map(json_size, stage)) > MOST_NAME_BYTES:
            raise LimitExceededError("a cluster's name is too long", path=f"stages[{index}]")
    counts = Counter(cluster for stage in stages for cluster in stage)
    [(commonest, times)] = counts.most_common(1)
    if times > 1:
        raise InvalidInputError(f"the cluster {commonest!r} is listed {times} times", path="stages")
    if len(counts) > MOST_CLUSTERS:
        message, advice = f"more than {MOST_CLUSTERS:,} clusters", "run several, with one `plan_hash`"
        raise LimitExceededError(message, path="stages", help=advice)


def check_options(options: object, *actions: str) -> None:
    """Checks the names. The values are the engine's to check."""
    if not isinstance(options, dict):
        raise InvalidInputError("expected a dict", path="options")
    if leaking := _MAY_LEAK & options.keys():
        raise InvalidInputError("this could put a secret into the history", path=f"options.{min(leaking)}")
    _check_names("option", options, [name for action in actions for name in _OPTIONS[action]])
    try:
        json_size(options)
    except (TypeError, ValueError):
        raise InvalidInputError('expected only JSON, with a duration as in "90s"', path="options") from None


def _check_names(what: str, given: Iterable[str], known: list[str]) -> None:
    for name in given:
        if name not in known:
            raise unknown(what, name, dict.fromkeys(sorted(known)))


def parse(kind: type[T], argument: object) -> T:
    """Temporal's own decoding would drop a misspelt field, and retry a wrong one for ever."""
    if isinstance(argument, kind):
        return argument
    if not isinstance(argument, dict):
        raise InvalidInputError(f"expected a `{kind.__name__}`")
    _check_names("field", argument, [it.name for it in dataclasses.fields(kind)])  # type: ignore[arg-type]
    try:
        parsed: T = value_to_type(kind, argument)
    except TypeError as error:
        raise InvalidInputError(f"expected a `{kind.__name__}`: {error}") from None
    return parsed
