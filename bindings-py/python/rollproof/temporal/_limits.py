"""Sizes that keep a rollout inside Temporal's default limits: 2 MiB to a payload, and 4 MiB to a message."""

from __future__ import annotations

import json

MOST_CLUSTERS = 1000
MOST_NAME_BYTES = 256
# One message may schedule an activity for every cluster, each with its copy.
MOST_OPTIONS_BYTES = 2_000_000
MOST_CHECKPOINT_BYTES = 500_000
MOST_RESULT_BYTES = 500_000

# The workflow's result is one payload. If the clusters' results must be shortened, failed ones get more.
BYTES_OF_RESULTS = 1_750_000
_BYTES_FOR_FAILURES = 750_000
# The activities' results stay in the history, of which Temporal warns at 10 MiB.
_BYTES_OF_HISTORY = 6_000_000
# Temporal keeps the heartbeats of all running activities in one record, and ends the workflow at 8 MiB.
_BYTES_OF_CHECKPOINTS = 4_000_000


def shares(clusters: int, concurrency: int, max_failures: int) -> tuple[int, int]:
    """The most bytes of the workflow's result for a cluster that is ready, and for one that is not."""
    # Those that are running when the last failure is allowed may all fail too.
    failures = min(clusters, max_failures - 1 + concurrency)
    ready = (BYTES_OF_RESULTS - _BYTES_FOR_FAILURES) // clusters
    return min(ready, MOST_RESULT_BYTES), min(ready + _BYTES_FOR_FAILURES // failures, MOST_RESULT_BYTES)


def share_of_history(clusters: int) -> int:
    return min(_BYTES_OF_HISTORY // clusters, MOST_RESULT_BYTES)


def share_of_checkpoints(running: int) -> int:
    return min(_BYTES_OF_CHECKPOINTS // running, MOST_CHECKPOINT_BYTES)


def json_size(value: object) -> int:
    """As Temporal's default converter writes it."""
    return len(json.dumps(value, separators=(",", ":")))
