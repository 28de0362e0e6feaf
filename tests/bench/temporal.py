"""Rolls one spec over simulated clusters on Temporal's development server, and measures the history.

It exits with 1 unless every cluster is ready and the history is below the sizes at which Temporal warns.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

from tests.e2e.temporal.server import running
from tests.e2e.temporal.simulated import Simulated, write_spec

# isort: split
from rollproof.temporal import Activities, Cluster, Rollout

MOST_EVENTS = 10_240
MOST_BYTES = 10 << 20


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clusters", type=int, default=200)
    parser.add_argument("--workloads", type=int, default=10, help="how many Deployments each cluster gets")
    parser.add_argument("--concurrency", type=int, default=20)
    args = parser.parse_args()
    names = [f"cluster-{index}" for index in range(args.clusters)]
    tenth = max(1, len(names) // 10)
    stages = [it for it in (names[:1], names[1:tenth], names[tenth:]) if it]

    with running() as temporal, tempfile.TemporaryDirectory() as folder:
        specs = {"shop": write_spec(Path(folder))}
        activities = Activities(specs, connect=lambda name: Cluster(Simulated(args.workloads)))
        with temporal.worker(activities) as queue:
            started, cpu = time.perf_counter(), time.process_time()
            handle = temporal.start(Rollout("shop", stages, concurrency=args.concurrency), queue)
            result = temporal.result(handle)
            seconds, cpu = time.perf_counter() - started, time.process_time() - cpu
        events = temporal.history(handle).events
    sizes = [event.ByteSize() for event in events]
    print(f"{result.message}, in {seconds:.1f} s, with {cpu:.1f} s of the worker's CPU")
    print(f"Events in the history: {len(events):,} (target: at most {MOST_EVENTS:,})")
    print(f"Bytes in the history: {sum(sizes):,} (target: at most {MOST_BYTES:,})")
    print(f"Bytes in the largest event: {max(sizes):,}")
    print(f"Proofs that were shortened: {sum(it.omitted > 0 for it in result.clusters)}")
    return 0 if result.ready and len(events) <= MOST_EVENTS and sum(sizes) <= MOST_BYTES else 1


if __name__ == "__main__":
    sys.exit(main())
