// Code generated from the engine's types by `make go-types`. DO NOT EDIT.

package rollproof

import "time"

// DiffOfflineOptions has the default for each field that is zero.
type DiffOfflineOptions struct {
	// An earlier plan to compare with.
	Earlier Document `document:"earlier"`
	// Helm's release records, as the API server lists them.
	Installed Document `document:"installed"`
	// Releases of the plan to take over although they have no stamps, each as `name` or `namespace/name`.
	Adopt []string `json:"adopt,omitzero"`
	// Take over each release without stamps whose chart and values are the plan's. Its action is a `keep` with
	// `labels`, so no Helm runs and no pod restarts. One that differs stays blocked.
	AdoptAll bool `json:"adoptAll,omitzero"`
	// Have Helm render the releases that differ, and give the fields of their objects that would change.
	Objects bool `json:"objects,omitzero"`
	// Leave all but these releases alone. Each is `name` or `namespace/name`.
	Only []string `json:"only,omitzero"`
	// Uninstall the releases that the installation owns and the plan lacks.
	Prune bool `json:"prune,omitzero"`
	// Let `prune` uninstall a release that holds volumes, claims, StatefulSets, CRDs, namespaces or custom resources
	// too, or that serves custom resources.
	PruneData bool `json:"pruneData,omitzero"`
	// Releases of the plan to upgrade even if they are unchanged, to undo what was done to their objects by hand.
	// Each is `name` or `namespace/name`.
	Repair []string `json:"repair,omitzero"`
	// The plan's secret values. A diff against installed releases needs all of it.
	Secrets SecretContents `json:"secrets,omitzero"`
	// Give the old and new value of each changed path. Secret ones never show.
	ShowValues bool `json:"showValues,omitzero"`
	// Let `adopt` take a release from another installation too.
	TakeOver bool `json:"takeOver,omitzero"`
}

// DriftOfflineOptions has the default for each field that is zero.
type DriftOfflineOptions struct {
	// Kubernetes objects that must all be ready, as in a file for `kubectl apply`.
	Manifest Document `document:"manifest"`
	// Your own health rules, as a []Rule or as the text of a file of them.
	Rules Document `document:"rules"`
	// Issues that are to be only warnings.
	Allow []Allow `json:"allow,omitzero"`
	// More objects that must be ready, and what else must be true of them.
	Checks []WorkloadCheck `json:"checks,omitzero"`
	// The uid that the cluster's `kube-system` namespace must have.
	ClusterUID string `json:"clusterUid,omitzero"`
	// The namespace to use where neither `namespace` nor the target gives one, such as a kubeconfig's.
	DefaultNamespace string `json:"defaultNamespace,omitzero"`
	// The namespace of whatever names none. It is an error if a plan or an expectation has another.
	Namespace string `json:"namespace,omitzero"`
	// Exceptions for single resources.
	Overrides []Override `json:"overrides,omitzero"`
	// Checks that the host runs once everything else is ready.
	SmokeChecks []string `json:"smokeChecks,omitzero"`
}

// EvaluateOptions has the default for each field that is zero.
type EvaluateOptions struct {
	// Kubernetes objects that must all be ready, as in a file for `kubectl apply`.
	Manifest Document `document:"manifest"`
	// Your own health rules, as a []Rule or as the text of a file of them.
	Rules Document `document:"rules"`
	// Issues that are to be only warnings.
	Allow []Allow `json:"allow,omitzero"`
	// More objects that must be ready, and what else must be true of them.
	Checks []WorkloadCheck `json:"checks,omitzero"`
	// The uid that the cluster's `kube-system` namespace must have.
	ClusterUID string `json:"clusterUid,omitzero"`
	// The namespace to use where neither `namespace` nor the target gives one, such as a kubeconfig's.
	DefaultNamespace string `json:"defaultNamespace,omitzero"`
	// Pass on the cluster's own messages, which may hold anything.
	Messages bool `json:"messages,omitzero"`
	// The namespace of whatever names none. It is an error if a plan or an expectation has another.
	Namespace string `json:"namespace,omitzero"`
	// Exceptions for single resources.
	Overrides []Override `json:"overrides,omitzero"`
	// Checks that the host runs once everything else is ready.
	SmokeChecks []string `json:"smokeChecks,omitzero"`
}

// ExpectationOptions has the default for each field that is zero.
type ExpectationOptions struct {
	// Kubernetes objects that must all be ready, as in a file for `kubectl apply`.
	Manifest Document `document:"manifest"`
	// Your own health rules, as a []Rule or as the text of a file of them.
	Rules Document `document:"rules"`
	// Issues that are to be only warnings.
	Allow []Allow `json:"allow,omitzero"`
	// More objects that must be ready, and what else must be true of them.
	Checks []WorkloadCheck `json:"checks,omitzero"`
	// The uid that the cluster's `kube-system` namespace must have.
	ClusterUID string `json:"clusterUid,omitzero"`
	// The namespace to use where neither `namespace` nor the target gives one, such as a kubeconfig's.
	DefaultNamespace string `json:"defaultNamespace,omitzero"`
	// The namespace of whatever names none. It is an error if a plan or an expectation has another.
	Namespace string `json:"namespace,omitzero"`
	// Exceptions for single resources.
	Overrides []Override `json:"overrides,omitzero"`
	// Checks that the host runs once everything else is ready.
	SmokeChecks []string `json:"smokeChecks,omitzero"`
}

// HealthOptions has the default for each field that is zero.
type HealthOptions struct {
	// Your own health rules, as a []Rule or as the text of a file of them.
	Rules Document `document:"rules"`
	// Pass on the cluster's own messages, which may hold anything.
	Messages bool `json:"messages,omitzero"`
}

// HelmCommandOptions has the default for each field that is zero.
type HelmCommandOptions struct {
	// In place of `release`: an action of a diff.
	Action *Action `json:"action,omitzero"`
	// The name of one of the plan's releases, or `namespace/name`.
	Release string `json:"release,omitzero"`
	// The plan's secret values.
	Secrets SecretContents `json:"secrets,omitzero"`
}

// InitSpecOfflineOptions has the default for each field that is zero.
type InitSpecOfflineOptions struct {
	// Helm's release records, as the API server lists them.
	Installed Document `document:"installed"`
	// What was found on disk, and what helmfile and Helm printed.
	Inputs Document `document:"inputs"`
	// Read the releases of every namespace.
	AllNamespaces bool `json:"allNamespaces,omitzero"`
	// The namespace where nothing names one, as a kubeconfig's context gives it.
	DefaultNamespace string `json:"defaultNamespace,omitzero"`
	// Convert only this environment of the helmfile.
	Environment string `json:"environment,omitzero"`
	// The path of a helmfile, or of a folder of them, to convert.
	FromHelmfile string `json:"fromHelmfile,omitzero"`
	// The installation's name. The default is that of the folder, or of the namespace that was read.
	Name string `json:"name,omitzero"`
	// The namespace to read, or to install in. With a helmfile it is helmfile's `--namespace`.
	Namespace string `json:"namespace,omitzero"`
	// Add the platform sections of this profile.
	Profile Profile `json:"profile,omitzero"`
}

// PlanOptions has the default for each field that is zero.
type PlanOptions struct {
	// Plan a release whose local chart is absent, with a warning, as long as the spec gives its `version`. This is
	// for showing values, as `rollproof plan` does. Such a release floats, its hash is never that of a chart that
	// was read, and it cannot be applied.
	AllowAbsentCharts bool `json:"allowAbsentCharts,omitzero"`
	// The entry of `spec.environments` to lay over the rest of the spec. A spec that has any needs one.
	Environment string `json:"environment,omitzero"`
	// Names this run in the stamps. It must be a valid label value.
	ExecutionID string `json:"executionId,omitzero"`
	// The files that `plan_inputs` asked for, by path. Leave out what does not exist: the error will name it.
	Files map[string]FileContent `json:"files,omitzero"`
	// The folder to which the host writes `Plan::files`, as seen from where Helm will run. The default is that same
	// folder.
	OutDir string `json:"outDir,omitzero"`
	// The `secretValuesFiles` that list no `paths`. Only their keys enter the plan.
	Secrets SecretContents `json:"secrets,omitzero"`
	// The spec's folder, as seen from where Helm will run. The default is that same folder.
	SpecDir string `json:"specDir,omitzero"`
}

// PlanInputsOptions has the default for each field that is zero.
type PlanInputsOptions struct {
	// The entry of `spec.environments`. A spec that has any needs one.
	Environment string `json:"environment,omitzero"`
}

// ReleasesOfflineOptions has the default for each field that is zero.
type ReleasesOfflineOptions struct {
	// Say of each release whether this installation owns it.
	InstallationID string `json:"installationId,omitzero"`
	// Only the releases of this namespace.
	Namespace string `json:"namespace,omitzero"`
	// The key of the values that holds stamps. The default is `rollproof`.
	ValuesPrefix string `json:"valuesPrefix,omitzero"`
}

// ReportOptions has the default for each field that is zero.
type ReportOptions struct {
	// Colour text with ANSI escape codes.
	Color bool `json:"color,omitzero"`
	// The cluster to name at the top, such as `context prod`.
	Context string `json:"context,omitzero"`
	// The form that it takes. The default is `text`.
	Format ReportFormat `json:"format,omitzero"`
	// For a snapshot: show the cluster's own messages, if it holds them.
	Messages bool `json:"messages,omitzero"`
	// For `github`: the path of the spec in its repository.
	SpecPath string `json:"specPath,omitzero"`
	// For `github`: the text of that spec, to put each annotation on its line.
	SpecText string `json:"specText,omitzero"`
	// Wrap text at this many columns. Without it a sentence stays on one line, as a log wants it.
	Width int `json:"width,omitzero"`
}

// SecretSourcesOptions has the default for each field that is zero.
type SecretSourcesOptions struct {
	// How long one command may take. The default is `1m`.
	CommandTimeout time.Duration `json:"commandTimeout,omitzero"`
	// The entry of `spec.environments`. A spec that has any needs one.
	Environment string `json:"environment,omitzero"`
	// The spec's folder, as `plan` is given it. The default is the current folder.
	SpecDir string `json:"specDir,omitzero"`
}

// SnapshotOfflineOptions has the default for each field that is zero.
type SnapshotOfflineOptions struct {
	// Kubernetes objects that must all be ready, as in a file for `kubectl apply`.
	Manifest Document `document:"manifest"`
	// Your own health rules, as a []Rule or as the text of a file of them.
	Rules Document `document:"rules"`
	// Issues that are to be only warnings.
	Allow []Allow `json:"allow,omitzero"`
	// More objects that must be ready, and what else must be true of them.
	Checks []WorkloadCheck `json:"checks,omitzero"`
	// The uid that the cluster's `kube-system` namespace must have.
	ClusterUID string `json:"clusterUid,omitzero"`
	// The namespace to use where neither `namespace` nor the target gives one, such as a kubeconfig's.
	DefaultNamespace string `json:"defaultNamespace,omitzero"`
	// Pass on the cluster's own messages, which may hold anything.
	Messages bool `json:"messages,omitzero"`
	// The namespace of whatever names none. It is an error if a plan or an expectation has another.
	Namespace string `json:"namespace,omitzero"`
	// Exceptions for single resources.
	Overrides []Override `json:"overrides,omitzero"`
	// Checks that the host runs once everything else is ready.
	SmokeChecks []string `json:"smokeChecks,omitzero"`
}

// WaveExpectationOptions has the default for each field that is zero.
type WaveExpectationOptions struct {
	// The diff whose waves are being carried out.
	Diff *Diff `json:"diff,omitzero"`
	// The wave that has just been carried out, from 0.
	Wave int `json:"wave"`
}

// AppConfigOptions has the default for each field that is zero.
type AppConfigOptions struct {
	// Let `delete` roll back a deployment that is baking, even if AppConfig refuses a plain stop.
	AllowRevert bool `json:"allowRevert,omitzero"`
	// What was stored of it.
	Attributes *AppConfigAttributes `json:"attributes,omitzero"`
	// The last checkpoint of a `reconcile` that was cut off.
	Checkpoint string `json:"checkpoint,omitzero"`
	// Names this run. A `reconcile` that finds a rollback of the same run fails, and does not deploy again.
	ExecutionID string `json:"executionId,omitzero"`
	// What to deploy, where and how. `diff` and `reconcile` need it, and `read` finds by it what was not saved.
	Inputs *AppConfigInputs `json:"inputs,omitzero"`
	// The longest pause between two polls. The default is `5s`.
	Interval time.Duration `json:"interval,omitzero"`
	// Pass on AWS's own messages, which may hold anything.
	Messages bool `json:"messages,omitzero"`
	// What proofs, progress and errors call the deployment. The default is its profile's id.
	Name string `json:"name,omitzero"`
	// The bound on one call. The default is `5s`, and `30s` for a start or a stop.
	RequestTimeout time.Duration `json:"requestTimeout,omitzero"`
	// How long to wait in all. The default follows from the strategy, and from any deployment ahead.
	Timeout time.Duration `json:"timeout,omitzero"`
	// Some input is not yet known. All inputs are then ignored, and `diff` never says `noop`.
	UnknownInputs bool `json:"unknownInputs,omitzero"`
}

// ApplyOptions has the default for each field that is zero.
type ApplyOptions struct {
	// Your own health rules, as a []Rule or as the text of a file of them.
	Rules Document `document:"rules"`
	// Releases of the plan to take over although they have no stamps, each as `name` or `namespace/name`.
	Adopt []string `json:"adopt,omitzero"`
	// Take over each release without stamps whose chart and values are the plan's. Its action is a `keep` with
	// `labels`, so no Helm runs and no pod restarts. One that differs stays blocked.
	AdoptAll bool `json:"adoptAll,omitzero"`
	// Issues that are to be only warnings.
	Allow []Allow `json:"allow,omitzero"`
	// More objects that must be ready, and what else must be true of them.
	Checks []WorkloadCheck `json:"checks,omitzero"`
	// The uid that the cluster's `kube-system` namespace must have.
	ClusterUID string `json:"clusterUid,omitzero"`
	// How many releases may be on their way at once, from the start of Helm until they are ready. By default any
	// number may, with at most eight runs of Helm.
	Concurrency int `json:"concurrency,omitzero"`
	// The kubeconfig's context that the callbacks use. A plan that names a context is refused without it.
	Context string `json:"context,omitzero"`
	// Give up once a resource has been degraded for this long.
	FailAfter time.Duration `json:"failAfter,omitzero"`
	// Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not found there.
	HelmDriver HelmDriver `json:"helmDriver,omitzero"`
	// The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is checked
	// instead.
	Interval time.Duration `json:"interval,omitzero"`
	// Add the last lines of a failing container's log to its cause. The plan's secret values are masked, and any
	// other secret in them shows.
	Logs bool `json:"logs,omitzero"`
	// Pass on the cluster's own messages, which may hold anything.
	Messages bool `json:"messages,omitzero"`
	// Have Helm render the releases that differ, and give the fields of their objects that would change.
	Objects bool `json:"objects,omitzero"`
	// Leave all but these releases alone. Each is `name` or `namespace/name`.
	Only []string `json:"only,omitzero"`
	// Exceptions for single resources. A release that is skipped is not touched.
	Overrides []Override `json:"overrides,omitzero"`
	// The bound on one probe. The default is `30s`.
	ProbeTimeout time.Duration `json:"probeTimeout,omitzero"`
	// Uninstall the releases that the installation owns and the plan lacks.
	Prune bool `json:"prune,omitzero"`
	// Let `prune` uninstall a release that holds volumes, claims, StatefulSets, CRDs, namespaces or custom resources
	// too, or that serves custom resources.
	PruneData bool `json:"pruneData,omitzero"`
	// Free a release that is `pending-*`, if that is older than its Helm could still be running.
	Recover bool `json:"recover,omitzero"`
	// Releases of the plan to upgrade even if they are unchanged, to undo what was done to their objects by hand.
	// Each is `name` or `namespace/name`.
	Repair []string `json:"repair,omitzero"`
	// The bound on one request. The default is `5s`.
	RequestTimeout time.Duration `json:"requestTimeout,omitzero"`
	// Restart the workloads whose pods run on configuration that an upgrade has changed.
	RestartStale bool `json:"restartStale,omitzero"`
	// Roll an upgrade that fails back to the last revision that was deployed. The apply still fails.
	RollbackOnFailure bool `json:"rollbackOnFailure,omitzero"`
	// The plan's secret values. A diff against installed releases needs all of it.
	Secrets SecretContents `json:"secrets,omitzero"`
	// Give the old and new value of each changed path. Secret ones never show.
	ShowValues bool `json:"showValues,omitzero"`
	// Checks that the host runs once everything else is ready.
	SmokeChecks []string `json:"smokeChecks,omitzero"`
	// Everything must stay ready for this long.
	StableFor time.Duration `json:"stableFor,omitzero"`
	// Let `adopt` take a release from another installation too.
	TakeOver bool `json:"takeOver,omitzero"`
	// How long to wait in all. The default is `10m`.
	Timeout time.Duration `json:"timeout,omitzero"`
}

// DiffOptions has the default for each field that is zero.
type DiffOptions struct {
	// Releases of the plan to take over although they have no stamps, each as `name` or `namespace/name`.
	Adopt []string `json:"adopt,omitzero"`
	// Take over each release without stamps whose chart and values are the plan's. Its action is a `keep` with
	// `labels`, so no Helm runs and no pod restarts. One that differs stays blocked.
	AdoptAll bool `json:"adoptAll,omitzero"`
	// The kubeconfig's context that the callbacks use. A plan that names a context is refused without it.
	Context string `json:"context,omitzero"`
	// Give up once a resource has been degraded for this long.
	FailAfter time.Duration `json:"failAfter,omitzero"`
	// Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not found there.
	HelmDriver HelmDriver `json:"helmDriver,omitzero"`
	// The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is checked
	// instead.
	Interval time.Duration `json:"interval,omitzero"`
	// Add the last lines of a failing container's log to its cause. The plan's secret values are masked, and any
	// other secret in them shows.
	Logs bool `json:"logs,omitzero"`
	// Pass on the cluster's own messages, which may hold anything.
	Messages bool `json:"messages,omitzero"`
	// Have Helm render the releases that differ, and give the fields of their objects that would change.
	Objects bool `json:"objects,omitzero"`
	// Leave all but these releases alone. Each is `name` or `namespace/name`.
	Only []string `json:"only,omitzero"`
	// The bound on one probe. The default is `30s`.
	ProbeTimeout time.Duration `json:"probeTimeout,omitzero"`
	// Uninstall the releases that the installation owns and the plan lacks.
	Prune bool `json:"prune,omitzero"`
	// Let `prune` uninstall a release that holds volumes, claims, StatefulSets, CRDs, namespaces or custom resources
	// too, or that serves custom resources.
	PruneData bool `json:"pruneData,omitzero"`
	// Releases of the plan to upgrade even if they are unchanged, to undo what was done to their objects by hand.
	// Each is `name` or `namespace/name`.
	Repair []string `json:"repair,omitzero"`
	// The bound on one request. The default is `5s`.
	RequestTimeout time.Duration `json:"requestTimeout,omitzero"`
	// The plan's secret values. A diff against installed releases needs all of it.
	Secrets SecretContents `json:"secrets,omitzero"`
	// Give the old and new value of each changed path. Secret ones never show.
	ShowValues bool `json:"showValues,omitzero"`
	// Everything must stay ready for this long.
	StableFor time.Duration `json:"stableFor,omitzero"`
	// Let `adopt` take a release from another installation too.
	TakeOver bool `json:"takeOver,omitzero"`
	// How long to wait in all. The default is `10m`.
	Timeout time.Duration `json:"timeout,omitzero"`
}

// DriftOptions has the default for each field that is zero.
type DriftOptions struct {
	// Kubernetes objects that must all be ready, as in a file for `kubectl apply`.
	Manifest Document `document:"manifest"`
	// Your own health rules, as a []Rule or as the text of a file of them.
	Rules Document `document:"rules"`
	// Issues that are to be only warnings.
	Allow []Allow `json:"allow,omitzero"`
	// More objects that must be ready, and what else must be true of them.
	Checks []WorkloadCheck `json:"checks,omitzero"`
	// The uid that the cluster's `kube-system` namespace must have.
	ClusterUID string `json:"clusterUid,omitzero"`
	// The kubeconfig's context that the callbacks use. A plan that names a context is refused without it.
	Context string `json:"context,omitzero"`
	// The namespace to use where neither `namespace` nor the target gives one, such as a kubeconfig's.
	DefaultNamespace string `json:"defaultNamespace,omitzero"`
	// Give up once a resource has been degraded for this long.
	FailAfter time.Duration `json:"failAfter,omitzero"`
	// Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not found there.
	HelmDriver HelmDriver `json:"helmDriver,omitzero"`
	// The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is checked
	// instead.
	Interval time.Duration `json:"interval,omitzero"`
	// Add the last lines of a failing container's log to its cause. The plan's secret values are masked, and any
	// other secret in them shows.
	Logs bool `json:"logs,omitzero"`
	// Pass on the cluster's own messages, which may hold anything.
	Messages bool `json:"messages,omitzero"`
	// The namespace of whatever names none. It is an error if a plan or an expectation has another.
	Namespace string `json:"namespace,omitzero"`
	// Exceptions for single resources.
	Overrides []Override `json:"overrides,omitzero"`
	// The bound on one probe. The default is `30s`.
	ProbeTimeout time.Duration `json:"probeTimeout,omitzero"`
	// The bound on one request. The default is `5s`.
	RequestTimeout time.Duration `json:"requestTimeout,omitzero"`
	// Checks that the host runs once everything else is ready.
	SmokeChecks []string `json:"smokeChecks,omitzero"`
	// Everything must stay ready for this long.
	StableFor time.Duration `json:"stableFor,omitzero"`
	// How long to wait in all. The default is `10m`.
	Timeout time.Duration `json:"timeout,omitzero"`
}

// GateOptions has the default for each field that is zero.
type GateOptions struct {
	// Kubernetes objects that must all be ready, as in a file for `kubectl apply`.
	Manifest Document `document:"manifest"`
	// Your own health rules, as a []Rule or as the text of a file of them.
	Rules Document `document:"rules"`
	// Issues that are to be only warnings.
	Allow []Allow `json:"allow,omitzero"`
	// What was stored of it.
	Attributes *GateAttributes `json:"attributes,omitzero"`
	// The last checkpoint of a `reconcile` that was cut off.
	Checkpoint string `json:"checkpoint,omitzero"`
	// More objects that must be ready, and what else must be true of them.
	Checks []WorkloadCheck `json:"checks,omitzero"`
	// The uid that the cluster's `kube-system` namespace must have.
	ClusterUID string `json:"clusterUid,omitzero"`
	// The kubeconfig's context that the callbacks use. A plan that names a context is refused without it.
	Context string `json:"context,omitzero"`
	// The namespace to use where neither `namespace` nor the target gives one, such as a kubeconfig's.
	DefaultNamespace string `json:"defaultNamespace,omitzero"`
	// Give up once a resource has been degraded for this long.
	FailAfter time.Duration `json:"failAfter,omitzero"`
	// Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not found there.
	HelmDriver HelmDriver `json:"helmDriver,omitzero"`
	// The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is checked
	// instead.
	Interval time.Duration `json:"interval,omitzero"`
	// Add the last lines of a failing container's log to its cause. The plan's secret values are masked, and any
	// other secret in them shows.
	Logs bool `json:"logs,omitzero"`
	// Pass on the cluster's own messages, which may hold anything.
	Messages bool `json:"messages,omitzero"`
	// The namespace of whatever names none. It is an error if a plan or an expectation has another.
	Namespace string `json:"namespace,omitzero"`
	// Exceptions for single resources.
	Overrides []Override `json:"overrides,omitzero"`
	// The bound on one probe. The default is `30s`.
	ProbeTimeout time.Duration `json:"probeTimeout,omitzero"`
	// The bound on one request. The default is `5s`.
	RequestTimeout time.Duration `json:"requestTimeout,omitzero"`
	// Checks that the host runs once everything else is ready.
	SmokeChecks []string `json:"smokeChecks,omitzero"`
	// Everything must stay ready for this long.
	StableFor time.Duration `json:"stableFor,omitzero"`
	// How long to wait in all. The default is `10m`.
	Timeout time.Duration `json:"timeout,omitzero"`
	// Any JSON whose change should make the gate wait again. Only its hash is kept.
	Triggers any `json:"triggers,omitzero"`
	// Some input is not yet known. All inputs are then ignored, and `diff` never says `noop`.
	UnknownInputs bool `json:"unknownInputs,omitzero"`
}

// InitSpecOptions has the default for each field that is zero.
type InitSpecOptions struct {
	// What was found on disk, and what helmfile and Helm printed.
	Inputs Document `document:"inputs"`
	// Read the releases of every namespace.
	AllNamespaces bool `json:"allNamespaces,omitzero"`
	// The namespace where nothing names one, as a kubeconfig's context gives it.
	DefaultNamespace string `json:"defaultNamespace,omitzero"`
	// Convert only this environment of the helmfile.
	Environment string `json:"environment,omitzero"`
	// Give up once a resource has been degraded for this long.
	FailAfter time.Duration `json:"failAfter,omitzero"`
	// The path of a helmfile, or of a folder of them, to convert.
	FromHelmfile string `json:"fromHelmfile,omitzero"`
	// Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not found there.
	HelmDriver HelmDriver `json:"helmDriver,omitzero"`
	// The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is checked
	// instead.
	Interval time.Duration `json:"interval,omitzero"`
	// Add the last lines of a failing container's log to its cause. The plan's secret values are masked, and any
	// other secret in them shows.
	Logs bool `json:"logs,omitzero"`
	// Pass on the cluster's own messages, which may hold anything.
	Messages bool `json:"messages,omitzero"`
	// The installation's name. The default is that of the folder, or of the namespace that was read.
	Name string `json:"name,omitzero"`
	// The namespace to read, or to install in. With a helmfile it is helmfile's `--namespace`.
	Namespace string `json:"namespace,omitzero"`
	// The bound on one probe. The default is `30s`.
	ProbeTimeout time.Duration `json:"probeTimeout,omitzero"`
	// Add the platform sections of this profile.
	Profile Profile `json:"profile,omitzero"`
	// The bound on one request. The default is `5s`.
	RequestTimeout time.Duration `json:"requestTimeout,omitzero"`
	// Everything must stay ready for this long.
	StableFor time.Duration `json:"stableFor,omitzero"`
	// How long to wait in all. The default is `10m`.
	Timeout time.Duration `json:"timeout,omitzero"`
}

// ReleasesOptions has the default for each field that is zero.
type ReleasesOptions struct {
	// Give up once a resource has been degraded for this long.
	FailAfter time.Duration `json:"failAfter,omitzero"`
	// Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not found there.
	HelmDriver HelmDriver `json:"helmDriver,omitzero"`
	// Say of each release whether this installation owns it.
	InstallationID string `json:"installationId,omitzero"`
	// The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is checked
	// instead.
	Interval time.Duration `json:"interval,omitzero"`
	// Add the last lines of a failing container's log to its cause. The plan's secret values are masked, and any
	// other secret in them shows.
	Logs bool `json:"logs,omitzero"`
	// Pass on the cluster's own messages, which may hold anything.
	Messages bool `json:"messages,omitzero"`
	// Only the releases of this namespace.
	Namespace string `json:"namespace,omitzero"`
	// The bound on one probe. The default is `30s`.
	ProbeTimeout time.Duration `json:"probeTimeout,omitzero"`
	// The bound on one request. The default is `5s`.
	RequestTimeout time.Duration `json:"requestTimeout,omitzero"`
	// Everything must stay ready for this long.
	StableFor time.Duration `json:"stableFor,omitzero"`
	// How long to wait in all. The default is `10m`.
	Timeout time.Duration `json:"timeout,omitzero"`
	// The key of the values that holds stamps. The default is `rollproof`.
	ValuesPrefix string `json:"valuesPrefix,omitzero"`
}

// SnapshotOptions has the default for each field that is zero.
type SnapshotOptions struct {
	// Kubernetes objects that must all be ready, as in a file for `kubectl apply`.
	Manifest Document `document:"manifest"`
	// Your own health rules, as a []Rule or as the text of a file of them.
	Rules Document `document:"rules"`
	// Issues that are to be only warnings.
	Allow []Allow `json:"allow,omitzero"`
	// More objects that must be ready, and what else must be true of them.
	Checks []WorkloadCheck `json:"checks,omitzero"`
	// The uid that the cluster's `kube-system` namespace must have.
	ClusterUID string `json:"clusterUid,omitzero"`
	// The kubeconfig's context that the callbacks use. A plan that names a context is refused without it.
	Context string `json:"context,omitzero"`
	// The namespace to use where neither `namespace` nor the target gives one, such as a kubeconfig's.
	DefaultNamespace string `json:"defaultNamespace,omitzero"`
	// Give up once a resource has been degraded for this long.
	FailAfter time.Duration `json:"failAfter,omitzero"`
	// Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not found there.
	HelmDriver HelmDriver `json:"helmDriver,omitzero"`
	// The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is checked
	// instead.
	Interval time.Duration `json:"interval,omitzero"`
	// Add the last lines of a failing container's log to its cause. The plan's secret values are masked, and any
	// other secret in them shows.
	Logs bool `json:"logs,omitzero"`
	// Pass on the cluster's own messages, which may hold anything.
	Messages bool `json:"messages,omitzero"`
	// The namespace of whatever names none. It is an error if a plan or an expectation has another.
	Namespace string `json:"namespace,omitzero"`
	// Exceptions for single resources.
	Overrides []Override `json:"overrides,omitzero"`
	// The bound on one probe. The default is `30s`.
	ProbeTimeout time.Duration `json:"probeTimeout,omitzero"`
	// The bound on one request. The default is `5s`.
	RequestTimeout time.Duration `json:"requestTimeout,omitzero"`
	// Checks that the host runs once everything else is ready.
	SmokeChecks []string `json:"smokeChecks,omitzero"`
	// Everything must stay ready for this long.
	StableFor time.Duration `json:"stableFor,omitzero"`
	// How long to wait in all. The default is `10m`.
	Timeout time.Duration `json:"timeout,omitzero"`
}

// StatusOptions has the default for each field that is zero.
type StatusOptions struct {
	// Kubernetes objects that must all be ready, as in a file for `kubectl apply`.
	Manifest Document `document:"manifest"`
	// Your own health rules, as a []Rule or as the text of a file of them.
	Rules Document `document:"rules"`
	// Issues that are to be only warnings.
	Allow []Allow `json:"allow,omitzero"`
	// More objects that must be ready, and what else must be true of them.
	Checks []WorkloadCheck `json:"checks,omitzero"`
	// The uid that the cluster's `kube-system` namespace must have.
	ClusterUID string `json:"clusterUid,omitzero"`
	// The kubeconfig's context that the callbacks use. A plan that names a context is refused without it.
	Context string `json:"context,omitzero"`
	// The namespace to use where neither `namespace` nor the target gives one, such as a kubeconfig's.
	DefaultNamespace string `json:"defaultNamespace,omitzero"`
	// Give up once a resource has been degraded for this long.
	FailAfter time.Duration `json:"failAfter,omitzero"`
	// Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not found there.
	HelmDriver HelmDriver `json:"helmDriver,omitzero"`
	// The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is checked
	// instead.
	Interval time.Duration `json:"interval,omitzero"`
	// Add the last lines of a failing container's log to its cause. The plan's secret values are masked, and any
	// other secret in them shows.
	Logs bool `json:"logs,omitzero"`
	// Pass on the cluster's own messages, which may hold anything.
	Messages bool `json:"messages,omitzero"`
	// The namespace of whatever names none. It is an error if a plan or an expectation has another.
	Namespace string `json:"namespace,omitzero"`
	// Exceptions for single resources.
	Overrides []Override `json:"overrides,omitzero"`
	// The bound on one probe. The default is `30s`.
	ProbeTimeout time.Duration `json:"probeTimeout,omitzero"`
	// The bound on one request. The default is `5s`.
	RequestTimeout time.Duration `json:"requestTimeout,omitzero"`
	// Checks that the host runs once everything else is ready.
	SmokeChecks []string `json:"smokeChecks,omitzero"`
	// Everything must stay ready for this long.
	StableFor time.Duration `json:"stableFor,omitzero"`
	// How long to wait in all. The default is `10m`.
	Timeout time.Duration `json:"timeout,omitzero"`
}

// WaitOptions has the default for each field that is zero.
type WaitOptions struct {
	// Kubernetes objects that must all be ready, as in a file for `kubectl apply`.
	Manifest Document `document:"manifest"`
	// Your own health rules, as a []Rule or as the text of a file of them.
	Rules Document `document:"rules"`
	// Issues that are to be only warnings.
	Allow []Allow `json:"allow,omitzero"`
	// More objects that must be ready, and what else must be true of them.
	Checks []WorkloadCheck `json:"checks,omitzero"`
	// The uid that the cluster's `kube-system` namespace must have.
	ClusterUID string `json:"clusterUid,omitzero"`
	// The kubeconfig's context that the callbacks use. A plan that names a context is refused without it.
	Context string `json:"context,omitzero"`
	// The namespace to use where neither `namespace` nor the target gives one, such as a kubeconfig's.
	DefaultNamespace string `json:"defaultNamespace,omitzero"`
	// Give up once a resource has been degraded for this long.
	FailAfter time.Duration `json:"failAfter,omitzero"`
	// Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not found there.
	HelmDriver HelmDriver `json:"helmDriver,omitzero"`
	// The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is checked
	// instead.
	Interval time.Duration `json:"interval,omitzero"`
	// Add the last lines of a failing container's log to its cause. The plan's secret values are masked, and any
	// other secret in them shows.
	Logs bool `json:"logs,omitzero"`
	// Pass on the cluster's own messages, which may hold anything.
	Messages bool `json:"messages,omitzero"`
	// The namespace of whatever names none. It is an error if a plan or an expectation has another.
	Namespace string `json:"namespace,omitzero"`
	// Exceptions for single resources.
	Overrides []Override `json:"overrides,omitzero"`
	// The bound on one probe. The default is `30s`.
	ProbeTimeout time.Duration `json:"probeTimeout,omitzero"`
	// The bound on one request. The default is `5s`.
	RequestTimeout time.Duration `json:"requestTimeout,omitzero"`
	// Checks that the host runs once everything else is ready.
	SmokeChecks []string `json:"smokeChecks,omitzero"`
	// Everything must stay ready for this long.
	StableFor time.Duration `json:"stableFor,omitzero"`
	// How long to wait in all. The default is `10m`.
	Timeout time.Duration `json:"timeout,omitzero"`
}
