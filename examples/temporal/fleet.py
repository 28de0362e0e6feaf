"""The workflow. What it takes and gives enters Temporal's history, so none of that holds a value."""

import asyncio
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from temporalio import workflow
from temporalio.common import RetryPolicy
from temporalio.exceptions import ApplicationError

TASK_QUEUE = "rollproof-fleet"
HEARTBEAT_TIMEOUT = timedelta(seconds=10)

# The gate keeps the real deadline. This only has to outlast the longest one.
LONGEST_GATE = timedelta(days=1)

Json = dict[str, Any]


@dataclass
class Gate:
    context: str
    """The cluster, as a context of the worker's own kubeconfig."""
    expectation: Json
    """From `rollproof.expectation`. Never a plan, which holds Helm values."""


@workflow.defn
class GateFleet:
    @workflow.run
    async def run(self, waves: list[list[Gate]]) -> list[Json]:
        """Gives every proof. The first wave that is not ready fails the workflow, with the proofs so far."""
        proofs: list[Json] = []
        for number, wave in enumerate(waves, start=1):
            proofs += await asyncio.gather(*map(prove, wave))
            if causes := [cause(proof) for proof in proofs if not proof["ready"]]:
                raise ApplicationError(f"wave {number}: {'; '.join(causes)}", proofs, type="NotReady")
        return proofs


async def prove(gate: Gate) -> Json:
    proof: Json = await workflow.execute_activity(
        "gate",
        gate,
        heartbeat_timeout=HEARTBEAT_TIMEOUT,
        schedule_to_close_timeout=LONGEST_GATE,
        retry_policy=RetryPolicy(maximum_interval=HEARTBEAT_TIMEOUT),
    )
    return proof


def cause(proof: Json) -> str:
    issues = [f"{issue.get('resource', 'cluster')}: {issue['message']}" for issue in proof["issues"]]
    return ", ".join([f"{proof.get('installationId')} ended {proof['outcome']}", *issues[:1]])
