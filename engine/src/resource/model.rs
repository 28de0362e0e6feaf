//! What an orchestrator stores of a gate, and what it is told.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{lifecycle, proof::Proof};

/// What to store of a gate, and to give back unchanged. It holds no credential, value or trigger.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct GateAttributes {
    /// The version of this format.
    #[serde(default = "lifecycle::first_version")]
    pub schema_version: u32,
    /// The uid of the `kube-system` namespace of the cluster in which the gate passed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cluster_uid: Option<String>,
    /// The keys of the resources that were checked.
    #[serde(default)]
    pub check_keys: Vec<String>,
    /// Covers the expectation and the triggers with which it passed.
    #[serde(default)]
    pub hash: String,
    /// Whether all was ready at the last look.
    #[serde(default)]
    pub ready: bool,
}

/// The answer of a gate's `read`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GateReading {
    /// The saved attributes with `ready` brought up to date. Absent if none were saved.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attributes: Option<GateAttributes>,
    /// What the look found, if one was taken.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proof: Option<Proof>,
}

/// The answer of a gate's `reconcile`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GateResult {
    /// What to store.
    pub attributes: GateAttributes,
    /// The proof, which is `ready`.
    pub proof: Proof,
}
