//! Kubernetes' own kinds. Knowing them saves the discovery requests.

use super::{View, group_of};

/// A built-in kind.
#[derive(Debug)]
pub(crate) struct Kind {
    pub(crate) api_version: &'static str,
    group: &'static str,
    pub(crate) name: &'static str,
    pub(crate) plural: &'static str,
    short_name: &'static str,
    pub(crate) namespaced: bool,
    pub(crate) view: View,
}

impl Kind {
    pub(crate) fn group(&self) -> &'static str {
        self.group
    }

    /// Whether rules need only its metadata, so that its contents are never fetched.
    pub(crate) fn is_bare(&self) -> bool {
        matches!(self.view, View::Bare | View::Data)
    }

    fn serves(&self, group: &str) -> bool {
        // The API server serves events in two groups.
        self.group() == group || (self.name == "Event" && group == "events.k8s.io")
    }
}

const NAMESPACED: bool = true;
const CLUSTER: bool = false;

macro_rules! kinds {
    ($($id:ident = $api:literal $name:literal $plural:literal $short:literal $scope:ident $view:ident;)*) => {
        $(pub(crate) static $id: Kind = Kind {
            api_version: $api, group: group_of($api), name: $name, plural: $plural, short_name: $short,
            namespaced: $scope, view: View::$view,
        };)*
        pub(crate) static ALL: &[&Kind] = &[$(&$id),*];

        #[cfg_attr(small_wasm, optimize(speed))]
        fn named(name: &str) -> Option<&'static Kind> {
            match name {
                $($name => Some(&$id),)*
                _ => None,
            }
        }
    };
}

kinds! {
    POD = "v1" "Pod" "pods" "po" NAMESPACED Pod;
    SERVICE = "v1" "Service" "services" "svc" NAMESPACED Service;
    ENDPOINTS = "v1" "Endpoints" "endpoints" "ep" NAMESPACED Endpoints;
    EVENT = "v1" "Event" "events" "ev" NAMESPACED Event;
    SECRET = "v1" "Secret" "secrets" "" NAMESPACED Data;
    CONFIG_MAP = "v1" "ConfigMap" "configmaps" "cm" NAMESPACED Data;
    CLAIM = "v1" "PersistentVolumeClaim" "persistentvolumeclaims" "pvc" NAMESPACED Claim;
    VOLUME = "v1" "PersistentVolume" "persistentvolumes" "pv" CLUSTER Simple;
    NAMESPACE = "v1" "Namespace" "namespaces" "ns" CLUSTER Simple;
    NODE = "v1" "Node" "nodes" "no" CLUSTER Simple;
    REPLICATION_CONTROLLER = "v1" "ReplicationController" "replicationcontrollers" "rc" NAMESPACED Workload;
    SERVICE_ACCOUNT = "v1" "ServiceAccount" "serviceaccounts" "sa" NAMESPACED Bare;
    LIMIT_RANGE = "v1" "LimitRange" "limitranges" "limits" NAMESPACED Bare;
    RESOURCE_QUOTA = "v1" "ResourceQuota" "resourcequotas" "quota" NAMESPACED Bare;
    POD_TEMPLATE = "v1" "PodTemplate" "podtemplates" "" NAMESPACED Bare;
    DEPLOYMENT = "apps/v1" "Deployment" "deployments" "deploy" NAMESPACED Workload;
    STATEFUL_SET = "apps/v1" "StatefulSet" "statefulsets" "sts" NAMESPACED Workload;
    DAEMON_SET = "apps/v1" "DaemonSet" "daemonsets" "ds" NAMESPACED Workload;
    REPLICA_SET = "apps/v1" "ReplicaSet" "replicasets" "rs" NAMESPACED Workload;
    CONTROLLER_REVISION = "apps/v1" "ControllerRevision" "controllerrevisions" "" NAMESPACED Bare;
    JOB = "batch/v1" "Job" "jobs" "" NAMESPACED Workload;
    CRON_JOB = "batch/v1" "CronJob" "cronjobs" "cj" NAMESPACED CronJob;
    AUTOSCALER = "autoscaling/v2" "HorizontalPodAutoscaler" "horizontalpodautoscalers" "hpa" NAMESPACED Autoscaler;
    BUDGET = "policy/v1" "PodDisruptionBudget" "poddisruptionbudgets" "pdb" NAMESPACED Budget;
    ENDPOINT_SLICE = "discovery.k8s.io/v1" "EndpointSlice" "endpointslices" "" NAMESPACED EndpointSlice;
    INGRESS = "networking.k8s.io/v1" "Ingress" "ingresses" "ing" NAMESPACED Ingress;
    INGRESS_CLASS = "networking.k8s.io/v1" "IngressClass" "ingressclasses" "" CLUSTER Bare;
    NETWORK_POLICY = "networking.k8s.io/v1" "NetworkPolicy" "networkpolicies" "netpol" NAMESPACED Bare;
    IP_ADDRESS = "networking.k8s.io/v1" "IPAddress" "ipaddresses" "ip" CLUSTER Bare;
    ROLE = "rbac.authorization.k8s.io/v1" "Role" "roles" "" NAMESPACED Bare;
    ROLE_BINDING = "rbac.authorization.k8s.io/v1" "RoleBinding" "rolebindings" "" NAMESPACED Bare;
    CLUSTER_ROLE = "rbac.authorization.k8s.io/v1" "ClusterRole" "clusterroles" "" CLUSTER Bare;
    CLUSTER_ROLE_BINDING = "rbac.authorization.k8s.io/v1" "ClusterRoleBinding" "clusterrolebindings" "" CLUSTER Bare;
    STORAGE_CLASS = "storage.k8s.io/v1" "StorageClass" "storageclasses" "sc" CLUSTER StorageClass;
    CSI_DRIVER = "storage.k8s.io/v1" "CSIDriver" "csidrivers" "" CLUSTER Bare;
    CSI_NODE = "storage.k8s.io/v1" "CSINode" "csinodes" "" CLUSTER Bare;
    CSI_CAPACITY = "storage.k8s.io/v1" "CSIStorageCapacity" "csistoragecapacities" "" NAMESPACED Bare;
    VOLUME_CLASS = "storage.k8s.io/v1" "VolumeAttributesClass" "volumeattributesclasses" "vac" CLUSTER Bare;
    ATTACHMENT = "storage.k8s.io/v1" "VolumeAttachment" "volumeattachments" "" CLUSTER Simple;
    SIGNING_REQUEST = "certificates.k8s.io/v1" "CertificateSigningRequest"
        "certificatesigningrequests" "csr" CLUSTER Simple;
    TRUST_BUNDLE = "certificates.k8s.io/v1beta1" "ClusterTrustBundle" "clustertrustbundles" "" CLUSTER Bare;
    PRIORITY_CLASS = "scheduling.k8s.io/v1" "PriorityClass" "priorityclasses" "pc" CLUSTER Bare;
    RUNTIME_CLASS = "node.k8s.io/v1" "RuntimeClass" "runtimeclasses" "" CLUSTER Bare;
    LEASE = "coordination.k8s.io/v1" "Lease" "leases" "" NAMESPACED Bare;
    DEVICE_CLASS = "resource.k8s.io/v1" "DeviceClass" "deviceclasses" "" CLUSTER Bare;
    RESOURCE_CLAIM = "resource.k8s.io/v1" "ResourceClaim" "resourceclaims" "" NAMESPACED Simple;
    CLAIM_TEMPLATE = "resource.k8s.io/v1" "ResourceClaimTemplate" "resourceclaimtemplates" "" NAMESPACED Bare;
    RESOURCE_SLICE = "resource.k8s.io/v1" "ResourceSlice" "resourceslices" "" CLUSTER Bare;
    FLOW_SCHEMA = "flowcontrol.apiserver.k8s.io/v1" "FlowSchema" "flowschemas" "" CLUSTER Bare;
    PRIORITY_LEVEL = "flowcontrol.apiserver.k8s.io/v1" "PriorityLevelConfiguration"
        "prioritylevelconfigurations" "" CLUSTER Bare;
    DEFINITION = "apiextensions.k8s.io/v1" "CustomResourceDefinition"
        "customresourcedefinitions" "crd" CLUSTER Definition;
    API_SERVICE = "apiregistration.k8s.io/v1" "APIService" "apiservices" "" CLUSTER ApiService;
    MUTATING_WEBHOOKS = "admissionregistration.k8s.io/v1" "MutatingWebhookConfiguration"
        "mutatingwebhookconfigurations" "" CLUSTER Webhooks;
    VALIDATING_WEBHOOKS = "admissionregistration.k8s.io/v1" "ValidatingWebhookConfiguration"
        "validatingwebhookconfigurations" "" CLUSTER Webhooks;
    VALIDATING_POLICY = "admissionregistration.k8s.io/v1" "ValidatingAdmissionPolicy"
        "validatingadmissionpolicies" "" CLUSTER Bare;
    VALIDATING_BINDING = "admissionregistration.k8s.io/v1" "ValidatingAdmissionPolicyBinding"
        "validatingadmissionpolicybindings" "" CLUSTER Bare;
    MUTATING_POLICY = "admissionregistration.k8s.io/v1" "MutatingAdmissionPolicy"
        "mutatingadmissionpolicies" "" CLUSTER Bare;
    MUTATING_BINDING = "admissionregistration.k8s.io/v1" "MutatingAdmissionPolicyBinding"
        "mutatingadmissionpolicybindings" "" CLUSTER Bare;
}

/// Popular custom workload kinds. They must be listed, since one scaled to zero has no pods to find it by.
pub(crate) static CUSTOM_WORKLOADS: [Kind; 4] = [
    custom("argoproj.io/v1alpha1", "Rollout", "rollouts"),
    custom("apps.kruise.io/v1alpha1", "CloneSet", "clonesets"),
    custom("apps.kruise.io/v1beta1", "StatefulSet", "statefulsets"),
    custom("apps.openshift.io/v1", "DeploymentConfig", "deploymentconfigs"),
];

const fn custom(api_version: &'static str, name: &'static str, plural: &'static str) -> Kind {
    let group = group_of(api_version);
    Kind { api_version, group, name, plural, short_name: "", namespaced: NAMESPACED, view: View::Workload }
}

/// The built-in kind of this exact group and name.
pub(crate) fn builtin(group: &str, name: &str) -> Option<&'static Kind> {
    named(name).filter(|kind| kind.serves(group))
}

/// The built-in kind that kubectl would take `word` for, in `group` if one is given.
pub(crate) fn spelt(word: &str, group: Option<&str>) -> Option<&'static Kind> {
    let is_spelling = |kind: &Kind| {
        [kind.name, kind.plural, kind.short_name].iter().any(|name| name.eq_ignore_ascii_case(word))
            || (word == "crds" && kind.short_name == "crd")
    };
    let matches =
        |kind: &&Kind| !word.is_empty() && is_spelling(kind) && group.is_none_or(|group| kind.serves(group));
    named(word).filter(matches).or_else(|| ALL.iter().copied().find(matches))
}

/// The kind that a client's model class stands for, as in `V1Deployment` or `CoreV1Event`.
pub(crate) fn of_model(class: &str) -> Option<&'static Kind> {
    let is_digit = |c: char| c.is_ascii_digit();
    let (before, name) = class.rsplit_once(is_digit)?;
    before.contains('V').then(|| named(name)).flatten()
}
