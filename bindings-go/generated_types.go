// Code generated from the engine's types by `make go-types`. DO NOT EDIT.

package rollproof

import "encoding/json"

// One step of carrying out a diff.
type Action struct {
	// What to do.
	Action ActionKind `json:"action"`
	// Helm's arguments for an `uninstall`.
	HelmArgs []string `json:"helmArgs,omitzero"`
	// Release labels to add: the installation's namespaces, its `needs`, and the stamps of `adoptAll`. Its Helm
	// command passes them.
	Labels map[string]string `json:"labels,omitzero"`
	// The release's name.
	Name string `json:"name"`
	// Its namespace.
	Namespace string `json:"namespace"`
	// For a `keep` with `labels`, which runs no Helm: the API path of its record, to patch them onto.
	RecordPath string `json:"recordPath,omitzero"`
	// Whether the `upgrade` may overrule edits by hand. Helm 4 may refuse to, with a conflict: then run it again
	// with `--force-conflicts`.
	Repair bool `json:"repair,omitzero"`
	// Set if the repair must replace the release's objects, since no merge would undo the edit. It says how they
	// were applied, which decides Helm's flags.
	Replace ApplyMethod `json:"replace,omitzero"`
	// Release labels that an `upgrade` removes if they are there, since Helm would carry them forward.
	StaleLabels []string `json:"staleLabels,omitzero"`
}

// Why an action failed, in rollproof's own words. Helm's can quote values.
type ActionFailure struct {
	// Why, as a sentence.
	Message string `json:"message"`
	// Why, as a short CamelCase token.
	Reason string `json:"reason"`
	// What to do next.
	Remediation string `json:"remediation"`
}

// What to do with a release.
type ActionKind string

const (
	// Run Helm, and wait for the release.
	ActionKindInstall ActionKind = "install"
	// Run Helm, and wait for the release.
	ActionKindUpgrade ActionKind = "upgrade"
	// Only wait for the release, which keeps the stamps of the run that last changed it.
	ActionKindKeep ActionKind = "keep"
	// Run Helm.
	ActionKindUninstall ActionKind = "uninstall"
	// Deploy an `appConfig` entry, and wait until that is complete.
	ActionKindDeploy ActionKind = "deploy"
	// Stop. The release's entry in the diff says why.
	ActionKindBlocked ActionKind = "blocked"
)

// An issue code, alone or for one resource, such as `drift` or `drift=deployment/web`.
type Allow string

// What to store of a deployment, and to give back unchanged. Its ids are spelt as the inputs spelt them.
type AppConfigAttributes struct {
	// The application.
	ApplicationID string `json:"applicationId"`
	// The configuration profile.
	ConfigurationProfileID string `json:"configurationProfileId"`
	// The version's number or label.
	ConfigurationVersion string `json:"configurationVersion"`
	// The deployment's number in its environment.
	DeploymentNumber int `json:"deploymentNumber"`
	// The strategy. Attributes that another tool saved may lack it.
	DeploymentStrategyID string `json:"deploymentStrategyId,omitzero"`
	// The environment.
	EnvironmentID string `json:"environmentId"`
	// The KMS key, if the inputs named one.
	KMSKeyIdentifier string `json:"kmsKeyIdentifier,omitzero"`
	// The number of a later deployment of the same profile that has taken its place.
	ReplacedBy *int `json:"replacedBy,omitzero"`
	// The version of this format.
	SchemaVersion int `json:"schemaVersion"`
	// AppConfig's state at the last read, such as `BAKING` or `COMPLETE`.
	State string `json:"state"`
}

// How one entry of `appConfig` differs.
type AppConfigChange struct {
	// What an apply does about it: `deploy` or `keep`.
	Action ActionKind `json:"action"`
	// `create`, `update` or `unchanged`. Absent if the entry was not compared.
	Change Change `json:"change,omitzero"`
	// The version that the plan wants.
	ConfigurationVersion string `json:"configurationVersion"`
	// The deployment that it was compared with.
	DeploymentNumber *int `json:"deploymentNumber,omitzero"`
	// The entry's name.
	Name string `json:"name"`
	// Why, in a sentence each.
	Reasons []string `json:"reasons,omitzero"`
}

// A configuration version that must be deployed in AWS AppConfig.
type AppConfigDeployment struct {
	// The application.
	ApplicationID string `json:"applicationId"`
	// The configuration profile.
	ConfigurationProfileID string `json:"configurationProfileId"`
	// The version's number or label.
	ConfigurationVersion string `json:"configurationVersion"`
	// The strategy that it is deployed with. Without one, `apply` only waits for it. A proof does not compare it.
	DeploymentStrategyID string `json:"deploymentStrategyId,omitzero"`
	// Words for people. They enter no hash and no proof.
	Description *string `json:"description,omitzero"`
	// The environment.
	EnvironmentID string `json:"environmentId"`
	// The id, alias or ARN of the KMS key that AppConfig encrypts it with. A proof does not compare it.
	KMSKeyIdentifier string `json:"kmsKeyIdentifier,omitzero"`
	// What a proof calls it.
	Name string `json:"name"`
	// The releases that must be ready before `apply` deploys it, each as `name` or `namespace/name`.
	Needs []string `json:"needs,omitzero"`
}

// What to deploy, where and how. A change in any but `description` makes it another deployment.
type AppConfigInputs struct {
	// The application.
	ApplicationID string `json:"applicationId"`
	// The configuration profile.
	ConfigurationProfileID string `json:"configurationProfileId"`
	// The version's number or label.
	ConfigurationVersion string `json:"configurationVersion"`
	// The strategy, such as `AppConfig.AllAtOnce`.
	DeploymentStrategyID string `json:"deploymentStrategyId"`
	// Words for people. rollproof adds a marker to their end, by which it finds the deployment again.
	Description string `json:"description,omitzero"`
	// The environment.
	EnvironmentID string `json:"environmentId"`
	// The id, alias or ARN of the KMS key that AppConfig encrypts the configuration with. Secrets need one.
	KMSKeyIdentifier string `json:"kmsKeyIdentifier,omitzero"`
}

// The answer of a deployment's `read`.
type AppConfigReading struct {
	// The deployment's attributes as they are now. Absent if there is no such deployment.
	Attributes *AppConfigAttributes `json:"attributes,omitzero"`
	// What was found, if anything was read.
	Proof *Proof `json:"proof,omitzero"`
}

// The answer of a deployment's `reconcile`.
type AppConfigResult struct {
	// What to store.
	Attributes AppConfigAttributes `json:"attributes"`
	// The proof, which is `ready`.
	Proof Proof `json:"proof"`
}

// How an apply ended: a proof, and what ran. It holds no value, credential or Secret data.
type Applied struct {
	// What was done, in the order in which it began.
	Actions []AppliedAction `json:"actions"`
	// Always `rollproof/v1`.
	APIVersion string `json:"apiVersion"`
	// Whether it was cancelled before its end.
	Cancelled bool `json:"cancelled,omitzero"`
	// Why the outcome is `unavailable`.
	Error *Error `json:"error,omitzero"`
	// The expected execution.
	ExecutionID string `json:"executionId,omitzero"`
	// The expected installation.
	InstallationID string `json:"installationId,omitzero"`
	// Everything that keeps the outcome from being `ready`.
	Issues []Issue `json:"issues"`
	// Always `Proof`.
	Kind string `json:"kind"`
	// The last error that was retried or kept a cause from being read, if the outcome is not `ready`.
	LastError *Error `json:"lastError,omitzero"`
	// The namespaces that were searched.
	Namespaces []string `json:"namespaces"`
	// What was to be done, and was not begun.
	NotStarted []NotStarted `json:"notStarted,omitzero"`
	// How the poll or the wait ended.
	Outcome Outcome `json:"outcome"`
	// The expected plan.
	PlanHash string `json:"planHash,omitzero"`
	// The markers, smoke checks and backup prerequisites.
	Probes []ProbeResult `json:"probes,omitzero"`
	// Whether the outcome is `ready`.
	Ready bool `json:"ready"`
	// Each release followed by its objects, then the other objects, then unexpected releases.
	Resources []Resource `json:"resources"`
	// When each release or AppConfig entry had its turn, in that order.
	Timeline []TimelineEntry `json:"timeline,omitzero"`
	// How long a wait took, in milliseconds.
	WaitedMs *int64 `json:"waitedMs,omitzero"`
	// What is worth knowing and does not change the outcome, such as an issue that `allow` covers.
	Warnings []Issue `json:"warnings,omitzero"`
}

// One change that an apply made, or tried to.
type AppliedAction struct {
	// What it was.
	Action AppliedKind `json:"action"`
	// The version that an AppConfig entry wants.
	ConfigurationVersion string `json:"configurationVersion,omitzero"`
	// That deployment, if it is known.
	DeploymentNumber *int `json:"deploymentNumber,omitzero"`
	// Why it failed, or is not known to have succeeded.
	Failure *ActionFailure `json:"failure,omitzero"`
	// The name of the release or of the AppConfig entry.
	Name string `json:"name"`
	// The release's namespace.
	Namespace string `json:"namespace,omitzero"`
	// How its deployment stood when the apply ended.
	Outcome DeploymentOutcome `json:"outcome,omitzero"`
	// How the release stood after a `rollback`.
	Proof *Proof `json:"proof,omitzero"`
	// The key of the object that a `restart` or an `upgrade-crd` wrote.
	Resource string `json:"resource,omitzero"`
	// The revision that a `rollback` returned to, or that a `recover` freed.
	Revision *int `json:"revision,omitzero"`
}

// What kind of change an apply makes.
type AppliedKind string

const (
	// Helm installed a release.
	AppliedKindInstall AppliedKind = "install"
	// Helm upgraded a release.
	AppliedKindUpgrade AppliedKind = "upgrade"
	// Helm uninstalled a release.
	AppliedKindUninstall AppliedKind = "uninstall"
	// Helm rolled a release back after its upgrade had failed.
	AppliedKindRollback AppliedKind = "rollback"
	// A release that was as planned was given its stamps, with no run of Helm.
	AppliedKindAdopt AppliedKind = "adopt"
	// The pending revision of a release whose Helm had died was marked as failed.
	AppliedKindRecover AppliedKind = "recover"
	// A workload with stale configuration was restarted.
	AppliedKindRestart AppliedKind = "restart"
	// A CRD of a chart's `crds/` was applied.
	AppliedKindUpgradeCRD AppliedKind = "upgrade-crd"
	// An AppConfig deployment was started.
	AppliedKindDeploy AppliedKind = "deploy"
	// An AppConfig deployment of the version was on its way already, and was followed.
	AppliedKindKeep AppliedKind = "keep"
)

// How an object was last applied, which decides how it can be restored.
type ApplyMethod string

const (
	// By a patch that the client worked out, as Helm 3 does.
	ApplyMethodClientSide ApplyMethod = "clientSide"
	// By server-side apply, as Helm 4 does.
	ApplyMethodServerSide ApplyMethod = "serverSide"
)

// What stands in the way of an action.
type BlockReason string

const (
	// A release of that name has no stamps.
	BlockReasonUnstamped BlockReason = "unstamped"
	// The release is another installation's, or may be.
	BlockReasonOtherInstallation BlockReason = "other-installation"
	// Helm is at work on the release, or was killed.
	BlockReasonPending BlockReason = "pending"
	// Uninstalling the release could delete data.
	BlockReasonHoldsData BlockReason = "holds-data"
	// The local chart was not there when the plan was made.
	BlockReasonAbsentChart BlockReason = "absent-chart"
	// The release's record is in another namespace than its objects, which Helm's command line cannot handle.
	BlockReasonTargetNamespace BlockReason = "target-namespace"
	// The record of a release to prune cannot be read.
	BlockReasonUnreadableRecord BlockReason = "unreadable-record"
	// Uninstalling the release would delete a CRD or a namespace with something in it that is to stay.
	BlockReasonInUse BlockReason = "in-use"
	// A CRD of the chart's `crds/` is older in the cluster, or absent, and nothing is to apply it.
	BlockReasonCRDOutdated BlockReason = "crd-outdated"
)

// Why an action cannot be carried out, and what would let it.
type Blocked struct {
	// What to do about it, in the command line's terms.
	Help string `json:"help"`
	// One line for a person.
	Message string `json:"message"`
	// The options that lift the block, such as `adopt`. Empty if it takes a person.
	Options []string `json:"options,omitzero"`
	// What stands in the way.
	Reason BlockReason `json:"reason"`
}

// Another object's trouble, which explains a verdict.
type Cause struct {
	// The container whose log tells more, if this is about a pod.
	Container *ContainerRun `json:"container,omitzero"`
	// How many objects share the trouble.
	Count int `json:"count"`
	// The cluster's own words. Present only when messages were asked for.
	Detail string `json:"detail,omitzero"`
	// The object's kind.
	Kind string `json:"kind"`
	// The last lines of that log. Present only when logs were asked for.
	Log []string `json:"log,omitzero"`
	// The trouble, as a sentence of rollproof's own.
	Message string `json:"message"`
	// The object's name: the first by name, if several share the trouble.
	Name string `json:"name"`
	// The object's namespace, if it has one.
	Namespace string `json:"namespace,omitzero"`
	// The trouble, as a short CamelCase token.
	Reason string `json:"reason"`
}

// How a release stands to the plan.
type Change string

const (
	// Planned, and not there.
	ChangeCreate Change = "create"
	// Planned, and there in another form.
	ChangeUpdate Change = "update"
	// Planned, and there as planned.
	ChangeUnchanged Change = "unchanged"
	// Owned by the installation, and not planned.
	ChangeUnexpected Change = "unexpected"
	// Unstamped, or another installation's. If the plan has a release of this name, it is blocked.
	ChangeForeign Change = "foreign"
)

// One CustomResourceDefinition in a chart's `crds/` folder.
type ChartCRD struct {
	// A digest of `fields`.
	Digest string `json:"digest"`
	// The names of its versions and fields, compressed. The format is opaque.
	Fields string `json:"fields"`
	// Its name. Empty for a file that cannot be read.
	Name string `json:"name"`
	// The path of its file, or that of an archive followed by the path inside each archive.
	Source []string `json:"source,omitzero"`
}

// One fact about a resource.
type Check struct {
	// What was expected, where that is a name, a count or a hash.
	Expected string `json:"expected,omitzero"`
	// What was checked, such as `status`, `releaseHash` or `images`.
	Name string `json:"name"`
	// What was found.
	Observed string `json:"observed,omitzero"`
	// Whether it holds.
	Passed bool `json:"passed"`
}

// What one command printed.
type CommandOutput struct {
	// The program and its arguments, as the spec gives them.
	Command []string `json:"command"`
	// Its standard output.
	Output string `json:"output"`
}

// One run of a container, as `kubectl logs` selects it.
type ContainerRun struct {
	// The container's name.
	Name string `json:"name"`
	// Whether it is the run before the present one, as in a crash loop.
	Previous bool `json:"previous"`
}

// Kinds of one API group that one rule judges.
type CoveredKinds struct {
	// What they are judged by.
	About string `json:"about"`
	// The API group. It is empty for the core group, and `*` stands for any text.
	Group string `json:"group"`
	// The kinds. `*` stands for any text.
	Kinds []string `json:"kinds"`
	// The rule, as a verdict names it.
	Rule string `json:"rule"`
}

// What becomes of a chart's `crds/`.
type CRDMode string

const (
	// Something else manages them. Helm does not install them, and no proof checks them.
	CRDModeSkip CRDMode = "skip"
	// An apply creates or upgrades them before Helm runs.
	CRDModeUpgrade CRDMode = "upgrade"
)

// The answer of a resource's `delete`.
type Deletion struct {
	// Whether something was in progress, and has been stopped.
	Stopped bool `json:"stopped"`
}

// How an AppConfig deployment stood when an apply ended.
type DeploymentOutcome string

const (
	// It has baked.
	DeploymentOutcomeComplete DeploymentOutcome = "complete"
	// It was rolled back or reverted, or is being rolled back.
	DeploymentOutcomeRolledBack DeploymentOutcome = "rolled-back"
	// A later deployment has taken its place.
	DeploymentOutcomeSuperseded DeploymentOutcome = "superseded"
	// It goes on. An apply never stops a deployment, and the next one follows it.
	DeploymentOutcomeInProgress DeploymentOutcome = "in-progress"
	// AppConfig did not answer the start, or no longer says how the deployment stands.
	DeploymentOutcomeUnknown DeploymentOutcome = "unknown"
)

// How a plan differs from what is there, and the actions that would close the gap.
type Diff struct {
	// Always `rollproof/v1`.
	APIVersion string `json:"apiVersion"`
	// The plan's `appConfig` entries in its order. They are in no wave.
	AppConfig []AppConfigChange `json:"appConfig,omitzero"`
	// Whether any action is `blocked`. Then none should be carried out.
	Blocked bool `json:"blocked"`
	// Whether a release or an `appConfig` entry differs from the plan, or there is an `unexpected` release.
	Changed bool `json:"changed"`
	// Whether any release has `drift`.
	Drifted bool `json:"drifted,omitzero"`
	// The plan's installationId.
	InstallationID string `json:"installationId"`
	// Always `Diff`.
	Kind string `json:"kind"`
	// The namespaces that were compared.
	Namespaces []string `json:"namespaces"`
	// The plan's hash.
	PlanHash string `json:"planHash"`
	// Whether any release has `refused`, so that the apply would fail.
	Refused bool `json:"refused,omitzero"`
	// The plan's releases in its order, and then the others by namespace and name.
	Releases []ReleaseDiff `json:"releases"`
	// One for each release outside the plan whose record could not be read in full.
	Warnings []Issue `json:"warnings,omitzero"`
	// The actions of one wave may run at once. A wave starts when the releases of those before it are ready.
	// Uninstalls come last, each before those of the releases that it depends on.
	Waves [][]Action `json:"waves"`
}

// What was changed in the objects of some releases or of a manifest since they were applied.
type Drift struct {
	// Whether any field that is no `warning` differs.
	Drifted bool `json:"drifted"`
	// The objects that differ.
	Resources []ResourceDrift `json:"resources"`
	// What could not be compared, and the exceptions that name nothing.
	Warnings []Issue `json:"warnings,omitzero"`
}

// Whole hours, minutes and seconds, in that order, such as `90s` or `1h30m`. Never zero.
type Duration string

// Why an operation could not be carried out. It never holds a value, a credential or an error body.
type Error struct {
	// What an apply had done by then.
	Actions []AppliedAction `json:"actions,omitzero"`
	// What to store of a deployment that a failed `reconcile` had started or found.
	Attributes *AppConfigAttributes `json:"attributes,omitzero"`
	// What kind of thing went wrong.
	Code ErrorCode `json:"code"`
	// What to do about it.
	Help string `json:"help,omitzero"`
	// One line for a person.
	Message string `json:"message"`
	// What an apply had not begun.
	NotStarted []NotStarted `json:"notStarted,omitzero"`
	// Where: a path into the input, such as `spec.releases[0].name`, or an API path.
	Path string `json:"path,omitzero"`
	// Every problem found in a document, each with its place.
	Problems []Problem `json:"problems,omitzero"`
	// How things stood when an apply or a resource's operation failed. Its `waitedMs` and `lastError` tell of the
	// wait.
	Proof *Proof `json:"proof,omitzero"`

	cause error
}

// What kind of thing went wrong. The same in every host.
type ErrorCode string

const (
	// A document or an argument could not be read, or has the wrong shape.
	ErrInvalidInput ErrorCode = "invalid-input"
	// The spec, or a values file or flag that it names, is wrong.
	ErrInvalidSpec ErrorCode = "invalid-spec"
	// The expectation is empty or wrong.
	ErrInvalidExpectation ErrorCode = "invalid-expectation"
	// A health rule does not compile.
	ErrInvalidRule ErrorCode = "invalid-rule"
	// A Helm release record is corrupt.
	ErrInvalidReleaseRecord ErrorCode = "invalid-release-record"
	// A checkpoint is corrupt, or comes from a later version.
	ErrInvalidCheckpoint ErrorCode = "invalid-checkpoint"
	// A file that the spec names was not supplied.
	ErrMissingFile ErrorCode = "missing-file"
	// The input is past one of the stated limits.
	ErrLimitExceeded ErrorCode = "limit-exceeded"
	// The server answered 401.
	ErrUnauthorized ErrorCode = "unauthorized"
	// The server answered 403.
	ErrForbidden ErrorCode = "forbidden"
	// The cluster is not the one that `clusterUid` names.
	ErrWrongCluster ErrorCode = "wrong-cluster"
	// The server answered 429.
	ErrThrottled ErrorCode = "throttled"
	// The server answered 5xx.
	ErrServerError ErrorCode = "server-error"
	// The server answered with a status or a body that makes no sense for the request.
	ErrUnexpectedReply ErrorCode = "unexpected-reply"
	// A request was not answered within its bound.
	ErrTimeout ErrorCode = "timeout"
	// The network failed, or a body was cut short.
	ErrTransport ErrorCode = "transport"
	// The host could not get credentials.
	ErrCredentials ErrorCode = "credentials"
	// The host cannot perform this kind of request.
	ErrUnsupported ErrorCode = "unsupported"
	// A host callback threw, or returned something of the wrong shape.
	ErrHost ErrorCode = "host"
	// A resource operation waited, and the outcome was not `ready`.
	ErrNotReady ErrorCode = "not-ready"
	// An AppConfig deployment was rolled back or reverted.
	ErrRolledBack ErrorCode = "rolled-back"
	// An AppConfig deployment is baking, and `delete` was not allowed to revert it.
	ErrDeploymentBaking ErrorCode = "deployment-baking"
	// AppConfig has no such application, environment, profile, version or strategy.
	ErrNotFound ErrorCode = "not-found"
	// AppConfig refused a request as bad.
	ErrRejected ErrorCode = "rejected"
	// A bug in rollproof itself.
	ErrInternal ErrorCode = "internal"
)

// What a proof checks. Make one from a plan, from names or from a manifest, or write it by hand.
type Expectation struct {
	// Issues that are to be only warnings.
	Allow []Allow `json:"allow,omitzero"`
	// Do not search for owned releases beyond those expected, as between the waves of an apply.
	AllowUnexpected bool `json:"allowUnexpected,omitzero"`
	// Configuration versions that must be deployed in AWS AppConfig.
	AppConfig []AppConfigDeployment `json:"appConfig,omitzero"`
	// Backup conditions that the host must confirm.
	BackupPrerequisites []string `json:"backupPrerequisites,omitzero"`
	// Markers that the host must confirm.
	BootstrapMarkers []string `json:"bootstrapMarkers,omitzero"`
	// The uid that the cluster's `kube-system` namespace must have.
	ClusterUID string `json:"clusterUid,omitzero"`
	// The kubeconfig's context that the cluster must be reached by.
	Context string `json:"context,omitzero"`
	// Objects that were deleted. None of them may still be terminating.
	DeletedObjects []ManifestObject `json:"deletedObjects,omitzero"`
	// The execution that each release must be stamped with.
	ExecutionID string `json:"executionId,omitzero"`
	// More namespaces to search for releases that the installation owns.
	ExtraNamespaces []string `json:"extraNamespaces,omitzero"`
	// Give up once a resource has been degraded for this long, unless an option says otherwise.
	FailAfter Duration `json:"failAfter,omitzero"`
	// The installation whose stamp each release must carry. Its other releases are `unexpected`.
	InstallationID string `json:"installationId,omitzero"`
	// The longest pause between two polls, unless an option says otherwise.
	Interval Duration `json:"interval,omitzero"`
	// The objects of a manifest, which must be ready and run its images.
	ManifestObjects []ManifestObject `json:"manifestObjects,omitzero"`
	// The namespace of whatever names none.
	Namespace string `json:"namespace,omitzero"`
	// Exceptions for single resources.
	Overrides []Override `json:"overrides,omitzero"`
	// It is only a part of a plan, as between the waves of an apply, so an override may name what it lacks.
	Partial bool `json:"partial,omitzero"`
	// The plan that a release must be stamped with, where either side has no release hash.
	PlanHash string `json:"planHash,omitzero"`
	// Helm releases that must be deployed, with every object of their manifests ready.
	Releases []ExpectedRelease `json:"releases,omitzero"`
	// Health rules that replace the built-in ones for their kinds.
	Rules []Rule `json:"rules,omitzero"`
	// Checks that the host runs once everything else is ready.
	SmokeChecks []string `json:"smokeChecks,omitzero"`
	// Everything must stay ready for this long, unless an option says otherwise.
	StableFor Duration `json:"stableFor,omitzero"`
	// How long to wait in all, unless an option says otherwise.
	Timeout Duration `json:"timeout,omitzero"`
	// The key of the values that holds stamps. The default is `rollproof`.
	ValuesPrefix string `json:"valuesPrefix,omitzero"`
	// Named objects of any kind that must be ready.
	Workloads []WorkloadCheck `json:"workloads,omitzero"`
}

// One Helm release, and what its current record must say.
type ExpectedRelease struct {
	// The chart's name.
	Chart string `json:"chart,omitzero"`
	// `chart` is only what the chart's address suggests. Another name is a warning if `releaseHash` matches.
	ChartIsGuessed bool `json:"chartIsGuessed,omitzero"`
	// What becomes of the chart's `crds/`. By default they are proved.
	CRDs CRDMode `json:"crds,omitzero"`
	// The execution that it must be stamped with.
	ExecutionID string `json:"executionId,omitzero"`
	// The paths that `valuesDigest` leaves out: those that secrets fill.
	IgnorePaths []string `json:"ignorePaths,omitzero"`
	// The revision in which each of its Jobs with a TTL was seen to succeed, so that they may be gone.
	JobsSucceededIn *int `json:"jobsSucceededIn,omitzero"`
	// The least revision.
	MinRevision *int `json:"minRevision,omitzero"`
	// The release's name.
	Name string `json:"name"`
	// Its namespace, if it is not the default one.
	Namespace string `json:"namespace,omitzero"`
	// The release hash that it must be stamped with.
	ReleaseHash string `json:"releaseHash,omitzero"`
	// The definitions of its subcharts, which its record lacks. A plan fills this in.
	SubchartCRDs []ChartCRD `json:"subchartCrds,omitzero"`
	// Do not check its stamps, because another tool installs it.
	Unstamped bool `json:"unstamped,omitzero"`
	// The digest of its values, less stamps and `ignorePaths`.
	ValuesDigest string `json:"valuesDigest,omitzero"`
	// The chart's exact version.
	Version string `json:"version,omitzero"`
}

// What happened to a field of an object.
type FieldChange string

const (
	// The manifest lacks it.
	FieldChangeAdded FieldChange = "added"
	// It has another value than in the manifest.
	FieldChangeChanged FieldChange = "changed"
	// The live object lacks it.
	FieldChangeRemoved FieldChange = "removed"
)

// One field of an object that differs.
type FieldDiff struct {
	// What happens to it.
	Change ValueChange `json:"change"`
	// The new manifest's value, with `showValues`.
	New json.RawMessage `json:"new,omitzero"`
	// The installed manifest's value, with `showValues`.
	Old json.RawMessage `json:"old,omitzero"`
	// Such as `spec.template.spec.containers[name=app].image`.
	Path string `json:"path"`
	// Whether it is a Secret's, or a side of it is hidden since that may be made from a secret.
	Secret bool `json:"secret,omitzero"`
}

// One field that differs from the manifest.
type FieldDrift struct {
	// What happened to it.
	Change FieldChange `json:"change"`
	// The field manager that wrote it. Kubernetes records none for a removal.
	Manager string `json:"manager,omitzero"`
	// Such as `spec.template.spec.containers[name=app].image`, or `.` for the whole object.
	Path string `json:"path"`
	// When that manager last wrote to the object, in RFC 3339.
	Time string `json:"time,omitzero"`
	// It does not count as drift: it was added, a controller changed it, it could not be read, or it is allowed.
	Warning bool `json:"warning,omitzero"`
}

// What to store of a gate, and to give back unchanged. It holds no credential, value or trigger.
type GateAttributes struct {
	// The keys of the resources that were checked.
	CheckKeys []string `json:"checkKeys,omitzero"`
	// The uid of the `kube-system` namespace of the cluster in which the gate passed.
	ClusterUID string `json:"clusterUid,omitzero"`
	// Covers the expectation and the triggers with which it passed.
	Hash string `json:"hash"`
	// Whether all was ready at the last read.
	Ready bool `json:"ready"`
	// The version of this format.
	SchemaVersion int `json:"schemaVersion"`
}

// The answer of a gate's `read`.
type GateReading struct {
	// The saved attributes with `ready` brought up to date. Absent if none were saved.
	Attributes *GateAttributes `json:"attributes,omitzero"`
	// What was found, if anything was read.
	Proof *Proof `json:"proof,omitzero"`
}

// The answer of a gate's `reconcile`.
type GateResult struct {
	// What to store.
	Attributes GateAttributes `json:"attributes"`
	// The proof, which is `ready`.
	Proof Proof `json:"proof"`
}

// The result of `health`.
type Health struct {
	// One for each object of the input, in order.
	Verdicts []Verdict `json:"verdicts"`
}

// One run of Helm 3 or 4, to be started without a shell.
type HelmCommand struct {
	// The arguments. A host may add its own after them, such as `--kube-context`.
	Args []string `json:"args"`
	// What to write to Helm's standard input. It holds the secret values, so never log or store it.
	Stdin string `json:"stdin"`
}

// Where Helm keeps its release records, as `HELM_DRIVER` says.
type HelmDriver string

const (
	// In Secrets.
	HelmDriverSecret HelmDriver = "secret"
	// In ConfigMaps.
	HelmDriverConfigmap HelmDriver = "configmap"
)

// A spec that was written for you. No part of it holds a value that may be a secret.
type InitResult struct {
	// The values that were left out, and the variables that the spec reads them from.
	Secrets []WithheldValue `json:"secrets"`
	// The spec, in YAML. Its paths are relative to the current folder.
	Spec string `json:"spec"`
	// What did not carry over, or is left to fill in. The spec repeats them as comments.
	Warnings []Problem `json:"warnings"`
}

// One thing that keeps a proof from `ready`, or one of its warnings.
type Issue struct {
	// What kind of thing it is.
	Code IssueCode `json:"code"`
	// What is wrong.
	Message string `json:"message"`
	// What to do next.
	Remediation string `json:"remediation"`
	// The key of the resource that it is about.
	Resource string `json:"resource,omitzero"`
}

// What kind of thing keeps a proof from `ready`.
type IssueCode string

const (
	// Something expected is not there.
	IssueCodeMissing IssueCode = "missing"
	// Something is there that the plan lacks.
	IssueCodeUnexpected IssueCode = "unexpected"
	// A resource is there and is not ready.
	IssueCodeNotReady IssueCode = "not-ready"
	// A release is stamped with another plan.
	IssueCodePlanMismatch IssueCode = "plan-mismatch"
	// A release is stamped with another execution.
	IssueCodeExecutionMismatch IssueCode = "execution-mismatch"
	// A release has another chart or version.
	IssueCodeChartMismatch IssueCode = "chart-mismatch"
	// A release has other values.
	IssueCodeValuesMismatch IssueCode = "values-mismatch"
	// It is another installation's, another cluster, or another object of the same name.
	IssueCodeIdentityMismatch IssueCode = "identity-mismatch"
	// A workload runs another image.
	IssueCodeArtifactMismatch IssueCode = "artifact-mismatch"
	// A workload or a release is at another rollout, revision or generation.
	IssueCodeRolloutMismatch IssueCode = "rollout-mismatch"
	// A Service has no ready endpoint.
	IssueCodeNoEndpoints IssueCode = "no-endpoints"
	// A marker, smoke check or backup prerequisite failed or was not answered.
	IssueCodeProbeFailed IssueCode = "probe-failed"
	// The cluster could not be observed.
	IssueCodeUnavailable IssueCode = "unavailable"
	// An object differs from its release's manifest.
	IssueCodeDrift IssueCode = "drift"
	// Pods run on the earlier contents of a ConfigMap or a Secret.
	IssueCodeStaleConfig IssueCode = "stale-config"
	// The cluster's CustomResourceDefinition is older than the chart's.
	IssueCodeCRDOutdated IssueCode = "crd-outdated"
	// An override or an `allow` names no resource. It is only ever a warning.
	IssueCodeUnmatched IssueCode = "unmatched"
	// The record of a Helm release that is not expected could not be read in full. It is only ever a warning.
	IssueCodeUnreadableRecord IssueCode = "unreadable-record"
	// Logs were asked for, and a container's could not be read or masked. It is only ever a warning.
	IssueCodeLogUnavailable IssueCode = "log-unavailable"
)

// One thing that was read to make an observation, so that "none" can be told from "not read".
type Listed struct {
	// The kind's group and version.
	APIVersion string `json:"apiVersion"`
	// Only the objects with these fields were read.
	FieldSelector string `json:"fieldSelector,omitzero"`
	// The kind.
	Kind string `json:"kind"`
	// Only the objects with these labels were read.
	LabelSelector string `json:"labelSelector,omitzero"`
	// Only the object of this name was read.
	Name string `json:"name,omitzero"`
	// The namespace. Without it, every namespace was read.
	Namespace string `json:"namespace,omitzero"`
}

// One object of a manifest.
type ManifestObject struct {
	// Its group and version.
	APIVersion string `json:"apiVersion"`
	// It is a Job that is deleted some time after it finishes.
	Expires bool `json:"expires,omitzero"`
	// It has only a `generateName`, which `name` gives with a `*` after it. The newest such object is judged.
	GeneratedName bool `json:"generatedName,omitzero"`
	// It is a Helm hook, and is skipped.
	Hook bool `json:"hook,omitzero"`
	// The images that it must run.
	Images []string `json:"images,omitzero"`
	// Its images could not be read from the manifest, so it is `unknown` unless they are ignored.
	ImagesUnreadable bool `json:"imagesUnreadable,omitzero"`
	// Its kind.
	Kind string `json:"kind"`
	// Its name.
	Name string `json:"name"`
	// Its namespace, if the manifest writes one.
	Namespace string `json:"namespace,omitzero"`
	// It is annotated `rollproof/skip`.
	Skip bool `json:"skip,omitzero"`
	// The manifest declares it idle, so it passes while it is `suspended` with this reason.
	Suspension string `json:"suspension,omitzero"`
	// The containers whose images an OpenShift trigger sets, which are left out of the comparison.
	TriggeredContainers []string `json:"triggeredContainers,omitzero"`
}

// A release or an AppConfig entry that an apply left as it was.
type NotStarted struct {
	// What was to be done. Absent if the apply ended before it knew.
	Action AppliedKind `json:"action,omitzero"`
	// Why not, as a sentence.
	Message string `json:"message"`
	// Its name.
	Name string `json:"name"`
	// The release's namespace.
	Namespace string `json:"namespace,omitzero"`
}

// How one object of a release's manifest changes.
type ObjectDiff struct {
	// What happens to it.
	Change ValueChange `json:"change"`
	// The fields that differ. An object that is added lists its own only with `showValues`.
	Fields []FieldDiff `json:"fields"`
	// Whether it is a Helm hook.
	Hook bool `json:"hook,omitzero"`
	// Its key, as in a proof.
	Key string `json:"key"`
}

// What a host saw. Give `objects`, or else the summary form's `workloads`.
type Observation struct {
	// For each name under `appConfig`, the deployments of its environment as AWS gives them.
	AppConfig map[string][]ObservedDeployment `json:"appConfig,omitzero"`
	// Whether each backup prerequisite holds.
	BackupPrerequisites map[string]bool `json:"backupPrerequisites,omitzero"`
	// The markers that are set.
	BootstrapMarkers []string `json:"bootstrapMarkers,omitzero"`
	// The uid of the cluster's `kube-system` namespace, if that is not among `objects`.
	ClusterUID string `json:"clusterUid,omitzero"`
	// Summary form: how many ready addresses each Service has.
	EndpointReadyAddresses map[string]int `json:"endpointReadyAddresses,omitzero"`
	// Summary form: the execution that put it there.
	ExecutionID string `json:"executionId,omitzero"`
	// Summary form: the installation that was observed.
	InstallationID string `json:"installationId,omitzero"`
	// What was read to get `objects`. Without it, a kind counts as read in a namespace that has an object of it.
	Listed []Listed `json:"listed,omitzero"`
	// The namespace that was observed.
	Namespace string `json:"namespace,omitzero"`
	// Raw Kubernetes objects, Helm's release records among them.
	Objects []any `json:"objects,omitzero"`
	// Summary form: the plan that is in effect.
	PlanHash string `json:"planHash,omitzero"`
	// Summary form: the names of the Services.
	Services []string `json:"services,omitzero"`
	// Whether each smoke check passed.
	SmokeChecks map[string]bool `json:"smokeChecks,omitzero"`
	// Summary form: every Deployment, StatefulSet and Job of the installation.
	Workloads []SummaryWorkload `json:"workloads,omitzero"`
}

type ObservedActionInvocation struct {
	ErrorCode    string `json:"ErrorCode,omitzero"`
	ErrorMessage string `json:"ErrorMessage,omitzero"`
}

// The output of AppConfig's GetDeployment, or an item of ListDeployments. Other fields are ignored.
type ObservedDeployment struct {
	// The profile's name.
	ConfigurationName           string `json:"ConfigurationName,omitzero"`
	ConfigurationProfileID      string `json:"ConfigurationProfileId,omitzero"`
	ConfigurationVersion        string `json:"ConfigurationVersion,omitzero"`
	DeploymentDurationInMinutes *int   `json:"DeploymentDurationInMinutes,omitzero"`
	// From 1, and 0 where AWS left it out.
	DeploymentNumber     int    `json:"DeploymentNumber"`
	DeploymentStrategyID string `json:"DeploymentStrategyId,omitzero"`
	Description          string `json:"Description,omitzero"`
	// Newest first.
	EventLog               []ObservedDeploymentEvent `json:"EventLog,omitzero"`
	FinalBakeTimeInMinutes *int                      `json:"FinalBakeTimeInMinutes,omitzero"`
	PercentageComplete     *float64                  `json:"PercentageComplete,omitzero"`
	StartedAt              json.RawMessage           `json:"StartedAt,omitzero"`
	State                  string                    `json:"State,omitzero"`
	VersionLabel           string                    `json:"VersionLabel,omitzero"`
}

type ObservedDeploymentEvent struct {
	ActionInvocations []ObservedActionInvocation `json:"ActionInvocations,omitzero"`
	Description       string                     `json:"Description,omitzero"`
	EventType         string                     `json:"EventType,omitzero"`
	TriggeredBy       string                     `json:"TriggeredBy,omitzero"`
}

// How a poll or a wait ended.
type Outcome string

const (
	// All that was expected is in effect.
	OutcomeReady Outcome = "ready"
	// Something is not ready, or waits for a person.
	OutcomeNotReady Outcome = "not-ready"
	// Something has failed, or stayed degraded past `failAfter`.
	OutcomeFailed Outcome = "failed"
	// The time ran out.
	OutcomeTimedOut Outcome = "timed-out"
	// What was expected arrived, and a newer change replaced it.
	OutcomeSuperseded Outcome = "superseded"
	// The cluster could not be observed.
	OutcomeUnavailable Outcome = "unavailable"
)

// An exception for one resource.
type Override struct {
	// Let it pass while it is `suspended`.
	AllowSuspended bool `json:"allowSuspended,omitzero"`
	// Let it run other images than its manifest's, as when a webhook rewrites them.
	IgnoreImages bool `json:"ignoreImages,omitzero"`
	// The kind, spelt in any way that kubectl takes, or `Release`.
	Kind string `json:"kind"`
	// The resource's name.
	Name string `json:"name"`
	// The namespace. Without it, the override holds in every namespace.
	Namespace string `json:"namespace,omitzero"`
	// Do not wait for it. The proof still lists it.
	Skip bool `json:"skip,omitzero"`
	// How long to wait for it, in place of the whole wait's timeout.
	Timeout Duration `json:"timeout,omitzero"`
}

// A compiled spec. It holds every value but the secret ones, so store it as you would a values file.
type Plan struct {
	// Always `rollproof/v1`.
	APIVersion string `json:"apiVersion"`
	// Configuration versions that must be deployed in AWS AppConfig.
	AppConfig []AppConfigDeployment `json:"appConfig,omitzero"`
	// The uid that the cluster's `kube-system` namespace must have.
	ClusterUID string `json:"clusterUid,omitzero"`
	// The folder in which secrets' commands run, from the host's current folder.
	CommandDir string `json:"commandDir,omitzero"`
	// The kubeconfig's context that must be used. It enters no hash.
	Context string `json:"context,omitzero"`
	// The entry of the spec's `environments` that was chosen. It enters no hash.
	Environment string `json:"environment,omitzero"`
	// The run that this plan's stamps name. It enters no hash.
	ExecutionID string `json:"executionId,omitzero"`
	// More namespaces to search for releases that the installation owns.
	ExtraNamespaces []string `json:"extraNamespaces,omitzero"`
	// Covers the installationId, `clusterUid`, the releases' hashes, their `needs` and `appConfig`.
	Hash string `json:"hash"`
	// The spec's `metadata.name`.
	InstallationID string `json:"installationId"`
	// Always `Plan`.
	Kind string `json:"kind"`
	// The spec's namespace, or else that of its first release.
	Namespace string `json:"namespace"`
	// What must hold besides the releases, and how long to wait.
	Readiness Readiness `json:"readiness"`
	// The releases, in the spec's order.
	Releases []PlannedRelease `json:"releases"`
	// The key that holds platform values and stamps.
	ValuesPrefix string `json:"valuesPrefix"`
	// Where Helm will read the spec otherwise than its author may expect.
	Warnings []Problem `json:"warnings,omitzero"`
}

// A file that `helmArgs` name.
type PlanFile struct {
	// Its text, which holds values but no secret ones.
	Content string `json:"content"`
	// Its name inside the out folder. It has no folder part.
	Name string `json:"name"`
}

// Something that the host must read for `plan`.
type PlanInput struct {
	// What is expected there.
	Kind PlanInputKind `json:"kind"`
	// The path, relative to the spec's folder unless it is absolute.
	Path string `json:"path"`
}

// What is expected at an input's path.
type PlanInputKind string

const (
	// One file. Hand it over under `path`.
	PlanInputKindValuesFile PlanInputKind = "valuesFile"
	// An archive, to hand over under `path`, or a folder: hand over each file in it, following links, under `path`,
	// a slash, and its path inside the folder.
	PlanInputKindChart PlanInputKind = "chart"
)

// One Helm release of a plan.
type PlannedRelease struct {
	// The chart, as the spec names it.
	Chart string `json:"chart"`
	// The digest of a local chart's files.
	ChartDigest string `json:"chartDigest,omitzero"`
	// The chart's name as Helm will record it, or else as its address suggests. Absent only for a local chart that
	// was not read.
	ChartName string `json:"chartName,omitzero"`
	// Whether the spec gives `chartName`.
	ChartNameIsGiven bool `json:"chartNameIsGiven,omitzero"`
	// Where Helm finds a local chart, from the host's current folder.
	ChartPath string `json:"chartPath,omitzero"`
	// What becomes of the chart's `crds/`. It enters no hash.
	CRDs CRDMode `json:"crds,omitzero"`
	// Whether Helm creates the namespace.
	CreateNamespace bool `json:"createNamespace,omitzero"`
	// Whether the same hash may install another chart tomorrow. Such a release is never `unchanged`.
	Floats bool `json:"floats,omitzero"`
	// Covers the name, namespace, chart, repo, version, secret paths and values.
	Hash string `json:"hash"`
	// Arguments for Helm 3 or 4, to run from the host's current folder once the plan's files are written to the out
	// folder. Of secrets, they carry only the `secretValues` that are files.
	HelmArgs []string `json:"helmArgs"`
	// Helm's `--timeout`.
	HelmTimeout Duration `json:"helmTimeout,omitzero"`
	// Whether Helm gets `--wait`. It enters no hash.
	HelmWait bool `json:"helmWait,omitzero"`
	// The digits of each number in `values` that Helm holds as an integer and not as a float, by path.
	Integers map[string]string `json:"integers,omitzero"`
	// The Helm release labels that carry the stamps. An empty one clears that of the last revision.
	Labels map[string]string `json:"labels,omitzero"`
	// The release's name.
	Name string `json:"name"`
	// Its namespace.
	Namespace string `json:"namespace"`
	// More release labels, which remember the installation's namespaces. They enter no hash.
	NamespaceLabels map[string]string `json:"namespaceLabels,omitzero"`
	// The releases that must be ready first, each as `name` or `namespace/name`.
	Needs []string `json:"needs,omitzero"`
	// The chart's version as Helm will record it, where that is known.
	PinnedVersion string `json:"pinnedVersion,omitzero"`
	// What the platform sections compile to, by path, before the release's own values are laid over them.
	PlatformValues map[string]string `json:"platformValues,omitzero"`
	// What Helm would record of a local chart. It enters no hash.
	RecordedChart *RecordedChart `json:"recordedChart,omitzero"`
	// The URL of the chart's repository.
	Repo string `json:"repo,omitzero"`
	// The paths that secrets fill, and where each comes from.
	SecretValues []SecretValue `json:"secretValues,omitzero"`
	// The files of secret values, each with the paths that it fills.
	SecretValuesFiles []SecretValuesFile `json:"secretValuesFiles,omitzero"`
	// Where the stamps go.
	Stamp StampMode `json:"stamp"`
	// The definitions in the `crds/` of a local chart's enabled subcharts, which a release's record lacks.
	SubchartCRDs []ChartCRD `json:"subchartCrds,omitzero"`
	// What Helm will store as the release's `config`, less the secret values.
	Values map[string]json.RawMessage `json:"values"`
	// The digest of `values` less stamps and secret paths, which a proof compares with the release's `config`.
	ValuesDigest string `json:"valuesDigest"`
	// The version or range that the spec asks for, or else a local chart's own.
	Version string `json:"version,omitzero"`
}

// Something that was refused or could not be checked, in rollproof's own words. The server's can quote values.
type PreviewFinding struct {
	// Why, as a sentence.
	Message string `json:"message"`
	// Why, as a short CamelCase token.
	Reason string `json:"reason"`
	// What to do next.
	Remediation string `json:"remediation"`
	// The key of the object that it is about. Absent if it is about the whole release.
	Resource string `json:"resource,omitzero"`
}

// Which list of the expectation a probe comes from.
type ProbeKind string

const (
	// One of `bootstrapMarkers`.
	ProbeKindBootstrapMarker ProbeKind = "bootstrapMarker"
	// One of `smokeChecks`.
	ProbeKindSmokeCheck ProbeKind = "smokeCheck"
	// One of `backupPrerequisites`.
	ProbeKindBackupPrerequisite ProbeKind = "backupPrerequisite"
)

// What the host said of one probe.
type ProbeResult struct {
	// Its name.
	Name string `json:"name"`
	// Whether it passed. Absent if it was not run or not answered.
	Passed *bool `json:"passed,omitzero"`
	// Which list it comes from.
	Probe ProbeKind `json:"probe"`
}

// One located finding in a document: an error's problem, or a plan's warning.
type Problem struct {
	// The column in characters, from 1.
	Column *int `json:"column,omitzero"`
	// The file, as the spec names it. Absent for the document that was passed in.
	File string `json:"file,omitzero"`
	// What to do about it.
	Help string `json:"help,omitzero"`
	// The line, from 1.
	Line *int `json:"line,omitzero"`
	// One line for a person.
	Message string `json:"message"`
	// The path into the document.
	Path string `json:"path,omitzero"`
}

// A starting point for the platform sections.
type Profile string

const (
	// One replica, no backups, and short waits.
	ProfileDevelopment Profile = "development"
	// Several replicas, backups, a closed network, and a rollout that must stay ready for a while.
	ProfileProduction Profile = "production"
	// As `production`, with a dedicated tenant, managed keys, an audit log and long retention.
	ProfileRegulated Profile = "regulated"
)

// One change during a wait.
type Progress struct {
	// The time since the wait began, in milliseconds.
	ElapsedMs int64 `json:"elapsedMs"`
	// Why, as a sentence of rollproof's own.
	Message string `json:"message"`
	// Why, as a short CamelCase token.
	Reason string `json:"reason"`
	// The key of the resource that changed. Absent for news of the wait itself, such as a retry.
	Resource string `json:"resource,omitzero"`
	// The resource's new state.
	State State `json:"state,omitzero"`
}

// Whether what was expected is running, and if not, why. It holds no value, credential or Secret data.
type Proof struct {
	// Always `rollproof/v1`.
	APIVersion string `json:"apiVersion"`
	// Why the outcome is `unavailable`.
	Error *Error `json:"error,omitzero"`
	// The expected execution.
	ExecutionID string `json:"executionId,omitzero"`
	// The expected installation.
	InstallationID string `json:"installationId,omitzero"`
	// Everything that keeps the outcome from being `ready`.
	Issues []Issue `json:"issues"`
	// Always `Proof`.
	Kind string `json:"kind"`
	// The last error that was retried or kept a cause from being read, if the outcome is not `ready`.
	LastError *Error `json:"lastError,omitzero"`
	// The namespaces that were searched.
	Namespaces []string `json:"namespaces"`
	// How the poll or the wait ended.
	Outcome Outcome `json:"outcome"`
	// The expected plan.
	PlanHash string `json:"planHash,omitzero"`
	// The markers, smoke checks and backup prerequisites.
	Probes []ProbeResult `json:"probes,omitzero"`
	// Whether the outcome is `ready`.
	Ready bool `json:"ready"`
	// Each release followed by its objects, then the other objects, then unexpected releases.
	Resources []Resource `json:"resources"`
	// How long a wait took, in milliseconds.
	WaitedMs *int64 `json:"waitedMs,omitzero"`
	// What is worth knowing and does not change the outcome, such as an issue that `allow` covers.
	Warnings []Issue `json:"warnings,omitzero"`
}

// What must hold besides the releases, and how long to wait. None of it enters a hash.
type Readiness struct {
	// Issues that are to be only warnings.
	Allow []Allow `json:"allow,omitzero"`
	// Backup conditions that the host must confirm.
	BackupPrerequisites []string `json:"backupPrerequisites,omitzero"`
	// Markers that the host must confirm.
	BootstrapMarkers []string `json:"bootstrapMarkers,omitzero"`
	// Objects outside the releases that must be ready too.
	Checks []WorkloadCheck `json:"checks,omitzero"`
	// Give up once a resource has been degraded for this long.
	FailAfter Duration `json:"failAfter,omitzero"`
	// The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is checked
	// instead.
	Interval Duration `json:"interval,omitzero"`
	// Exceptions for single resources.
	Overrides []Override `json:"overrides,omitzero"`
	// Health rules that replace the built-in ones for their kinds.
	Rules []Rule `json:"rules,omitzero"`
	// Checks that the host runs once everything else is ready.
	SmokeChecks []string `json:"smokeChecks,omitzero"`
	// Everything must stay ready for this long.
	StableFor Duration `json:"stableFor,omitzero"`
	// How long to wait in all. The default is `10m`.
	Timeout Duration `json:"timeout,omitzero"`
}

// What Helm's record of a release would keep of a local chart. It tells whether a release without stamps has it.
type RecordedChart struct {
	// A digest of its templates, other files, default values and `appVersion`.
	Digest string `json:"digest"`
	// The keys of its subcharts' values. The digest leaves those out, since Helm rewrites them.
	Subcharts []string `json:"subcharts,omitzero"`
}

// The current revision of one Helm release.
type Release struct {
	// The chart's name.
	Chart string `json:"chart,omitzero"`
	// The execution that it is stamped with.
	ExecutionID string `json:"executionId,omitzero"`
	// The installation that it is stamped with.
	InstallationID string `json:"installationId,omitzero"`
	// The release's name.
	Name string `json:"name"`
	// Its namespace.
	Namespace string `json:"namespace"`
	// Whether the given installation owns it. Absent if none was given, or if its stamps could not be read.
	Owned *bool `json:"owned,omitzero"`
	// The plan that it is stamped with.
	PlanHash string `json:"planHash,omitzero"`
	// The release hash that it is stamped with.
	ReleaseHash string `json:"releaseHash,omitzero"`
	// Its current revision.
	Revision int `json:"revision"`
	// Helm's word for it, such as `deployed`, which says nothing about health.
	Status string `json:"status"`
	// The chart's version.
	Version string `json:"version,omitzero"`
}

// How one release differs.
type ReleaseDiff struct {
	// Why its action cannot be carried out.
	Blocked *Blocked `json:"blocked,omitzero"`
	// What kind of difference there is.
	Change Change `json:"change"`
	// The CRDs that `crds: upgrade` applies before Helm runs.
	CRDs []string `json:"crds,omitzero"`
	// Its objects that differ from the installed manifest. The option `repair` restores them.
	Drift []ResourceDrift `json:"drift,omitzero"`
	// The release's name.
	Name string `json:"name"`
	// Its namespace.
	Namespace string `json:"namespace"`
	// With the option `objects`: those that its action changes. Absent if it is blocked, or does not render.
	Objects []ObjectDiff `json:"objects,omitzero"`
	// The installationId in its stamps.
	Owner string `json:"owner,omitzero"`
	// Why, in a sentence each. For an `unchanged` release, what could not be compared.
	Reasons []string `json:"reasons,omitzero"`
	// Why its action would fail.
	Refused []PreviewFinding `json:"refused,omitzero"`
	// The fields that differ each time that the chart is rendered. They are not in `objects`.
	Regenerated []ObjectDiff `json:"regenerated,omitzero"`
	// The fields that change only because a template prints a stamp. They are not in `objects`.
	Restamped []ObjectDiff `json:"restamped,omitzero"`
	// The revision that is installed.
	Revision *int `json:"revision,omitzero"`
	// What could not be checked, and so may fail all the same.
	Unchecked []PreviewFinding `json:"unchecked,omitzero"`
	// The value paths that differ, in order. Stamps are never among them.
	Values []ValueDiff `json:"values,omitzero"`
}

// The result of `Installed::releases`.
type Releases struct {
	// By namespace and name, as `helm list --all` would give them.
	Releases []Release `json:"releases"`
	// One for each release whose record could not be read in full.
	Warnings []Issue `json:"warnings,omitzero"`
}

// The form that a report takes.
type ReportFormat string

const (
	// What the command line prints.
	ReportFormatText ReportFormat = "text"
	// GitHub's Markdown, for a job summary or a comment. It is never longer than 60,000 bytes.
	ReportFormatMarkdown ReportFormat = "markdown"
	// A Mermaid diagram, of a plan's `needs` or of an apply's timeline.
	ReportFormatMermaid ReportFormat = "mermaid"
	// Commands for GitHub Actions, which make an annotation of each issue.
	ReportFormatGithub ReportFormat = "github"
)

// One release or object of a proof.
type Resource struct {
	// The resource's group and version.
	APIVersion string `json:"apiVersion"`
	// What lies behind it, deepest first.
	Causes []Cause `json:"causes"`
	// The facts that were checked.
	Checks []Check `json:"checks"`
	// The container whose log tells more, if this is about a pod.
	Container *ContainerRun `json:"container,omitzero"`
	// The cluster's own words. Present only when messages were asked for.
	Detail string `json:"detail,omitzero"`
	// False for something that is there and should not be.
	Expected bool `json:"expected"`
	// `Kind/namespace/name` or `Kind/name`. A custom kind is `Kind.group`, and a Helm release is `Release`.
	Key string `json:"key"`
	// The resource's kind.
	Kind string `json:"kind"`
	// The last lines of that log. Present only when logs were asked for.
	Log []string `json:"log,omitzero"`
	// Why, as a sentence of rollproof's own.
	Message string `json:"message"`
	// The resource's name, if it has one.
	Name string `json:"name,omitzero"`
	// The resource's namespace, if it has one.
	Namespace string `json:"namespace,omitzero"`
	// Why, as a short CamelCase token.
	Reason string `json:"reason"`
	// The key of the release whose manifest holds it.
	Release string `json:"release,omitzero"`
	// A release's current revision.
	Revision *int `json:"revision,omitzero"`
	// Which rule gave it: `builtin`, `generic`, `bundled/GROUP`, `user`, `condition` or `require`.
	Rule string `json:"rule"`
	// It is a hook, or an override or annotation skips it, and it counts for nothing.
	Skipped bool `json:"skipped,omitzero"`
	// How it stands.
	State State `json:"state"`
}

// What an orchestrator should do with a resource.
type ResourceAction string

const (
	// Nothing: its dependants may go ahead.
	ResourceActionNoop ResourceAction = "noop"
	// Reconcile it.
	ResourceActionUpdate ResourceAction = "update"
	// Reconcile a new one, and delete the old.
	ResourceActionReplace ResourceAction = "replace"
)

// The answer of a resource's `diff`.
type ResourceDiff struct {
	// What to do.
	Action ResourceAction `json:"action"`
	// Why, as a sentence of rollproof's own.
	Message string `json:"message"`
	// Why, as a short CamelCase token.
	Reason string `json:"reason"`
}

// How one object differs from its manifest.
type ResourceDrift struct {
	// The fields that differ.
	Fields []FieldDrift `json:"fields"`
	// Its key, as in a proof.
	Key string `json:"key"`
	// The key of the release whose manifest holds it.
	Release string `json:"release,omitzero"`
	// How to restore it. Absent if every field is a `warning`.
	Remediation string `json:"remediation,omitzero"`
}

// How to judge one kind or a whole group, in CEL. Flux's `healthCheckExprs` entries can be pasted in.
type Rule struct {
	// The group and version of the kind. Only the group has to match.
	APIVersion string `json:"apiVersion"`
	// True when the object is ready.
	Current string `json:"current"`
	// True when something is wrong that may heal.
	Degraded string `json:"degraded,omitzero"`
	// True when the object has failed and needs a change.
	Failed string `json:"failed,omitzero"`
	// True when the object is on its way.
	InProgress string `json:"inProgress,omitzero"`
	// The kind. Without it, the rule is for each kind of the group that has no rule of its own.
	Kind string `json:"kind,omitzero"`
	// True when the object is paused on purpose.
	Suspended string `json:"suspended,omitzero"`
}

// The result of `rules`.
type RuleCatalog struct {
	// Built-in kinds, then bundled rules by group, and last the generic rules, which take all the rest.
	Rules []CoveredKinds `json:"rules"`
}

// What a plan's `secretValues` and `secretValuesFiles` name, as the host read it.
type SecretContents struct {
	// What commands printed.
	Commands []CommandOutput `json:"commands,omitzero"`
	// Environment variables, by name.
	Env map[string]string `json:"env,omitzero"`
	// The text of files, by the path that the plan gives.
	Files map[string]string `json:"files,omitzero"`
}

// A variable or a file to read, or a command to run. It has one of `env`, `file` and `command`.
type SecretSource struct {
	// A program and its arguments, to start without a shell, and only if the user has allowed commands.
	Command []string `json:"command,omitzero"`
	// The folder to run the command in, from the host's current folder.
	Dir string `json:"dir"`
	// The name of an environment variable.
	Env string `json:"env,omitzero"`
	// The path of a file, from the host's current folder.
	File string `json:"file,omitzero"`
	// Whether the spec cannot be planned without it. The others are needed only to diff and to apply.
	IsNeededToPlan bool `json:"isNeededToPlan"`
	// Whether it holds a whole values file, and not one value.
	IsValuesFile bool `json:"isValuesFile"`
	// The most that the command may print. Stop it once it has printed more.
	MaxBytes int `json:"maxBytes"`
	// How long the command may take.
	TimeoutMs int64 `json:"timeoutMs"`
}

// A string value that comes from the environment, a file or a command. Give one of `env`, `file` and `command`.
type SecretValue struct {
	// A program that prints it, and its arguments. If allowed, it runs in the spec's folder, with no shell.
	Command []string `json:"command,omitzero"`
	// The environment variable that holds it.
	Env string `json:"env,omitzero"`
	// The file that holds it, byte for byte. A spec names it relative to itself, and a plan as the host opens it.
	File string `json:"file,omitzero"`
	// Where it goes in the values, such as `db.password` or `users[0].token`.
	Path string `json:"path"`
}

// A values file, in YAML or JSON, all of whose values are secret. Give one of `env`, `file` and `command`.
type SecretValuesFile struct {
	// A program that prints it, and its arguments. If allowed, it runs in the spec's folder, with no shell.
	Command []string `json:"command,omitzero"`
	// The environment variable that holds its text.
	Env string `json:"env,omitzero"`
	// The file, unencrypted. A spec names it relative to itself, and a plan as the host opens it.
	File string `json:"file,omitzero"`
	// The paths that it fills, each with all below it. Without them, it must be read to make a plan.
	Paths []string `json:"paths,omitzero"`
}

// A support bundle: what was read, without secrets. As an observation, it gives the same verdicts again.
type Snapshot struct {
	// Always `rollproof/v1`.
	APIVersion string `json:"apiVersion"`
	// The AppConfig deployments that were observed, cut down to what a verdict reads.
	AppConfig map[string]json.RawMessage `json:"appConfig,omitzero"`
	// The backup prerequisites that were asked about.
	BackupPrerequisites map[string]bool `json:"backupPrerequisites,omitzero"`
	// The markers that were confirmed, if they were asked about.
	BootstrapMarkers []string `json:"bootstrapMarkers,omitzero"`
	// The cluster's uid, if it was read.
	ClusterUID string `json:"clusterUid,omitzero"`
	// What discovery said of the custom kinds among them.
	Discovery json.RawMessage `json:"discovery,omitzero"`
	// Always `Snapshot`.
	Kind string `json:"kind"`
	// What was read to get them.
	Listed []json.RawMessage `json:"listed"`
	// The default namespace of the targets.
	Namespace string `json:"namespace"`
	// The objects, cut down to what rules read. Helm's records are reduced to objects of kind `Release`.
	Objects []json.RawMessage `json:"objects"`
	// The smoke checks that were run.
	SmokeChecks map[string]bool `json:"smokeChecks,omitzero"`
}

// The JSON Schema of a spec.
type SpecSchema struct {
	// The SHA-256 of the schema as `rollproof schema` prints it, in hex.
	Hash string `json:"hash"`
	// The schema, in draft 7.
	Schema map[string]json.RawMessage `json:"schema"`
}

// Where the stamps that tie a release to its plan go.
type StampMode string

const (
	// Strings under the values prefix.
	StampModeValues StampMode = "values"
	// Labels of the Helm release, which suits charts with a strict schema.
	StampModeLabels StampMode = "labels"
	// Nowhere. The release is proved by its chart and values, and is never pruned.
	StampModeNone StampMode = "none"
)

// How one resource stands.
type State string

const (
	// The current spec is fully in effect.
	StateReady State = "ready"
	// On its way, with nothing known to be wrong.
	StateProgressing State = "progressing"
	// Something is wrong but may heal.
	StateDegraded State = "degraded"
	// Its controller has declared it failed, or it needs a change.
	StateFailed State = "failed"
	// Paused on purpose, or waiting for a person.
	StateSuspended State = "suspended"
	// Being deleted.
	StateTerminating State = "terminating"
	// Not there.
	StateMissing State = "missing"
	// Unreadable, or no rule can tell.
	StateUnknown State = "unknown"
)

// One Deployment, StatefulSet or Job, in counts.
type SummaryWorkload struct {
	// The image of its pod template, or that image's digest.
	ArtifactIdentity string `json:"artifactIdentity,omitzero"`
	// How many are available.
	AvailableReplicas *int `json:"availableReplicas,omitzero"`
	// A StatefulSet's current revision.
	CurrentRevision string `json:"currentRevision,omitzero"`
	// How many replicas it asks for.
	DesiredReplicas *int `json:"desiredReplicas,omitzero"`
	// How many of a Job's pods failed.
	Failed *int `json:"failed,omitzero"`
	// Its `metadata.generation`.
	Generation int64 `json:"generation"`
	// `Deployment`, `StatefulSet` or `Job`.
	Kind string `json:"kind"`
	// Its name.
	Name string `json:"name"`
	// The generation that its controller has seen.
	ObservedGeneration *int64 `json:"observedGeneration,omitzero"`
	// How many are ready.
	ReadyReplicas *int `json:"readyReplicas,omitzero"`
	// Its pod template's annotation `rollproof/rollout-identity`.
	RolloutIdentity string `json:"rolloutIdentity,omitzero"`
	// How many of a Job's pods succeeded.
	Succeeded *int `json:"succeeded,omitzero"`
	// How many pods it has in all. Without it, a workload that may have old pods is `unknown`.
	TotalReplicas *int `json:"totalReplicas,omitzero"`
	// A StatefulSet's update revision.
	UpdateRevision string `json:"updateRevision,omitzero"`
	// How many run the present template.
	UpdatedReplicas *int `json:"updatedReplicas,omitzero"`
}

// One turn of an apply. Times are in milliseconds since the apply began.
type TimelineEntry struct {
	// When it was ready, or was given up. Absent if the apply ended first.
	EndedMs *int64 `json:"endedMs,omitzero"`
	// When Helm ended, if it ran.
	HelmEndedMs *int64 `json:"helmEndedMs,omitzero"`
	// The name of the release or of the AppConfig entry.
	Name string `json:"name"`
	// The release's namespace.
	Namespace string `json:"namespace,omitzero"`
	// Whether its turn ended well.
	Ready bool `json:"ready"`
	// When its turn began.
	StartedMs int64 `json:"startedMs"`
	// The one of its `needs` that was ready last, as `namespace/name`.
	WaitedFor string `json:"waitedFor,omitzero"`
}

// What happens to a value path.
type ValueChange string

const (
	// Only the plan has it.
	ValueChangeAdded ValueChange = "added"
	// Both have it, with different values.
	ValueChangeChanged ValueChange = "changed"
	// The plan lacks it, so an upgrade drops it.
	ValueChangeRemoved ValueChange = "removed"
)

// One value path that differs.
type ValueDiff struct {
	// What happens to it.
	Change ValueChange `json:"change"`
	// The plan's value, with `showValues`.
	New json.RawMessage `json:"new,omitzero"`
	// The value that is there, with `showValues`.
	Old json.RawMessage `json:"old,omitzero"`
	// The path, written like the key of a `--set` flag, with control characters escaped.
	Path string `json:"path"`
	// Whether it is, or may have been, a secret value. Such a side never shows.
	Secret bool `json:"secret,omitzero"`
}

// The state of one resource, and why.
type Verdict struct {
	// The resource's group and version.
	APIVersion string `json:"apiVersion"`
	// What lies behind it, deepest first.
	Causes []Cause `json:"causes"`
	// The container whose log tells more, if this is about a pod.
	Container *ContainerRun `json:"container,omitzero"`
	// The cluster's own words. Present only when messages were asked for.
	Detail string `json:"detail,omitzero"`
	// The resource's kind.
	Kind string `json:"kind"`
	// The last lines of that log. Present only when logs were asked for.
	Log []string `json:"log,omitzero"`
	// Why, as a sentence of rollproof's own.
	Message string `json:"message"`
	// The resource's name, if it has one.
	Name string `json:"name,omitzero"`
	// The resource's namespace, if it has one.
	Namespace string `json:"namespace,omitzero"`
	// Why, as a short CamelCase token.
	Reason string `json:"reason"`
	// Which rule gave it: `builtin`, `generic`, `bundled/GROUP`, `user`, `condition` or `require`.
	Rule string `json:"rule"`
	// How it stands.
	State State `json:"state"`
}

// A value that may be a secret, and so became an entry of `secretValues`.
type WithheldValue struct {
	// The environment variable to put the value in.
	Env string `json:"env"`
	// The spec's environment, if it has any.
	Environment string `json:"environment,omitzero"`
	// Its namespace.
	Namespace string `json:"namespace"`
	// The value's path.
	Path string `json:"path"`
	// Why it may be a secret.
	Reason string `json:"reason"`
	// The release's name.
	Release string `json:"release"`
}

// One named object that must be ready, and what else must be true of it.
type WorkloadCheck struct {
	// The group and version, where the kind alone does not say.
	APIVersion string `json:"apiVersion,omitzero"`
	// An image of the pod template, or its digest.
	ArtifactIdentity string `json:"artifactIdentity,omitzero"`
	// A condition to wait for in place of health, as in `kubectl wait`: `Available` or `Ready=False`.
	Condition string `json:"condition,omitzero"`
	// The revision that a StatefulSet must run.
	ControllerRevision string `json:"controllerRevision,omitzero"`
	// The kind, spelt in any way that kubectl takes: `Deployment`, `deploy`, `certificates.cert-manager.io`.
	Kind string `json:"kind"`
	// The least `metadata.generation`.
	MinGeneration *int64 `json:"minGeneration,omitzero"`
	// The least number of available pods.
	MinReady *int `json:"minReady,omitzero"`
	// The object's name.
	Name string `json:"name"`
	// The namespace, if it is not the default one.
	Namespace string `json:"namespace,omitzero"`
	// The exact number of replicas that it must ask for.
	Replicas *int `json:"replicas,omitzero"`
	// A CEL expression that must be true on top of health.
	Require string `json:"require,omitzero"`
	// The pod template's annotation `rollproof/rollout-identity`.
	RolloutIdentity string `json:"rolloutIdentity,omitzero"`
	// A Service that must have a ready endpoint.
	ServiceName string `json:"serviceName,omitzero"`
	// The least number of a Job's pods that must have succeeded.
	SuccessfulCompletions *int `json:"successfulCompletions,omitzero"`
	// The object's uid.
	UID string `json:"uid,omitzero"`
}
