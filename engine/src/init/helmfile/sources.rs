//! Reads the text that a helmfile is rendered from, for what its rendered form no longer shows: where a value came from.

use std::{collections::BTreeSet, rc::Rc};

use serde_json::Value;

use super::program::{State, join, parent};
use crate::{
    helm::values::Path,
    init::{
        draft::{items_at, text_at},
        inputs::Host,
        secrets::{Evidence, Written, is_secret_name, last_key, words},
    },
    input::canonical,
    plan::Found,
};

/// The functions by which a template reaches outside the files that are read here.
const FETCHES: [&str; 7] =
    ["fetchSecretValue", "expandSecretRefs", "exec", "envExec", "readFile", "readDir", "readDirEntries"];

/// The files whose templates a helmfile can `include`.
const NAMED_TEMPLATES: &str = "_*.tpl";
/// How often a secret may pass from one name to another, as from an environment's value to a variable to a key.
const MAX_HOPS: usize = 4;

/// What one environment is rendered from.
pub(super) struct Sources {
    written: Rc<Written>,
    /// Whether a template can reach a secret.
    reaches_secrets: bool,
    decrypted: Vec<String>,
}

impl Sources {
    pub(super) fn read(states: &[State], environment: &str, host: &Host) -> Self {
        let (mut texts, mut reaches_secrets, mut of_environments) =
            (vec![environment.to_owned()], false, Vec::new());
        for state in states {
            let of_environment =
                |key: &str| items_at(&state.written, &format!("/environments/{environment}/{key}"));
            let releases = items_at(&state.written, "/releases");
            let lists = [
                items_at(&state.written, "/bases"),
                items_at(&state.written, "/values"),
                of_environment("values"),
            ];
            let holders = releases.iter().chain(items_at(&state.written, "/helmfiles"));
            let entries = lists.into_iter().chain(holders.map(|it| items_at(it, "/values"))).flatten();
            for name in entries.filter_map(Value::as_str).chain([NAMED_TEMPLATES]) {
                let files = state.files(name, host);
                // A file that cannot be read here may do anything.
                reaches_secrets |= files.is_none();
                texts.extend(files.iter().flatten().filter_map(|file| host.read(file)).map(String::from));
            }
            texts.extend(host.read(&state.file).map(String::from));
            texts.extend(
                releases.iter().map(|it| format!("{} {}", text_at(it, "/name"), text_at(it, "/namespace"))),
            );
            let has_encrypted_files = !of_environment("secrets").is_empty();
            of_environments.extend(state.written.get("renderedvalues").map(|it| (it, has_encrypted_files)));
        }
        let text = texts.iter().flat_map(|it| without_references(it)).collect::<Vec<_>>().join("\n");
        let mut written_words: BTreeSet<_> = words(&text).collect();
        // helmfile prints a date with this after its day.
        written_words.extend((1..=31).map(|day| format!("{day:02}t00")).chain(["00".into(), "00z".into()]));

        let (mut decrypted, mut secret_keys) = (Vec::new(), BTreeSet::new());
        for (values, has_encrypted_files) in of_environments {
            reaches_secrets |= has_encrypted_files;
            Path::default().leaves(values, &mut |path, leaf| {
                let Some(value) = leaf.as_str().map(String::from).or(leaf.as_number().map(canonical::number))
                else {
                    return;
                };
                // What an environment has and no plain file spells out has come from an encrypted one.
                let is_decrypted = has_encrypted_files && !text.contains(&value);
                if is_decrypted || value.contains("ref+") {
                    secret_keys.extend(last_key(path).map(String::from));
                }
                decrypted.extend(is_decrypted.then_some(value));
            });
        }
        for _ in 0..MAX_HOPS {
            secret_keys
                .extend(texts.iter().flat_map(|it| keys_given_secrets(it, &secret_keys)).collect::<Vec<_>>());
        }
        reaches_secrets |= !secret_keys.is_empty() || texts.iter().any(|text| text.contains("ref+"));
        Self {
            written: Written { text, words: written_words, secret_keys }.into(),
            reaches_secrets,
            decrypted,
        }
    }

    pub(super) fn inform(&self, evidence: &mut Evidence) {
        evidence.decrypted.clone_from(&self.decrypted);
        evidence.written =
            (self.reaches_secrets || evidence.secret_data.is_none()).then(|| self.written.clone());
    }
}

/// The text around each `ref+` address, which may spell its secret out.
fn without_references(text: &str) -> impl Iterator<Item = &str> {
    let mut parts = text.split("ref+");
    parts.next().into_iter().chain(parts.filter_map(|part| Some(part.split_once(['"', '\n'])?.1)))
}

/// The keys and variables that a template fills from outside its files, or from one of the `known` ones.
fn keys_given_secrets(template: &str, known: &BTreeSet<String>) -> Vec<String> {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || "_-".contains(c);
    let (mut found, mut key, mut label) = (Vec::new(), "", "");
    for part in template.split("}}") {
        let (literal, action) = part.split_once("{{").unwrap_or((part, ""));
        let mut pieces = literal.split(':').peekable();
        while let (Some(before), Some(after)) = (pieces.next(), pieces.peek()) {
            if after.starts_with(char::is_whitespace) {
                key = before
                    .trim_end_matches(['"', '\''])
                    .rsplit(|c| !is_in_name(c))
                    .next()
                    .unwrap_or_default();
                // An entry of `set` has its path under `name`.
                let value = after.split([',', '\n']).next().unwrap_or_default();
                label = if key == "name" {
                    value.rsplit(|c| !is_in_name(c)).find(|it| !it.is_empty()).unwrap_or_default()
                } else {
                    label
                };
            }
        }
        let names: Vec<_> =
            action.split(|c| !is_in_name(c)).filter(|name| name.contains(char::is_alphanumeric)).collect();
        let reads_variable = names.iter().any(|name| matches!(*name, "env" | "requiredEnv"));
        let is_secret = |name: &&str| {
            FETCHES.contains(name) || known.contains(*name) || (reads_variable && is_secret_name(name))
        };
        if action.contains("ref+") || names.iter().any(is_secret) {
            let variable = names.first().copied().filter(|_| action.contains(":="));
            found.extend(
                [variable.unwrap_or(key)]
                    .into_iter()
                    .chain((key == "value").then_some(label))
                    .map(String::from),
            );
        }
    }
    found
}

/// The environments that a helmfile's text names, or that of its bases. Many a helmfile cannot be rendered without one.
pub(super) fn environment_names(path: &str, host: &Host) -> Vec<String> {
    let mut files = match host.inspect(path) {
        Found::Folder { names, .. } => {
            let names =
                names.iter().filter(|name| [".yaml", ".yml", ".gotmpl"].iter().any(|it| name.ends_with(it)));
            BTreeSet::from_iter(names).iter().map(|name| join(path, name)).collect()
        }
        _ => vec![path.to_owned()],
    };
    let bases = |file: &String| {
        let bases = members(&host.read(file).unwrap_or_default(), "bases:");
        bases.iter().map(|base| join(parent(file), base)).collect::<Vec<_>>()
    };
    files.extend(files.iter().flat_map(bases).collect::<Vec<_>>());
    let names = files.iter().flat_map(|file| members(&host.read(file).unwrap_or_default(), "environments:"));
    let mut seen = BTreeSet::new();
    names.filter(|name| seen.insert(name.clone())).collect()
}

/// The keys or items under a top-level key. It goes by lines, since a template is not YAML yet.
fn members(text: &str, key: &str) -> Vec<String> {
    let (mut members, mut is_inside, mut indent) = (Vec::new(), false, None);
    for line in
        text.lines().filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with(['#', '{']))
    {
        let own_indent = line.len() - line.trim_start().len();
        if let Some(rest) = line.strip_prefix(key) {
            (is_inside, indent) = (true, None);
            let flow = crate::init::yaml::parse(rest).unwrap_or_default();
            members.extend(flow.iter().filter_map(Value::as_object).flat_map(|it| it.keys().cloned()));
            members.extend(
                flow.iter().flat_map(|it| items_at(it, "")).filter_map(Value::as_str).map(String::from),
            );
        } else if own_indent == 0 && !line.starts_with("- ") {
            is_inside = false;
        } else if is_inside && *indent.get_or_insert(own_indent) == own_indent {
            let member = line.trim().trim_start_matches("- ").split([':', '#']).next().unwrap_or_default();
            let member = member.trim().trim_matches(['"', '\'']);
            members.extend((!member.contains("{{") && member != "<<").then(|| member.into()));
        }
    }
    members
}
