//! Polls a cluster until what is expected is ready, cannot become so, or the time is up.

mod blocker;
mod hold;
mod memory;
mod pace;
mod pods;
pub(crate) mod progress;
mod restarts;
mod waiter;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::waiter::WaitState;
pub(crate) use self::waiter::Waiter;
use crate::{
    model::{Proof, Result},
    proof::Expectation,
    reader::{GateOptions, ReadConfig},
    runtime::{
        Task,
        checkpoint::{self, Saved},
        machine,
    },
};

const CHECKPOINT: &str = "GateCheckpoint";

/// Polls until the expectation holds, cannot hold, or the time is up, and ends in a proof.
///
/// The time counts from the first step. The wait ends at most one request's bound after its deadline.
pub struct Wait {
    task: Task<Proof>,
    waiter: Arc<Waiter>,
}
machine!(Wait => Proof);

/// A wait is resumed with nothing but this. Its field names are fixed.
#[derive(Serialize, Deserialize)]
struct WaitCheckpoint {
    expectation: Expectation,
    options: GateOptions,
    #[serde(rename = "progression")]
    saved: Saved<WaitState>,
}

impl Wait {
    /// It is an error if the expectation is empty or wrong.
    pub fn new(expectation: Expectation, options: GateOptions) -> Result<Self> {
        expectation.validate()?;
        Self::start(ReadConfig::new(expectation, options)?, None)
    }

    /// Goes on with a wait that [`checkpoint`](Self::checkpoint) saved, under its original deadline.
    pub fn resume(checkpoint: &[u8]) -> Result<Self> {
        let WaitCheckpoint { expectation, options, saved } = checkpoint::read(CHECKPOINT, checkpoint)?;
        expectation.validate().map_err(|_| checkpoint::damaged())?;
        Self::start(ReadConfig::new(expectation, options)?, Some(saved))
    }

    fn start(config: ReadConfig, saved: Option<Saved<WaitState>>) -> Result<Self> {
        let waiter = Arc::new(Waiter::new(config, saved)?);
        let running = Arc::clone(&waiter);
        Ok(Self { task: Task::new(waiter.cx.clone(), |_| async move { Ok(running.run().await.0) }), waiter })
    }

    /// Saves the wait as opaque text, for any host to resume. It holds the expectation, and no proof.
    pub fn checkpoint(&self) -> String {
        let (expectation, options) =
            (self.waiter.config.expectation.clone(), self.waiter.config.options.clone());
        checkpoint::write(CHECKPOINT, WaitCheckpoint { expectation, options, saved: self.waiter.save() })
    }

    /// How things stood at the last poll. It says `ready` only once the wait has ended so.
    pub fn latest(&self) -> Option<&Proof> {
        self.task.latest()
    }
}
