// Generated from the engine's types by `make generate-js`. Do not edit.

import type { Action, Allow, AppConfigAttributes, AppConfigInputs, AppConfigReading, AppConfigResult, Applied, Deletion, Diff, Drift, Duration, Expectation, FileContent, GateAttributes, GateReading, GateResult, Health, HelmCommand, HelmDriver, InitResult, Override, Plan, PlanFile, PlanInput, Profile, Proof, Releases, ReportFormat, ResourceDiff, RuleCatalog, SecretContents, SecretSource, Snapshot, SpecSchema, WorkloadCheck } from "./types.js";

/** The arguments of each operation that are documents. */
export const DOCUMENTS: ReadonlyMap<string, string[]> = new Map([
  ["diff",["plan","earlier","installed"]],
  ["drift",["target","manifest","rules","observation"]],
  ["evaluate",["target","manifest","rules","observation"]],
  ["expectation",["target","manifest","rules"]],
  ["health",["input","rules"]],
  ["helmCommand",["plan"]],
  ["initSpec",["installed","inputs"]],
  ["plan",["spec"]],
  ["planFiles",["plan"]],
  ["planInputs",["spec"]],
  ["releases",["input"]],
  ["report",["result"]],
  ["rules",[]],
  ["schema",[]],
  ["secretSources",["input"]],
  ["snapshot",["target","manifest","rules","observation"]],
  ["waveExpectation",["plan"]],
  ["appConfigDelete",[]],
  ["appConfigDiff",[]],
  ["appConfigRead",[]],
  ["appConfigReconcile",[]],
  ["apply",["plan","rules"]],
  ["dryRun",["plan","rules"]],
  ["gateDelete",["target","manifest","rules"]],
  ["gateDiff",["target","manifest","rules"]],
  ["gateRead",["target","manifest","rules"]],
  ["gateReconcile",["target","manifest","rules"]],
  ["resume",["checkpoint"]],
  ["status",["target","manifest","rules"]],
  ["wait",["target","manifest","rules"]],
]);

/**
 * The operations that need no cluster.
 */
export interface Calls {
  diff: {
    documents: "plan" | "earlier" | "installed";
    options: {
      /**
       * Releases of the plan to take over although they have no stamps, each as `name` or `namespace/name`.
       */
      adopt?: string[];
      /**
       * Take over each release without stamps whose chart and values are the plan's. Its action is a `keep` with
       * `labels`, so no Helm runs and no pod restarts. One that differs stays blocked.
       */
      adoptAll?: boolean;
      /**
       * Have Helm render the releases that differ, and give the fields of their objects that would change.
       */
      objects?: boolean;
      /**
       * Leave all but these releases alone. Each is `name` or `namespace/name`.
       */
      only?: string[];
      /**
       * Uninstall the releases that the installation owns and the plan lacks.
       */
      prune?: boolean;
      /**
       * Let `prune` uninstall a release that holds volumes, claims, StatefulSets, CRDs, namespaces or custom
       * resources too, or that serves custom resources.
       */
      pruneData?: boolean;
      /**
       * Releases of the plan to upgrade even if they are unchanged, to undo what was done to their objects by
       * hand. Each is `name` or `namespace/name`.
       */
      repair?: string[];
      /**
       * The plan's secret values. A diff against installed releases needs all of it.
       */
      secrets?: SecretContents;
      /**
       * Give the old and new value of each changed path. Secret ones never show.
       */
      showValues?: boolean;
      /**
       * Let `adopt` take a release from another installation too.
       */
      takeOver?: boolean;
    };
    result: Diff;
  };
  drift: {
    documents: "target" | "manifest" | "rules" | "observation";
    options: {
      /**
       * Issues that are to be only warnings.
       */
      allow?: Allow[];
      /**
       * More objects that must be ready, and what else must be true of them.
       */
      checks?: WorkloadCheck[];
      /**
       * The uid that the cluster's `kube-system` namespace must have.
       */
      clusterUid?: string;
      /**
       * The namespace to use where neither `namespace` nor the target gives one, such as a kubeconfig's.
       */
      defaultNamespace?: string;
      /**
       * The namespace of whatever names none. It is an error if a plan or an expectation has another.
       */
      namespace?: string;
      /**
       * Exceptions for single resources.
       */
      overrides?: Override[];
      /**
       * Checks that the host runs once everything else is ready.
       */
      smokeChecks?: string[];
    };
    result: Drift;
  };
  evaluate: {
    documents: "target" | "manifest" | "rules" | "observation";
    options: {
      /**
       * Issues that are to be only warnings.
       */
      allow?: Allow[];
      /**
       * More objects that must be ready, and what else must be true of them.
       */
      checks?: WorkloadCheck[];
      /**
       * The uid that the cluster's `kube-system` namespace must have.
       */
      clusterUid?: string;
      /**
       * The namespace to use where neither `namespace` nor the target gives one, such as a kubeconfig's.
       */
      defaultNamespace?: string;
      /**
       * Pass on the cluster's own messages, which may hold anything.
       */
      messages?: boolean;
      /**
       * The namespace of whatever names none. It is an error if a plan or an expectation has another.
       */
      namespace?: string;
      /**
       * Exceptions for single resources.
       */
      overrides?: Override[];
      /**
       * Checks that the host runs once everything else is ready.
       */
      smokeChecks?: string[];
    };
    result: Proof;
  };
  expectation: {
    documents: "target" | "manifest" | "rules";
    options: {
      /**
       * Issues that are to be only warnings.
       */
      allow?: Allow[];
      /**
       * More objects that must be ready, and what else must be true of them.
       */
      checks?: WorkloadCheck[];
      /**
       * The uid that the cluster's `kube-system` namespace must have.
       */
      clusterUid?: string;
      /**
       * The namespace to use where neither `namespace` nor the target gives one, such as a kubeconfig's.
       */
      defaultNamespace?: string;
      /**
       * The namespace of whatever names none. It is an error if a plan or an expectation has another.
       */
      namespace?: string;
      /**
       * Exceptions for single resources.
       */
      overrides?: Override[];
      /**
       * Checks that the host runs once everything else is ready.
       */
      smokeChecks?: string[];
    };
    result: Expectation;
  };
  health: {
    documents: "input" | "rules";
    options: {
      /**
       * Pass on the cluster's own messages, which may hold anything.
       */
      messages?: boolean;
    };
    result: Health;
  };
  helmCommand: {
    documents: "plan";
    options: {
      /**
       * In place of `release`: an action of a diff.
       */
      action?: Action;
      /**
       * The name of one of the plan's releases, or `namespace/name`.
       */
      release?: string;
      /**
       * The plan's secret values.
       */
      secrets?: SecretContents;
    };
    result: HelmCommand;
  };
  initSpec: {
    documents: "installed" | "inputs";
    options: {
      /**
       * Read the releases of every namespace.
       */
      allNamespaces?: boolean;
      /**
       * The namespace where nothing names one, as a kubeconfig's context gives it.
       */
      defaultNamespace?: string;
      /**
       * Convert only this environment of the helmfile.
       */
      environment?: string;
      /**
       * The path of a helmfile, or of a folder of them, to convert.
       */
      fromHelmfile?: string;
      /**
       * The installation's name. The default is that of the folder, or of the namespace that was read.
       */
      name?: string;
      /**
       * The namespace to read, or to install in. With a helmfile it is helmfile's `--namespace`.
       */
      namespace?: string;
      /**
       * Add the platform sections of this profile.
       */
      profile?: Profile;
    };
    result: InitResult;
  };
  plan: {
    documents: "spec";
    options: {
      /**
       * Plan a release whose local chart is absent, with a warning, as long as the spec gives its `version`.
       * This is for showing values, as `rollproof plan` does. Such a release floats, its hash is never that of
       * a chart that was read, and it cannot be applied.
       */
      allowAbsentCharts?: boolean;
      /**
       * The entry of `spec.environments` to lay over the rest of the spec. A spec that has any needs one.
       */
      environment?: string;
      /**
       * Names this run in the stamps. It must be a valid label value.
       */
      executionId?: string;
      /**
       * The files that [`plan_inputs`] asked for, by path. Leave out what does not exist: the error will name it.
       */
      files?: {
        [k: string]: FileContent;
      };
      /**
       * The folder to which the host writes [`Plan::files`](crate::Plan::files), as seen from where Helm will
       * run. The default is that same folder.
       */
      outDir?: string;
      /**
       * The `secretValuesFiles` that list no `paths`. Only their keys enter the plan.
       */
      secrets?: SecretContents;
      /**
       * The spec's folder, as seen from where Helm will run. The default is that same folder.
       */
      specDir?: string;
    };
    result: Plan;
  };
  planFiles: {
    documents: "plan";
    options: {};
    result: PlanFile[];
  };
  planInputs: {
    documents: "spec";
    options: {
      /**
       * The entry of `spec.environments`. A spec that has any needs one.
       */
      environment?: string;
    };
    result: PlanInput[];
  };
  releases: {
    documents: "input";
    options: {
      /**
       * Say of each release whether this installation owns it.
       */
      installationId?: string;
      /**
       * Only the releases of this namespace.
       */
      namespace?: string;
      /**
       * The key of the values that holds stamps. The default is `rollproof`.
       */
      valuesPrefix?: string;
    };
    result: Releases;
  };
  report: {
    documents: "result";
    options: {
      /**
       * Colour text with ANSI escape codes.
       */
      color?: boolean;
      /**
       * The cluster to name at the top, such as `context prod`.
       */
      context?: string;
      /**
       * The form that it takes. The default is `text`.
       */
      format?: ReportFormat;
      /**
       * For a snapshot: show the cluster's own messages, if it holds them.
       */
      messages?: boolean;
      /**
       * For `github`: the path of the spec in its repository.
       */
      specPath?: string;
      /**
       * For `github`: the text of that spec, to put each annotation on its line.
       */
      specText?: string;
      /**
       * Wrap text at this many columns. Without it a sentence stays on one line, as a log wants it.
       */
      width?: number;
    };
    result: string;
  };
  rules: {
    documents: never;
    options: {};
    result: RuleCatalog;
  };
  schema: {
    documents: never;
    options: {};
    result: SpecSchema;
  };
  secretSources: {
    documents: "input";
    options: {
      /**
       * How long one command may take. The default is `1m`.
       */
      commandTimeout?: Duration;
      /**
       * The entry of `spec.environments`. A spec that has any needs one.
       */
      environment?: string;
      /**
       * The spec's folder, as `plan` is given it. The default is the current folder.
       */
      specDir?: string;
    };
    result: SecretSource[];
  };
  snapshot: {
    documents: "target" | "manifest" | "rules" | "observation";
    options: {
      /**
       * Issues that are to be only warnings.
       */
      allow?: Allow[];
      /**
       * More objects that must be ready, and what else must be true of them.
       */
      checks?: WorkloadCheck[];
      /**
       * The uid that the cluster's `kube-system` namespace must have.
       */
      clusterUid?: string;
      /**
       * The namespace to use where neither `namespace` nor the target gives one, such as a kubeconfig's.
       */
      defaultNamespace?: string;
      /**
       * Pass on the cluster's own messages, which may hold anything.
       */
      messages?: boolean;
      /**
       * The namespace of whatever names none. It is an error if a plan or an expectation has another.
       */
      namespace?: string;
      /**
       * Exceptions for single resources.
       */
      overrides?: Override[];
      /**
       * Checks that the host runs once everything else is ready.
       */
      smokeChecks?: string[];
    };
    result: Snapshot;
  };
  waveExpectation: {
    documents: "plan";
    options: {
      /**
       * The diff whose waves are being carried out.
       */
      diff?: Diff;
      /**
       * The wave that has just been carried out, from 0.
       */
      wave?: number;
    };
    result: Expectation;
  };
}

/**
 * The operations that read a cluster.
 */
export interface Sessions {
  appConfigDelete: {
    documents: never;
    options: {
      /**
       * Let `delete` roll back a deployment that is baking, even if AppConfig refuses a plain stop.
       */
      allowRevert?: boolean;
      /**
       * What was stored of it.
       */
      attributes?: AppConfigAttributes;
      /**
       * The last checkpoint of a `reconcile` that was cut off.
       */
      checkpoint?: string;
      /**
       * Names this run. A `reconcile` that finds a rollback of the same run fails, and does not deploy again.
       */
      executionId?: string;
      /**
       * What to deploy, where and how. `diff` and `reconcile` need it, and `read` finds by it what was not saved.
       */
      inputs?: AppConfigInputs;
      /**
       * The longest pause between two polls. The default is `5s`.
       */
      interval?: Duration;
      /**
       * Pass on AWS's own messages, which may hold anything.
       */
      messages?: boolean;
      /**
       * What proofs, progress and errors call the deployment. The default is its profile's id.
       */
      name?: string;
      /**
       * The bound on one call. The default is `5s`, and `30s` for a start or a stop.
       */
      requestTimeout?: Duration;
      /**
       * How long to wait in all. The default follows from the strategy, and from any deployment ahead.
       */
      timeout?: Duration;
      /**
       * Some input is not yet known. All inputs are then ignored, and `diff` never says `noop`.
       */
      unknownInputs?: boolean;
    };
    result: Deletion;
  };
  appConfigDiff: {
    documents: never;
    options: {
      /**
       * Let `delete` roll back a deployment that is baking, even if AppConfig refuses a plain stop.
       */
      allowRevert?: boolean;
      /**
       * What was stored of it.
       */
      attributes?: AppConfigAttributes;
      /**
       * The last checkpoint of a `reconcile` that was cut off.
       */
      checkpoint?: string;
      /**
       * Names this run. A `reconcile` that finds a rollback of the same run fails, and does not deploy again.
       */
      executionId?: string;
      /**
       * What to deploy, where and how. `diff` and `reconcile` need it, and `read` finds by it what was not saved.
       */
      inputs?: AppConfigInputs;
      /**
       * The longest pause between two polls. The default is `5s`.
       */
      interval?: Duration;
      /**
       * Pass on AWS's own messages, which may hold anything.
       */
      messages?: boolean;
      /**
       * What proofs, progress and errors call the deployment. The default is its profile's id.
       */
      name?: string;
      /**
       * The bound on one call. The default is `5s`, and `30s` for a start or a stop.
       */
      requestTimeout?: Duration;
      /**
       * How long to wait in all. The default follows from the strategy, and from any deployment ahead.
       */
      timeout?: Duration;
      /**
       * Some input is not yet known. All inputs are then ignored, and `diff` never says `noop`.
       */
      unknownInputs?: boolean;
    };
    result: ResourceDiff;
  };
  appConfigRead: {
    documents: never;
    options: {
      /**
       * Let `delete` roll back a deployment that is baking, even if AppConfig refuses a plain stop.
       */
      allowRevert?: boolean;
      /**
       * What was stored of it.
       */
      attributes?: AppConfigAttributes;
      /**
       * The last checkpoint of a `reconcile` that was cut off.
       */
      checkpoint?: string;
      /**
       * Names this run. A `reconcile` that finds a rollback of the same run fails, and does not deploy again.
       */
      executionId?: string;
      /**
       * What to deploy, where and how. `diff` and `reconcile` need it, and `read` finds by it what was not saved.
       */
      inputs?: AppConfigInputs;
      /**
       * The longest pause between two polls. The default is `5s`.
       */
      interval?: Duration;
      /**
       * Pass on AWS's own messages, which may hold anything.
       */
      messages?: boolean;
      /**
       * What proofs, progress and errors call the deployment. The default is its profile's id.
       */
      name?: string;
      /**
       * The bound on one call. The default is `5s`, and `30s` for a start or a stop.
       */
      requestTimeout?: Duration;
      /**
       * How long to wait in all. The default follows from the strategy, and from any deployment ahead.
       */
      timeout?: Duration;
      /**
       * Some input is not yet known. All inputs are then ignored, and `diff` never says `noop`.
       */
      unknownInputs?: boolean;
    };
    result: AppConfigReading;
  };
  appConfigReconcile: {
    documents: never;
    options: {
      /**
       * Let `delete` roll back a deployment that is baking, even if AppConfig refuses a plain stop.
       */
      allowRevert?: boolean;
      /**
       * What was stored of it.
       */
      attributes?: AppConfigAttributes;
      /**
       * The last checkpoint of a `reconcile` that was cut off.
       */
      checkpoint?: string;
      /**
       * Names this run. A `reconcile` that finds a rollback of the same run fails, and does not deploy again.
       */
      executionId?: string;
      /**
       * What to deploy, where and how. `diff` and `reconcile` need it, and `read` finds by it what was not saved.
       */
      inputs?: AppConfigInputs;
      /**
       * The longest pause between two polls. The default is `5s`.
       */
      interval?: Duration;
      /**
       * Pass on AWS's own messages, which may hold anything.
       */
      messages?: boolean;
      /**
       * What proofs, progress and errors call the deployment. The default is its profile's id.
       */
      name?: string;
      /**
       * The bound on one call. The default is `5s`, and `30s` for a start or a stop.
       */
      requestTimeout?: Duration;
      /**
       * How long to wait in all. The default follows from the strategy, and from any deployment ahead.
       */
      timeout?: Duration;
      /**
       * Some input is not yet known. All inputs are then ignored, and `diff` never says `noop`.
       */
      unknownInputs?: boolean;
    };
    result: AppConfigResult;
  };
  apply: {
    documents: "plan" | "rules";
    options: {
      /**
       * Releases of the plan to take over although they have no stamps, each as `name` or `namespace/name`.
       */
      adopt?: string[];
      /**
       * Take over each release without stamps whose chart and values are the plan's. Its action is a `keep` with
       * `labels`, so no Helm runs and no pod restarts. One that differs stays blocked.
       */
      adoptAll?: boolean;
      /**
       * Issues that are to be only warnings.
       */
      allow?: Allow[];
      /**
       * More objects that must be ready, and what else must be true of them.
       */
      checks?: WorkloadCheck[];
      /**
       * The uid that the cluster's `kube-system` namespace must have.
       */
      clusterUid?: string;
      /**
       * How many releases may be on their way at once, from the start of Helm until they are ready. By default
       * any number may, with at most eight runs of Helm.
       */
      concurrency?: number;
      /**
       * The kubeconfig's context that the callbacks use. A plan that names a context is refused without it.
       */
      context?: string;
      /**
       * Give up once a resource has been degraded for this long.
       */
      failAfter?: Duration;
      /**
       * Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not found there.
       */
      helmDriver?: HelmDriver;
      /**
       * The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is checked instead.
       */
      interval?: Duration;
      /**
       * Add the last lines of a failing container's log to its cause. The plan's secret values are masked, and
       * any other secret in them shows.
       */
      logs?: boolean;
      /**
       * Pass on the cluster's own messages, which may hold anything.
       */
      messages?: boolean;
      /**
       * Have Helm render the releases that differ, and give the fields of their objects that would change.
       */
      objects?: boolean;
      /**
       * Leave all but these releases alone. Each is `name` or `namespace/name`.
       */
      only?: string[];
      /**
       * Exceptions for single resources. A release that is skipped is not touched.
       */
      overrides?: Override[];
      /**
       * The bound on one probe. The default is `30s`.
       */
      probeTimeout?: Duration;
      /**
       * Uninstall the releases that the installation owns and the plan lacks.
       */
      prune?: boolean;
      /**
       * Let `prune` uninstall a release that holds volumes, claims, StatefulSets, CRDs, namespaces or custom
       * resources too, or that serves custom resources.
       */
      pruneData?: boolean;
      /**
       * Free a release that is `pending-*`, if that is older than its Helm could still be running.
       */
      recover?: boolean;
      /**
       * Releases of the plan to upgrade even if they are unchanged, to undo what was done to their objects by
       * hand. Each is `name` or `namespace/name`.
       */
      repair?: string[];
      /**
       * The bound on one request. The default is `5s`.
       */
      requestTimeout?: Duration;
      /**
       * Restart the workloads whose pods run on configuration that an upgrade has changed.
       */
      restartStale?: boolean;
      /**
       * Roll an upgrade that fails back to the last revision that was deployed. The apply still fails.
       */
      rollbackOnFailure?: boolean;
      /**
       * The plan's secret values. A diff against installed releases needs all of it.
       */
      secrets?: SecretContents;
      /**
       * Give the old and new value of each changed path. Secret ones never show.
       */
      showValues?: boolean;
      /**
       * Checks that the host runs once everything else is ready.
       */
      smokeChecks?: string[];
      /**
       * Everything must stay ready for this long.
       */
      stableFor?: Duration;
      /**
       * Let `adopt` take a release from another installation too.
       */
      takeOver?: boolean;
      /**
       * How long to wait in all. The default is `10m`.
       */
      timeout?: Duration;
    };
    result: Applied;
  };
  diff: {
    documents: "plan";
    options: {
      /**
       * Releases of the plan to take over although they have no stamps, each as `name` or `namespace/name`.
       */
      adopt?: string[];
      /**
       * Take over each release without stamps whose chart and values are the plan's. Its action is a `keep` with
       * `labels`, so no Helm runs and no pod restarts. One that differs stays blocked.
       */
      adoptAll?: boolean;
      /**
       * The kubeconfig's context that the callbacks use. A plan that names a context is refused without it.
       */
      context?: string;
      /**
       * Give up once a resource has been degraded for this long.
       */
      failAfter?: Duration;
      /**
       * Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not found there.
       */
      helmDriver?: HelmDriver;
      /**
       * The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is checked instead.
       */
      interval?: Duration;
      /**
       * Add the last lines of a failing container's log to its cause. The plan's secret values are masked, and
       * any other secret in them shows.
       */
      logs?: boolean;
      /**
       * Pass on the cluster's own messages, which may hold anything.
       */
      messages?: boolean;
      /**
       * Have Helm render the releases that differ, and give the fields of their objects that would change.
       */
      objects?: boolean;
      /**
       * Leave all but these releases alone. Each is `name` or `namespace/name`.
       */
      only?: string[];
      /**
       * The bound on one probe. The default is `30s`.
       */
      probeTimeout?: Duration;
      /**
       * Uninstall the releases that the installation owns and the plan lacks.
       */
      prune?: boolean;
      /**
       * Let `prune` uninstall a release that holds volumes, claims, StatefulSets, CRDs, namespaces or custom
       * resources too, or that serves custom resources.
       */
      pruneData?: boolean;
      /**
       * Releases of the plan to upgrade even if they are unchanged, to undo what was done to their objects by
       * hand. Each is `name` or `namespace/name`.
       */
      repair?: string[];
      /**
       * The bound on one request. The default is `5s`.
       */
      requestTimeout?: Duration;
      /**
       * The plan's secret values. A diff against installed releases needs all of it.
       */
      secrets?: SecretContents;
      /**
       * Give the old and new value of each changed path. Secret ones never show.
       */
      showValues?: boolean;
      /**
       * Everything must stay ready for this long.
       */
      stableFor?: Duration;
      /**
       * Let `adopt` take a release from another installation too.
       */
      takeOver?: boolean;
      /**
       * How long to wait in all. The default is `10m`.
       */
      timeout?: Duration;
    };
    result: Diff;
  };
  drift: {
    documents: "target" | "manifest" | "rules";
    options: {
      /**
       * Issues that are to be only warnings.
       */
      allow?: Allow[];
      /**
       * More objects that must be ready, and what else must be true of them.
       */
      checks?: WorkloadCheck[];
      /**
       * The uid that the cluster's `kube-system` namespace must have.
       */
      clusterUid?: string;
      /**
       * The kubeconfig's context that the callbacks use. A plan that names a context is refused without it.
       */
      context?: string;
      /**
       * The namespace to use where neither `namespace` nor the target gives one, such as a kubeconfig's.
       */
      defaultNamespace?: string;
      /**
       * Give up once a resource has been degraded for this long.
       */
      failAfter?: Duration;
      /**
       * Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not found there.
       */
      helmDriver?: HelmDriver;
      /**
       * The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is checked instead.
       */
      interval?: Duration;
      /**
       * Add the last lines of a failing container's log to its cause. The plan's secret values are masked, and
       * any other secret in them shows.
       */
      logs?: boolean;
      /**
       * Pass on the cluster's own messages, which may hold anything.
       */
      messages?: boolean;
      /**
       * The namespace of whatever names none. It is an error if a plan or an expectation has another.
       */
      namespace?: string;
      /**
       * Exceptions for single resources.
       */
      overrides?: Override[];
      /**
       * The bound on one probe. The default is `30s`.
       */
      probeTimeout?: Duration;
      /**
       * The bound on one request. The default is `5s`.
       */
      requestTimeout?: Duration;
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
    };
    result: Drift;
  };
  dryRun: {
    documents: "plan" | "rules";
    options: {
      /**
       * Releases of the plan to take over although they have no stamps, each as `name` or `namespace/name`.
       */
      adopt?: string[];
      /**
       * Take over each release without stamps whose chart and values are the plan's. Its action is a `keep` with
       * `labels`, so no Helm runs and no pod restarts. One that differs stays blocked.
       */
      adoptAll?: boolean;
      /**
       * Issues that are to be only warnings.
       */
      allow?: Allow[];
      /**
       * More objects that must be ready, and what else must be true of them.
       */
      checks?: WorkloadCheck[];
      /**
       * The uid that the cluster's `kube-system` namespace must have.
       */
      clusterUid?: string;
      /**
       * How many releases may be on their way at once, from the start of Helm until they are ready. By default
       * any number may, with at most eight runs of Helm.
       */
      concurrency?: number;
      /**
       * The kubeconfig's context that the callbacks use. A plan that names a context is refused without it.
       */
      context?: string;
      /**
       * Give up once a resource has been degraded for this long.
       */
      failAfter?: Duration;
      /**
       * Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not found there.
       */
      helmDriver?: HelmDriver;
      /**
       * The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is checked instead.
       */
      interval?: Duration;
      /**
       * Add the last lines of a failing container's log to its cause. The plan's secret values are masked, and
       * any other secret in them shows.
       */
      logs?: boolean;
      /**
       * Pass on the cluster's own messages, which may hold anything.
       */
      messages?: boolean;
      /**
       * Have Helm render the releases that differ, and give the fields of their objects that would change.
       */
      objects?: boolean;
      /**
       * Leave all but these releases alone. Each is `name` or `namespace/name`.
       */
      only?: string[];
      /**
       * Exceptions for single resources. A release that is skipped is not touched.
       */
      overrides?: Override[];
      /**
       * The bound on one probe. The default is `30s`.
       */
      probeTimeout?: Duration;
      /**
       * Uninstall the releases that the installation owns and the plan lacks.
       */
      prune?: boolean;
      /**
       * Let `prune` uninstall a release that holds volumes, claims, StatefulSets, CRDs, namespaces or custom
       * resources too, or that serves custom resources.
       */
      pruneData?: boolean;
      /**
       * Free a release that is `pending-*`, if that is older than its Helm could still be running.
       */
      recover?: boolean;
      /**
       * Releases of the plan to upgrade even if they are unchanged, to undo what was done to their objects by
       * hand. Each is `name` or `namespace/name`.
       */
      repair?: string[];
      /**
       * The bound on one request. The default is `5s`.
       */
      requestTimeout?: Duration;
      /**
       * Restart the workloads whose pods run on configuration that an upgrade has changed.
       */
      restartStale?: boolean;
      /**
       * Roll an upgrade that fails back to the last revision that was deployed. The apply still fails.
       */
      rollbackOnFailure?: boolean;
      /**
       * The plan's secret values. A diff against installed releases needs all of it.
       */
      secrets?: SecretContents;
      /**
       * Give the old and new value of each changed path. Secret ones never show.
       */
      showValues?: boolean;
      /**
       * Checks that the host runs once everything else is ready.
       */
      smokeChecks?: string[];
      /**
       * Everything must stay ready for this long.
       */
      stableFor?: Duration;
      /**
       * Let `adopt` take a release from another installation too.
       */
      takeOver?: boolean;
      /**
       * How long to wait in all. The default is `10m`.
       */
      timeout?: Duration;
    };
    result: Diff;
  };
  gateDelete: {
    documents: "target" | "manifest" | "rules";
    options: {
      /**
       * Issues that are to be only warnings.
       */
      allow?: Allow[];
      /**
       * What was stored of it.
       */
      attributes?: GateAttributes;
      /**
       * The last checkpoint of a `reconcile` that was cut off.
       */
      checkpoint?: string;
      /**
       * More objects that must be ready, and what else must be true of them.
       */
      checks?: WorkloadCheck[];
      /**
       * The uid that the cluster's `kube-system` namespace must have.
       */
      clusterUid?: string;
      /**
       * The kubeconfig's context that the callbacks use. A plan that names a context is refused without it.
       */
      context?: string;
      /**
       * The namespace to use where neither `namespace` nor the target gives one, such as a kubeconfig's.
       */
      defaultNamespace?: string;
      /**
       * Give up once a resource has been degraded for this long.
       */
      failAfter?: Duration;
      /**
       * Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not found there.
       */
      helmDriver?: HelmDriver;
      /**
       * The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is checked instead.
       */
      interval?: Duration;
      /**
       * Add the last lines of a failing container's log to its cause. The plan's secret values are masked, and
       * any other secret in them shows.
       */
      logs?: boolean;
      /**
       * Pass on the cluster's own messages, which may hold anything.
       */
      messages?: boolean;
      /**
       * The namespace of whatever names none. It is an error if a plan or an expectation has another.
       */
      namespace?: string;
      /**
       * Exceptions for single resources.
       */
      overrides?: Override[];
      /**
       * The bound on one probe. The default is `30s`.
       */
      probeTimeout?: Duration;
      /**
       * The bound on one request. The default is `5s`.
       */
      requestTimeout?: Duration;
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
      /**
       * Any JSON whose change should make the gate wait again. Only its hash is kept.
       */
      triggers?: unknown;
      /**
       * Some input is not yet known. All inputs are then ignored, and `diff` never says `noop`.
       */
      unknownInputs?: boolean;
    };
    result: Deletion;
  };
  gateDiff: {
    documents: "target" | "manifest" | "rules";
    options: {
      /**
       * Issues that are to be only warnings.
       */
      allow?: Allow[];
      /**
       * What was stored of it.
       */
      attributes?: GateAttributes;
      /**
       * The last checkpoint of a `reconcile` that was cut off.
       */
      checkpoint?: string;
      /**
       * More objects that must be ready, and what else must be true of them.
       */
      checks?: WorkloadCheck[];
      /**
       * The uid that the cluster's `kube-system` namespace must have.
       */
      clusterUid?: string;
      /**
       * The kubeconfig's context that the callbacks use. A plan that names a context is refused without it.
       */
      context?: string;
      /**
       * The namespace to use where neither `namespace` nor the target gives one, such as a kubeconfig's.
       */
      defaultNamespace?: string;
      /**
       * Give up once a resource has been degraded for this long.
       */
      failAfter?: Duration;
      /**
       * Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not found there.
       */
      helmDriver?: HelmDriver;
      /**
       * The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is checked instead.
       */
      interval?: Duration;
      /**
       * Add the last lines of a failing container's log to its cause. The plan's secret values are masked, and
       * any other secret in them shows.
       */
      logs?: boolean;
      /**
       * Pass on the cluster's own messages, which may hold anything.
       */
      messages?: boolean;
      /**
       * The namespace of whatever names none. It is an error if a plan or an expectation has another.
       */
      namespace?: string;
      /**
       * Exceptions for single resources.
       */
      overrides?: Override[];
      /**
       * The bound on one probe. The default is `30s`.
       */
      probeTimeout?: Duration;
      /**
       * The bound on one request. The default is `5s`.
       */
      requestTimeout?: Duration;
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
      /**
       * Any JSON whose change should make the gate wait again. Only its hash is kept.
       */
      triggers?: unknown;
      /**
       * Some input is not yet known. All inputs are then ignored, and `diff` never says `noop`.
       */
      unknownInputs?: boolean;
    };
    result: ResourceDiff;
  };
  gateRead: {
    documents: "target" | "manifest" | "rules";
    options: {
      /**
       * Issues that are to be only warnings.
       */
      allow?: Allow[];
      /**
       * What was stored of it.
       */
      attributes?: GateAttributes;
      /**
       * The last checkpoint of a `reconcile` that was cut off.
       */
      checkpoint?: string;
      /**
       * More objects that must be ready, and what else must be true of them.
       */
      checks?: WorkloadCheck[];
      /**
       * The uid that the cluster's `kube-system` namespace must have.
       */
      clusterUid?: string;
      /**
       * The kubeconfig's context that the callbacks use. A plan that names a context is refused without it.
       */
      context?: string;
      /**
       * The namespace to use where neither `namespace` nor the target gives one, such as a kubeconfig's.
       */
      defaultNamespace?: string;
      /**
       * Give up once a resource has been degraded for this long.
       */
      failAfter?: Duration;
      /**
       * Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not found there.
       */
      helmDriver?: HelmDriver;
      /**
       * The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is checked instead.
       */
      interval?: Duration;
      /**
       * Add the last lines of a failing container's log to its cause. The plan's secret values are masked, and
       * any other secret in them shows.
       */
      logs?: boolean;
      /**
       * Pass on the cluster's own messages, which may hold anything.
       */
      messages?: boolean;
      /**
       * The namespace of whatever names none. It is an error if a plan or an expectation has another.
       */
      namespace?: string;
      /**
       * Exceptions for single resources.
       */
      overrides?: Override[];
      /**
       * The bound on one probe. The default is `30s`.
       */
      probeTimeout?: Duration;
      /**
       * The bound on one request. The default is `5s`.
       */
      requestTimeout?: Duration;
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
      /**
       * Any JSON whose change should make the gate wait again. Only its hash is kept.
       */
      triggers?: unknown;
      /**
       * Some input is not yet known. All inputs are then ignored, and `diff` never says `noop`.
       */
      unknownInputs?: boolean;
    };
    result: GateReading;
  };
  gateReconcile: {
    documents: "target" | "manifest" | "rules";
    options: {
      /**
       * Issues that are to be only warnings.
       */
      allow?: Allow[];
      /**
       * What was stored of it.
       */
      attributes?: GateAttributes;
      /**
       * The last checkpoint of a `reconcile` that was cut off.
       */
      checkpoint?: string;
      /**
       * More objects that must be ready, and what else must be true of them.
       */
      checks?: WorkloadCheck[];
      /**
       * The uid that the cluster's `kube-system` namespace must have.
       */
      clusterUid?: string;
      /**
       * The kubeconfig's context that the callbacks use. A plan that names a context is refused without it.
       */
      context?: string;
      /**
       * The namespace to use where neither `namespace` nor the target gives one, such as a kubeconfig's.
       */
      defaultNamespace?: string;
      /**
       * Give up once a resource has been degraded for this long.
       */
      failAfter?: Duration;
      /**
       * Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not found there.
       */
      helmDriver?: HelmDriver;
      /**
       * The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is checked instead.
       */
      interval?: Duration;
      /**
       * Add the last lines of a failing container's log to its cause. The plan's secret values are masked, and
       * any other secret in them shows.
       */
      logs?: boolean;
      /**
       * Pass on the cluster's own messages, which may hold anything.
       */
      messages?: boolean;
      /**
       * The namespace of whatever names none. It is an error if a plan or an expectation has another.
       */
      namespace?: string;
      /**
       * Exceptions for single resources.
       */
      overrides?: Override[];
      /**
       * The bound on one probe. The default is `30s`.
       */
      probeTimeout?: Duration;
      /**
       * The bound on one request. The default is `5s`.
       */
      requestTimeout?: Duration;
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
      /**
       * Any JSON whose change should make the gate wait again. Only its hash is kept.
       */
      triggers?: unknown;
      /**
       * Some input is not yet known. All inputs are then ignored, and `diff` never says `noop`.
       */
      unknownInputs?: boolean;
    };
    result: GateResult;
  };
  initSpec: {
    documents: "inputs";
    options: {
      /**
       * Read the releases of every namespace.
       */
      allNamespaces?: boolean;
      /**
       * The namespace where nothing names one, as a kubeconfig's context gives it.
       */
      defaultNamespace?: string;
      /**
       * Convert only this environment of the helmfile.
       */
      environment?: string;
      /**
       * Give up once a resource has been degraded for this long.
       */
      failAfter?: Duration;
      /**
       * The path of a helmfile, or of a folder of them, to convert.
       */
      fromHelmfile?: string;
      /**
       * Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not found there.
       */
      helmDriver?: HelmDriver;
      /**
       * The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is checked instead.
       */
      interval?: Duration;
      /**
       * Add the last lines of a failing container's log to its cause. The plan's secret values are masked, and
       * any other secret in them shows.
       */
      logs?: boolean;
      /**
       * Pass on the cluster's own messages, which may hold anything.
       */
      messages?: boolean;
      /**
       * The installation's name. The default is that of the folder, or of the namespace that was read.
       */
      name?: string;
      /**
       * The namespace to read, or to install in. With a helmfile it is helmfile's `--namespace`.
       */
      namespace?: string;
      /**
       * The bound on one probe. The default is `30s`.
       */
      probeTimeout?: Duration;
      /**
       * Add the platform sections of this profile.
       */
      profile?: Profile;
      /**
       * The bound on one request. The default is `5s`.
       */
      requestTimeout?: Duration;
      /**
       * Everything must stay ready for this long.
       */
      stableFor?: Duration;
      /**
       * How long to wait in all. The default is `10m`.
       */
      timeout?: Duration;
    };
    result: InitResult;
  };
  releases: {
    documents: never;
    options: {
      /**
       * Give up once a resource has been degraded for this long.
       */
      failAfter?: Duration;
      /**
       * Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not found there.
       */
      helmDriver?: HelmDriver;
      /**
       * Say of each release whether this installation owns it.
       */
      installationId?: string;
      /**
       * The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is checked instead.
       */
      interval?: Duration;
      /**
       * Add the last lines of a failing container's log to its cause. The plan's secret values are masked, and
       * any other secret in them shows.
       */
      logs?: boolean;
      /**
       * Pass on the cluster's own messages, which may hold anything.
       */
      messages?: boolean;
      /**
       * Only the releases of this namespace.
       */
      namespace?: string;
      /**
       * The bound on one probe. The default is `30s`.
       */
      probeTimeout?: Duration;
      /**
       * The bound on one request. The default is `5s`.
       */
      requestTimeout?: Duration;
      /**
       * Everything must stay ready for this long.
       */
      stableFor?: Duration;
      /**
       * How long to wait in all. The default is `10m`.
       */
      timeout?: Duration;
      /**
       * The key of the values that holds stamps. The default is `rollproof`.
       */
      valuesPrefix?: string;
    };
    result: Releases;
  };
  resume: {
    documents: "checkpoint";
    options: {};
    result: Proof;
  };
  snapshot: {
    documents: "target" | "manifest" | "rules";
    options: {
      /**
       * Issues that are to be only warnings.
       */
      allow?: Allow[];
      /**
       * More objects that must be ready, and what else must be true of them.
       */
      checks?: WorkloadCheck[];
      /**
       * The uid that the cluster's `kube-system` namespace must have.
       */
      clusterUid?: string;
      /**
       * The kubeconfig's context that the callbacks use. A plan that names a context is refused without it.
       */
      context?: string;
      /**
       * The namespace to use where neither `namespace` nor the target gives one, such as a kubeconfig's.
       */
      defaultNamespace?: string;
      /**
       * Give up once a resource has been degraded for this long.
       */
      failAfter?: Duration;
      /**
       * Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not found there.
       */
      helmDriver?: HelmDriver;
      /**
       * The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is checked instead.
       */
      interval?: Duration;
      /**
       * Add the last lines of a failing container's log to its cause. The plan's secret values are masked, and
       * any other secret in them shows.
       */
      logs?: boolean;
      /**
       * Pass on the cluster's own messages, which may hold anything.
       */
      messages?: boolean;
      /**
       * The namespace of whatever names none. It is an error if a plan or an expectation has another.
       */
      namespace?: string;
      /**
       * Exceptions for single resources.
       */
      overrides?: Override[];
      /**
       * The bound on one probe. The default is `30s`.
       */
      probeTimeout?: Duration;
      /**
       * The bound on one request. The default is `5s`.
       */
      requestTimeout?: Duration;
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
    };
    result: Snapshot;
  };
  status: {
    documents: "target" | "manifest" | "rules";
    options: {
      /**
       * Issues that are to be only warnings.
       */
      allow?: Allow[];
      /**
       * More objects that must be ready, and what else must be true of them.
       */
      checks?: WorkloadCheck[];
      /**
       * The uid that the cluster's `kube-system` namespace must have.
       */
      clusterUid?: string;
      /**
       * The kubeconfig's context that the callbacks use. A plan that names a context is refused without it.
       */
      context?: string;
      /**
       * The namespace to use where neither `namespace` nor the target gives one, such as a kubeconfig's.
       */
      defaultNamespace?: string;
      /**
       * Give up once a resource has been degraded for this long.
       */
      failAfter?: Duration;
      /**
       * Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not found there.
       */
      helmDriver?: HelmDriver;
      /**
       * The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is checked instead.
       */
      interval?: Duration;
      /**
       * Add the last lines of a failing container's log to its cause. The plan's secret values are masked, and
       * any other secret in them shows.
       */
      logs?: boolean;
      /**
       * Pass on the cluster's own messages, which may hold anything.
       */
      messages?: boolean;
      /**
       * The namespace of whatever names none. It is an error if a plan or an expectation has another.
       */
      namespace?: string;
      /**
       * Exceptions for single resources.
       */
      overrides?: Override[];
      /**
       * The bound on one probe. The default is `30s`.
       */
      probeTimeout?: Duration;
      /**
       * The bound on one request. The default is `5s`.
       */
      requestTimeout?: Duration;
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
    };
    result: Proof;
  };
  wait: {
    documents: "target" | "manifest" | "rules";
    options: {
      /**
       * Issues that are to be only warnings.
       */
      allow?: Allow[];
      /**
       * More objects that must be ready, and what else must be true of them.
       */
      checks?: WorkloadCheck[];
      /**
       * The uid that the cluster's `kube-system` namespace must have.
       */
      clusterUid?: string;
      /**
       * The kubeconfig's context that the callbacks use. A plan that names a context is refused without it.
       */
      context?: string;
      /**
       * The namespace to use where neither `namespace` nor the target gives one, such as a kubeconfig's.
       */
      defaultNamespace?: string;
      /**
       * Give up once a resource has been degraded for this long.
       */
      failAfter?: Duration;
      /**
       * Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not found there.
       */
      helmDriver?: HelmDriver;
      /**
       * The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is checked instead.
       */
      interval?: Duration;
      /**
       * Add the last lines of a failing container's log to its cause. The plan's secret values are masked, and
       * any other secret in them shows.
       */
      logs?: boolean;
      /**
       * Pass on the cluster's own messages, which may hold anything.
       */
      messages?: boolean;
      /**
       * The namespace of whatever names none. It is an error if a plan or an expectation has another.
       */
      namespace?: string;
      /**
       * Exceptions for single resources.
       */
      overrides?: Override[];
      /**
       * The bound on one probe. The default is `30s`.
       */
      probeTimeout?: Duration;
      /**
       * The bound on one request. The default is `5s`.
       */
      requestTimeout?: Duration;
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
    };
    result: Proof;
  };
}
