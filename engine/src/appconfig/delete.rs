//! `delete`: stop the deployment if it is in progress. One that is complete is never reverted.

use super::{
    AppConfigAttributes, AppConfigOptions, Said,
    driver::{Clock, Driver, Next, Operation, Run},
};
use crate::{
    error::{Error, ErrorCode, Result},
    lifecycle::Deletion,
    proof::{
        Outcome,
        appconfig::{self, Deployment, Stage},
    },
    step::{Machine, Reply, Step},
};

enum Look {
    Due,
    Found(Box<Deployment>),
    Gone,
    Stopping(Stage),
    Finished,
}

struct Delete {
    saved: AppConfigAttributes,
    look: Look,
    has_sent_stop: bool,
    is_stop_accepted: bool,
    /// The stage in which a stop was last refused, and why.
    refusal: Option<(Stage, Error)>,
}

impl Delete {
    fn decide(&mut self, deployment: &Deployment, run: &mut Run) -> Result<Next<Deletion>> {
        let (number, stage, allow_revert) = (deployment.number, deployment.stage(), run.options.allow_revert);
        if stage == Stage::Complete || stage.is_undone() {
            return Ok(Next::Done(Deletion { stopped: self.has_sent_stop && stage.is_undone() }));
        }
        run.report(appconfig::finding(deployment), Some(number));
        let failure = |error| Error { proof: Some(Box::new(run.ended(Outcome::NotReady))), ..error };
        // A refusal stands only if the deployment has not moved on since.
        if let Some((_, refusal)) = self.refusal.take().filter(|(refused_in, _)| *refused_in == stage) {
            return Err(failure(refusal));
        }
        match stage {
            _ if self.is_stop_accepted => Ok(Next::Wait),
            Stage::RollingBack => Ok(Next::Wait),
            // A plain stop works only once it is deploying.
            Stage::Validating if !allow_revert => Ok(Next::Wait),
            Stage::Baking if !allow_revert => {
                let message =
                    format!("deployment {number} is baking, and every target already has its version");
                let help = "let it finish and delete again, or set `allowRevert` to roll it back";
                Err(failure(Error::new(ErrorCode::DeploymentBaking, message).help(help)))
            }
            _ => {
                (self.look, self.has_sent_stop) = (Look::Stopping(stage), true);
                // In a state that is not known it may be complete, and only a plain stop leaves that alone.
                let reverts = matches!(stage, Stage::Validating | Stage::Baking);
                Ok(Next::Call(self.saved.environment().stop(number, reverts)))
            }
        }
    }
}

impl Operation for Delete {
    type Output = Deletion;

    const WAITS: bool = true;

    fn next(&mut self, run: &mut Run) -> Result<Next<Deletion>> {
        match std::mem::replace(&mut self.look, Look::Finished) {
            Look::Due => {
                self.look = Look::Due;
                Ok(Next::Call(self.saved.environment().get(self.saved.deployment_number)))
            }
            Look::Found(deployment) => self.decide(&deployment, run),
            Look::Gone => Ok(Next::Done(Deletion { stopped: self.is_stop_accepted })),
            Look::Stopping(_) | Look::Finished => Ok(Next::Wait),
        }
    }

    fn take(&mut self, said: Said, _: &mut Run) -> Result<()> {
        self.look = match (said, &self.look) {
            (Said::Stopped, _) => {
                self.is_stop_accepted = true;
                Look::Due
            }
            (Said::Refused(error), Look::Stopping(stage)) => {
                self.refusal = Some((*stage, error));
                Look::Due
            }
            (Said::Deployment(it), _) if self.saved.may_be_of(&it) => Look::Found(it),
            _ => Look::Gone,
        };
        Ok(())
    }

    fn look_again(&mut self) {
        self.look = Look::Due;
    }
}

/// A deployment's `delete`. It ends once the deployment is no longer in progress.
pub struct AppConfigDelete(Option<Driver<Delete>>);

impl AppConfigDelete {
    /// With nothing saved there is nothing to do.
    pub fn new(saved: Option<AppConfigAttributes>, options: AppConfigOptions) -> Result<Self> {
        let Some(saved) = saved else { return Ok(Self(None)) };
        saved.validate()?;
        let profile = saved.configuration_profile_id.clone();
        let delete =
            Delete { saved, look: Look::Due, has_sent_stop: false, is_stop_accepted: false, refusal: None };
        Ok(Self(Some(Driver::new(delete, &profile, options, Clock::default()))))
    }
}

impl Machine for AppConfigDelete {
    type Output = Deletion;

    fn step(&mut self, replies: Vec<Reply>, now: u64) -> Result<Step<Deletion>> {
        match &mut self.0 {
            Some(driver) => driver.step(replies, now),
            None => Ok(Step::done(Deletion::default())),
        }
    }
}
