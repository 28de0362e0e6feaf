//! What a wait remembers from poll to poll, and when that ends it.

use std::{collections::BTreeMap, ops::Range};

use serde::{Deserialize, Serialize};

use super::{hold::Holds, restarts::Restarts};
use crate::{
    model::{Duration, Outcome, Proof, State},
    proof::{Entry, JobMemory, Standing},
    reader::GateOptions,
};

/// Checkpoints store these fields, so add one with a default and rename none.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct WaitMemory {
    pub(super) jobs: BTreeMap<String, JobMemory>,
    /// The revision or generation at which each resource was last the expected one.
    met: BTreeMap<String, u64>,
    degraded_since: BTreeMap<String, u64>,
    /// Since when all has been ready, at the releases' present revisions.
    pub(super) ready_since: Option<u64>,
    revisions: Vec<u32>,
    #[serde(skip_serializing_if = "Holds::is_empty")]
    pub(super) holds: Holds,
    #[serde(skip_serializing_if = "Restarts::is_empty")]
    restarts: Restarts,
    /// The last workload whose restart began `stableFor` again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) last_restarted: Option<String>,
}

/// The resources that a wait is waiting for. A release that only sums up its objects is not one.
pub(super) fn awaited(entries: &[Entry]) -> impl Iterator<Item = &Entry> {
    entries.iter().filter(|entry| !entry.passes() && entry.standing != Standing::Derived)
}

/// How long the wait may last, given what it is waiting for now.
pub(super) fn timeout(entries: &[Entry], options: &GateOptions) -> Duration {
    let own = |entry: &Entry| {
        let timeout = entry.exceptions.timeout.unwrap_or(options.timeout());
        entry.shared_timeout.map_or(timeout, |shared| shared.max(timeout))
    };
    // Once a slow resource has used its longer time, the probes and `stableFor` must still get their turn.
    let longest = || entries.iter().map(own).chain([options.timeout()]).max();
    awaited(entries).map(own).min().or_else(longest).unwrap_or(options.timeout())
}

impl WaitMemory {
    /// Takes in a complete poll, and gives the outcome if it ends the wait.
    ///
    /// A state is timed from the end of the poll that first saw it to the start of the one that still does.
    pub(super) fn conclude(
        &mut self,
        entries: &[Entry],
        proof: &Proof,
        options: &GateOptions,
        poll: Range<u64>,
    ) -> Option<Outcome> {
        let is_superseded = entries.iter().any(|entry| self.is_superseded(entry));
        self.remember(entries, proof, poll.end);

        let has_lasted = |since: &u64, span: Duration| poll.start >= since.saturating_add(span.as_millis());
        let has_stayed_degraded = options
            .fail_after
            .is_some_and(|span| self.degraded_since.values().any(|since| has_lasted(since, span)));
        let waits_for_a_person = |entry: &Entry| {
            entry.standing == Standing::Decisive
                && entry.finding.state == State::Suspended
                && !entry.is_healthy()
        };
        if proof.outcome == Outcome::Unavailable {
            Some(Outcome::Unavailable)
        } else if is_superseded {
            Some(Outcome::Superseded)
        } else if proof.outcome == Outcome::Failed || has_stayed_degraded {
            Some(Outcome::Failed)
        } else if entries.iter().any(|entry| entry.is_hopeless() || waits_for_a_person(entry)) {
            Some(Outcome::NotReady)
        } else {
            self.ready_since
                .filter(|since| options.stable_for.is_none_or(|span| has_lasted(since, span)))
                .map(|_| Outcome::Ready)
        }
    }

    /// An older version can only be a stale read, and is waited out.
    fn is_superseded(&self, entry: &Entry) -> bool {
        let met_at = self.met.get(&entry.memory_key);
        !entry.passes()
            && entry.identity.zip(met_at).is_some_and(|(now, met_at)| !now.is_met && now.version > *met_at)
    }

    /// Begins `stableFor` again if a pod has restarted since the last poll.
    pub(super) fn compare_restarts(&mut self, restarts: Restarts) {
        if let (Some(_), Some(workload)) = (self.ready_since, restarts.relapse_since(&self.restarts)) {
            (self.ready_since, self.last_restarted) = (None, Some(workload));
        }
        self.restarts = restarts;
    }

    /// Keeps what a later read may be unable to show: an identity that was met, and the outcome of a Job.
    pub(super) fn note_seen(&mut self, entries: &[Entry]) {
        for entry in entries {
            if let Some(identity) = entry.identity.filter(|identity| identity.is_met) {
                self.met.insert(entry.memory_key.clone(), identity.version);
            }
            self.jobs.extend(entry.job.clone().map(|job| (entry.memory_key.clone(), job)));
        }
    }

    fn remember(&mut self, entries: &[Entry], proof: &Proof, seen_at: u64) {
        self.note_seen(entries);
        let degraded = awaited(entries)
            .filter(|entry| entry.finding.state == State::Degraded)
            .map(|entry| &entry.memory_key);
        self.degraded_since = degraded
            .map(|key| (key.clone(), self.degraded_since.get(key).copied().unwrap_or(seen_at)))
            .collect();

        let revisions: Vec<_> = proof.resources.iter().filter_map(|resource| resource.revision).collect();
        let unbroken = self.ready_since.filter(|_| revisions == self.revisions);
        self.ready_since = proof.ready.then(|| unbroken.unwrap_or(seen_at));
        self.revisions = revisions;
    }

    /// The next time at which waiting alone changes the outcome.
    pub(super) fn next_change(&self, options: &GateOptions) -> Option<u64> {
        let after =
            |since: Option<u64>, span: Option<Duration>| Some(since?.saturating_add(span?.as_millis()));
        let failing = after(self.degraded_since.values().copied().min(), options.fail_after);
        failing.or(after(self.ready_since, options.stable_for))
    }
}
