//! Labelled situations, and Argo CD's opinion of built-in kinds.

use std::collections::BTreeMap;

use rollproof::State;
use serde_json::{Value, json};

use crate::support::{health_cases, reasons, shared, subject_verdict, verdicts};

#[test]
fn every_case_gets_its_state_and_cause() {
    let mut wrong = Vec::new();
    for (name, case) in health_cases() {
        let verdict = subject_verdict(&case);
        let state = verdict.as_ref().map_or(State::Missing, |verdict| verdict.state);
        let has_cause = |cause| verdict.as_ref().is_some_and(|verdict| reasons(verdict).contains(&cause));
        if !case["expect"].as_array().unwrap().contains(&json!(state))
            || !case["cause"].as_str().is_none_or(has_cause)
        {
            wrong.push(format!("{name}: expected {} {}, got {verdict:?}", case["expect"], case["cause"]));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// Each of these is explained in `docs/comparison.md`.
const DIFFERENCES_FROM_ARGO: [(&str, State); 4] = [
    ("daemonset-ondelete.yaml", State::Suspended),
    ("pod-deletion.yaml", State::Terminating),
    ("pod-running-restart-never-with-ignore-annotation.yaml", State::Progressing),
    ("pod-running-restart-onfailure.yaml", State::Degraded),
];

#[test]
fn built_in_kinds_differ_from_argo_only_on_purpose() {
    let Some(lines) = shared("cases/argo/builtin.jsonl") else { return };
    let mut differences = BTreeMap::new();
    for line in lines.lines() {
        let record: Value = serde_json::from_str(line).unwrap();
        let state = verdicts(&record["object"])[0].state;
        let agrees = match record["argo"].as_str().unwrap() {
            "Healthy" => state == State::Ready,
            "Progressing" => state == State::Progressing,
            "Degraded" => matches!(state, State::Degraded | State::Failed),
            "Suspended" => state == State::Suspended,
            other => panic!("unexpected label {other}"),
        };
        if !agrees {
            differences.insert(record["id"].as_str().unwrap().rsplit('/').next().unwrap().to_owned(), state);
        }
    }
    assert_eq!(differences, DIFFERENCES_FROM_ARGO.map(|(id, state)| (id.to_owned(), state)).into());
}
