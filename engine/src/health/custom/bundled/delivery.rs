//! Rollouts, workflows and GitOps.

use super::{
    Operator, rule,
    step::{Step, Test::*},
};

const UPDATED_OR_HELD: &str =
    "status.updatedReplicas+spec.updateStrategy.partition+spec.updateStrategy.rollingUpdate.partition";

const KRUISE: &[Step] = &[All(&[
    Has("status.updatedReplicas"),
    Below("status.updatedReplicas", "spec.replicas"),
    Not(&Below(UPDATED_OR_HELD, "spec.replicas")),
])
.suspended("Partitioned", "its partition holds the rest of the update back")];

const NOTED_COMMITS: &str = "status.environments.*.proposed.note.drySha";

pub(super) static RULES: &[Operator] = &[
    rule("argoproj.io", "Rollout", "the new pods are stable and serve the traffic")
        // Old pods may be kept for hours after a switch of traffic, so the usual counts would mislead.
        .ignores(&["Paused", "Completed", "Healthy", "status.phase", "status.replicas"])
        .steps(&[
            Below("status.workloadObservedGeneration", "annotations.rollout.argoproj.io/workload-generation")
                .progressing("GenerationNotObserved", "its controller has not seen the workload's new spec"),
            Is("status.abort", "true").failed("RolloutAborted", "the rollout was aborted"),
            Is("status.phase", "Degraded").degraded("Degraded", "its controller calls it degraded"),
            // A pause with a duration, or one that promotes by itself, ends without anyone's help.
            All(&[
                Is("status.pauseConditions.*.reason", "CanaryPauseStep"),
                Picks("spec.strategy.canary.steps", "status.currentStepIndex", "pause.duration"),
            ])
            .progressing("RolloutPaused", "it waits out a timed pause"),
            All(&[
                Is("status.pauseConditions.*.reason", "BlueGreenPause"),
                Not(&Is("spec.strategy.blueGreen.autoPromotionEnabled", "false")),
            ])
            .progressing("RolloutPaused", "it waits for its automatic promotion"),
            Has("status.pauseConditions").suspended("RolloutPaused", "it waits to be promoted"),
            // A promotion clears the pause conditions, and the phase follows.
            Is("status.controllerPause", "true")
                .progressing("Updating", "it has been promoted, and will go on"),
            Is("status.phase", "Paused").suspended("RolloutPaused", "it waits to be promoted"),
            IsOther("status.phase", "Healthy").progressing("Updating", "the rollout is under way"),
            All(&[Has("status.stableRS"), Lags("status.stableRS", "status.currentPodHash")])
                .progressing("Updating", "the new pods are not the stable ones yet"),
            All(&[Has("status.canary.stableRS"), Lags("status.canary.stableRS", "status.currentPodHash")])
                .progressing("Updating", "the new pods are not the stable ones yet"),
            All(&[
                Has("spec.strategy.blueGreen"),
                Lags("status.blueGreen.activeSelector", "status.currentPodHash"),
            ])
            .progressing("Updating", "the active Service does not select the new pods yet"),
            Below("status.updatedReplicas", "spec.replicas")
                .progressing("Updating", "not every replica is updated"),
            Below("status.availableReplicas", "status.updatedReplicas")
                .progressing("ReplicasNotReady", "not every replica is available"),
            Has("status.phase").ready("Healthy", "the rollout is complete"),
            Below("status.updatedReplicas", "status.replicas")
                .progressing("Updating", "old pods are still there"),
        ]),
    rule("argoproj.io", "Workflow AnalysisRun Experiment", "it has run to success")
        .steps(&[
            Is("status.phase", "Failed|Error").failed("Failed", "it has ended without success"),
            Is("status.phase", "Inconclusive").suspended("Inconclusive", "a person must judge its result"),
            Lacks("status.phase").progressing("Pending", "it has not started"),
        ])
        .ignores(&["Completed", "MetricsError", "ArtifactGCError"]),
    rule("argoproj.io", "Application", "it is synced and healthy").phases(&["status.sync.status"]).steps(&[
        // Its conditions have no status: one that is there holds.
        Mentions("status.conditions.*.type", "Error").degraded("ErrorReported", "it has an error condition"),
        Is("status.health.status", "Missing").progressing("Missing", "some of its resources are not there"),
        Is("status.operationState.phase", "Running|Terminating")
            .progressing("Syncing", "a sync is under way"),
        All(&[Is("status.operationState.phase", "Failed|Error"), IsOther("status.sync.status", "Synced")])
            .degraded("SyncFailed", "its last sync failed"),
        Lacks("status.health.status").progressing("Pending", "its health has not been assessed"),
        Lacks("status.sync.status").progressing("Pending", "it has not been compared with its source"),
    ]),
    rule("argoproj.io", "ApplicationSet", "its Applications are up to date").needs(&["ResourcesUpToDate"]),
    rule("argoproj.io", "EventBus EventSource Sensor", "it is deployed").needs(&["Deployed"]),
    rule("source.toolkit.fluxcd.io", "HelmRepository", "Ready, except that an OCI repository has no status")
        .steps(&[Is("spec.type", "oci").ready("Exists", "an OCI repository has no status to wait for")]),
    // Its spec says whether failed tests and drift matter, and `Ready` follows that.
    rule("helm.toolkit.fluxcd.io", "HelmRelease", "its Ready condition")
        .needs(&["Ready"])
        .ignores(&["TestSuccess", "Drifted"]),
    rule("*.toolkit.fluxcd.io", "*", "its Ready condition").needs(&["Ready"]),
    rule("flagger.app", "Canary", "it is initialized or promoted").needs(&["Promoted"]).steps(&[Is(
        "status.phase",
        "Waiting|WaitingPromotion",
    )
    .suspended("WaitingForApproval", "it waits for approval")]),
    rule("flagger.app", "MetricTemplate AlertProvider", "ready once it exists").passive(),
    rule("tekton.dev", "*Run", "it has run to success").needs(&["Succeeded"]).steps(&[Condition(
        "Succeeded",
        "False",
    )
    .failed("Failed", "it has ended without success")]),
    rule("apps.kruise.io", "CloneSet StatefulSet DaemonSet", "replica counts, pauses and partitions")
        .steps(KRUISE),
    // Unless it is set to stop at a failure, it completes whatever became of its pods.
    rule("apps.kruise.io", "BroadcastJob", "it has completed on every node").steps(&[All(&[
        Is("status.phase", "completed"),
        IsOther("status.failed", "0"),
    ])
    .failed("PodsFailed", "it has failed on a node")]),
    rule("game.kruise.io", "GameServerSet", "replica counts, pauses and partitions").steps(KRUISE),
    rule("rollouts.kruise.io", "Rollout", "its phase, and pauses between steps").steps(&[All(&[
        Is("status.phase", "Progressing"),
        Is("status.canaryStatus.currentStepState", "StepPaused"),
        Lacks("spec.strategy.canary.steps.*.pause.duration"),
    ])
    .suspended("StepPaused", "it waits to be approved")]),
    rule("game.kruise.io", "GameServer", "it has reached the desired state")
        .heeds(&["NodeNormal", "PodNormal", "PersistentVolumeNormal"])
        .steps(&[
            Lags("status.networkStatus.currentNetworkState", "status.networkStatus.desiredNetworkState")
                .progressing("NetworkNotReady", "its network is not in its desired state"),
            Lags("status.currentState", "status.desiredState")
                .progressing("Updating", "it is not in its desired state"),
            Is("status.podStatus.conditions.*.status", "False")
                .degraded("PodNotReady", "its pod is not ready"),
        ]),
    rule("apps.openshift.io", "DeploymentConfig", "the latest rollout is complete")
        // It is false at zero replicas too.
        .ignores(&["Available"])
        .steps(&[
            All(&[
                Condition("Available", "False"),
                Not(&Condition("Progressing", "True")),
                Not(&Is("spec.replicas", "0")),
            ])
            .degraded("NotAvailable", "too few of its pods are available"),
            Not(&Reason("Progressing", "NewReplicationControllerAvailable"))
                .progressing("Updating", "its latest rollout is not complete"),
        ]),
    // `Ready` says only that the last reconciliation met no error.
    rule(
        "promoter.argoproj.io",
        "PromotionStrategy",
        "every environment runs what is proposed, and passes its checks",
    )
    .needs(&["Ready"])
    .steps(&[
        Is("status.environments.*.active.commitStatuses.*.phase", "failure")
            .degraded("CheckFailed", "a check of an active commit fails"),
        Gaps("status.environments.*.proposed.dry.sha")
            .progressing("Pending", "an environment has no proposed commit yet"),
        // A commit that changes nothing in an environment moves only its note.
        Any(&[
            Varies(NOTED_COMMITS),
            All(&[Lacks(NOTED_COMMITS), Varies("status.environments.*.proposed.dry.sha")]),
        ])
        .progressing("Hydrating", "the latest commit has not reached every environment"),
        Lags("status.environments.*.active.dry.sha", "status.environments.*.proposed.dry.sha")
            .progressing("Promoting", "an environment does not run the proposed commit"),
        IsOther("status.environments.*.active.commitStatuses.*.phase", "success")
            .progressing("CheckPending", "a check of an active commit has not passed yet"),
    ]),
    rule(
        "promoter.argoproj.io",
        "ChangeTransferPolicy",
        "the proposed commit is active, and passes its checks",
    )
    .needs(&["Ready"])
    .steps(&[
        Is("status.active.commitStatuses.*.phase", "failure")
            .degraded("CheckFailed", "a check of the active commit fails"),
        Lacks("status.proposed.dry.sha").progressing("Pending", "no commit has been proposed yet"),
        Lags("status.active.dry.sha", "status.proposed.dry.sha")
            .progressing("Promoting", "the proposed commit is not active"),
        IsOther("status.active.commitStatuses.*.phase", "success")
            .progressing("CheckPending", "a check of the active commit has not passed yet"),
    ]),
    rule(
        "promoter.argoproj.io",
        "ArgoCDCommitStatus",
        "Ready, and each Application that it selects has passed",
    )
    .needs(&["Ready"])
    .steps(&[
        Is("status.applicationsSelected.*.phase", "failure")
            .degraded("CheckFailed", "an Application is unhealthy"),
        IsOther("status.applicationsSelected.*.phase", "success")
            .progressing("CheckPending", "an Application has not passed yet"),
        Lacks("status.applicationsSelected").progressing("NoApplications", "it selects no Application"),
    ]),
    // A commit status's own phase is what it reports to the Git host. A gate that fails is tried again.
    rule("promoter.argoproj.io", "*", "Ready, and each environment's gate has passed")
        .needs(&["Ready"])
        .ignores(&["status.phase"])
        .steps(&[
            Is("status.environments.*.phase", "failure")
                .degraded("CheckFailed", "an environment's gate fails"),
            IsOther("status.environments.*.phase", "success")
                .progressing("CheckPending", "an environment's gate has not passed yet"),
        ]),
    rule("metrics.keptn.sh", "Analysis", "it has passed, perhaps with a warning").steps(&[All(&[
        Is("status.state", "Completed"),
        Not(&Is("status.pass", "true")),
        Not(&Is("status.warning", "true")),
    ])
    .failed("AnalysisFailed", "it did not pass")]),
    rule("metrics.keptn.sh", "KeptnMetric", "it has a value")
        .steps(&[Has("status.value").ready("Measured", "it has a value")]),
    // Their conditions say only that the run has been launched.
    rule("tower.ansible.com", "AnsibleJob AnsibleWorkflow", "the run's result")
        .phases(&["status.ansibleJobResult.status", "status.ansibleWorkflowResult.status"])
        .steps(&[All(&[
            Lacks("status.ansibleJobResult.status"),
            Lacks("status.ansibleWorkflowResult.status"),
        ])
        .progressing("Pending", "it has no result yet")]),
    rule("work.karmada.io", "*ResourceBinding", "it is applied to every cluster, and unhealthy in none")
        .generation("status.schedulerObservedGeneration")
        .needs(&["FullyApplied"])
        .steps(&[
            Is("status.aggregatedStatus.*.health", "Unhealthy")
                .degraded("Unhealthy", "it is unhealthy in a cluster"),
            Is("status.aggregatedStatus.*.applied", "false")
                .degraded("NotApplied", "a cluster has not applied it"),
        ]),
    rule("operators.coreos.com", "Subscription", "the latest approved version of its channel is installed")
        .ignores(&["InstallPlanPending", "InstallPlanMissing", "status.state"])
        .steps(&[
            Is("status.state", "UpgradeFailed").degraded("UpgradeFailed", "the upgrade failed"),
            All(&[Reason("InstallPlanPending", "RequiresApproval"), Has("status.installedCSV")])
                .ready("Installed", "it is installed, and a later version waits for approval"),
            Reason("InstallPlanPending", "RequiresApproval")
                .suspended("RequiresApproval", "its install plan waits for approval"),
            Condition("InstallPlanPending", "True")
                .progressing("Installing", "its install plan is being carried out"),
            Lags("status.installedCSV", "status.currentCSV")
                .progressing("Installing", "the latest version is not installed"),
            Is("status.state", "AtLatestKnown").ready("AtLatestKnown", "the latest version is installed"),
            Always.progressing("Installing", "the latest version is not installed"),
        ]),
    rule("operators.coreos.com", "CatalogSource", "its registry answers")
        .phases(&["status.connectionState.lastObservedState"]),
    rule("operators.coreos.com", "OperatorGroup", "ready once it exists").passive(),
];
