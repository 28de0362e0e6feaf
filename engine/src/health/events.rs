//! Troubles that only events tell of.

use super::{Finding, degraded, token};
use crate::object::{Cluster, Event, Object};

/// The newest event that `is_trouble`, unless an event with one of the `cures` as its reason came after it.
///
/// Events outlive their trouble by an hour, so callers ask only about an object that is still stuck.
pub(super) fn uncured<'a>(
    object: &Object,
    cluster: &Cluster<'a>,
    is_trouble: impl Fn(&Event) -> bool,
    cures: &[&str],
) -> Option<&'a Event> {
    let mut since_cure =
        cluster.events(object).into_iter().take_while(|event| !cures.contains(&event.reason.as_str()));
    since_cure.find(|event| is_trouble(event))
}

pub(super) fn fault(event: &Event, message: &'static str) -> Finding {
    degraded(token(&event.reason, "Warning"), message).quoting(&event.message)
}

/// A StatefulSet, DaemonSet or Job has no condition for a pod that quota or admission refuses.
pub(super) fn refused_pod(object: &Object, cluster: &Cluster<'_>) -> Option<Finding> {
    let event = uncured(object, cluster, |event| event.reason == "FailedCreate", &["SuccessfulCreate"])?;
    Some(fault(event, "it cannot create a pod"))
}
