"""Serves rollouts of one spec: python temporal_worker.py ADDRESS SPEC"""

import asyncio
import sys

from rollproof.temporal import Activities, RolloutWorkflow
from temporalio.client import Client
from temporalio.worker import Worker


async def main(address: str, spec: str) -> None:
    client = await Client.connect(address)
    activities = Activities({"shop": spec}).all()
    await Worker(client, task_queue="rollproof", workflows=[RolloutWorkflow], activities=activities).run()


asyncio.run(main(*sys.argv[1:]))
