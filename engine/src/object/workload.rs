//! The kinds that make pods. They share one view, since most of their fields are the same.

use serde::{Deserialize, Serialize};

use super::{Conditions, Generation, Labels, Meta, Text, meta::Tags, pod::Container};

/// A Deployment, StatefulSet, DaemonSet, ReplicaSet, ReplicationController or Job.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Workload {
    #[serde(skip_serializing)]
    pub(super) metadata: Meta,
    pub(crate) spec: WorkloadSpec,
    pub(crate) status: WorkloadStatus,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct WorkloadSpec {
    pub(crate) replicas: Option<u32>,
    pub(crate) selector: Selector,
    pub(crate) template: Template,
    pub(crate) min_ready_seconds: u32,
    #[serde(alias = "updateStrategy")]
    pub(crate) strategy: Strategy,
    pub(crate) paused: bool,
    pub(crate) ordinals: Ordinals,
    pub(crate) pod_management_policy: Text,
    pub(crate) suspend: bool,
    pub(crate) parallelism: Option<u32>,
    pub(crate) completions: Option<u32>,
    pub(crate) ttl_seconds_after_finished: Option<u32>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct WorkloadStatus {
    pub(crate) observed_generation: Option<Generation>,
    pub(crate) conditions: Conditions,
    pub(crate) replicas: u32,
    pub(crate) ready_replicas: u32,
    pub(crate) available_replicas: Option<u32>,
    pub(crate) updated_replicas: Option<u32>,
    pub(crate) unavailable_replicas: u32,

    // A StatefulSet's.
    pub(crate) current_replicas: u32,
    pub(crate) current_revision: Text,
    pub(crate) update_revision: Text,

    // A DaemonSet's.
    pub(crate) desired_number_scheduled: Option<u32>,
    pub(crate) updated_number_scheduled: u32,
    pub(crate) current_number_scheduled: u32,
    pub(crate) number_available: u32,

    // A Job's.
    pub(crate) active: u32,
    pub(crate) succeeded: u32,
    pub(crate) failed: u32,
}

impl Workload {
    /// How many pods it asks for. An autoscaler writes its decision here too.
    pub(crate) fn wanted(&self) -> u32 {
        self.status.desired_number_scheduled.or(self.spec.replicas).unwrap_or(1)
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Selector {
    pub(crate) match_labels: Labels,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Strategy {
    #[serde(rename = "type")]
    pub(crate) name: Text,
    pub(crate) rolling_update: RollingUpdate,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct RollingUpdate {
    pub(crate) partition: u32,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Ordinals {
    pub(crate) start: u32,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Template {
    pub(crate) metadata: TemplateMeta,
    pub(crate) spec: TemplateSpec,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct TemplateMeta {
    pub(crate) labels: Labels,
    pub(crate) annotations: Tags,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct TemplateSpec {
    pub(crate) containers: Vec<Container>,
    pub(crate) init_containers: Vec<Container>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct CronJob {
    #[serde(skip_serializing)]
    pub(super) metadata: Meta,
    pub(crate) spec: CronJobSpec,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct CronJobSpec {
    pub(crate) suspend: bool,
    pub(crate) job_template: JobTemplate,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct JobTemplate {
    pub(crate) spec: WorkloadSpec,
}
