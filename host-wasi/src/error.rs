//! Why an operation gave no result.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Why an operation gave no result. None of these harms the [`Plugin`](crate::Plugin) or another run.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The engine's own error, as in every other host.
    Engine(EngineError),
    /// The bytes are not a component of the `rollproof:plugin` world.
    InvalidPlugin(String),
    /// The cache's folder cannot be used, or wasmtime cannot run here.
    Setup(String),
    /// The plugin asked for something that the policy rules out.
    Denied(Denial),
    /// The plugin went past [`Limits::memory`](crate::Limits::memory).
    MemoryLimit,
    /// The plugin went past [`Limits::computation`](crate::Limits::computation).
    ComputationLimit,
    /// The run would go past [`Limits::duration`](crate::Limits::duration).
    DurationLimit,
    /// The plugin trapped, as it does on a panic or a stack overflow.
    Trap(String),
    /// The plugin broke the interface's rules.
    Protocol(String),
    /// A callback cancelled the run.
    Cancelled,
}

/// An error that the plugin returned.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EngineError {
    /// What kind of thing went wrong, such as `invalid-spec`.
    pub code: String,
    /// What went wrong.
    pub message: String,
    /// Where.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// What to do about it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    /// Any other fields, such as the proof of a gate that did not pass.
    #[serde(flatten)]
    pub details: serde_json::Map<String, serde_json::Value>,
}

/// A request that was not performed.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Denial {
    /// What was asked for, escaped and cut short.
    pub request: String,
    /// Why not.
    pub reason: &'static str,
}

impl Denial {
    pub(crate) fn new(request: &str, reason: &'static str) -> Self {
        Self { request: request.escape_debug().take(200).collect(), reason }
    }
}

/// What came of a call into the plugin.
pub(crate) fn outcome<T>(called: wasmtime::Result<Result<T, String>>) -> Result<T, Error> {
    match called.map_err(Error::stopped)? {
        Ok(result) => Ok(result),
        Err(json) => Err(Error::Engine(read(&json, "an error")?)),
    }
}

/// Reads what the plugin wrote. serde's own messages would quote it.
pub(crate) fn read<'a, T: Deserialize<'a>>(json: &'a str, what: &str) -> Result<T, Error> {
    serde_json::from_str(json).map_err(|_| Error::Protocol(format!("it gave {what} of the wrong shape")))
}

impl Error {
    /// Our own errors come back through wasmtime as they were raised.
    pub(crate) fn stopped(error: wasmtime::Error) -> Self {
        match (error.downcast_ref::<Self>(), error.downcast_ref::<wasmtime::Trap>()) {
            (Some(own), _) => own.clone(),
            (_, Some(trap)) => Self::Trap(trap.to_string()),
            _ => Self::Protocol(error.root_cause().to_string()),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Engine(EngineError { message, path, .. }) => {
                let line = path.as_ref().map_or_else(|| message.clone(), |path| format!("{path}: {message}"));
                // The plugin wrote this, so it must not be able to drive a terminal.
                f.write_str(&line.replace(char::is_control, " "))
            }
            Self::InvalidPlugin(why) => write!(f, "this is not a rollproof plugin: {why}"),
            Self::Setup(why) => write!(f, "the sandbox cannot be set up: {why}"),
            Self::Denied(denial) => write!(f, "the plugin was stopped: {denial}"),
            Self::MemoryLimit => f.write_str("the plugin went past its limit on memory"),
            Self::ComputationLimit => f.write_str("the plugin went past its limit on computation"),
            Self::DurationLimit => f.write_str("the run would go past its limit on duration"),
            Self::Trap(why) => write!(f, "the plugin failed: {why}"),
            Self::Protocol(why) => write!(f, "the plugin broke the interface's rules: {why}"),
            Self::Cancelled => f.write_str("the run was cancelled"),
        }
    }
}

impl fmt::Display for Denial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` is not allowed: {}", self.request, self.reason)
    }
}

impl std::error::Error for Error {}
