// Generated from the engine's types by `make generate-js`. Do not edit.

/**
 * One step of carrying out a diff.
 */
export interface Action {
  /**
   * What to do.
   */
  action: ActionKind;
  /**
   * Helm's arguments for an `uninstall`.
   */
  helmArgs?: string[];
  /**
   * Release labels to add: the installation's namespaces, its `needs`, and the stamps of `adoptAll`. Its Helm
   * command passes them.
   */
  labels?: {
    [k: string]: string;
  };
  /**
   * The release's name.
   */
  name: string;
  /**
   * Its namespace.
   */
  namespace: string;
  /**
   * For a `keep` with `labels`, which runs no Helm: the API path of its record, to patch them onto.
   */
  recordPath?: string;
  /**
   * Whether the `upgrade` may overrule edits by hand. Helm 4 may refuse to, with a conflict: then run it again
   * with `--force-conflicts`.
   */
  repair?: boolean;
  /**
   * Set if the repair must replace the release's objects, since no merge would undo the edit. It says how they
   * were applied, which decides Helm's flags.
   */
  replace?: ApplyMethod;
  /**
   * Release labels that an `upgrade` removes if they are there, since Helm would carry them forward.
   */
  staleLabels?: string[];
}

/**
 * Why an action failed, in rollproof's own words. Helm's can quote values.
 */
export interface ActionFailure {
  /**
   * Why, as a sentence.
   */
  message: string;
  /**
   * Why, as a short CamelCase token.
   */
  reason: string;
  /**
   * What to do next.
   */
  remediation: string;
}

/**
 * What to do with a release.
 *
 * - `install`: Run Helm, and wait for the release.
 * - `upgrade`: Run Helm, and wait for the release.
 * - `keep`: Only wait for the release, which keeps the stamps of the run that last changed it.
 * - `uninstall`: Run Helm.
 * - `deploy`: Deploy an `appConfig` entry, and wait until that is complete.
 * - `blocked`: Stop. The release's entry in the diff says why.
 */
export type ActionKind = "install" | "upgrade" | "keep" | "uninstall" | "deploy" | "blocked";

/**
 * An issue code, alone or for one resource, such as `drift` or `drift=deployment/web`.
 */
export type Allow = string;

/**
 * What to store of a deployment, and to give back unchanged. Its ids are spelt as the inputs spelt them.
 */
export interface AppConfigAttributes {
  /**
   * The application.
   */
  applicationId: string;
  /**
   * The configuration profile.
   */
  configurationProfileId: string;
  /**
   * The version's number or label.
   */
  configurationVersion: string;
  /**
   * The deployment's number in its environment.
   */
  deploymentNumber: number;
  /**
   * The strategy. Attributes that another tool saved may lack it.
   */
  deploymentStrategyId?: string;
  /**
   * The environment.
   */
  environmentId: string;
  /**
   * The KMS key, if the inputs named one.
   */
  kmsKeyIdentifier?: string;
  /**
   * The number of a later deployment of the same profile that has taken its place.
   */
  replacedBy?: number;
  /**
   * The version of this format.
   */
  schemaVersion: number;
  /**
   * AppConfig's state at the last read, such as `BAKING` or `COMPLETE`.
   */
  state: string;
}

/**
 * How one entry of `appConfig` differs.
 */
export interface AppConfigChange {
  /**
   * What an apply does about it: `deploy` or `keep`.
   */
  action: ActionKind;
  /**
   * `create`, `update` or `unchanged`. Absent if the entry was not compared.
   */
  change?: Change;
  /**
   * The version that the plan wants.
   */
  configurationVersion: string;
  /**
   * The deployment that it was compared with.
   */
  deploymentNumber?: number;
  /**
   * The entry's name.
   */
  name: string;
  /**
   * Why, in a sentence each.
   */
  reasons: string[];
}

/**
 * A configuration version that must be deployed in AWS AppConfig.
 */
export interface AppConfigDeployment {
  /**
   * The application.
   */
  applicationId: string;
  /**
   * The configuration profile.
   */
  configurationProfileId: string;
  /**
   * The version's number or label.
   */
  configurationVersion: string;
  /**
   * The strategy that it is deployed with. Without one, `apply` only waits for it. A proof does not compare it.
   */
  deploymentStrategyId?: string;
  /**
   * Words for people. They enter no hash and no proof.
   */
  description?: string;
  /**
   * The environment.
   */
  environmentId: string;
  /**
   * The id, alias or ARN of the KMS key that AppConfig encrypts it with. A proof does not compare it.
   */
  kmsKeyIdentifier?: string;
  /**
   * What a proof calls it.
   */
  name: string;
  /**
   * The releases that must be ready before `apply` deploys it, each as `name` or `namespace/name`.
   */
  needs?: string[];
}

/**
 * What to deploy, where and how. A change in any but `description` makes it another deployment.
 */
export interface AppConfigInputs {
  /**
   * The application.
   */
  applicationId: string;
  /**
   * The configuration profile.
   */
  configurationProfileId: string;
  /**
   * The version's number or label.
   */
  configurationVersion: string;
  /**
   * The strategy, such as `AppConfig.AllAtOnce`.
   */
  deploymentStrategyId: string;
  /**
   * Words for people. rollproof adds a marker to their end, by which it finds the deployment again.
   */
  description?: string;
  /**
   * The environment.
   */
  environmentId: string;
  /**
   * The id, alias or ARN of the KMS key that AppConfig encrypts the configuration with. Secrets need one.
   */
  kmsKeyIdentifier?: string;
}

/**
 * The answer of a deployment's `read`.
 */
export interface AppConfigReading {
  /**
   * The deployment's attributes as they are now. Absent if there is no such deployment.
   */
  attributes?: AppConfigAttributes;
  /**
   * What was found, if anything was read.
   */
  proof?: Proof;
}

/**
 * The answer of a deployment's `reconcile`.
 */
export interface AppConfigResult {
  /**
   * What to store.
   */
  attributes: AppConfigAttributes;
  /**
   * The proof, which is `ready`.
   */
  proof: Proof;
}

/**
 * How an apply ended: a proof, and what ran. It holds no value, credential or Secret data.
 */
export interface Applied {
  /**
   * What was done, in the order in which it began.
   */
  actions: AppliedAction[];
  /**
   * Always `rollproof/v1`.
   */
  apiVersion: string;
  /**
   * Whether it was cancelled before its end.
   */
  cancelled?: boolean;
  /**
   * Why the outcome is `unavailable`.
   */
  error?: ErrorInfo;
  /**
   * The expected execution.
   */
  executionId?: string;
  /**
   * The expected installation.
   */
  installationId?: string;
  /**
   * Everything that keeps the outcome from being `ready`.
   */
  issues: Issue[];
  /**
   * Always `Proof`.
   */
  kind: string;
  /**
   * The last error that was retried or kept a cause from being read, if the outcome is not `ready`.
   */
  lastError?: ErrorInfo;
  /**
   * The namespaces that were searched.
   */
  namespaces: string[];
  /**
   * What was to be done, and was not begun.
   */
  notStarted: NotStarted[];
  /**
   * How the poll or the wait ended.
   */
  outcome: Outcome;
  /**
   * The expected plan.
   */
  planHash?: string;
  /**
   * The markers, smoke checks and backup prerequisites.
   */
  probes?: ProbeResult[];
  /**
   * Whether the outcome is `ready`.
   */
  ready: boolean;
  /**
   * Each release followed by its objects, then the other objects, then unexpected releases.
   */
  resources: Resource[];
  /**
   * When each release or AppConfig entry had its turn, in that order.
   */
  timeline: TimelineEntry[];
  /**
   * How long a wait took, in milliseconds.
   */
  waitedMs?: number;
  /**
   * What is worth knowing and does not change the outcome, such as an issue that `allow` covers.
   */
  warnings: Issue[];
}

/**
 * One change that an apply made, or tried to.
 */
export interface AppliedAction {
  /**
   * What it was.
   */
  action: AppliedKind;
  /**
   * The version that an AppConfig entry wants.
   */
  configurationVersion?: string;
  /**
   * That deployment, if it is known.
   */
  deploymentNumber?: number;
  /**
   * Why it failed, or is not known to have succeeded.
   */
  failure?: ActionFailure;
  /**
   * The name of the release or of the AppConfig entry.
   */
  name: string;
  /**
   * The release's namespace.
   */
  namespace?: string;
  /**
   * How its deployment stood when the apply ended.
   */
  outcome?: DeploymentOutcome;
  /**
   * How the release stood after a `rollback`.
   */
  proof?: Proof;
  /**
   * The key of the object that a `restart` or an `upgrade-crd` wrote.
   */
  resource?: string;
  /**
   * The revision that a `rollback` returned to, or that a `recover` freed.
   */
  revision?: number;
}

/**
 * What kind of change an apply makes.
 *
 * - `install`: Helm installed a release.
 * - `upgrade`: Helm upgraded a release.
 * - `uninstall`: Helm uninstalled a release.
 * - `rollback`: Helm rolled a release back after its upgrade had failed.
 * - `adopt`: A release that was as planned was given its stamps, with no run of Helm.
 * - `recover`: The pending revision of a release whose Helm had died was marked as failed.
 * - `restart`: A workload with stale configuration was restarted.
 * - `upgrade-crd`: A CRD of a chart's `crds/` was applied.
 * - `deploy`: An AppConfig deployment was started.
 * - `keep`: An AppConfig deployment of the version was on its way already, and was followed.
 */
export type AppliedKind =
  | "install"
  | "upgrade"
  | "uninstall"
  | "rollback"
  | "adopt"
  | "recover"
  | "restart"
  | "upgrade-crd"
  | "deploy"
  | "keep";

/**
 * How an object was last applied, which decides how it can be restored.
 *
 * - `clientSide`: By a patch that the client worked out, as Helm 3 does.
 * - `serverSide`: By server-side apply, as Helm 4 does.
 */
export type ApplyMethod = "clientSide" | "serverSide";

/**
 * What stands in the way of an action.
 *
 * - `unstamped`: A release of that name has no stamps.
 * - `other-installation`: The release is another installation's, or may be.
 * - `pending`: Helm is at work on the release, or was killed.
 * - `holds-data`: Uninstalling the release could delete data.
 * - `absent-chart`: The local chart was not there when the plan was made.
 * - `target-namespace`: The release's record is in another namespace than its objects, which Helm's command line cannot handle.
 * - `unreadable-record`: The record of a release to prune cannot be read.
 * - `in-use`: Uninstalling the release would delete a CRD or a namespace with something in it that is to stay.
 * - `crd-outdated`: A CRD of the chart's `crds/` is older in the cluster, or absent, and nothing is to apply it.
 */
export type BlockReason =
  | "unstamped"
  | "other-installation"
  | "pending"
  | "holds-data"
  | "absent-chart"
  | "target-namespace"
  | "unreadable-record"
  | "in-use"
  | "crd-outdated";

/**
 * Why an action cannot be carried out, and what would let it.
 */
export interface Blocked {
  /**
   * What to do about it, in the command line's terms.
   */
  help: string;
  /**
   * One line for a person.
   */
  message: string;
  /**
   * The options that lift the block, such as `adopt`. Empty if it takes a person.
   */
  options: string[];
  /**
   * What stands in the way.
   */
  reason: BlockReason;
}

/**
 * Another object's trouble, which explains a verdict.
 */
export interface Cause {
  /**
   * The container whose log tells more, if this is about a pod.
   */
  container?: ContainerRun;
  /**
   * How many objects share the trouble.
   */
  count: number;
  /**
   * The cluster's own words. Present only when messages were asked for.
   */
  detail?: string;
  /**
   * The object's kind.
   */
  kind: string;
  /**
   * The last lines of that log. Present only when logs were asked for.
   */
  log?: string[];
  /**
   * The trouble, as a sentence of rollproof's own.
   */
  message: string;
  /**
   * The object's name: the first by name, if several share the trouble.
   */
  name: string;
  /**
   * The object's namespace, if it has one.
   */
  namespace?: string;
  /**
   * The trouble, as a short CamelCase token.
   */
  reason: string;
}

/**
 * How a release stands to the plan.
 *
 * - `create`: Planned, and not there.
 * - `update`: Planned, and there in another form.
 * - `unchanged`: Planned, and there as planned.
 * - `unexpected`: Owned by the installation, and not planned.
 * - `foreign`: Unstamped, or another installation's. If the plan has a release of this name, it is blocked.
 */
export type Change = "create" | "update" | "unchanged" | "unexpected" | "foreign";

/**
 * One CustomResourceDefinition in a chart's `crds/` folder.
 */
export interface ChartCrd {
  /**
   * A digest of `fields`.
   */
  digest?: string;
  /**
   * The names of its versions and fields, compressed. The format is opaque.
   */
  fields?: string;
  /**
   * Its name. Empty for a file that cannot be read.
   */
  name?: string;
  /**
   * The path of its file, or that of an archive followed by the path inside each archive.
   */
  source?: string[];
}

/**
 * One fact about a resource.
 */
export interface Check {
  /**
   * What was expected, where that is a name, a count or a hash.
   */
  expected?: string;
  /**
   * What was checked, such as `status`, `releaseHash` or `images`.
   */
  name: string;
  /**
   * What was found.
   */
  observed?: string;
  /**
   * Whether it holds.
   */
  passed: boolean;
}

/**
 * What one command printed.
 */
export interface CommandOutput {
  /**
   * The program and its arguments, as the spec gives them.
   */
  command: string[];
  /**
   * Its standard output.
   */
  output: string;
}

/**
 * One run of a container, as `kubectl logs` selects it.
 */
export interface ContainerRun {
  /**
   * The container's name.
   */
  name: string;
  /**
   * Whether it is the run before the present one, as in a crash loop.
   */
  previous: boolean;
}

/**
 * Kinds of one API group that one rule judges.
 */
export interface CoveredKinds {
  /**
   * What they are judged by.
   */
  about: string;
  /**
   * The API group. It is empty for the core group, and `*` stands for any text.
   */
  group: string;
  /**
   * The kinds. `*` stands for any text.
   */
  kinds: string[];
  /**
   * The rule, as a verdict names it.
   */
  rule: string;
}

/**
 * What becomes of a chart's `crds/`.
 *
 * - `skip`: Something else manages them. Helm does not install them, and no proof checks them.
 * - `upgrade`: An apply creates or upgrades them before Helm runs.
 */
export type CrdMode = "skip" | "upgrade";

/**
 * The answer of a resource's `delete`.
 */
export interface Deletion {
  /**
   * Whether something was in progress, and has been stopped.
   */
  stopped: boolean;
}

/**
 * How an AppConfig deployment stood when an apply ended.
 *
 * - `complete`: It has baked.
 * - `rolled-back`: It was rolled back or reverted, or is being rolled back.
 * - `superseded`: A later deployment has taken its place.
 * - `in-progress`: It goes on. An apply never stops a deployment, and the next one follows it.
 * - `unknown`: AppConfig did not answer the start, or no longer says how the deployment stands.
 */
export type DeploymentOutcome = "complete" | "rolled-back" | "superseded" | "in-progress" | "unknown";

/**
 * How a plan differs from what is there, and the actions that would close the gap.
 */
export interface Diff {
  /**
   * Always `rollproof/v1`.
   */
  apiVersion: string;
  /**
   * The plan's `appConfig` entries in its order. They are in no wave.
   */
  appConfig?: AppConfigChange[];
  /**
   * Whether any action is `blocked`. Then none should be carried out.
   */
  blocked: boolean;
  /**
   * Whether a release or an `appConfig` entry differs from the plan, or there is an `unexpected` release.
   */
  changed: boolean;
  /**
   * Whether any release has `drift`.
   */
  drifted?: boolean;
  /**
   * The plan's installationId.
   */
  installationId: string;
  /**
   * Always `Diff`.
   */
  kind: string;
  /**
   * The namespaces that were compared.
   */
  namespaces: string[];
  /**
   * The plan's hash.
   */
  planHash: string;
  /**
   * Whether any release has `refused`, so that the apply would fail.
   */
  refused?: boolean;
  /**
   * The plan's releases in its order, and then the others by namespace and name.
   */
  releases: ReleaseDiff[];
  /**
   * One for each release outside the plan whose record could not be read in full.
   */
  warnings?: Issue[];
  /**
   * The actions of one wave may run at once. A wave starts when the releases of those before it are ready.
   * Uninstalls come last, each before those of the releases that it depends on.
   */
  waves: Action[][];
}

/**
 * What was changed in the objects of some releases or of a manifest since they were applied.
 */
export interface Drift {
  /**
   * Whether any field that is no `warning` differs.
   */
  drifted: boolean;
  /**
   * The objects that differ.
   */
  resources: ResourceDrift[];
  /**
   * What could not be compared, and the exceptions that name nothing.
   */
  warnings?: Issue[];
}

/**
 * Whole hours, minutes and seconds, in that order, such as `90s` or `1h30m`. Never zero.
 */
export type Duration = string;

/**
 * Why an operation could not be carried out. It never holds a value, a credential or an error body.
 */
export interface ErrorInfo {
  /**
   * What an apply had done by then.
   */
  actions?: AppliedAction[];
  /**
   * What to store of a deployment that a failed `reconcile` had started or found.
   */
  attributes?: AppConfigAttributes;
  /**
   * What kind of thing went wrong.
   */
  code: ErrorCode;
  /**
   * What to do about it.
   */
  help?: string;
  /**
   * One line for a person.
   */
  message: string;
  /**
   * What an apply had not begun.
   */
  notStarted?: NotStarted[];
  /**
   * Where: a path into the input, such as `spec.releases[0].name`, or an API path.
   */
  path?: string;
  /**
   * Every problem found in a document, each with its place.
   */
  problems?: Problem[];
  /**
   * How things stood when an apply or a resource's operation failed. Its `waitedMs` and `lastError` tell of the wait.
   */
  proof?: Proof;
}

/**
 * Why a host has no answer. It is a class and never text, so nothing that a callback throws can leak.
 *
 * - `timeout`: No answer came in time. A wait retries.
 * - `transport`: The network failed. A wait retries.
 * - `credentials`: There are no credentials to be had.
 * - `unsupported`: The host cannot perform this kind of request.
 * - `host`: Anything else.
 */
export type ErrorClass = "timeout" | "transport" | "credentials" | "unsupported" | "host";

/**
 * What kind of thing went wrong. The same in every host.
 *
 * - `invalid-input`: A document or an argument could not be read, or has the wrong shape.
 * - `invalid-spec`: The spec, or a values file or flag that it names, is wrong.
 * - `invalid-expectation`: The expectation is empty or wrong.
 * - `invalid-rule`: A health rule does not compile.
 * - `invalid-release-record`: A Helm release record is corrupt.
 * - `invalid-checkpoint`: A checkpoint is corrupt, or comes from a later version.
 * - `missing-file`: A file that the spec names was not supplied.
 * - `limit-exceeded`: The input is past one of the stated limits.
 * - `unauthorized`: The server answered 401.
 * - `forbidden`: The server answered 403.
 * - `wrong-cluster`: The cluster is not the one that `clusterUid` names.
 * - `throttled`: The server answered 429.
 * - `server-error`: The server answered 5xx.
 * - `unexpected-reply`: The server answered with a status or a body that makes no sense for the request.
 * - `timeout`: A request was not answered within its bound.
 * - `transport`: The network failed, or a body was cut short.
 * - `credentials`: The host could not get credentials.
 * - `unsupported`: The host cannot perform this kind of request.
 * - `host`: A host callback threw, or returned something of the wrong shape.
 * - `not-ready`: A resource operation waited, and the outcome was not `ready`.
 * - `rolled-back`: An AppConfig deployment was rolled back or reverted.
 * - `deployment-baking`: An AppConfig deployment is baking, and `delete` was not allowed to revert it.
 * - `not-found`: AppConfig has no such application, environment, profile, version or strategy.
 * - `rejected`: AppConfig refused a request as bad.
 * - `internal`: A bug in rollproof itself.
 */
export type ErrorCode =
  | "invalid-input"
  | "invalid-spec"
  | "invalid-expectation"
  | "invalid-rule"
  | "invalid-release-record"
  | "invalid-checkpoint"
  | "missing-file"
  | "limit-exceeded"
  | "unauthorized"
  | "forbidden"
  | "wrong-cluster"
  | "throttled"
  | "server-error"
  | "unexpected-reply"
  | "timeout"
  | "transport"
  | "credentials"
  | "unsupported"
  | "host"
  | "not-ready"
  | "rolled-back"
  | "deployment-baking"
  | "not-found"
  | "rejected"
  | "internal";

/**
 * What a proof checks. Make one from a plan, from names or from a manifest, or write it by hand.
 */
export interface Expectation {
  /**
   * Issues that are to be only warnings.
   */
  allow?: Allow[];
  /**
   * Do not search for owned releases beyond those expected, as between the waves of an apply.
   */
  allowUnexpected?: boolean;
  /**
   * Configuration versions that must be deployed in AWS AppConfig.
   */
  appConfig?: AppConfigDeployment[];
  /**
   * Backup conditions that the host must confirm.
   */
  backupPrerequisites?: string[];
  /**
   * Markers that the host must confirm.
   */
  bootstrapMarkers?: string[];
  /**
   * The uid that the cluster's `kube-system` namespace must have.
   */
  clusterUid?: string;
  /**
   * The kubeconfig's context that the cluster must be reached by.
   */
  context?: string;
  /**
   * Objects that were deleted. None of them may still be terminating.
   */
  deletedObjects?: ManifestObject[];
  /**
   * The execution that each release must be stamped with.
   */
  executionId?: string;
  /**
   * More namespaces to search for releases that the installation owns.
   */
  extraNamespaces?: string[];
  /**
   * Give up once a resource has been degraded for this long, unless an option says otherwise.
   */
  failAfter?: Duration;
  /**
   * The installation whose stamp each release must carry. Its other releases are `unexpected`.
   */
  installationId?: string;
  /**
   * The longest pause between two polls, unless an option says otherwise.
   */
  interval?: Duration;
  /**
   * The objects of a manifest, which must be ready and run its images.
   */
  manifestObjects?: ManifestObject[];
  /**
   * The namespace of whatever names none.
   */
  namespace?: string;
  /**
   * Exceptions for single resources.
   */
  overrides?: Override[];
  /**
   * It is only a part of a plan, as between the waves of an apply, so an override may name what it lacks.
   */
  partial?: boolean;
  /**
   * The plan that a release must be stamped with, where either side has no release hash.
   */
  planHash?: string;
  /**
   * Helm releases that must be deployed, with every object of their manifests ready.
   */
  releases?: ExpectedRelease[];
  /**
   * Health rules that replace the built-in ones for their kinds.
   */
  rules?: Rule[];
  /**
   * Checks that the host runs once everything else is ready.
   */
  smokeChecks?: string[];
  /**
   * Everything must stay ready for this long, unless an option says otherwise.
   */
  stableFor?: Duration;
  /**
   * How long to wait in all, unless an option says otherwise.
   */
  timeout?: Duration;
  /**
   * The key of the values that holds stamps. The default is `rollproof`.
   */
  valuesPrefix?: string;
  /**
   * Named objects of any kind that must be ready.
   */
  workloads?: WorkloadCheck[];
}

/**
 * One Helm release, and what its current record must say.
 */
export interface ExpectedRelease {
  /**
   * The chart's name.
   */
  chart?: string;
  /**
   * `chart` is only what the chart's address suggests. Another name is a warning if `releaseHash` matches.
   */
  chartIsGuessed?: boolean;
  /**
   * What becomes of the chart's `crds/`. By default they are proved.
   */
  crds?: CrdMode;
  /**
   * The execution that it must be stamped with.
   */
  executionId?: string;
  /**
   * The paths that `valuesDigest` leaves out: those that secrets fill.
   */
  ignorePaths?: string[];
  /**
   * The revision in which each of its Jobs with a TTL was seen to succeed, so that they may be gone.
   */
  jobsSucceededIn?: number;
  /**
   * The least revision.
   */
  minRevision?: number;
  /**
   * The release's name.
   */
  name: string;
  /**
   * Its namespace, if it is not the default one.
   */
  namespace?: string;
  /**
   * The release hash that it must be stamped with.
   */
  releaseHash?: string;
  /**
   * The definitions of its subcharts, which its record lacks. A plan fills this in.
   */
  subchartCrds?: ChartCrd[];
  /**
   * Do not check its stamps, because another tool installs it.
   */
  unstamped?: boolean;
  /**
   * The digest of its values, less stamps and `ignorePaths`.
   */
  valuesDigest?: string;
  /**
   * The chart's exact version.
   */
  version?: string;
}

/**
 * What happened to a field of an object.
 *
 * - `added`: The manifest lacks it.
 * - `changed`: It has another value than in the manifest.
 * - `removed`: The live object lacks it.
 */
export type FieldChange = "added" | "changed" | "removed";

/**
 * One field of an object that differs.
 */
export interface FieldDiff {
  /**
   * What happens to it.
   */
  change: ValueChange;
  /**
   * The new manifest's value, with `showValues`.
   */
  new?: unknown;
  /**
   * The installed manifest's value, with `showValues`.
   */
  old?: unknown;
  /**
   * Such as `spec.template.spec.containers[name=app].image`.
   */
  path: string;
  /**
   * Whether it is a Secret's, or a side of it is hidden since that may be made from a secret.
   */
  secret?: boolean;
}

/**
 * One field that differs from the manifest.
 */
export interface FieldDrift {
  /**
   * What happened to it.
   */
  change: FieldChange;
  /**
   * The field manager that wrote it. Kubernetes records none for a removal.
   */
  manager?: string;
  /**
   * Such as `spec.template.spec.containers[name=app].image`, or `.` for the whole object.
   */
  path: string;
  /**
   * When that manager last wrote to the object, in RFC 3339.
   */
  time?: string;
  /**
   * It does not count as drift: it was added, a controller changed it, it could not be read, or it is allowed.
   */
  warning?: boolean;
}

/**
 * A file's bytes. In JSON, either its text or `{"base64": "..."}`.
 */
export type FileContent =
  | string
  | {
      /**
       * The bytes in padded base64.
       */
      base64: string;
    };

/**
 * What to store of a gate, and to give back unchanged. It holds no credential, value or trigger.
 */
export interface GateAttributes {
  /**
   * The keys of the resources that were checked.
   */
  checkKeys: string[];
  /**
   * The uid of the `kube-system` namespace of the cluster in which the gate passed.
   */
  clusterUid?: string;
  /**
   * Covers the expectation and the triggers with which it passed.
   */
  hash: string;
  /**
   * Whether all was ready at the last read.
   */
  ready: boolean;
  /**
   * The version of this format.
   */
  schemaVersion: number;
}

/**
 * The answer of a gate's `read`.
 */
export interface GateReading {
  /**
   * The saved attributes with `ready` brought up to date. Absent if none were saved.
   */
  attributes?: GateAttributes;
  /**
   * What was found, if anything was read.
   */
  proof?: Proof;
}

/**
 * The answer of a gate's `reconcile`.
 */
export interface GateResult {
  /**
   * What to store.
   */
  attributes: GateAttributes;
  /**
   * The proof, which is `ready`.
   */
  proof: Proof;
}

/**
 * The result of [`health`].
 */
export interface Health {
  /**
   * One for each object of the input, in order.
   */
  verdicts: Verdict[];
}

/**
 * One run of Helm 3 or 4, to be started without a shell.
 */
export interface HelmCommand {
  /**
   * The arguments. A host may add its own after them, such as `--kube-context`.
   */
  args: string[];
  /**
   * What to write to Helm's standard input. It holds the secret values, so never log or store it.
   */
  stdin: string;
}

/**
 * Where Helm keeps its release records, as `HELM_DRIVER` says.
 *
 * - `secret`: In Secrets.
 * - `configmap`: In ConfigMaps.
 */
export type HelmDriver = "secret" | "configmap";

/**
 * A spec that was written for you. No part of it holds a value that may be a secret.
 */
export interface InitResult {
  /**
   * The values that were left out, and the variables that the spec reads them from.
   */
  secrets: WithheldValue[];
  /**
   * The spec, in YAML. Its paths are relative to the current folder.
   */
  spec: string;
  /**
   * What did not carry over, or is left to fill in. The spec repeats them as comments.
   */
  warnings: Problem[];
}

/**
 * One thing that keeps a proof from `ready`, or one of its warnings.
 */
export interface Issue {
  /**
   * What kind of thing it is.
   */
  code: IssueCode;
  /**
   * What is wrong.
   */
  message: string;
  /**
   * What to do next.
   */
  remediation: string;
  /**
   * The key of the resource that it is about.
   */
  resource?: string;
}

/**
 * What kind of thing keeps a proof from `ready`.
 *
 * - `missing`: Something expected is not there.
 * - `unexpected`: Something is there that the plan lacks.
 * - `not-ready`: A resource is there and is not ready.
 * - `plan-mismatch`: A release is stamped with another plan.
 * - `execution-mismatch`: A release is stamped with another execution.
 * - `chart-mismatch`: A release has another chart or version.
 * - `values-mismatch`: A release has other values.
 * - `identity-mismatch`: It is another installation's, another cluster, or another object of the same name.
 * - `artifact-mismatch`: A workload runs another image.
 * - `rollout-mismatch`: A workload or a release is at another rollout, revision or generation.
 * - `no-endpoints`: A Service has no ready endpoint.
 * - `probe-failed`: A marker, smoke check or backup prerequisite failed or was not answered.
 * - `unavailable`: The cluster could not be observed.
 * - `drift`: An object differs from its release's manifest.
 * - `stale-config`: Pods run on the earlier contents of a ConfigMap or a Secret.
 * - `crd-outdated`: The cluster's CustomResourceDefinition is older than the chart's.
 * - `unmatched`: An override or an `allow` names no resource. It is only ever a warning.
 * - `unreadable-record`: The record of a Helm release that is not expected could not be read in full. It is only ever a warning.
 * - `log-unavailable`: Logs were asked for, and a container's could not be read or masked. It is only ever a warning.
 */
export type IssueCode =
  | "missing"
  | "unexpected"
  | "not-ready"
  | "plan-mismatch"
  | "execution-mismatch"
  | "chart-mismatch"
  | "values-mismatch"
  | "identity-mismatch"
  | "artifact-mismatch"
  | "rollout-mismatch"
  | "no-endpoints"
  | "probe-failed"
  | "unavailable"
  | "drift"
  | "stale-config"
  | "crd-outdated"
  | "unmatched"
  | "unreadable-record"
  | "log-unavailable";

/**
 * One thing that was read to make an observation, so that "none" can be told from "not read".
 */
export interface Listed {
  /**
   * The kind's group and version.
   */
  apiVersion: string;
  /**
   * Only the objects with these fields were read.
   */
  fieldSelector?: string;
  /**
   * The kind.
   */
  kind: string;
  /**
   * Only the objects with these labels were read.
   */
  labelSelector?: string;
  /**
   * Only the object of this name was read.
   */
  name?: string;
  /**
   * The namespace. Without it, every namespace was read.
   */
  namespace?: string;
}

/**
 * One object of a manifest.
 */
export interface ManifestObject {
  /**
   * Its group and version.
   */
  apiVersion: string;
  /**
   * It is a Job that is deleted some time after it finishes.
   */
  expires?: boolean;
  /**
   * It has only a `generateName`, which `name` gives with a `*` after it. The newest such object is judged.
   */
  generatedName?: boolean;
  /**
   * It is a Helm hook, and is skipped.
   */
  hook?: boolean;
  /**
   * The images that it must run.
   */
  images?: string[];
  /**
   * Its images could not be read from the manifest, so it is `unknown` unless they are ignored.
   */
  imagesUnreadable?: boolean;
  /**
   * Its kind.
   */
  kind: string;
  /**
   * Its name.
   */
  name: string;
  /**
   * Its namespace, if the manifest writes one.
   */
  namespace?: string;
  /**
   * It is annotated `rollproof/skip`.
   */
  skip?: boolean;
  /**
   * The manifest declares it idle, so it passes while it is `suspended` with this reason.
   */
  suspension?: string;
  /**
   * The containers whose images an OpenShift trigger sets, which are left out of the comparison.
   */
  triggeredContainers?: string[];
}

/**
 * A release or an AppConfig entry that an apply left as it was.
 */
export interface NotStarted {
  /**
   * What was to be done. Absent if the apply ended before it knew.
   */
  action?: AppliedKind;
  /**
   * Why not, as a sentence.
   */
  message: string;
  /**
   * Its name.
   */
  name: string;
  /**
   * The release's namespace.
   */
  namespace?: string;
}

/**
 * How one object of a release's manifest changes.
 */
export interface ObjectDiff {
  /**
   * What happens to it.
   */
  change: ValueChange;
  /**
   * The fields that differ. An object that is added lists its own only with `showValues`.
   */
  fields: FieldDiff[];
  /**
   * Whether it is a Helm hook.
   */
  hook?: boolean;
  /**
   * Its key, as in a proof.
   */
  key: string;
}

/**
 * What a host saw. Give `objects`, or else the summary form's `workloads`.
 */
export interface Observation {
  /**
   * For each name under `appConfig`, the deployments of its environment as AWS gives them.
   */
  appConfig?: {
    [k: string]: ObservedDeployment[];
  };
  /**
   * Whether each backup prerequisite holds.
   */
  backupPrerequisites?: {
    [k: string]: boolean;
  };
  /**
   * The markers that are set.
   */
  bootstrapMarkers?: string[];
  /**
   * The uid of the cluster's `kube-system` namespace, if that is not among `objects`.
   */
  clusterUid?: string;
  /**
   * Summary form: how many ready addresses each Service has.
   */
  endpointReadyAddresses?: {
    [k: string]: number;
  };
  /**
   * Summary form: the execution that put it there.
   */
  executionId?: string;
  /**
   * Summary form: the installation that was observed.
   */
  installationId?: string;
  /**
   * What was read to get `objects`. Without it, a kind counts as read in a namespace that has an object of it.
   */
  listed?: Listed[];
  /**
   * The namespace that was observed.
   */
  namespace?: string;
  /**
   * Raw Kubernetes objects, Helm's release records among them.
   */
  objects?: unknown[];
  /**
   * Summary form: the plan that is in effect.
   */
  planHash?: string;
  /**
   * Summary form: the names of the Services.
   */
  services?: string[];
  /**
   * Whether each smoke check passed.
   */
  smokeChecks?: {
    [k: string]: boolean;
  };
  /**
   * Summary form: every Deployment, StatefulSet and Job of the installation.
   */
  workloads?: SummaryWorkload[];
}

export interface ObservedActionInvocation {
  ErrorCode?: string;
  ErrorMessage?: string;
}

/**
 * The output of AppConfig's GetDeployment, or an item of ListDeployments. Other fields are ignored.
 */
export interface ObservedDeployment {
  /**
   * The profile's name.
   */
  ConfigurationName?: string;
  ConfigurationProfileId?: string;
  ConfigurationVersion?: string;
  DeploymentDurationInMinutes?: number;
  /**
   * From 1, and 0 where AWS left it out.
   */
  DeploymentNumber: number;
  DeploymentStrategyId?: string;
  Description?: string;
  /**
   * Newest first.
   */
  EventLog?: ObservedDeploymentEvent[];
  FinalBakeTimeInMinutes?: number;
  PercentageComplete?: number;
  StartedAt?: string | number;
  State?: string;
  VersionLabel?: string;
}

export interface ObservedDeploymentEvent {
  ActionInvocations?: ObservedActionInvocation[];
  Description?: string;
  EventType?: string;
  TriggeredBy?: string;
}

/**
 * How a poll or a wait ended.
 *
 * - `ready`: All that was expected is in effect.
 * - `not-ready`: Something is not ready, or waits for a person.
 * - `failed`: Something has failed, or stayed degraded past `failAfter`.
 * - `timed-out`: The time ran out.
 * - `superseded`: What was expected arrived, and a newer change replaced it.
 * - `unavailable`: The cluster could not be observed.
 */
export type Outcome = "ready" | "not-ready" | "failed" | "timed-out" | "superseded" | "unavailable";

/**
 * An exception for one resource.
 */
export interface Override {
  /**
   * Let it pass while it is `suspended`.
   */
  allowSuspended?: boolean;
  /**
   * Let it run other images than its manifest's, as when a webhook rewrites them.
   */
  ignoreImages?: boolean;
  /**
   * The kind, spelt in any way that kubectl takes, or `Release`.
   */
  kind: string;
  /**
   * The resource's name.
   */
  name: string;
  /**
   * The namespace. Without it, the override holds in every namespace.
   */
  namespace?: string;
  /**
   * Do not wait for it. The proof still lists it.
   */
  skip?: boolean;
  /**
   * How long to wait for it, in place of the whole wait's timeout.
   */
  timeout?: Duration;
}

/**
 * A compiled spec. It holds every value but the secret ones, so store it as you would a values file.
 */
export interface Plan {
  /**
   * Always `rollproof/v1`.
   */
  apiVersion: string;
  /**
   * Configuration versions that must be deployed in AWS AppConfig.
   */
  appConfig?: AppConfigDeployment[];
  /**
   * The uid that the cluster's `kube-system` namespace must have.
   */
  clusterUid?: string;
  /**
   * The folder in which secrets' commands run, from the host's current folder.
   */
  commandDir?: string;
  /**
   * The kubeconfig's context that must be used. It enters no hash.
   */
  context?: string;
  /**
   * The entry of the spec's `environments` that was chosen. It enters no hash.
   */
  environment?: string;
  /**
   * The run that this plan's stamps name. It enters no hash.
   */
  executionId?: string;
  /**
   * More namespaces to search for releases that the installation owns.
   */
  extraNamespaces?: string[];
  /**
   * Covers the installationId, `clusterUid`, the releases' hashes, their `needs` and `appConfig`.
   */
  hash: string;
  /**
   * The spec's `metadata.name`.
   */
  installationId: string;
  /**
   * Always `Plan`.
   */
  kind: string;
  /**
   * The spec's namespace, or else that of its first release.
   */
  namespace: string;
  /**
   * What must hold besides the releases, and how long to wait.
   */
  readiness: Readiness;
  /**
   * The releases, in the spec's order.
   */
  releases: PlannedRelease[];
  /**
   * The key that holds platform values and stamps.
   */
  valuesPrefix: string;
  /**
   * Where Helm will read the spec otherwise than its author may expect.
   */
  warnings: Problem[];
}

/**
 * A file that `helmArgs` name.
 */
export interface PlanFile {
  /**
   * Its text, which holds values but no secret ones.
   */
  content: string;
  /**
   * Its name inside the out folder. It has no folder part.
   */
  name: string;
}

/**
 * Something that the host must read for [`plan`](crate::plan()).
 */
export interface PlanInput {
  /**
   * What is expected there.
   */
  kind: PlanInputKind;
  /**
   * The path, relative to the spec's folder unless it is absolute.
   */
  path: string;
}

/**
 * What is expected at an input's path.
 *
 * - `valuesFile`: One file. Hand it over under `path`.
 * - `chart`: An archive, to hand over under `path`, or a folder: hand over each file in it, following links, under
 * `path`, a slash, and its path inside the folder.
 */
export type PlanInputKind = "valuesFile" | "chart";

/**
 * One Helm release of a plan.
 */
export interface PlannedRelease {
  /**
   * The chart, as the spec names it.
   */
  chart: string;
  /**
   * The digest of a local chart's files.
   */
  chartDigest?: string;
  /**
   * The chart's name as Helm will record it, or else as its address suggests. Absent only for a local chart
   * that was not read.
   */
  chartName?: string;
  /**
   * Whether the spec gives `chartName`.
   */
  chartNameIsGiven?: boolean;
  /**
   * Where Helm finds a local chart, from the host's current folder.
   */
  chartPath?: string;
  /**
   * What becomes of the chart's `crds/`. It enters no hash.
   */
  crds?: CrdMode;
  /**
   * Whether Helm creates the namespace.
   */
  createNamespace?: boolean;
  /**
   * Whether the same hash may install another chart tomorrow. Such a release is never `unchanged`.
   */
  floats?: boolean;
  /**
   * Covers the name, namespace, chart, repo, version, secret paths and values.
   */
  hash: string;
  /**
   * Arguments for Helm 3 or 4, to run from the host's current folder once the plan's files are written to
   * the out folder. Of secrets, they carry only the `secretValues` that are files.
   */
  helmArgs: string[];
  /**
   * Helm's `--timeout`.
   */
  helmTimeout?: Duration;
  /**
   * Whether Helm gets `--wait`. It enters no hash.
   */
  helmWait?: boolean;
  /**
   * The digits of each number in `values` that Helm holds as an integer and not as a float, by path.
   */
  integers?: {
    [k: string]: string;
  };
  /**
   * The Helm release labels that carry the stamps. An empty one clears that of the last revision.
   */
  labels?: {
    [k: string]: string;
  };
  /**
   * The release's name.
   */
  name: string;
  /**
   * Its namespace.
   */
  namespace: string;
  /**
   * More release labels, which remember the installation's namespaces. They enter no hash.
   */
  namespaceLabels?: {
    [k: string]: string;
  };
  /**
   * The releases that must be ready first, each as `name` or `namespace/name`.
   */
  needs: string[];
  /**
   * The chart's version as Helm will record it, where that is known.
   */
  pinnedVersion?: string;
  /**
   * What the platform sections compile to, by path, before the release's own values are laid over them.
   */
  platformValues: {
    [k: string]: string;
  };
  /**
   * What Helm would record of a local chart. It enters no hash.
   */
  recordedChart?: RecordedChart;
  /**
   * The URL of the chart's repository.
   */
  repo?: string;
  /**
   * The paths that secrets fill, and where each comes from.
   */
  secretValues?: SecretValue[];
  /**
   * The files of secret values, each with the paths that it fills.
   */
  secretValuesFiles?: SecretValuesFile[];
  /**
   * Where the stamps go.
   */
  stamp: StampMode;
  /**
   * The definitions in the `crds/` of a local chart's enabled subcharts, which a release's record lacks.
   */
  subchartCrds?: ChartCrd[];
  /**
   * What Helm will store as the release's `config`, less the secret values.
   */
  values: {
    [k: string]: unknown;
  };
  /**
   * The digest of `values` less stamps and secret paths, which a proof compares with the release's `config`.
   */
  valuesDigest: string;
  /**
   * The version or range that the spec asks for, or else a local chart's own.
   */
  version: string | null;
}

/**
 * Something that was refused or could not be checked, in rollproof's own words. The server's can quote values.
 */
export interface PreviewFinding {
  /**
   * Why, as a sentence.
   */
  message: string;
  /**
   * Why, as a short CamelCase token.
   */
  reason: string;
  /**
   * What to do next.
   */
  remediation: string;
  /**
   * The key of the object that it is about. Absent if it is about the whole release.
   */
  resource?: string;
}

/**
 * Which list of the expectation a probe comes from.
 *
 * - `bootstrapMarker`: One of `bootstrapMarkers`.
 * - `smokeCheck`: One of `smokeChecks`.
 * - `backupPrerequisite`: One of `backupPrerequisites`.
 */
export type ProbeKind = "bootstrapMarker" | "smokeCheck" | "backupPrerequisite";

/**
 * What the host said of one probe.
 */
export interface ProbeResult {
  /**
   * Its name.
   */
  name: string;
  /**
   * Whether it passed. Absent if it was not run or not answered.
   */
  passed?: boolean;
  /**
   * Which list it comes from.
   */
  probe: ProbeKind;
}

/**
 * One located finding in a document: an error's problem, or a plan's warning.
 */
export interface Problem {
  /**
   * The column in characters, from 1.
   */
  column?: number;
  /**
   * The file, as the spec names it. Absent for the document that was passed in.
   */
  file?: string;
  /**
   * What to do about it.
   */
  help?: string;
  /**
   * The line, from 1.
   */
  line?: number;
  /**
   * One line for a person.
   */
  message: string;
  /**
   * The path into the document.
   */
  path?: string;
}

/**
 * A starting point for the platform sections.
 *
 * - `development`: One replica, no backups, and short waits.
 * - `production`: Several replicas, backups, a closed network, and a rollout that must stay ready for a while.
 * - `regulated`: As `production`, with a dedicated tenant, managed keys, an audit log and long retention.
 */
export type Profile = "development" | "production" | "regulated";

/**
 * One change during a wait.
 */
export interface Progress {
  /**
   * The time since the wait began, in milliseconds.
   */
  elapsedMs: number;
  /**
   * Why, as a sentence of rollproof's own.
   */
  message: string;
  /**
   * Why, as a short CamelCase token.
   */
  reason: string;
  /**
   * The key of the resource that changed. Absent for news of the wait itself, such as a retry.
   */
  resource?: string;
  /**
   * The resource's new state.
   */
  state?: State;
}

/**
 * Whether what was expected is running, and if not, why. It holds no value, credential or Secret data.
 */
export interface Proof {
  /**
   * Always `rollproof/v1`.
   */
  apiVersion: string;
  /**
   * Why the outcome is `unavailable`.
   */
  error?: ErrorInfo;
  /**
   * The expected execution.
   */
  executionId?: string;
  /**
   * The expected installation.
   */
  installationId?: string;
  /**
   * Everything that keeps the outcome from being `ready`.
   */
  issues: Issue[];
  /**
   * Always `Proof`.
   */
  kind: string;
  /**
   * The last error that was retried or kept a cause from being read, if the outcome is not `ready`.
   */
  lastError?: ErrorInfo;
  /**
   * The namespaces that were searched.
   */
  namespaces: string[];
  /**
   * How the poll or the wait ended.
   */
  outcome: Outcome;
  /**
   * The expected plan.
   */
  planHash?: string;
  /**
   * The markers, smoke checks and backup prerequisites.
   */
  probes?: ProbeResult[];
  /**
   * Whether the outcome is `ready`.
   */
  ready: boolean;
  /**
   * Each release followed by its objects, then the other objects, then unexpected releases.
   */
  resources: Resource[];
  /**
   * How long a wait took, in milliseconds.
   */
  waitedMs?: number;
  /**
   * What is worth knowing and does not change the outcome, such as an issue that `allow` covers.
   */
  warnings: Issue[];
}

/**
 * What must hold besides the releases, and how long to wait. None of it enters a hash.
 */
export interface Readiness {
  /**
   * Issues that are to be only warnings.
   */
  allow?: Allow[];
  /**
   * Backup conditions that the host must confirm.
   */
  backupPrerequisites?: string[];
  /**
   * Markers that the host must confirm.
   */
  bootstrapMarkers?: string[];
  /**
   * Objects outside the releases that must be ready too.
   */
  checks?: WorkloadCheck[];
  /**
   * Give up once a resource has been degraded for this long.
   */
  failAfter?: Duration;
  /**
   * The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is checked instead.
   */
  interval?: Duration;
  /**
   * Exceptions for single resources.
   */
  overrides?: Override[];
  /**
   * Health rules that replace the built-in ones for their kinds.
   */
  rules?: Rule[];
  /**
   * Checks that the host runs once everything else is ready.
   */
  smokeChecks?: string[];
  /**
   * Everything must stay ready for this long.
   */
  stableFor?: Duration;
  /**
   * How long to wait in all. The default is `10m`.
   */
  timeout?: Duration;
}

/**
 * What Helm's record of a release would keep of a local chart. It tells whether a release without stamps has it.
 */
export interface RecordedChart {
  /**
   * A digest of its templates, other files, default values and `appVersion`.
   */
  digest: string;
  /**
   * The keys of its subcharts' values. The digest leaves those out, since Helm rewrites them.
   */
  subcharts?: string[];
}

/**
 * The current revision of one Helm release.
 */
export interface Release {
  /**
   * The chart's name.
   */
  chart?: string;
  /**
   * The execution that it is stamped with.
   */
  executionId?: string;
  /**
   * The installation that it is stamped with.
   */
  installationId?: string;
  /**
   * The release's name.
   */
  name: string;
  /**
   * Its namespace.
   */
  namespace: string;
  /**
   * Whether the given installation owns it. Absent if none was given, or if its stamps could not be read.
   */
  owned?: boolean;
  /**
   * The plan that it is stamped with.
   */
  planHash?: string;
  /**
   * The release hash that it is stamped with.
   */
  releaseHash?: string;
  /**
   * Its current revision.
   */
  revision: number;
  /**
   * Helm's word for it, such as `deployed`, which says nothing about health.
   */
  status: string;
  /**
   * The chart's version.
   */
  version?: string;
}

/**
 * How one release differs.
 */
export interface ReleaseDiff {
  /**
   * Why its action cannot be carried out.
   */
  blocked?: Blocked;
  /**
   * What kind of difference there is.
   */
  change: Change;
  /**
   * The CRDs that `crds: upgrade` applies before Helm runs.
   */
  crds?: string[];
  /**
   * Its objects that differ from the installed manifest. The option `repair` restores them.
   */
  drift?: ResourceDrift[];
  /**
   * The release's name.
   */
  name: string;
  /**
   * Its namespace.
   */
  namespace: string;
  /**
   * With the option `objects`: those that its action changes. Absent if it is blocked, or does not render.
   */
  objects?: ObjectDiff[];
  /**
   * The installationId in its stamps.
   */
  owner?: string;
  /**
   * Why, in a sentence each. For an `unchanged` release, what could not be compared.
   */
  reasons: string[];
  /**
   * Why its action would fail.
   */
  refused?: PreviewFinding[];
  /**
   * The fields that differ each time that the chart is rendered. They are not in `objects`.
   */
  regenerated?: ObjectDiff[];
  /**
   * The fields that change only because a template prints a stamp. They are not in `objects`.
   */
  restamped?: ObjectDiff[];
  /**
   * The revision that is installed.
   */
  revision?: number;
  /**
   * What could not be checked, and so may fail all the same.
   */
  unchecked?: PreviewFinding[];
  /**
   * The value paths that differ, in order. Stamps are never among them.
   */
  values: ValueDiff[];
}

/**
 * The result of [`Installed::releases`].
 */
export interface Releases {
  /**
   * By namespace and name, as `helm list --all` would give them.
   */
  releases: Release[];
  /**
   * One for each release whose record could not be read in full.
   */
  warnings?: Issue[];
}

/**
 * A host's answer to one request: `status` and `body`, or `passed`, or `exitCode` and Helm's output, or `error`.
 */
export interface Reply {
  /**
   * The body, unparsed.
   */
  body?: string | Uint8Array | ArrayBuffer | object;
  /**
   * The `Date` header.
   */
  date?: string;
  /**
   * Why there is no answer.
   */
  error?: ErrorClass;
  /**
   * Helm's exit status. For a process that a signal killed, it is 128 and the signal's number.
   */
  exitCode?: number;
  /**
   * The request's id.
   */
  id: number;
  /**
   * Whether a probe passed.
   */
  passed?: boolean;
  /**
   * The `Retry-After` header, in seconds.
   */
  retryAfter?: number | string;
  /**
   * The HTTP status.
   */
  status?: number;
  /**
   * Helm's standard error.
   */
  stderr?: string;
  /**
   * Helm's standard output, if it was asked for.
   */
  stdout?: string;
}

/**
 * The form that a report takes.
 *
 * - `text`: What the command line prints.
 * - `markdown`: GitHub's Markdown, for a job summary or a comment. It is never longer than 60,000 bytes.
 * - `mermaid`: A Mermaid diagram, of a plan's `needs` or of an apply's timeline.
 * - `github`: Commands for GitHub Actions, which make an annotation of each issue.
 */
export type ReportFormat = "text" | "markdown" | "mermaid" | "github";

/**
 * Something for the host to do.
 */
export type HostRequest =
  | KubernetesRequest
  | KubernetesLogRequest
  | KubernetesApplyRequest
  | HelmRequest
  | FileInspectRequest
  | FileReadRequest
  | ProbeRequest
  | ListDeploymentsRequest
  | GetDeploymentRequest
  | StartDeploymentRequest
  | StopDeploymentRequest;

/**
 * A GET to the Kubernetes API server.
 */
export interface KubernetesRequest {
  /**
   * The `Accept` header, if it is not `application/json`.
   */
  accept?: string;
  /**
   * The id to reply with.
   */
  id: number;
  kind: "kubernetes.get";
  /**
   * The path and query, already escaped.
   */
  path: string;
  /**
   * How long it may take, in milliseconds.
   */
  timeoutMs: number;
}
/**
 * A GET of the end of one container's log, which is answered as any other GET. Its body is text, and may
 * hold secrets. It is sent only if `logs` is set.
 */
export interface KubernetesLogRequest {
  /**
   * The id to reply with.
   */
  id: number;
  kind: "kubernetes.log";
  /**
   * The path and query, already escaped.
   */
  path: string;
  /**
   * How long it may take, in milliseconds.
   */
  timeoutMs: number;
}
/**
 * A server-side apply: a PATCH to the API server, of the type `application/apply-patch+yaml`.
 */
export interface KubernetesApplyRequest {
  /**
   * The object as JSON. It may be a Secret, so never log it.
   */
  body: string;
  /**
   * The id to reply with.
   */
  id: number;
  kind: "kubernetes.apply";
  /**
   * The path and query, already escaped.
   */
  path: string;
  /**
   * How long it may take, in milliseconds.
   */
  timeoutMs: number;
}
/**
 * A run of Helm 3 or 4, with no shell, against the cluster that is being read. It may take minutes, so go on
 * stepping meanwhile. Reply when Helm has exited, and do not wait for what it has left running.
 */
export interface HelmRequest {
  /**
   * The arguments.
   */
  args: string[];
  /**
   * The id to reply with.
   */
  id: number;
  kind: "helm";
  /**
   * Its standard input. It holds the secret values, so never log or store it.
   */
  stdin: string;
  /**
   * A last resort, in milliseconds. A step's `interrupt` says when to stop Helm.
   */
  timeoutMs: number;
  /**
   * Whether to reply with its standard output too. Otherwise discard that, since notes print passwords.
   */
  wantsStdout: boolean;
}
/**
 * What is at a path, following links. Reply with the status 200, and as the body the JSON `"absent"`, `"file"`,
 * `"special"` or `{"folder": {"real": PATH_WITHOUT_LINKS, "names": [...]}}`.
 */
export interface FileInspectRequest {
  /**
   * The id to reply with.
   */
  id: number;
  kind: "file.inspect";
  /**
   * A chart, or something inside one, from the folder in which Helm runs.
   */
  path: string;
  /**
   * How long it may take, in milliseconds.
   */
  timeoutMs: number;
}
/**
 * A file of a local chart. Reply with the status 200, and its bytes as the body.
 */
export interface FileReadRequest {
  /**
   * The id to reply with.
   */
  id: number;
  kind: "file.read";
  /**
   * The file, from the folder in which Helm runs.
   */
  path: string;
  /**
   * How long it may take, in milliseconds.
   */
  timeoutMs: number;
}
/**
 * A check that only the host can run.
 */
export interface ProbeRequest {
  /**
   * The id to reply with.
   */
  id: number;
  kind: "probe";
  /**
   * Its name.
   */
  name: string;
  /**
   * Which list of the expectation it comes from.
   */
  probe: ProbeKind;
  /**
   * How long it may take, in milliseconds.
   */
  timeoutMs: number;
}
/**
 * AppConfig's ListDeployments.
 */
export interface ListDeploymentsRequest {
  /**
   * The id to reply with.
   */
  id: number;
  /**
   * The parameters, exactly as AWS's SDKs take them.
   */
  input: {
    [k: string]: unknown;
  };
  kind: "appconfig.listDeployments";
  /**
   * How long it may take, in milliseconds.
   */
  timeoutMs: number;
}
/**
 * AppConfig's GetDeployment.
 */
export interface GetDeploymentRequest {
  /**
   * The id to reply with.
   */
  id: number;
  /**
   * The parameters, exactly as AWS's SDKs take them.
   */
  input: {
    [k: string]: unknown;
  };
  kind: "appconfig.getDeployment";
  /**
   * How long it may take, in milliseconds.
   */
  timeoutMs: number;
}
/**
 * AppConfig's StartDeployment.
 */
export interface StartDeploymentRequest {
  /**
   * The id to reply with.
   */
  id: number;
  /**
   * The parameters, exactly as AWS's SDKs take them.
   */
  input: {
    [k: string]: unknown;
  };
  kind: "appconfig.startDeployment";
  /**
   * How long it may take, in milliseconds.
   */
  timeoutMs: number;
}
/**
 * AppConfig's StopDeployment.
 */
export interface StopDeploymentRequest {
  /**
   * The id to reply with.
   */
  id: number;
  /**
   * The parameters, exactly as AWS's SDKs take them.
   */
  input: {
    [k: string]: unknown;
  };
  kind: "appconfig.stopDeployment";
  /**
   * How long it may take, in milliseconds.
   */
  timeoutMs: number;
}

/**
 * One release or object of a proof.
 */
export interface Resource {
  /**
   * The resource's group and version.
   */
  apiVersion: string;
  /**
   * What lies behind it, deepest first.
   */
  causes: Cause[];
  /**
   * The facts that were checked.
   */
  checks: Check[];
  /**
   * The container whose log tells more, if this is about a pod.
   */
  container?: ContainerRun;
  /**
   * The cluster's own words. Present only when messages were asked for.
   */
  detail?: string;
  /**
   * False for something that is there and should not be.
   */
  expected: boolean;
  /**
   * `Kind/namespace/name` or `Kind/name`. A custom kind is `Kind.group`, and a Helm release is `Release`.
   */
  key: string;
  /**
   * The resource's kind.
   */
  kind: string;
  /**
   * The last lines of that log. Present only when logs were asked for.
   */
  log?: string[];
  /**
   * Why, as a sentence of rollproof's own.
   */
  message: string;
  /**
   * The resource's name, if it has one.
   */
  name?: string;
  /**
   * The resource's namespace, if it has one.
   */
  namespace?: string;
  /**
   * Why, as a short CamelCase token.
   */
  reason: string;
  /**
   * The key of the release whose manifest holds it.
   */
  release?: string;
  /**
   * A release's current revision.
   */
  revision?: number;
  /**
   * Which rule gave it: `builtin`, `generic`, `bundled/GROUP`, `user`, `condition` or `require`.
   */
  rule: string;
  /**
   * It is a hook, or an override or annotation skips it, and it counts for nothing.
   */
  skipped?: boolean;
  /**
   * How it stands.
   */
  state: State;
}

/**
 * What an orchestrator should do with a resource.
 *
 * - `noop`: Nothing: its dependants may go ahead.
 * - `update`: Reconcile it.
 * - `replace`: Reconcile a new one, and delete the old.
 */
export type ResourceAction = "noop" | "update" | "replace";

/**
 * The answer of a resource's `diff`.
 */
export interface ResourceDiff {
  /**
   * What to do.
   */
  action: ResourceAction;
  /**
   * Why, as a sentence of rollproof's own.
   */
  message: string;
  /**
   * Why, as a short CamelCase token.
   */
  reason: string;
}

/**
 * How one object differs from its manifest.
 */
export interface ResourceDrift {
  /**
   * The fields that differ.
   */
  fields: FieldDrift[];
  /**
   * Its key, as in a proof.
   */
  key: string;
  /**
   * The key of the release whose manifest holds it.
   */
  release?: string;
  /**
   * How to restore it. Absent if every field is a `warning`.
   */
  remediation?: string;
}

/**
 * How to judge one kind or a whole group, in CEL. Flux's `healthCheckExprs` entries can be pasted in.
 */
export interface Rule {
  /**
   * The group and version of the kind. Only the group has to match.
   */
  apiVersion: string;
  /**
   * True when the object is ready.
   */
  current: string;
  /**
   * True when something is wrong that may heal.
   */
  degraded?: string;
  /**
   * True when the object has failed and needs a change.
   */
  failed?: string;
  /**
   * True when the object is on its way.
   */
  inProgress?: string;
  /**
   * The kind. Without it, the rule is for each kind of the group that has no rule of its own.
   */
  kind?: string;
  /**
   * True when the object is paused on purpose.
   */
  suspended?: string;
}

/**
 * The result of [`rules`].
 */
export interface RuleCatalog {
  /**
   * Built-in kinds, then bundled rules by group, and last the generic rules, which take all the rest.
   */
  rules: CoveredKinds[];
}

/**
 * What a plan's `secretValues` and `secretValuesFiles` name, as the host read it.
 */
export interface SecretContents {
  /**
   * What commands printed.
   */
  commands?: CommandOutput[];
  /**
   * Environment variables, by name.
   */
  env?: {
    [k: string]: string;
  };
  /**
   * The text of files, by the path that the plan gives.
   */
  files?: {
    [k: string]: string;
  };
}

/**
 * A variable or a file to read, or a command to run. It has one of `env`, `file` and `command`.
 */
export interface SecretSource {
  /**
   * A program and its arguments, to start without a shell, and only if the user has allowed commands.
   */
  command?: string[];
  /**
   * The folder to run the command in, from the host's current folder.
   */
  dir: string;
  /**
   * The name of an environment variable.
   */
  env?: string;
  /**
   * The path of a file, from the host's current folder.
   */
  file?: string;
  /**
   * Whether the spec cannot be planned without it. The others are needed only to diff and to apply.
   */
  isNeededToPlan: boolean;
  /**
   * Whether it holds a whole values file, and not one value.
   */
  isValuesFile: boolean;
  /**
   * The most that the command may print. Stop it once it has printed more.
   */
  maxBytes: number;
  /**
   * How long the command may take.
   */
  timeoutMs: number;
}

/**
 * A string value that comes from the environment, a file or a command. Give one of `env`, `file` and `command`.
 */
export interface SecretValue {
  /**
   * A program that prints it, and its arguments. If allowed, it runs in the spec's folder, with no shell.
   */
  command?: string[];
  /**
   * The environment variable that holds it.
   */
  env?: string;
  /**
   * The file that holds it, byte for byte. A spec names it relative to itself, and a plan as the host opens it.
   */
  file?: string;
  /**
   * Where it goes in the values, such as `db.password` or `users[0].token`.
   */
  path: string;
}

/**
 * A values file, in YAML or JSON, all of whose values are secret. Give one of `env`, `file` and `command`.
 */
export interface SecretValuesFile {
  /**
   * A program that prints it, and its arguments. If allowed, it runs in the spec's folder, with no shell.
   */
  command?: string[];
  /**
   * The environment variable that holds its text.
   */
  env?: string;
  /**
   * The file, unencrypted. A spec names it relative to itself, and a plan as the host opens it.
   */
  file?: string;
  /**
   * The paths that it fills, each with all below it. Without them, it must be read to make a plan.
   */
  paths?: string[];
}

/**
 * A support bundle: what was read, without secrets. As an observation, it gives the same verdicts again.
 */
export interface Snapshot {
  /**
   * Always `rollproof/v1`.
   */
  apiVersion: string;
  /**
   * The AppConfig deployments that were observed, cut down to what a verdict reads.
   */
  appConfig?: {
    [k: string]: unknown;
  };
  /**
   * The backup prerequisites that were asked about.
   */
  backupPrerequisites?: {
    [k: string]: boolean;
  };
  /**
   * The markers that were confirmed, if they were asked about.
   */
  bootstrapMarkers?: string[];
  /**
   * The cluster's uid, if it was read.
   */
  clusterUid?: string;
  /**
   * What discovery said of the custom kinds among them.
   */
  discovery?: unknown;
  /**
   * Always `Snapshot`.
   */
  kind: string;
  /**
   * What was read to get them.
   */
  listed: unknown[];
  /**
   * The default namespace of the targets.
   */
  namespace: string;
  /**
   * The objects, cut down to what rules read. Helm's records are reduced to objects of kind `Release`.
   */
  objects: unknown[];
  /**
   * The smoke checks that were run.
   */
  smokeChecks?: {
    [k: string]: boolean;
  };
}

/**
 * The JSON Schema of a spec.
 */
export interface SpecSchema {
  /**
   * The SHA-256 of the schema as `rollproof schema` prints it, in hex.
   */
  hash: string;
  /**
   * The schema, in draft 7.
   */
  schema: {
    [k: string]: unknown;
  };
}

/**
 * Where the stamps that tie a release to its plan go.
 *
 * - `values`: Strings under the values prefix.
 * - `labels`: Labels of the Helm release, which suits charts with a strict schema.
 * - `none`: Nowhere. The release is proved by its chart and values, and is never pruned.
 */
export type StampMode = "values" | "labels" | "none";

/**
 * How one resource stands.
 *
 * - `ready`: The current spec is fully in effect.
 * - `progressing`: On its way, with nothing known to be wrong.
 * - `degraded`: Something is wrong but may heal.
 * - `failed`: Its controller has declared it failed, or it needs a change.
 * - `suspended`: Paused on purpose, or waiting for a person.
 * - `terminating`: Being deleted.
 * - `missing`: Not there.
 * - `unknown`: Unreadable, or no rule can tell.
 */
export type State =
  "ready" | "progressing" | "degraded" | "failed" | "suspended" | "terminating" | "missing" | "unknown";

/**
 * One Deployment, StatefulSet or Job, in counts.
 */
export interface SummaryWorkload {
  /**
   * The image of its pod template, or that image's digest.
   */
  artifactIdentity?: string;
  /**
   * How many are available.
   */
  availableReplicas?: number;
  /**
   * A StatefulSet's current revision.
   */
  currentRevision?: string;
  /**
   * How many replicas it asks for.
   */
  desiredReplicas?: number;
  /**
   * How many of a Job's pods failed.
   */
  failed?: number;
  /**
   * Its `metadata.generation`.
   */
  generation: number;
  /**
   * `Deployment`, `StatefulSet` or `Job`.
   */
  kind: string;
  /**
   * Its name.
   */
  name: string;
  /**
   * The generation that its controller has seen.
   */
  observedGeneration?: number;
  /**
   * How many are ready.
   */
  readyReplicas?: number;
  /**
   * Its pod template's annotation `rollproof/rollout-identity`.
   */
  rolloutIdentity?: string;
  /**
   * How many of a Job's pods succeeded.
   */
  succeeded?: number;
  /**
   * How many pods it has in all. Without it, a workload that may have old pods is `unknown`.
   */
  totalReplicas?: number;
  /**
   * A StatefulSet's update revision.
   */
  updateRevision?: string;
  /**
   * How many run the present template.
   */
  updatedReplicas?: number;
}

/**
 * One turn of an apply. Times are in milliseconds since the apply began.
 */
export interface TimelineEntry {
  /**
   * When it was ready, or was given up. Absent if the apply ended first.
   */
  endedMs?: number;
  /**
   * When Helm ended, if it ran.
   */
  helmEndedMs?: number;
  /**
   * The name of the release or of the AppConfig entry.
   */
  name: string;
  /**
   * The release's namespace.
   */
  namespace?: string;
  /**
   * Whether its turn ended well.
   */
  ready: boolean;
  /**
   * When its turn began.
   */
  startedMs: number;
  /**
   * The one of its `needs` that was ready last, as `namespace/name`.
   */
  waitedFor?: string;
}

/**
 * What happens to a value path.
 *
 * - `added`: Only the plan has it.
 * - `changed`: Both have it, with different values.
 * - `removed`: The plan lacks it, so an upgrade drops it.
 */
export type ValueChange = "added" | "changed" | "removed";

/**
 * One value path that differs.
 */
export interface ValueDiff {
  /**
   * What happens to it.
   */
  change: ValueChange;
  /**
   * The plan's value, with `showValues`.
   */
  new?: unknown;
  /**
   * The value that is there, with `showValues`.
   */
  old?: unknown;
  /**
   * The path, written like the key of a `--set` flag, with control characters escaped.
   */
  path: string;
  /**
   * Whether it is, or may have been, a secret value. Such a side never shows.
   */
  secret?: boolean;
}

/**
 * The state of one resource, and why.
 */
export interface Verdict {
  /**
   * The resource's group and version.
   */
  apiVersion: string;
  /**
   * What lies behind it, deepest first.
   */
  causes: Cause[];
  /**
   * The container whose log tells more, if this is about a pod.
   */
  container?: ContainerRun;
  /**
   * The cluster's own words. Present only when messages were asked for.
   */
  detail?: string;
  /**
   * The resource's kind.
   */
  kind: string;
  /**
   * The last lines of that log. Present only when logs were asked for.
   */
  log?: string[];
  /**
   * Why, as a sentence of rollproof's own.
   */
  message: string;
  /**
   * The resource's name, if it has one.
   */
  name?: string;
  /**
   * The resource's namespace, if it has one.
   */
  namespace?: string;
  /**
   * Why, as a short CamelCase token.
   */
  reason: string;
  /**
   * Which rule gave it: `builtin`, `generic`, `bundled/GROUP`, `user`, `condition` or `require`.
   */
  rule: string;
  /**
   * How it stands.
   */
  state: State;
}

/**
 * A value that may be a secret, and so became an entry of `secretValues`.
 */
export interface WithheldValue {
  /**
   * The environment variable to put the value in.
   */
  env: string;
  /**
   * The spec's environment, if it has any.
   */
  environment?: string;
  /**
   * Its namespace.
   */
  namespace: string;
  /**
   * The value's path.
   */
  path: string;
  /**
   * Why it may be a secret.
   */
  reason: string;
  /**
   * The release's name.
   */
  release: string;
}

/**
 * One named object that must be ready, and what else must be true of it.
 */
export interface WorkloadCheck {
  /**
   * The group and version, where the kind alone does not say.
   */
  apiVersion?: string;
  /**
   * An image of the pod template, or its digest.
   */
  artifactIdentity?: string;
  /**
   * A condition to wait for in place of health, as in `kubectl wait`: `Available` or `Ready=False`.
   */
  condition?: string;
  /**
   * The revision that a StatefulSet must run.
   */
  controllerRevision?: string;
  /**
   * The kind, spelt in any way that kubectl takes: `Deployment`, `deploy`, `certificates.cert-manager.io`.
   */
  kind: string;
  /**
   * The least `metadata.generation`.
   */
  minGeneration?: number;
  /**
   * The least number of available pods.
   */
  minReady?: number;
  /**
   * The object's name.
   */
  name: string;
  /**
   * The namespace, if it is not the default one.
   */
  namespace?: string;
  /**
   * The exact number of replicas that it must ask for.
   */
  replicas?: number;
  /**
   * A CEL expression that must be true on top of health.
   */
  require?: string;
  /**
   * The pod template's annotation `rollproof/rollout-identity`.
   */
  rolloutIdentity?: string;
  /**
   * A Service that must have a ready endpoint.
   */
  serviceName?: string;
  /**
   * The least number of a Job's pods that must have succeeded.
   */
  successfulCompletions?: number;
  /**
   * The object's uid.
   */
  uid?: string;
}
