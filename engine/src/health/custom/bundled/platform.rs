//! Clusters, cloud resources, secrets, scaling, policy and monitoring.

use super::{
    Operator, rule,
    step::Test::{self, *},
};

/// Providers that are built on Terraform apply a change in the background, and stay `Ready` meanwhile.
const ASYNC_OPERATIONS: &[&str] = &["AsyncOperation", "LastAsyncOperation"];

/// An ExternalSecret that is synced once, whatever changes later.
const SYNCS_ONCE: Test = Any(&[
    Is("spec.refreshPolicy", "CreatedOnce"),
    All(&[Is("spec.refreshInterval", "0|0s|0m|0h|0h0m0s"), Not(&Is("spec.refreshPolicy", "OnChange"))]),
]);

pub(super) static RULES: &[Operator] = &[
    rule("pkg.crossplane.io", "Provider Configuration Function", "it is installed and healthy")
        .needs(&["Installed", "Healthy"])
        .steps(&[All(&[Has("status.currentIdentifier"), Lags("status.currentIdentifier", "spec.package")])
            .progressing("Updating", "its status is about another package")]),
    rule("pkg.crossplane.io", "*", "its conditions"),
    rule("apiextensions.crossplane.io", "CompositeResourceDefinition", "it is established")
        .needs(&["Established"])
        .steps(&[All(&[Has("spec.claimNames"), Not(&Condition("Offered", "True"))])
            .progressing("NotOffered", "its claim is not offered yet")]),
    rule("apiextensions.crossplane.io", "*", "its conditions"),
    rule("ops.crossplane.io", "Operation", "it has run to success").needs(&["Succeeded"]),
    rule("ops.crossplane.io", "CronOperation", "it is scheduling").needs(&["Scheduling"]),
    rule("ops.crossplane.io", "WatchOperation", "it is watching").needs(&["Watching"]),
    // `Synced` alone means only that the provider has been asked.
    rule("*.crossplane.io", "*", "it is Ready and Synced").needs(&["Ready"]).heeds(ASYNC_OPERATIONS),
    rule("*.upbound.io", "*", "it is Ready and Synced").needs(&["Ready"]).heeds(ASYNC_OPERATIONS),
    rule("*.services.k8s.aws", "*", "it is synced with AWS").heeds(&["ACK.ReferencesResolved"]),
    rule("core.cnrm.cloud.google.com", "*", "its healthy flag")
        .steps(&[Is("status.healthy", "false").degraded("Unhealthy", "its operator calls it unhealthy")]),
    rule("*.cnrm.cloud.google.com", "*", "its Ready condition").needs(&["Ready"]),
    rule("cluster.x-k8s.io", "MachineHealthCheck", "the machines that it watches are healthy").steps(&[
        Below("status.currentHealthy", "status.expectedMachines")
            .degraded("MachinesUnhealthy", "a machine that it watches is unhealthy"),
        Has("status.expectedMachines").ready("MachinesHealthy", "the machines that it watches are healthy"),
        Condition("RemediationAllowed", "True").ready("RemediationAllowed", "it watches its machines"),
    ]),
    rule("cluster.x-k8s.io", "Machine MachinePool", "it runs as a node, or as nodes").steps(&[Is(
        "status.phase",
        "Provisioned",
    )
    .progressing("Provisioned", "it is provisioned, and has not joined the cluster yet")]),
    rule("cluster.x-k8s.io", "Cluster", "it is provisioned, with a control plane")
        .heeds(&["TopologyReconciled"])
        .steps(&[All(&[Not(&Condition("Ready", "True")), Not(&Condition("Available", "True"))])
            .progressing("NotReady", "it is neither Ready nor Available yet")]),
    rule("core.gardener.cloud", "Shoot", "its last operation succeeded, and it is healthy")
        .phases(&["status.lastOperation.state", "labels.shoot.gardener.cloud/status"])
        .steps(&[
            Is("spec.hibernation.enabled", "true").suspended("Hibernated", "it is hibernated"),
            // It is labelled healthy from the start.
            Lacks("status.lastOperation").progressing("Pending", "no operation on it has begun"),
        ]),
    rule("karpenter.sh", "NodeClaim", "it is Ready, and its node is not being replaced")
        .needs(&["Ready"])
        .steps(&[
            Condition("DisruptionReason", "True").progressing("Disrupting", "its node is being removed")
        ]),
    // `Ready` leaves registration out, which is `Unknown` until a node has been needed.
    rule("karpenter.sh", "NodePool", "it is Ready, and its nodes do not fail to join")
        .needs(&["Ready"])
        .steps(&[Condition("NodeRegistrationHealthy", "False")
            .degraded("RegistrationFailed", "its nodes do not launch or join")]),
    rule("karpenter.k8s.aws", "EC2NodeClass", "its Ready condition").needs(&["Ready"]),
    rule("kubevirt.io", "VirtualMachine", "it is Ready, or stopped on purpose").steps(&[
        Is("spec.running", "false").suspended("Stopped", "`spec.running` is false"),
        Is("spec.runStrategy", "Halted").suspended("Stopped", "its run strategy is Halted"),
        Mentions("status.printableStatus", "Err|BackOff").degraded("CannotStart", "its guest cannot start"),
        Condition("RestartRequired", "True")
            .suspended("RestartRequired", "its spec takes effect when it is restarted"),
    ]),
    // Older versions append to the list, so that only the last condition is the present one.
    rule("external-secrets.io", "ClusterExternalSecret", "it is Ready in every namespace")
        .ignores(&["NotReady", "PartiallyReady"])
        .steps(&[Is("status.conditions.last.type", "NotReady|PartiallyReady")
            .degraded("NotReady", "it has failed in a namespace")]),
    rule("external-secrets.io", "ExternalSecret", "it is Ready, and has synced the present spec")
        .needs(&["Ready"])
        .steps(&[
            Reason("Ready", "SecretMissing")
                .degraded("SecretMissing", "the Secret to merge into is not there"),
            All(&[Outdated("status.syncedResourceVersion"), Not(&SYNCS_ONCE)])
                .progressing("GenerationNotObserved", "its last sync was of an earlier spec"),
        ]),
    rule("external-secrets.io", "*", "its Ready condition").needs(&["Ready"]),
    rule("bitnami.com", "SealedSecret", "its Synced condition").needs(&["Synced"]),
    rule("keda.sh", "ScaledObject ScaledJob", "it is Ready, and neither paused nor on its fallback")
        .needs(&["Ready"])
        .steps(&[
            Has("annotations.autoscaling.keda.sh/paused-replicas")
                .suspended("Paused", "an annotation pauses its scaling"),
            Is("status.health.*.status", "Failing").degraded("TriggerFailing", "one of its triggers fails"),
        ]),
    rule("*.knative.dev", "*", "its Ready condition").needs(&["Ready"]).steps(&[Lags(
        "status.latestReadyRevisionName",
        "status.latestCreatedRevisionName",
    )
    .progressing("RevisionNotReady", "its latest revision is not ready")]),
    rule("serving.kserve.io", "InferenceService", "Ready, with its model loaded")
        .needs(&["Ready"])
        .phases(&["status.modelStatus.transitionStatus"])
        .steps(&[IsOther("status.modelStatus.transitionStatus", "UpToDate")
            .progressing("ModelNotLoaded", "its model is not loaded")]),
    rule("serving.kserve.io", "*ServingRuntime ClusterStorageContainer", "ready once it exists").passive(),
    rule("monitoring.coreos.com", "*", "it is Available and Reconciled, with every replica updated")
        .needs(&["Available"]),
    rule("operator.victoriametrics.com", "*", "its update status")
        .phases(&["status.updateStatus", "status.clusterStatus"]),
    rule("opentelemetry.io", "OpenTelemetryCollector", "every replica is ready").steps(&[
        All(&[Is("spec.mode", "sidecar"), Has("status.version")])
            .ready("Sidecar", "a sidecar has no pods of its own"),
        All(&[Is("status.scale.statusReplicas", "0/0"), Not(&Is("spec.replicas", "0"))])
            .progressing("ReplicasNotReady", "it has no replica yet"),
        Whole("status.scale.statusReplicas").ready("ReplicasReady", "every replica is ready"),
        Always.progressing("ReplicasNotReady", "not every replica is ready"),
    ]),
    rule("grafana.integreatly.org", "Grafana", "its last stage has succeeded")
        .phases(&["status.stageStatus"])
        .steps(&[IsOther("status.stage", "complete")
            .progressing("Installing", "its last stage has not been reached")]),
    rule("grafana.integreatly.org", "*", "it is synchronized with a Grafana instance").steps(&[
        Is("status.NoMatchingInstances", "true")
            .degraded("NoMatchingInstances", "its selector matches no Grafana"),
        Has("status.lastMessage").degraded("ApplyFailed", "Grafana refused it"),
        All(&[Lacks("status.conditions"), Has("status.hash")])
            .ready("Synchronized", "it has been sent to Grafana"),
    ]),
    rule("policy.open-cluster-management.io", "Policy", "it is compliant, or placed on no cluster")
        .phases(&["status.compliant"])
        .steps(&[All(&[Has("status.placement"), Lacks("status.status")])
            .ready("NoClusters", "its placement selects no cluster")]),
    rule("policy.open-cluster-management.io", "ConfigurationPolicy", "it is compliant")
        .generation("status.lastEvaluatedGeneration")
        .phases(&["status.compliant"]),
    rule("policy.open-cluster-management.io", "OperatorPolicy", "it is compliant").needs(&["Compliant"]),
    rule("policy.open-cluster-management.io", "*Policy", "it is compliant").phases(&["status.compliant"]),
    rule("policies.kyverno.io", "*Policy", "its ready flag").steps(&[
        Is("status.conditionStatus.ready", "true").ready("Ready", "Kyverno applies it"),
        Always.progressing("NotReady", "Kyverno does not apply it yet"),
    ]),
    rule("*.gatekeeper.sh", "*", "a Gatekeeper pod has taken it up")
        .generation("status.byPod.*.observedGeneration")
        .steps(&[
            Has("status.byPod.*.errors").degraded("Rejected", "Gatekeeper cannot use it"),
            Has("status.byPod").ready("Loaded", "Gatekeeper has loaded it"),
        ]),
];
