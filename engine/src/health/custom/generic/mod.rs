//! Judging by the Kubernetes API conventions, with what a bundled rule adds to them.
//!
//! Each part of a status gives its own finding and the worst one wins, so `ready` needs one part that says so
//! and none that says otherwise.

mod conditions;
mod counts;
mod fields;
mod parents;
mod parts;

pub(super) use fields::explained;

use super::{
    bundled::Operator,
    document::{Document, number, truth},
    vocabulary::{Words, fold},
};
use crate::health::{Finding, State, progressing, suspended};

/// The names of annotations and labels, after their domain.
const PAUSE_SWITCHES: Words = Words("paused pausereconciliation");
const PAUSE_FIELDS: Words = Words(
    "spec.paused spec.pause spec.suspend spec.suspended spec.strategy.paused spec.updateStrategy.paused \
     spec.updateStrategy.rollingUpdate.paused",
);

/// `None` if nothing in the object tells.
pub(super) fn judge(document: &Document<'_>, operator: &Operator) -> Option<Finding> {
    // A paused controller looks at no new generation, so this comes before freshness.
    if let Some(pause) = pause(document) {
        return Some(pause);
    }
    let generation = document.generation();
    let conditions = conditions::read(&document.status, generation, operator);
    // Where each of several pods reports, the slowest counts.
    let seen = document.all(operator.generation).into_iter().filter_map(|it| observed(it, generation)).min();
    let is_fresh = conditions.is_current || generation.is_none_or(|now| now == 1 || seen == Some(now));

    let mut findings = conditions.findings;
    findings.extend(parents::judge(document));
    findings.extend(fields::judge(document, operator, conditions.has_summary));
    findings.extend(counts::judge(document, operator));
    // A bundled rule names the parts that matter.
    if operator.group.is_empty() {
        findings.extend(parts::judge(document).or_else(|| counts::shortage(document)));
    }
    // `failed` ends a wait at once, which would stop the very change that mends an earlier failure.
    // No change mends a run that is known to have ended.
    let mut step = operator.first_step(document);
    let mendable = step.iter_mut().filter(|_| !fields::runs_once(&document.object.kind));
    for finding in mendable.chain(&mut findings).filter(|finding| finding.state == State::Failed && !is_fresh)
    {
        finding.state = State::Degraded;
    }
    let found = worst(step.into_iter().chain(findings).chain(conditions.absent));

    let behind = seen.filter(|&seen| generation.is_some_and(|now| seen != now));
    // While it retries, Flux moves only the generation of its conditions.
    let is_retrying = conditions.is_current && found.as_ref().is_some_and(|it| it.state != State::Ready);
    match (behind.filter(|_| !is_retrying).or(conditions.behind), generation) {
        (Some(seen), Some(now)) => Some(stale(seen, now, found)),
        _ => found,
    }
}

/// Old Argo Rollouts and its imitators write a hash of the spec here, which may be all digits.
fn observed(seen: &serde_json::Value, generation: Option<i64>) -> Option<i64> {
    number(seen).filter(|&number| !seen.is_string() || Some(number) <= generation)
}

/// Some controllers record a generation only when they succeed, so an old fault is worth a mention.
pub(super) fn stale(seen: i64, now: i64, earlier: Option<Finding>) -> Finding {
    let mut message = format!("its status is about generation {seen}, and the spec is at {now}");
    let fault = earlier.filter(Finding::is_fault);
    if let Some(fault) = &fault {
        message = format!("{message}; it last reported {}", fault.reason);
    }
    let mut finding = progressing("GenerationNotObserved", message);
    finding.detail = fault.and_then(|fault| fault.detail);
    finding
}

fn pause(document: &Document<'_>) -> Option<Finding> {
    if let Some(path) = PAUSE_FIELDS.iter().find(|path| document.at(path).and_then(truth) == Some(true)) {
        return Some(suspended("Suspended", format!("`{path}` is set")));
    }
    // Cluster API's annotation counts even when it is empty.
    let is_pause = |(key, value): (&String, &serde_json::Value)| {
        let is_switch = || key.split_once('/').is_some_and(|(_, name)| PAUSE_SWITCHES.has(&fold(name)));
        key == "cluster.x-k8s.io/paused" || (truth(value) == Some(true) && is_switch())
    };
    let mut marks =
        [&document.annotations, &document.labels].into_iter().filter_map(|it| it.as_object()).flatten();
    marks.any(is_pause).then(|| suspended("Suspended", "an annotation or a label pauses its controller"))
}

/// The first of the findings that are furthest from ready.
fn worst(findings: impl IntoIterator<Item = Finding>) -> Option<Finding> {
    findings.into_iter().min_by_key(|finding| match finding.state {
        State::Failed => 0,
        State::Suspended => 1,
        State::Degraded => 2,
        State::Progressing | State::Terminating | State::Missing => 3,
        State::Unknown => 4,
        State::Ready => 5,
    })
}
