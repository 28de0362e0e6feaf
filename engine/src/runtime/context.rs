//! How an operation reaches the outside world: it sends requests, sleeps, and reports.

use std::{
    collections::{BTreeMap, BTreeSet},
    future::poll_fn,
    sync::Arc,
    task::Poll::{Pending, Ready},
};

use super::{Answer, Clock, Progress, Request, Shared};
use crate::model::{Error, ErrorCode, Proof, Result};

/// Hosts perform a step's requests all at once, so this bounds both the load and the time that a step takes.
const MAX_IN_FLIGHT: usize = 8;

/// What an operation and its task pass to each other.
#[derive(Clone, Default)]
pub(super) struct Mailbox {
    pub(super) clock: Clock,
    pub(super) outbox: Vec<Request>,
    /// The time at which each unanswered request times out, by its id.
    pub(super) in_flight: BTreeMap<u64, u64>,
    /// Those among them that run a process, which takes too long to count against [`MAX_IN_FLIGHT`].
    pub(super) processes: BTreeSet<u64>,
    pub(super) interrupts: Vec<u64>,
    pub(super) answers: BTreeMap<u64, Answer>,
    /// Whether one future has done what another, polled before it in this step, may be waiting for.
    pub(super) is_woken: bool,
    /// The earliest time that the operation is sleeping until.
    pub(super) wake_at: Option<u64>,
    pub(super) progress: Vec<Progress>,
    /// The first time that [`Context::take_turn`] has not given away.
    next_turn: u64,
}

/// How long requests are retried after a transient error.
pub(crate) struct Retry {
    /// `Retry-After` holds no request back past this time.
    pub(crate) deadline: u64,
    /// No request is given time past this.
    pub(crate) cutoff: u64,
    pub(crate) retry_at: Box<RetryAt>,
}

/// When to send a request again, given how often it has been retried. `None` gives the error to the caller.
type RetryAt = dyn Fn(&Clock, u32) -> Option<u64> + Send + Sync;

/// An operation's handle on its task. By default it retries nothing.
#[derive(Clone, Default)]
pub(crate) struct Context {
    pub(super) mailbox: Shared<Mailbox>,
    retry: Option<Arc<Retry>>,
    latest: Shared<Option<Arc<Proof>>>,
    /// When it began, if it is only a part of its task.
    started: Option<u64>,
}

impl Context {
    pub(crate) fn with_retry(&self, retry: Retry) -> Self {
        Self { retry: Some(Arc::new(retry)), ..self.clone() }
    }

    /// For an operation that begins now inside this one, with a time and a latest proof of its own.
    pub(crate) fn child(&self) -> Self {
        Self { mailbox: self.mailbox.clone(), started: Some(self.now()), ..Self::default() }
    }

    /// Has the whole task polled once more in this step.
    pub(crate) fn wake(&self) {
        self.mailbox.lock().is_woken = true;
    }

    /// Waits until `check` finds something. Whoever changes its answer must call [`wake`](Self::wake).
    pub(crate) async fn wait_for<T>(&self, mut check: impl FnMut() -> Option<T>) -> T {
        poll_fn(|_| check().map_or(Pending, Ready)).await
    }

    pub(crate) fn clock(&self) -> Clock {
        self.mailbox.lock().clock.clone()
    }

    pub(crate) fn now(&self) -> u64 {
        self.mailbox.lock().clock.now
    }

    /// The time of the operation's first step, which may be from before a checkpoint.
    pub(crate) fn started(&self) -> u64 {
        self.started.or(self.mailbox.lock().clock.started).unwrap_or_default()
    }

    pub(crate) fn elapsed(&self) -> u64 {
        self.now().saturating_sub(self.started())
    }

    pub(crate) async fn sleep_until(&self, time: u64) {
        poll_fn(|_| if self.mailbox.lock().has_reached(time) { Ready(()) } else { Pending }).await;
    }

    /// Spaces out what all parts of an operation do over and over. It gives the caller's time, `latest` at most.
    pub(crate) fn take_turn(&self, spacing_ms: u64, latest: u64) -> u64 {
        let mailbox = &mut *self.mailbox.lock();
        let turn = mailbox.next_turn.max(mailbox.clock.now).min(latest);
        mailbox.next_turn = mailbox.next_turn.max(turn + spacing_ms);
        turn
    }

    /// Runs `work`, and cancels it with its requests if it has not finished by `time`.
    pub(crate) fn until<T>(
        &self,
        time: u64,
        work: impl Future<Output = T>,
    ) -> impl Future<Output = Option<T>> {
        let mut work = Box::pin(work);
        poll_fn(move |waker| match work.as_mut().poll(waker) {
            Ready(result) => Ready(Some(result)),
            Pending if self.mailbox.lock().has_reached(time) => Ready(None),
            Pending => Pending,
        })
    }

    /// As [`send_once`](Self::send_once), and retries transient errors, be they the host's or from `parse`.
    pub(crate) async fn send<T>(
        &self,
        timeout_ms: u64,
        request: impl Fn(u64, u64) -> Request,
        parse: impl Fn(Answer) -> Result<T>,
    ) -> Result<T> {
        let mut retries = 0;
        loop {
            let error = match self.send_once(timeout_ms, &request, &parse).await {
                Err(error) if error.code.is_transient() => error,
                result => {
                    self.mailbox.lock().clock.failures = 0;
                    return result;
                }
            };
            let retry_at = {
                let clock = &mut self.mailbox.lock().clock;
                clock.failures = clock.failures.saturating_add(1);
                self.retry.as_ref().and_then(|retry| (retry.retry_at)(clock, retries))
            };
            let Some(time) = retry_at else { return Err(error) };
            self.report_retry(error);
            self.sleep_until(time).await;
            retries += 1;
        }
    }

    /// Sends the request that `request` makes from an id and a timeout, and parses its answer.
    pub(crate) async fn send_once<T>(
        &self,
        timeout_ms: u64,
        request: impl Fn(u64, u64) -> Request,
        parse: impl Fn(Answer) -> Result<T>,
    ) -> Result<T> {
        let (deadline, cutoff) = self.retry.as_ref().map_or((0, u64::MAX), |it| (it.deadline, it.cutoff));
        poll_fn(|_| if self.mailbox.lock().may_send(cutoff) { Ready(()) } else { Pending }).await;
        let id = self.mailbox.lock().post(request, timeout_ms, cutoff);
        let answer = self.answer(id).await;

        let retry_after_ms =
            if let Answer::Http { retry_after_ms, .. } = answer { retry_after_ms } else { None };
        let result = parse(answer);
        if let Err(error) = &result {
            let clock = &mut self.mailbox.lock().clock;
            if let Some(pause) = retry_after_ms.filter(|_| error.code.is_transient()) {
                clock.hold_until = clock.hold_until.max(clock.now.saturating_add(pause).min(deadline));
            }
            if error.code == ErrorCode::Transport {
                clock.disconnected_at = Some(clock.now);
            }
        }
        result
    }

    pub(super) async fn answer(&self, id: u64) -> Answer {
        let _cancel = CancelOnDrop(self, id);
        self.wait_for(|| self.mailbox.lock().answers.remove(&id)).await
    }

    pub(crate) fn report(&self, event: Progress) {
        let Mailbox { clock, progress, .. } = &mut *self.mailbox.lock();
        let elapsed_ms = clock.now.saturating_sub(clock.started.unwrap_or_default());
        progress.push(Progress { elapsed_ms, ..event });
    }

    /// Records an error that the operation is waiting out. The task reports the last one of each step.
    pub(crate) fn report_retry(&self, error: Error) {
        self.mailbox.lock().clock.last_error = Some(error);
    }

    /// Sets the proof that the machine's `latest()` returns.
    pub(crate) fn publish(&self, proof: Proof) {
        *self.latest.lock() = Some(Arc::new(proof));
    }

    pub(crate) fn latest(&self) -> Option<Arc<Proof>> {
        self.latest.lock().clone()
    }

    /// Makes `proof` the end of a wait: it says how long that took, and which error it last retried.
    pub(crate) fn finish(&self, proof: Proof) -> Proof {
        let last_error = if proof.ready { None } else { self.clock().last_error };
        Proof { waited_ms: Some(self.elapsed()), last_error, ..proof }
    }
}

impl Mailbox {
    /// If `time` has not come, the host is asked to step again then.
    fn has_reached(&mut self, time: u64) -> bool {
        if self.clock.now < time {
            self.wake_at = Some(time.min(self.wake_at.unwrap_or(time)));
        }
        self.clock.now >= time
    }

    fn may_send(&mut self, cutoff: u64) -> bool {
        self.processes.retain(|id| self.in_flight.contains_key(id));
        self.in_flight.len() < MAX_IN_FLIGHT + self.processes.len()
            && self.clock.now < cutoff
            && self.has_reached(self.clock.hold_until)
    }

    pub(super) fn post(
        &mut self,
        request: impl Fn(u64, u64) -> Request,
        timeout_ms: u64,
        cutoff: u64,
    ) -> u64 {
        self.clock.next_id += 1;
        let (id, expiry) = (self.clock.next_id, cutoff.min(self.clock.now + timeout_ms));
        self.outbox.push(request(id, expiry - self.clock.now));
        self.in_flight.insert(id, expiry);
        id
    }
}

/// Frees the place of a request that nobody waits for any more, and has its late reply ignored.
struct CancelOnDrop<'a>(&'a Context, u64);

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        let (mut mailbox, id) = (self.0.mailbox.lock(), self.1);
        mailbox.is_woken |= mailbox.in_flight.remove(&id).is_some();
        mailbox.outbox.retain(|request| request.id() != id);
    }
}
