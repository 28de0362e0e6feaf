"""Measures judging a list beside the peers, in one run and on the same bytes.

It exits with 1 if a target is missed.
"""

import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tests.bench import corpus
from tests.support.cargo import ROOT, built_files

ROUNDS = 3
RUNS = "7"
# One of kstatus's runs takes as long as thirty of ours.
KSTATUS_RUNS = "2"
SIZE = 50_000_000
NOT_READY = 1
HERE = Path(__file__).parent
NPM_PACKAGE = ROOT / "bindings-js"

NODE_CALL = """
import { readFileSync } from "node:fs";
import { health } from "rollproof";
const [file, runs, contender] = process.argv.slice(1);
const bytes = readFileSync(file);
const text = contender === "JSON.parse" && bytes.toString();
const seconds = Array.from({ length: Number(runs) }, () => {
  const start = performance.now();
  text ? JSON.parse(text) : health(bytes);
  return (performance.now() - start) / 1000;
});
console.log(JSON.stringify({ seconds }));
"""
FIRST_VERDICT = """
import { health } from "rollproof";
health({ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "settings" } });
"""
PYTHON_CALL = """
import importlib, json, pathlib, sys, timeit
function = getattr(importlib.import_module(sys.argv[3]), sys.argv[4])
data = pathlib.Path(sys.argv[1]).read_bytes()
# timeit switches the garbage collector off.
print(json.dumps({"seconds": timeit.repeat(lambda: function(data), number=1, repeat=int(sys.argv[2]))}))
"""
NODE = ("node", "--input-type=module", "--eval")

Contender = Callable[[], float]


def run(*command: str | Path, cores: int = 1, **env: str) -> subprocess.CompletedProcess[bytes]:
    chosen = sorted(os.sched_getaffinity(0))[:cores]
    return subprocess.run(
        command,
        preexec_fn=lambda: os.sched_setaffinity(0, chosen),
        cwd=NPM_PACKAGE,
        env=os.environ | env,
        capture_output=True,
        check=True,
    )


def reported(*command: str | Path, cores: int = 1, **env: str) -> Contender:
    """The best of the times that a program reports of itself."""
    return lambda: float(min(json.loads(run(*command, cores=cores, **env).stdout)["seconds"]))


def whole(*command: str | Path, status: int = 0, **env: str) -> Contender:
    """The best time of a whole process, with its output thrown away."""

    def once() -> float:
        start = time.perf_counter()
        ended = subprocess.run(command, cwd=NPM_PACKAGE, env=os.environ | env, stdout=subprocess.DEVNULL)
        seconds = time.perf_counter() - start
        if ended.returncode != status:
            raise subprocess.CalledProcessError(ended.returncode, command)
        return seconds

    def on_one_core() -> float:
        cores = os.sched_getaffinity(0)
        os.sched_setaffinity(0, [min(cores)])
        try:
            return min(once() for _ in range(int(RUNS)))
        finally:
            os.sched_setaffinity(0, cores)

    return on_one_core


def race(contenders: dict[str, Contender]) -> dict[str, float]:
    """The contenders take turns, so that they meet the same load."""
    rounds = [{name: contender() for name, contender in contenders.items()} for _ in range(ROUNDS)]
    return {name: min(times[name] for times in rounds) for name in contenders}


def row(what: str, figure: float, at_least: float = 0, at_most: float = 0) -> bool:
    is_met = at_least <= figure <= (at_most or figure)
    target = f"at least {at_least}" if at_least else f"at most {at_most}" if at_most else "none"
    print(f"{what}: {figure:.2f} (target: {target}){'' if is_met else '  MISSED'}", flush=True)
    return is_met


def against_peers(folder: Path, built: dict[str, Path]) -> list[bool]:
    file = folder / "list.json"
    size = file.write_bytes(corpus.mixed(SIZE))
    command = (built["rollproof"], "health", "-o", "json", file)
    python, node = (sys.executable, "-c", PYTHON_CALL, file, RUNS), (*NODE, NODE_CALL, file, RUNS)
    counts = {json.loads(run(built[it], file, "1").stdout)["count"] for it in ("time_it", "kstatus")}
    if len(counts) > 1:
        raise SystemExit(f"the contenders judged different numbers of objects: {counts}")
    best = race(
        {
            "Rust": reported(built["time_it"], file, RUNS),
            "kstatus": reported(built["kstatus"], file, KSTATUS_RUNS),
            "kstatus on two cores": reported(built["kstatus"], file, KSTATUS_RUNS, cores=2),
            "the command": whole(*command, status=NOT_READY),
            "wasm": reported(*node, "health", ROLLPROOF_BACKEND="wasm"),
            "napi": reported(*node, "health", ROLLPROOF_BACKEND="napi"),
            "JSON.parse": reported(*node, "JSON.parse"),
            "Python": reported(*python, "rollproof", "health", PYTHONPATH=str(built["site"])),
            "orjson": reported(*python, "orjson", "loads"),
        }
    )

    def faster(ours: str, peer: str, at_least: float = 0) -> bool:
        what = f"{ours} ({best[ours] * 1e3:.0f} ms), times as fast as {peer} ({best[peer] * 1e3:.0f} ms)"
        return row(what, best[peer] / best[ours], at_least)

    # `time` is small, whereas a child of this process would start out with all of its memory counted.
    peak = int(run("time", "--quiet", "--format=%M", "sh", "-c", '"$@" || true', "-", *command).stderr) * 1024
    print(f"A list of {size / 1e6:.0f} MB, on one core")
    return [
        faster("Rust", "kstatus", 28),
        faster("Rust", "kstatus on two cores"),
        faster("the command", "JSON.parse", 3),
        faster("wasm", "JSON.parse", 4),
        faster("napi", "JSON.parse", 4),
        faster("Python", "orjson", 4),
        row("the command's peak memory, times the input", peak / size, at_most=2),
    ]


def start_up() -> list[bool]:
    gzipped = gzip.compress((NPM_PACKAGE / "dist/rollproof.wasm").read_bytes())
    builds = {it: whole(*NODE, FIRST_VERDICT, ROLLPROOF_BACKEND=it) for it in ("wasm", "napi")}
    best = race(builds | {"bare": whole(*NODE, "")})

    def slower(build: str, at_most: float = 0) -> bool:
        what = f"{build}, import and first verdict ({best[build] * 1e3:.0f} ms), times a bare start"
        return row(what, best[build] / best["bare"], at_most=at_most)

    return [
        row("wasm module, MB gzipped", len(gzipped) / 1e6, at_most=1.3),
        slower("wasm", 2),
        slower("napi"),
    ]


def growth(folder: Path, time_it: Path) -> list[bool]:
    """Counts instructions, since time also grows when the work outgrows the processor's caches."""

    def instructions(observation: bytes, expectation: bytes | None = None) -> int:
        file, target, counts = folder / "observation.json", folder / "expectation.json", folder / "counts"
        file.write_bytes(observation)
        target.write_bytes(expectation or b"")

        def of(runs: str) -> int:
            valgrind = ("valgrind", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={counts}")
            run(*valgrind, time_it, file, runs, *([target] if expectation else []))
            return int(counts.read_text().rpartition("summary:")[2])

        return of("1") - of("0")

    def grows(what: str, make: Callable[[int], tuple[bytes] | tuple[bytes, bytes]]) -> bool:
        small, large = instructions(*make(1)), instructions(*make(10))
        counts = f"{small / 1e6:.0f} and {large / 1e6:.0f} million"
        return row(f"ten times the {what}, times the instructions ({counts})", large / small, at_most=11)

    return [
        grows("objects", lambda times: (corpus.mixed(SIZE // 10 * times),)),
        grows("pods of one workload", lambda times: (corpus.one_workload(1000 * times),)),
        grows("releases", lambda times: corpus.releases(200 * times)),
    ]


def build(folder: Path) -> dict[str, Path]:
    make = partial(subprocess.run, check=True)
    make(["go", "build", "-o", folder / "kstatus", "."], cwd=HERE / "kstatus")
    make(["maturin", "build", "--quiet", "--release", "--out", folder], cwd=ROOT)
    make([sys.executable, "-m", "zipfile", "--extract", next(folder.glob("*.whl")), folder / "site"])
    programs = built_files(
        "--release", "-p", "rollproof-cli", "-p", "rollproof", "--bins", "--example=time_it"
    )
    return programs | {"kstatus": folder / "kstatus", "site": folder / "site"}


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        built = build(folder)
        met = against_peers(folder, built) + start_up() + growth(folder, built["time_it"])
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
