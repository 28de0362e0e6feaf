"""The plugin's size, start-up time and speed against the native engine. A missed target exits with 1."""

import gzip
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import wasmtime
from wasmtime.component import Component

from tests.bench import corpus
from tests.bench.speed import row
from tests.hosts.sandbox import build
from tests.support.cargo import WORKSPACE, built_files

ROUNDS = 7
SIZE = 50_000_000
TINY = '{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}}'
# Compiled code calls the runtime for each copy of memory. Optimising the compiler too would take minutes.
OPTIMISED_RUNTIME = "--config=profile.dev.package.wasmtime.opt-level=3"

Command = list[str | Path]


def cpu_seconds(command: Command, runs: int) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([*command, str(runs)], stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def seconds_a_run(commands: list[Command], runs: int) -> list[float]:
    """The commands take turns, so that they meet the same load. Each one's start-up is taken off."""
    rounds = [[(cpu_seconds(it, runs), cpu_seconds(it, 0)) for it in commands] for _ in range(ROUNDS)]
    return [
        (min(busy for busy, _ in times) - min(idle for _, idle in times)) / runs
        for times in zip(*rounds, strict=True)
    ]


def compile_seconds(component: bytes) -> tuple[float, float]:
    """Elapsed and CPU time in wasmtime's own release build, with the checks that the Rust host turns on."""
    config = wasmtime.Config()
    config.epoch_interruption = True
    engine = wasmtime.Engine(config)
    started, cpu = time.perf_counter(), time.process_time()
    Component(engine, component)
    return time.perf_counter() - started, time.process_time() - cpu


def main() -> int:
    build.plugin()
    host = built_files(*WORKSPACE, "--example=time_plugin", OPTIMISED_RUNTIME)["time_plugin"]
    native = built_files("--release", "-p", "rollproof", "--example=time_it")["time_it"]
    component = build.COMPONENT.read_bytes()
    gzipped = gzip.compress(component)
    print(f"size             {len(component) / 1e6:.2f} MB, {len(gzipped) / 1e6:.2f} MB gzipped")
    elapsed, cpu = min(compile_seconds(component) for _ in range(3))
    is_quick = row(f"seconds to compile, with {cpu:.1f} s of CPU", elapsed, at_most=4)

    with tempfile.TemporaryDirectory() as folder:
        tiny, large = Path(folder, "tiny.json"), Path(folder, "large.json")
        tiny.write_text(TINY)
        megabytes = large.write_bytes(corpus.mixed(SIZE)) / 1e6
        plugin: Command = [host, build.COMPONENT, folder]

        cpu_seconds([*plugin, tiny], 0)  # fills the cache
        print(f"load from cache  {min(cpu_seconds([*plugin, tiny], 0) for _ in range(ROUNDS)) * 1e3:.0f} ms")
        [fresh] = seconds_a_run([[*plugin, tiny]], 2000)
        print(f"one small call   {fresh * 1e3:.2f} ms, with its instance")
        outside, inside = seconds_a_run([[native, large], [*plugin, large]], 5)
        print(f"native           {megabytes / outside:.0f} MB/s")
        print(f"plugin           {megabytes / inside:.0f} MB/s")
    is_fast = row("the plugin's speed, times the native", outside / inside, at_least=0.55)
    return 0 if is_quick and is_fast else 1


if __name__ == "__main__":
    sys.exit(main())
