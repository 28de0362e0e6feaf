//! What must hold for any input. Each fuzz target is a function that panics if it does not.

mod applies;
mod charts;
mod init;
mod objects;
mod plans;
mod reports;
pub mod seeds;
mod sessions;
#[cfg(test)]
mod tests;

use rollproof::{ErrorCode, Result};
use serde_json::Value;

/// Checks one input.
pub type Target = fn(&[u8]);

const TARGETS: [(&str, Target); 15] = [
    ("applies", applies::applies),
    ("charts", charts::charts),
    ("checkpoints", sessions::checkpoints),
    ("durations", plans::durations),
    ("flags", plans::flags),
    ("init", init::init),
    ("manifests", objects::manifests),
    ("objects", objects::objects),
    ("records", objects::records),
    ("replies", sessions::replies),
    ("reports", reports::reports),
    ("rules", objects::rules),
    ("secrets", plans::secrets),
    ("specs", plans::specs),
    ("values", plans::values),
];

/// The target of this name.
pub fn target(name: &str) -> Target {
    TARGETS.iter().find(|(own, _)| *own == name).unwrap_or_else(|| panic!("there is no target {name}")).1
}

/// Stands for a secret. A target puts it where only a secret can be, or where its input says `$SECRET`.
const MARKER: &str = "zebra7marker";

/// The input as text, unless the fuzzer has learnt the marker from a comparison, and written it just anywhere.
fn unmarked(input: &[u8]) -> Option<String> {
    Some(String::from_utf8_lossy(input).into_owned()).filter(|text| !text.to_lowercase().contains(MARKER))
}

fn assert_keeps_secret(output: &impl serde::Serialize) {
    let text = serde_json::to_string(output).unwrap();
    assert!(!text.to_lowercase().contains(MARKER), "a secret shows in {text}");
}

/// An input of several files. Each but the first comes after a line `==> NAME`.
struct Parts<'a> {
    first: &'a str,
    named: Vec<(&'a str, &'a str)>,
}

impl<'a> Parts<'a> {
    fn of(text: &'a str) -> Self {
        let mut parts = text.split("\n==> ");
        let first = parts.next().unwrap_or_default();
        Self { first, named: parts.map(|part| part.split_once('\n').unwrap_or((part, ""))).collect() }
    }

    fn get(&self, name: &str) -> Option<&'a str> {
        self.named.iter().find(|(own, _)| *own == name).map(|(_, text)| *text)
    }

    /// The parts whose names are somewhere in a request, as `template` is in a command line.
    fn answers(&self, request: &str) -> impl Iterator<Item = &'a str> {
        self.named.iter().filter(move |(name, _)| request.contains(name)).map(|(_, text)| *text)
    }
}

/// The engine turns a panic of a dependency into this error, which is a fault all the same.
fn refused_or<T>(result: Result<T>) -> Option<T> {
    result.inspect_err(|error| assert_ne!(error.code, ErrorCode::Internal, "{error}")).ok()
}

fn bytes(value: &impl serde::Serialize) -> Vec<u8> {
    serde_json::to_vec(value).unwrap()
}

fn typed<T: serde::de::DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).unwrap()
}
