# Generated from the engine's types by `make py-types`. Do not edit.
"""The engine's results, documents and options, as typed dicts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import timedelta
from os import PathLike
from typing import Any, Literal, TypeAlias, TypedDict

from ._documents import Document

__all__ = [
    "Action",
    "ActionFailure",
    "ActionKind",
    "Allow",
    "AppConfigAttributes",
    "AppConfigChange",
    "AppConfigDeployment",
    "AppConfigInputs",
    "AppConfigReading",
    "AppConfigResult",
    "Applied",
    "AppliedAction",
    "AppliedKind",
    "ApplyMethod",
    "BlockReason",
    "Blocked",
    "Cause",
    "Change",
    "ChartCrd",
    "Check",
    "ContainerRun",
    "CrdMode",
    "Deletion",
    "DeploymentOutcome",
    "Diff",
    "DiffOptions",
    "Drift",
    "DriftOptions",
    "Duration",
    "ErrorClass",
    "ErrorCode",
    "ErrorInfo",
    "EvaluateOptions",
    "Expectation",
    "ExpectationOptions",
    "ExpectedRelease",
    "FieldChange",
    "FieldDiff",
    "FieldDrift",
    "FileInspectRequest",
    "FileReadRequest",
    "GateAttributes",
    "GateReading",
    "GateResult",
    "Health",
    "HealthOptions",
    "HelmCommand",
    "HelmCommandOptions",
    "HelmDriver",
    "HelmRequest",
    "HostRequest",
    "InitResult",
    "InitSpecOptions",
    "Issue",
    "IssueCode",
    "KubernetesApplyRequest",
    "KubernetesLogRequest",
    "KubernetesRequest",
    "Listed",
    "ManifestObject",
    "NotStarted",
    "ObjectDiff",
    "Observation",
    "Outcome",
    "Override",
    "Plan",
    "PlanFile",
    "PlanInput",
    "PlanInputsOptions",
    "PlanOptions",
    "PlannedRelease",
    "PreviewFinding",
    "ProbeKind",
    "ProbeRequest",
    "ProbeResult",
    "Problem",
    "Profile",
    "Progress",
    "Proof",
    "Readiness",
    "RecordedChart",
    "Release",
    "ReleaseDiff",
    "Releases",
    "ReleasesOptions",
    "Reply",
    "ReportFormat",
    "ReportOptions",
    "Resource",
    "ResourceAction",
    "ResourceDiff",
    "ResourceDrift",
    "Rule",
    "RuleCatalog",
    "SecretContents",
    "SecretSource",
    "SecretSourcesOptions",
    "SecretValue",
    "SecretValuesFile",
    "Snapshot",
    "SnapshotOptions",
    "SpecSchema",
    "StampMode",
    "State",
    "StatusOptions",
    "SummaryWorkload",
    "TimelineEntry",
    "ValueChange",
    "ValueDiff",
    "Verdict",
    "WaitOptions",
    "WaveExpectationOptions",
    "WithheldValue",
    "WorkloadCheck",
]


class _Action(TypedDict):
    action: ActionKind
    """What to do."""
    name: str
    """The release's name."""
    namespace: str
    """Its namespace."""


class Action(_Action, total=False):
    """One step of carrying out a diff."""

    helmArgs: list[str]
    """Helm's arguments for an `uninstall`."""
    labels: dict[str, str]
    """Release labels to add: the installation's namespaces, its `needs`, and the stamps of `adoptAll`.
    Its Helm command passes them.
    """
    recordPath: str
    """For a `keep` with `labels`, which runs no Helm: the API path of its record, to patch them onto."""
    repair: bool
    """Whether the `upgrade` may overrule edits by hand. Helm 4 may refuse to, with a conflict: then
    run it again with `--force-conflicts`.
    """
    replace: ApplyMethod
    """Set if the repair must replace the release's objects, since no merge would undo the edit. It
    says how they were applied, which decides Helm's flags.
    """
    staleLabels: list[str]
    """Release labels that an `upgrade` removes if they are there, since Helm would carry them forward."""


class ActionFailure(TypedDict):
    """Why an action failed, in rollproof's own words. Helm's can quote values."""

    message: str
    """Why, as a sentence."""
    reason: str
    """Why, as a short CamelCase token."""
    remediation: str
    """What to do next."""


class _AppConfigAttributes(TypedDict):
    applicationId: str
    """The application."""
    configurationProfileId: str
    """The configuration profile."""
    configurationVersion: str
    """The version's number or label."""
    deploymentNumber: int
    """The deployment's number in its environment."""
    environmentId: str
    """The environment."""
    schemaVersion: int
    """The version of this format."""
    state: str
    """AppConfig's state at the last read, such as `BAKING` or `COMPLETE`."""


class AppConfigAttributes(_AppConfigAttributes, total=False):
    """What to store of a deployment, and to give back unchanged. Its ids are spelt as the inputs spelt
    them.
    """

    deploymentStrategyId: str
    """The strategy. Attributes that another tool saved may lack it."""
    kmsKeyIdentifier: str
    """The KMS key, if the inputs named one."""
    replacedBy: int
    """The number of a later deployment of the same profile that has taken its place."""


class _AppConfigChange(TypedDict):
    action: ActionKind
    """What an apply does about it: `deploy` or `keep`."""
    configurationVersion: str
    """The version that the plan wants."""
    name: str
    """The entry's name."""
    reasons: list[str]
    """Why, in a sentence each."""


class AppConfigChange(_AppConfigChange, total=False):
    """How one entry of `appConfig` differs."""

    change: Change
    """`create`, `update` or `unchanged`. Absent if the entry was not compared."""
    deploymentNumber: int
    """The deployment that it was compared with."""


class _AppConfigDeployment(TypedDict):
    applicationId: str
    """The application."""
    configurationProfileId: str
    """The configuration profile."""
    configurationVersion: str
    """The version's number or label."""
    environmentId: str
    """The environment."""
    name: str
    """What a proof calls it."""


class AppConfigDeployment(_AppConfigDeployment, total=False):
    """A configuration version that must be deployed in AWS AppConfig."""

    deploymentStrategyId: str | None
    """The strategy that it is deployed with. Without one, `apply` only waits for it. A proof does not
    compare it.
    """
    description: str | None
    """Words for people. They enter no hash and no proof."""
    kmsKeyIdentifier: str | None
    """The id, alias or ARN of the KMS key that AppConfig encrypts it with. A proof does not compare
    it.
    """
    needs: list[str]
    """The releases that must be ready before `apply` deploys it, each as `name` or `namespace/name`."""


class _AppConfigInputs(TypedDict):
    applicationId: str
    """The application."""
    configurationProfileId: str
    """The configuration profile."""
    configurationVersion: str
    """The version's number or label."""
    deploymentStrategyId: str
    """The strategy, such as `AppConfig.AllAtOnce`."""
    environmentId: str
    """The environment."""


class AppConfigInputs(_AppConfigInputs, total=False):
    """What to deploy, where and how. A change in any but `description` makes it another deployment."""

    description: str | None
    """Words for people. rollproof adds a marker to their end, by which it finds the deployment again."""
    kmsKeyIdentifier: str | None
    """The id, alias or ARN of the KMS key that AppConfig encrypts the configuration with. Secrets need
    one.
    """


class AppConfigReading(TypedDict, total=False):
    """The answer of a deployment's `read`."""

    attributes: AppConfigAttributes
    """The deployment's attributes as they are now. Absent if there is no such deployment."""
    proof: Proof
    """What was found, if anything was read."""


class AppConfigResult(TypedDict):
    """The answer of a deployment's `reconcile`."""

    attributes: AppConfigAttributes
    """What to store."""
    proof: Proof
    """The proof, which is `ready`."""


class _Applied(TypedDict):
    actions: list[AppliedAction]
    """What was done, in the order in which it began."""
    apiVersion: str
    """Always `rollproof/v1`."""
    issues: list[Issue]
    """Everything that keeps the outcome from being `ready`."""
    kind: str
    """Always `Proof`."""
    namespaces: list[str]
    """The namespaces that were searched."""
    notStarted: list[NotStarted]
    """What was to be done, and was not begun."""
    outcome: Outcome
    """How the poll or the wait ended."""
    ready: bool
    """Whether the outcome is `ready`."""
    resources: list[Resource]
    """Each release followed by its objects, then the other objects, then unexpected releases."""
    timeline: list[TimelineEntry]
    """When each release or AppConfig entry had its turn, in that order."""
    warnings: list[Issue]
    """What is worth knowing and does not change the outcome, such as an issue that `allow` covers."""


class Applied(_Applied, total=False):
    """How an apply ended: a proof, and what ran. It holds no value, credential or Secret data."""

    cancelled: bool
    """Whether it was cancelled before its end."""
    error: ErrorInfo
    """Why the outcome is `unavailable`."""
    executionId: str
    """The expected execution."""
    installationId: str
    """The expected installation."""
    lastError: ErrorInfo
    """The last error that was retried or kept a cause from being read, if the outcome is not `ready`."""
    planHash: str
    """The expected plan."""
    probes: list[ProbeResult]
    """The markers, smoke checks and backup prerequisites."""
    waitedMs: int
    """How long a wait took, in milliseconds."""


class _AppliedAction(TypedDict):
    action: AppliedKind
    """What it was."""
    name: str
    """The name of the release or of the AppConfig entry."""


class AppliedAction(_AppliedAction, total=False):
    """One change that an apply made, or tried to."""

    configurationVersion: str
    """The version that an AppConfig entry wants."""
    deploymentNumber: int
    """That deployment, if it is known."""
    failure: ActionFailure
    """Why it failed, or is not known to have succeeded."""
    namespace: str
    """The release's namespace."""
    outcome: DeploymentOutcome
    """How its deployment stood when the apply ended."""
    proof: Proof
    """How the release stood after a `rollback`."""
    resource: str
    """The key of the object that a `restart` or an `upgrade-crd` wrote."""
    revision: int
    """The revision that a `rollback` returned to, or that a `recover` freed."""


class Blocked(TypedDict):
    """Why an action cannot be carried out, and what would let it."""

    help: str
    """What to do about it, in the command line's terms."""
    message: str
    """One line for a person."""
    options: list[str]
    """The options that lift the block, such as `adopt`. Empty if it takes a person."""
    reason: BlockReason
    """What stands in the way."""


class _Cause(TypedDict):
    count: int
    """How many objects share the trouble."""
    kind: str
    """The object's kind."""
    message: str
    """The trouble, as a sentence of rollproof's own."""
    name: str
    """The object's name: the first by name, if several share the trouble."""
    reason: str
    """The trouble, as a short CamelCase token."""


class Cause(_Cause, total=False):
    """Another object's trouble, which explains a verdict."""

    container: ContainerRun
    """The container whose log tells more, if this is about a pod."""
    detail: str
    """The cluster's own words. Present only when messages were asked for."""
    log: list[str]
    """The last lines of that log. Present only when logs were asked for."""
    namespace: str
    """The object's namespace, if it has one."""


class ChartCrd(TypedDict, total=False):
    """One CustomResourceDefinition in a chart's `crds/` folder."""

    digest: str
    """A digest of `fields`."""
    fields: str
    """The names of its versions and fields, compressed. The format is opaque."""
    name: str
    """Its name. Empty for a file that cannot be read."""
    source: list[str]
    """The path of its file, or that of an archive followed by the path inside each archive."""


class _Check(TypedDict):
    name: str
    """What was checked, such as `status`, `releaseHash` or `images`."""
    passed: bool
    """Whether it holds."""


class Check(_Check, total=False):
    """One fact about a resource."""

    expected: str
    """What was expected, where that is a name, a count or a hash."""
    observed: str
    """What was found."""


class CommandOutput(TypedDict):
    """What one command printed."""

    command: list[str]
    """The program and its arguments, as the spec gives them."""
    output: str
    """Its standard output."""


class ContainerRun(TypedDict):
    """One run of a container, as `kubectl logs` selects it."""

    name: str
    """The container's name."""
    previous: bool
    """Whether it is the run before the present one, as in a crash loop."""


class CoveredKinds(TypedDict):
    """Kinds of one API group that one rule judges."""

    about: str
    """What they are judged by."""
    group: str
    """The API group. It is empty for the core group, and `*` stands for any text."""
    kinds: list[str]
    """The kinds. `*` stands for any text."""
    rule: str
    """The rule, as a verdict names it."""


class Deletion(TypedDict):
    """The answer of a resource's `delete`."""

    stopped: bool
    """Whether something was in progress, and has been stopped."""


class _Diff(TypedDict):
    apiVersion: str
    """Always `rollproof/v1`."""
    blocked: bool
    """Whether any action is `blocked`. Then none should be carried out."""
    changed: bool
    """Whether a release or an `appConfig` entry differs from the plan, or there is an `unexpected`
    release.
    """
    installationId: str
    """The plan's installationId."""
    kind: str
    """Always `Diff`."""
    namespaces: list[str]
    """The namespaces that were compared."""
    planHash: str
    """The plan's hash."""
    releases: list[ReleaseDiff]
    """The plan's releases in its order, and then the others by namespace and name."""
    waves: list[list[Action]]
    """The actions of one wave may run at once. A wave starts when the releases of those before it are
    ready. Uninstalls come last, each before those of the releases that it depends on.
    """


class Diff(_Diff, total=False):
    """How a plan differs from what is there, and the actions that would close the gap."""

    appConfig: list[AppConfigChange]
    """The plan's `appConfig` entries in its order. They are in no wave."""
    drifted: bool
    """Whether any release has `drift`."""
    refused: bool
    """Whether any release has `refused`, so that the apply would fail."""
    warnings: list[Issue]
    """One for each release outside the plan whose record could not be read in full."""


class _Drift(TypedDict):
    drifted: bool
    """Whether any field that is no `warning` differs."""
    resources: list[ResourceDrift]
    """The objects that differ."""


class Drift(_Drift, total=False):
    """What was changed in the objects of some releases or of a manifest since they were applied."""

    warnings: list[Issue]
    """What could not be compared, and the exceptions that name nothing."""


class _ErrorInfo(TypedDict):
    code: ErrorCode
    """What kind of thing went wrong."""
    message: str
    """One line for a person."""


class ErrorInfo(_ErrorInfo, total=False):
    """Why an operation could not be carried out. It never holds a value, a credential or an error
    body.
    """

    actions: list[AppliedAction]
    """What an apply had done by then."""
    attributes: AppConfigAttributes
    """What to store of a deployment that a failed `reconcile` had started or found."""
    help: str
    """What to do about it."""
    notStarted: list[NotStarted]
    """What an apply had not begun."""
    path: str
    """Where: a path into the input, such as `spec.releases[0].name`, or an API path."""
    problems: list[Problem]
    """Every problem found in a document, each with its place."""
    proof: Proof
    """How things stood when an apply or a resource's operation failed. Its `waitedMs` and `lastError`
    tell of the wait.
    """


class Expectation(TypedDict, total=False):
    """What a proof checks. Make one from a plan, from names or from a manifest, or write it by hand."""

    allow: list[Allow]
    """Issues that are to be only warnings."""
    allowUnexpected: bool
    """Do not search for owned releases beyond those expected, as between the waves of an apply."""
    appConfig: list[AppConfigDeployment]
    """Configuration versions that must be deployed in AWS AppConfig."""
    backupPrerequisites: list[str]
    """Backup conditions that the host must confirm."""
    bootstrapMarkers: list[str]
    """Markers that the host must confirm."""
    clusterUid: str | None
    """The uid that the cluster's `kube-system` namespace must have."""
    context: str | None
    """The kubeconfig's context that the cluster must be reached by."""
    deletedObjects: list[ManifestObject]
    """Objects that were deleted. None of them may still be terminating."""
    executionId: str | None
    """The execution that each release must be stamped with."""
    extraNamespaces: list[str]
    """More namespaces to search for releases that the installation owns."""
    failAfter: Duration | None
    """Give up once a resource has been degraded for this long, unless an option says otherwise."""
    installationId: str | None
    """The installation whose stamp each release must carry. Its other releases are `unexpected`."""
    interval: Duration | None
    """The longest pause between two polls, unless an option says otherwise."""
    manifestObjects: list[ManifestObject]
    """The objects of a manifest, which must be ready and run its images."""
    namespace: str | None
    """The namespace of whatever names none."""
    overrides: list[Override]
    """Exceptions for single resources."""
    partial: bool
    """It is only a part of a plan, as between the waves of an apply, so an override may name what it
    lacks.
    """
    planHash: str | None
    """The plan that a release must be stamped with, where either side has no release hash."""
    releases: list[ExpectedRelease]
    """Helm releases that must be deployed, with every object of their manifests ready."""
    rules: list[Rule]
    """Health rules that replace the built-in ones for their kinds."""
    smokeChecks: list[str]
    """Checks that the host runs once everything else is ready."""
    stableFor: Duration | None
    """Everything must stay ready for this long, unless an option says otherwise."""
    timeout: Duration | None
    """How long to wait in all, unless an option says otherwise."""
    valuesPrefix: str | None
    """The key of the values that holds stamps. The default is `rollproof`."""
    workloads: list[WorkloadCheck]
    """Named objects of any kind that must be ready."""


class _ExpectedRelease(TypedDict):
    name: str
    """The release's name."""


class ExpectedRelease(_ExpectedRelease, total=False):
    """One Helm release, and what its current record must say."""

    chart: str | None
    """The chart's name."""
    chartIsGuessed: bool
    """`chart` is only what the chart's address suggests. Another name is a warning if `releaseHash`
    matches.
    """
    crds: CrdMode | None
    """What becomes of the chart's `crds/`. By default they are proved."""
    executionId: str | None
    """The execution that it must be stamped with."""
    ignorePaths: list[str]
    """The paths that `valuesDigest` leaves out: those that secrets fill."""
    jobsSucceededIn: int | None
    """The revision in which each of its Jobs with a TTL was seen to succeed, so that they may be gone."""
    minRevision: int | None
    """The least revision."""
    namespace: str | None
    """Its namespace, if it is not the default one."""
    releaseHash: str | None
    """The release hash that it must be stamped with."""
    subchartCrds: list[ChartCrd]
    """The definitions of its subcharts, which its record lacks. A plan fills this in."""
    unstamped: bool
    """Do not check its stamps, because another tool installs it."""
    valuesDigest: str | None
    """The digest of its values, less stamps and `ignorePaths`."""
    version: str | None
    """The chart's exact version."""


class _FieldDiff(TypedDict):
    change: ValueChange
    """What happens to it."""
    path: str
    """Such as `spec.template.spec.containers[name=app].image`."""


class FieldDiff(_FieldDiff, total=False):
    """One field of an object that differs."""

    new: Any
    """The new manifest's value, with `showValues`."""
    old: Any
    """The installed manifest's value, with `showValues`."""
    secret: bool
    """Whether it is a Secret's, or a side of it is hidden since that may be made from a secret."""


class _FieldDrift(TypedDict):
    change: FieldChange
    """What happened to it."""
    path: str
    """Such as `spec.template.spec.containers[name=app].image`, or `.` for the whole object."""


class FieldDrift(_FieldDrift, total=False):
    """One field that differs from the manifest."""

    manager: str
    """The field manager that wrote it. Kubernetes records none for a removal."""
    time: str
    """When that manager last wrote to the object, in RFC 3339."""
    warning: bool
    """It does not count as drift: it was added, a controller changed it, it could not be read, or it
    is allowed.
    """


class _GateAttributes(TypedDict):
    checkKeys: list[str]
    """The keys of the resources that were checked."""
    hash: str
    """Covers the expectation and the triggers with which it passed."""
    ready: bool
    """Whether all was ready at the last read."""
    schemaVersion: int
    """The version of this format."""


class GateAttributes(_GateAttributes, total=False):
    """What to store of a gate, and to give back unchanged. It holds no credential, value or trigger."""

    clusterUid: str
    """The uid of the `kube-system` namespace of the cluster in which the gate passed."""


class GateReading(TypedDict, total=False):
    """The answer of a gate's `read`."""

    attributes: GateAttributes
    """The saved attributes with `ready` brought up to date. Absent if none were saved."""
    proof: Proof
    """What was found, if anything was read."""


class GateResult(TypedDict):
    """The answer of a gate's `reconcile`."""

    attributes: GateAttributes
    """What to store."""
    proof: Proof
    """The proof, which is `ready`."""


class Health(TypedDict):
    """The result of `health`."""

    verdicts: list[Verdict]
    """One for each object of the input, in order."""


class HelmCommand(TypedDict):
    """One run of Helm 3 or 4, to be started without a shell."""

    args: list[str]
    """The arguments. A host may add its own after them, such as `--kube-context`."""
    stdin: str
    """What to write to Helm's standard input. It holds the secret values, so never log or store it."""


class InitResult(TypedDict):
    """A spec that was written for you. No part of it holds a value that may be a secret."""

    secrets: list[WithheldValue]
    """The values that were left out, and the variables that the spec reads them from."""
    spec: str
    """The spec, in YAML. Its paths are relative to the current folder."""
    warnings: list[Problem]
    """What did not carry over, or is left to fill in. The spec repeats them as comments."""


class _Issue(TypedDict):
    code: IssueCode
    """What kind of thing it is."""
    message: str
    """What is wrong."""
    remediation: str
    """What to do next."""


class Issue(_Issue, total=False):
    """One thing that keeps a proof from `ready`, or one of its warnings."""

    resource: str
    """The key of the resource that it is about."""


class _Listed(TypedDict):
    apiVersion: str
    """The kind's group and version."""
    kind: str
    """The kind."""


class Listed(_Listed, total=False):
    """One thing that was read to make an observation, so that "none" can be told from "not read"."""

    fieldSelector: str | None
    """Only the objects with these fields were read."""
    labelSelector: str | None
    """Only the objects with these labels were read."""
    name: str | None
    """Only the object of this name was read."""
    namespace: str
    """The namespace. Without it, every namespace was read."""


class _ManifestObject(TypedDict):
    apiVersion: str
    """Its group and version."""
    kind: str
    """Its kind."""
    name: str
    """Its name."""


class ManifestObject(_ManifestObject, total=False):
    """One object of a manifest."""

    expires: bool
    """It is a Job that is deleted some time after it finishes."""
    generatedName: bool
    """It has only a `generateName`, which `name` gives with a `*` after it. The newest such object is
    judged.
    """
    hook: bool
    """It is a Helm hook, and is skipped."""
    images: list[str]
    """The images that it must run."""
    imagesUnreadable: bool
    """Its images could not be read from the manifest, so it is `unknown` unless they are ignored."""
    namespace: str | None
    """Its namespace, if the manifest writes one."""
    skip: bool
    """It is annotated `rollproof/skip`."""
    suspension: str | None
    """The manifest declares it idle, so it passes while it is `suspended` with this reason."""
    triggeredContainers: list[str]
    """The containers whose images an OpenShift trigger sets, which are left out of the comparison."""


class _NotStarted(TypedDict):
    message: str
    """Why not, as a sentence."""
    name: str
    """Its name."""


class NotStarted(_NotStarted, total=False):
    """A release or an AppConfig entry that an apply left as it was."""

    action: AppliedKind
    """What was to be done. Absent if the apply ended before it knew."""
    namespace: str
    """The release's namespace."""


class _ObjectDiff(TypedDict):
    change: ValueChange
    """What happens to it."""
    fields: list[FieldDiff]
    """The fields that differ. An object that is added lists its own only with `showValues`."""
    key: str
    """Its key, as in a proof."""


class ObjectDiff(_ObjectDiff, total=False):
    """How one object of a release's manifest changes."""

    hook: bool
    """Whether it is a Helm hook."""


class Observation(TypedDict, total=False):
    """What a host saw. Give `objects`, or else the summary form's `workloads`."""

    appConfig: dict[str, list[ObservedDeployment]]
    """For each name under `appConfig`, the deployments of its environment as AWS gives them."""
    backupPrerequisites: dict[str, bool]
    """Whether each backup prerequisite holds."""
    bootstrapMarkers: list[str] | None
    """The markers that are set."""
    clusterUid: str | None
    """The uid of the cluster's `kube-system` namespace, if that is not among `objects`."""
    endpointReadyAddresses: dict[str, int]
    """Summary form: how many ready addresses each Service has."""
    executionId: str | None
    """Summary form: the execution that put it there."""
    installationId: str | None
    """Summary form: the installation that was observed."""
    listed: list[Listed] | None
    """What was read to get `objects`. Without it, a kind counts as read in a namespace that has an
    object of it.
    """
    namespace: str | None
    """The namespace that was observed."""
    objects: list[Any]
    """Raw Kubernetes objects, Helm's release records among them."""
    planHash: str | None
    """Summary form: the plan that is in effect."""
    services: list[str]
    """Summary form: the names of the Services."""
    smokeChecks: dict[str, bool]
    """Whether each smoke check passed."""
    workloads: list[SummaryWorkload] | None
    """Summary form: every Deployment, StatefulSet and Job of the installation."""


class ObservedActionInvocation(TypedDict, total=False):
    ErrorCode: str
    ErrorMessage: str


class _ObservedDeployment(TypedDict):
    DeploymentNumber: int
    """From 1, and 0 where AWS left it out."""


class ObservedDeployment(_ObservedDeployment, total=False):
    """The output of AppConfig's GetDeployment, or an item of ListDeployments. Other fields are
    ignored.
    """

    ConfigurationName: str
    """The profile's name."""
    ConfigurationProfileId: str
    ConfigurationVersion: str
    DeploymentDurationInMinutes: int
    DeploymentStrategyId: str
    Description: str
    EventLog: list[ObservedDeploymentEvent]
    """Newest first."""
    FinalBakeTimeInMinutes: int
    PercentageComplete: float
    StartedAt: str | float
    State: str
    VersionLabel: str


class ObservedDeploymentEvent(TypedDict, total=False):
    ActionInvocations: list[ObservedActionInvocation]
    Description: str
    EventType: str
    TriggeredBy: str


class _Override(TypedDict):
    kind: str
    """The kind, spelt in any way that kubectl takes, or `Release`."""
    name: str
    """The resource's name."""


class Override(_Override, total=False):
    """An exception for one resource."""

    allowSuspended: bool
    """Let it pass while it is `suspended`."""
    ignoreImages: bool
    """Let it run other images than its manifest's, as when a webhook rewrites them."""
    namespace: str | None
    """The namespace. Without it, the override holds in every namespace."""
    skip: bool
    """Do not wait for it. The proof still lists it."""
    timeout: Duration | None
    """How long to wait for it, in place of the whole wait's timeout."""


class _Plan(TypedDict):
    apiVersion: str
    """Always `rollproof/v1`."""
    hash: str
    """Covers the installationId, `clusterUid`, the releases' hashes, their `needs` and `appConfig`."""
    installationId: str
    """The spec's `metadata.name`."""
    kind: str
    """Always `Plan`."""
    namespace: str
    """The spec's namespace, or else that of its first release."""
    readiness: Readiness
    """What must hold besides the releases, and how long to wait."""
    releases: list[PlannedRelease]
    """The releases, in the spec's order."""
    valuesPrefix: str
    """The key that holds platform values and stamps."""
    warnings: list[Problem]
    """Where Helm will read the spec otherwise than its author may expect."""


class Plan(_Plan, total=False):
    """A compiled spec. It holds every value but the secret ones, so store it as you would a values
    file.
    """

    appConfig: list[AppConfigDeployment]
    """Configuration versions that must be deployed in AWS AppConfig."""
    clusterUid: str
    """The uid that the cluster's `kube-system` namespace must have."""
    commandDir: str
    """The folder in which secrets' commands run, from the host's current folder."""
    context: str
    """The kubeconfig's context that must be used. It enters no hash."""
    environment: str
    """The entry of the spec's `environments` that was chosen. It enters no hash."""
    executionId: str
    """The run that this plan's stamps name. It enters no hash."""
    extraNamespaces: list[str]
    """More namespaces to search for releases that the installation owns."""


class PlanFile(TypedDict):
    """A file that `helmArgs` name."""

    content: str
    """Its text, which holds values but no secret ones."""
    name: str
    """Its name inside the out folder. It has no folder part."""


class PlanInput(TypedDict):
    """Something that the host must read for `plan`."""

    kind: PlanInputKind
    """What is expected there."""
    path: str
    """The path, relative to the spec's folder unless it is absolute."""


class _PlannedRelease(TypedDict):
    chart: str
    """The chart, as the spec names it."""
    hash: str
    """Covers the name, namespace, chart, repo, version, secret paths and values."""
    helmArgs: list[str]
    """Arguments for Helm 3 or 4, to run from the host's current folder once the plan's files are
    written to the out folder. Of secrets, they carry only the `secretValues` that are files.
    """
    name: str
    """The release's name."""
    namespace: str
    """Its namespace."""
    needs: list[str]
    """The releases that must be ready first, each as `name` or `namespace/name`."""
    platformValues: dict[str, str]
    """What the platform sections compile to, by path, before the release's own values are laid over
    them.
    """
    stamp: StampMode
    """Where the stamps go."""
    values: dict[str, Any]
    """What Helm will store as the release's `config`, less the secret values."""
    valuesDigest: str
    """The digest of `values` less stamps and secret paths, which a proof compares with the release's
    `config`.
    """
    version: str | None
    """The version or range that the spec asks for, or else a local chart's own."""


class PlannedRelease(_PlannedRelease, total=False):
    """One Helm release of a plan."""

    chartDigest: str
    """The digest of a local chart's files."""
    chartName: str
    """The chart's name as Helm will record it, or else as its address suggests. Absent only for a
    local chart that was not read.
    """
    chartNameIsGiven: bool
    """Whether the spec gives `chartName`."""
    chartPath: str
    """Where Helm finds a local chart, from the host's current folder."""
    crds: CrdMode
    """What becomes of the chart's `crds/`. It enters no hash."""
    createNamespace: bool
    """Whether Helm creates the namespace."""
    floats: bool
    """Whether the same hash may install another chart tomorrow. Such a release is never `unchanged`."""
    helmTimeout: Duration
    """Helm's `--timeout`."""
    helmWait: bool
    """Whether Helm gets `--wait`. It enters no hash."""
    integers: dict[str, str]
    """The digits of each number in `values` that Helm holds as an integer and not as a float, by path."""
    labels: dict[str, str]
    """The Helm release labels that carry the stamps. An empty one clears that of the last revision."""
    namespaceLabels: dict[str, str]
    """More release labels, which remember the installation's namespaces. They enter no hash."""
    pinnedVersion: str
    """The chart's version as Helm will record it, where that is known."""
    recordedChart: RecordedChart
    """What Helm would record of a local chart. It enters no hash."""
    repo: str
    """The URL of the chart's repository."""
    secretValues: list[SecretValue]
    """The paths that secrets fill, and where each comes from."""
    secretValuesFiles: list[SecretValuesFile]
    """The files of secret values, each with the paths that it fills."""
    subchartCrds: list[ChartCrd]
    """The definitions in the `crds/` of a local chart's enabled subcharts, which a release's record
    lacks.
    """


class _PreviewFinding(TypedDict):
    message: str
    """Why, as a sentence."""
    reason: str
    """Why, as a short CamelCase token."""
    remediation: str
    """What to do next."""


class PreviewFinding(_PreviewFinding, total=False):
    """Something that was refused or could not be checked, in rollproof's own words. The server's can
    quote values.
    """

    resource: str
    """The key of the object that it is about. Absent if it is about the whole release."""


class _ProbeResult(TypedDict):
    name: str
    """Its name."""
    probe: ProbeKind
    """Which list it comes from."""


class ProbeResult(_ProbeResult, total=False):
    """What the host said of one probe."""

    passed: bool
    """Whether it passed. Absent if it was not run or not answered."""


class _Problem(TypedDict):
    message: str
    """One line for a person."""


class Problem(_Problem, total=False):
    """One located finding in a document: an error's problem, or a plan's warning."""

    column: int
    """The column in characters, from 1."""
    file: str
    """The file, as the spec names it. Absent for the document that was passed in."""
    help: str
    """What to do about it."""
    line: int
    """The line, from 1."""
    path: str
    """The path into the document."""


class _Progress(TypedDict):
    elapsedMs: int
    """The time since the wait began, in milliseconds."""
    message: str
    """Why, as a sentence of rollproof's own."""
    reason: str
    """Why, as a short CamelCase token."""


class Progress(_Progress, total=False):
    """One change during a wait."""

    resource: str
    """The key of the resource that changed. Absent for news of the wait itself, such as a retry."""
    state: State
    """The resource's new state."""


class _Proof(TypedDict):
    apiVersion: str
    """Always `rollproof/v1`."""
    issues: list[Issue]
    """Everything that keeps the outcome from being `ready`."""
    kind: str
    """Always `Proof`."""
    namespaces: list[str]
    """The namespaces that were searched."""
    outcome: Outcome
    """How the poll or the wait ended."""
    ready: bool
    """Whether the outcome is `ready`."""
    resources: list[Resource]
    """Each release followed by its objects, then the other objects, then unexpected releases."""
    warnings: list[Issue]
    """What is worth knowing and does not change the outcome, such as an issue that `allow` covers."""


class Proof(_Proof, total=False):
    """Whether what was expected is running, and if not, why. It holds no value, credential or Secret
    data.
    """

    error: ErrorInfo
    """Why the outcome is `unavailable`."""
    executionId: str
    """The expected execution."""
    installationId: str
    """The expected installation."""
    lastError: ErrorInfo
    """The last error that was retried or kept a cause from being read, if the outcome is not `ready`."""
    planHash: str
    """The expected plan."""
    probes: list[ProbeResult]
    """The markers, smoke checks and backup prerequisites."""
    waitedMs: int
    """How long a wait took, in milliseconds."""


class Readiness(TypedDict, total=False):
    """What must hold besides the releases, and how long to wait. None of it enters a hash."""

    allow: list[Allow]
    """Issues that are to be only warnings."""
    backupPrerequisites: list[str]
    """Backup conditions that the host must confirm."""
    bootstrapMarkers: list[str]
    """Markers that the host must confirm."""
    checks: list[WorkloadCheck]
    """Objects outside the releases that must be ready too."""
    failAfter: Duration | None
    """Give up once a resource has been degraded for this long."""
    interval: Duration | None
    """The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is
    checked instead.
    """
    overrides: list[Override]
    """Exceptions for single resources."""
    rules: list[Rule]
    """Health rules that replace the built-in ones for their kinds."""
    smokeChecks: list[str]
    """Checks that the host runs once everything else is ready."""
    stableFor: Duration | None
    """Everything must stay ready for this long."""
    timeout: Duration | None
    """How long to wait in all. The default is `10m`."""


class _RecordedChart(TypedDict):
    digest: str
    """A digest of its templates, other files, default values and `appVersion`."""


class RecordedChart(_RecordedChart, total=False):
    """What Helm's record of a release would keep of a local chart. It tells whether a release without
    stamps has it.
    """

    subcharts: list[str]
    """The keys of its subcharts' values. The digest leaves those out, since Helm rewrites them."""


class _Release(TypedDict):
    name: str
    """The release's name."""
    namespace: str
    """Its namespace."""
    revision: int
    """Its current revision."""
    status: str
    """Helm's word for it, such as `deployed`, which says nothing about health."""


class Release(_Release, total=False):
    """The current revision of one Helm release."""

    chart: str
    """The chart's name."""
    executionId: str
    """The execution that it is stamped with."""
    installationId: str
    """The installation that it is stamped with."""
    owned: bool
    """Whether the given installation owns it. Absent if none was given, or if its stamps could not be
    read.
    """
    planHash: str
    """The plan that it is stamped with."""
    releaseHash: str
    """The release hash that it is stamped with."""
    version: str
    """The chart's version."""


class _ReleaseDiff(TypedDict):
    change: Change
    """What kind of difference there is."""
    name: str
    """The release's name."""
    namespace: str
    """Its namespace."""
    reasons: list[str]
    """Why, in a sentence each. For an `unchanged` release, what could not be compared."""
    values: list[ValueDiff]
    """The value paths that differ, in order. Stamps are never among them."""


class ReleaseDiff(_ReleaseDiff, total=False):
    """How one release differs."""

    blocked: Blocked
    """Why its action cannot be carried out."""
    crds: list[str]
    """The CRDs that `crds: upgrade` applies before Helm runs."""
    drift: list[ResourceDrift]
    """Its objects that differ from the installed manifest. The option `repair` restores them."""
    objects: list[ObjectDiff]
    """With the option `objects`: those that its action changes. Absent if it is blocked, or does not
    render.
    """
    owner: str
    """The installationId in its stamps."""
    refused: list[PreviewFinding]
    """Why its action would fail."""
    regenerated: list[ObjectDiff]
    """The fields that differ each time that the chart is rendered. They are not in `objects`."""
    restamped: list[ObjectDiff]
    """The fields that change only because a template prints a stamp. They are not in `objects`."""
    revision: int
    """The revision that is installed."""
    unchecked: list[PreviewFinding]
    """What could not be checked, and so may fail all the same."""


class _Releases(TypedDict):
    releases: list[Release]
    """By namespace and name, as `helm list --all` would give them."""


class Releases(_Releases, total=False):
    """The result of `Installed::releases`."""

    warnings: list[Issue]
    """One for each release whose record could not be read in full."""


class _Reply(TypedDict):
    id: int
    """The request's id."""


class Reply(_Reply, total=False):
    """A host's answer to one request: `status` and `body`, or `passed`, or `exitCode` and Helm's
    output, or `error`.
    """

    body: Document
    """The body, unparsed."""
    date: str
    """The `Date` header."""
    error: ErrorClass
    """Why there is no answer."""
    exitCode: int
    """Helm's exit status. For a process that a signal killed, it is 128 and the signal's number."""
    passed: bool
    """Whether a probe passed."""
    retryAfter: float | str
    """The `Retry-After` header, in seconds."""
    status: int
    """The HTTP status."""
    stderr: str
    """Helm's standard error."""
    stdout: str
    """Helm's standard output, if it was asked for."""


class _KubernetesRequest(TypedDict):
    id: int
    """The id to reply with."""
    kind: Literal["kubernetes.get"]
    path: str
    """The path and query, already escaped."""
    timeoutMs: int
    """How long it may take, in milliseconds."""


class KubernetesRequest(_KubernetesRequest, total=False):
    """A GET to the Kubernetes API server."""

    accept: str
    """The `Accept` header, if it is not `application/json`."""


class KubernetesLogRequest(TypedDict):
    """A GET of the end of one container's log, which is answered as any other GET. Its body is text,
    and may hold secrets. It is sent only if `logs` is set.
    """

    id: int
    """The id to reply with."""
    kind: Literal["kubernetes.log"]
    path: str
    """The path and query, already escaped."""
    timeoutMs: int
    """How long it may take, in milliseconds."""


class KubernetesApplyRequest(TypedDict):
    """A server-side apply: a PATCH to the API server, of the type `application/apply-patch+yaml`."""

    body: str
    """The object as JSON. It may be a Secret, so never log it."""
    id: int
    """The id to reply with."""
    kind: Literal["kubernetes.apply"]
    path: str
    """The path and query, already escaped."""
    timeoutMs: int
    """How long it may take, in milliseconds."""


class HelmRequest(TypedDict):
    """A run of Helm 3 or 4, with no shell, against the cluster that is being read. It may take
    minutes, so go on stepping meanwhile. Reply when Helm has exited, and do not wait for what it
    has left running.
    """

    args: list[str]
    """The arguments."""
    id: int
    """The id to reply with."""
    kind: Literal["helm"]
    stdin: str
    """Its standard input. It holds the secret values, so never log or store it."""
    timeoutMs: int
    """A last resort, in milliseconds. A step's `interrupt` says when to stop Helm."""
    wantsStdout: bool
    """Whether to reply with its standard output too. Otherwise discard that, since notes print
    passwords.
    """


class FileInspectRequest(TypedDict):
    """What is at a path, following links. Reply with the status 200, and as the body the JSON
    `"absent"`, `"file"`, `"special"` or `{"folder": {"real": PATH_WITHOUT_LINKS, "names": [...]}}`.
    """

    id: int
    """The id to reply with."""
    kind: Literal["file.inspect"]
    path: str
    """A chart, or something inside one, from the folder in which Helm runs."""
    timeoutMs: int
    """How long it may take, in milliseconds."""


class FileReadRequest(TypedDict):
    """A file of a local chart. Reply with the status 200, and its bytes as the body."""

    id: int
    """The id to reply with."""
    kind: Literal["file.read"]
    path: str
    """The file, from the folder in which Helm runs."""
    timeoutMs: int
    """How long it may take, in milliseconds."""


class ProbeRequest(TypedDict):
    """A check that only the host can run."""

    id: int
    """The id to reply with."""
    kind: Literal["probe"]
    name: str
    """Its name."""
    probe: ProbeKind
    """Which list of the expectation it comes from."""
    timeoutMs: int
    """How long it may take, in milliseconds."""


class ListDeploymentsRequest(TypedDict):
    """AppConfig's ListDeployments."""

    id: int
    """The id to reply with."""
    input: dict[str, Any]
    """The parameters, exactly as AWS's SDKs take them."""
    kind: Literal["appconfig.listDeployments"]
    timeoutMs: int
    """How long it may take, in milliseconds."""


class GetDeploymentRequest(TypedDict):
    """AppConfig's GetDeployment."""

    id: int
    """The id to reply with."""
    input: dict[str, Any]
    """The parameters, exactly as AWS's SDKs take them."""
    kind: Literal["appconfig.getDeployment"]
    timeoutMs: int
    """How long it may take, in milliseconds."""


class StartDeploymentRequest(TypedDict):
    """AppConfig's StartDeployment."""

    id: int
    """The id to reply with."""
    input: dict[str, Any]
    """The parameters, exactly as AWS's SDKs take them."""
    kind: Literal["appconfig.startDeployment"]
    timeoutMs: int
    """How long it may take, in milliseconds."""


class StopDeploymentRequest(TypedDict):
    """AppConfig's StopDeployment."""

    id: int
    """The id to reply with."""
    input: dict[str, Any]
    """The parameters, exactly as AWS's SDKs take them."""
    kind: Literal["appconfig.stopDeployment"]
    timeoutMs: int
    """How long it may take, in milliseconds."""


class _Resource(TypedDict):
    apiVersion: str
    """The resource's group and version."""
    causes: list[Cause]
    """What lies behind it, deepest first."""
    checks: list[Check]
    """The facts that were checked."""
    expected: bool
    """False for something that is there and should not be."""
    key: str
    """`Kind/namespace/name` or `Kind/name`. A custom kind is `Kind.group`, and a Helm release is
    `Release`.
    """
    kind: str
    """The resource's kind."""
    message: str
    """Why, as a sentence of rollproof's own."""
    reason: str
    """Why, as a short CamelCase token."""
    rule: str
    """Which rule gave it: `builtin`, `generic`, `bundled/GROUP`, `user`, `condition` or `require`."""
    state: State
    """How it stands."""


class Resource(_Resource, total=False):
    """One release or object of a proof."""

    container: ContainerRun
    """The container whose log tells more, if this is about a pod."""
    detail: str
    """The cluster's own words. Present only when messages were asked for."""
    log: list[str]
    """The last lines of that log. Present only when logs were asked for."""
    name: str
    """The resource's name, if it has one."""
    namespace: str
    """The resource's namespace, if it has one."""
    release: str
    """The key of the release whose manifest holds it."""
    revision: int
    """A release's current revision."""
    skipped: bool
    """It is a hook, or an override or annotation skips it, and it counts for nothing."""


class ResourceDiff(TypedDict):
    """The answer of a resource's `diff`."""

    action: ResourceAction
    """What to do."""
    message: str
    """Why, as a sentence of rollproof's own."""
    reason: str
    """Why, as a short CamelCase token."""


class _ResourceDrift(TypedDict):
    fields: list[FieldDrift]
    """The fields that differ."""
    key: str
    """Its key, as in a proof."""


class ResourceDrift(_ResourceDrift, total=False):
    """How one object differs from its manifest."""

    release: str
    """The key of the release whose manifest holds it."""
    remediation: str
    """How to restore it. Absent if every field is a `warning`."""


class _Rule(TypedDict):
    apiVersion: str
    """The group and version of the kind. Only the group has to match."""
    current: str
    """True when the object is ready."""


class Rule(_Rule, total=False):
    """How to judge one kind or a whole group, in CEL. Flux's `healthCheckExprs` entries can be pasted
    in.
    """

    degraded: str | None
    """True when something is wrong that may heal."""
    failed: str | None
    """True when the object has failed and needs a change."""
    inProgress: str | None
    """True when the object is on its way."""
    kind: str
    """The kind. Without it, the rule is for each kind of the group that has no rule of its own."""
    suspended: str | None
    """True when the object is paused on purpose."""


class RuleCatalog(TypedDict):
    """The result of `rules`."""

    rules: list[CoveredKinds]
    """Built-in kinds, then bundled rules by group, and last the generic rules, which take all the
    rest.
    """


class SecretContents(TypedDict, total=False):
    """What a plan's `secretValues` and `secretValuesFiles` name, as the host read it."""

    commands: list[CommandOutput]
    """What commands printed."""
    env: dict[str, str]
    """Environment variables, by name."""
    files: dict[str, str]
    """The text of files, by the path that the plan gives."""


class _SecretSource(TypedDict):
    dir: str
    """The folder to run the command in, from the host's current folder."""
    isNeededToPlan: bool
    """Whether the spec cannot be planned without it. The others are needed only to diff and to apply."""
    isValuesFile: bool
    """Whether it holds a whole values file, and not one value."""
    maxBytes: int
    """The most that the command may print. Stop it once it has printed more."""
    timeoutMs: int
    """How long the command may take."""


class SecretSource(_SecretSource, total=False):
    """A variable or a file to read, or a command to run. It has one of `env`, `file` and `command`."""

    command: list[str]
    """A program and its arguments, to start without a shell, and only if the user has allowed
    commands.
    """
    env: str
    """The name of an environment variable."""
    file: str
    """The path of a file, from the host's current folder."""


class _SecretValue(TypedDict):
    path: str
    """Where it goes in the values, such as `db.password` or `users[0].token`."""


class SecretValue(_SecretValue, total=False):
    """A string value that comes from the environment, a file or a command. Give one of `env`, `file`
    and `command`.
    """

    command: list[str]
    """A program that prints it, and its arguments. If allowed, it runs in the spec's folder, with no
    shell.
    """
    env: str
    """The environment variable that holds it."""
    file: str
    """The file that holds it, byte for byte. A spec names it relative to itself, and a plan as the
    host opens it.
    """


class SecretValuesFile(TypedDict, total=False):
    """A values file, in YAML or JSON, all of whose values are secret. Give one of `env`, `file` and
    `command`.
    """

    command: list[str]
    """A program that prints it, and its arguments. If allowed, it runs in the spec's folder, with no
    shell.
    """
    env: str
    """The environment variable that holds its text."""
    file: str
    """The file, unencrypted. A spec names it relative to itself, and a plan as the host opens it."""
    paths: list[str]
    """The paths that it fills, each with all below it. Without them, it must be read to make a plan."""


class _Snapshot(TypedDict):
    apiVersion: str
    """Always `rollproof/v1`."""
    kind: str
    """Always `Snapshot`."""
    listed: list[Any]
    """What was read to get them."""
    namespace: str
    """The default namespace of the targets."""
    objects: list[Any]
    """The objects, cut down to what rules read. Helm's records are reduced to objects of kind
    `Release`.
    """


class Snapshot(_Snapshot, total=False):
    """A support bundle: what was read, without secrets. As an observation, it gives the same verdicts
    again.
    """

    appConfig: dict[str, Any]
    """The AppConfig deployments that were observed, cut down to what a verdict reads."""
    backupPrerequisites: dict[str, bool]
    """The backup prerequisites that were asked about."""
    bootstrapMarkers: list[str]
    """The markers that were confirmed, if they were asked about."""
    clusterUid: str
    """The cluster's uid, if it was read."""
    discovery: Any
    """What discovery said of the custom kinds among them."""
    smokeChecks: dict[str, bool]
    """The smoke checks that were run."""


class SpecSchema(TypedDict):
    """The JSON Schema of a spec."""

    hash: str
    """The SHA-256 of the schema as `rollproof schema` prints it, in hex."""
    schema: dict[str, Any]
    """The schema, in draft 7."""


class _SummaryWorkload(TypedDict):
    generation: int
    """Its `metadata.generation`."""
    kind: str
    """`Deployment`, `StatefulSet` or `Job`."""
    name: str
    """Its name."""


class SummaryWorkload(_SummaryWorkload, total=False):
    """One Deployment, StatefulSet or Job, in counts."""

    artifactIdentity: str | None
    """The image of its pod template, or that image's digest."""
    availableReplicas: int | None
    """How many are available."""
    currentRevision: str | None
    """A StatefulSet's current revision."""
    desiredReplicas: int | None
    """How many replicas it asks for."""
    failed: int | None
    """How many of a Job's pods failed."""
    observedGeneration: int | None
    """The generation that its controller has seen."""
    readyReplicas: int | None
    """How many are ready."""
    rolloutIdentity: str | None
    """Its pod template's annotation `rollproof/rollout-identity`."""
    succeeded: int | None
    """How many of a Job's pods succeeded."""
    totalReplicas: int | None
    """How many pods it has in all. Without it, a workload that may have old pods is `unknown`."""
    updateRevision: str | None
    """A StatefulSet's update revision."""
    updatedReplicas: int | None
    """How many run the present template."""


class _TimelineEntry(TypedDict):
    name: str
    """The name of the release or of the AppConfig entry."""
    ready: bool
    """Whether its turn ended well."""
    startedMs: int
    """When its turn began."""


class TimelineEntry(_TimelineEntry, total=False):
    """One turn of an apply. Times are in milliseconds since the apply began."""

    endedMs: int
    """When it was ready, or was given up. Absent if the apply ended first."""
    helmEndedMs: int
    """When Helm ended, if it ran."""
    namespace: str
    """The release's namespace."""
    waitedFor: str
    """The one of its `needs` that was ready last, as `namespace/name`."""


class _ValueDiff(TypedDict):
    change: ValueChange
    """What happens to it."""
    path: str
    """The path, written like the key of a `--set` flag, with control characters escaped."""


class ValueDiff(_ValueDiff, total=False):
    """One value path that differs."""

    new: Any
    """The plan's value, with `showValues`."""
    old: Any
    """The value that is there, with `showValues`."""
    secret: bool
    """Whether it is, or may have been, a secret value. Such a side never shows."""


class _Verdict(TypedDict):
    apiVersion: str
    """The resource's group and version."""
    causes: list[Cause]
    """What lies behind it, deepest first."""
    kind: str
    """The resource's kind."""
    message: str
    """Why, as a sentence of rollproof's own."""
    reason: str
    """Why, as a short CamelCase token."""
    rule: str
    """Which rule gave it: `builtin`, `generic`, `bundled/GROUP`, `user`, `condition` or `require`."""
    state: State
    """How it stands."""


class Verdict(_Verdict, total=False):
    """The state of one resource, and why."""

    container: ContainerRun
    """The container whose log tells more, if this is about a pod."""
    detail: str
    """The cluster's own words. Present only when messages were asked for."""
    log: list[str]
    """The last lines of that log. Present only when logs were asked for."""
    name: str
    """The resource's name, if it has one."""
    namespace: str
    """The resource's namespace, if it has one."""


class _WithheldValue(TypedDict):
    env: str
    """The environment variable to put the value in."""
    namespace: str
    """Its namespace."""
    path: str
    """The value's path."""
    reason: str
    """Why it may be a secret."""
    release: str
    """The release's name."""


class WithheldValue(_WithheldValue, total=False):
    """A value that may be a secret, and so became an entry of `secretValues`."""

    environment: str
    """The spec's environment, if it has any."""


class _WorkloadCheck(TypedDict):
    kind: str
    """The kind, spelt in any way that kubectl takes: `Deployment`, `deploy`, `certificates.cert-
    manager.io`.
    """
    name: str
    """The object's name."""


class WorkloadCheck(_WorkloadCheck, total=False):
    """One named object that must be ready, and what else must be true of it."""

    apiVersion: str | None
    """The group and version, where the kind alone does not say."""
    artifactIdentity: str | None
    """An image of the pod template, or its digest."""
    condition: str | None
    """A condition to wait for in place of health, as in `kubectl wait`: `Available` or `Ready=False`."""
    controllerRevision: str | None
    """The revision that a StatefulSet must run."""
    minGeneration: int | None
    """The least `metadata.generation`."""
    minReady: int | None
    """The least number of available pods."""
    namespace: str | None
    """The namespace, if it is not the default one."""
    replicas: int | None
    """The exact number of replicas that it must ask for."""
    require: str | None
    """A CEL expression that must be true on top of health."""
    rolloutIdentity: str | None
    """The pod template's annotation `rollproof/rollout-identity`."""
    serviceName: str | None
    """A Service that must have a ready endpoint."""
    successfulCompletions: int | None
    """The least number of a Job's pods that must have succeeded."""
    uid: str | None
    """The object's uid."""


class DiffOptions(TypedDict, total=False):
    """The keyword arguments of `diff`. `None` is as good as absent."""

    earlier: Document | None
    """An earlier plan to compare with."""
    installed: Document | None
    """Helm's release records to compare with, as the API server lists them."""
    adopt: Sequence[str] | None
    """Releases of the plan to take over although they have no stamps, each as `name` or
    `namespace/name`.
    """
    adopt_all: bool | None
    """Take over each release without stamps whose chart and values are the plan's. Its action is a
    `keep` with `labels`, so no Helm runs and no pod restarts. One that differs stays blocked.
    """
    objects: bool | None
    """Have Helm render the releases that differ, and give the fields of their objects that would
    change.
    """
    only: Sequence[str] | None
    """Leave all but these releases alone. Each is `name` or `namespace/name`."""
    prune: bool | None
    """Uninstall the releases that the installation owns and the plan lacks."""
    prune_data: bool | None
    """Let `prune` uninstall a release that holds volumes, claims, StatefulSets, CRDs, namespaces or
    custom resources too, or that serves custom resources.
    """
    repair: Sequence[str] | None
    """Releases of the plan to upgrade even if they are unchanged, to undo what was done to their
    objects by hand. Each is `name` or `namespace/name`.
    """
    secrets: SecretContents | None
    """The plan's secret values. A diff against installed releases needs all of it."""
    show_values: bool | None
    """Give the old and new value of each changed path. Secret ones never show."""
    take_over: bool | None
    """Let `adopt` take a release from another installation too."""
    context: str | None
    """The kubeconfig's context that the callbacks use. A plan that names a context is refused without
    it.
    """
    fail_after: Duration | None
    """Give up once a resource has been degraded for this long."""
    helm_driver: HelmDriver | None
    """Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not
    found there.
    """
    interval: Duration | None
    """The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is
    checked instead.
    """
    logs: bool | None
    """Add the last lines of a failing container's log to its cause. The plan's secret values are
    masked, and any other secret in them shows.
    """
    messages: bool | None
    """Pass on the cluster's own messages, which may hold anything."""
    probe_timeout: Duration | None
    """The bound on one probe. The default is `30s`."""
    request_timeout: Duration | None
    """The bound on one request. The default is `5s`."""
    stable_for: Duration | None
    """Everything must stay ready for this long."""
    timeout: Duration | None
    """How long to wait in all. The default is `10m`."""


class DriftOptions(TypedDict, total=False):
    """The keyword arguments of `drift`. `None` is as good as absent."""

    manifest: Document | None
    """Kubernetes objects that must all be ready, as in a file for `kubectl apply`."""
    rules: Document | None
    """Your own health rules, as a list or as a file of them."""
    observation: Document | None
    """What the cluster holds: objects, an observation or a snapshot."""
    allow: Sequence[Allow] | None
    """Issues that are to be only warnings."""
    checks: Sequence[WorkloadCheck] | None
    """More objects that must be ready, and what else must be true of them."""
    cluster_uid: str | None
    """The uid that the cluster's `kube-system` namespace must have."""
    default_namespace: str | None
    """The namespace to use where neither `namespace` nor the target gives one, such as a kubeconfig's."""
    namespace: str | None
    """The namespace of whatever names none. It is an error if a plan or an expectation has another."""
    overrides: Sequence[Override] | None
    """Exceptions for single resources."""
    smoke_checks: Sequence[str] | None
    """Checks that the host runs once everything else is ready."""
    context: str | None
    """The kubeconfig's context that the callbacks use. A plan that names a context is refused without
    it.
    """
    fail_after: Duration | None
    """Give up once a resource has been degraded for this long."""
    helm_driver: HelmDriver | None
    """Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not
    found there.
    """
    interval: Duration | None
    """The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is
    checked instead.
    """
    logs: bool | None
    """Add the last lines of a failing container's log to its cause. The plan's secret values are
    masked, and any other secret in them shows.
    """
    messages: bool | None
    """Pass on the cluster's own messages, which may hold anything."""
    probe_timeout: Duration | None
    """The bound on one probe. The default is `30s`."""
    request_timeout: Duration | None
    """The bound on one request. The default is `5s`."""
    stable_for: Duration | None
    """Everything must stay ready for this long."""
    timeout: Duration | None
    """How long to wait in all. The default is `10m`."""


class EvaluateOptions(TypedDict, total=False):
    """The keyword arguments of `evaluate`. `None` is as good as absent."""

    manifest: Document | None
    """Kubernetes objects that must all be ready, as in a file for `kubectl apply`."""
    rules: Document | None
    """Your own health rules, as a list or as a file of them."""
    allow: Sequence[Allow] | None
    """Issues that are to be only warnings."""
    checks: Sequence[WorkloadCheck] | None
    """More objects that must be ready, and what else must be true of them."""
    cluster_uid: str | None
    """The uid that the cluster's `kube-system` namespace must have."""
    default_namespace: str | None
    """The namespace to use where neither `namespace` nor the target gives one, such as a kubeconfig's."""
    messages: bool | None
    """Pass on the cluster's own messages, which may hold anything."""
    namespace: str | None
    """The namespace of whatever names none. It is an error if a plan or an expectation has another."""
    overrides: Sequence[Override] | None
    """Exceptions for single resources."""
    smoke_checks: Sequence[str] | None
    """Checks that the host runs once everything else is ready."""


class ExpectationOptions(TypedDict, total=False):
    """The keyword arguments of `expectation`. `None` is as good as absent."""

    manifest: Document | None
    """Kubernetes objects that must all be ready, as in a file for `kubectl apply`."""
    rules: Document | None
    """Your own health rules, as a list or as a file of them."""
    allow: Sequence[Allow] | None
    """Issues that are to be only warnings."""
    checks: Sequence[WorkloadCheck] | None
    """More objects that must be ready, and what else must be true of them."""
    cluster_uid: str | None
    """The uid that the cluster's `kube-system` namespace must have."""
    default_namespace: str | None
    """The namespace to use where neither `namespace` nor the target gives one, such as a kubeconfig's."""
    namespace: str | None
    """The namespace of whatever names none. It is an error if a plan or an expectation has another."""
    overrides: Sequence[Override] | None
    """Exceptions for single resources."""
    smoke_checks: Sequence[str] | None
    """Checks that the host runs once everything else is ready."""


class HealthOptions(TypedDict, total=False):
    """The keyword arguments of `health`. `None` is as good as absent."""

    rules: Document | None
    """Your own health rules, as a list or as a file of them."""
    messages: bool | None
    """Pass on the cluster's own messages, which may hold anything."""


class HelmCommandOptions(TypedDict, total=False):
    """The keyword arguments of `helm_command`. `None` is as good as absent."""

    action: Action | None
    """In place of `release`: an action of a diff."""
    release: str | None
    """The name of one of the plan's releases, or `namespace/name`."""
    secrets: SecretContents | None
    """The plan's secret values."""


class InitSpecOptions(TypedDict, total=False):
    """The keyword arguments of `init_spec`. `None` is as good as absent."""

    installed: Document | None
    """Helm's release records to compare with, as the API server lists them."""
    inputs: Document | None
    all_namespaces: bool | None
    """Read the releases of every namespace."""
    default_namespace: str | None
    """The namespace where nothing names one, as a kubeconfig's context gives it."""
    environment: str | None
    """Convert only this environment of the helmfile."""
    from_helmfile: str | None
    """The path of a helmfile, or of a folder of them, to convert."""
    name: str | None
    """The installation's name. The default is that of the folder, or of the namespace that was read."""
    namespace: str | None
    """The namespace to read, or to install in. With a helmfile it is helmfile's `--namespace`."""
    profile: Profile | None
    """Add the platform sections of this profile."""
    fail_after: Duration | None
    """Give up once a resource has been degraded for this long."""
    helm_driver: HelmDriver | None
    """Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not
    found there.
    """
    interval: Duration | None
    """The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is
    checked instead.
    """
    logs: bool | None
    """Add the last lines of a failing container's log to its cause. The plan's secret values are
    masked, and any other secret in them shows.
    """
    messages: bool | None
    """Pass on the cluster's own messages, which may hold anything."""
    probe_timeout: Duration | None
    """The bound on one probe. The default is `30s`."""
    request_timeout: Duration | None
    """The bound on one request. The default is `5s`."""
    stable_for: Duration | None
    """Everything must stay ready for this long."""
    timeout: Duration | None
    """How long to wait in all. The default is `10m`."""


class PlanOptions(TypedDict, total=False):
    """The keyword arguments of `plan`. `None` is as good as absent."""

    allow_absent_charts: bool | None
    """Plan a release whose local chart is absent, with a warning, as long as the spec gives its
    `version`. This is for showing values, as `rollproof plan` does. Such a release floats, its hash
    is never that of a chart that was read, and it cannot be applied.
    """
    environment: str | None
    """The entry of `spec.environments` to lay over the rest of the spec. A spec that has any needs
    one.
    """
    execution_id: str | None
    """Names this run in the stamps. It must be a valid label value."""
    files: Mapping[str, FileContent] | None
    """The files that `plan_inputs` asked for, by path. Leave out what does not exist: the error will
    name it.
    """
    out_dir: str | PathLike[str] | None
    """The folder to which the host writes `Plan::files`, as seen from where Helm will run. The default
    is that same folder.
    """
    secrets: SecretContents | None
    """The `secretValuesFiles` that list no `paths`. Only their keys enter the plan."""
    spec_dir: str | PathLike[str] | None
    """The spec's folder, as seen from where Helm will run. The default is that same folder."""


class PlanInputsOptions(TypedDict, total=False):
    """The keyword arguments of `plan_inputs`. `None` is as good as absent."""

    environment: str | None
    """The entry of `spec.environments`. A spec that has any needs one."""


class ReleasesOptions(TypedDict, total=False):
    """The keyword arguments of `releases`. `None` is as good as absent."""

    installation_id: str | None
    """Say of each release whether this installation owns it."""
    namespace: str | None
    """Only the releases of this namespace."""
    values_prefix: str | None
    """The key of the values that holds stamps. The default is `rollproof`."""
    fail_after: Duration | None
    """Give up once a resource has been degraded for this long."""
    helm_driver: HelmDriver | None
    """Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not
    found there.
    """
    interval: Duration | None
    """The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is
    checked instead.
    """
    logs: bool | None
    """Add the last lines of a failing container's log to its cause. The plan's secret values are
    masked, and any other secret in them shows.
    """
    messages: bool | None
    """Pass on the cluster's own messages, which may hold anything."""
    probe_timeout: Duration | None
    """The bound on one probe. The default is `30s`."""
    request_timeout: Duration | None
    """The bound on one request. The default is `5s`."""
    stable_for: Duration | None
    """Everything must stay ready for this long."""
    timeout: Duration | None
    """How long to wait in all. The default is `10m`."""


class ReportOptions(TypedDict, total=False):
    """The keyword arguments of `report`. `None` is as good as absent."""

    color: bool | None
    """Colour text with ANSI escape codes."""
    context: str | None
    """The cluster to name at the top, such as `context prod`."""
    format: ReportFormat | None
    """The form that it takes. The default is `text`."""
    messages: bool | None
    """For a snapshot: show the cluster's own messages, if it holds them."""
    spec_path: str | None
    """For `github`: the path of the spec in its repository."""
    spec_text: str | None
    """For `github`: the text of that spec, to put each annotation on its line."""
    width: int | None
    """Wrap text at this many columns. Without it a sentence stays on one line, as a log wants it."""


class SecretSourcesOptions(TypedDict, total=False):
    """The keyword arguments of `secret_sources`. `None` is as good as absent."""

    command_timeout: Duration | None
    """How long one command may take. The default is `1m`."""
    environment: str | None
    """The entry of `spec.environments`. A spec that has any needs one."""
    spec_dir: str | PathLike[str] | None
    """The spec's folder, as `plan` is given it. The default is the current folder."""


class SnapshotOptions(TypedDict, total=False):
    """The keyword arguments of `snapshot`. `None` is as good as absent."""

    manifest: Document | None
    """Kubernetes objects that must all be ready, as in a file for `kubectl apply`."""
    rules: Document | None
    """Your own health rules, as a list or as a file of them."""
    observation: Document | None
    """What the cluster holds: objects, an observation or a snapshot."""
    allow: Sequence[Allow] | None
    """Issues that are to be only warnings."""
    checks: Sequence[WorkloadCheck] | None
    """More objects that must be ready, and what else must be true of them."""
    cluster_uid: str | None
    """The uid that the cluster's `kube-system` namespace must have."""
    default_namespace: str | None
    """The namespace to use where neither `namespace` nor the target gives one, such as a kubeconfig's."""
    messages: bool | None
    """Pass on the cluster's own messages, which may hold anything."""
    namespace: str | None
    """The namespace of whatever names none. It is an error if a plan or an expectation has another."""
    overrides: Sequence[Override] | None
    """Exceptions for single resources."""
    smoke_checks: Sequence[str] | None
    """Checks that the host runs once everything else is ready."""
    context: str | None
    """The kubeconfig's context that the callbacks use. A plan that names a context is refused without
    it.
    """
    fail_after: Duration | None
    """Give up once a resource has been degraded for this long."""
    helm_driver: HelmDriver | None
    """Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not
    found there.
    """
    interval: Duration | None
    """The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is
    checked instead.
    """
    logs: bool | None
    """Add the last lines of a failing container's log to its cause. The plan's secret values are
    masked, and any other secret in them shows.
    """
    probe_timeout: Duration | None
    """The bound on one probe. The default is `30s`."""
    request_timeout: Duration | None
    """The bound on one request. The default is `5s`."""
    stable_for: Duration | None
    """Everything must stay ready for this long."""
    timeout: Duration | None
    """How long to wait in all. The default is `10m`."""


class WaveExpectationOptions(TypedDict, total=False):
    """The keyword arguments of `wave_expectation`. `None` is as good as absent."""

    diff: Diff | None
    """The diff whose waves are being carried out."""
    wave: int | None
    """The wave that has just been carried out, from 0."""


class AppConfigDeploymentOptions(TypedDict, total=False):
    """The keyword arguments of `appconfig_deployment`. `None` is as good as absent."""

    allow_revert: bool | None
    """Let `delete` roll back a deployment that is baking, even if AppConfig refuses a plain stop."""
    attributes: AppConfigAttributes | None
    """What was stored of it."""
    checkpoint: str | None
    """The last checkpoint of a `reconcile` that was cut off."""
    execution_id: str | None
    """Names this run. A `reconcile` that finds a rollback of the same run fails, and does not deploy
    again.
    """
    interval: Duration | None
    """The longest pause between two polls. The default is `5s`."""
    messages: bool | None
    """Pass on AWS's own messages, which may hold anything."""
    name: str | None
    """What proofs, progress and errors call the deployment. The default is its profile's id."""
    request_timeout: Duration | None
    """The bound on one call. The default is `5s`, and `30s` for a start or a stop."""
    timeout: Duration | None
    """How long to wait in all. The default follows from the strategy, and from any deployment ahead."""
    unknown_inputs: bool | None
    """Some input is not yet known. All inputs are then ignored, and `diff` never says `noop`."""


class ApplyOptions(TypedDict, total=False):
    """The keyword arguments of `apply`. `None` is as good as absent."""

    rules: Document | None
    """Your own health rules, as a list or as a file of them."""
    adopt: Sequence[str] | None
    """Releases of the plan to take over although they have no stamps, each as `name` or
    `namespace/name`.
    """
    adopt_all: bool | None
    """Take over each release without stamps whose chart and values are the plan's. Its action is a
    `keep` with `labels`, so no Helm runs and no pod restarts. One that differs stays blocked.
    """
    allow: Sequence[Allow] | None
    """Issues that are to be only warnings."""
    checks: Sequence[WorkloadCheck] | None
    """More objects that must be ready, and what else must be true of them."""
    cluster_uid: str | None
    """The uid that the cluster's `kube-system` namespace must have."""
    concurrency: int | None
    """How many releases may be on their way at once, from the start of Helm until they are ready. By
    default any number may, with at most eight runs of Helm.
    """
    context: str | None
    """The kubeconfig's context that the callbacks use. A plan that names a context is refused without
    it.
    """
    fail_after: Duration | None
    """Give up once a resource has been degraded for this long."""
    helm_driver: HelmDriver | None
    """Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not
    found there.
    """
    interval: Duration | None
    """The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is
    checked instead.
    """
    logs: bool | None
    """Add the last lines of a failing container's log to its cause. The plan's secret values are
    masked, and any other secret in them shows.
    """
    messages: bool | None
    """Pass on the cluster's own messages, which may hold anything."""
    objects: bool | None
    """Have Helm render the releases that differ, and give the fields of their objects that would
    change.
    """
    only: Sequence[str] | None
    """Leave all but these releases alone. Each is `name` or `namespace/name`."""
    overrides: Sequence[Override] | None
    """Exceptions for single resources. A release that is skipped is not touched."""
    probe_timeout: Duration | None
    """The bound on one probe. The default is `30s`."""
    prune: bool | None
    """Uninstall the releases that the installation owns and the plan lacks."""
    prune_data: bool | None
    """Let `prune` uninstall a release that holds volumes, claims, StatefulSets, CRDs, namespaces or
    custom resources too, or that serves custom resources.
    """
    recover: bool | None
    """Free a release that is `pending-*`, if that is older than its Helm could still be running."""
    repair: Sequence[str] | None
    """Releases of the plan to upgrade even if they are unchanged, to undo what was done to their
    objects by hand. Each is `name` or `namespace/name`.
    """
    request_timeout: Duration | None
    """The bound on one request. The default is `5s`."""
    restart_stale: bool | None
    """Restart the workloads whose pods run on configuration that an upgrade has changed."""
    rollback_on_failure: bool | None
    """Roll an upgrade that fails back to the last revision that was deployed. The apply still fails."""
    secrets: SecretContents | None
    """The plan's secret values. A diff against installed releases needs all of it."""
    show_values: bool | None
    """Give the old and new value of each changed path. Secret ones never show."""
    smoke_checks: Sequence[str] | None
    """Checks that the host runs once everything else is ready."""
    stable_for: Duration | None
    """Everything must stay ready for this long."""
    take_over: bool | None
    """Let `adopt` take a release from another installation too."""
    timeout: Duration | None
    """How long to wait in all. The default is `10m`."""


class DryRunOptions(TypedDict, total=False):
    """The keyword arguments of `dry_run`. `None` is as good as absent."""

    rules: Document | None
    """Your own health rules, as a list or as a file of them."""
    adopt: Sequence[str] | None
    """Releases of the plan to take over although they have no stamps, each as `name` or
    `namespace/name`.
    """
    adopt_all: bool | None
    """Take over each release without stamps whose chart and values are the plan's. Its action is a
    `keep` with `labels`, so no Helm runs and no pod restarts. One that differs stays blocked.
    """
    allow: Sequence[Allow] | None
    """Issues that are to be only warnings."""
    checks: Sequence[WorkloadCheck] | None
    """More objects that must be ready, and what else must be true of them."""
    cluster_uid: str | None
    """The uid that the cluster's `kube-system` namespace must have."""
    concurrency: int | None
    """How many releases may be on their way at once, from the start of Helm until they are ready. By
    default any number may, with at most eight runs of Helm.
    """
    context: str | None
    """The kubeconfig's context that the callbacks use. A plan that names a context is refused without
    it.
    """
    fail_after: Duration | None
    """Give up once a resource has been degraded for this long."""
    helm_driver: HelmDriver | None
    """Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not
    found there.
    """
    interval: Duration | None
    """The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is
    checked instead.
    """
    logs: bool | None
    """Add the last lines of a failing container's log to its cause. The plan's secret values are
    masked, and any other secret in them shows.
    """
    messages: bool | None
    """Pass on the cluster's own messages, which may hold anything."""
    objects: bool | None
    """Have Helm render the releases that differ, and give the fields of their objects that would
    change.
    """
    only: Sequence[str] | None
    """Leave all but these releases alone. Each is `name` or `namespace/name`."""
    overrides: Sequence[Override] | None
    """Exceptions for single resources. A release that is skipped is not touched."""
    probe_timeout: Duration | None
    """The bound on one probe. The default is `30s`."""
    prune: bool | None
    """Uninstall the releases that the installation owns and the plan lacks."""
    prune_data: bool | None
    """Let `prune` uninstall a release that holds volumes, claims, StatefulSets, CRDs, namespaces or
    custom resources too, or that serves custom resources.
    """
    recover: bool | None
    """Free a release that is `pending-*`, if that is older than its Helm could still be running."""
    repair: Sequence[str] | None
    """Releases of the plan to upgrade even if they are unchanged, to undo what was done to their
    objects by hand. Each is `name` or `namespace/name`.
    """
    request_timeout: Duration | None
    """The bound on one request. The default is `5s`."""
    restart_stale: bool | None
    """Restart the workloads whose pods run on configuration that an upgrade has changed."""
    rollback_on_failure: bool | None
    """Roll an upgrade that fails back to the last revision that was deployed. The apply still fails."""
    secrets: SecretContents | None
    """The plan's secret values. A diff against installed releases needs all of it."""
    show_values: bool | None
    """Give the old and new value of each changed path. Secret ones never show."""
    smoke_checks: Sequence[str] | None
    """Checks that the host runs once everything else is ready."""
    stable_for: Duration | None
    """Everything must stay ready for this long."""
    take_over: bool | None
    """Let `adopt` take a release from another installation too."""
    timeout: Duration | None
    """How long to wait in all. The default is `10m`."""


class GateOptions(TypedDict, total=False):
    """The keyword arguments of `gate`. `None` is as good as absent."""

    manifest: Document | None
    """Kubernetes objects that must all be ready, as in a file for `kubectl apply`."""
    rules: Document | None
    """Your own health rules, as a list or as a file of them."""
    allow: Sequence[Allow] | None
    """Issues that are to be only warnings."""
    attributes: GateAttributes | None
    """What was stored of it."""
    checkpoint: str | None
    """The last checkpoint of a `reconcile` that was cut off."""
    checks: Sequence[WorkloadCheck] | None
    """More objects that must be ready, and what else must be true of them."""
    cluster_uid: str | None
    """The uid that the cluster's `kube-system` namespace must have."""
    context: str | None
    """The kubeconfig's context that the callbacks use. A plan that names a context is refused without
    it.
    """
    default_namespace: str | None
    """The namespace to use where neither `namespace` nor the target gives one, such as a kubeconfig's."""
    fail_after: Duration | None
    """Give up once a resource has been degraded for this long."""
    helm_driver: HelmDriver | None
    """Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not
    found there.
    """
    interval: Duration | None
    """The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is
    checked instead.
    """
    logs: bool | None
    """Add the last lines of a failing container's log to its cause. The plan's secret values are
    masked, and any other secret in them shows.
    """
    messages: bool | None
    """Pass on the cluster's own messages, which may hold anything."""
    namespace: str | None
    """The namespace of whatever names none. It is an error if a plan or an expectation has another."""
    overrides: Sequence[Override] | None
    """Exceptions for single resources."""
    probe_timeout: Duration | None
    """The bound on one probe. The default is `30s`."""
    request_timeout: Duration | None
    """The bound on one request. The default is `5s`."""
    smoke_checks: Sequence[str] | None
    """Checks that the host runs once everything else is ready."""
    stable_for: Duration | None
    """Everything must stay ready for this long."""
    timeout: Duration | None
    """How long to wait in all. The default is `10m`."""
    triggers: Any | None
    """Any JSON whose change should make the gate wait again. Only its hash is kept."""
    unknown_inputs: bool | None
    """Some input is not yet known. All inputs are then ignored, and `diff` never says `noop`."""


class StatusOptions(TypedDict, total=False):
    """The keyword arguments of `status`. `None` is as good as absent."""

    manifest: Document | None
    """Kubernetes objects that must all be ready, as in a file for `kubectl apply`."""
    rules: Document | None
    """Your own health rules, as a list or as a file of them."""
    allow: Sequence[Allow] | None
    """Issues that are to be only warnings."""
    checks: Sequence[WorkloadCheck] | None
    """More objects that must be ready, and what else must be true of them."""
    cluster_uid: str | None
    """The uid that the cluster's `kube-system` namespace must have."""
    context: str | None
    """The kubeconfig's context that the callbacks use. A plan that names a context is refused without
    it.
    """
    default_namespace: str | None
    """The namespace to use where neither `namespace` nor the target gives one, such as a kubeconfig's."""
    fail_after: Duration | None
    """Give up once a resource has been degraded for this long."""
    helm_driver: HelmDriver | None
    """Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not
    found there.
    """
    interval: Duration | None
    """The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is
    checked instead.
    """
    logs: bool | None
    """Add the last lines of a failing container's log to its cause. The plan's secret values are
    masked, and any other secret in them shows.
    """
    messages: bool | None
    """Pass on the cluster's own messages, which may hold anything."""
    namespace: str | None
    """The namespace of whatever names none. It is an error if a plan or an expectation has another."""
    overrides: Sequence[Override] | None
    """Exceptions for single resources."""
    probe_timeout: Duration | None
    """The bound on one probe. The default is `30s`."""
    request_timeout: Duration | None
    """The bound on one request. The default is `5s`."""
    smoke_checks: Sequence[str] | None
    """Checks that the host runs once everything else is ready."""
    stable_for: Duration | None
    """Everything must stay ready for this long."""
    timeout: Duration | None
    """How long to wait in all. The default is `10m`."""


class WaitOptions(TypedDict, total=False):
    """The keyword arguments of `wait`. `None` is as good as absent."""

    manifest: Document | None
    """Kubernetes objects that must all be ready, as in a file for `kubectl apply`."""
    rules: Document | None
    """Your own health rules, as a list or as a file of them."""
    allow: Sequence[Allow] | None
    """Issues that are to be only warnings."""
    checks: Sequence[WorkloadCheck] | None
    """More objects that must be ready, and what else must be true of them."""
    cluster_uid: str | None
    """The uid that the cluster's `kube-system` namespace must have."""
    context: str | None
    """The kubeconfig's context that the callbacks use. A plan that names a context is refused without
    it.
    """
    default_namespace: str | None
    """The namespace to use where neither `namespace` nor the target gives one, such as a kubeconfig's."""
    fail_after: Duration | None
    """Give up once a resource has been degraded for this long."""
    helm_driver: HelmDriver | None
    """Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not
    found there.
    """
    interval: Duration | None
    """The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is
    checked instead.
    """
    logs: bool | None
    """Add the last lines of a failing container's log to its cause. The plan's secret values are
    masked, and any other secret in them shows.
    """
    messages: bool | None
    """Pass on the cluster's own messages, which may hold anything."""
    namespace: str | None
    """The namespace of whatever names none. It is an error if a plan or an expectation has another."""
    overrides: Sequence[Override] | None
    """Exceptions for single resources."""
    probe_timeout: Duration | None
    """The bound on one probe. The default is `30s`."""
    request_timeout: Duration | None
    """The bound on one request. The default is `5s`."""
    smoke_checks: Sequence[str] | None
    """Checks that the host runs once everything else is ready."""
    stable_for: Duration | None
    """Everything must stay ready for this long."""
    timeout: Duration | None
    """How long to wait in all. The default is `10m`."""


ActionKind: TypeAlias = Literal["install", "upgrade", "keep", "uninstall", "deploy", "blocked"]
"""What to do with a release.

- `install`: Run Helm, and wait for the release.
- `upgrade`: Run Helm, and wait for the release.
- `keep`: Only wait for the release, which keeps the stamps of the run that last changed it.
- `uninstall`: Run Helm.
- `deploy`: Deploy an `appConfig` entry, and wait until that is complete.
- `blocked`: Stop. The release's entry in the diff says why.
"""


Allow: TypeAlias = str
"""An issue code, alone or for one resource, such as `drift` or `drift=deployment/web`."""


AppliedKind: TypeAlias = Literal[
    "install",
    "upgrade",
    "uninstall",
    "rollback",
    "adopt",
    "recover",
    "restart",
    "upgrade-crd",
    "deploy",
    "keep",
]
"""What kind of change an apply makes.

- `install`: Helm installed a release.
- `upgrade`: Helm upgraded a release.
- `uninstall`: Helm uninstalled a release.
- `rollback`: Helm rolled a release back after its upgrade had failed.
- `adopt`: A release that was as planned was given its stamps, with no run of Helm.
- `recover`: The pending revision of a release whose Helm had died was marked as failed.
- `restart`: A workload with stale configuration was restarted.
- `upgrade-crd`: A CRD of a chart's `crds/` was applied.
- `deploy`: An AppConfig deployment was started.
- `keep`: An AppConfig deployment of the version was on its way already, and was followed.
"""


ApplyMethod: TypeAlias = Literal["clientSide", "serverSide"]
"""How an object was last applied, which decides how it can be restored.

- `clientSide`: By a patch that the client worked out, as Helm 3 does.
- `serverSide`: By server-side apply, as Helm 4 does.
"""


BlockReason: TypeAlias = Literal[
    "unstamped",
    "other-installation",
    "pending",
    "holds-data",
    "absent-chart",
    "target-namespace",
    "unreadable-record",
    "in-use",
    "crd-outdated",
]
"""What stands in the way of an action.

- `unstamped`: A release of that name has no stamps.
- `other-installation`: The release is another installation's, or may be.
- `pending`: Helm is at work on the release, or was killed.
- `holds-data`: Uninstalling the release could delete data.
- `absent-chart`: The local chart was not there when the plan was made.
- `target-namespace`: The release's record is in another namespace than its objects, which
  Helm's command line cannot handle.
- `unreadable-record`: The record of a release to prune cannot be read.
- `in-use`: Uninstalling the release would delete a CRD or a namespace with something in it that
  is to stay.
- `crd-outdated`: A CRD of the chart's `crds/` is older in the cluster, or absent, and nothing
  is to apply it.
"""


Change: TypeAlias = Literal["create", "update", "unchanged", "unexpected", "foreign"]
"""How a release stands to the plan.

- `create`: Planned, and not there.
- `update`: Planned, and there in another form.
- `unchanged`: Planned, and there as planned.
- `unexpected`: Owned by the installation, and not planned.
- `foreign`: Unstamped, or another installation's. If the plan has a release of this name, it is
  blocked.
"""


CrdMode: TypeAlias = Literal["skip", "upgrade"]
"""What becomes of a chart's `crds/`.

- `skip`: Something else manages them. Helm does not install them, and no proof checks them.
- `upgrade`: An apply creates or upgrades them before Helm runs.
"""


DeploymentOutcome: TypeAlias = Literal["complete", "rolled-back", "superseded", "in-progress", "unknown"]
"""How an AppConfig deployment stood when an apply ended.

- `complete`: It has baked.
- `rolled-back`: It was rolled back or reverted, or is being rolled back.
- `superseded`: A later deployment has taken its place.
- `in-progress`: It goes on. An apply never stops a deployment, and the next one follows it.
- `unknown`: AppConfig did not answer the start, or no longer says how the deployment stands.
"""


Duration: TypeAlias = str | timedelta
"""Whole hours, minutes and seconds, in that order, such as `90s` or `1h30m`. Never zero."""


ErrorClass: TypeAlias = Literal["timeout", "transport", "credentials", "unsupported", "host"]
"""Why a host has no answer. It is a class and never text, so nothing that a callback throws can
leak.

- `timeout`: No answer came in time. A wait retries.
- `transport`: The network failed. A wait retries.
- `credentials`: There are no credentials to be had.
- `unsupported`: The host cannot perform this kind of request.
- `host`: Anything else.
"""


ErrorCode: TypeAlias = Literal[
    "invalid-input",
    "invalid-spec",
    "invalid-expectation",
    "invalid-rule",
    "invalid-release-record",
    "invalid-checkpoint",
    "missing-file",
    "limit-exceeded",
    "unauthorized",
    "forbidden",
    "wrong-cluster",
    "throttled",
    "server-error",
    "unexpected-reply",
    "timeout",
    "transport",
    "credentials",
    "unsupported",
    "host",
    "not-ready",
    "rolled-back",
    "deployment-baking",
    "not-found",
    "rejected",
    "internal",
]
"""What kind of thing went wrong. The same in every host.

- `invalid-input`: A document or an argument could not be read, or has the wrong shape.
- `invalid-spec`: The spec, or a values file or flag that it names, is wrong.
- `invalid-expectation`: The expectation is empty or wrong.
- `invalid-rule`: A health rule does not compile.
- `invalid-release-record`: A Helm release record is corrupt.
- `invalid-checkpoint`: A checkpoint is corrupt, or comes from a later version.
- `missing-file`: A file that the spec names was not supplied.
- `limit-exceeded`: The input is past one of the stated limits.
- `unauthorized`: The server answered 401.
- `forbidden`: The server answered 403.
- `wrong-cluster`: The cluster is not the one that `clusterUid` names.
- `throttled`: The server answered 429.
- `server-error`: The server answered 5xx.
- `unexpected-reply`: The server answered with a status or a body that makes no sense for the
  request.
- `timeout`: A request was not answered within its bound.
- `transport`: The network failed, or a body was cut short.
- `credentials`: The host could not get credentials.
- `unsupported`: The host cannot perform this kind of request.
- `host`: A host callback threw, or returned something of the wrong shape.
- `not-ready`: A resource operation waited, and the outcome was not `ready`.
- `rolled-back`: An AppConfig deployment was rolled back or reverted.
- `deployment-baking`: An AppConfig deployment is baking, and `delete` was not allowed to revert
  it.
- `not-found`: AppConfig has no such application, environment, profile, version or strategy.
- `rejected`: AppConfig refused a request as bad.
- `internal`: A bug in rollproof itself.
"""


FieldChange: TypeAlias = Literal["added", "changed", "removed"]
"""What happened to a field of an object.

- `added`: The manifest lacks it.
- `changed`: It has another value than in the manifest.
- `removed`: The live object lacks it.
"""


FileContent: TypeAlias = str | bytes
"""A file's text or bytes."""


HelmDriver: TypeAlias = Literal["secret", "configmap"]
"""Where Helm keeps its release records, as `HELM_DRIVER` says.

- `secret`: In Secrets.
- `configmap`: In ConfigMaps.
"""


IssueCode: TypeAlias = Literal[
    "missing",
    "unexpected",
    "not-ready",
    "plan-mismatch",
    "execution-mismatch",
    "chart-mismatch",
    "values-mismatch",
    "identity-mismatch",
    "artifact-mismatch",
    "rollout-mismatch",
    "no-endpoints",
    "probe-failed",
    "unavailable",
    "drift",
    "stale-config",
    "crd-outdated",
    "unmatched",
    "unreadable-record",
    "log-unavailable",
]
"""What kind of thing keeps a proof from `ready`.

- `missing`: Something expected is not there.
- `unexpected`: Something is there that the plan lacks.
- `not-ready`: A resource is there and is not ready.
- `plan-mismatch`: A release is stamped with another plan.
- `execution-mismatch`: A release is stamped with another execution.
- `chart-mismatch`: A release has another chart or version.
- `values-mismatch`: A release has other values.
- `identity-mismatch`: It is another installation's, another cluster, or another object of the
  same name.
- `artifact-mismatch`: A workload runs another image.
- `rollout-mismatch`: A workload or a release is at another rollout, revision or generation.
- `no-endpoints`: A Service has no ready endpoint.
- `probe-failed`: A marker, smoke check or backup prerequisite failed or was not answered.
- `unavailable`: The cluster could not be observed.
- `drift`: An object differs from its release's manifest.
- `stale-config`: Pods run on the earlier contents of a ConfigMap or a Secret.
- `crd-outdated`: The cluster's CustomResourceDefinition is older than the chart's.
- `unmatched`: An override or an `allow` names no resource. It is only ever a warning.
- `unreadable-record`: The record of a Helm release that is not expected could not be read in
  full. It is only ever a warning.
- `log-unavailable`: Logs were asked for, and a container's could not be read or masked. It is
  only ever a warning.
"""


Outcome: TypeAlias = Literal["ready", "not-ready", "failed", "timed-out", "superseded", "unavailable"]
"""How a poll or a wait ended.

- `ready`: All that was expected is in effect.
- `not-ready`: Something is not ready, or waits for a person.
- `failed`: Something has failed, or stayed degraded past `failAfter`.
- `timed-out`: The time ran out.
- `superseded`: What was expected arrived, and a newer change replaced it.
- `unavailable`: The cluster could not be observed.
"""


PlanInputKind: TypeAlias = Literal["valuesFile", "chart"]
"""What is expected at an input's path.

- `valuesFile`: One file. Hand it over under `path`.
- `chart`: An archive, to hand over under `path`, or a folder: hand over each file in it,
  following links, under `path`, a slash, and its path inside the folder.
"""


ProbeKind: TypeAlias = Literal["bootstrapMarker", "smokeCheck", "backupPrerequisite"]
"""Which list of the expectation a probe comes from.

- `bootstrapMarker`: One of `bootstrapMarkers`.
- `smokeCheck`: One of `smokeChecks`.
- `backupPrerequisite`: One of `backupPrerequisites`.
"""


Profile: TypeAlias = Literal["development", "production", "regulated"]
"""A starting point for the platform sections.

- `development`: One replica, no backups, and short waits.
- `production`: Several replicas, backups, a closed network, and a rollout that must stay ready
  for a while.
- `regulated`: As `production`, with a dedicated tenant, managed keys, an audit log and long
  retention.
"""


ReportFormat: TypeAlias = Literal["text", "markdown", "mermaid", "github"]
"""The form that a report takes.

- `text`: What the command line prints.
- `markdown`: GitHub's Markdown, for a job summary or a comment. It is never longer than 60,000
  bytes.
- `mermaid`: A Mermaid diagram, of a plan's `needs` or of an apply's timeline.
- `github`: Commands for GitHub Actions, which make an annotation of each issue.
"""


HostRequest: TypeAlias = (
    KubernetesRequest
    | KubernetesLogRequest
    | KubernetesApplyRequest
    | HelmRequest
    | FileInspectRequest
    | FileReadRequest
    | ProbeRequest
    | ListDeploymentsRequest
    | GetDeploymentRequest
    | StartDeploymentRequest
    | StopDeploymentRequest
)
"""Something for the host to do."""


ResourceAction: TypeAlias = Literal["noop", "update", "replace"]
"""What an orchestrator should do with a resource.

- `noop`: Nothing: its dependants may go ahead.
- `update`: Reconcile it.
- `replace`: Reconcile a new one, and delete the old.
"""


StampMode: TypeAlias = Literal["values", "labels", "none"]
"""Where the stamps that tie a release to its plan go.

- `values`: Strings under the values prefix.
- `labels`: Labels of the Helm release, which suits charts with a strict schema.
- `none`: Nowhere. The release is proved by its chart and values, and is never pruned.
"""


State: TypeAlias = Literal[
    "ready", "progressing", "degraded", "failed", "suspended", "terminating", "missing", "unknown"
]
"""How one resource stands.

- `ready`: The current spec is fully in effect.
- `progressing`: On its way, with nothing known to be wrong.
- `degraded`: Something is wrong but may heal.
- `failed`: Its controller has declared it failed, or it needs a change.
- `suspended`: Paused on purpose, or waiting for a person.
- `terminating`: Being deleted.
- `missing`: Not there.
- `unknown`: Unreadable, or no rule can tell.
"""


ValueChange: TypeAlias = Literal["added", "changed", "removed"]
"""What happens to a value path.

- `added`: Only the plan has it.
- `changed`: Both have it, with different values.
- `removed`: The plan lacks it, so an upgrade drops it.
"""
