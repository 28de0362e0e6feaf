//! Configuration that another program reads. It has no status, or gets one only when something is wrong.

use super::{
    Operator, rule,
    step::{Step, Test::Is},
};

const fn config(group: &'static str, kinds: &'static str) -> Operator {
    rule(group, kinds, "ready once it exists, unless it reports trouble").passive()
}

const ISTIO: &[Step] = &[Is("status.validationMessages.*.level", "ERROR|3")
    .degraded("AnalysisError", "Istio's analysis finds an error in it")];

pub(super) static RULES: &[Operator] = &[
    config(
        "*.crossplane.io",
        "*ProviderConfig ProviderConfigUsage Composition CompositionRevision EnvironmentConfig StoreConfig",
    ),
    config("*.upbound.io", "*ProviderConfig ProviderConfigUsage StoreConfig"),
    config("*cluster.x-k8s.io", "*Template *Identity"),
    config(
        "*projectcalico.org",
        "*NetworkPolicy *NetworkSet *Configuration BGPPeer BGPFilter HostEndpoint IPPool Tier",
    ),
    config("apps.kruise.io", "AdvancedCronJob"),
    config("argoproj.io", "AppProject *Template CronWorkflow WorkflowEventBinding"),
    config("autoscaling.k8s.io", "VerticalPodAutoscaler"),
    config("build.openshift.io", "BuildConfig"),
    config("caching.internal.knative.dev", "Image"),
    config(
        "cilium.io",
        "*NetworkPolicy *EnvoyConfig CiliumCIDRGroup CiliumEgressGatewayPolicy CiliumL2AnnouncementPolicy",
    ),
    config("cloud.google.com", "BackendConfig"),
    config("config.gatekeeper.sh", "Config"),
    config("configuration.konghq.com", "KongPlugin KongClusterPlugin KongIngress KongUpstreamPolicy"),
    config("console.openshift.io", "*"),
    config("crd.k8s.amazonaws.com", "ENIConfig"),
    config("elbv2.k8s.aws", "IngressClassParams"),
    config("extensions.istio.io", "*").steps(ISTIO),
    config("gateway.envoyproxy.io", "EnvoyProxy HTTPRouteFilter"),
    config("gateway.networking.k8s.io", "ReferenceGrant"),
    config("generators.external-secrets.io", "*"),
    config("getambassador.io", "*Mapping Listener Module TLSContext *Service *Resolver"),
    config("image.openshift.io", "ImageStream"),
    config("k8s.cni.cncf.io", "NetworkAttachmentDefinition"),
    config("keda.sh", "*TriggerAuthentication"),
    config("*kyverno.io", "PolicyException *CleanupPolicy"),
    config("linkerd.io", "ServiceProfile"),
    config("metallb.io", "IPAddressPool *Advertisement BGPPeer BFDProfile Community"),
    config(
        "monitoring.coreos.com",
        "ServiceMonitor PodMonitor Probe PrometheusRule ScrapeConfig AlertmanagerConfig",
    ),
    config("networking.gke.io", "FrontendConfig"),
    config("networking.internal.knative.dev", "ClusterDomainClaim"),
    config("networking.istio.io", "*").steps(ISTIO),
    config("notification.toolkit.fluxcd.io", "Alert Provider"),
    config("opentelemetry.io", "Instrumentation"),
    config("operator.victoriametrics.com", "*Scrape *Config VMProbe VMRule VMUser")
        .phases(&["status.updateStatus"]),
    config("pkg.crossplane.io", "*Config"),
    config("policy.linkerd.io", "Server *Authorization AuthorizationPolicy *Authentication"),
    config("postgresql.cnpg.io", "*ImageCatalog ScheduledBackup"),
    config("projectcontour.io", "TLSCertificateDelegation"),
    config("secrets-store.csi.x-k8s.io", "SecretProviderClass"),
    config("security.istio.io", "*").steps(ISTIO),
    config("security.openshift.io", "SecurityContextConstraints"),
    config("snapshot.storage.k8s.io", "VolumeSnapshotClass"),
    config("tekton.dev", "Task ClusterTask Pipeline StepAction"),
    config("telemetry.istio.io", "*").steps(ISTIO),
    config("traefik.containo.us", "*"),
    config("traefik.io", "*"),
    config("triggers.tekton.dev", "Trigger *TriggerBinding TriggerTemplate"),
    config("velero.io", "VolumeSnapshotLocation"),
    config("vpcresources.k8s.aws", "SecurityGroupPolicy"),
];
