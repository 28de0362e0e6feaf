"""Temporal's development server on loopback, with a client and workers that blocking code can use."""

import asyncio
import base64
import json
import secrets
import threading
from contextlib import contextmanager
from datetime import timedelta

from google.protobuf.json_format import MessageToJson
from temporalio.client import Client
from temporalio.worker import Worker

from tests.hosts.python import SITE  # noqa: F401
from tests.support.cluster import Command, poll_until
from tests.support.cluster.commands import isolated_environment
from tests.support.cluster.processes import Processes, free_ports

# isort: split
from rollproof.temporal import RolloutWorkflow, rollout_result


class Server:
    def __init__(self, address, loop):
        self.address, self.loop = address, loop
        self.client = self.run(Client.connect(address))

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()

    @contextmanager
    def worker(self, activities, queue=None, **options):
        """Gives its task queue."""
        queue = queue or secrets.token_hex(4)
        # A cancellation comes as the answer to a heartbeat.
        options = {"max_heartbeat_throttle_interval": timedelta(seconds=1), **options}

        async def start():
            registered = {"workflows": [RolloutWorkflow], "activities": activities.all()}
            return await Worker(self.client, task_queue=queue, **registered, **options).__aenter__()

        worker = self.run(start())
        try:
            yield queue
        finally:
            self.run(worker.shutdown())

    def start(self, rollout, queue):
        names = {"id": secrets.token_hex(4), "task_queue": queue}
        return self.run(self.client.start_workflow(RolloutWorkflow.run, rollout, **names))

    def result(self, handle):
        return self.run(rollout_result(handle))

    def history(self, handle):
        return self.run(handle.fetch_history())

    def pending(self, handle):
        """The running activities. Each has its last heartbeat, which is stored beside the history."""
        described = self.run(handle.describe()).raw_description
        return decoded(MessageToJson(described)).get("pendingActivities", [])


def decoded(text):
    """A payload is in base64, where no search would find a secret."""

    def content(member):
        if "encoding" not in member.get("metadata", {}):
            return member
        encoding = base64.b64decode(member["metadata"]["encoding"])
        assert encoding in (b"json/plain", b"binary/null")
        return json.loads(base64.b64decode(member["data"])) if encoding == b"json/plain" else None

    return json.loads(text, object_hook=content)


@contextmanager
def running():
    [port] = free_ports(1)
    processes = Processes()
    address, loop = f"127.0.0.1:{port}", asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    cli = Command("temporal", isolated_environment(processes.folder)).with_env(TEMPORAL_ADDRESS=address)

    def is_serving():
        processes.check()
        return cli("workflow", "list", status=None).returncode == 0

    # The version check is the one thing that would leave the machine.
    command = ["env", "TEMPORAL_VERSION_CHECK_DISABLED=1", "temporal", "server", "start-dev", "--headless"]
    settings = ["--ip", "127.0.0.1", "--port", str(port)]
    settings += ["--dynamic-config-value", "frontend.enableServerVersionCheck=false"]
    try:
        processes.start("temporal", [*command, *settings])
        poll_until(is_serving, "Temporal to serve")
        yield Server(address, loop)
    finally:
        loop.call_soon_threadsafe(loop.stop)
        processes.close()
