from __future__ import annotations

import contextlib
import signal
import threading
from typing import Any, NoReturn

from ..module_utils.changes import Changes, would_change
from ..module_utils.task import Task

# `Task` says what to install.
with contextlib.suppress(ImportError):
    import rollproof

DOCUMENTATION = """
module: apply
short_description: Install or upgrade a spec's Helm releases, and prove that they run
description:
  - Compares a spec with the cluster, and runs Helm for each release that differs once its C(needs) are ready.
  - It fails unless the whole installation is ready, with the cause and what to do next as its message.
  - It is C(changed) if it changed the cluster, also when it then fails.
version_added: 0.2.0
author: The rollproof project
requirements: [Helm 3.13 or later]
extends_documentation_fragment: [rollproof.core.connection, rollproof.core.proof]
attributes:
  check_mode:
    description: Has Helm render the releases and the API server check them. It fails if the apply would.
    support: full
  diff_mode:
    description: Shows which values and which fields of which objects change, and never a secret.
    support: full
options:
  src:
    description: The path of a spec or of a saved plan, on the managed node.
    type: path
  definition:
    description: The spec itself, in place of O(src). Ansible logs it, so name passwords in C(secretValues).
    type: dict
  spec_dir:
    description: The folder that the paths in O(definition) start from. The default is the current one.
    type: path
  binary_path:
    description: The Helm to run.
    type: path
    default: helm
  execution_id:
    description: The id of this run, stamped on the releases that it changes. The default is a fresh id.
    type: str
  only:
    description: Leave all but these releases alone.
    type: list
    elements: str
  adopt:
    description: Upgrade these releases although they have no stamps.
    type: list
    elements: str
  adopt_all:
    description: Take over each release without stamps that already equals the spec, and restart no pod.
    type: bool
    default: false
  take_over:
    description: Let O(adopt) take a release from another installation.
    type: bool
    default: false
  repair:
    description: Upgrade these releases even if they are unchanged, to undo edits by hand.
    type: list
    elements: str
  prune:
    description: Uninstall the installation's releases that the spec lacks, once all else is ready.
    type: bool
    default: false
  prune_data:
    description: Let O(prune) uninstall a release that holds volumes, StatefulSets, CRDs or namespaces.
    type: bool
    default: false
  concurrency:
    description: How many releases may be on their way at once. The default is any number.
    type: int
  rollback_on_failure:
    description: Roll an upgrade that fails back to the last revision that was deployed. The task still fails.
    type: bool
    default: false
  recover:
    description: Free a pending release whose Helm can no longer be running.
    type: bool
    default: false
  restart_stale:
    description: Restart the workloads whose pods run on configuration that an upgrade has changed.
    type: bool
    default: false
  show_values:
    description: Show old and new values in a diff, except secret ones.
    type: bool
    default: false
seealso:
  - module: rollproof.core.wait
"""

EXAMPLES = """
- name: Deploy the shop
  rollproof.core.apply:
    src: rollproof.yaml
    environment: prod
    context: prod
    rollback_on_failure: true
    secret_env:
      DB_PASSWORD: "{{ vault_db_password }}"

- name: Deploy a spec that is written with Ansible's variables
  rollproof.core.apply:
    definition:
      apiVersion: rollproof/v1
      kind: Installation
      metadata: {name: shop}
      spec:
        namespace: shop
        releases:
          - {name: web, chart: ./charts/web, values: {image: {tag: "{{ version }}"}}}
"""

RETURN = """
msg:
  description: The report, as the command line prints it.
  returned: always
  type: str
ready:
  description: Whether the installation is ready.
  returned: except from a check mode that has no error
  type: bool
actions:
  description: Each change that was made or tried, with its C(action), its C(name) and any C(failure).
  returned: except from a check mode that has no error
  type: list
  elements: dict
proof:
  description: The C(outcome), the C(issues), the C(resources) with their causes, and what was C(notStarted).
  returned: unless in check mode, or if there is an error
  type: dict
dry_run:
  description: What would change in each of the C(releases), and whether that is C(blocked) or C(refused).
  returned: in check mode
  type: dict
error:
  description: The C(code), C(message), C(path) and C(help) of what stopped it, such as a bad spec.
  returned: on such an error
  type: dict
"""

SWITCHES = "adopt_all take_over prune prune_data rollback_on_failure recover restart_stale show_values"
PASSED_ON: dict[str, dict[str, Any]] = {
    **{name: {"type": "bool", "default": False} for name in SWITCHES.split()},
    **{name: {"type": "list", "elements": "str"} for name in ("only", "adopt", "repair")},
    "concurrency": {"type": "int"},
    "execution_id": {"type": "str"},
    "spec_dir": {"type": "path"},
}
OPTIONS = {**PASSED_ON, "definition": {"type": "dict"}, "binary_path": {"type": "path", "default": "helm"}}


def apply(task: Task) -> NoReturn:
    # Helm must be stopped and waited for, or its release would stay pending and its kubeconfig on disk.
    stop = threading.Event()
    for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        signal.signal(number, lambda *_: stop.set())
    source = task.path("src") or task.params["definition"]
    arguments = {
        **task.arguments(helm=task.params["binary_path"]),
        **{name: task.params[name] for name in [*PASSED_ON, "environment"]},
        "command": task.command,
        "on_progress": task.on_progress,
        "cancel": stop,
    }
    shown = {}
    if task.module.check_mode or task.module._diff:
        diff = rollproof.dry_run(source, objects=task.module._diff, **arguments)
        if task.module._diff:
            shown["diff"] = {"prepared": task.report(diff)}
        if task.module.check_mode:
            failed = diff["blocked"] or diff.get("refused", False)
            task.finish(diff, failed=failed, changed=not failed and would_change(diff), dry_run=diff, **shown)

    changes = Changes(arguments["kubernetes"])
    try:
        applied = rollproof.apply(source, **arguments)
    except rollproof.RollproofError as error:
        task.fail(error, **changes.of(error.actions or []))
    ready = applied["ready"]
    task.finish(
        applied, failed=not ready, ready=ready, proof=applied, **changes.of(applied["actions"]), **shown
    )


if __name__ == "__main__":
    Task(
        OPTIONS,
        required_one_of=[("src", "definition")],
        mutually_exclusive=[("src", "definition"), ("src", "spec_dir")],
    ).run(apply, actions=[])
