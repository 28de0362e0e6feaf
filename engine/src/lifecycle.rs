//! What the resources of an orchestrator have in common: a diff's answer, a failure, and what users store.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    checkpoint,
    duration::Duration,
    error::{Error, ErrorCode, Result},
    proof::{Outcome, Proof},
};

/// The version of attributes. It rises only if an earlier reader would misread them.
pub(crate) const SCHEMA_VERSION: u32 = 1;

/// What an orchestrator should do with a resource.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ResourceAction {
    /// Nothing: its dependants may go ahead.
    Noop,
    /// Reconcile it.
    Update,
    /// Reconcile a new one, and delete the old.
    Replace,
}

/// The answer of a resource's `diff`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ResourceDiff {
    /// What to do.
    pub action: ResourceAction,
    /// Why, as a short CamelCase token.
    pub reason: String,
    /// Why, as a sentence of rollproof's own.
    pub message: String,
}

impl ResourceDiff {
    /// The answer for any resource whose inputs are not yet known. It is never `noop`.
    pub fn of_unknown_inputs() -> Self {
        Self::new(ResourceAction::Update, "InputsUnknown", "its inputs are not yet known")
    }

    pub(crate) fn new(action: ResourceAction, reason: &str, message: impl Into<String>) -> Self {
        Self { action, reason: reason.into(), message: message.into() }
    }

    /// `reconcile` can wait out an error that may pass. Any other would only fail later.
    pub(crate) fn of_error(error: Error) -> Result<Self> {
        if !error.code.is_passing() {
            return Err(error);
        }
        Ok(Self::new(ResourceAction::Update, "Unobserved", error.to_string()))
    }

    /// For a resource whose inputs are those that were saved.
    pub(crate) fn of_proof(proof: &Proof) -> Self {
        match proof.ready {
            true => Self::new(ResourceAction::Noop, "Ready", "nothing has changed, and it is ready"),
            false => Self::new(ResourceAction::Update, "NotReady", first_issue(proof)),
        }
    }
}

/// The answer of a resource's `delete`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Deletion {
    /// Whether something was in progress, and has been stopped.
    pub stopped: bool,
}

fn first_issue(proof: &Proof) -> String {
    let Some(issue) = proof.issues.first() else { return "it is not ready".into() };
    let resource = issue.resource.as_ref().map(|key| format!("{key}: ")).unwrap_or_default();
    let more = match proof.issues.len() - 1 {
        0 => String::new(),
        more => format!(" (and {more} more)"),
    };
    format!("{resource}{}{more}", issue.message)
}

/// The error of a wait that ended other than `ready`. Its message stands alone, since many tools show only that.
pub(crate) fn failure(proof: Proof) -> Error {
    let waited = Duration::from_secs(proof.waited_ms.unwrap_or(0) / 1000);
    let error = proof.error.clone().unwrap_or_else(|| {
        let ended = match proof.outcome {
            Outcome::TimedOut => "timed out",
            Outcome::Failed => "failed",
            Outcome::Superseded => "superseded",
            _ => "not ready",
        };
        let last_error = proof.last_error.as_ref().map(|error| format!("; last retried: {error}"));
        let message =
            format!("{ended} after {waited}: {}{}", first_issue(&proof), last_error.unwrap_or_default());
        let help = proof.issues.first().map(|issue| issue.remediation.clone());
        Error { help, ..Error::new(ErrorCode::NotReady, message) }
    });
    Error { proof: Some(Box::new(proof)), ..error }
}

/// Attributes that name no version are of the first.
pub(crate) fn first_version() -> u32 {
    1
}

pub(crate) fn check_version(version: u32) -> Result<()> {
    if version <= SCHEMA_VERSION {
        return Ok(());
    }
    Err(Error::input("these attributes were saved by a later version of rollproof")
        .at("attributes.schemaVersion")
        .help("upgrade rollproof"))
}

/// The checkpoint of a `reconcile`. It holds a hash of the inputs, which the caller gives again.
#[derive(Serialize, Deserialize)]
pub(crate) struct Checkpoint<T> {
    inputs: String,
    state: Option<T>,
}

impl<T: Serialize> Checkpoint<T> {
    /// With no state, there is nothing to go on from.
    pub(crate) fn write(kind: &str, inputs: &str, state: Option<T>) -> String {
        checkpoint::write(kind, Self { inputs: inputs.into(), state })
    }
}

impl<T: DeserializeOwned> Checkpoint<T> {
    /// One that was saved for other inputs says nothing about these, and counts as none.
    pub(crate) fn read(text: Option<&str>, kind: &str, inputs: &str) -> Result<Option<T>> {
        let saved: Option<Self> = text.map(|text| checkpoint::read(kind, text.as_bytes())).transpose()?;
        Ok(saved.filter(|saved| saved.inputs == inputs).and_then(|saved| saved.state))
    }
}
