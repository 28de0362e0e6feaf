//! Pods and their containers.

use serde::Serialize;

use super::{
    Conditions, Generation, Labels, Message, Meta, Present, Tag, Text, labels::LabelHashes, network::Port,
};
use crate::input::json::{Fault, Fill, Reader, views};

views! {
    pub(crate) struct Pod {
        pub(crate) spec: PodSpec,
        pub(crate) status: PodStatus,
        /// Hashes of its labels, which are enough to match a Service's selector.
        #[serde(skip)]
        pub(super) label_hashes: LabelHashes,
        /// The full labels, kept only for an ended pod, where a disruption budget needs them. They take much memory.
        pub(crate) ended: Option<Box<Labelled>> = "rollproofEnded",
    }

    pub(crate) struct Labelled {
        pub(crate) labels: Labels,
    }

    pub(crate) struct PodSpec {
        pub(crate) node_name: Text = "nodeName",
        pub(crate) restart_policy: Text = "restartPolicy",
        pub(crate) containers: Vec<Container>,
        pub(crate) init_containers: Vec<Container> = "initContainers",
        pub(crate) volumes: ClaimVolumes,
        pub(crate) resource_claims: Vec<DeviceClaim> = "resourceClaims",
        pub(crate) readiness_gates: Vec<ReadinessGate> = "readinessGates",
    }

    pub(crate) struct Container {
        pub(crate) name: Text,
        pub(crate) image: Text,
        pub(super) ports: Vec<Port>,
        pub(crate) readiness_probe: Present = "readinessProbe",
        /// Few containers have one, so it is boxed.
        pub(crate) restart_policy: Option<Box<Text>> = "restartPolicy",
    }

    struct Volume {
        name: Text,
        persistent_volume_claim: Option<ClaimName> = "persistentVolumeClaim",
        ephemeral: Present,
    }

    pub(crate) struct DeviceClaim {
        pub(crate) resource_claim_name: Text = "resourceClaimName",
    }

    pub(crate) struct ClaimName {
        pub(crate) claim_name: Text = "claimName",
    }

    pub(crate) struct ReadinessGate {
        pub(crate) condition_type: Text = "conditionType",
    }

    pub(crate) struct PodStatus {
        pub(crate) observed_generation: Option<Generation> = "observedGeneration",
        pub(crate) phase: Text,
        pub(crate) reason: Text,
        pub(crate) message: Message,
        pub(crate) conditions: Conditions,
        /// Where kubelets before 1.33 report a resize.
        pub(crate) resize: Option<Box<Text>>,
        pub(crate) init_container_statuses: Vec<ContainerStatus> = "initContainerStatuses",
        pub(crate) container_statuses: Vec<ContainerStatus> = "containerStatuses",
    }

    pub(crate) struct ContainerStatus {
        pub(crate) name: Text,
        pub(crate) ready: bool,
        pub(crate) restart_count: u32 = "restartCount",
        pub(crate) state: ContainerState,
        pub(crate) last_state: ContainerState = "lastState",
    }

    pub(crate) struct ContainerState {
        pub(crate) waiting: Option<Box<Waiting>>,
        pub(crate) running: Option<Running>,
        pub(crate) terminated: Option<Box<Terminated>>,
    }

    pub(crate) struct Waiting {
        pub(crate) reason: Text,
        pub(crate) message: Message,
    }

    pub(crate) struct Running {
        pub(crate) started_at: Text = "startedAt",
    }

    pub(crate) struct Terminated {
        pub(crate) exit_code: i64 = "exitCode",
        #[serde(skip)]
        pub(crate) started_at: Text = "startedAt",
        pub(crate) reason: Text,
        pub(crate) message: Message,
    }
}

/// The volumes that have a claim. Nearly every pod has others, which no rule reads.
#[derive(Debug, Clone, Default, Serialize)]
pub(crate) struct ClaimVolumes(Vec<Volume>);

impl Fill for ClaimVolumes {
    fn fill(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
        reader.elements(|volume: Volume| {
            if volume.persistent_volume_claim.is_some() || volume.ephemeral.is_set() {
                self.0.push(volume);
            }
        })
    }
}

impl Container {
    /// Whether this init container is a sidecar, which keeps running beside the main containers.
    pub(crate) fn is_sidecar(&self) -> bool {
        self.restart_policy.as_deref().is_some_and(|policy| policy.as_str() == "Always")
    }

    /// Nothing in a pod's spec marks what a webhook added, so this goes by the names that meshes and agents use.
    fn looks_injected(&self) -> bool {
        let last_word = self.name.rsplit('-').next().unwrap_or_default();
        matches!(last_word, "proxy" | "sidecar" | "envoy" | "dataplane" | "daprd")
            || self.name == "vault-agent"
    }
}

impl Pod {
    /// Reads the pod's JSON a second time to get its full labels, if it has ended.
    pub(super) fn read_labels_if_ended(&mut self, mut object: Reader<'_>) {
        views! {
            struct Whole {
                metadata: Labelled,
            }
        }
        if self.has_ended() && self.ended.is_none() {
            self.ended = object.read::<Whole>().ok().map(|whole| Box::new(whole.metadata));
        }
    }

    pub(crate) fn is_ready(&self) -> bool {
        self.status.conditions.when_true("Ready").is_some()
    }

    /// Whether it is a task, which is done when it has succeeded. Any other pod is a server.
    pub(crate) fn runs_to_completion(&self, meta: &Meta) -> bool {
        if !matches!(self.spec.restart_policy.as_str(), "Never" | "OnFailure") {
            return false;
        }
        let has_job = meta.owner_references.iter().any(|owner| owner.kind.ends_with("Job"));
        has_job || !self.reports_readiness(meta)
    }

    /// Whether it has a readiness gate, or a readiness probe on its main container, which marks it as a server.
    fn reports_readiness(&self, meta: &Meta) -> bool {
        if !self.spec.readiness_gates.is_empty() {
            return true;
        }
        let containers = || self.spec.containers.iter();
        let named = meta.annotations.get(Tag::DefaultContainer);
        let main = containers().find(|it| Some(it.name.as_str()) == named);
        // Some meshes put their proxy first.
        match main.or_else(|| containers().find(|it| !it.looks_injected())) {
            Some(main) => main.readiness_probe.is_set(),
            None => containers().len() > 0 && containers().all(|it| it.readiness_probe.is_set()),
        }
    }

    #[cfg_attr(small_wasm, optimize(speed))]
    pub(crate) fn has_ended(&self) -> bool {
        matches!(self.status.phase.as_str(), "Succeeded" | "Failed")
    }

    /// Init containers come first: while one of them is stuck, the others only say `PodInitializing`.
    pub(crate) fn container_statuses(&self) -> impl Iterator<Item = &ContainerStatus> {
        self.status.init_container_statuses.iter().chain(&self.status.container_statuses)
    }

    /// The containers that may be to blame, likeliest first.
    ///
    /// The kubelet stops a sidecar whenever the main work ends, so a sidecar's exit code is the least useful.
    pub(crate) fn suspects(&self) -> impl Iterator<Item = &ContainerStatus> {
        let has_exited = |status: &ContainerStatus| status.state.terminated.is_some();
        let is_stopped_sidecar = move |status: &&ContainerStatus| {
            has_exited(status)
                && self.spec.init_containers.iter().any(|it| it.name == status.name && it.is_sidecar())
        };
        let main = &self.status.container_statuses;
        let is_winding_down = !self.has_ended() && !main.is_empty() && main.iter().all(has_exited);
        let sidecars = self
            .status
            .init_container_statuses
            .iter()
            .filter(move |it| !is_winding_down && is_stopped_sidecar(it));
        self.container_statuses().filter(move |it| !is_stopped_sidecar(it)).chain(sidecars)
    }

    pub(crate) fn image_of(&self, container: &str) -> Option<&str> {
        let mut containers = self.spec.containers.iter().chain(&self.spec.init_containers);
        containers.find(|own| own.name == container).map(|own| own.image.as_str())
    }

    /// The volume claims that it names.
    pub(crate) fn claims(&self) -> impl Iterator<Item = &str> {
        let claims = self.spec.volumes.0.iter().filter_map(|volume| volume.persistent_volume_claim.as_ref());
        claims.map(|claim| claim.claim_name.as_str())
    }

    /// The claims that are made for its ephemeral volumes.
    pub(crate) fn ephemeral_claims(&self, meta: &Meta) -> Vec<String> {
        let volumes = self.spec.volumes.0.iter().filter(|volume| volume.ephemeral.is_set());
        volumes.map(|volume| format!("{}-{}", meta.name, volume.name)).collect()
    }
}
