"""Fits a cluster's result into a size, and keeps longest what says most about a failure."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from ._limits import json_size
from ._results import ClusterResult

_MOST_MESSAGE_BYTES = 1000


def shortened(whole: ClusterResult, most_bytes: int) -> ClusterResult:
    """It never changes `ready` or an outcome."""
    result = ClusterResult(**json.loads(json.dumps(vars(whole))))  # Much faster than `deepcopy`.
    while result.message and json_size(result.message) > min(most_bytes // 5, _MOST_MESSAGE_BYTES):
        result.message = result.message[: len(result.message) * 9 // 10]

    def excess() -> int:
        return json_size(vars(result)) - most_bytes

    # A result that fits keeps the order of its resources too.
    for items, least in _lists(result) if excess() > 0 else ():
        while len(items) > least and (over := excess()) > 0:
            while len(items) > least and over > 0:
                over -= json_size(items.pop()) + 1
                result.omitted += 1
    if excess() > 0:
        result.omitted += (result.proof is not None) + (result.error is not None)
        result.proof = result.error = None
    return result


def _lists(result: ClusterResult) -> Iterator[tuple[list[Any], int]]:
    """Each list in the order in which it is cut from its end, and how many items must stay this time."""
    error = result.error or {}
    proof = result.proof or error.get("proof") or {}
    ran = result.proof or error
    for action in ran.get("actions", []):
        yield action.get("proof", {}).get("resources", []), 0
    yield proof.get("timeline", []), 0

    resources = proof.get("resources", [])
    faulty = sum(it["state"] != "ready" for it in resources)
    resources.sort(key=lambda it: (it["state"] == "ready", it["kind"] != "Release"))
    yield resources, faulty

    for least in 10, 1, 0:
        yield resources, least
        yield result.helm_runs, least
        for name in "warnings", "probes", "namespaces":
            yield proof.get(name, []), least
        yield error.get("problems", []), least
        yield ran.get("notStarted", []), least
        yield ran.get("actions", []), least
        yield proof.get("issues", []), least
