"""Rolls the spec out: python temporal_rollout.py ADDRESS CLUSTER,CLUSTER... CLUSTER,CLUSTER..."""

import asyncio
import sys

from rollproof.temporal import Rollout, RolloutWorkflow, rollout_result
from temporalio.client import Client


async def main(address: str, *stages: str) -> int:
    client = await Client.connect(address)
    rollout = Rollout("shop", [stage.split(",") for stage in stages], options={"fail_after": "10s"})
    handle = await client.start_workflow(RolloutWorkflow.run, rollout, id="shop", task_queue="rollproof")
    result = await rollout_result(handle)
    print(result.message)
    for cluster in result.clusters:
        print(f"{cluster.cluster}: {cluster.message}")
    return 0 if result.ready else 1


sys.exit(asyncio.run(main(*sys.argv[1:])))
