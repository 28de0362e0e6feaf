//! The difference between two looks, as progress events.

use rustc_hash::FxHashMap;

use crate::{
    health::State,
    proof::{Proof, Resource},
    step::Progress,
};

fn of_resource(resource: &Resource, elapsed_ms: u64) -> Progress {
    let verdict = &resource.verdict;
    // A release's causes are its objects', which have events of their own.
    let cause = verdict.causes.first().filter(|_| {
        verdict.kind != "Release" || verdict.reason.starts_with("Release") || verdict.reason == "HookFailed"
    });
    let message = match cause {
        Some(cause) => format!("{}; {} {}: {}", verdict.message, cause.kind, cause.name, cause.message),
        None => verdict.message.clone(),
    };
    Progress {
        elapsed_ms,
        resource: Some(resource.key.clone()),
        state: Some(verdict.state),
        reason: verdict.reason.clone(),
        message,
    }
}

pub(super) fn changes(before: Option<&Proof>, after: &Proof, elapsed_ms: u64) -> Vec<Progress> {
    let events = |proof: &Proof| -> Vec<Progress> {
        let resources = proof
            .resources
            .iter()
            .filter(|resource| !resource.skipped)
            .map(|resource| of_resource(resource, elapsed_ms));
        let probes = proof.probes.iter().filter_map(|probe| {
            let (state, reason, verb) = if probe.passed? {
                (State::Ready, "ProbePassed", "passed")
            } else {
                (State::Progressing, "ProbeFailed", "did not pass")
            };
            let message = format!("the probe {} {verb}", crate::error::quote(&probe.name));
            Some(Progress { elapsed_ms, resource: None, state: Some(state), reason: reason.into(), message })
        });
        resources.chain(probes).collect()
    };
    let key = |event: &Progress| event.resource.clone().unwrap_or_else(|| event.message.clone());
    let known: FxHashMap<_, _> =
        before.map(events).into_iter().flatten().map(|event| (key(&event), event)).collect();
    events(after).into_iter().filter(|event| known.get(&key(event)) != Some(event)).collect()
}

pub(super) fn holding(span: crate::Duration, elapsed_ms: u64) -> Progress {
    Progress {
        elapsed_ms,
        resource: None,
        state: None,
        reason: "Stabilising".into(),
        message: format!("all is ready, and must stay so for {span}"),
    }
}
