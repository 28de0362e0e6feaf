//! How long a wait pauses: briefly while it could end at any moment, and within a budget of requests.
//!
//! The budget is kept as time. A poll spends one `interval` of it, and a version check its share of that. So
//! a wait is never more than `BURST` polls ahead of one that polls at every `interval`.

use serde::{Deserialize, Serialize};

use super::blocker::Outlook;
use crate::reader::GateOptions;

/// The pause before a poll, just after a change. It doubles while nothing changes.
const FIRST_PAUSE_MS: u64 = 125;
/// The same before a version check. A rollout ends in several writes, so the next one is due at once.
const FIRST_CHECK_MS: u64 = 60;
/// The bounds on the pause between polls while version checks fill it, unless `interval` is set.
const SHORTEST_CHECKED_PAUSE_MS: u64 = 1_000;
const LONGEST_CHECKED_PAUSE_MS: u64 = 10_000;
/// How many polls a wait may be ahead of its budget. It is enough for about half a minute of quick version checks.
const BURST: u64 = 24;
/// The least pause for each object that a poll has read, so that a large release is not read again at once.
const REST_PER_OBJECT_MS: u64 = 5;

/// Checkpoints store these fields, so add one with a default and rename none.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Pace {
    /// Differs from one poll to the next if what is awaited has moved.
    seen: String,
    pub(super) moved_at: u64,
    /// The time by which the budget has covered all that was sent.
    pub(super) spent_until: u64,
}

/// A complete poll, as far as it bears on the pauses after it.
pub(super) struct Polled {
    /// When the wait began, and when the poll ended.
    pub(super) began: u64,
    pub(super) ended: u64,
    pub(super) requests: u64,
    pub(super) objects: u64,
}

impl Pace {
    /// Takes in a poll. `seen` is `None` if no change could end the wait sooner.
    pub(super) fn note_poll(&mut self, polled: &Polled, seen: Option<String>, options: &GateOptions) {
        if let Some(seen) = seen.filter(|seen| *seen != self.seen) {
            (self.seen, self.moved_at) = (seen, polled.ended);
        }
        self.moved_at = self.moved_at.max(polled.began);
        self.spend(options.interval_ms(), polled.ended, options);
    }

    /// A check counts a third more than a poll's request, which over a few minutes pays back the burst.
    pub(super) fn note_check(&mut self, polled: &Polled, now: u64, options: &GateOptions) {
        self.spend(options.interval_ms() * 4 / 3 / polled.requests.max(1), now, options);
    }

    fn spend(&mut self, cost_ms: u64, now: u64, options: &GateOptions) {
        self.spent_until =
            (self.spent_until.max(now) + cost_ms).min(now + (BURST + 1) * options.interval_ms());
    }

    /// Whether the blocker changes so often that a check would only be one more request before each poll.
    pub(super) fn is_churning(&self, polled: &Polled, options: &GateOptions) -> bool {
        self.moved_at == polled.ended
            && self.affordable_at(options) >= polled.ended + options.interval_ms() / 2
    }

    fn affordable_at(&self, options: &GateOptions) -> u64 {
        self.spent_until.saturating_sub(BURST * options.interval_ms())
    }

    /// When to poll again, if there is no version to check meanwhile.
    pub(super) fn next_poll(&self, polled: &Polled, options: &GateOptions) -> u64 {
        let still_for = polled.ended.saturating_sub(self.moved_at);
        self.within_bounds(polled, polled.ended, still_for + FIRST_PAUSE_MS, options)
    }

    pub(super) fn next_check(
        &self,
        polled: &Polled,
        outlook: Outlook,
        now: u64,
        options: &GateOptions,
    ) -> u64 {
        let (still_for, quick) = (now.saturating_sub(self.moved_at), options.interval_ms() / 8);
        let pause = match outlook {
            // Most pods start within half a minute. One that has taken longer can wait a little for its verdict.
            Outlook::AnyMoment => (still_for / 64).max(quick).min(still_for + FIRST_CHECK_MS),
            // The pods to come will take about as long as those before.
            Outlook::Later => (now.saturating_sub(polled.began) / 4).max(quick),
            Outlook::Stuck => options.interval_ms(),
        };
        self.within_bounds(polled, now, pause, options)
    }

    fn within_bounds(&self, polled: &Polled, now: u64, pause: u64, options: &GateOptions) -> u64 {
        let rested = polled.ended + (polled.objects * REST_PER_OBJECT_MS).min(options.interval_ms());
        (now + pause).max(rested).max(self.affordable_at(options)).min(now + options.interval_ms())
    }
}

/// When to poll although no version check has found a change. A pod's fault does not show in its workload.
pub(super) fn latest_poll(polled: &Polled, options: &GateOptions) -> u64 {
    let longest = options.interval.map_or(LONGEST_CHECKED_PAUSE_MS, |_| options.interval_ms());
    // Most faults show early.
    polled.ended + (polled.ended.saturating_sub(polled.began) / 2).max(SHORTEST_CHECKED_PAUSE_MS).min(longest)
}
