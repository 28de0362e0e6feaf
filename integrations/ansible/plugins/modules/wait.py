from __future__ import annotations

import contextlib
from typing import Any, NoReturn

from ..module_utils.task import Task

# `Task` says what to install.
with contextlib.suppress(ImportError):
    import rollproof

DOCUMENTATION = """
module: wait
short_description: Wait until a rollout is really running, or say why it is not
description:
  - Polls a Kubernetes cluster until Helm releases or objects are ready, cannot become so, or the time is up.
  - It fails unless they are ready, with the cause and what to do next as its message. It changes nothing.
version_added: 0.2.0
author: The rollproof project
extends_documentation_fragment: [rollproof.core.connection, rollproof.core.proof]
attributes:
  check_mode:
    description: Reads the cluster once and runs no probe, since earlier tasks have deployed nothing.
      It fails only if the cluster cannot be read.
    support: full
  diff_mode:
    description: There is never a difference to show.
    support: none
options:
  targets:
    description: V(release/NAME) for a Helm release, or V(KIND/NAME) as kubectl spells it.
    type: list
    elements: str
  src:
    description: The path of a spec, on the managed node. All that it asks for must be running.
    type: path
  manifest:
    description: The path of a manifest, on the managed node. Its objects must be ready and run its images.
    type: path
  namespace:
    description: The namespace of whatever names none. The default is the context's.
    type: str
seealso:
  - module: rollproof.core.apply
"""

EXAMPLES = """
- name: Wait for a Helm release
  rollproof.core.wait:
    targets: [release/web]
    namespace: shop
    fail_after: 30s

- name: Wait until a Deployment runs the new image
  rollproof.core.wait:
    checks:
      - {kind: Deployment, name: web, artifactIdentity: "registry.example/web:{{ version }}"}
    namespace: shop
"""

RETURN = """
msg:
  description: The report, as the command line prints it.
  returned: always
  type: str
ready:
  description: Whether everything is ready.
  returned: always
  type: bool
proof:
  description: The C(outcome), the C(issues), and each of the C(resources) with its causes.
  returned: unless there is an error
  type: dict
error:
  description: The C(code), C(message), C(path) and C(help) of bad input or unusable credentials.
  returned: on such an error
  type: dict
"""

OPTIONS = {
    "targets": {"type": "list", "elements": "str"},
    "manifest": {"type": "path"},
    "namespace": {"type": "str"},
}


def wait(task: Task) -> NoReturn:
    is_check = task.module.check_mode
    operation = rollproof.status if is_check else rollproof.wait
    proof = operation(
        target(task), manifest=task.path("manifest"), namespace=task.params["namespace"], **task.arguments()
    )
    failed = proof["outcome"] == "unavailable" if is_check else not proof["ready"]
    task.finish(proof, failed=failed, ready=proof["ready"], proof=proof)


def target(task: Task) -> Any:
    spec, environment = task.path("src"), task.params["environment"]
    if not spec:
        return task.params["targets"]
    is_needed = any(it["isNeededToPlan"] for it in rollproof.secret_sources(spec, environment=environment))
    secrets = (
        rollproof.read_secrets(spec, environment=environment, command=task.command) if is_needed else None
    )
    return rollproof.plan(spec, environment=environment, secrets=secrets)


if __name__ == "__main__":
    Task(
        OPTIONS,
        required_one_of=[("targets", "src", "manifest", "checks")],
        mutually_exclusive=[("targets", "src")],
        required_by={"environment": "src"},
    ).run(wait)
