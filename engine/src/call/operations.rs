//! The operations that need no cluster.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Arguments, Output, no_such_operation, target};
use crate::{
    Action, DiffOptions, Error, EvaluateOptions, HealthOptions, Installed, Plan, PlanOptions, Result,
    SecretContents, error::quote, json,
};

/// The JSON Schema of a spec.
#[derive(Debug, Serialize, JsonSchema)]
pub struct SpecSchema {
    /// The schema, in draft 7.
    #[schemars(with = "serde_json::Map<String, Value>")]
    schema: Value,
    /// The SHA-256 of the schema as `rollproof schema` prints it, in hex.
    hash: String,
}

/// Which run of Helm to give the command for.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct HelmCommandOptions {
    /// The name of one of the plan's releases, or `namespace/name`.
    #[serde(default)]
    release: Option<String>,
    /// In place of `release`: an action of a diff.
    #[serde(default)]
    action: Option<Action>,
    /// What the plan's `secretValues` name.
    #[serde(default)]
    secrets: SecretContents,
}

/// How far an apply has got.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct WaveOptions {
    /// The diff whose waves are being carried out.
    diff: Option<crate::Diff>,
    /// The wave that has just been carried out, from 0.
    wave: Option<usize>,
}

pub(super) fn run(operation: &str, mut arguments: Arguments<'_>) -> Result<Output> {
    match operation {
        "planInputs" => {
            let spec = arguments.required("spec")?;
            arguments.finish()?;
            crate::plan_inputs(&spec).map(Output::from)
        }
        "plan" => {
            let (spec, mut options) = (arguments.required("spec")?, arguments.options::<PlanOptions>()?);
            let files = arguments.documents_under("files/").into_iter();
            options.files.extend(files.map(|(path, bytes)| (path.to_owned(), bytes.to_vec().into())));
            arguments.finish()?;
            crate::plan(&spec, &options).map(Output::from)
        }
        "planFiles" => {
            let plan = plan(&mut arguments)?;
            arguments.finish()?;
            Ok(plan.files().into())
        }
        "helmCommand" => helm_command(arguments),
        "diff" => diff(arguments),
        "waveExpectation" => wave_expectation(arguments),
        "schema" => {
            arguments.finish()?;
            Ok(SpecSchema { schema: json::value(crate::schema())?, hash: crate::schema_hash() }.into())
        }
        "rules" => arguments.finish().map(|()| crate::rules().into()),
        "health" => {
            let (input, rules) = (arguments.required("input")?, target::rules(&mut arguments)?);
            let EvaluateOptions { messages } = arguments.options()?;
            arguments.finish()?;
            crate::health(&input, &HealthOptions { rules, messages }).map(Output::from)
        }
        "releases" => {
            let (input, options) = (arguments.required("input")?, arguments.options()?);
            arguments.finish()?;
            Installed::read(&input)?.releases(&options).map(Output::from)
        }
        "expectation" => {
            let expectation = target::expectation(&mut arguments)?;
            arguments.finish()?;
            expectation.validate().map(|()| expectation.into())
        }
        "evaluate" | "snapshot" => {
            let expectation = target::expectation(&mut arguments)?;
            let (observation, options) = (arguments.required("observation")?, arguments.options()?);
            arguments.finish()?;
            match operation {
                "evaluate" => crate::evaluate(&expectation, &observation, &options).map(Output::from),
                _ => crate::snapshot(&expectation, &observation, &options).map(Output::from),
            }
        }
        _ => Err(no_such_operation(operation)),
    }
}

pub(super) fn plan(arguments: &mut Arguments<'_>) -> Result<Plan> {
    Plan::parse(&arguments.required("plan")?)
}

fn diff(mut arguments: Arguments<'_>) -> Result<Output> {
    let (plan, options) = (plan(&mut arguments)?, arguments.options::<DiffOptions>()?);
    let against = (arguments.document("earlier"), arguments.document("installed"));
    arguments.finish()?;
    match against {
        (Some(earlier), None) => {
            crate::diff_plans(&plan, &Plan::parse(&earlier)?, &options).map(Output::from)
        }
        (None, Some(installed)) => {
            crate::diff(&plan, &Installed::read(&installed)?, &options).map(Output::from)
        }
        _ => Err(Error::input("a diff needs one thing to compare with: `earlier`, `installed` or a cluster")),
    }
}

fn helm_command(mut arguments: Arguments<'_>) -> Result<Output> {
    let (plan, HelmCommandOptions { release, action, secrets }) =
        (plan(&mut arguments)?, arguments.options()?);
    arguments.finish()?;
    match (release, action) {
        (None, Some(action)) => {
            let runs_no_helm = || Error::input(format!("the action on {} runs no Helm", quote(&action.name)));
            action.helm_command(&plan, &secrets)?.map(Output::from).ok_or_else(runs_no_helm)
        }
        (Some(name), None) => {
            let position =
                crate::spec::needs::resolve(&name, &plan.ids()).map_err(|error| error.at("release"))?;
            let release =
                plan.releases.get(position).ok_or_else(|| Error::input("the plan has no such release"))?;
            release.helm_command(&secrets).map(Output::from)
        }
        _ => Err(Error::input("give either `release` or `action`")),
    }
}

fn wave_expectation(mut arguments: Arguments<'_>) -> Result<Output> {
    let (plan, WaveOptions { diff, wave }) = (plan(&mut arguments)?, arguments.options()?);
    arguments.finish()?;
    let (diff, wave) = diff.zip(wave).ok_or_else(|| Error::input("`diff` and `wave` are required"))?;
    // The waves of another plan would leave this one's releases out of the proof.
    if diff.plan_hash != plan.hash {
        return Err(Error::input("this is the diff of another plan").at("diff"));
    }
    let done =
        diff.waves.get(..=wave).ok_or_else(|| Error::input("the diff has no such wave").at("wave"))?.concat();
    Ok(crate::Expectation::after_actions(&plan, &diff, &done).into())
}
