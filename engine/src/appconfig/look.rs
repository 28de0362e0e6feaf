//! `read` and `diff`: one look at the deployment that was saved, or for one that was not.

use super::{
    AppConfigAttributes, AppConfigInputs, AppConfigOptions, AppConfigReading, Said, Survey,
    driver::{Clock, Driver, Next, Operation, Run},
    marker::{Marker, has_another_strategy},
    track::Track,
};
use crate::{
    error::Result,
    health::missing,
    lifecycle::{ResourceAction, ResourceDiff},
    proof::appconfig,
    step::{Machine, Reply, Step},
};

/// Looks at the deployment that attributes name.
struct Look(Track);

impl Look {
    fn driver(saved: AppConfigAttributes, options: AppConfigOptions) -> Result<Driver<Self>> {
        saved.validate()?;
        let profile = saved.configuration_profile_id.clone();
        Ok(Driver::new(Self(Track::new(saved)), &profile, options, Clock::default()))
    }
}

impl Operation for Look {
    type Output = AppConfigReading;

    const WAITS: bool = false;

    fn next(&mut self, run: &mut Run) -> Result<Next<AppConfigReading>> {
        let Self(track) = self;
        if let Some(call) = track.next() {
            return Ok(Next::Call(call));
        }
        let attributes = track.deployment().map(|deployment| AppConfigAttributes {
            state: deployment.state_token().into(),
            replaced_by: track.replaced_by(),
            ..track.saved.clone()
        });
        let proof = Some(run.report(track.finding(), Some(track.number())));
        Ok(Next::Done(AppConfigReading { attributes, proof }))
    }

    fn take(&mut self, said: Said, _: &mut Run) -> Result<()> {
        self.0.take(said)
    }
}

/// Looks whether the deployment in effect has the marker of these inputs.
struct Find {
    inputs: AppConfigInputs,
    survey: Survey,
}

impl Operation for Find {
    type Output = AppConfigReading;

    const WAITS: bool = false;

    fn next(&mut self, run: &mut Run) -> Result<Next<AppConfigReading>> {
        if let Some(call) = self.survey.next() {
            return Ok(Next::Call(call));
        }
        let found = self.survey.in_effect().filter(|it| Marker::new(&self.inputs, None).is_on(it));
        let none = || missing("NotStarted", "no deployment of these inputs is in effect or in progress");
        let proof = run.report(found.map_or_else(none, appconfig::finding), found.map(|it| it.number));
        let attributes = found.map(|it| self.inputs.attributes(it.number, it.state_token()));
        Ok(Next::Done(AppConfigReading { attributes, proof: Some(proof) }))
    }

    fn take(&mut self, said: Said, _: &mut Run) -> Result<()> {
        self.survey.take(said)
    }
}

enum Reading {
    Nothing,
    Saved(Box<Driver<Look>>),
    Unsaved(Box<Driver<Find>>),
}

/// A deployment's `read`. It takes one look.
pub struct AppConfigRead(Reading);

impl AppConfigRead {
    /// Reads the deployment that the attributes name. With none it sends no request.
    pub fn new(saved: Option<AppConfigAttributes>, options: AppConfigOptions) -> Result<Self> {
        let Some(saved) = saved else { return Ok(Self(Reading::Nothing)) };
        Ok(Self(Reading::Saved(Box::new(Look::driver(saved, options)?))))
    }

    /// Finds the deployment that a `reconcile` of these inputs started, if it is in progress or in effect.
    ///
    /// This is for an orchestrator that stored nothing, because that `reconcile` failed or was cut off.
    pub fn find(inputs: AppConfigInputs, options: AppConfigOptions) -> Result<Self> {
        inputs.validate()?;
        let profile = inputs.configuration_profile_id.clone();
        let find = Find { survey: Survey::new(inputs.environment(), &profile), inputs };
        Ok(Self(Reading::Unsaved(Box::new(Driver::new(find, &profile, options, Clock::default())))))
    }
}

impl Machine for AppConfigRead {
    type Output = AppConfigReading;

    fn step(&mut self, replies: Vec<Reply>, now: u64) -> Result<Step<AppConfigReading>> {
        match &mut self.0 {
            Reading::Saved(driver) => driver.step(replies, now),
            Reading::Unsaved(driver) => driver.step(replies, now),
            Reading::Nothing => Ok(Step::done(AppConfigReading::default())),
        }
    }
}

/// A deployment's `diff`. While its inputs are not known, ask [`ResourceDiff::of_unknown_inputs`].
pub struct AppConfigDiff {
    inputs: AppConfigInputs,
    look: Option<Driver<Look>>,
}

impl AppConfigDiff {
    /// It is an error if the inputs or the attributes are wrong.
    pub fn new(
        inputs: AppConfigInputs,
        saved: Option<AppConfigAttributes>,
        options: AppConfigOptions,
    ) -> Result<Self> {
        inputs.validate()?;
        Ok(Self { inputs, look: saved.map(|saved| Look::driver(saved, options)).transpose()? })
    }
}

fn changed(input: &str) -> ResourceDiff {
    ResourceDiff::new(ResourceAction::Replace, "InputsChanged", format!("`{input}` has changed"))
}

impl Machine for AppConfigDiff {
    type Output = ResourceDiff;

    fn step(&mut self, replies: Vec<Reply>, now: u64) -> Result<Step<ResourceDiff>> {
        let Some(driver) = &mut self.look else {
            let message = "no deployment has been saved";
            return Ok(Step::done(ResourceDiff::new(ResourceAction::Replace, "NotCreated", message)));
        };
        if let Some(input) = self.inputs.changed_since(&driver.operation.0.saved) {
            return Ok(Step::done(changed(input)));
        }
        let step = match driver.step(replies, now) {
            Ok(step) => step,
            Err(error) => return ResourceDiff::of_error(error).map(Step::done),
        };
        let Look(track) = &driver.operation;
        let unsaid = track.deployment().filter(|_| track.saved.deployment_strategy_id.is_none());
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
