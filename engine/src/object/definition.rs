//! The view of a CustomResourceDefinition.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::IgnoredAny};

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
    preserve_unknown_fields: bool,
    versions: Vec<Version>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct DefinitionNames {
    pub(crate) kind: Text,
    pub(crate) plural: Text,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Version {
    name: Text,
    schema: Validation,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Validation {
    #[serde(rename = "openAPIV3Schema")]
    root: Schema,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Schema {
    /// Empty if there is no schema.
    r#type: Text,
    #[serde(rename = "x-kubernetes-preserve-unknown-fields")]
    keeps_unknown_fields: bool,
    additional_properties: Option<Declared>,
    properties: Properties,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Properties {
    status: Option<Declared>,
}

/// A schema of which only the presence matters. It is written as `true`, the schema that allows anything.
#[derive(Debug, Clone)]
struct Declared;

impl<'de> Deserialize<'de> for Declared {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        IgnoredAny::deserialize(deserializer).map(|_| Self)
    }
}

impl Serialize for Declared {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bool(true)
    }
}

impl Definition {
    /// False only if the API server would prune a status. Having no `/status` subresource does not show that.
    pub(crate) fn may_hold_status(&self, version: &str) -> bool {
        let Some(version) = self.spec.versions.iter().find(|own| own.name == version) else { return true };
        let root = &version.schema.root;
        self.spec.preserve_unknown_fields
            || root.r#type.is_empty()
            || root.keeps_unknown_fields
            || root.additional_properties.is_some()
            || root.properties.status.is_some()
    }
}
