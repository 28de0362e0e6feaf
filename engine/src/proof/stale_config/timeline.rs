//! Which revision's contents a container started with. Helm's own clock is not used: it may be minutes off.

use std::cmp::Ordering;

use crate::{
    helm::{history::Revision, record::Record},
    k8s::{ContainerStatus, Generation, Object, Pod},
};

/// A time that the cluster wrote, in whole Unix seconds.
pub(super) fn seconds(time: &str) -> Option<i64> {
    time.parse::<jiff::Timestamp>().ok().map(jiff::Timestamp::as_second)
}

pub(super) fn created(object: &Object) -> Option<i64> {
    seconds(&object.meta.creation_timestamp)
}

/// Whether a revision found the workload already there, as an install does one that an uninstall has kept.
pub(super) fn predates(workload: &Object, record: &Record) -> bool {
    created(workload).zip(seconds(&record.created)).is_some_and(|(made, began)| made < began)
}

/// When Helm last set a field of the object. With Helm 3, a write that only removes fields leaves it as it was.
pub(super) fn last_helm_write(object: &Object) -> Option<i64> {
    seconds(&object.meta.last_writes.times.as_ref()?.helm)
}

/// etcd numbers all its writes in one sequence. The API does not promise that, so this only settles ties.
fn write_number(resource_version: &str) -> Option<u64> {
    resource_version.parse().ok()
}

/// The start of a container's present run, or of an init container's only one.
pub(super) struct Start<'a> {
    pod: &'a Object,
    time: i64,
    is_first_run: bool,
}

impl<'a> Start<'a> {
    /// `None` for a container that waits, since it will start on the present contents.
    pub(super) fn of(pod: &'a Object, container: &str) -> Option<Self> {
        let view = pod.pod()?;
        let status = view.container_statuses().find(|status| status.name == container)?;
        let is_first_run = status.restart_count == 0;
        let mut time = seconds(started_at(view, status)?).or(created(pod))?;
        // `startedAt` is on the node's clock. The API server's own times bound it on both sides.
        let reported = pod.meta.last_writes.times.as_ref().and_then(|writes| seconds(&writes.status));
        if let (true, Some(reported)) = (is_first_run, reported) {
            time = time.min(reported);
        }
        Some(Self { pod, time: time.max(created(pod)?), is_first_run })
    }

    /// Whether the pod has not changed since before the write with this number.
    fn is_settled_before(&self, write: Option<u64>) -> bool {
        write_number(&self.pod.meta.resource_version).zip(write).is_some_and(|(own, other)| own < other)
    }
}

fn started_at<'a>(pod: &Pod, status: &'a ContainerStatus) -> Option<&'a str> {
    if let Some(running) = &status.state.running {
        return Some(&running.started_at);
    }
    // Any other container that has exited is about to start again.
    let runs_once = pod.spec.init_containers.iter().any(|it| it.name == status.name && !it.is_sidecar());
    status.state.terminated.as_ref().filter(|_| runs_once).map(|ended| ended.started_at.as_str())
}

/// The known revisions of a workload's release, oldest first and ending in the current one.
pub(super) struct Timeline<'a> {
    pub(super) revisions: Vec<Revision<'a>>,
    pub(super) workload: &'a Object,
}

impl Timeline<'_> {
    /// The place of the revision whose contents of `source` a container started with, and whether it may rather
    /// have been one that is gone. `source` is the live object, if there is one.
    pub(super) fn in_effect_at(&self, start: &Start<'_>, source: Option<&Object>) -> (usize, bool) {
        let last_before = (0..self.revisions.len()).rfind(|at| !self.precedes(start, *at, source));
        let next = last_before.map_or(0, |at| at + 1);
        if !self.follows_gap(next) {
            return (last_before.unwrap_or(0), false);
        }
        let is_written_since =
            source.is_some_and(|source| match last_helm_write(source).cmp(&Some(start.time)) {
                Ordering::Equal => start.is_settled_before(write_number(&source.meta.resource_version)),
                order => order.is_gt(),
            });
        if is_written_since { (last_before.unwrap_or(0), true) } else { (next, false) }
    }

    /// Whether the revision before the one at this place is unknown.
    pub(super) fn follows_gap(&self, at: usize) -> bool {
        let previous = self.previous(at).map_or(0, |previous| previous.record.revision);
        self.revisions.get(at).is_some_and(|Revision { record, .. }| {
            record.revision != previous + 1 || (record.revision == 1 && predates(self.workload, record))
        })
    }

    /// When Helm created the record at this place, which it does before it touches any object.
    pub(super) fn began(&self, at: usize) -> Option<i64> {
        seconds(&self.revisions.get(at)?.record.created)
    }

    /// Whether the revision at this place gave the workload another pod template, and so new pods.
    pub(super) fn rolls_out(&self, at: usize) -> bool {
        let digest = |revision: &Revision<'_>| {
            revision.configuration.template_of(self.workload).map(|template| template.digest.clone())
        };
        self.previous(at).zip(self.revisions.get(at)).is_some_and(|(old, new)| digest(old) != digest(new))
    }

    fn previous(&self, at: usize) -> Option<&Revision<'_>> {
        self.revisions.get(at.checked_sub(1)?)
    }

    /// Whether a container started before the revision at this place wrote `source`.
    fn precedes(&self, start: &Start<'_>, at: usize, source: Option<&Object>) -> bool {
        let Some(began) = self.began(at) else { return false };
        // A hook may have run for minutes in between, so the object's own time is better, while it is this revision's.
        let is_own = |time: &i64| *time >= began && self.began(at + 1).is_none_or(|next| *time < next);
        let written = source.and_then(last_helm_write).filter(is_own).unwrap_or(began);
        if start.time != written {
            return start.time < written;
        }

        // Both fell in one second, so what made the pod has to tell.
        if start.is_first_run {
            let pod_created = created(start.pod).unwrap_or(written);
            if pod_created < written {
                return true;
            }
            if self.rolls_out(at) {
                return false;
            }
            let came_with_workload = self.workload.meta.generation == Some(Generation(1))
                && created(self.workload).is_some_and(|created| pod_created <= created + 1);
            // A workload that was made in this very second is this revision's, unless the one before was as late.
            let made = created(self.workload).unwrap_or(began);
            let previous_began = at.checked_sub(1).and_then(|previous| self.began(previous));
            if came_with_workload
                && previous_began.is_some_and(|previous| made < began || made <= previous + 1)
            {
                return true;
            }
        }
        // Each of these was last written no earlier than the change: Helm supersedes a record when the next is done.
        let superseded = self.previous(at).filter(|previous| previous.record.status == "superseded");
        let records =
            superseded.into_iter().chain(self.revisions.get(at)).map(|it| it.record.resource_version());
        let versions = records.chain(source.map(|source| source.meta.resource_version.as_str()));
        start.is_settled_before(versions.filter_map(write_number).min())
    }
}
