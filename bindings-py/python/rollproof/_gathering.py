"""Reads and runs what it takes to write a spec. engine/src/init decides what that is."""

from __future__ import annotations

import base64
import os
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from ._callbacks import in_thread
from ._calls import init_needs
from ._documents import read_file
from ._errors import LimitExceededError, MissingFileError
from ._files import inspect

# One byte past the engine's limit on YAML, so that it refuses what was cut.
_MOST_PRINTED = (128 << 20) + 1


def gather(folder: str | os.PathLike[str], options: Mapping[str, object], from_cluster: bool) -> object:
    """Returns the `inputs` of `init_spec`."""
    inputs: dict[str, dict[str, Any]] = {"found": {}, "files": {}, "outputs": {}}
    while any((needs := init_needs({"inputs": inputs, "fromCluster": from_cluster}, options)).values()):
        for path in needs["inspect"]:
            inputs["found"][path] = "absent"
            with suppress(MissingFileError):
                inputs["found"][path] = inspect(path, Path(folder, path), {})
        for path in needs["read"]:
            inputs["files"][path] = ""
            with suppress(MissingFileError, LimitExceededError):
                inputs["files"][path] = {"base64": base64.b64encode(read_file(Path(folder, path))).decode()}
        for command in needs["run"]:
            inputs["outputs"][command["id"]] = _run([command["program"], *command["args"]], folder)
    return inputs


def _run(command: list[str], folder: str | os.PathLike[str]) -> dict[str, object]:
    try:
        process = subprocess.Popen(
            command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE
        )
    except OSError:
        return {}
    try:
        stderr = in_thread(_printed, process.stderr)
        return {"stdout": _printed(process.stdout), "stderr": stderr.result(), "status": process.wait()}
    finally:
        process.kill()


def _printed(pipe: IO[bytes] | None) -> str:
    """Closes the pipe at the limit, which ends a program that goes on printing."""
    assert pipe
    with pipe:
        return pipe.read(_MOST_PRINTED).decode(errors="replace").replace("\r\n", "\n")
