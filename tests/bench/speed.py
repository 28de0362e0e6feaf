"""Measures judging a list beside the peers, in one run and on the same bytes."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from tests.bench import corpus
from tests.cargo import ROOT, built_files

RUNS = 7
SIZE = 50_000_000
HERE = Path(__file__).parent

JSON_PARSE = """
const text = require("node:fs").readFileSync(process.argv[1], "utf8");
const seconds = Array.from({ length: Number(process.argv[2]) }, () => {
  const start = performance.now();
  JSON.parse(text);
  return (performance.now() - start) / 1000;
});
console.log(JSON.stringify({ seconds }));
"""
PYTHON_CALL = """
import importlib, json, pathlib, sys, timeit
function = getattr(importlib.import_module(sys.argv[3]), sys.argv[4])
data = pathlib.Path(sys.argv[1]).read_bytes()
# timeit switches the garbage collector off.
print(json.dumps({"seconds": timeit.repeat(lambda: function(data), number=1, repeat=int(sys.argv[2]))}))
"""


def on_cores(cores: int) -> Callable[[], None]:
    chosen = sorted(os.sched_getaffinity(0))[:cores]
    return lambda: os.sched_setaffinity(0, chosen)


def best(*command: str | Path, cores: int = 1, path: Path | None = None) -> float:
    """The best of the times that a contender reports of itself."""
    env = os.environ | ({"PYTHONPATH": str(path)} if path else {})
    ended = subprocess.run(command, preexec_fn=on_cores(cores), env=env, stdout=subprocess.PIPE, check=True)
    return float(min(json.loads(ended.stdout)["seconds"]))


def whole_command(*command: str | Path) -> tuple[float, int]:
    """The wall time of one run, and its peak memory in bytes."""
    # `time` is small, whereas a child of this process would start out with all of its memory counted.
    start = time.perf_counter()
    ended = subprocess.run(
        ["time", "--format=%M", *command],
        preexec_fn=on_cores(1),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    return time.perf_counter() - start, int(ended.stderr.split()[-1]) * 1024


def row(what: str, seconds: float, peer: str, peer_seconds: float) -> None:
    ratio = peer_seconds / seconds
    print(f"{what}: {seconds * 1000:.0f} ms, {ratio:.1f} times {peer} ({peer_seconds * 1000:.0f} ms)")


def against_peers(folder: Path, built: dict[str, Path]) -> None:
    file, runs = folder / "list.json", str(RUNS)
    size = file.write_bytes(corpus.mixed(SIZE))
    kstatus, site = folder / "kstatus", folder / "site"
    subprocess.run(["go", "build", "-o", kstatus, "."], cwd=HERE / "kstatus", check=True)
    subprocess.run(["maturin", "build", "--quiet", "--release", "--out", folder], cwd=ROOT, check=True)
    subprocess.run(
        [sys.executable, "-m", "zipfile", "--extract", next(folder.glob("*.whl")), site], check=True
    )
    print(f"A list of {size / 1e6:.0f} MB, on one core, best of {RUNS}:")

    rust = best(built["time_it"], file, runs)
    row("Rust", rust, "kstatus", best(kstatus, file, runs))
    row("Rust", rust, "kstatus on two cores", best(kstatus, file, runs, cores=2))
    seconds, peak = min(whole_command(built["rollproof"], "health", "-o", "json", file) for _ in range(RUNS))
    row("rollproof health -o json", seconds, "JSON.parse", best("node", "-e", JSON_PARSE, file, runs))
    print(f"its peak memory: {peak / size:.2f} times the input")
    python = (sys.executable, "-c", PYTHON_CALL, file, runs)
    row("Python", best(*python, "rollproof", "health", path=site), "orjson", best(*python, "orjson", "loads"))


def growth(folder: Path, time_it: Path) -> None:
    def timed(observation: bytes, expectation: bytes | None = None) -> float:
        file, target = folder / "input.json", folder / "expectation.json"
        file.write_bytes(observation)
        target.write_bytes(expectation or b"")
        return best(time_it, file, str(RUNS), *([target] if expectation else []))

    inputs: dict[str, Callable[[int], float]] = {
        "objects": lambda times: timed(corpus.mixed(SIZE // 10 * times)),
        "pods of one workload": lambda times: timed(corpus.one_workload(1000 * times)),
        "releases": lambda times: timed(*reversed(corpus.releases(200 * times))),
    }
    for what, seconds in inputs.items():
        print(f"Ten times the {what}: {seconds(10) / seconds(1):.1f} times the time")


def main() -> None:
    built = built_files("--release", "-p", "rollproof-cli")
    built |= built_files("--release", "-p", "rollproof", "--example", "time_it")
    with tempfile.TemporaryDirectory() as folder:
        against_peers(Path(folder), built)
        growth(Path(folder), built["time_it"])


if __name__ == "__main__":
    main()
