class ModuleDocFragment:
    DOCUMENTATION = """
notes:
  - A duration is like V(90s) or V(1h30m), or a number of seconds.
  - A spec with C(appConfig) needs C(rollproof[boto3]), and takes its region and credentials as boto3 does.
options:
  environment:
    description: The entry of the spec's C(environments) to use.
    type: str
  secret_env:
    description:
      - Environment variables for the spec's secret values and for its commands, by name.
      - Unlike the task's own C(environment), they are never logged.
    type: dict
  allow_commands:
    description: Run the commands that the spec names for its secret values, in check mode too.
    type: bool
    default: false
  timeout:
    description: How long to wait. The default is the spec's, or 10 minutes.
    type: str
  interval:
    description: >-
      The longest pause between two polls. Unset, it is 2 seconds, or 10 while a workload's version is checked
      instead.
    type: str
  fail_after:
    description: Give up once a resource has been degraded for this long.
    type: str
  stable_for:
    description: Everything must stay ready for this long.
    type: str
  request_timeout:
    description: The timeout of one request to the cluster. The default is 5 seconds.
    type: str
  probes:
    description:
      - Shell commands by name, each of which must exit with 0 once all else is ready. They are never logged.
      - One answers the spec's smoke check, bootstrap marker or backup prerequisite of the same name.
    type: dict
  probe_timeout:
    description: The timeout of one probe. The default is 30 seconds.
    type: str
  checks:
    description: More objects that must be ready, each with its C(kind), its C(name), and what else must be
      true of it, such as C(artifactIdentity), C(minGeneration), C(condition) or C(require).
    type: list
    elements: dict
  overrides:
    description: Exceptions for single resources, each with its C(kind), its C(name), and C(skip),
      C(allowSuspended), C(ignoreImages) or C(timeout).
    type: list
    elements: dict
  allow:
    description: Issues that are to be only warnings, such as V(drift) or V(drift=deployment/web).
    type: list
    elements: str
  rules:
    description: Your own health rules, in CEL.
    type: list
    elements: dict
  cluster_uid:
    description: The uid that the cluster's C(kube-system) namespace must have.
    type: str
  helm_driver:
    description: Where Helm keeps its records. The default is Secrets, and then ConfigMaps.
    type: str
    choices: [secret, configmap]
  messages:
    description: Show the messages of the cluster and of Helm, which may quote secrets.
    type: bool
    default: false
  logs:
    description: Show the last lines of each failing container's log, which may hold secrets.
    type: bool
    default: false
"""
