//! Requests, as callbacks see them.

use std::time::Duration;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value, json};

use crate::{Error, limits::milliseconds};

/// Something for the host to do. It serializes to the JSON that every other host sees.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    /// The id to reply with.
    pub id: u64,
    /// How long it may take.
    pub timeout: Duration,
    /// What to do.
    pub action: Action,
}

/// What a request asks for. Answer a kind that you do not know with [`Unsupported`](crate::ErrorClass).
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// A GET to the Kubernetes API server.
    #[non_exhaustive]
    KubernetesGet {
        /// The path and query, already escaped.
        path: String,
        /// The `Accept` header, if it is not `application/json`.
        accept: Option<String>,
    },
    /// A question that only the host can answer.
    #[non_exhaustive]
    Probe {
        /// `bootstrapMarker`, `smokeCheck` or `backupPrerequisite`.
        probe: String,
        /// Its name.
        name: String,
    },
    /// A call to AWS AppConfig.
    #[non_exhaustive]
    AppConfig {
        /// The operation, such as `getDeployment`.
        operation: String,
        /// Its parameters, as AWS names them.
        input: Map<String, Value>,
    },
}

/// A request as the plugin wrote it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Written {
    pub(crate) id: u64,
    pub(crate) kind: String,
    timeout_ms: u64,
    #[serde(flatten)]
    fields: Map<String, Value>,
}

impl Written {
    /// `None` for a kind that this version does not know.
    pub(crate) fn read(&self, longest: Duration) -> Result<Option<Request>, Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Get {
            path: String,
            accept: Option<String>,
        }
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Probe {
            probe: String,
            name: String,
        }
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct AppConfig {
            input: Map<String, Value>,
        }

        let action = match (self.kind.as_str(), self.kind.strip_prefix("appconfig.")) {
            ("kubernetes.get", _) => Get::deserialize(&self.fields)
                .map(|Get { path, accept }| Action::KubernetesGet { path, accept }),
            ("probe", _) => {
                Probe::deserialize(&self.fields).map(|Probe { probe, name }| Action::Probe { probe, name })
            }
            (_, Some(operation)) => AppConfig::deserialize(&self.fields)
                .map(|AppConfig { input }| Action::AppConfig { operation: operation.into(), input }),
            _ => return Ok(None),
        };
        let action =
            action.map_err(|_| Error::Protocol("a request has the wrong fields for its kind".into()))?;
        Ok(Some(Request {
            id: self.id,
            timeout: Duration::from_millis(self.timeout_ms).min(longest),
            action,
        }))
    }
}

impl Action {
    /// What a denial shows. It leaves out the parameters that may hold users' text.
    pub(crate) fn summary(&self) -> String {
        match self {
            Self::KubernetesGet { path, .. } => format!("GET {path}"),
            Self::Probe { name, .. } => format!("probe {name}"),
            Self::AppConfig { operation, input } => {
                let id = |key| input.get(key).and_then(Value::as_str).unwrap_or_default();
                format!("appconfig.{operation} {}/{}", id("ApplicationId"), id("EnvironmentId"))
            }
        }
    }
}

impl Serialize for Request {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Whole {
            id: u64,
            #[serde(flatten)]
            action: Value,
            timeout_ms: u64,
        }

        let action = match &self.action {
            Action::KubernetesGet { path, accept: None } => json!({"kind": "kubernetes.get", "path": path}),
            Action::KubernetesGet { path, accept } => {
                json!({"kind": "kubernetes.get", "path": path, "accept": accept})
            }
            Action::Probe { probe, name } => json!({"kind": "probe", "probe": probe, "name": name}),
            Action::AppConfig { operation, input } => {
                json!({"kind": format!("appconfig.{operation}"), "input": input})
            }
        };
        Whole { id: self.id, action, timeout_ms: milliseconds(self.timeout) }.serialize(serializer)
    }
}
