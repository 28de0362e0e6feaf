//! What a host must read, or run, for the secret values of a spec or a plan.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    model::{Duration, Result, limits},
    plan::{Plan, inputs::host_path},
    spec::{self, Origin, SecretValue, SecretValuesFile},
};

const DEFAULT_TIMEOUT_MS: u64 = 60_000;

/// A variable or a file to read, or a command to run. It has one of `env`, `file` and `command`.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SecretSource {
    /// The name of an environment variable.
    pub env: Option<String>,
    /// The path of a file, from the host's current folder.
    pub file: Option<String>,
    /// A program and its arguments, to start without a shell, and only if the user has allowed commands.
    pub command: Option<Vec<String>>,
    /// The folder to run the command in, from the host's current folder.
    pub dir: String,
    /// How long the command may take.
    pub timeout_ms: u64,
    /// The most that the command may print. Stop it once it has printed more.
    pub max_bytes: usize,
    /// Whether it holds a whole values file, and not one value.
    pub is_values_file: bool,
    /// Whether the spec cannot be planned without it. The others are needed only to diff and to apply.
    pub is_needed_to_plan: bool,
}

/// What [`secret_sources`] needs besides the spec.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
#[non_exhaustive]
pub struct SecretSourcesOptions {
    /// The entry of `spec.environments`. A spec that has any needs one.
    pub environment: Option<String>,
    /// The spec's folder, as `plan` is given it. The default is the current folder.
    pub spec_dir: Option<String>,
    /// How long one command may take. The default is `1m`.
    pub command_timeout: Option<Duration>,
}

/// The sources of a spec's secret values, each once.
///
/// A spec that has commands is checked first, so that none runs for a faulty one.
pub fn secret_sources(spec: &[u8], options: &SecretSourcesOptions) -> Result<Vec<SecretSource>> {
    let (installation, mut report) = spec::read(spec, options.environment.as_deref())?;
    let dir = options.spec_dir.as_deref();
    let mut list = Sources::new(dir, options.command_timeout);
    for release in &installation.spec.releases {
        let mut values: Vec<&SecretValue> = Vec::new();
        for (_, layer) in release.layers("") {
            limits::SECRET_PATHS.check(layer.secret_values.len() + layer.secret_values_files.len())?;
            layer.secret_values_files.iter().for_each(|file| list.add_file(file, dir));
            values.retain(|earlier| layer.secret_values.iter().all(|later| later.path != earlier.path));
            values.extend(&layer.secret_values);
        }
        values.iter().for_each(|value| list.add(value.origin(), dir, list.blank.clone()));
    }
    if list.sources.iter().any(|source| source.command.is_some()) {
        spec::check(&installation, &mut report);
        report.finish()?;
    }
    Ok(list.sources)
}

impl Plan {
    /// The sources of its secret values, each once. `command_timeout` is a minute by default.
    pub fn secret_sources(&self, command_timeout: Option<Duration>) -> Vec<SecretSource> {
        let mut list = Sources::new(self.command_dir.as_deref(), command_timeout);
        for release in &self.releases {
            release.secret_values_files.iter().for_each(|file| list.add_file(file, None));
            release.secret_values.iter().for_each(|value| list.add(value.origin(), None, list.blank.clone()));
        }
        list.sources
    }
}

struct Sources {
    sources: Vec<SecretSource>,
    /// What all of them have in common.
    blank: SecretSource,
}

impl Sources {
    fn new(dir: Option<&str>, timeout: Option<Duration>) -> Self {
        let blank = SecretSource {
            env: None,
            file: None,
            command: None,
            dir: dir.filter(|dir| !dir.is_empty()).unwrap_or(".").into(),
            timeout_ms: timeout.map_or(DEFAULT_TIMEOUT_MS, Duration::as_millis),
            max_bytes: limits::SECRET_SIZE.max,
            is_values_file: false,
            is_needed_to_plan: false,
        };
        Self { sources: Vec::new(), blank }
    }

    fn add_file(&mut self, file: &SecretValuesFile, dir: Option<&str>) {
        let is_needed_to_plan = file.paths.is_none();
        self.add(
            file.origin(),
            dir,
            SecretSource { is_values_file: true, is_needed_to_plan, ..self.blank.clone() },
        );
    }

    /// A faulty entry is left out, for `plan` to report.
    fn add(&mut self, origin: Result<Origin>, dir: Option<&str>, mut new: SecretSource) {
        match origin {
            Ok(Origin::Env(name)) => new.env = Some(name.into()),
            Ok(Origin::File(path)) => new.file = Some(host_path(dir, path)),
            Ok(Origin::Command(command)) => new.command = Some(command.into()),
            Err(_) => return,
        }
        let is_same =
            |it: &&mut SecretSource| (&it.env, &it.file, &it.command) == (&new.env, &new.file, &new.command);
        match self.sources.iter_mut().find(is_same) {
            Some(known) => {
                known.is_values_file |= new.is_values_file;
                known.is_needed_to_plan |= new.is_needed_to_plan;
            }
            None => self.sources.push(new),
        }
    }
}
