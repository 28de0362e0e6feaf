//! What each operation takes and gives, as JSON Schema, from which the packages' types are generated.

use schemars::{JsonSchema, SchemaGenerator, generate::SchemaSettings};
use serde_json::{Map, Value, json};

use super::{
    operations::{HelmCommandOptions, SpecSchema, WaveOptions},
    reply::WrittenReply,
    resources::{GateResourceOptions, ResourceOptions, SavedDeployment, WantedDeployment},
    target::TargetOptions,
};
use crate::{
    AppConfigOptions, AppConfigReading, AppConfigResult, Deletion, Diff, DiffOptions, Error, EvaluateOptions,
    Expectation, GateOptions, GateReading, GateResult, Health, HelmCommand, Plan, PlanFile, PlanInput,
    PlanOptions, Progress, Proof, Releases, ReleasesOptions, Request, ResourceDiff, RuleCatalog, Snapshot,
    proof::ObservationFields,
};

const TARGET: &[&str] = &["target", "manifest", "rules"];
const OBSERVED_TARGET: &[&str] = &["target", "manifest", "rules", "observation"];

/// Types that users meet only as parts of others. The packages do not export them, so their names can change.
const UNEXPORTED: &[&str] = &[
    "CoveredKinds",
    "FileContent",
    "GetDeploymentRequest",
    "ListDeploymentsRequest",
    "ObservedActionInvocation",
    "ObservedDeployment",
    "ObservedDeploymentEvent",
    "PlanInputKind",
    "StartDeploymentRequest",
    "StopDeploymentRequest",
];

/// The properties of an options struct.
fn properties<T: JsonSchema>(generator: &mut SchemaGenerator) -> Map<String, Value> {
    T::json_schema(generator).get("properties").and_then(Value::as_object).cloned().unwrap_or_default()
}

macro_rules! signatures {
    ($generator:ident; $($name:literal: $documents:expr, [$($options:ty),*] => $result:ty;)*) => {
        Map::from_iter([$({
            let documents: &[&str] = $documents;
            let options: Vec<Map<String, Value>> = vec![$(properties::<$options>($generator)),*];
            let options: Map<_, _> = options.into_iter().flatten().collect();
            let result = $generator.subschema_for::<$result>();
            ($name.to_owned(), json!({"documents": documents, "options": options, "result": result}))
        }),*])
    };
}

/// `{calls, sessions, definitions, unexported}`: each operation's documents, options and result, and every type.
pub fn signatures() -> Value {
    let generator = &mut SchemaSettings::draft07().into_generator();
    let calls = signatures! { generator;
        "planInputs": &["spec"], [] => Vec<PlanInput>;
        "plan": &["spec"], [PlanOptions] => Plan;
        "planFiles": &["plan"], [] => Vec<PlanFile>;
        "helmCommand": &["plan"], [HelmCommandOptions] => HelmCommand;
        "diff": &["plan", "earlier", "installed"], [DiffOptions] => Diff;
        "waveExpectation": &["plan"], [WaveOptions] => Expectation;
        "schema": &[], [] => SpecSchema;
        "rules": &[], [] => RuleCatalog;
        "health": &["input", "rules"], [EvaluateOptions] => Health;
        "releases": &["input"], [ReleasesOptions] => Releases;
        "expectation": TARGET, [TargetOptions] => Expectation;
        "evaluate": OBSERVED_TARGET, [TargetOptions, EvaluateOptions] => Proof;
        "snapshot": OBSERVED_TARGET, [TargetOptions, EvaluateOptions] => Snapshot;
    };
    let sessions = signatures! { generator;
        "status": TARGET, [TargetOptions, GateOptions] => Proof;
        "wait": TARGET, [TargetOptions, GateOptions] => Proof;
        "resume": &["checkpoint"], [] => Proof;
        "snapshot": TARGET, [TargetOptions, GateOptions] => Snapshot;
        "releases": &[], [ReleasesOptions, GateOptions] => Releases;
        "diff": &["plan"], [DiffOptions, GateOptions] => Diff;
        "gateRead": TARGET, [TargetOptions, GateOptions, GateResourceOptions, ResourceOptions] => GateReading;
        "gateDiff": TARGET, [TargetOptions, GateOptions, GateResourceOptions, ResourceOptions] => ResourceDiff;
        "gateReconcile": TARGET, [TargetOptions, GateOptions, GateResourceOptions, ResourceOptions] => GateResult;
        "gateDelete": TARGET, [TargetOptions, GateOptions, GateResourceOptions, ResourceOptions] => Deletion;
        "appConfigRead": &[], [WantedDeployment, SavedDeployment, AppConfigOptions, ResourceOptions] => AppConfigReading;
        "appConfigDiff": &[], [WantedDeployment, SavedDeployment, AppConfigOptions, ResourceOptions] => ResourceDiff;
        "appConfigReconcile": &[], [WantedDeployment, SavedDeployment, AppConfigOptions, ResourceOptions] => AppConfigResult;
        "appConfigDelete": &[], [WantedDeployment, SavedDeployment, AppConfigOptions, ResourceOptions] => Deletion;
    };
    generator.subschema_for::<(Request, WrittenReply, Progress, Error, ObservationFields)>();
    let definitions = generator.take_definitions(true);
    json!({"calls": calls, "sessions": sessions, "definitions": definitions, "unexported": UNEXPORTED})
}
