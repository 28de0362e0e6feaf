//! The operations of resources. All four of a resource take the same arguments, so a host need not choose.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::{
    Arguments, no_such_operation,
    session::{Finished, Running, Then, as_it_is},
    target,
};
use crate::{
    AppConfigAttributes, AppConfigDelete, AppConfigDiff, AppConfigInputs, AppConfigRead, AppConfigReconcile,
    Error, GateAttributes, GateReading, GateResource, ResourceDiff, Result,
};

/// What every resource takes.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct ResourceOptions {
    /// Some input is not yet known. All inputs are then ignored, and `diff` never says `noop`.
    #[serde(default)]
    unknown_inputs: bool,
    /// The last checkpoint of a `reconcile` that was cut off.
    checkpoint: Option<String>,
}

/// What a gate takes besides its target.
#[derive(Deserialize, JsonSchema)]
pub(super) struct GateResourceOptions {
    /// What was stored of it.
    attributes: Option<GateAttributes>,
    /// Any JSON whose change should make the gate wait again. Only its hash is kept.
    #[serde(default)]
    triggers: Value,
}

/// What was stored of a deployment.
#[derive(Deserialize, JsonSchema)]
pub(super) struct SavedDeployment {
    /// What was stored of it.
    attributes: Option<AppConfigAttributes>,
}

/// What to deploy.
#[derive(Deserialize, JsonSchema)]
pub(super) struct WantedDeployment {
    /// What to deploy, where and how. `diff` and `reconcile` need it, and `read` finds by it what was not saved.
    inputs: Option<AppConfigInputs>,
}

fn still_unknown() -> Error {
    Error::input("`reconcile` needs every input to be known").at("unknownInputs")
}

pub(super) fn gate(operation: &str, arguments: &mut Arguments<'_>) -> Result<Box<dyn Running>> {
    // Whatever state is in, it must be possible to delete it.
    if operation == "gateDelete" {
        arguments.ignore_the_rest();
        return Ok(Box::new(Finished(GateResource::delete())));
    }
    let (ResourceOptions { unknown_inputs, checkpoint }, GateResourceOptions { attributes, triggers }) =
        (arguments.options()?, arguments.options()?);
    if unknown_inputs || (operation == "gateRead" && attributes.is_none()) {
        arguments.ignore_the_rest();
        let attributes = attributes.map(|saved| GateAttributes { ready: false, ..saved });
        return match operation {
            "gateRead" => Ok(Box::new(Finished(GateReading { attributes, proof: None }))),
            "gateDiff" => Ok(Box::new(Finished(ResourceDiff::of_unknown_inputs()))),
            _ => Err(still_unknown()),
        };
    }
    let expectation = target::expectation(arguments)?;
    let options = arguments.options()?;
    arguments.finish()?;
    let gate = GateResource::new(expectation, &triggers, options)?;
    Ok(match operation {
        "gateRead" => Box::new(Then(gate.read(attributes)?, as_it_is)),
        "gateDiff" => Box::new(Then(gate.diff(attributes)?, as_it_is)),
        "gateReconcile" => Box::new(gate.reconcile(checkpoint.as_deref())?),
        _ => return Err(no_such_operation(operation)),
    })
}

pub(super) fn app_config(operation: &str, arguments: &mut Arguments<'_>) -> Result<Box<dyn Running>> {
    let (ResourceOptions { unknown_inputs, checkpoint }, SavedDeployment { attributes }, options) =
        (arguments.options()?, arguments.options()?, arguments.options()?);
    let mut inputs = || {
        let WantedDeployment { inputs } = arguments.options()?;
        arguments.finish()?;
        inputs.ok_or_else(|| Error::input("`inputs` is required"))
    };
    let running: Box<dyn Running> = match (operation, unknown_inputs) {
        ("appConfigRead", false) if attributes.is_none() => {
            let WantedDeployment { inputs } = arguments.options()?;
            let read = match inputs {
                Some(inputs) => AppConfigRead::find(inputs, options),
                None => AppConfigRead::new(None, options),
            };
            Box::new(Then(read?, as_it_is))
        }
        ("appConfigRead", _) => Box::new(Then(AppConfigRead::new(attributes, options)?, as_it_is)),
        ("appConfigDelete", _) => Box::new(Then(AppConfigDelete::new(attributes, options)?, as_it_is)),
        ("appConfigDiff", true) => Box::new(Finished(ResourceDiff::of_unknown_inputs())),
        ("appConfigDiff", false) => {
            Box::new(Then(AppConfigDiff::new(inputs()?, attributes, options)?, as_it_is))
        }
        ("appConfigReconcile", true) => return Err(still_unknown()),
        ("appConfigReconcile", false) => {
            Box::new(AppConfigReconcile::new(inputs()?, attributes, checkpoint.as_deref(), options)?)
        }
        _ => return Err(no_such_operation(operation)),
    };
    arguments.document("inputs");
    Ok(running)
}
