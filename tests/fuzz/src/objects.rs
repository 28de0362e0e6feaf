//! What is judged: objects, manifests and Helm's records, and the rules that judge them.

use data_encoding::BASE64;
use rollproof::{EvaluateOptions, Expectation, HealthOptions, Installed, Rule, State};
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use crate::{Parts, bytes, refused_or};

/// Anything that `health` reads. What passes as JSON is JSON to serde_json too.
pub(crate) fn objects(input: &[u8]) {
    let Some(health) = refused_or(rollproof::health(input, &HealthOptions::default())) else { return };
    let mut documents = serde_json::Deserializer::from_slice(input).into_iter::<IgnoredAny>();
    assert!(!input.starts_with(b"{") || documents.next().is_some_and(|first| first.is_ok()));

    let named = health.verdicts.iter().filter(|it| it.name.is_some()).take(4);
    let check = |it: &rollproof::Verdict| json!({"apiVersion": it.api_version, "kind": it.kind, "namespace": it.namespace, "name": it.name});
    prove(&json!({"workloads": named.map(check).collect::<Vec<_>>()}), input);
}

/// A manifest, and then `live` objects. Their snapshot has the drift that they have.
pub(crate) fn manifests(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let parts = Parts::of(&text);
    let Some(expectation) = refused_or(Expectation::from_manifest(parts.first.as_bytes())) else { return };
    let live = parts.get("live").unwrap_or_default().as_bytes();
    prove_expectation(&expectation, live);
    let Some(drift) = refused_or(rollproof::drift(&expectation, live)) else { return };
    let Some(snapshot) = refused_or(rollproof::snapshot(&expectation, live, &Default::default())) else {
        return;
    };
    let replayed = rollproof::drift(&expectation, &bytes(&snapshot)).expect("a snapshot reads back");
    assert_eq!(drift.drifted, replayed.drifted, "{drift:#?}\n{replayed:#?}");
}

fn prove(expectation: &Value, observation: &[u8]) {
    if let Some(expectation) = refused_or(Expectation::parse(&bytes(expectation))) {
        prove_expectation(&expectation, observation);
    }
}

/// A proof is ready only if it has no issue, and the replay of a snapshot is never readier than the original.
fn prove_expectation(expectation: &Expectation, observation: &[u8]) {
    let options = EvaluateOptions::default();
    let Some(proof) = refused_or(rollproof::evaluate(expectation, observation, &options)) else { return };
    assert_eq!(proof.ready, proof.issues.is_empty());
    let Some(snapshot) = refused_or(rollproof::snapshot(expectation, observation, &options)) else { return };
    let replayed =
        rollproof::evaluate(expectation, &bytes(&snapshot), &options).expect("a snapshot reads back");
    assert!(proof.ready || !replayed.ready, "{proof:#?}\n{replayed:#?}");
    let ready_in = |proof: &rollproof::Proof, key: &str| {
        proof.resources.iter().any(|it| it.key == key && it.verdict.state == State::Ready)
    };
    for key in replayed.resources.iter().map(|it| &it.key) {
        assert!(ready_in(&proof, key) || !ready_in(&replayed, key), "{proof:#?}\n{replayed:#?}");
    }
}

/// The ConfigMap in which Helm keeps the first revision of `web`.
pub(crate) fn record(payload: &[u8]) -> Value {
    let labels = json!({"owner": "helm", "name": "web", "status": "deployed", "version": "1"});
    json!({
        "apiVersion": "v1", "kind": "ConfigMap", "data": {"release": BASE64.encode(payload)},
        "metadata": {"name": "sh.helm.release.v1.web.v1", "namespace": "shop", "labels": labels},
    })
}

/// The payload of a Helm release record, compressed or not.
pub(crate) fn records(input: &[u8]) {
    let record = bytes(&record(input));
    refused_or(Installed::read(&record).and_then(|installed| installed.releases(&Default::default())));
    let release = json!({"name": "web", "valuesDigest": "0".repeat(64), "ignorePaths": ["a.b[0]"]});
    prove(&json!({"namespace": "shop", "releases": [release]}), &record);
    prove(&json!({"namespace": "shop", "releases": [{"name": "web"}]}), &record);
}

/// A file of rules, or a line of CEL and then the object that it judges. Nothing but the rule makes it ready.
pub(crate) fn rules(input: &[u8]) {
    if let Some(rules) = refused_or(Rule::parse_all(input)) {
        assert_eq!(Rule::parse_all(&bytes(&rules)).expect("rules read back").len(), rules.len());
    }
    let text = String::from_utf8_lossy(input);
    let (expression, object) = text.split_once('\n').unwrap_or((&text, "{}"));
    let object = format!(r#"{{"apiVersion": "example.com/v1", "kind": "Widget", "status": {object}}}"#);
    let rule = json!([{"apiVersion": "example.com/v1", "kind": "Widget", "current": expression}]);
    let Some(rules) = refused_or(Rule::parse_all(&bytes(&rule))) else { return };
    let mut options = HealthOptions::default();
    options.rules = rules;
    let Some(health) = refused_or(rollproof::health(object.as_bytes(), &options)) else { return };
    assert!(health.verdicts.iter().take(1).all(|it| it.state != State::Ready || it.rule == "user"));
}
