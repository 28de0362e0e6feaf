//! One list of conditions, by what each type means. Their order means nothing.

use serde_json::Value;

use crate::health::{
    Finding, State,
    custom::{
        bundled::Operator,
        document::{Condition, conditions_of, is_set},
        vocabulary::{Meaning, Words, is_failure, is_trouble, is_under_way, meaning},
    },
    progressing,
};

/// By convention the first of these that is there sums up the conditions about single parts.
const SUMMARIES: Words = Words("ready succeeded completed complete");
/// A summary does not cover these: a resource may be `Ready` as it was, and not `Synced` with its new spec.
const ESSENTIALS: Words = Words(
    "ready available healthy synced resourcesynced reconciled succeeded accepted programmed resolvedrefs valid \
     installed established uptodate",
);

pub(super) struct Reading {
    pub(super) findings: Vec<Finding>,
    /// That a condition which the operator always sets in the end is not there.
    pub(super) absent: Option<Finding>,
    pub(super) has_summary: bool,
    /// Whether they say that they are about the present generation.
    pub(super) is_current: bool,
    /// The earlier generation that they are about.
    pub(super) behind: Option<i64>,
}

pub(super) fn read(holder: &Value, generation: Option<i64>, operator: &Operator) -> Reading {
    let mut conditions = conditions_of(holder);
    conditions.retain(|condition| !operator.ignores.iter().any(|name| condition.is(name)));
    let is_current = |condition: &Condition<'_>| generation.is_some() && condition.generation == generation;
    let is_stale = |condition: &Condition<'_>| {
        generation.is_some() && condition.generation.is_some() && !is_current(condition)
    };
    let summary = SUMMARIES.iter().find(|key| conditions.iter().any(|condition| condition.key == *key));
    let is_summary = |condition: &Condition<'_>| Some(condition.key.as_str()) == summary;

    // Beside a summary of the present generation, an older condition about one part is a leftover.
    if conditions.iter().any(|condition| is_summary(condition) && is_current(condition)) {
        conditions.retain(|condition| !is_stale(condition) || ESSENTIALS.has(&condition.key));
    }
    conditions.sort_by_cached_key(|condition| (!is_summary(condition), condition.key.clone()));
    let has_current = conditions.iter().any(is_current);
    let is_busy = conditions.iter().any(|it| is_at_work(it) && !it.reason.contains("retry"));

    let (mut findings, mut behind) = (Vec::new(), None);
    for condition in &conditions {
        let is_needed = operator.needs.iter().any(|name| condition.is(name));
        let is_heeded = operator.heeds.iter().any(|name| condition.is(name));
        let meaning = match meaning(&condition.key) {
            _ if is_needed => Meaning::Goal,
            _ if is_heeded => Meaning::Step,
            // Crossplane's word, in any API group, for having asked the provider. `Ready` follows.
            _ if condition.key == "synced" && condition.reason == "reconcilesuccess" => Meaning::Step,
            Meaning::Other if is_unmet_step(condition) => Meaning::Step,
            meaning => meaning,
        };
        let is_covered = matches!(meaning, Meaning::Goal | Meaning::Step)
            && summary.is_some()
            && !has_failed(condition)
            && !(is_needed || is_heeded || is_summary(condition) || ESSENTIALS.has(&condition.key));
        let state = if is_covered { None } else { state(condition, meaning, is_busy) };
        if is_stale(condition) && (state.is_some() || !has_current) {
            behind = condition.generation;
        }
        findings.extend(state.map(|state| condition.finding(state)));
    }
    let absent =
        operator.needs.iter().find(|name| is_set(holder) && !conditions.iter().any(|it| it.is(name)));
    let absent = absent.map(|name| progressing("ConditionNotSet", format!("it has no condition {name} yet")));
    let is_current = has_current && behind.is_none();
    Reading { findings, absent, has_summary: summary.is_some(), is_current, behind }
}

/// A type that is strange to us may have either polarity, but a reason such as `SecretNotFound` tells.
fn is_unmet_step(condition: &Condition<'_>) -> bool {
    let reason = condition.reason.as_str();
    let is_awaited =
        reason.starts_with("waiting") || Words("pending inprogress creating initializing").has(reason);
    let is_unmet = condition.holds == Some(false) || condition.status() == "Unknown";
    is_unmet && (is_awaited || is_trouble(reason))
}

/// A summary may be about what was running before, and stay true while a change fails. Knative and Cluster
/// API mark what does not matter as `Info`.
fn has_failed(condition: &Condition<'_>) -> bool {
    condition.holds == Some(false) && is_failure(&condition.reason) && condition.field("severity") != "Info"
}

/// As on a Deployment, `Progressing` stays `True` after a rollout, and only its reason tells.
fn is_at_work(condition: &Condition<'_>) -> bool {
    let has_finished = condition.key == "progressing"
        && Words("available complete completed succeeded successful").end(&condition.reason)
        && !Words("unavailable notavailable incomplete notcomplete notcompleted").end(&condition.reason);
    meaning(&condition.key) == Meaning::Busy && condition.holds == Some(true) && !has_finished
}

fn state(condition: &Condition<'_>, meaning: Meaning, is_busy: bool) -> Option<State> {
    let reason = condition.reason.as_str();
    match (meaning, condition.holds) {
        // MariaDB's and other operators' `Complete` is true of a failed run too.
        (Meaning::Goal, Some(true)) if is_failure(reason) => Some(State::Degraded),
        (Meaning::Goal, Some(true)) => Some(State::Ready),
        (Meaning::Goal | Meaning::Step, Some(false) | None) => Some(shortfall(condition, is_busy)),
        (Meaning::Busy, Some(true)) => is_at_work(condition).then_some(State::Progressing),
        (Meaning::Busy, Some(false)) if reason == "progressdeadlineexceeded" => Some(State::Failed),
        (Meaning::Busy, Some(false)) if is_trouble(reason) => Some(State::Degraded),
        (Meaning::Fault, Some(true)) if condition.key == "notready" => Some(shortfall(condition, is_busy)),
        (Meaning::Fault, Some(true)) => Some(State::Degraded),
        (Meaning::Failure, Some(true)) => Some(State::Failed),
        (Meaning::Pause, Some(true)) => Some(State::Suspended),
        _ => None,
    }
}

/// A goal that is not met is a fault, unless something says that it is only early.
fn shortfall(condition: &Condition<'_>, is_busy: bool) -> State {
    let severity = condition.field("severity");
    let is_early =
        condition.holds.is_none() || is_busy || severity == "Info" || is_under_way(&condition.reason);
    if is_early && severity != "Error" && !is_trouble(&condition.reason) {
        State::Progressing
    } else {
        State::Degraded
    }
}
