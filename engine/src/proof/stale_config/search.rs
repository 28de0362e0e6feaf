//! Compares what a workload's containers started with against what the current revision would give them.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    pods,
    timeline::{self, Start, Timeline},
};
use crate::{
    health::declared_suspension,
    helm::{
        Installed,
        configuration::Keys,
        consumer::{Consumer, Contents, Source},
        history::{ChangedSource, Doubt, Revision, StalePods},
        record::Record,
    },
    k8s::{Cluster, Object},
};

static NO_KEYS: Keys = Keys::new();

/// The keys that have changed, by their source.
type Changes = BTreeMap<Source, BTreeSet<String>>;

/// Asks for history only if the workload takes from its release, and for pods only if what it takes has changed.
pub(super) fn stale_pods(
    workload: &Object,
    record: &Record,
    installed: &Installed,
    cluster: &Cluster<'_>,
) -> Option<StalePods> {
    let is_first_install = record.revision == 1 && !timeline::predates(workload, record);
    if is_first_install || workload.workload().is_some_and(|it| it.wanted() == 0) {
        return None;
    }
    let configuration = record.configuration(declared_suspension)?;
    let consumers = configuration.template_of(workload)?.spec.consumers(workload.namespace());
    // An optional source may also be one that an upgrade has removed.
    let mut sources = consumers.iter().flat_map(Consumer::sources);
    if !sources.any(|(source, is_optional)| is_optional || configuration.sources.contains_key(source)) {
        return None;
    }
    if !installed.history.is_listed(record) && cluster.ask_for_history(&record.namespace, &record.name) {
        return None;
    }
    let mut revisions = installed.history.before(record);
    revisions.push(Revision { record, configuration });
    let mut search = Search { timeline: Timeline { revisions, workload }, sources: BTreeMap::new() };
    for (source, is_optional) in consumers.iter().flat_map(Consumer::sources) {
        search.track(source, is_optional, cluster);
    }

    let (last_change, has_gap) = (search.last_change(&consumers), search.may_have_changed_in_gap());
    if last_change.is_none() && !has_gap {
        return None;
    }
    if let Some(pods) = pods::of(workload, cluster) {
        return search.among(&pods, &consumers);
    }
    // A rollout at that change or after it has replaced the pods, as with a checksum annotation.
    let (at, changes) = last_change?;
    let is_replaced = (at..search.timeline.revisions.len()).any(|at| search.timeline.rolls_out(at));
    (!is_replaced).then(|| search.report(BTreeSet::new(), changes, Some(Doubt::PodsNotRead)))
}

struct Search<'a> {
    timeline: Timeline<'a>,
    sources: BTreeMap<&'a Source, Tracked<'a>>,
}

/// A source that the workload takes from, and that the release has or had.
struct Tracked<'a> {
    live: Option<&'a Object>,
    /// Its keys after each revision of the timeline.
    keys: Vec<&'a Keys>,
}

impl<'a> Search<'a> {
    fn track<'c: 'a>(&mut self, source: &'a Source, is_optional: bool, cluster: &Cluster<'c>) {
        let declared: Vec<_> =
            self.timeline.revisions.iter().map(|it| it.configuration.sources.get(source)).collect();
        let (Some(first), Some(current)) = (declared.iter().position(Option::is_some), declared.last())
        else {
            return;
        };
        let (kind, Source { namespace, name, .. }) = (source.kind(), source);
        let live = match current {
            // It is one of the release's objects, so it has been read unless it is skipped.
            Some(_) => match cluster.peek(kind.group(), kind.name, namespace, name) {
                Some(live) if live.meta.last_writes.times.is_some() => Some(live),
                _ => return,
            },
            None if is_optional && cluster.states_its_reads() => match cluster.get(kind, namespace, name) {
                Some(None) => None,
                // It was handed to another owner, or is not known to be gone.
                _ => return,
            },
            None => return,
        };
        // Before the release declared it, it was either absent or someone else's, with contents that are unknown.
        let was_absent =
            is_optional && live.is_none_or(|it| timeline::created(it) >= self.timeline.began(first));
        let mut unknown = declared.get(first).copied().flatten().unwrap_or(&NO_KEYS);
        if was_absent {
            unknown = &NO_KEYS;
        }
        let keys = declared.into_iter().map(|keys| keys.unwrap_or(unknown)).collect();
        self.sources.insert(source, Tracked { live, keys });
    }

    /// The contents of every source, each after the revision at the place that `at` gives for it.
    fn contents(&self, mut at: impl FnMut(&'a Source, &Tracked<'a>) -> usize) -> Contents<'a> {
        let mut contents = Contents::new();
        for (source, tracked) in &self.sources {
            contents.extend(tracked.keys.get(at(source, tracked)).map(|keys| (*source, *keys)));
        }
        contents
    }

    fn current(&self) -> Contents<'a> {
        self.contents(|_, tracked| tracked.keys.len() - 1)
    }

    /// The place of the last revision that changed anything that is taken, and what it changed.
    fn last_change(&self, consumers: &[Consumer<'_>]) -> Option<(usize, Changes)> {
        let current = self.current();
        for at in (1..self.timeline.revisions.len()).rev() {
            let (before, mut changes) = (self.contents(|_, _| at - 1), Changes::new());
            for (source, key) in consumers.iter().flat_map(|it| it.changed_keys(&before, &current)) {
                changes.entry(source).or_default().insert(key);
            }
            if !changes.is_empty() {
                return Some((at, changes));
            }
        }
        None
    }

    fn may_have_changed_in_gap(&self) -> bool {
        let workload_created = timeline::created(self.timeline.workload);
        let is_rewritten = |source: &Object| {
            timeline::last_helm_write(source) > timeline::created(source).min(workload_created)
        };
        (0..self.timeline.revisions.len()).any(|at| self.timeline.follows_gap(at))
            && self.sources.values().filter_map(|tracked| tracked.live).any(is_rewritten)
    }

    fn among(&self, pods: &[&Object], consumers: &[Consumer<'_>]) -> Option<StalePods> {
        let current = self.current();
        let (mut stale_pods, mut changes) = (BTreeSet::new(), Changes::new());
        let (mut doubtful_pods, mut doubtful_sources) = (BTreeSet::new(), Changes::new());
        for pod in pods {
            for consumer in consumers {
                let Some(start) = Start::of(pod, consumer.name()) else { continue };
                let started_with = self.contents(|source, tracked| {
                    let (at, is_doubtful) = self.timeline.in_effect_at(&start, tracked.live);
                    if is_doubtful && consumer.sources().any(|(own, _)| own == source) {
                        doubtful_pods.insert(pod.name());
                        doubtful_sources.entry(source.clone()).or_default();
                    }
                    at
                });
                for (source, key) in consumer.changed_keys(&started_with, &current) {
                    stale_pods.insert(pod.name());
                    changes.entry(source).or_default().insert(key);
                }
            }
        }
        if !stale_pods.is_empty() {
            return Some(self.report(stale_pods, changes, None));
        }
        (!doubtful_pods.is_empty())
            .then(|| self.report(doubtful_pods, doubtful_sources, Some(Doubt::HistoryGone)))
    }

    fn report(&self, pods: BTreeSet<&str>, changes: Changes, doubt: Option<Doubt>) -> StalePods {
        let changed = |(source, keys): (Source, BTreeSet<String>)| ChangedSource {
            kind: source.kind().name.into(),
            name: source.name.into(),
            keys: Vec::from_iter(keys),
        };
        StalePods {
            workload: super::full_name(self.timeline.workload).map(str::to_owned),
            pods: pods.into_iter().map(str::to_owned).collect(),
            sources: changes.into_iter().map(changed).collect(),
            doubt,
        }
    }
}
