//! The inputs that fuzzing starts from: the project's own cases, and the files of `seeds/` and `found/`.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use rollproof::{Request, ffi::Session};
use serde_json::{Value, json};

use crate::sessions::{START, drive, reply};

const TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// Words for every dictionary, in its notation.
const TRICKY: [&str; 14] = [
    "-1",
    "4294967295",
    "9223372036854775807",
    "18446744073709551615",
    "1e308",
    "$SECRET",
    r"\x0a==> ",
    r"\\u001b",
    r"\\n",
    "<b>",
    "[a](b)",
    "```",
    "##[",
    "::",
];

fn read(path: impl AsRef<Path>) -> Vec<u8> {
    fs::read(Path::new(TESTS).join(path)).unwrap()
}

fn files_in(folder: &str) -> BTreeSet<PathBuf> {
    fs::read_dir(Path::new(TESTS).join(folder)).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn cases(path: &str) -> Vec<Value> {
    serde_json::from_slice(&read(path)).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

#[derive(Default)]
struct Seeds(BTreeMap<String, Vec<Vec<u8>>>);

impl Seeds {
    fn add(&mut self, target: &str, seed: impl Into<Vec<u8>>) {
        self.0.entry(target.into()).or_default().push(seed.into());
    }

    fn of_values(&mut self) {
        for case in cases("data/plan/helm-values.json") {
            list(&case["files"]).iter().for_each(|file| self.add("values", text(file)));
            let kinds = ["set", "setString", "setJson", "setLiteral"].into_iter().enumerate();
            let flags = kinds.flat_map(|(at, kind)| list(&case[kind]).iter().map(move |it| (at, text(it))));
            self.add("flags", flags.map(|(at, flag)| format!("{at}{flag}\n")).collect::<String>());
        }
    }

    fn of_objects(&mut self) {
        for file in ["data/field", "data/kinds", "data/recorded"].into_iter().flat_map(files_in) {
            let mut case: Value = serde_json::from_slice(&read(file)).unwrap();
            for object in case["objects"].as_array_mut().into_iter().flatten() {
                let live = object.to_string();
                let fields = object["metadata"].as_object_mut().and_then(|it| it.remove("managedFields"));
                if fields.is_some() && object["metadata"]["ownerReferences"].is_null() {
                    self.add("manifests", format!("{object}\n==> live\n{live}"));
                }
            }
            self.add("objects", json!({"objects": case["objects"]}).to_string());
        }
        for folder in files_in("../engine/rules").iter().filter(|it| it.is_dir()) {
            // Each example has one object, as a block of YAML.
            let examples = String::from_utf8(read(folder.join("examples.yaml"))).unwrap();
            for example in examples.split("  object:\n").skip(1) {
                let lines = example.lines().map_while(|line| line.strip_prefix("    "));
                self.add("objects", lines.collect::<Vec<_>>().join("\n"));
            }
        }
    }

    /// Each file's name starts with that of its target.
    fn of_files(&mut self) {
        for file in ["fuzz/seeds", "fuzz/found"].into_iter().flat_map(files_in) {
            let name = file.file_name().unwrap().to_str().unwrap();
            self.add(name.split('-').next().unwrap(), read(&file));
        }
    }

    fn of_calls(&mut self) {
        for case in [cases("conformance/calls.json"), cases("conformance/reports.json")].concat() {
            let arguments = &case["arguments"];
            if let Some(result) = arguments.get("result").or(case.get("result")) {
                let spec = arguments["specText"].as_str().unwrap_or_default();
                self.add("reports", format!("{}\n==> spec\n{spec}", text(result)));
            }
            for (name, target) in [("spec", "specs"), ("input", "objects"), ("observation", "objects")] {
                arguments.get(name).into_iter().for_each(|it| self.add(target, text(it)));
            }
        }
    }

    fn of_sessions(&mut self) {
        for case in [cases("conformance/sessions.json"), cases("conformance/resources.json")].concat() {
            let line = |exchange: &Value| match exchange["reply"].get("body") {
                Some(body) => format!("{}{}", exchange["reply"]["status"], text(body)),
                None => exchange["reply"].to_string(),
            };
            let lines: Vec<_> = list(&case["exchanges"]).iter().map(line).collect();
            let (operation, arguments, replies) =
                (text(&case["session"]), case["arguments"].to_string(), lines.join("\n"));
            self.add("replies", format!("{operation}\n{arguments}\n{replies}"));
            self.add("reports", case.get("result").unwrap_or(&case["error"]).to_string());

            let resumed =
                if operation == "wait" { "resume\n{}".into() } else { format!("{operation}\n{arguments}") };
            let Ok(session) = Session::start(&operation, &arguments, &[]) else { continue };
            let mut saved = Vec::new();
            drive(session, lines.iter().map(String::as_bytes), |it| saved.push(it.to_owned()));
            saved
                .iter()
                .take(3)
                .for_each(|it| self.add("checkpoints", format!("{it}\n{resumed}\n{replies}")));
        }
    }

    /// An install into an empty cluster, and the same with a cancellation in place of each reply.
    fn of_an_apply(&mut self) {
        let release = json!({"name": "web", "chart": "oci://charts.example/web", "version": "1.0.0"});
        let spec = json!({
            "apiVersion": "rollproof/v1", "kind": "Installation", "metadata": {"name": "shop"},
            "spec": {"namespace": "shop", "releases": [release]},
        });
        let plan = rollproof::plan(spec.to_string().as_bytes(), &Default::default()).unwrap();
        let arguments =
            json!({"plan": json!(plan).to_string(), "prune": true, "recover": true, "timeout": "2s"})
                .to_string();
        let mut session = Session::start("apply", &arguments, &[]).unwrap();
        let (mut lines, mut replies, mut now) = (vec!["apply", &arguments], Vec::new(), START);
        loop {
            let step = session.step(std::mem::take(&mut replies), now).unwrap();
            match step.wake_at {
                None => break,
                Some(time) if step.requests.is_empty() => now = time,
                Some(_) => {}
            }
            for request in step.requests {
                let is_helm = matches!(request, Request::Helm { .. });
                let line =
                    if is_helm { r#"{"exitCode":0,"stderr":"Error: "}"# } else { r#"200{"items":[]}"# };
                self.add("replies", [&lines[..], &["cancel"]].concat().join("\n"));
                replies.extend(reply(request.id(), line.as_bytes()));
                lines.push(line);
            }
        }
        self.add("replies", lines.join("\n"));
    }

    fn by_hand(&mut self) {
        self.add("specs", read("../examples/shop/rollproof.yaml"));
        self.add("values", "a: &x {b: [1, 2.5, ~]}\nc:\n  <<: *x\n  d: |-\n    text\n  e: !!binary aGk=\n");
        let chart =
            [("Chart.yaml".into(), b"name: web\nversion: 1.0.0".into()), ("a/".repeat(60) + "b", Vec::new())];
        self.add("charts", [&b"\n==> tar\n"[..], &crate::charts::tar(&chart.into())].concat());
        self.add(
            "secrets",
            "db: {password: $SECRET, users: [a, 1.5], port: 5432}\n---\ndb:\n  a.b: |\n    $SECRET\n",
        );
        self.add("secrets", r#"{"db": {"password": "$SECRET"}, "sops": {"mac": "a"}}"#);
        self.add("durations", "1h30m15s");
        let manifest = "---\napiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: web\n\
            spec: {template: {spec: {containers: [{name: a, image: 'web:1'}]}}}\n---\nkind: List\nitems: []\n";
        let hook = json!({
            "name": "migrate", "kind": "Job", "events": ["pre-upgrade"], "last_run": {"phase": "Failed"},
            "manifest": "apiVersion: batch/v1\nkind: Job\nmetadata: {name: migrate}",
        });
        let payload = json!({
            "name": "web", "version": 1, "info": {"status": "deployed", "description": "Install complete"},
            "chart": {"metadata": {"name": "web", "version": "1.0.0"}}, "manifest": manifest, "hooks": [hook],
            "config": {"a": {"b": [1.5, "x"]}, "rollproof": {"installationId": "shop", "planHash": "00"}},
        });
        self.add("records", payload.to_string());
        let status = r#"{"n": 2, "s": "aGk=", "conditions": [{"type": "Ready", "status": "True"}]}"#;
        for expression in [
            "status.conditions.filter(c, c.type == 'Ready').all(c, c.status == 'True')",
            "has(status.n) && status.n * 2 % 3 - 1 >= 0u ? status.?m.orValue(1.5) < 2.0 : !(1 in [1, {'a': b'x'}])",
            "status.s.matches('^a.*$') || string(base64.decode(status.s)).startsWith('h') || size(status.s) > int('1')",
            "status.conditions.map(c, c.type + 'x').exists_one(t, t.contains('y')) && status['conditions'][0] != null",
        ] {
            self.add("rules", format!("{expression}\n{status}"));
        }
    }
}

/// The inputs of each target, by its name.
pub(crate) fn all() -> BTreeMap<String, Vec<Vec<u8>>> {
    let mut seeds = Seeds::default();
    seeds.of_values();
    seeds.of_objects();
    seeds.of_calls();
    seeds.of_sessions();
    seeds.of_an_apply();
    seeds.of_files();
    seeds.by_hand();
    seeds.0
}

/// Writes a folder of inputs for each target, and beside it a dictionary of their words.
pub fn write(corpus: &Path) {
    for (target, inputs) in all() {
        let folder = corpus.join(target);
        fs::create_dir_all(&folder).unwrap();
        for (at, input) in inputs.iter().enumerate() {
            fs::write(folder.join(format!("seed-{at}")), input).unwrap();
        }
        let words = inputs.iter().flat_map(|input| input.split(|byte| !byte.is_ascii_alphabetic()));
        let words = words.filter(|word| (3..40).contains(&word.len())).flat_map(str::from_utf8);
        let words: BTreeSet<_> = words.chain(TRICKY).collect();
        let dictionary: String = words.iter().map(|word| format!("\"{word}\"\n")).collect();
        fs::write(folder.with_extension("dict"), dictionary).unwrap();
    }
}
