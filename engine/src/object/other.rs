//! The smaller views: storage, scaling, API extensions and events.

use serde::Serialize;

use super::{Conditions, Generation, Message, Meta, Tag, Text, meta::Reference};
use crate::json::{Fault, Fill, Reader, views};

views! {
    /// A Namespace, Node or PersistentVolume.
    pub(crate) struct Simple {
        pub(crate) status: SimpleStatus,
    }

    pub(crate) struct SimpleStatus {
        pub(crate) phase: Text,
        pub(crate) conditions: Conditions,
    }

    /// A Secret or a ConfigMap. Of its data, only the key that Helm uses is read.
    pub(super) struct Data {
        #[serde(skip)]
        pub(super) data: ReleaseKey,
    }

    pub(super) struct ReleaseKey {
        pub(super) release: Option<String>,
    }

    pub(crate) struct Claim {
        pub(crate) spec: ClaimSpec,
        pub(crate) status: ClaimStatus,
    }

    pub(crate) struct ClaimSpec {
        pub(crate) storage_class_name: Text = "storageClassName",
        pub(crate) volume_name: Text = "volumeName",
        pub(crate) resources: ClaimResources,
    }

    pub(crate) struct ClaimResources {
        pub(crate) requests: Storage,
    }

    pub(crate) struct Storage {
        pub(crate) storage: Quantity,
    }

    pub(crate) struct ClaimStatus {
        pub(crate) phase: Text,
        pub(crate) capacity: Storage,
        pub(crate) conditions: Conditions,
    }
}

/// An amount such as `10Gi`. A manifest may give a bare number.
#[derive(Debug, Clone, Serialize)]
#[serde(untagged)]
pub(crate) enum Quantity {
    Number(i64),
    Text(Text),
}

impl Default for Quantity {
    fn default() -> Self {
        Self::Text(Text::default())
    }
}

impl Fill for Quantity {
    fn fill(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
        let is_text = reader.peek() == Some(b'"');
        *self = if is_text { Self::Text(reader.read()?) } else { Self::Number(reader.read()?) };
        Ok(())
    }
}

impl Quantity {
    pub(crate) fn bytes(&self) -> Option<f64> {
        let text = match self {
            Self::Number(number) => return Some(*number as f64),
            Self::Text(text) => text,
        };
        let (text, base) = text.strip_suffix('i').map_or((text.as_str(), 1000f64), |text| (text, 1024.0));
        let prefixes =
            [(['k', 'K'], 1), (['M'; 2], 2), (['G'; 2], 3), (['T'; 2], 4), (['P'; 2], 5), (['m'; 2], -1)];
        let prefixed =
            prefixes.into_iter().find_map(|(prefix, power)| Some((text.strip_suffix(prefix)?, power)));
        let (number, power) = prefixed.unwrap_or((text, 0));
        Some(number.parse::<f64>().ok()? * base.powi(power))
    }
}

views! {
    pub(crate) struct StorageClass {
        pub(crate) volume_binding_mode: Text = "volumeBindingMode",
    }

    pub(crate) struct Autoscaler {
        pub(crate) spec: AutoscalerSpec,
        pub(crate) status: AutoscalerStatus,
    }

    pub(crate) struct AutoscalerSpec {
        pub(crate) scale_target_ref: Reference = "scaleTargetRef",
        pub(crate) min_replicas: Option<u32> = "minReplicas",
        pub(crate) max_replicas: Option<u32> = "maxReplicas",
    }

    pub(crate) struct AutoscalerStatus {
        pub(crate) observed_generation: Option<Generation> = "observedGeneration",
        pub(crate) current_replicas: u32 = "currentReplicas",
        pub(crate) conditions: Conditions,
    }
}

impl Autoscaler {
    /// `autoscaling/v1` has no field for conditions, and carries them as JSON in an annotation.
    pub(super) fn move_annotated_conditions(&mut self, meta: &mut Meta) -> Result<(), Fault> {
        if let Some(json) = meta.annotations.remove(Tag::AutoscalerConditions) {
            let unreadable = |_| Fault::shape("has a conditions annotation that is not a list of conditions");
            self.status.conditions = Reader::new(&json).read().map_err(unreadable)?;
        }
        Ok(())
    }
}

views! {
    pub(crate) struct Budget {
        pub(crate) status: BudgetStatus,
    }

    pub(crate) struct BudgetStatus {
        pub(crate) observed_generation: Option<Generation> = "observedGeneration",
        pub(crate) current_healthy: u32 = "currentHealthy",
        pub(crate) desired_healthy: Option<u32> = "desiredHealthy",
        pub(crate) expected_pods: Option<u32> = "expectedPods",
        pub(crate) conditions: Conditions,
    }

    pub(crate) struct ApiService {
        pub(crate) spec: ClientConfig,
        pub(crate) status: SimpleStatus,
    }

    /// A MutatingWebhookConfiguration or a ValidatingWebhookConfiguration.
    pub(crate) struct Webhooks {
        pub(crate) webhooks: Vec<Webhook>,
    }

    pub(crate) struct Webhook {
        pub(crate) client_config: ClientConfig = "clientConfig",
    }

    pub(crate) struct ClientConfig {
        pub(crate) service: Option<ServiceName>,
    }

    pub(crate) struct ServiceName {
        pub(crate) namespace: Text,
        pub(crate) name: Text,
    }

    /// An Event of either API group.
    pub(crate) struct Event {
        pub(crate) involved_object: Reference = "involvedObject" | "regarding",
        pub(crate) severity: Text = "type",
        pub(crate) reason: Text,
        pub(crate) message: Message = "message" | "note",
        pub(crate) last_timestamp: Text = "lastTimestamp" | "deprecatedLastTimestamp",
        pub(crate) event_time: Text = "eventTime",
        pub(crate) series: Series,
    }

    pub(crate) struct Series {
        pub(crate) last_observed_time: Text = "lastObservedTime",
    }
}

impl Event {
    pub(crate) fn is_warning(&self) -> bool {
        self.severity == "Warning"
    }

    /// When it last happened, to the second. Times are all in UTC, so they sort as text.
    pub(crate) fn time(&self) -> &str {
        let times = [&self.series.last_observed_time, &self.last_timestamp, &self.event_time];
        let time = times.into_iter().map(Text::as_str).max().unwrap_or_default();
        time.get(.."2006-01-02T15:04:05".len()).unwrap_or(time)
    }
}
