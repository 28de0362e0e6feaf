//! A wait, saved. The look in progress is not: a resumed wait begins a fresh one.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{GateOptions, memory::Memory};
use crate::{
    duration::Duration,
    error::{Error, ErrorCode, Result},
    json,
    proof::{Expectation, Proof},
    step::MAX_TIME,
};

const KIND: &str = "GateCheckpoint";
const VERSION: u64 = 1;

/// The part of a wait that outlives its process.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Progression {
    pub(super) started: Option<u64>,
    /// The latest time seen. A clock that is set back does not turn the wait back.
    pub(super) now: u64,
    /// How long the wait may last, if the resources that it waits for have had their say.
    pub(super) timeout: Option<Duration>,
    /// When the last look is cut off, once one has been granted.
    pub(super) stop: Option<u64>,
    pub(super) next_id: u64,
    pub(super) looks: u32,
    pub(super) next_look: u64,
    pub(super) last_look_ended: u64,
    /// What `Retry-After` asked for.
    pub(super) hold_until: u64,
    /// When the connection last failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) disconnected_at: Option<u64>,
    pub(super) memory: Memory,
    pub(super) latest: Option<Proof>,
    pub(super) last_error: Option<Error>,
    pub(super) cluster_uid: Option<String>,
    pub(super) result: Option<Proof>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Checkpoint {
    kind: String,
    version: u64,
    pub(super) expectation: Expectation,
    pub(super) options: GateOptions,
    #[serde(default)]
    pub(super) identifies_cluster: bool,
    pub(super) progression: Progression,
}

fn invalid(message: &str) -> Error {
    Error::new(ErrorCode::InvalidCheckpoint, message).help("begin the wait again without it")
}

impl Checkpoint {
    pub(super) fn write(
        expectation: &Expectation,
        options: &GateOptions,
        identifies_cluster: bool,
        progression: &Progression,
    ) -> String {
        let (expectation, options, progression) = (expectation.clone(), options.clone(), progression.clone());
        let checkpoint = Self {
            kind: KIND.into(),
            version: VERSION,
            expectation,
            options,
            identifies_cluster,
            progression,
        };
        serde_json::to_string(&checkpoint).unwrap_or_default()
    }

    pub(super) fn read(text: &[u8]) -> Result<Self> {
        let not_one = || invalid("this is not the checkpoint of a wait, or it is damaged");
        let document = json::document(text)
            .map_err(|error| if error.code == ErrorCode::LimitExceeded { error } else { not_one() })?;
        match document.get("version").and_then(Value::as_u64) {
            _ if document.get("kind").and_then(Value::as_str) != Some(KIND) => return Err(not_one()),
            Some(VERSION) => {}
            Some(version) if version > VERSION => {
                return Err(invalid("this checkpoint was saved by a later version of rollproof"));
            }
            _ => return Err(not_one()),
        }
        let checkpoint: Self =
            json::read_strictly(document, ErrorCode::InvalidCheckpoint).map_err(|_| not_one())?;
        let Progression { started, now, stop, next_id, next_look, last_look_ended, .. } =
            checkpoint.progression;
        let in_range = [started.unwrap_or(0), stop.unwrap_or(0), now, next_id, next_look, last_look_ended]
            .iter()
            .all(|it| *it <= 2 * MAX_TIME);
        if in_range && checkpoint.expectation.validate().is_ok() { Ok(checkpoint) } else { Err(not_one()) }
    }
}
