//! The platform sections, which describe a product installation once and compile to values.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::helm::values::Path;

#[derive(Debug, Default, Deserialize, JsonSchema)]
pub(crate) struct Platform {
    /// The installation's profile, such as `production`.
    profile: Option<String>,
    lifecycle: Option<Lifecycle>,
    target: Option<Target>,
    tenancy: Option<Tenancy>,
    security: Option<Security>,
    storage: Option<Storage>,
    recovery: Option<Recovery>,
    observability: Option<Observability>,
    pub(super) capacity: Option<Capacity>,
    /// The names under which the installation is reached.
    #[serde(default)]
    pub(super) domains: Vec<Domain>,
}

/// The installation's stage.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Lifecycle {
    /// The environment, such as `prod`. It becomes `<prefix>.environment`.
    environment: Option<String>,
}

/// Where the installation runs.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Target {
    /// The kind of target, such as `kubernetes`. It becomes `<prefix>.target`.
    kind: Option<String>,
    /// The region. It becomes `<prefix>.region`.
    region: Option<String>,
}

/// How tenants share the installation.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Tenancy {
    /// Such as `single` or `multi`.
    mode: Option<String>,
    /// What keeps tenants apart, such as `namespace`.
    isolation: Option<String>,
}

/// The security posture.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Security {
    /// Such as `default-deny`.
    network_policy: Option<String>,
    /// How users sign in, such as `oidc`.
    identity: Option<String>,
    /// Where secrets are kept, such as `vault`.
    secrets_backend: Option<String>,
    /// How data is encrypted, such as `kms`.
    encryption: Option<String>,
}

/// Persistent storage.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Storage {
    /// The StorageClass.
    class: Option<String>,
}

/// Backups and recovery.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Recovery {
    /// Such as `continuous`.
    mode: Option<String>,
    /// How many days backups are kept.
    retention_days: Option<u64>,
    /// The recovery point objective, in minutes.
    rpo_minutes: Option<u64>,
    /// The recovery time objective, in minutes.
    rto_minutes: Option<u64>,
    /// The days between restore drills.
    restore_drill_interval_days: Option<u64>,
    /// The name of the Secret that says where backups go.
    destination_secret_ref: Option<String>,
}

/// Metrics, traces and logs.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Observability {
    /// Such as `full`.
    level: Option<String>,
    /// Whether metrics are collected.
    metrics: Option<bool>,
    /// Whether traces are collected.
    tracing: Option<bool>,
    /// Whether an audit log is kept.
    audit_log: Option<bool>,
    /// How many days the data is kept.
    retention_days: Option<u64>,
    /// The name of the Secret that says where the data goes.
    export_secret_ref: Option<String>,
}

/// The installation's size.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Capacity {
    /// The least number of replicas. It also becomes the top-level `replicaCount`.
    pub(super) min_replicas: Option<u64>,
    /// The greatest number of replicas.
    pub(super) max_replicas: Option<u64>,
    /// The greatest number of organizations.
    max_organizations: Option<u64>,
    /// The greatest number of sessions at one time.
    max_concurrent_sessions: Option<u64>,
}

/// One name under which the installation is reached.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Domain {
    /// What it serves, such as `app` or `api`.
    purpose: Option<String>,
    /// The host name, in lower case. It may start with `*.`.
    pub(super) hostname: String,
    tls: Option<Tls>,
}

/// Where a domain's certificate comes from.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Tls {
    /// Such as `secret` or `acme`.
    mode: Option<String>,
    /// The name of the Secret that holds the certificate.
    secret_ref: Option<String>,
}

impl Platform {
    pub(super) fn is_empty(&self) -> bool {
        self.values("").as_object().is_none_or(Map::is_empty)
    }

    /// The values that the sections compile to. Their numbers are integers to Helm.
    pub(crate) fn values(&self, prefix: &str) -> Value {
        let sections = json!({
            "profile": self.profile,
            "environment": self.lifecycle.as_ref().map(|lifecycle| &lifecycle.environment),
            "target": self.target.as_ref().map(|target| &target.kind),
            "region": self.target.as_ref().map(|target| &target.region),
            "tenancy": self.tenancy,
            "security": self.security,
            "storage": self.storage,
            "recovery": self.recovery,
            "observability": self.observability,
            "capacity": self.capacity,
            "domains": self.domains,
        });
        let nest = |inner: Value, key: &str| Map::from_iter([(key.to_owned(), inner)]).into();
        let replicas = json!({"replicaCount": self.capacity.as_ref().map(|capacity| capacity.min_replicas)});
        // What was left out must stay out: to Helm, a null removes the chart's default.
        let mut values = Map::new().into();
        for part in [prefix.rsplit('.').fold(sections, nest), replicas] {
            Path::default().leaves(&part, &mut |path, leaf| {
                if !matches!(leaf, Value::Null | Value::Array(_))
                    && let Some(slot) = path.slot(&mut values)
                {
                    *slot = leaf.clone();
                }
            });
        }
        values
    }
}
