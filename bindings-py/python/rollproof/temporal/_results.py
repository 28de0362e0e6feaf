"""What the workflow and the activities give."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any


@dataclass
class PinnedPlan:
    """What the activity `rollproof.plan` gives."""

    hash: str
    """The plan's hash, as in stamps and proofs."""
    digest: str
    """Also covers what the hash leaves out, such as `readiness`."""


@dataclass
class ClusterResult:
    """How one cluster ended."""

    cluster: str
    ready: bool
    message: str
    """One line, with the first cause if it is not ready."""
    proof: dict[str, Any] | None = None
    """A `types.Proof`, or after an apply a `types.Applied`. `None` if it ended in an error."""
    error: dict[str, Any] | None = None
    """A `types.ErrorInfo`, with an apply's `actions` and `notStarted`."""
    attempt: int | None = None
    """The attempt that gave this, from 1. `None` if no worker gave one."""
    helm_runs: list[str] = field(default_factory=list)
    """Helm's last run for each release in any attempt, such as `upgrade shop/web`."""
    omitted: int = 0
    """How many items were left out of its lists, to keep it small."""


@dataclass
class RolloutResult:
    """How a rollout ended, or how it stands."""

    ready: bool
    """Whether every cluster is."""
    message: str
    plan_hash: str | None
    clusters: list[ClusterResult]
    """Those that have ended, in the order of the stages."""
    not_started: list[str]


@dataclass
class RolloutProgress:
    """The answer to the query `progress`, with the clusters by name."""

    stage: int
    """The last that was started, from 1. It is 0 while the spec is planned."""
    stages: int
    ready: list[str]
    failed: list[str]
    running: list[str]
    not_started: list[str]
