"""How soon a Go program has its first verdict, and what later ones cost: python -m tests.bench.go PROGRAM"""

import json
import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.bench import corpus
from tests.bench.sandbox import ROUNDS, SIZE, Command, cpu_seconds, seconds_a_run
from tests.hosts.sandbox.build import CORE_MODULE
from tests.support.cluster.objects import deployment


def first_verdict(commands: list[Command]) -> str:
    """Each command is a whole process, from its start to its exit. This gives the medians."""
    elapsed, cpu = [], []
    for command in commands:
        started = time.perf_counter()
        cpu.append(cpu_seconds(command, 1))
        elapsed.append(time.perf_counter() - started)
    return f"{statistics.median(elapsed) * 1e3:.0f} ms, with {statistics.median(cpu) * 1e3:.0f} ms of CPU"


def main() -> None:
    program = sys.argv[1]
    print(f"module          {CORE_MODULE.stat().st_size / 1e6:.1f} MB")
    with tempfile.TemporaryDirectory() as folder:
        one, large = Path(folder, "one.json"), Path(folder, "large.json")
        one.write_text(json.dumps(deployment("web")))
        megabytes = large.write_bytes(corpus.mixed(SIZE)) / 1e6
        caches = [Path(folder, f"cache-{number}") for number in range(3)]
        warm: Command = [program, caches[0]]

        print(f"no cache        {first_verdict([[program, it, one] for it in caches])}; the target is 5 s")
        print(f"warm cache      {first_verdict([[*warm, one]] * ROUNDS)}; the target is 300 ms")
        size = sum(file.stat().st_size for file in caches[0].rglob("*"))
        print(f"cache           {size / 1e6:.0f} MB")
        [small] = seconds_a_run([[*warm, one]], 200)
        print(f"one small call  {small * 1e3:.1f} ms of CPU, with its instance")
        [whole] = seconds_a_run([[*warm, large]], 1)
        print(f"a large list    {megabytes / whole:.0f} MB/s")


if __name__ == "__main__":
    main()
