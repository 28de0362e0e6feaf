//! What a host gives the plugin.

use std::{
    ops::ControlFlow,
    thread,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use crate::{Denial, Reply, Request};

/// The plugin's only way out. The calls come on the thread that called [`Plugin::run`](crate::Plugin::run).
pub trait Callbacks {
    /// Performs up to eight requests that the policy allows, at once if you can, each within its `timeout`.
    fn perform(&mut self, requests: &[Request]) -> Vec<Reply>;

    /// The time, in Unix milliseconds.
    fn now(&mut self) -> u64 {
        crate::limits::milliseconds(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default())
    }

    /// Returns once `duration` has passed, or earlier. `Break` cancels the run.
    fn sleep(&mut self, duration: Duration) -> ControlFlow<()> {
        thread::sleep(duration);
        ControlFlow::Continue(())
    }

    /// Hears what has changed, as a JSON list, and before each sleep a list that may be empty.
    ///
    /// An operation that waits adds a checkpoint to resume it from. `Break` cancels the run.
    fn progress(&mut self, events: &str, checkpoint: Option<&str>) -> ControlFlow<()> {
        let _ = (events, checkpoint);
        ControlFlow::Continue(())
    }

    /// Hears of a request that the policy does not list. The plugin is told no, and the run goes on.
    fn refused(&mut self, denial: &Denial) {
        let _ = denial;
    }
}
