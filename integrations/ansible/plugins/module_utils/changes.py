"""Whether an apply has changed the cluster, or would."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import rollproof

# Helm fails for these reasons before it writes a revision.
_BEFORE_A_REVISION = {
    "BrokenLink",
    "ChartUnavailable",
    "HelmTooOld",
    "KubernetesVersion",
    "MissingDependency",
    "ObjectExists",
    "OperationInProgress",
    "RepositoryUnknown",
    "TemplateError",
    "ValuesRefused",
}
_RUNS_HELM = {"install", "upgrade", "rollback", "uninstall"}
# As a table it has only their names and dates, however large they are.
_LIST_CRDS = {
    "kind": "kubernetes.get",
    "path": "/apis/apiextensions.k8s.io/v1/customresourcedefinitions?includeObject=None",
    "accept": "application/json;as=Table;g=meta.k8s.io;v=v1",
    "timeoutMs": 5000,
}


class Changes:
    """Make it before the apply."""

    def __init__(self, cluster: Any) -> None:
        self._cluster = cluster
        self._crds_before = self._crds()

    def of(self, actions: Sequence[Any]) -> dict[str, object]:
        """The `changed` and `actions` of a task's result."""
        changed = any(map(_may_have_written, actions))
        # An install creates the chart's `crds/` before it renders, and Helm keeps no record of that.
        if not changed and any(it["action"] == "install" for it in actions):
            changed = bool(self._crds() - self._crds_before)
        return {"changed": changed, "actions": actions}

    def _crds(self) -> set[str]:
        try:
            return {row["cells"][0] for row in json.loads(self._cluster(_LIST_CRDS)["body"])["rows"]}
        except Exception:
            # Many users may not list them, and any other trouble is the apply's to report.
            return set()


def _may_have_written(action: Any) -> bool:
    # This only follows an AppConfig deployment that somebody else started.
    if action["action"] == "keep":
        return False
    reason = action.get("failure", {}).get("reason")
    # Helm may be refused halfway. Any other action is a single request.
    if action["action"] not in _RUNS_HELM and reason in ("Forbidden", "Refused"):
        return False
    return reason not in _BEFORE_A_REVISION


def would_change(diff: rollproof.types.Diff) -> bool:
    """The diff's own `changed` also counts a release that stays for lack of `prune`."""
    return (
        any(action["action"] != "keep" for wave in diff["waves"] for action in wave)
        or any(it["change"] == "update" or it.get("crds") for it in diff["releases"])
        or any(it["action"] == "deploy" for it in diff.get("appConfig", []))
    )
