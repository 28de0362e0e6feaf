//! The wait's loop: when to poll again, and when to stop.

use serde::{Deserialize, Serialize};

use super::{
    blocker::{self, Blocker, Outlook},
    hold::{self, PollTimes, Reviewed},
    memory::{self, WaitMemory},
    pace::{self, Pace, Polled},
    progress,
};
use crate::{
    k8s::kinds,
    model::{Duration, Error, ErrorCode, Issue, IssueCode, Outcome, Proof, Result},
    proof,
    reader::{ClusterReading, ReadConfig},
    runtime::{
        Clock, Context, ErrorClass, Progress, Retry, Shared, backoff,
        checkpoint::{self, Saved},
    },
};

/// Between any two version checks of one operation, which may be an apply with many waits.
const CHECK_SPACING_MS: u64 = 50;
const FIRST_RETRY_MS: u64 = 250;
const PAUSE_AFTER_ERROR_MS: u64 = 1_000;
/// How long after a lost connection a refusal may only mean that the API server is starting.
const SERVER_START_MS: u64 = 30_000;

/// Checkpoints store these fields, so add one with a default and keep each name.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct WaitState {
    /// How long the wait may last, once a poll has shown which resources it waits for.
    timeout: Option<Duration>,
    #[serde(rename = "looks")]
    polls: u32,
    /// When to poll next, unless version checks stand in for that. A resumed wait has none to make.
    #[serde(rename = "nextLook")]
    next_poll: u64,
    #[serde(rename = "lastLookEnded")]
    last_poll_ended: u64,
    memory: WaitMemory,
    pace: Pace,
}

/// A pause between two polls that version checks fill.
struct CheckedPause {
    blocker: Blocker,
    after: Polled,
    until: u64,
}

pub(crate) struct Waiter {
    pub(crate) cx: Context,
    pub(super) config: ReadConfig,
    state: Shared<WaitState>,
}

impl Waiter {
    /// A wait that is part of another operation.
    pub(crate) fn within(cx: Context, mut config: ReadConfig) -> Self {
        // A wait for a probe that the host cannot run would only run out its time.
        config.requires_probes = true;
        // A pod's `managedFields` date its containers, and no view holds them.
        config.whole_kinds.kinds.push(kinds::POD.name.into());
        Self { cx, config, state: Shared::default() }
    }

    pub(crate) fn new(config: ReadConfig, saved: Option<Saved<WaitState>>) -> Result<Self> {
        let (cx, state) = match saved {
            Some(saved) => {
                let WaitState { next_poll, last_poll_ended, ref pace, .. } = saved.state;
                checkpoint::check_times([next_poll, last_poll_ended])?;
                checkpoint::check_times([pace.moved_at, pace.spent_until])?;
                saved.resume()?
            }
            None => Default::default(),
        };
        Ok(Self { state, ..Self::within(cx, config) })
    }

    pub(crate) fn save(&self) -> Saved<WaitState> {
        Saved::of(&self.cx, &self.state)
    }

    /// The proof that the wait ends in, and the cluster's uid if that was read.
    pub(crate) async fn run(&self) -> (Proof, Option<String>) {
        let (cx, options) = (&self.cx, &self.config.options);
        let (mut reading, mut has_polled) = (ClusterReading::default(), false);
        let (mut pause, mut can_check) = (None, true);
        let proof = loop {
            if let Some(pause) = pause.take().filter(|_| can_check) {
                // A Role may grant only `list`. Any error is left for the poll to meet, and to report.
                can_check = self.await_change(&pause).await.err().is_none_or(|it| it.code.is_transient());
            }
            let due = self.state.lock().next_poll.max(cx.clock().hold_until);
            cx.sleep_until(due.min(self.deadline())).await;

            let started = cx.now();
            match self.poll(&mut reading).await {
                Some(Ok(reviewed)) => {
                    has_polled = true;
                    let wake_at = reviewed.wake_at;
                    if let Some(proof) = self.conclude(&reading, reviewed, started) {
                        break proof;
                    }
                    pause = self.schedule(&reading, wake_at);
                    if started >= self.deadline() || cx.now() >= self.deadline() + options.request_ms() {
                        break self.timed_out();
                    }
                    reading.publish_logs(cx, &self.config).await;
                }
                // Retrying one request has not helped, so the whole poll is repeated.
                Some(Err(error)) if error.code.is_transient() || self.may_be_server_start(&error) => {
                    cx.report_retry(error);
                    self.publish_partial(&reading, has_polled);
                    if cx.now() >= self.deadline() {
                        break self.timed_out();
                    }
                    self.state.lock().next_poll = cx.now() + PAUSE_AFTER_ERROR_MS.min(options.interval_ms());
                }
                Some(Err(error)) => break self.unavailable(error),
                // The last poll was cut off.
                None => {
                    self.publish_partial(&reading, has_polled);
                    break self.timed_out();
                }
            }
        };
        let proof = cx.finish(reading.with_logs(cx, &self.config, proof).await);
        cx.publish(proof.clone());
        (proof, reading.cluster_uid)
    }

    fn deadline(&self) -> u64 {
        self.cx.started() + self.state.lock().timeout.unwrap_or(self.config.options.timeout()).as_millis()
    }

    /// Reads the cluster once. `None` if the read was cut off, one request's bound after the deadline.
    async fn poll(&self, reading: &mut ClusterReading) -> Option<Result<Reviewed>> {
        let Self { cx, config, state } = self;
        let (started, deadline) = (cx.now(), self.deadline());
        let (request_ms, interval_ms) = (config.options.request_ms(), config.options.interval_ms());
        // A host that slept through the deadline, or resumed after it, still gets its last poll.
        let cutoff = if started < deadline + request_ms { deadline } else { started } + request_ms;
        // One failed request is sent again. After an outage, what the poll read before it is too old to rely on.
        let retry_at = Box::new(move |clock: &Clock, retries| {
            let is_stale = clock.now.max(clock.hold_until) > started + 2 * request_ms;
            (!is_stale || clock.now >= deadline)
                .then(|| clock.now + backoff(FIRST_RETRY_MS, retries, interval_ms))
        });
        let mut reviewed = Reviewed::default();
        let mut judge = |reading: &ClusterReading| {
            let memory = &mut state.lock().memory;
            memory.note_seen(&reading.before_probes);
            let times = PollTimes { started, now: cx.now(), date: reading.date };
            let (entries, unread, latest) = hold::judge(config, reading, memory, times)?;
            reviewed = latest;
            Ok((entries, unread))
        };
        let cx = cx.with_retry(Retry { deadline, cutoff, retry_at });
        let result = cx.until(cutoff, reading.read(&cx, config, &mut judge)).await?;
        Some(result.map(|()| reviewed))
    }

    /// Takes in a complete poll. It gives the proof if that ends the wait.
    fn conclude(&self, reading: &ClusterReading, reviewed: Reviewed, started: u64) -> Option<Proof> {
        let (cx, options, now) = (&self.cx, &self.config.options, self.cx.now());
        let state = &mut *self.state.lock();
        let mut proof = reading.proof(&self.config);
        for event in progress::changes(cx.latest().as_deref(), &proof) {
            cx.report(event);
        }

        state.memory.holds = reviewed.holds;
        state.memory.compare_restarts(reviewed.restarts);
        let was_ready_since = state.memory.ready_since;
        // Time that nobody watched does not count as stable.
        let was_watched = started <= state.last_poll_ended + options.interval_ms() + options.request_ms();
        if !was_watched || reading.changed_release.is_some() {
            state.memory.ready_since = None;
        }
        if reading.changed_release.is_none()
            && let Some(outcome) = state.memory.conclude(&reading.entries, &proof, options, started..now)
        {
            return Some(proof.ended(outcome));
        }
        if let (true, Some(span)) = (proof.ready, options.stable_for) {
            if state.memory.ready_since != was_ready_since {
                cx.report(Progress::new("Stabilising", format!("all is ready, and must stay so for {span}")));
            }
            let mut message = format!("all is ready, and has not yet stayed so for {span}");
            if let Some(workload) = &state.memory.last_restarted {
                message += &format!(": a pod of {workload} restarted or was replaced");
            }
            proof.issues.push(unfinished(message));
        }
        cx.publish(proof.ended(Outcome::NotReady));

        state.timeout = Some(memory::timeout(&reading.entries, options));
        (state.polls, state.last_poll_ended) = (state.polls.saturating_add(1), now);
        None
    }

    /// Sets the time of the next poll, and gives a longer pause if version checks can fill it.
    fn schedule(&self, reading: &ClusterReading, hold_ends: Option<u64>) -> Option<CheckedPause> {
        let Self { cx, config, state } = self;
        let (options, WaitState { next_poll, memory, pace, .. }) = (&config.options, &mut *state.lock());
        let polled = Polled {
            began: cx.started(),
            ended: cx.now(),
            requests: reading.requests(config) as u64,
            objects: reading.store.objects.len() as u64,
        };
        let blocker = blocker::find(reading, config);
        let seen = memory.ready_since.is_none().then(|| {
            let awaited = memory::awaited(&reading.entries).count();
            let Some(Blocker { check, outlook }) = &blocker else { return awaited.to_string() };
            format!("{awaited}/{}/{}", check.resource_version, *outlook as u8)
        });
        pace.note_poll(&polled, seen, options);

        let timer = memory.next_change(options).unwrap_or(u64::MAX).min(hold_ends.unwrap_or(u64::MAX));
        *next_poll = pace.next_poll(&polled, options).min(timer);

        let blocker = blocker.filter(|_| !pace.is_churning(&polled, options))?;
        let mut until = pace::latest_poll(&polled, options).min(timer);
        // The later that such a container is seen to run, the later its hold ends.
        if blocker.outlook != Outlook::Stuck && memory.holds.values().any(|hold| hold.awaits_start()) {
            until = until.min(polled.ended + options.interval_ms());
        }
        Some(CheckedPause { blocker, after: polled, until })
    }

    /// Makes the next poll due once the blocker has changed or the pause is over. No verdict rests on this.
    async fn await_change(&self, pause: &CheckedPause) -> Result<()> {
        let Self { cx, config, state } = self;
        let (options, deadline) = (&config.options, self.deadline());
        let cutoff = pause.until.min(deadline);
        let once = &cx.with_retry(Retry { deadline, cutoff, retry_at: Box::new(|_, _| None) });
        loop {
            let latest = cx.now() + options.interval_ms();
            let due = state.lock().pace.next_check(&pause.after, pause.blocker.outlook, cx.now(), options);
            // A check just before the poll would have no time to be answered, and nothing to gain.
            if due + options.interval_ms() / 16 >= cutoff {
                state.lock().next_poll = cutoff;
                return Ok(());
            }
            cx.sleep_until(due).await;
            cx.sleep_until(cx.take_turn(CHECK_SPACING_MS, latest.min(cutoff))).await;
            state.lock().pace.note_check(&pause.after, cx.now(), options);
            if cx.until(cutoff, pause.blocker.check.has_changed(once, config)).await.unwrap_or(Ok(true))? {
                state.lock().next_poll = cx.now();
                return Ok(());
            }
        }
    }

    /// A server that has just started refuses everyone until it has read the Roles, even whom it served before.
    fn may_be_server_start(&self, error: &Error) -> bool {
        let Clock { now, disconnected_at, .. } = self.cx.clock();
        let was_served = self.state.lock().polls > 0;
        matches!(error.code, ErrorCode::Forbidden | ErrorCode::Unauthorized)
            && disconnected_at.is_some_and(|time| now < time.saturating_add(SERVER_START_MS))
            && was_served
            && now < self.deadline()
    }

    /// What an unfinished poll did read is still better to report than nothing.
    fn publish_partial(&self, reading: &ClusterReading, has_polled: bool) {
        // If a probe hangs, the last complete poll may be from before all else was ready.
        let has_probed =
            self.cx.latest().is_some_and(|it| it.probes.iter().any(|probe| probe.passed.is_some()));
        if (reading.is_probing && !has_probed) || (!has_polled && reading.has_read_anything()) {
            self.cx.publish(reading.proof(&self.config).ended(Outcome::NotReady));
        }
    }

    fn timed_out(&self) -> Proof {
        let Some(latest) = self.cx.latest() else {
            let error = self.cx.clock().last_error.unwrap_or_else(|| ErrorClass::Timeout.error());
            return self.unavailable(error);
        };
        let mut proof = Proof::clone(&latest).ended(Outcome::TimedOut);
        if proof.issues.is_empty() {
            proof.issues.push(unfinished("no poll could be completed in time".into()));
        }
        proof
    }

    fn unavailable(&self, error: Error) -> Proof {
        match self.cx.latest() {
            Some(latest) => Proof::clone(&latest).unavailable(error),
            None => proof::blank(&self.config.expectation).unavailable(error),
        }
    }
}

fn unfinished(message: String) -> Issue {
    let remediation = "wait again, with a longer `timeout`".into();
    Issue { code: IssueCode::NotReady, resource: None, message, remediation }
}
