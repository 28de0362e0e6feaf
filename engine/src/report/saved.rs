//! Tells from a document's fields which result it is, and reads it.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{ReportOptions, report};
use crate::{
    diff::Diff,
    health::{self, Health, HealthOptions, RuleCatalog},
    helm::{Releases, facts},
    input::json,
    model::{API_VERSION, Applied, Drift, Error, ErrorCode, Proof, Result, limits, quote},
    plan::Plan,
    proof::{self, EvaluateOptions, Expectation, ExpectedRelease},
    runtime::Progress,
};

/// As [`report`], for a result that was saved as JSON. It takes a snapshot too, and judges what that holds.
pub fn report_saved(saved: &[u8], options: &ReportOptions) -> Result<String> {
    let mut document = json::document(saved)?;
    let field = |name| document.get(name).filter(|value| !value.is_null());
    let has = |name| field(name).is_some();
    let version = field("apiVersion").and_then(Value::as_str);
    if let Some(other) = version.filter(|it| it.starts_with("rollproof/") && *it != API_VERSION) {
        let message = format!("this version of rollproof cannot read {}", quote(other));
        return Err(Error::input(message).at("apiVersion").help("use the version that wrote it"));
    }
    let length = |list: &Value| list.as_array().map_or(0, Vec::len);
    limits::RESOURCES.check(field("resources").map_or(0, length))?;
    let in_waves = field("waves").and_then(Value::as_array).into_iter().flatten().map(length).sum();
    let lists = ["actions", "timeline"].map(|name| field(name).map_or(0, length));
    limits::ACTIONS.check(lists.into_iter().fold(in_waves, usize::max))?;
    match field("kind").and_then(Value::as_str) {
        Some("Proof") if has("actions") => report(&applied(document)?, options),
        Some("Proof") => report(&read::<Proof>(document, "proof")?, options),
        Some("Diff") => report(&read::<Diff>(document, "diff")?, options),
        Some("Plan") if version == Some(API_VERSION) => report(&Plan::parse(saved)?, options),
        Some("Snapshot") if version == Some(API_VERSION) => snapshot(saved, &document, options),
        None if has("drifted") => report(&read::<Drift>(document, "drift")?, options),
        None if has("verdicts") => report(&read::<Health>(document, "health")?, options),
        None if has("releases") => report(&read::<Releases>(document, "releases")?, options),
        None if has("rules") => report(&read::<RuleCatalog>(document, "rules")?, options),
        None if has("elapsedMs") => report(&read::<Progress>(document, "progress")?, options),
        None if has("code") => report(&read::<Error>(document, "error")?, options),
        // As the command line prints it.
        None if has("error") => {
            let error = document.get_mut("error").map(Value::take).unwrap_or_default();
            report(&read::<Error>(error, "error")?, options)
        }
        _ => Err(Error::input("this is not a result of rollproof's").help(
            "give it a proof, an apply, a diff, a drift, a plan or a snapshot, as `-o json` prints them",
        )),
    }
}

fn read<T: DeserializeOwned>(document: Value, name: &str) -> Result<T> {
    json::read_strictly(document, ErrorCode::InvalidInput).map_err(|error| error.inside(name))
}

/// Reads the proof apart, since serde's `flatten` would compile a second reader for all of its types.
fn applied(mut document: Value) -> Result<Applied> {
    fn take<T: DeserializeOwned + Default>(document: &mut Value, key: &str) -> Result<T> {
        let value = document.get_mut(key).map(Value::take).unwrap_or_default();
        Ok(read::<Option<T>>(value, &format!("apply.{key}"))?.unwrap_or_default())
    }
    Ok(Applied {
        actions: take(&mut document, "actions")?,
        not_started: take(&mut document, "notStarted")?,
        timeline: take(&mut document, "timeline")?,
        cancelled: take(&mut document, "cancelled")?,
        proof: read(document, "apply")?,
    })
}

/// A snapshot does not name its targets. So this proves each release whose manifest it holds, and with no such
/// release gives a verdict on each object.
fn snapshot(saved: &[u8], document: &Value, options: &ReportOptions) -> Result<String> {
    let release = |object: &Value| {
        let text = |pointer| object.pointer(pointer).and_then(Value::as_str);
        let is_record = (text("/apiVersion"), text("/kind")) == (Some(API_VERSION), Some(facts::KIND));
        (is_record && object.get("contents")?.is_object()).then_some(ExpectedRelease {
            name: text("/metadata/name")?.into(),
            namespace: text("/metadata/namespace").map(String::from),
            ..ExpectedRelease::default()
        })
    };
    let objects = document.get("objects").and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
    if objects.is_empty() {
        return Err(Error::input("the snapshot holds no objects").at("objects"));
    }
    let releases: Vec<_> = objects.iter().filter_map(release).collect();
    let messages = options.messages;
    if releases.is_empty() {
        let objects = Value::from(objects).to_string();
        let options_of_health = HealthOptions { messages, ..HealthOptions::default() };
        return report(&health::health(objects.as_bytes(), &options_of_health)?, options);
    }
    let expectation = Expectation { releases, ..Expectation::default() };
    report(&proof::evaluate(&expectation, saved, &EvaluateOptions { messages })?, options)
}
