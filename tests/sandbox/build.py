"""Builds the plugin and the programs that load it."""

import subprocess
from pathlib import Path

from tests.cargo import ROOT, built_files

COMPONENT = ROOT / "dist/rollproof.wasm"
CORE_MODULE = ROOT / "dist/rollproof.core.wasm"


def plugin() -> None:
    subprocess.run(["make", "plugin"], cwd=ROOT, check=True)


def hosts() -> dict[str, Path]:
    """With `--workspace` and an example, features are as in `cargo test`, so wasmtime is compiled once."""
    return built_files("--workspace", "--bin=orchestrator", "--example=conformance")
