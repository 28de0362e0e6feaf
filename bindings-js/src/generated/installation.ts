// Generated from the engine's types by `make generate-js`. Do not edit.

/**
 * A set of Helm releases that are planned, applied and proved together.
 */
export interface Installation {
  /**
   * Where an editor finds this schema. rollproof ignores it.
   */
  $schema?: string;
  /**
   * The version of this format.
   */
  apiVersion: "rollproof/v1";
  /**
   * The kind of document.
   */
  kind: "Installation";
  metadata: Metadata;
  spec: Spec;
}

/**
 * An issue code, alone or for one resource, such as `drift` or `drift=deployment/web`.
 */
export type Allow = string;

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
 * The installation's size.
 */
export interface Capacity {
  /**
   * The greatest number of sessions at one time.
   */
  maxConcurrentSessions?: number;
  /**
   * The greatest number of organizations.
   */
  maxOrganizations?: number;
  /**
   * The greatest number of replicas.
   */
  maxReplicas?: number;
  /**
   * The least number of replicas. It also becomes the top-level `replicaCount`.
   */
  minReplicas?: number;
}

/**
 * What becomes of a chart's `crds/`.
 *
 * - `skip`: Something else manages them. Helm does not install them, and no proof checks them.
 * - `upgrade`: An apply creates or upgrades them before Helm runs.
 */
export type CrdMode = "skip" | "upgrade";

/**
 * One name under which the installation is reached.
 */
export interface Domain {
  /**
   * The host name, in lower case. It may start with `*.`.
   */
  hostname: string;
  /**
   * What it serves, such as `app` or `api`.
   */
  purpose?: string;
  tls?: Tls;
}

/**
 * Whole hours, minutes and seconds, in that order, such as `90s` or `1h30m`. Never zero.
 */
export type Duration = string;

/**
 * What differs in one environment. Maps merge key by key, and anything else replaces.
 */
export interface Environment {
  /**
   * Configuration versions that must be deployed in AWS AppConfig.
   */
  appConfig?: AppConfigDeployment[];
  capacity?: Capacity;
  /**
   * The uid of the `kube-system` namespace. With it, nothing is read or changed in any other cluster.
   */
  clusterUid?: string;
  /**
   * The kubeconfig's context to use. With it, no other context is used.
   */
  context?: string;
  /**
   * The names under which the installation is reached.
   */
  domains?: Domain[];
  /**
   * More namespaces to search for releases that this installation owns, such as one that a release has left.
   */
  extraNamespaces?: string[];
  lifecycle?: Lifecycle;
  metadata?: Metadata;
  /**
   * The namespace of each release and check that names none.
   */
  namespace?: string;
  observability?: Observability;
  operator?: Operator;
  /**
   * The installation's profile, such as `production`.
   */
  profile?: string;
  readiness?: Readiness;
  recovery?: Recovery;
  /**
   * What differs for each release, by its `name` or `namespace/name`.
   */
  releases?: {
    [k: string]: EnvironmentRelease;
  };
  security?: Security;
  storage?: Storage;
  target?: Target;
  tenancy?: Tenancy;
  /**
   * The key that holds platform values and stamps, such as `acme` or `global.acme`. The default is `rollproof`.
   */
  valuesPrefix?: string;
}

/**
 * What differs for one release. Its values are laid over all of the release's own.
 */
export interface EnvironmentRelease {
  /**
   * A folder or archive relative to the spec, an `oci://` reference, the URL of an archive, the name of a chart in `repo`, or `repository/name` for a repository that was added to Helm.
   */
  chart?: string;
  /**
   * The name in a remote chart's `Chart.yaml`, if its address ends in another.
   */
  chartName?: string;
  /**
   * What becomes of the chart's `crds/`. By default Helm installs them once, and each proof checks them.
   */
  crds?: CrdMode;
  /**
   * Have Helm create the namespace if it is not there.
   */
  createNamespace?: boolean;
  /**
   * With `false` it is left out of the plan, and what needs it waits for its own `needs` instead.
   */
  enabled?: boolean;
  /**
   * Helm's `--timeout`, which bounds its hooks.
   */
  helmTimeout?: Duration;
  /**
   * Have Helm wait for the objects before it runs the chart's post-install and post-upgrade hooks.
   */
  helmWait?: boolean;
  /**
   * Its namespace, if that is not `spec.namespace`.
   */
  namespace?: string;
  /**
   * Releases that must be ready before this one is applied, each as `name` or `namespace/name`.
   */
  needs?: string[];
  /**
   * Whether it gets the values of the platform sections. A lone release does by default.
   */
  platform?: boolean;
  /**
   * The URL of the chart's repository.
   */
  repo?: string;
  /**
   * Values that are read only to diff and to apply, and enter no plan or hash.
   */
  secretValues?: SecretValue[];
  /**
   * Whole files of secret values, such as SOPS prints. Only their keys enter a plan. Later ones win.
   */
  secretValuesFiles?: SecretValuesFile[];
  /**
   * One `--set` flag an entry, such as `image.tag=1.10`.
   */
  set?: string[];
  /**
   * One `--set-json` flag an entry.
   */
  setJson?: string[];
  /**
   * One `--set-literal` flag an entry.
   */
  setLiteral?: string[];
  /**
   * One `--set-string` flag an entry.
   */
  setString?: string[];
  /**
   * Where its stamps go. The default is `values` for a platform release, and `labels` otherwise.
   */
  stamp?: StampMode;
  /**
   * Values, typed as Helm types a values file.
   */
  values?: {
    [k: string]: unknown;
  };
  /**
   * Values files, relative to the spec. Later ones win.
   */
  valuesFiles?: string[];
  /**
   * The chart's version. Anything but an exact one, such as `1.4.0`, floats: the release is always upgraded.
   */
  version?: string;
}

/**
 * The installation's stage.
 */
export interface Lifecycle {
  /**
   * The environment, such as `prod`. It becomes `<prefix>.environment`.
   */
  environment?: string;
}

/**
 * What identifies the installation.
 */
export interface Metadata {
  /**
   * The installationId. It is stamped on each release and says who owns it, so keep it for good.
   */
  name: string;
}

/**
 * Metrics, traces and logs.
 */
export interface Observability {
  /**
   * Whether an audit log is kept.
   */
  auditLog?: boolean;
  /**
   * The name of the Secret that says where the data goes.
   */
  exportSecretRef?: string;
  /**
   * Such as `full`.
   */
  level?: string;
  /**
   * Whether metrics are collected.
   */
  metrics?: boolean;
  /**
   * How many days the data is kept.
   */
  retentionDays?: number;
  /**
   * Whether traces are collected.
   */
  tracing?: boolean;
}

/**
 * Where the product's operator runs.
 */
export interface Operator {
  /**
   * Another way to give `spec.namespace`.
   */
  namespace?: string;
}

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
 * Backups and recovery.
 */
export interface Recovery {
  /**
   * The name of the Secret that says where backups go.
   */
  destinationSecretRef?: string;
  /**
   * Such as `continuous`.
   */
  mode?: string;
  /**
   * The days between restore drills.
   */
  restoreDrillIntervalDays?: number;
  /**
   * How many days backups are kept.
   */
  retentionDays?: number;
  /**
   * The recovery point objective, in minutes.
   */
  rpoMinutes?: number;
  /**
   * The recovery time objective, in minutes.
   */
  rtoMinutes?: number;
}

/**
 * One Helm release. From lowest to highest, its values are the platform's, `valuesFiles`, `values`, `setJson`, `set`, `setString`, `setLiteral`, `secretValuesFiles` and `secretValues`.
 */
export interface Release {
  /**
   * A folder or archive relative to the spec, an `oci://` reference, the URL of an archive, the name of a chart in `repo`, or `repository/name` for a repository that was added to Helm.
   */
  chart: string;
  /**
   * The name in a remote chart's `Chart.yaml`, if its address ends in another.
   */
  chartName?: string;
  /**
   * What becomes of the chart's `crds/`. By default Helm installs them once, and each proof checks them.
   */
  crds?: CrdMode;
  /**
   * Have Helm create the namespace if it is not there.
   */
  createNamespace?: boolean;
  /**
   * With `false` it is left out of the plan, and what needs it waits for its own `needs` instead.
   */
  enabled?: boolean;
  /**
   * Helm's `--timeout`, which bounds its hooks.
   */
  helmTimeout?: Duration;
  /**
   * Have Helm wait for the objects before it runs the chart's post-install and post-upgrade hooks.
   */
  helmWait?: boolean;
  /**
   * The release's name.
   */
  name: string;
  /**
   * Its namespace, if that is not `spec.namespace`.
   */
  namespace?: string;
  /**
   * Releases that must be ready before this one is applied, each as `name` or `namespace/name`.
   */
  needs?: string[];
  /**
   * Whether it gets the values of the platform sections. A lone release does by default.
   */
  platform?: boolean;
  /**
   * The URL of the chart's repository.
   */
  repo?: string;
  /**
   * Values that are read only to diff and to apply, and enter no plan or hash.
   */
  secretValues?: SecretValue[];
  /**
   * Whole files of secret values, such as SOPS prints. Only their keys enter a plan. Later ones win.
   */
  secretValuesFiles?: SecretValuesFile[];
  /**
   * One `--set` flag an entry, such as `image.tag=1.10`.
   */
  set?: string[];
  /**
   * One `--set-json` flag an entry.
   */
  setJson?: string[];
  /**
   * One `--set-literal` flag an entry.
   */
  setLiteral?: string[];
  /**
   * One `--set-string` flag an entry.
   */
  setString?: string[];
  /**
   * Where its stamps go. The default is `values` for a platform release, and `labels` otherwise.
   */
  stamp?: StampMode;
  /**
   * Values, typed as Helm types a values file.
   */
  values?: {
    [k: string]: unknown;
  };
  /**
   * Values files, relative to the spec. Later ones win.
   */
  valuesFiles?: string[];
  /**
   * The chart's version. Anything but an exact one, such as `1.4.0`, floats: the release is always upgraded.
   */
  version?: string;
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
 * The security posture.
 */
export interface Security {
  /**
   * How data is encrypted, such as `kms`.
   */
  encryption?: string;
  /**
   * How users sign in, such as `oidc`.
   */
  identity?: string;
  /**
   * Such as `default-deny`.
   */
  networkPolicy?: string;
  /**
   * Where secrets are kept, such as `vault`.
   */
  secretsBackend?: string;
}

/**
 * What to install, and what "ready" means for it.
 */
export interface Spec {
  /**
   * Configuration versions that must be deployed in AWS AppConfig.
   */
  appConfig?: AppConfigDeployment[];
  capacity?: Capacity;
  /**
   * The uid of the `kube-system` namespace. With it, nothing is read or changed in any other cluster.
   */
  clusterUid?: string;
  /**
   * The kubeconfig's context to use. With it, no other context is used.
   */
  context?: string;
  /**
   * The names under which the installation is reached.
   */
  domains?: Domain[];
  /**
   * What differs between environments, by their names. A spec that has any is read with one of them chosen.
   */
  environments?: {
    [k: string]: Environment;
  };
  /**
   * More namespaces to search for releases that this installation owns, such as one that a release has left.
   */
  extraNamespaces?: string[];
  lifecycle?: Lifecycle;
  /**
   * The namespace of each release and check that names none.
   */
  namespace?: string;
  observability?: Observability;
  operator?: Operator;
  /**
   * The installation's profile, such as `production`.
   */
  profile?: string;
  readiness?: Readiness;
  recovery?: Recovery;
  /**
   * The Helm releases.
   */
  releases: Release[];
  security?: Security;
  storage?: Storage;
  target?: Target;
  tenancy?: Tenancy;
  /**
   * The key that holds platform values and stamps, such as `acme` or `global.acme`. The default is `rollproof`.
   */
  valuesPrefix?: string;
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
 * Persistent storage.
 */
export interface Storage {
  /**
   * The StorageClass.
   */
  class?: string;
}

/**
 * Where the installation runs.
 */
export interface Target {
  /**
   * The kind of target, such as `kubernetes`. It becomes `<prefix>.target`.
   */
  kind?: string;
  /**
   * The region. It becomes `<prefix>.region`.
   */
  region?: string;
}

/**
 * How tenants share the installation.
 */
export interface Tenancy {
  /**
   * What keeps tenants apart, such as `namespace`.
   */
  isolation?: string;
  /**
   * Such as `single` or `multi`.
   */
  mode?: string;
}

/**
 * Where a domain's certificate comes from.
 */
export interface Tls {
  /**
   * Such as `secret` or `acme`.
   */
  mode?: string;
  /**
   * The name of the Secret that holds the certificate.
   */
  secretRef?: string;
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
