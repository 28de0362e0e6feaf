//! Runs an operation one call at a time: ids, bounds, pauses, retries and the deadline.

use serde::{Deserialize, Serialize};

use super::{AppConfigAttributes, AppConfigOptions, Call, Said};
use crate::{
    checkpoint,
    duration::Duration,
    error::{Error, Result},
    health::{Finding, unknown},
    lifecycle,
    proof::{Outcome, Proof, appconfig},
    step::{Answer, ErrorClass, MAX_TIME, Progress, Reply, Step},
};

const FIRST_PAUSE_MS: u64 = 250;
const LONGEST_RETRY_MS: u64 = 30_000;
/// The deadline until a deployment gives a later one.
const LEAST_WAIT_MS: u64 = 600_000;
/// After this many failures in a row, what the look read before them is too old to rely on.
const FAILURES_IN_ONE_LOOK: u32 = 3;
/// Puts a resumed operation's ids beyond any that replies to the saved one can still come for.
const IDS_SKIPPED_ON_RESUME: u64 = 1_000_000;

pub(super) enum Next<T> {
    Call(Call),
    /// Pause and look again, unless the time is up.
    Wait,
    Done(T),
}

pub(super) trait Operation {
    type Output: Clone;

    /// Whether it waits, and so retries and puts a proof in its errors.
    const WAITS: bool;

    fn next(&mut self, run: &mut Run) -> Result<Next<Self::Output>>;

    fn take(&mut self, said: Said, run: &mut Run) -> Result<()>;

    /// Forgets what the present look has read. Only an operation that waits looks twice.
    fn look_again(&mut self) {}

    /// What to store, should it end now.
    fn attributes(&self) -> Option<AppConfigAttributes> {
        None
    }
}

/// A checkpoint saves it, so a field may be added with a default and never changed.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Clock {
    started: Option<u64>,
    /// The latest time seen. A clock that is set back does not turn the wait back.
    now: u64,
    /// The latest deadline that a deployment has given.
    expected_by: u64,
    not_before: u64,
    next_id: u64,
    pauses: u32,
    failures: u32,
    last_error: Option<Error>,
}

impl Clock {
    pub(super) fn resumed(mut self) -> Result<Self> {
        let times = [self.started.unwrap_or(0), self.now, self.expected_by, self.not_before, self.next_id];
        if times.iter().any(|time| *time > 2 * MAX_TIME) {
            return Err(checkpoint::damaged());
        }
        self.next_id += IDS_SKIPPED_ON_RESUME;
        Ok(self)
    }
}

/// What an operation may know of the time, and how it reports.
pub(super) struct Run {
    pub(super) options: AppConfigOptions,
    pub(super) clock: Clock,
    pub(super) latest: Option<Proof>,
    name: String,
    progress: Vec<Progress>,
}

impl Run {
    pub(super) fn now(&self) -> u64 {
        self.clock.now
    }

    pub(super) fn elapsed(&self) -> u64 {
        self.clock.now.saturating_sub(self.clock.started.unwrap_or(self.clock.now))
    }

    fn deadline(&self) -> u64 {
        let started = self.clock.started.unwrap_or(self.clock.now);
        let derived = self.clock.expected_by.max(started + LEAST_WAIT_MS);
        self.options.timeout.map_or(derived, |timeout| started + timeout.as_millis())
    }

    pub(super) fn is_past_timeout(&self) -> bool {
        self.options.timeout.is_some() && self.now() >= self.deadline()
    }

    pub(super) fn allow_until(&mut self, time: u64) {
        self.clock.expected_by = self.clock.expected_by.max(time);
    }

    /// After a change, the first looks come quickly again.
    pub(super) fn hurry(&mut self) {
        self.clock.pauses = 0;
    }

    /// Says how the deployment stands, and gives that as a proof.
    pub(super) fn report(&mut self, finding: Finding, number: Option<u32>) -> Proof {
        let proof = appconfig::proof(&self.name, finding, number, self.options.messages);
        let event = |proof: &Proof| {
            proof.resources.first().map(|resource| Progress {
                elapsed_ms: self.elapsed(),
                resource: Some(resource.key.clone()),
                state: Some(resource.verdict.state),
                reason: resource.verdict.reason.clone(),
                message: resource.verdict.message.clone(),
            })
        };
        let news = event(&proof).filter(|news| self.latest.as_ref().and_then(event).as_ref() != Some(news));
        self.progress.extend(news);
        self.latest.insert(proof).clone()
    }

    /// Notes an error that the operation will outlast if it can.
    pub(super) fn retrying(&mut self, error: Error) {
        if self.clock.last_error.as_ref() != Some(&error) {
            self.progress.push(Progress::retrying(&error, self.elapsed()));
        }
        self.clock.last_error = Some(error);
    }

    /// The last findings as the end of a wait.
    pub(super) fn ended(&self, outcome: Outcome) -> Proof {
        let unread = || appconfig::proof(&self.name, unknown("NotRead", "it could not be read"), None, false);
        let mut proof = self.latest.clone().unwrap_or_else(unread).ended(outcome);
        proof.waited_ms = Some(self.elapsed());
        proof.last_error = self.clock.last_error.clone().filter(|_| !proof.ready);
        proof
    }

    fn unavailable(&self, error: Error) -> Error {
        lifecycle::failure(self.ended(Outcome::Unavailable).unavailable(error))
    }

    fn pause(&mut self, length: u64) -> Result<()> {
        if self.now() < self.deadline() {
            self.clock.not_before = self.now().saturating_add(length).min(self.deadline());
            return Ok(());
        }
        Err(match (&self.latest, &self.clock.last_error) {
            (None, Some(error)) => self.unavailable(error.clone()),
            _ => lifecycle::failure(self.ended(Outcome::TimedOut)),
        })
    }
}

pub(super) struct Driver<O: Operation> {
    pub(super) operation: O,
    pub(super) run: Run,
    /// The call that is out, with its id and the time at which it counts as unanswered.
    in_flight: Option<(Call, u64, u64)>,
    end: Option<Result<O::Output>>,
}

impl<O: Operation> Driver<O> {
    pub(super) fn new(operation: O, profile: &str, options: AppConfigOptions, clock: Clock) -> Self {
        let name = options.name.clone().unwrap_or_else(|| profile.into());
        let run = Run { options, clock, latest: None, name, progress: Vec::new() };
        Self { operation, run, in_flight: None, end: None }
    }

    pub(super) fn step(&mut self, replies: Vec<Reply>, now: u64) -> Result<Step<O::Output>> {
        if let Some(end) = &self.end {
            return end.clone().map(Step::done);
        }
        let clock = &mut self.run.clock;
        clock.now = clock.now.max(now.min(MAX_TIME));
        clock.started.get_or_insert(clock.now);
        let step = self.receive(replies).and_then(|()| self.advance()).map_err(|error| self.explained(error));
        self.end = step.as_ref().map(|step| step.result.clone()).map_err(Error::clone).transpose();
        let progress = std::mem::take(&mut self.run.progress);
        step.map(|step| if O::WAITS { Step { progress, ..step } } else { step })
    }

    fn explained(&self, error: Error) -> Error {
        let error = if O::WAITS && error.proof.is_none() { self.run.unavailable(error) } else { error };
        Error { attributes: self.operation.attributes().map(Box::new), ..error }
    }

    fn receive(&mut self, replies: Vec<Reply>) -> Result<()> {
        let Some((call, id, expiry)) = self.in_flight.take() else { return Ok(()) };
        let answer = match replies.into_iter().find(|reply| reply.id == id) {
            Some(reply) => reply.answer,
            None if self.run.now() >= expiry => Answer::Failed(ErrorClass::Timeout),
            None => {
                self.in_flight = Some((call, id, expiry));
                return Ok(());
            }
        };
        let said = call.read(&answer, self.run.options.messages);
        // A change whose reply is lost may have been made, so it is never simply sent again.
        let may_repeat = said.is_err() && !call.changes_something();
        match said.and_then(|said| self.operation.take(said, &mut self.run)) {
            Err(error) if O::WAITS && error.code.is_passing() => self.retry(error, &answer, may_repeat),
            taken => taken.map(|()| self.run.clock.failures = 0),
        }
    }

    fn retry(&mut self, error: Error, answer: &Answer, may_repeat: bool) -> Result<()> {
        let clock = &mut self.run.clock;
        // A look that starts over succeeds in its first calls, so its failures are counted as pauses.
        let count = if may_repeat { &mut clock.failures } else { &mut clock.pauses };
        *count = count.saturating_add(1);
        let backoff = (FIRST_PAUSE_MS << (*count).min(16)).min(LONGEST_RETRY_MS);
        let pause = match answer {
            Answer::Http { retry_after_ms: Some(asked), .. } => backoff.max(*asked),
            _ => backoff,
        };
        if !may_repeat || clock.failures > FAILURES_IN_ONE_LOOK || pause >= LONGEST_RETRY_MS {
            self.operation.look_again();
        }
        self.run.retrying(error);
        self.run.pause(pause)
    }

    fn advance(&mut self) -> Result<Step<O::Output>> {
        let run = &mut self.run;
        if let Some((.., expiry)) = &self.in_flight {
            return Ok(Step::pending(Vec::new(), *expiry));
        }
        if run.now() < run.clock.not_before {
            return Ok(Step::pending(Vec::new(), run.clock.not_before));
        }
        match self.operation.next(run)? {
            Next::Done(result) => Ok(Step::done(result)),
            Next::Wait => {
                let interval = run.options.interval.map_or(5_000, Duration::as_millis);
                run.pause((FIRST_PAUSE_MS << run.clock.pauses.min(32)).min(interval))?;
                run.clock.pauses = run.clock.pauses.saturating_add(1);
                self.operation.look_again();
                Ok(Step::pending(Vec::new(), run.clock.not_before))
            }
            Next::Call(call) => {
                // A start runs the profile's validators before it answers.
                let usual = if call.changes_something() { 30_000 } else { 5_000 };
                let bound = run.options.request_timeout.map_or(usual, Duration::as_millis);
                run.clock.next_id += 1;
                let request = call.request(run.clock.next_id, bound);
                self.in_flight = Some((call, run.clock.next_id, run.now() + bound));
                Ok(Step::pending(vec![request], run.now() + bound))
            }
        }
    }
}
