//! The secret values that a host has read. No error here quotes one.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Mask, SecretSource};
use crate::{
    helm::values::{self, Findings, Path, Segment},
    input::{text, yaml::YamlText},
    model::{Error, ErrorCode, Problem, Result, limits, quote},
    plan::PlannedRelease,
    spec::Origin,
};

/// What a plan's `secretValues` and `secretValuesFiles` name, as the host read it.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct SecretContents {
    /// Environment variables, by name.
    pub env: BTreeMap<String, String>,
    /// The text of files, by the path that the plan gives.
    pub files: BTreeMap<String, String>,
    /// What commands printed.
    pub commands: Vec<CommandOutput>,
}

/// What one command printed.
#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CommandOutput {
    /// The program and its arguments, as the spec gives them.
    pub command: Vec<String>,
    /// Its standard output.
    pub output: String,
}

impl fmt::Debug for SecretContents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SecretContents").finish_non_exhaustive()
    }
}

impl fmt::Debug for CommandOutput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CommandOutput").finish_non_exhaustive()
    }
}

impl fmt::Display for Origin<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Env(name) => write!(f, "the environment variable {}", quote(name)),
            Self::File(path) => write!(f, "the file {}", quote(path)),
            Self::Command(words) => write!(f, "the output of {}", quote(words.first().map_or("", |it| it))),
        }
    }
}

impl SecretSource {
    fn origin(&self) -> Result<Origin<'_>> {
        Origin::of(&self.env, &self.file, &self.command)
    }
}

impl SecretContents {
    /// Whether `source` has been read.
    pub fn has(&self, source: &SecretSource) -> bool {
        source.origin().is_ok_and(|origin| self.find(origin).is_some())
    }

    /// Keeps what was read from `source`, or what its command printed.
    pub fn insert(&mut self, source: &SecretSource, bytes: &[u8]) -> Result<()> {
        let origin = source.origin()?;
        let text = if source.is_values_file || source.command.is_some() {
            limits::SECRET_SIZE.check(bytes.len()).map_err(|error| within(origin, error))?;
            text::decode(bytes).ok().map(String::from)
        } else {
            String::from_utf8(bytes.into()).ok()
        };
        let text = text.ok_or_else(|| Error::input(format!("{origin} is not UTF-8")))?;
        match origin {
            Origin::Env(name) => drop(self.env.insert(name.into(), text)),
            Origin::File(path) => drop(self.files.insert(path.into(), text)),
            Origin::Command(command) => {
                self.commands.push(CommandOutput { command: command.into(), output: text })
            }
        }
        Ok(())
    }

    /// Hides each secret value in another program's output.
    pub(crate) fn mask(&self, text: &str) -> String {
        self.to_mask().hide(text)
    }

    pub(crate) fn to_mask(&self) -> Mask {
        let mut mask = Mask::default();
        let outputs = self.commands.iter().map(|it| &it.output);
        for content in self.env.values().chain(self.files.values()).chain(outputs) {
            mask.add(content);
            mask.add(without_line_end(content));
            // Of a values file, Helm quotes single values.
            mask.add_values(&parse(content).unwrap_or_default());
        }
        mask
    }

    pub(super) fn find(&self, origin: Origin) -> Option<&String> {
        match origin {
            Origin::Env(name) => self.env.get(name),
            Origin::File(path) => self.files.get(path),
            Origin::Command(command) => {
                self.commands.iter().rfind(|it| it.command == command).map(|it| &it.output)
            }
        }
    }

    /// `what` says what it holds, for an error.
    fn text(&self, origin: Origin, what: &str) -> Result<&str> {
        let error = |code, problem| Error::new(code, format!("{origin}, which holds {what}, {problem}"));
        match (self.find(origin), origin) {
            // CI systems and vaults give nothing for a secret that they lack, which would wipe the real one.
            (Some(text), Origin::Env(_)) if text.is_empty() => {
                Err(error(ErrorCode::InvalidInput, "is empty"))
            }
            (Some(text), Origin::Command(_)) if text.trim().is_empty() => {
                Err(error(ErrorCode::InvalidInput, "is empty"))
            }
            (Some(text), _) => Ok(text),
            (None, Origin::Env(_)) => Err(error(ErrorCode::InvalidInput, "was not found")),
            (None, Origin::File(_)) => Err(error(ErrorCode::MissingFile, "was not found")
                .help("check its path; in a package, read the secrets first and pass them as `secrets`")),
            (None, Origin::Command(_)) => {
                Err(error(ErrorCode::InvalidInput, "is needed, and the command was not run").help(
                    "allow it with `--allow-commands`, or in a package read the secrets with a callback",
                ))
            }
        }
    }

    /// Every secret value of `release`, by its path.
    pub(crate) fn of_release(&self, release: &PlannedRelease) -> Result<BTreeMap<Path, Value>> {
        let (mut secrets, mut leaves) = (BTreeMap::new(), Vec::new());
        for file in &release.secret_values_files {
            let origin = file.origin()?;
            let values = self.values_file(origin)?;
            for path in file.paths.iter().flatten() {
                let path = Path::parse(path)?;
                let lacks =
                    || Error::input(format!("{origin} has no value {}", path.quoted())).help(OTHER_KEYS);
                secrets.insert(path.clone(), path.get(&values).ok_or_else(lacks)?.clone());
            }
            leaves.extend(paths_of(&values).into_iter().map(|leaf| (leaf, origin)));
        }
        for secret in &release.secret_values {
            let origin = secret.origin()?;
            let text = self.text(origin, &format!("the secret value {}", quote(&secret.path)))?;
            let text = if matches!(origin, Origin::Command(_)) { without_line_end(text) } else { text };
            secrets.insert(Path::parse(&secret.path)?, text.into());
        }
        // A value that the plan does not know of would be dropped in silence.
        let planned: BTreeSet<&[Segment]> = secrets.keys().map(|path| path.0.as_slice()).collect();
        let is_planned = |leaf: &Path| {
            (1..=leaf.0.len()).filter_map(|end| leaf.0.get(..end)).any(|it| planned.contains(it))
        };
        match leaves.iter().find(|(leaf, _)| !is_planned(leaf)) {
            Some((_, origin)) => {
                Err(Error::input(format!("{origin} has a value outside the planned paths")).help(OTHER_KEYS))
            }
            None => Ok(secrets),
        }
    }

    /// The values of a secret values file, typed as Helm types any values file.
    pub(super) fn values_file(&self, origin: Origin) -> Result<Value> {
        let text = self.text(origin, "secret values")?;
        limits::SECRET_SIZE.check(text.len()).map_err(|error| within(origin, error))?;
        // Text that is not what it should be may have a secret where a key would be, so only the place is given.
        let values = parse(text).map_err(|problem| {
            let (line, column) = (problem.line.unwrap_or(1), problem.column.unwrap_or(1));
            if problem.message == limits::VALUES_PATHS.exceeded().message {
                return within(origin, limits::VALUES_PATHS.exceeded());
            }
            Error::input(format!(
                "{origin} is not a map of values in YAML or JSON, at line {line}, column {column}"
            ))
            .help("for a single value, use `secretValues` with a `path`")
        })?;
        if values.pointer("/sops/mac").is_some() {
            let help = "decrypt it with `command: [sops, decrypt, FILE]`";
            return Err(Error::input(format!("{origin} is still encrypted")).help(help));
        }
        let mut depth = 0;
        Path::default().leaves(&values, &mut |path, _| depth = depth.max(path.0.len()));
        limits::VALUES_DEPTH.check(depth).map_err(|error| within(origin, error))?;
        if paths_of(&values).is_empty() {
            return Err(Error::input(format!("{origin} has no values")));
        }
        Ok(values)
    }
}

/// The values of a values file, or its first problem.
fn parse(text: &str) -> Result<Value, Box<Problem>> {
    let text = YamlText::new(text.strip_prefix('\u{feff}').unwrap_or(text));
    let (mut values, mut findings) = (Map::new().into(), Findings::default());
    for document in text.documents() {
        match document {
            Ok(root) => values::merge(&mut values, values::from_yaml(&root, &Path::default(), &mut findings)),
            Err(error) => findings.problems.push(error.problem()),
        }
    }
    values::as_stored(&mut values);
    findings.problems.into_iter().next().map_or(Ok(values), |problem| Err(problem.into()))
}

const OTHER_KEYS: &str = "make the entry's `paths` match its keys, or make a saved plan again from its spec";

fn within(origin: Origin, error: Error) -> Error {
    Error { message: format!("{origin} is {}", error.message), ..error }
}

/// The paths that a values file replaces. Maps merge, so a list is one value and an empty map is none.
pub(super) fn paths_of(values: &Value) -> Vec<Path> {
    let (mut paths, mut pending) = (Vec::new(), vec![(Path::default(), values)]);
    while let Some((path, value)) = pending.pop() {
        match value {
            Value::Object(map) => {
                pending.extend(map.iter().map(|(key, child)| (path.join(Segment::Key(key.clone())), child)));
            }
            _ => paths.push(path),
        }
    }
    paths.sort();
    paths
}

/// A command ends its one line as a matter of course. Several lines, such as a certificate, need their last end.
fn without_line_end(text: &str) -> &str {
    let line = text.strip_suffix("\r\n").or(text.strip_suffix('\n'));
    line.filter(|line| !line.contains('\n')).unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_commands_printed_is_masked_value_by_value() {
        let printed = |output: &str| CommandOutput { command: Vec::new(), output: output.into() };
        let commands =
            vec![printed("token\n"), printed("db: {password: hunter2, pin: 4711}\nusers: [alice]")];
        let secrets = SecretContents { commands, ..SecretContents::default() };
        assert_eq!(secrets.mask("token hunter2 4711 alice aHVudGVyMg== db"), "[secret] ".repeat(5) + "db");
    }
}
