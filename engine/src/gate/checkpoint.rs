//! A wait, saved. No finding is: a resumed wait looks afresh, so it never gives an old `ready`.

use serde::{Deserialize, Serialize};

use super::{GateOptions, memory::Memory};
use crate::{
    checkpoint,
    duration::Duration,
    error::{Error, Result},
    proof::Expectation,
    step::MAX_TIME,
};

const KIND: &str = "GateCheckpoint";
/// Puts a resumed wait's ids beyond any that replies to the saved one can still come for.
const IDS_SKIPPED_ON_RESUME: u64 = 1_000_000;

/// The part of a wait that outlives its process, so a field may be added with a default and never changed.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Progression {
    pub(super) started: Option<u64>,
    /// The latest time seen. A clock that is set back does not turn the wait back.
    pub(super) now: u64,
    /// How long the wait may last, if the resources that it waits for have had their say.
    pub(super) timeout: Option<Duration>,
    pub(super) next_id: u64,
    pub(super) looks: u32,
    pub(super) next_look: u64,
    pub(super) last_look_ended: u64,
    /// What `Retry-After` asked for.
    pub(super) hold_until: u64,
    /// When the connection last failed.
    pub(super) disconnected_at: Option<u64>,
    pub(super) memory: Memory,
    pub(super) last_error: Option<Error>,
}

impl Progression {
    pub(super) fn resumed(mut self) -> Result<Self> {
        let counts =
            [self.started.unwrap_or(0), self.now, self.next_id, self.next_look, self.last_look_ended];
        if counts.iter().any(|count| *count > 2 * MAX_TIME) {
            return Err(checkpoint::damaged());
        }
        self.next_id += IDS_SKIPPED_ON_RESUME;
        Ok(self)
    }
}

/// A wait that is resumed with nothing but its checkpoint.
#[derive(Serialize, Deserialize)]
pub(super) struct Checkpoint {
    pub(super) expectation: Expectation,
    pub(super) options: GateOptions,
    pub(super) progression: Progression,
}

impl Checkpoint {
    pub(super) fn write(&self) -> String {
        checkpoint::write(KIND, self)
    }

    pub(super) fn read(text: &[u8]) -> Result<Self> {
        let saved: Self = checkpoint::read(KIND, text)?;
        saved.expectation.validate().map_err(|_| checkpoint::damaged())?;
        Ok(saved)
    }
}
