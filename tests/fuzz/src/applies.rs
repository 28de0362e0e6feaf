//! An apply or its preview, with all that Helm, the API server and a container may print.

use data_encoding::BASE64;
use rollproof::{Reply, Request, ffi::Session};
use serde_json::{Value, json};

use crate::{
    MARKER, Parts, assert_keeps_secret, bytes, objects::record, plans::spec_of, refused_or, sessions::START,
    unmarked,
};

/// The operation and its options, and then these parts:
///
/// - `release`, which is laid over that of the spec, and the `secret` that is its `password`.
/// - The payload of the `record` that is there, its `manifest`, and the one that is `rendered`.
/// - What a container has `printed`.
/// - Answers, each named for a piece of a request such as `GET /api/v1.`: a status or an exit status of three digits, and a body.
///
/// No result, error or event shows the secret, though Helm and the logs print it wherever they say `$SECRET`.
pub(crate) fn applies(input: &[u8]) {
    run(input);
}

pub(crate) fn run(input: &[u8]) -> Option<Value> {
    let text = unmarked(input)?;
    let parts = Parts::of(&text);
    let object = |text| serde_json::from_str::<Value>(text).ok().filter(Value::is_object);
    let (operation, options) = parts.first.split_once(' ')?;
    let (mut options, mut release) = (object(options)?, object(parts.get("release").unwrap_or("{}"))?);
    let secret = MARKER.to_owned() + parts.get("secret").unwrap_or_default();
    release["secretValues"] = json!([{"path": "password", "env": "PASSWORD"}]);
    options["plan"] =
        json!(refused_or(rollproof::plan(&spec_of(&release), &Default::default()))?).to_string().into();
    options["secrets"] = json!({"env": {"PASSWORD": secret}});
    let mut session = refused_or(Session::start(operation, &options.to_string(), &[]))?;

    let mut host =
        Host { parts: &parts, secret, payload: parts.get("record").and_then(object), labels: Vec::new() };
    host.payload.iter_mut().for_each(|it| it["manifest"] = parts.get("manifest").unwrap_or_default().into());
    let (mut replies, mut now, mut output) = (Vec::new(), START, Vec::new());
    for _ in 0..100 {
        let step = session.step(std::mem::take(&mut replies), now);
        output.push(json!(step.as_ref().map(|step| (&step.progress, &step.result))));
        let Some(step) = refused_or(step).filter(|step| step.result.is_none()) else { break };
        replies.extend(step.requests.iter().map(|request| host.perform(request)));
        if replies.is_empty() {
            now = step.wake_at.expect("a step that is not the last says when to wake");
        }
    }
    assert_keeps_secret(&output);
    Some(output.into())
}

struct Host<'a> {
    parts: &'a Parts<'a>,
    secret: String,
    /// The newest revision, and the labels that Helm was given for it.
    payload: Option<Value>,
    labels: Vec<(String, String)>,
}

impl Host<'_> {
    fn perform(&mut self, request: &Request) -> Reply {
        let (id, parts) = (request.id(), self.parts);
        let answer = |request: String| {
            let mut answers = parts.answers(&request).filter_map(|it| it.split_at_checked(3));
            answers.find_map(|(status, body)| Some((status.parse::<u16>().ok()?, body)))
        };
        // With a space on each side, it is not taken for a part of a template's name.
        let printed = |text: &str| text.replace("$SECRET", &format!(" {} ", self.secret));
        match request {
            Request::Helm { args, stdin, .. } => match answer(format!("helm {}", args.join(" "))) {
                Some((0, stdout)) => Reply::exited(id, 0, stdout, ""),
                Some((code, stderr)) => Reply::exited(id, code.into(), "", printed(stderr)),
                None => Reply::exited(id, 0, self.helm(args, stdin.expose()), ""),
            },
            Request::KubernetesLog { .. } => {
                Reply::http(id, 200, printed(parts.get("printed").unwrap_or_default()))
            }
            Request::KubernetesApply { path, .. } => {
                let (status, body) = answer(format!("PATCH {path}")).unwrap_or((200, "{}"));
                Reply::http(id, status, body)
            }
            Request::Kubernetes { path, .. } => match answer(format!("GET {path}.")) {
                Some((status, body)) => Reply::http(id, status, body),
                None if path.contains("/secrets?") => {
                    Reply::http(id, 200, bytes(&json!({"items": self.records()})))
                }
                None if path.contains('?') => Reply::http(id, 200, r#"{"items":[]}"#),
                None => Reply::http(id, 404, r#"{"apiVersion":"v1","kind":"Status"}"#),
            },
            _ => Reply::http(id, 200, r#""absent""#),
        }
    }

    /// A Helm that succeeds. It gives its standard output.
    fn helm(&mut self, args: &[String], stdin: &str) -> String {
        let values: Value = serde_json::from_str(stdin).unwrap_or_default();
        let template = self.parts.get("rendered").unwrap_or_default();
        let manifest = template.replace("$SECRET", values["password"].as_str().unwrap_or_default());
        match args[0].as_str() {
            _ if args.iter().any(|it| it == "--output=json") => json!({"manifest": manifest}).to_string(),
            "template" => manifest,
            "install" | "upgrade" => {
                let labels = args.windows(2).filter(|it| it[0] == "--labels").flat_map(|it| it[1].split(','));
                self.labels =
                    labels.filter_map(|it| it.split_once('=')).map(|(a, b)| (a.into(), b.into())).collect();
                // A proof names objects and images as they are, so the stored manifest has no secret.
                self.payload = Some(json!({
                    "name": "web", "namespace": "shop", "version": 2, "info": {"status": "deployed"},
                    "chart": {"metadata": {"name": "web", "version": "1.0.0"}}, "config": values, "manifest": template,
                }));
                String::new()
            }
            _ => String::new(),
        }
    }

    fn records(&self) -> Vec<Value> {
        let stored = |payload: &Value| {
            let mut secret = record(BASE64.encode(&bytes(payload)).as_bytes());
            let (revision, status) = (payload["version"].to_string(), payload["info"]["status"].clone());
            secret["kind"] = "Secret".into();
            let metadata = &mut secret["metadata"];
            metadata["name"] = format!("sh.helm.release.v1.web.v{revision}").into();
            (metadata["uid"], metadata["resourceVersion"]) = (json!(revision), json!(revision));
            (metadata["labels"]["version"], metadata["labels"]["status"]) = (revision.into(), status);
            self.labels.iter().for_each(|(key, value)| metadata["labels"][key] = json!(value));
            secret
        };
        self.payload.iter().map(stored).collect()
    }
}
