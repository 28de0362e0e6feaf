//! How long to wait, and how to look.

use std::ops::Not;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    duration::Duration,
    object::{Kind, kinds},
    proof::Expectation,
};

/// Options of a look or a wait. One look uses only those that are not about waiting.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct GateOptions {
    /// How long to wait in all. The default is `10m`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timeout: Option<Duration>,
    /// The longest pause between two looks. The default is `2s`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub interval: Option<Duration>,
    /// Give up once a resource has been degraded for this long.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fail_after: Option<Duration>,
    /// Everything must stay ready for this long.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stable_for: Option<Duration>,
    /// The bound on one request. The default is `5s`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub request_timeout: Option<Duration>,
    /// The bound on one probe. The default is `30s`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub probe_timeout: Option<Duration>,
    /// Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not found there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub helm_driver: Option<HelmDriver>,
    /// Pass on the cluster's own messages, which may hold anything.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub messages: bool,
}

/// Where Helm keeps its release records, as `HELM_DRIVER` says.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum HelmDriver {
    /// In Secrets.
    Secret,
    /// In ConfigMaps.
    ConfigMap,
}

impl HelmDriver {
    pub(super) fn kind(self) -> &'static Kind {
        match self {
            Self::Secret => &kinds::SECRET,
            Self::ConfigMap => &kinds::CONFIG_MAP,
        }
    }
}

impl GateOptions {
    /// These options, with the expectation's where they say nothing.
    pub(super) fn or_those_of(self, expectation: &Expectation) -> Self {
        Self {
            timeout: self.timeout.or(expectation.timeout),
            interval: self.interval.or(expectation.interval),
            fail_after: self.fail_after.or(expectation.fail_after),
            stable_for: self.stable_for.or(expectation.stable_for),
            ..self
        }
    }

    pub(super) fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(Duration::from_secs(600))
    }

    pub(super) fn interval_ms(&self) -> u64 {
        self.interval.map_or(2_000, Duration::as_millis)
    }

    pub(super) fn request_ms(&self) -> u64 {
        self.request_timeout.map_or(5_000, Duration::as_millis)
    }

    pub(super) fn probe_ms(&self) -> u64 {
        self.probe_timeout.map_or(30_000, Duration::as_millis)
    }
}
