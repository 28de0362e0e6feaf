"""A worker to kill: python worker.py ADDRESS QUEUE NAME=SPEC..."""

import asyncio
import sys

from rollproof.temporal import Activities, RolloutWorkflow
from temporalio.client import Client
from temporalio.worker import Worker


async def main(address, queue, *specs):
    activities = Activities(dict(it.split("=") for it in specs)).all()
    client = await Client.connect(address)
    await Worker(client, task_queue=queue, workflows=[RolloutWorkflow], activities=activities).run()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
