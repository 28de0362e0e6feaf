//! `read` and `diff`: one look at the deployment that was saved.

use super::{
    AppConfigAttributes, AppConfigInputs, AppConfigOptions, AppConfigReading, Said,
    driver::{Clock, Driver, Next, Operation, Run},
    marker::has_another_strategy,
    track::Track,
};
use crate::{
    error::Result,
    lifecycle::{ResourceAction, ResourceDiff},
    step::{Machine, Reply, Step},
};

struct Look {
    saved: AppConfigAttributes,
    track: Track,
}

impl Operation for Look {
    type Output = AppConfigReading;

    const WAITS: bool = false;

    fn next(&mut self, run: &mut Run) -> Result<Next<AppConfigReading>> {
        if let Some(call) = self.track.next() {
            return Ok(Next::Call(call));
        }
        let attributes = self.track.deployment().map(|deployment| AppConfigAttributes {
            state: deployment.state_token().into(),
            replaced_by: self.track.replaced_by(),
            ..self.saved.clone()
        });
        let proof = Some(run.report(self.track.finding(), Some(self.track.number)));
        Ok(Next::Done(AppConfigReading { attributes, proof }))
    }

    fn take(&mut self, said: Said, _: &mut Run) -> Result<()> {
        self.track.take(said)
    }

    fn look_again(&mut self) {
        self.track = self.track.afresh();
    }
}

/// A deployment's `read`. It takes one look, or none if nothing was saved.
pub struct AppConfigRead(Option<Driver<Look>>);

impl AppConfigRead {
    /// It is an error if the attributes are not a deployment's.
    pub fn new(saved: Option<AppConfigAttributes>, options: AppConfigOptions) -> Result<Self> {
        let Some(saved) = saved else { return Ok(Self(None)) };
        saved.validate()?;
        let profile = saved.configuration_profile_id.clone();
        let track = Track::new(saved.environment(), &profile, saved.deployment_number);
        Ok(Self(Some(Driver::new(Look { saved, track }, &profile, options, Clock::default()))))
    }
}

impl Machine for AppConfigRead {
    type Output = AppConfigReading;

    fn step(&mut self, replies: Vec<Reply>, now: u64) -> Result<Step<AppConfigReading>> {
        match &mut self.0 {
            Some(driver) => driver.step(replies, now),
            None => Ok(Step::done(AppConfigReading::default())),
        }
    }
}

/// A deployment's `diff`. While its inputs are not known, ask [`ResourceDiff::of_unknown_inputs`].
pub struct AppConfigDiff {
    inputs: AppConfigInputs,
    read: AppConfigRead,
}

impl AppConfigDiff {
    /// It is an error if the inputs or the attributes are wrong.
    pub fn new(
        inputs: AppConfigInputs,
        saved: Option<AppConfigAttributes>,
        options: AppConfigOptions,
    ) -> Result<Self> {
        inputs.validate()?;
        Ok(Self { inputs, read: AppConfigRead::new(saved, options)? })
    }
}

fn changed(input: &str) -> ResourceDiff {
    ResourceDiff::new(ResourceAction::Replace, "InputsChanged", format!("`{input}` has changed"))
}

impl Machine for AppConfigDiff {
    type Output = ResourceDiff;

    fn step(&mut self, replies: Vec<Reply>, now: u64) -> Result<Step<ResourceDiff>> {
        let Some(driver) = &mut self.read.0 else {
            let message = "no deployment has been saved";
            return Ok(Step::done(ResourceDiff::new(ResourceAction::Replace, "NotCreated", message)));
        };
        if let Some(input) = self.inputs.changed_since(&driver.operation.saved) {
            return Ok(Step::done(changed(input)));
        }
        let step = match driver.step(replies, now) {
            Ok(step) => step,
            Err(error) => return ResourceDiff::of_error(error).map(Step::done),
        };
        let Look { saved, track } = &driver.operation;
        let unsaid = track.deployment().filter(|_| saved.deployment_strategy_id.is_none());
        step.try_map(|reading| {
            Ok(match reading.proof {
                Some(proof) if !unsaid.is_some_and(|it| has_another_strategy(it, &self.inputs)) => {
                    ResourceDiff::of_proof(&proof)
                }
                _ => changed("deploymentStrategyId"),
            })
        })
    }
}
