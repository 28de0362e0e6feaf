//! What to read, how to read it, and how long to wait.

use std::{ops::Not, sync::Arc};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    logs::KnownLogs,
    records::{self, ReleaseSearches},
};
use crate::{
    health::Rules,
    helm::strays::Owner,
    k8s::{Kind, WholeKinds, kinds},
    model::{Duration, Result},
    plan::SecretContents,
    proof::Expectation,
    runtime::Shared,
};

/// Options of a read or a wait. A single read uses only those that are not about waiting.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct GateOptions {
    /// How long to wait in all. The default is `10m`.
    pub timeout: Option<Duration>,
    /// The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is checked instead.
    pub interval: Option<Duration>,
    /// Give up once a resource has been degraded for this long.
    pub fail_after: Option<Duration>,
    /// Everything must stay ready for this long.
    pub stable_for: Option<Duration>,
    /// The bound on one request. The default is `5s`.
    pub request_timeout: Option<Duration>,
    /// The bound on one probe. The default is `30s`.
    pub probe_timeout: Option<Duration>,
    /// Where Helm keeps its records. The default is Secrets, and then ConfigMaps for a release not found there.
    pub helm_driver: Option<HelmDriver>,
    /// Pass on the cluster's own messages, which may hold anything.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub messages: bool,
    /// Add the last lines of a failing container's log to its cause. The plan's secret values are masked, and
    /// any other secret in them shows.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub logs: bool,
    /// An apply's secret values, to mask in logs whether or not they are deployed yet.
    #[serde(skip)]
    pub(crate) secrets: Option<Arc<SecretContents>>,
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

impl GateOptions {
    pub(crate) fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(Duration::from_secs(600))
    }

    pub(crate) fn interval_ms(&self) -> u64 {
        self.interval.map_or(2_000, Duration::as_millis)
    }

    pub(crate) fn request_ms(&self) -> u64 {
        self.request_timeout.map_or(5_000, Duration::as_millis)
    }

    /// The kind of object that Helm writes a new record to.
    pub(super) fn record_kind(&self) -> &'static Kind {
        if self.helm_driver == Some(HelmDriver::ConfigMap) { &kinds::CONFIG_MAP } else { &kinds::SECRET }
    }

    pub(super) fn probe_ms(&self) -> u64 {
        self.probe_timeout.map_or(30_000, Duration::as_millis)
    }
}

/// The inputs that stay the same across polls.
pub(crate) struct ReadConfig {
    pub(crate) expectation: Expectation,
    /// The caller's options, with the expectation's where those say nothing.
    pub(crate) options: GateOptions,
    pub(crate) rules: Rules,
    pub(crate) whole_kinds: WholeKinds,
    pub(super) searches: ReleaseSearches,
    /// The installation whose releases are searched for in other namespaces too.
    pub(super) owner: Option<Owner>,
    /// Whether to read the cluster's uid although none is expected.
    pub(crate) identifies_cluster: bool,
    /// Whether it is an error that the host cannot run a probe. If not, the probe is reported as unanswered.
    pub(crate) requires_probes: bool,
    pub(super) logs: Shared<KnownLogs>,
}

impl ReadConfig {
    pub(crate) fn new(expectation: Expectation, mut options: GateOptions) -> Result<Self> {
        options.timeout = options.timeout.or(expectation.timeout);
        options.interval = options.interval.or(expectation.interval);
        options.fail_after = options.fail_after.or(expectation.fail_after);
        options.stable_for = options.stable_for.or(expectation.stable_for);
        let rules = Rules::compile(&expectation.rules, &expectation.workloads)?;
        Ok(Self {
            whole_kinds: WholeKinds { keeps_sources: expectation.has_manifests(), ..rules.whole_kinds() },
            searches: records::searches(&expectation),
            owner: expectation.owner(),
            identifies_cluster: false,
            requires_probes: false,
            logs: Shared::default(),
            expectation,
            options,
            rules,
        })
    }
}
