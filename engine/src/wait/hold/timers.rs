//! Holds, timed on the host's clock from poll to poll.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::PollTimes;

/// The holds of a wait, by what they are about. One that has ended is kept, so that it does not begin again.
pub(crate) type Holds = BTreeMap<String, Hold>;

/// Checkpoints store these fields, so add one with a default and rename none.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Hold {
    /// Which run of a container, or which write of a spec.
    version: String,
    until: u64,
}

impl Hold {
    /// Whether it is on a container that has not started. Its time will count from the poll that sees it run.
    pub(crate) fn awaits_start(&self) -> bool {
        self.version.is_empty()
    }
}

pub(super) struct Timers<'a> {
    earlier: &'a Holds,
    current: Holds,
    times: PollTimes,
}

impl<'a> Timers<'a> {
    pub(super) fn new(earlier: &'a Holds, times: PollTimes) -> Self {
        Self { earlier, current: Holds::new(), times }
    }

    pub(super) fn now(&self) -> u64 {
        self.times.now
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.earlier.contains_key(key)
    }

    /// When the hold on `key` ends, unless it had ended before this poll began.
    ///
    /// `remaining` is asked at first sight only. A version that is new since the last poll gets the whole `span`,
    /// whatever its timestamps say.
    pub(super) fn hold(
        &mut self,
        key: String,
        version: String,
        span: u64,
        remaining: impl FnOnce() -> u64,
    ) -> Option<u64> {
        let until = match self.earlier.get(&key) {
            Some(hold) if hold.version == version => hold.until,
            Some(_) => self.times.now + span,
            None => match remaining() {
                0 => return None,
                remaining => self.times.now + remaining,
            },
        };
        self.current.insert(key, Hold { version, until });
        (self.times.started < until).then_some(until)
    }

    pub(super) fn finish(&mut self) -> Holds {
        std::mem::take(&mut self.current)
    }
}
