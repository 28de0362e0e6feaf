//! What the tests share.

pub(crate) mod aws;
pub(crate) mod fixtures;
pub(crate) mod objects;
pub(crate) mod server;

use std::{fs, ops::Range, path::PathBuf};

use rollproof::{HealthOptions, Verdict};
use serde_json::Value;

/// A path under the repository's `tests/data`.
pub(crate) fn case_path(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../tests/data").join(path)
}

pub(crate) fn case(path: &str) -> Value {
    serde_json::from_slice(&fs::read(case_path(path)).unwrap()).unwrap()
}

/// Every health case, with its name.
pub(crate) fn health_cases() -> Vec<(String, Value)> {
    cases_in(&["field", "recorded"])
}

pub(crate) fn cases_in(folders: &[&str]) -> Vec<(String, Value)> {
    let mut cases = Vec::new();
    for folder in folders {
        for entry in fs::read_dir(case_path(folder)).unwrap() {
            let name = format!("{folder}/{}", entry.as_ref().unwrap().file_name().display());
            cases.push((name.clone(), case(&name)));
        }
    }
    cases.sort_by(|a, b| a.0.cmp(&b.0));
    cases
}

/// The text of a file of the public test data beside the checkout. A test that calls this must be `#[ignore]`d:
/// `make test` runs those when the data is there.
pub(crate) fn shared(path: &str) -> String {
    fs::read_to_string(PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../shared").join(path)).unwrap()
}

pub(crate) fn bytes(value: &Value) -> Vec<u8> {
    serde_json::to_vec(value).unwrap()
}

pub(crate) fn verdicts(objects: &Value) -> Vec<Verdict> {
    rollproof::health(&bytes(objects), &HealthOptions::default()).unwrap().verdicts
}

/// The reasons of a verdict and of its causes.
pub(crate) fn reasons(verdict: &Verdict) -> Vec<&str> {
    std::iter::once(verdict.reason.as_str())
        .chain(verdict.causes.iter().map(|cause| cause.reason.as_str()))
        .collect()
}

/// The verdict on a case's subject, if it is among the objects.
pub(crate) fn subject_verdict(case: &Value) -> Option<Verdict> {
    let subject = &case["subject"];
    let mut verdicts = verdicts(&case["objects"]).into_iter();
    verdicts.find(|it| subject["kind"] == it.kind && subject["name"].as_str() == it.name.as_deref())
}

/// The seeds of a simulation. `variable` may give how many, or a range such as `17..18`.
pub(crate) fn seeds(variable: &str, usual: u64) -> Range<u64> {
    let Ok(seeds) = std::env::var(variable) else { return 0..usual };
    let (first, end) = seeds.split_once("..").unwrap_or(("0", &seeds));
    first.parse().unwrap()..end.parse().unwrap()
}

pub(crate) fn typed<T: serde::de::DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).unwrap()
}
