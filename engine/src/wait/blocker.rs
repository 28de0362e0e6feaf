//! An object that must itself change before a wait can end as ready, so that it alone is worth asking about.

use super::memory;
use crate::{
    health,
    k8s::{Cluster, Object, Store, kinds::JOB},
    model::State,
    proof::Entry,
    reader::{ClusterReading, ReadConfig, VersionCheck},
};

pub(super) struct Blocker {
    pub(super) check: VersionCheck,
    pub(super) outlook: Outlook,
}

/// How soon an object may be ready, from soonest to latest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Outlook {
    /// Its last pods are starting. That shows no change for many seconds, and then ends without warning.
    AnyMoment,
    /// It has pods that are yet to be created.
    Later,
    /// It has a known fault, such as a crash loop or a pod that cannot be scheduled.
    Stuck,
}

/// The blocker that will most likely be the last. `None` if only whole polls can follow what is awaited.
pub(super) fn find(reading: &ClusterReading, config: &ReadConfig) -> Option<Blocker> {
    let (cluster, nothing) = (Cluster::new(&reading.store), Store::default());
    let alone = Cluster::new(&nothing);
    let (mut job, mut latest) = (None, None::<(&Object, Outlook)>);
    for entry in memory::awaited(&reading.entries) {
        // A release that Helm is applying, or an object that is not there yet, may come and fail at any time.
        let object = entry.object(&cluster)?;
        let outlook = outlook(entry, object);
        // `failAfter` must see a break in the fault.
        if outlook == Outlook::Stuck && config.options.fail_after.is_some() {
            return None;
        }
        let blocks = || is_unready_by_itself(entry, object, &alone, config);
        if object.is(&JOB) {
            // A Job can fail for good, and its TTL can delete the outcome, so none is left out of sight.
            if job.replace((object, outlook)).is_some() || !blocks() {
                return None;
            }
        } else if latest.is_none_or(|(_, latest)| outlook > latest) && blocks() {
            latest = Some((object, outlook));
        }
    }
    let (object, outlook) = job.or(latest)?;
    Some(Blocker { check: VersionCheck::new(object, reading, config), outlook })
}

fn outlook(entry: &Entry, object: &Object) -> Outlook {
    let has_pods_to_create = object.workload().filter(|_| !object.is(&JOB)).is_some_and(|workload| {
        let status = &workload.status;
        // A controller leaves out a count that is zero.
        status.updated_replicas.unwrap_or(status.updated_number_scheduled) < workload.wanted()
    });
    match entry.finding.state {
        State::Degraded => Outlook::Stuck,
        _ if has_pods_to_create => Outlook::Later,
        _ => Outlook::AnyMoment,
    }
}

/// False if it waits for other objects, as a Service does for its endpoints, or for a hold to pass.
fn is_unready_by_itself(entry: &Entry, object: &Object, alone: &Cluster<'_>, config: &ReadConfig) -> bool {
    let own = health::judge(object, alone, &config.rules);
    // A workload takes its pods' reason. A custom resource with another reason may never write a status.
    let is_same_trouble = object.builtin.is_some() || own.reason == entry.finding.reason;
    matches!(own.state, State::Progressing | State::Degraded)
        && is_same_trouble
        && !object.meta.resource_version.is_empty()
}
