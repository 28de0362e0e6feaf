//! `reconcile`: find the deployment or start it, and wait for its end.

use serde::{Deserialize, Serialize};

use super::{
    AppConfigAttributes, AppConfigInputs, AppConfigOptions, AppConfigResult, Said, Survey,
    driver::{Clock, Driver, Next, Operation, Run},
    marker::{Marker, has_another_strategy},
    track::Track,
};
use crate::{
    checkpoint,
    error::{Error, ErrorCode, Result},
    health::{State, missing, progressing},
    lifecycle::{self, Checkpoint},
    proof::{
        Outcome, Proof,
        appconfig::{self, Deployment, Stage},
    },
    step::{MAX_TIME, Machine, Reply, Step},
};

const CHECKPOINT: &str = "AppConfigReconcileCheckpoint";
/// A deployment may overrun its strategy by this much, and by a tenth of its length.
const SLACK_MS: u64 = 300_000;
/// Bounds the wait for a turn in an environment that is never free. One deployment takes at most 48 hours.
const LONGEST_QUEUE_MS: u64 = 72 * 3_600_000;

/// A checkpoint saves it, so a field may be added with a default and never changed.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Memory {
    /// The newest number at the first look. A marked deployment after it is this operation's own.
    baseline: Option<u32>,
    /// The deployment that it has started or found.
    number: Option<u32>,
    state: String,
    /// The deployment that it is waiting for, its own or another's, and when it first saw that.
    awaited: Option<(u32, u64)>,
}

enum Look {
    Finding(Box<Survey>),
    Starting,
    Watching(Box<Track>),
    Finished,
}

struct Reconcile {
    inputs: AppConfigInputs,
    marker: Marker,
    /// The saved attributes, if they are those of these inputs.
    saved: Option<AppConfigAttributes>,
    memory: Memory,
    look: Look,
    /// The newest number on which the last start was conditional, and why that was refused if it was.
    last_start: (u32, Option<Error>),
    replaced_by: Option<u32>,
}

impl Reconcile {
    fn is_saved(&self, deployment: &Deployment) -> bool {
        self.saved.as_ref().is_some_and(|saved| {
            saved.deployment_number == deployment.number
                && deployment.has_version(&self.inputs.configuration_version)
                && (saved.deployment_strategy_id.is_some() || !has_another_strategy(deployment, &self.inputs))
        })
    }

    /// Whether its end is this operation's to report, be that a rollback.
    fn is_own(&self, deployment: &Deployment) -> bool {
        let is_since_first_look = self.memory.baseline.is_some_and(|baseline| deployment.number > baseline);
        let was_left_unfinished = self.saved.as_ref().is_some_and(|it| Stage::of(&it.state).is_advancing());
        (is_since_first_look && self.marker.is_on(deployment))
            || (deployment.stage().has_failed()
                && (self.marker.is_of_same_execution(deployment)
                    || (was_left_unfinished && self.is_saved(deployment))))
    }

    fn found<'a>(&self, survey: &'a Survey) -> Option<&'a Deployment> {
        let is_wanted =
            |it: &&Deployment| !it.stage().has_failed() && (self.marker.is_on(it) || self.is_saved(it));
        survey.in_effect().filter(is_wanted).or_else(|| survey.history().find(|it| self.is_own(it)))
    }

    fn decide(&mut self, survey: &Survey, run: &mut Run) -> Result<Next<AppConfigResult>> {
        if let Some(error) = &survey.absence {
            return Err(error.clone());
        }
        if let Some(deployment) = self.found(survey) {
            self.adopt(deployment, run);
            return self.next(run);
        }
        let newest = survey.newest_number();
        self.memory.baseline.get_or_insert(newest);
        // AWS does not say how it refuses a stale number, so a refusal stands only if nothing has moved.
        if let (sent, Some(refusal)) = std::mem::take(&mut self.last_start)
            && sent == newest
        {
            return Err(refusal);
        }
        if let Some(other) = survey.in_progress() {
            if run.elapsed() < LONGEST_QUEUE_MS {
                self.allow_for(other, other.started_ms(), run);
            }
            let message =
                format!("waiting for deployment {}, which is {}", other.number, other.state_token());
            run.report(progressing("EnvironmentBusy", message), None);
            return Ok(Next::Wait);
        }
        run.report(missing("NotStarted", "the deployment has not been started"), None);
        if run.is_past_timeout() {
            return Ok(Next::Wait);
        }
        (self.look, self.last_start) = (Look::Starting, (newest, None));
        let description = self.marker.after(self.inputs.description.as_deref());
        Ok(Next::Call(self.inputs.environment().start(&self.inputs, &description, newest)))
    }

    fn adopt(&mut self, deployment: &Deployment, run: &mut Run) {
        self.memory.number = Some(deployment.number);
        self.memory.state = deployment.state_token().into();
        self.look_again();
        run.hurry();
    }

    /// Moves the deadline to a deployment's expected end. Whatever the two clocks say, it was started
    /// before it was first seen, and it gets its slack from then.
    fn allow_for(&mut self, deployment: &Deployment, started: Option<u64>, run: &mut Run) {
        let known = self.memory.awaited.filter(|(number, _)| *number == deployment.number);
        let (_, first_seen) = *self.memory.awaited.insert(known.unwrap_or((deployment.number, run.now())));
        let length = deployment.length_ms();
        let end = started.unwrap_or(first_seen).min(first_seen) + length;
        run.allow_until(end.max(first_seen) + SLACK_MS + length / 10);
    }

    fn conclude(&mut self, track: &Track, run: &mut Run) -> Result<Next<AppConfigResult>> {
        let finding = track.finding();
        let state = finding.state;
        run.report(finding, Some(track.number()));
        let Some(deployment) = track.deployment() else {
            self.memory.state = "UNKNOWN".into();
            return Err(lifecycle::failure(run.ended(Outcome::Failed)));
        };
        (self.memory.state, self.replaced_by) = (deployment.state_token().into(), track.replaced_by());
        self.allow_for(deployment, deployment.started_ms(), run);
        match state {
            _ if self.replaced_by.is_some() => Err(lifecycle::failure(run.ended(Outcome::Superseded))),
            State::Failed => {
                Err(Error { code: ErrorCode::RolledBack, ..lifecycle::failure(run.ended(Outcome::Failed)) })
            }
            State::Ready => Ok(Next::Done(AppConfigResult {
                attributes: self.inputs.attributes(track.number(), &self.memory.state),
                proof: run.ended(Outcome::Ready),
            })),
            _ => Ok(Next::Wait),
        }
    }
}

impl Operation for Reconcile {
    type Output = AppConfigResult;

    const WAITS: bool = true;

    fn next(&mut self, run: &mut Run) -> Result<Next<AppConfigResult>> {
        let call = match &self.look {
            Look::Finding(survey) => survey.next(),
            Look::Watching(track) => track.next(),
            Look::Starting | Look::Finished => None,
        };
        if let Some(call) = call {
            return Ok(Next::Call(call));
        }
        match std::mem::replace(&mut self.look, Look::Finished) {
            Look::Finding(survey) => self.decide(&survey, run),
            Look::Watching(track) => self.conclude(&track, run),
            Look::Starting | Look::Finished => Ok(Next::Wait),
        }
    }

    fn take(&mut self, said: Said, run: &mut Run) -> Result<()> {
        match (&mut self.look, said) {
            (Look::Finding(survey), said) => survey.take(said)?,
            (Look::Watching(track), said) => track.take(said)?,
            (_, Said::Deployment(started)) => {
                self.allow_for(&started, None, run);
                // Only a whole look may say that it is ready.
                if started.stage().is_advancing() {
                    run.report(appconfig::finding(&started), Some(started.number));
                } else {
                    let message = format!("deployment {} has been started", started.number);
                    run.report(progressing("Deploying", message), Some(started.number));
                }
                self.adopt(&started, run);
            }
            (_, Said::NotFound(error)) => return Err(error),
            (_, Said::Conflict(error)) => run.retrying(error),
            (_, Said::Refused(error)) => {
                self.last_start.1 = Some(error);
                self.look_again();
            }
            (_, Said::Page(_) | Said::Stopped) => {}
        }
        Ok(())
    }

    fn look_again(&mut self) {
        let (environment, profile) = (self.inputs.environment(), &self.inputs.configuration_profile_id);
        self.look = match self.memory.number {
            Some(number) => Look::Watching(Box::new(Track::new(self.inputs.attributes(number, "")))),
            None => {
                Look::Finding(Box::new(Survey::new(environment, profile).all_after(self.memory.baseline)))
            }
        };
    }

    fn attributes(&self) -> Option<AppConfigAttributes> {
        let attributes = self.inputs.attributes(self.memory.number?, &self.memory.state);
        Some(AppConfigAttributes { replaced_by: self.replaced_by, ..attributes })
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Saved {
    clock: Clock,
    memory: Memory,
}

/// A deployment's `reconcile`. It starts at most one deployment, and ends when that is complete.
///
/// Any other end is an error, which carries a proof and, once there is a deployment, its attributes.
pub struct AppConfigReconcile(Driver<Reconcile>);

impl AppConfigReconcile {
    /// Attributes or a checkpoint that were saved for other inputs count as none.
    pub fn new(
        inputs: AppConfigInputs,
        saved: Option<AppConfigAttributes>,
        checkpoint: Option<&str>,
        options: AppConfigOptions,
    ) -> Result<Self> {
        inputs.validate()?;
        saved.iter().try_for_each(AppConfigAttributes::validate)?;
        let marker = Marker::new(&inputs, options.execution_id.as_deref());
        let Saved { clock, memory } =
            Checkpoint::read(checkpoint, CHECKPOINT, &marker.inputs)?.unwrap_or_default();
        if memory.awaited.is_some_and(|(_, first_seen)| first_seen > MAX_TIME) {
            return Err(checkpoint::damaged());
        }
        let clock = if checkpoint.is_some() { clock.resumed()? } else { clock };
        let profile = inputs.configuration_profile_id.clone();
        let saved = saved.filter(|saved| inputs.changed_since(saved).is_none());
        let mut operation = Reconcile {
            inputs,
            marker,
            saved,
            memory,
            look: Look::Finished,
            last_start: (0, None),
            replaced_by: None,
        };
        operation.look_again();
        Ok(Self(Driver::new(operation, &profile, options, clock)))
    }

    /// Saves the operation as opaque text, to give to [`new`](Self::new) in any host.
    pub fn checkpoint(&self) -> String {
        let Driver { operation, run, .. } = &self.0;
        let saved = Saved { clock: run.clock.clone(), memory: operation.memory.clone() };
        Checkpoint::write(CHECKPOINT, &operation.marker.inputs, Some(saved))
    }

    /// How things stood at the last look.
    pub fn latest(&self) -> Option<&Proof> {
        self.0.run.latest.as_ref()
    }

    /// The deployment's attributes, from the moment that it has been started or found.
    pub fn attributes(&self) -> Option<AppConfigAttributes> {
        self.0.operation.attributes()
    }
}

impl Machine for AppConfigReconcile {
    type Output = AppConfigResult;

    fn step(&mut self, replies: Vec<Reply>, now: u64) -> Result<Step<AppConfigResult>> {
        self.0.step(replies, now)
    }
}
