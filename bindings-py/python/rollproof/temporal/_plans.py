"""Plans a spec on a worker, and tells whether two workers have made the same plan."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .. import _offline
from .._errors import InvalidSpecError, RollproofError
from .._secrets import read_secrets, secret_sources
from ..types import CommandCallback, Plan, SecretContents
from ._results import PinnedPlan

# What depends on the worker's folders or on the execution id. Of the rest, a field counts even if it is new.
_LOCAL_TO_PLAN = {"commandDir", "executionId", "warnings", "releases"}
# The release's hash covers its values, its chart's files and the paths of its secrets.
_LOCAL_TO_RELEASE = {"chartPath", "helmArgs", "labels", "values", "secretValues", "secretValuesFiles"}


def prepared(
    spec: Path,
    *,
    to_apply: bool,
    environment: str | None,
    command: CommandCallback | None,
    secrets: SecretContents | None = None,
    execution_id: str | None = None,
) -> dict[str, Any]:
    """The `plan` and its `secrets`. A worker that does not apply needs no secrets, unless planning does."""
    sources = secret_sources(spec, environment=environment)
    if secrets is None and (to_apply or any(it["isNeededToPlan"] for it in sources)):
        secrets = read_secrets(spec, environment=environment, command=command)
    planned = _offline.plan(spec, environment=environment, execution_id=execution_id, secrets=secrets)
    return {"plan": planned, "secrets": secrets}


def digest(plan: Plan) -> str:
    """The plan's hash is not enough: with another `readiness`, a worker could skip what is broken."""

    def without(fields: Mapping[str, object], names: set[str]) -> dict[str, object]:
        return {name: value for name, value in fields.items() if name not in names}

    shared = [without(plan, _LOCAL_TO_PLAN), *(without(it, _LOCAL_TO_RELEASE) for it in plan["releases"])]
    return hashlib.sha256(json.dumps(shared, sort_keys=True).encode()).hexdigest()


def pin(plan: Plan, expected_hash: str | None) -> PinnedPlan:
    for release in plan["releases"]:
        if release.get("floats"):
            raise InvalidSpecError(
                f"the release `{release['name']}` could get another chart in each cluster",
                help="give it an exact `version`",
            )
    if expected_hash not in (None, plan["hash"]):
        raise _mismatch(f"this worker's files give the plan {plan['hash']}, and not `plan_hash`")
    return PinnedPlan(plan["hash"], digest(plan))


def check(plan: Plan, expected_digest: str | None) -> str:
    found = digest(plan)
    if expected_digest not in (None, found):
        raise _mismatch("this worker's files do not give the plan that the rollout began with")
    return found


def _mismatch(message: str) -> RollproofError:
    advice = "give every worker the same spec, files and version of rollproof, and start again"
    return RollproofError(message, code="plan-mismatch", help=advice)
