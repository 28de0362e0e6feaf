"""The delay from the moment that a rollout is ready to the exit of `rollproof wait`, Helm and kubectl.

It starts a control plane of its own, and exits with 1 if a target is missed.
"""

import argparse
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from multiprocessing.pool import ThreadPool
from pathlib import Path

from tests.e2e.gate.releases import core, install, service
from tests.support.cargo import built_files
from tests.support.cluster import Client, Command, ControlPlane, Json, Namespace
from tests.support.cluster.objects import deployment

MOST_MS = 300
SHORTEST_START, LONGEST_START = 1, 30


@dataclass(frozen=True)
class Rollout:
    replicas: int
    seconds: float
    """What all its pods take to start. They are replaced one at a time."""

    def objects(self, number: int) -> list[Json]:
        tag = f"{number}-slow-{self.seconds / self.replicas:.2f}"
        return [deployment("web", tag, replicas=self.replicas), service("web"), core("ConfigMap", "web")]


@dataclass(frozen=True)
class Contender:
    name: str
    helm: str = "helm"
    """The Helm that upgrades the release."""
    wait: Callable[[Namespace], object] | None = None
    """What runs after it. With none, Helm itself waits."""


def rollouts(count: int, seed: int) -> list[Rollout]:
    """One from each equal part of a logarithmic scale, so that any seed gives short and long ones."""
    chance, span = random.Random(seed), LONGEST_START / SHORTEST_START
    lengths = [SHORTEST_START * span ** ((at + chance.random()) / count) for at in range(count)]
    return [Rollout(chance.choice([1, 1, 2, 3]), seconds) for seconds in lengths]


def ready_at(namespace: Namespace, image: str) -> float:
    """When a watch first shows that the Deployment has only available pods of this image."""
    while True:
        for event in namespace.api.watch(f"/apis/apps/v1/namespaces/{namespace.name}/deployments"):
            metadata, spec, status = (event["object"][key] for key in ("metadata", "spec", "status"))
            counts = {status.get(key) for key in ("replicas", "updatedReplicas", "availableReplicas")}
            if (
                spec["template"]["spec"]["containers"][0]["image"] == image
                and status.get("observedGeneration") == metadata["generation"]
                and counts == {spec["replicas"]}
            ):
                return time.perf_counter()


def delays_ms(contender: Contender, namespace: Namespace, all_rollouts: list[Rollout]) -> list[float]:
    helm = Command(contender.helm, namespace.env)
    install(helm, *Rollout(1, 0).objects(0), flags=["--wait"])
    # Each contender has an order of its own, so that no two rollouts keep ending together.
    in_order = random.Random(contender.name).sample(all_rollouts, len(all_rollouts))
    delays = []
    # This pool does not wait for its thread, whose watch would never end after a failed upgrade.
    with ThreadPool(1) as watcher:
        for number, rollout in enumerate(in_order, start=1):
            objects = rollout.objects(number)
            image = objects[0]["spec"]["template"]["spec"]["containers"][0]["image"]
            ready = watcher.apply_async(ready_at, (namespace, image))
            install(helm, *objects, flags=[] if contender.wait else ["--wait"])
            if contender.wait:
                contender.wait(namespace)
            exited = time.perf_counter()
            delays.append((exited - ready.get()) * 1000)
    return delays


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, help="measure this program, in place of a release build")
    parser.add_argument("--rollouts", type=int, default=19, help="how many for each contender")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    binary = args.binary or built_files("--release", "-p", "rollproof-cli")["rollproof"]

    def ours(target: str) -> Contender:
        return Contender(f"rollproof wait {target}", wait=lambda it: Command(binary, it.env)("wait", target))

    judged = [ours("deployment/web"), ours("release/web")]
    contenders = [
        *judged,
        Contender(
            "kubectl rollout status", wait=lambda it: it.kubectl("rollout", "status", "deployment/web")
        ),
        Contender("helm upgrade --wait, Helm 4"),
        Contender("helm upgrade --wait, Helm 3", helm="helm3"),
    ]
    all_rollouts = rollouts(args.rollouts, args.seed)
    with ControlPlane() as control_plane, tempfile.TemporaryDirectory() as folder:
        cluster = Client(control_plane.config, Path(folder))
        # Side by side, since each mostly sleeps.
        with ThreadPoolExecutor(len(contenders)) as pool:
            runs = {
                it: pool.submit(delays_ms, it, cluster.create_namespace(), all_rollouts) for it in contenders
            }
        delays = {contender: run.result() for contender, run in runs.items()}

    print(f"From ready to exit, over {args.rollouts} rollouts of {SHORTEST_START} to {LONGEST_START} s")
    for contender, each in delays.items():
        target = f" (target: under {MOST_MS})" if contender in judged else ""
        spread = f"from {min(each):.0f} to {max(each):.0f}"
        print(f"  {contender.name}: median {statistics.median(each):.0f} ms{target}, {spread}")
    return 0 if all(statistics.median(delays[it]) < MOST_MS for it in judged) else 1


if __name__ == "__main__":
    sys.exit(main())
