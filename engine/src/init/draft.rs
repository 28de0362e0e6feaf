//! Releases on their way into a spec. Until `secrets` has seen them, their values may hold anything.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use super::secrets::Evidence;
use crate::model::{Problem, escape_unprintable};

/// Stands for a repository that could not be found. Helm knows none of this name, so nothing installs from it.
pub(super) const FILL_IN: &str = "FILL-IN";

pub(super) struct Draft {
    pub(super) name: String,
    /// At least one. If it has no name, the spec has no `environments`.
    pub(super) environments: Vec<Environment>,
}

pub(super) struct Environment {
    pub(super) name: Option<String>,
    pub(super) context: Option<String>,
    pub(super) namespace: String,
    pub(super) releases: Vec<Release>,
}

impl Environment {
    /// Its namespace is the one with the most releases, or else `home`.
    pub(super) fn new(home: &str, releases: Vec<Release>) -> Self {
        let count = |namespace: &&str| releases.iter().filter(|it| it.namespace == *namespace).count();
        let namespace = releases.iter().rev().map(|it| it.namespace.as_str()).max_by_key(count);
        Self { name: None, context: None, namespace: namespace.unwrap_or(home).into(), releases }
    }
}

#[derive(Default)]
pub(super) struct Release {
    pub(super) name: String,
    pub(super) namespace: String,
    pub(super) chart: String,
    pub(super) repo: Option<String>,
    pub(super) version: Option<String>,
    /// The namespace and name of each release that it needs.
    pub(super) needs: Vec<(String, String)>,
    pub(super) create_namespace: bool,
    pub(super) skips_crds: bool,
    pub(super) timeout_seconds: Option<u64>,
    /// Files that the spec can name as they are, and the values that they give.
    pub(super) values_files: Vec<String>,
    pub(super) values_in_files: Map<String, Value>,
    /// All of its values. An integer is one from `--set`, and any other number is a float.
    pub(super) values: Value,
    pub(super) evidence: Evidence,
    /// Whole files of values, which `helm secrets` decrypts.
    pub(super) secret_files: Vec<String>,
    pub(super) secret_values: Vec<Secret>,
}

impl Release {
    pub(super) fn new(name: &str, namespace: &str) -> Self {
        Self { name: name.into(), namespace: namespace.into(), values: Map::new().into(), ..Self::default() }
    }

    /// How a warning names it.
    pub(super) fn place(&self) -> String {
        format!("releases.{}", self.name)
    }
}

/// An entry of `secretValues`.
#[derive(Clone, PartialEq)]
pub(super) enum Secret {
    Variable { path: String, name: String, reason: &'static str },
    File { path: String, file: String },
}

/// Environments repeat each other, so each warning is kept once.
#[derive(Default)]
pub(super) struct Warnings {
    problems: Vec<Problem>,
    seen: BTreeSet<String>,
}

impl Warnings {
    pub(super) fn add(&mut self, place: &str, message: impl AsRef<str>, help: impl AsRef<str>) {
        let text = |text: &str| Some(escape_unprintable(text)).filter(|text| !text.is_empty());
        let message = escape_unprintable(message.as_ref());
        let problem = Problem { message, path: text(place), help: text(help.as_ref()), ..Problem::default() };
        if self.seen.insert(format!("{place}\n{}\n{}", problem.message, help.as_ref())) {
            self.problems.push(problem);
        }
    }

    pub(super) fn into_problems(self) -> Vec<Problem> {
        self.problems
    }
}

/// The nearest text that is valid as the name of a release or an installation, with room for a suffix.
pub(super) fn as_name(text: &str) -> String {
    let words: Vec<_> =
        text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let name: String = words.join("-").to_ascii_lowercase().chars().take(45).collect();
    match name.trim_end_matches('-') {
        "" | "null" => "app".into(),
        name => name.into(),
    }
}

/// The text at a JSON pointer, or else an empty one.
pub(super) fn text_at<'v>(value: &'v Value, pointer: &str) -> &'v str {
    value.pointer(pointer).and_then(Value::as_str).unwrap_or_default()
}

/// The items of the list at a JSON pointer, or else none.
pub(super) fn items_at<'v>(value: &'v Value, pointer: &str) -> &'v [Value] {
    value.pointer(pointer).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}
