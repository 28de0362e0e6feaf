//! What "ready" means for an installation, and how long to wait for it.

use std::{ops::Not, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Allow, Rule};
use crate::model::{Duration, Error, Result, quote};

/// What must hold besides the releases, and how long to wait. None of it enters a hash.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Readiness {
    /// How long to wait in all. The default is `10m`.
    pub timeout: Option<Duration>,
    /// The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is checked instead.
    pub interval: Option<Duration>,
    /// Give up once a resource has been degraded for this long.
    pub fail_after: Option<Duration>,
    /// Everything must stay ready for this long.
    pub stable_for: Option<Duration>,
    /// Objects outside the releases that must be ready too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub checks: Vec<WorkloadCheck>,
    /// Exceptions for single resources.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub overrides: Vec<Override>,
    /// Issues that are to be only warnings.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub allow: Vec<Allow>,
    /// Health rules that replace the built-in ones for their kinds.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<Rule>,
    /// Markers that the host must confirm.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bootstrap_markers: Vec<String>,
    /// Checks that the host runs once everything else is ready.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub smoke_checks: Vec<String>,
    /// Backup conditions that the host must confirm.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub backup_prerequisites: Vec<String>,
}

/// One named object that must be ready, and what else must be true of it.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct WorkloadCheck {
    /// The kind, spelt in any way that kubectl takes: `Deployment`, `deploy`, `certificates.cert-manager.io`.
    pub kind: String,
    /// The group and version, where the kind alone does not say.
    pub api_version: Option<String>,
    /// The namespace, if it is not the default one.
    pub namespace: Option<String>,
    /// The object's name.
    pub name: String,
    /// The exact number of replicas that it must ask for.
    pub replicas: Option<u32>,
    /// The least number of available pods.
    pub min_ready: Option<u32>,
    /// The least number of a Job's pods that must have succeeded.
    pub successful_completions: Option<u32>,
    /// A Service that must have a ready endpoint.
    pub service_name: Option<String>,
    /// An image of the pod template, or its digest.
    pub artifact_identity: Option<String>,
    /// The pod template's annotation `rollproof/rollout-identity`.
    pub rollout_identity: Option<String>,
    /// The revision that a StatefulSet must run.
    pub controller_revision: Option<String>,
    /// The object's uid.
    pub uid: Option<String>,
    /// The least `metadata.generation`.
    pub min_generation: Option<u64>,
    /// A condition to wait for in place of health, as in `kubectl wait`: `Available` or `Ready=False`.
    pub condition: Option<String>,
    /// A CEL expression that must be true on top of health.
    pub require: Option<String>,
}

/// An exception for one resource.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Override {
    /// The kind, spelt in any way that kubectl takes, or `Release`.
    pub kind: String,
    /// The namespace. Without it, the override holds in every namespace.
    pub namespace: Option<String>,
    /// The resource's name.
    pub name: String,
    /// Do not wait for it. The proof still lists it.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub skip: bool,
    /// How long to wait for it, in place of the whole wait's timeout.
    pub timeout: Option<Duration>,
    /// Let it pass while it is `suspended`.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub allow_suspended: bool,
    /// Let it run other images than its manifest's, as when a webhook rewrites them.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub ignore_images: bool,
}

impl Override {
    /// The resource that it names, as `from_str` reads it.
    pub(crate) fn target(&self) -> String {
        match &self.namespace {
            Some(namespace) => format!("{}/{namespace}/{}", self.kind, self.name),
            None => format!("{}/{}", self.kind, self.name),
        }
    }
}

/// Reads `KIND/NAME`, or a proof's key `KIND/NAMESPACE/NAME`, as an override that sets nothing yet.
impl FromStr for Override {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts: Vec<_> = text.split('/').collect();
        let (kind, namespace, name) = match parts.as_slice() {
            [kind, name] if !parts.contains(&"") => (*kind, None, *name),
            [kind, namespace, name] if !parts.contains(&"") => (*kind, Some(*namespace), *name),
            _ => {
                return Err(Error::input(format!(
                    "{} names no resource; write it like `deployment/web`",
                    quote(text)
                )));
            }
        };
        Ok(Self {
            kind: kind.into(),
            namespace: namespace.map(Into::into),
            name: name.into(),
            ..Self::default()
        })
    }
}
