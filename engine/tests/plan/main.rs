//! Specs to plans, and plans to diffs, through the public API.

mod cases;
mod charts;
mod commands;
mod diagnostics;
mod diff;
mod hashes;

use rollproof::{Plan, PlanOptions, PlannedRelease, Result};
use serde_json::{Value, json};

const CHART_YAML: &str = "apiVersion: v2\nname: web\nversion: 1.4.0\n";

fn options(files: &[(&str, &str)]) -> PlanOptions {
    let mut options = PlanOptions::default();
    options.files = files.iter().map(|(path, text)| (path.to_string(), (*text).into())).collect();
    options
}

fn spec_of(spec: Value) -> String {
    let spec = with(json!({"namespace": "shop"}), spec);
    json!({"apiVersion": "rollproof/v1", "kind": "Installation", "metadata": {"name": "shop"}, "spec": spec})
        .to_string()
}

/// A release `web` of a pinned chart, with `fields` over that.
fn web(fields: Value) -> Value {
    with(json!({"name": "web", "chart": "oci://charts.example/web", "version": "1.4.0"}), fields)
}

fn with(mut base: Value, fields: Value) -> Value {
    base.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    base
}

fn plan_of(spec: Value, files: &[(&str, &str)]) -> Result<Plan> {
    rollproof::plan(spec_of(spec).as_bytes(), &options(files))
}

fn release_of(fields: Value, files: &[(&str, &str)]) -> Result<PlannedRelease> {
    Ok(plan_of(json!({"releases": [web(fields)]}), files)?.releases.remove(0))
}
