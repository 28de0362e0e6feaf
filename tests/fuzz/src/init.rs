//! What `init` writes a spec from: folders, the output of helmfile and Helm, and a release's record.

use rollproof::{InitInputs, InitOptions, Installed, ffi::Found};
use serde_json::{Value, json};

use crate::{
    MARKER, Parts, assert_keeps_secret, bytes, objects::record, refused_or, reports::assert_is_inert, typed,
    unmarked,
};

/// The options, and then files, the output of commands, and the payload of a `record`.
///
/// The spec is YAML that is safe to print. It shows neither the record's `password` nor a command's error.
pub(crate) fn init(input: &[u8]) {
    run(input);
}

pub(crate) fn run(input: &[u8]) -> Option<Value> {
    let text = unmarked(input)?;
    let parts = Parts::of(&text);
    let options: InitOptions = serde_json::from_str(parts.first).ok()?;
    let installed = match parts.get("record") {
        Some(payload) => Some(installed(payload)?),
        None => None,
    };
    let inputs = gather(&options, &parts, installed.is_some())?;
    let result = rollproof::init(&options, &inputs, installed.as_ref());
    assert_keeps_secret(&result);
    let result = refused_or(result)?;
    assert_is_inert(&result.spec);
    rollproof::environments(result.spec.as_bytes())
        .unwrap_or_else(|error| panic!("{error}\n{}", result.spec));
    Some(json!(result))
}

fn installed(payload: &str) -> Option<Installed> {
    let mut payload: Value = serde_json::from_str(payload).ok()?;
    payload.get_mut("config")?.as_object_mut()?.insert("password".into(), MARKER.into());
    refused_or(Installed::read(&bytes(&record(&bytes(&payload)))))
}

/// A command with no part of its own fails.
fn gather(options: &InitOptions, parts: &Parts, from_cluster: bool) -> Option<InitInputs> {
    let mut inputs = InitInputs::default();
    for _ in 0..200 {
        let needs = refused_or(rollproof::init_needs(options, &inputs, from_cluster))?;
        if needs.is_empty() {
            return Some(inputs);
        }
        for path in needs.inspect {
            let found = inspect(&path, parts);
            inputs.found.insert(path, found);
        }
        for path in needs.read {
            let content = parts.get(&path).unwrap_or_default();
            inputs.files.insert(path, content.into());
        }
        for command in needs.run {
            // The path of the helmfile is in the command too, and that part is no answer to it.
            let stdout = parts.answers(&command.id.replace('/', " ")).next();
            let output = json!({"status": i32::from(stdout.is_none()), "stdout": stdout.unwrap_or(MARKER), "stderr": MARKER});
            inputs.outputs.insert(command.id, typed(output));
        }
    }
    panic!("it goes on asking");
}

fn inspect(path: &str, parts: &Parts) -> Found {
    let below = parts
        .named
        .iter()
        .filter_map(|(own, _)| own.strip_prefix(path)?.strip_prefix('/')?.split('/').next());
    let names: Vec<_> = below.map(String::from).collect();
    match parts.get(path) {
        Some(_) => Found::File,
        None if names.is_empty() => Found::Absent,
        None => Found::Folder { real: path.into(), names },
    }
}
