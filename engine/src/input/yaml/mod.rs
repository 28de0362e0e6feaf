//! YAML as Helm and Kubernetes read it: a located tree, and their rules for its scalars and keys.

mod json;
mod mend;
mod node;
mod parse;
mod scalar;

pub(crate) use json::to_json_documents;
pub(crate) use node::{Entry, Node, NodeKind, Place, Winner, YamlError};
pub(crate) use parse::{ChartYaml, YamlText};
pub(crate) use scalar::{Scalar, Typed};
