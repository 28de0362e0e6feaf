//! Gives a release the values that helmfile would hand to Helm.

use std::{borrow::Cow, collections::BTreeSet};

use serde_json::{Map, Value};

use super::program::State;
use crate::{
    helm::values::{self, Findings, Flag, Flags, Path, Segment},
    init::{
        draft::{Release, Secret, Warnings, items_at, text_at},
        inputs::Host,
        layout::take_out,
    },
    input::yaml::YamlText,
};

/// One entry of `values`.
struct Layer {
    values: Value,
    /// Its path, if it is a file that a spec can name as it is.
    file: Option<String>,
}

pub(super) fn convert(
    written: &Value,
    embedded: &Value,
    state: &State,
    host: &Host,
    release: &mut Release,
    warnings: &mut Warnings,
) {
    let files = |name: &str| state.files(&format!("{}{name}", text_at(written, "/valuesPathPrefix")), host);
    let rendered = items_at(embedded, "/values");
    let layers = layers(items_at(written, "/values"), rendered, &files, host).unwrap_or_else(|| {
        let message = "its files are written out here, since they cannot be named one by one";
        warnings.add(&format!("{}.values", release.place()), message, "compare with `rollproof diff`");
        rendered.iter().map(|values| Layer { values: as_file(values), file: None }).collect()
    });
    let mut in_files = Value::from(Map::new());
    for Layer { values, file } in layers {
        if let Some(file) = file {
            values::merge(&mut in_files, values.clone());
            release.values_files.push(file);
        }
        values::merge(&mut release.values, values);
    }
    // What an encrypted file replaces is a placeholder, and must not become a secret value that would win over it.
    let encrypted = encrypted_paths(embedded);
    for path in &encrypted {
        take_out(path, &mut release.values);
        take_out(path, &mut in_files);
    }
    let mut flags = Flags::default();
    for (key, flag) in [("set", Flag::Set), ("setString", Flag::String)] {
        for entry in items_at(written, &format!("/{key}")) {
            if set(entry, flag, &mut flags, state, release).is_none() {
                let place = format!("{}.{key}.{}", release.place(), text_at(entry, "/name"));
                warnings.add(&place, "it is left out, since it is not valid as a flag of Helm", "");
            }
        }
    }
    for path in encrypted.iter().filter(|path| path.get(&release.values).is_some()) {
        let message = "`set` no longer wins over the encrypted file that has this path too";
        warnings.add(&format!("{}.set.{path}", release.place()), message, "keep only one of the two");
    }
    for secret in &release.secret_values {
        if let Secret::File { path, .. } = secret {
            Path::parse(path).iter().for_each(|path| path.remove(&mut release.values));
        }
    }
    // The spec lays its `values` over all files, which cannot take away a key that a file has.
    let mut relaid = in_files.clone();
    values::merge(&mut relaid, release.values.clone());
    match in_files {
        Value::Object(in_files) if relaid == release.values => release.values_in_files = in_files,
        _ => release.values_files.clear(),
    }

    for entry in items_at(written, "/secrets") {
        match entry.as_str().and_then(files) {
            Some(files) => release.secret_files.extend(files),
            None => {
                let message = "an entry that is not the path of a file is left out";
                warnings.add(
                    &format!("{}.secrets", release.place()),
                    message,
                    "add it to `secretValuesFiles`",
                );
            }
        }
    }
}

/// Pairs each entry with what helmfile made of it. `None` if a remote file or a pattern keeps them from pairing.
fn layers(
    entries: &[Value],
    rendered: &[Value],
    files: &dyn Fn(&str) -> Option<Vec<String>>,
    host: &Host,
) -> Option<Vec<Layer>> {
    let mut paths = Vec::new();
    for entry in entries {
        match entry.as_str() {
            Some(name) => paths.extend(files(name)?.into_iter().map(Some)),
            None => paths.push(None),
        }
    }
    let layer = |(file, rendered): (Option<String>, &Value)| {
        let mut values = as_file(rendered);
        let Some((text, file)) = file.and_then(|file| Some((host.read(&file)?, file))) else {
            return Layer { values, file: None };
        };
        if file.ends_with(".gotmpl") {
            retype_as_helm(&mut values, &text);
        } else if let Some(plain) = plain_file(text.clone()) {
            if !text.contains("ref+") {
                return Layer { values: plain, file: Some(file) };
            }
            // helmfile has put the secrets in place of these.
            Path::default().leaves(&plain, &mut |path, leaf| {
                if leaf.as_str().is_some_and(|it| it.contains("ref+")) {
                    path.slot(&mut values).into_iter().for_each(|slot| *slot = leaf.clone());
                }
            });
        }
        Layer { values, file: None }
    };
    (paths.len() == rendered.len()).then(|| paths.into_iter().zip(rendered).map(layer).collect())
}

/// The paths that a release's `secrets` fill. SOPS leaves keys readable, and adds one of its own.
fn encrypted_paths(embedded: &Value) -> BTreeSet<Path> {
    let mut paths = BTreeSet::new();
    for file in items_at(embedded, "/secrets").iter().filter(|file| file.is_object()) {
        Path::default().leaves(file, &mut |path, leaf| {
            let keys = path.0.iter().take_while(|segment| matches!(segment, Segment::Key(_)));
            let is_value = !leaf.is_object() && path.0.first() != Some(&Segment::Key("sops".into()));
            paths.extend(is_value.then(|| Path(keys.cloned().collect())));
        });
    }
    paths
}

fn as_file(rendered: &Value) -> Value {
    let mut values = if rendered.is_object() { rendered.clone() } else { Map::new().into() };
    values::to_floats(&mut values);
    values
}

fn plain_file(text: Cow<str>) -> Option<Value> {
    let (text, mut values, mut findings) = (YamlText::new(text), Map::new().into(), Findings::default());
    for document in text.documents() {
        values::merge(&mut values, values::from_yaml(&document.ok()?, &Path::default(), &mut findings));
    }
    findings.problems.is_empty().then_some(values)
}

/// Helm gets a template's text and reads it as YAML 1.1, while `helmfile build` has read it as YAML 1.2.
///
/// So a bare `no` has become a string and a bare date a time. The template's lines say whether they were bare.
fn retype_as_helm(values: &mut Value, template: &str) {
    let mut changes = Vec::new();
    Path::default().leaves(values, &mut |path, leaf| {
        let (Some(Segment::Key(key)), Some(text)) = (path.0.last(), leaf.as_str()) else { return };
        let (bare, retyped) = match (text.to_ascii_lowercase().as_str(), text.strip_suffix("T00:00:00Z")) {
            ("y" | "yes" | "on", _) => (text, Value::from(true)),
            ("n" | "no" | "off", _) => (text, false.into()),
            (_, Some(date)) => (date, date.into()),
            _ => return,
        };
        let written = template
            .lines()
            .filter_map(|line| line.trim_start_matches([' ', '-']).strip_prefix(key)?.strip_prefix(':'));
        let mut written = written.map(|it| it.split(" #").next().unwrap_or_default().trim());
        let is_unquoted_action = |it: &str| {
            it.starts_with("{{") && !["uote", "toJson", "toYaml"].iter().any(|quotes| it.contains(quotes))
        };
        if written.any(|it| it == bare || (retyped.is_boolean() && is_unquoted_action(it))) {
            changes.push((path.clone(), retyped));
        }
    });
    for (path, retyped) in changes {
        path.slot(values).into_iter().for_each(|slot| *slot = retyped.clone());
    }
}

/// Applies one entry of `set` or `setString`. helmfile passes none that is empty.
fn set(entry: &Value, flag: Flag, flags: &mut Flags, state: &State, release: &mut Release) -> Option<()> {
    let escape = |text: &str| text.replace(',', r"\,").replace('{', r"\{").replace('}', r"\}");
    let (name, list) = (escape(text_at(entry, "/name")), items_at(entry, "/values"));
    let value = match (text_at(entry, "/value"), text_at(entry, "/file")) {
        ("", "") if list.is_empty() => return Some(()),
        ("", "") => {
            format!("{{{}}}", list.iter().filter_map(Value::as_str).map(escape).collect::<Vec<_>>().join(","))
        }
        // Like `--set-file`, a secret value takes a file byte for byte.
        ("", file) => {
            let path = Path::parse(&name).ok()?.to_string();
            release.secret_values.push(Secret::File { path, file: state.path(file) });
            return Some(());
        }
        (value, _) => escape(value),
    };
    let mut values = release.values.clone();
    flags.apply(flag, &format!("{name}={value}"), &mut values).ok()?;
    release.values = values;
    Some(())
}
