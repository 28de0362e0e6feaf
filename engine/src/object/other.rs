//! The smaller views: storage, scaling, API extensions and events.

use serde::{Deserialize, Deserializer, Serialize};

use super::{Conditions, Generation, Message, Meta, Tag, Text, meta::Reference};
use crate::json::{Fault, Reader};

/// A Namespace, Node or PersistentVolume.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Simple {
    #[serde(skip_serializing)]
    pub(super) metadata: Meta,
    pub(crate) status: SimpleStatus,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct SimpleStatus {
    pub(crate) phase: Text,
    pub(crate) conditions: Conditions,
}

/// A Secret or a ConfigMap. Of its data, only the key that Helm uses is read.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Data {
    pub(super) metadata: Meta,
    pub(super) data: ReleaseKey,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ReleaseKey {
    pub(super) release: Payload,
}

#[derive(Default)]
pub(super) struct Payload(pub(super) Option<String>);

impl<'de> Deserialize<'de> for Payload {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(|text| Self(Some(text)))
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Claim {
    #[serde(skip_serializing)]
    pub(super) metadata: Meta,
    pub(crate) spec: ClaimSpec,
    pub(crate) status: ClaimStatus,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct ClaimSpec {
    pub(crate) storage_class_name: Text,
    pub(crate) volume_name: Text,
    pub(crate) resources: ClaimResources,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct ClaimResources {
    pub(crate) requests: Storage,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Storage {
    pub(crate) storage: Quantity,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct ClaimStatus {
    pub(crate) phase: Text,
    pub(crate) capacity: Storage,
    pub(crate) conditions: Conditions,
}

/// An amount such as `10Gi`. A manifest may give a bare number.
#[derive(Debug, Clone, Serialize, Deserialize)]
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

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct StorageClass {
    #[serde(skip_serializing)]
    pub(super) metadata: Meta,
    pub(crate) volume_binding_mode: Text,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Autoscaler {
    #[serde(skip_serializing)]
    pub(super) metadata: Meta,
    pub(crate) spec: AutoscalerSpec,
    pub(crate) status: AutoscalerStatus,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct AutoscalerSpec {
    pub(crate) scale_target_ref: Reference,
    pub(crate) min_replicas: Option<u32>,
    pub(crate) max_replicas: Option<u32>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct AutoscalerStatus {
    pub(crate) observed_generation: Option<Generation>,
    pub(crate) current_replicas: u32,
    pub(crate) conditions: Conditions,
}

impl Autoscaler {
    /// `autoscaling/v1` has no field for conditions, and carries them as JSON in an annotation.
    pub(super) fn move_annotated_conditions(&mut self) -> Result<(), Fault> {
        if let Some(json) = self.metadata.annotations.remove(Tag::AutoscalerConditions) {
            let unreadable =
                |_| serde::de::Error::custom("has a conditions annotation that is not a list of conditions");
            self.status.conditions = Reader::new(&json).read().map_err::<Fault, _>(unreadable)?;
        }
        Ok(())
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Budget {
    #[serde(skip_serializing)]
    pub(super) metadata: Meta,
    pub(crate) status: BudgetStatus,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct BudgetStatus {
    pub(crate) observed_generation: Option<Generation>,
    pub(crate) current_healthy: u32,
    pub(crate) desired_healthy: Option<u32>,
    pub(crate) expected_pods: Option<u32>,
    pub(crate) conditions: Conditions,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct ApiService {
    #[serde(skip_serializing)]
    pub(super) metadata: Meta,
    pub(crate) spec: ClientConfig,
    pub(crate) status: SimpleStatus,
}

/// A MutatingWebhookConfiguration or a ValidatingWebhookConfiguration.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Webhooks {
    #[serde(skip_serializing)]
    pub(super) metadata: Meta,
    pub(crate) webhooks: Vec<Webhook>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Webhook {
    pub(crate) client_config: ClientConfig,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct ClientConfig {
    pub(crate) service: Option<ServiceName>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct ServiceName {
    pub(crate) namespace: Text,
    pub(crate) name: Text,
}

/// An Event of either API group.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Event {
    #[serde(skip_serializing)]
    pub(super) metadata: Meta,
    #[serde(alias = "regarding")]
    pub(crate) involved_object: Reference,
    #[serde(rename = "type")]
    pub(crate) severity: Text,
    pub(crate) reason: Text,
    #[serde(alias = "note")]
    pub(crate) message: Message,
    #[serde(alias = "deprecatedLastTimestamp")]
    pub(crate) last_timestamp: Text,
    pub(crate) event_time: Text,
    pub(crate) series: Series,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Series {
    pub(crate) last_observed_time: Text,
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
