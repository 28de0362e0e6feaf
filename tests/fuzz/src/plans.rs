//! The inputs of a plan.

use rollproof::{Duration, Plan, PlanOptions, SecretContents};
use serde_json::{Value, json};

use crate::{MARKER, assert_keeps_secret, bytes, refused_or, typed, unmarked};

/// A plan that compiles can be stored and read back whole, and is the same as itself.
pub(crate) fn plan(spec: &[u8], options: &PlanOptions) -> Option<Plan> {
    refused_or(rollproof::plan_inputs_for(spec, options.environment.as_deref()));
    let plan = refused_or(rollproof::plan(spec, options))?;
    let stored = Plan::parse(&bytes(&plan)).expect("a plan reads back");
    assert_eq!(bytes(&stored), bytes(&plan));
    refused_or(rollproof::diff_plans(&plan, &stored, &Default::default()));
    for release in &plan.releases {
        refused_or(release.helm_command(&SecretContents::default()));
    }
    plan.files();
    Some(plan)
}

fn with_values_file(content: &[u8]) -> PlanOptions {
    let mut options = PlanOptions::default();
    options.allow_absent_charts = true;
    options.files.insert("values.yaml".into(), content.to_vec().into());
    options
}

pub(crate) fn spec_of(release: &Value) -> Vec<u8> {
    let mut whole = json!({"name": "web", "chart": "oci://registry.example/web", "version": "1.0.0"});
    whole.as_object_mut().unwrap().extend(release.as_object().unwrap().clone());
    bytes(&json!({
        "apiVersion": "rollproof/v1", "kind": "Installation", "metadata": {"name": "shop"},
        "spec": {"namespace": "shop", "releases": [whole]},
    }))
}

/// A spec, in each of its first environments.
pub(crate) fn specs(input: &[u8]) {
    let names = refused_or(rollproof::environments(input)).unwrap_or_default();
    for environment in names.into_iter().take(2).map(Some).chain([None]) {
        refused_or(rollproof::secret_sources(input, &typed(json!({"environment": environment}))));
        let mut options = with_values_file(b"a: 1");
        options.environment = environment;
        plan(input, &options);
    }
}

/// A values file.
pub(crate) fn values(input: &[u8]) {
    plan(&spec_of(&json!({"valuesFiles": ["values.yaml"]})), &with_values_file(input));
}

/// What a secret's command prints. It gives the values that were planned from it, and no error quotes it.
pub(crate) fn secrets(input: &[u8]) {
    let Some(output) = unmarked(input).map(|text| text.replace("$SECRET", MARKER)) else { return };
    let options: PlanOptions =
        typed(json!({"secrets": {"commands": [{"command": ["vault"], "output": output}]}}));
    let spec =
        |paths: Value| spec_of(&json!({"secretValuesFiles": [{"command": ["vault"], "paths": paths}]}));

    let listed = rollproof::plan(&spec(json!(["db"])), &options).unwrap();
    assert_keeps_secret(&listed.releases[0].helm_command(&options.secrets).map(|command| command.args));

    let Some(mut unlisted) = plan(&spec(Value::Null), &options) else { return };
    unlisted.releases[0].helm_command(&options.secrets).expect("the planned paths have values");
    // Its keys are no secret.
    unlisted.releases[0].secret_values_files.clear();
    assert_keeps_secret(&unlisted);
}

/// One of Helm's flags on each line, after a byte that says which.
pub(crate) fn flags(input: &[u8]) {
    const FLAGS: [&str; 4] = ["set", "setString", "setJson", "setLiteral"];
    let mut release = json!({"set": [], "setString": [], "setJson": [], "setLiteral": []});
    for (which, flag) in input.split(|byte| *byte == b'\n').filter_map(<[u8]>::split_first) {
        let list = release[FLAGS[usize::from(*which) % FLAGS.len()]].as_array_mut().unwrap();
        list.push(String::from_utf8_lossy(flag).into());
    }
    plan(&spec_of(&release), &PlanOptions::default());
}

/// A duration, which reads back as it is written.
pub(crate) fn durations(input: &[u8]) {
    let Some(duration) = refused_or(String::from_utf8_lossy(input).parse::<Duration>()) else { return };
    assert!((1..1 << 53).contains(&duration.as_millis()));
    assert_eq!(duration.to_string().parse::<Duration>().unwrap(), duration);
}
