//! Replica counts, named as on a Deployment or a DaemonSet, and other counts of what is ready.

use serde_json::Value;

use crate::health::{
    Finding,
    custom::{
        bundled::Operator,
        document::{Document, text},
        vocabulary::{Words, fold},
    },
    progressing, ready,
};

const WANTED: Words = Words("desiredReplicas desiredNumberScheduled");
const READY: Words = Words(
    "readyReplicas availableReplicas updatedReadyReplicas updatedAvailableReplicas numberReady numberAvailable",
);
const DOWN: Words = Words("unavailableReplicas numberUnavailable");
const UPDATED: Words = Words("updatedReplicas upToDateReplicas updatedNumberScheduled");
/// What else operators count, as in `readyInstances` and `expectedNodes`.
const NOUNS: Words = Words("Instances Nodes Members Pods Shards");

/// Fewer are ready than are wanted, by two counts or by a fraction such as `2/3`. Enough of them prove nothing.
pub(super) fn shortage(document: &Document<'_>) -> Option<Finding> {
    let count = |path: String| document.at(&path)?.as_i64();
    let pairs = NOUNS.iter().filter_map(|noun| {
        let plain = noun.to_ascii_lowercase();
        let up = ["ready", "available", "healthy"].map(|how| format!("status.{how}{noun}"));
        let wanted =
            [format!("spec.{plain}"), format!("status.desired{noun}"), format!("status.expected{noun}")];
        Some((up.into_iter().filter_map(count).min()?, wanted.into_iter().find_map(count)?))
    });
    let fractions = document.status.as_object()?.iter().filter_map(|(key, value)| {
        let (up, wanted) = value.as_str()?.split_once('/')?;
        let fraction = up.parse::<i64>().ok().zip(wanted.parse().ok());
        fraction.filter(|_| Words("ready replicas").occur_in(&fold(key)))
    });
    let (up, wanted) = pairs.chain(fractions).find(|(up, wanted)| up < wanted)?;
    Some(progressing("PartsNotReady", format!("{up} of {wanted} parts are ready")))
}

pub(super) fn judge(document: &Document<'_>, operator: &Operator) -> Option<Finding> {
    if operator.ignores.contains(&"status.replicas") {
        return None;
    }
    let status = &document.status;
    let least = |keys: Words| keys.iter().filter_map(|key| status.get(key)?.as_i64()).min();
    let (up, updated, present) = (least(READY), least(UPDATED), least(Words("replicas")));
    let asked = least(WANTED).or(document.spec.get("replicas").and_then(Value::as_i64));
    // `replicas` alone serves the scale subresource, and says nothing of readiness.
    if up.is_none() && updated.is_none() {
        let down = least(DOWN).filter(|&down| down > 0)?;
        return Some(progressing("ReplicasNotReady", format!("{down} of its replicas are unavailable")));
    }
    // More than were asked for are present during a surge, and when `replicas` counts those of one shard.
    let wanted = asked.max(present)?;
    if let Some(updated) = updated.filter(|&updated| updated < wanted) {
        return Some(progressing("Updating", format!("{updated} of {wanted} replicas are updated")));
    }
    // Go leaves a zero out.
    let up = up.unwrap_or(0);
    if up < wanted {
        return Some(progressing("ReplicasNotReady", format!("{up} of {wanted} replicas are ready")));
    }
    let (current, next) = (text(status, "currentRevision"), text(status, "updateRevision"));
    if updated.is_none() && !current.is_empty() && !next.is_empty() && current != next {
        return Some(progressing("Updating", "no replica runs the new revision yet"));
    }
    // All zeros is also how a status starts out.
    let is_meant = wanted > 0 || document.spec.get("replicas").is_some();
    is_meant.then(|| ready("ReplicasReady", format!("{up} of {wanted} replicas are ready")))
}
