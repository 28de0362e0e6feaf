//! The view of a CustomResourceDefinition.

use serde::{Deserialize, Serialize};

use super::{Meta, Text, other::SimpleStatus};

/// A CustomResourceDefinition.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Definition {
    #[serde(skip_serializing)]
    pub(super) metadata: Meta,
    pub(crate) spec: DefinitionSpec,
    pub(crate) status: SimpleStatus,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct DefinitionSpec {
    pub(crate) group: Text,
    pub(crate) scope: Text,
    pub(crate) names: DefinitionNames,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct DefinitionNames {
    pub(crate) kind: Text,
    pub(crate) plural: Text,
}
