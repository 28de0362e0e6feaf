//! The earlier revisions of releases, which tell what running pods were started with.

use std::{
    collections::BTreeMap,
    iter,
    sync::{Arc, OnceLock},
};

use serde::{Deserialize, Serialize};

use super::{configuration::Configuration, manifest, record::Record};
use crate::k8s::Text;

#[derive(Clone, Default)]
pub(crate) struct History {
    /// By namespace and name.
    releases: BTreeMap<(String, String), Revisions>,
}

#[derive(Clone, Default)]
struct Revisions {
    records: BTreeMap<u32, Earlier>,
    /// The number and uid of the revision that was current when these were listed.
    listed_at: Option<(u32, Text)>,
}

#[derive(Clone)]
struct Earlier {
    record: Record,
    /// All that is kept of its payload once that has been decoded.
    effect: OnceLock<Effect>,
}

/// What a revision did to the release's objects.
#[derive(Clone)]
enum Effect {
    Applied(Arc<Configuration>),
    StoppedByHook,
    Unreadable,
}

/// A revision, and the configuration that was in effect after it.
pub(crate) struct Revision<'a> {
    pub(crate) record: &'a Record,
    pub(crate) configuration: &'a Configuration,
}

/// Pods of one workload that run on earlier contents, or may. A snapshot keeps this in place of any history.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct StalePods {
    /// The workload's group, kind, namespace and name.
    pub(crate) workload: [String; 4],
    pub(crate) pods: Vec<String>,
    pub(crate) sources: Vec<ChangedSource>,
    /// Why it is not certain.
    pub(crate) doubt: Option<Doubt>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ChangedSource {
    pub(crate) kind: String,
    pub(crate) name: String,
    /// Empty if it is not known which.
    pub(crate) keys: Vec<String>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Doubt {
    HistoryGone,
    PodsNotRead,
}

fn release_of(record: &Record) -> (String, String) {
    (record.namespace.clone(), record.name.clone())
}

impl History {
    pub(super) fn insert(&mut self, record: Record) {
        let revisions = self.releases.entry(release_of(&record)).or_default();
        revisions.records.insert(record.revision, Earlier { record, effect: OnceLock::new() });
    }

    /// The newest record of a release, whatever its status.
    pub(crate) fn newest(&self, namespace: &str, name: &str) -> Option<&Record> {
        let revisions = self.releases.get(&(namespace.to_owned(), name.to_owned()))?;
        revisions.records.values().next_back().map(|earlier| &earlier.record)
    }

    /// Whether the revisions before `current` have been listed. They do not change while it stays current.
    pub(crate) fn is_listed(&self, current: &Record) -> bool {
        let listed_at = self.releases.get(&release_of(current)).and_then(|it| it.listed_at.as_ref());
        listed_at.is_some_and(|(revision, uid)| *revision == current.revision && uid == current.uid())
    }

    /// Takes a new list of the revisions before `current`, and keeps what has been decoded of them.
    pub(crate) fn update(&mut self, current: &Record, mut listed: Self) {
        let mut revisions = listed.releases.remove(&release_of(current)).unwrap_or_default();
        for (number, known) in self.releases.remove(&release_of(current)).unwrap_or_default().records {
            if let Some(new) = revisions.records.get_mut(&number)
                && new.record.uid() == known.record.uid()
            {
                new.effect = known.effect;
            }
        }
        revisions.listed_at = Some((current.revision, current.uid().into()));
        self.releases.insert(release_of(current), revisions);
    }

    /// The chart that first had the release hash of `current`, if that has another. Stamps survive an upgrade by hand.
    pub(crate) fn replaced_chart(&self, current: &Record, prefix: &str) -> Option<String> {
        let contents = current.contents().ok()??;
        if contents.replaced_chart.is_some() {
            return contents.replaced_chart.clone();
        }
        let hash_of = |record: &Record| record.stamps(prefix).ok()?.release_hash;
        let hash = Some(hash_of(current)?);
        let earlier = self.releases.get(&release_of(current))?.records.range(..current.revision);
        let first = earlier.map(|(_, it)| &it.record).find(|record| hash_of(record) == hash)?;
        Some(first.contents().ok()??.chart_name.clone()).filter(|name| *name != contents.chart_name)
    }

    /// The revision that `current` is a rollback to. If that is a rollback too, it is followed back as far as `least`.
    pub(crate) fn restored(&self, current: &Record, least: u32) -> Option<u32> {
        let target =
            |record: &Record| record.contents().ok()??.rollback_to.filter(|it| *it < record.revision);
        let known = self.releases.get(&release_of(current));
        let further =
            |restored: &u32| target(&known?.records.get(restored).filter(|_| *restored > least)?.record);
        iter::successors(target(current), further).last()
    }

    /// The revisions before `current`, oldest first. Those that are gone or cannot be read are left out.
    pub(crate) fn before(&self, current: &Record) -> Vec<Revision<'_>> {
        let mut revisions = Vec::<Revision<'_>>::new();
        let Some(known) = self.releases.get(&release_of(current)) else { return revisions };
        for (number, Earlier { record, effect }) in known.records.range(..current.revision) {
            let previous = revisions.last().filter(|previous| previous.record.revision + 1 == *number);
            let configuration = match (effect.get_or_init(|| Effect::of(record)), previous) {
                (Effect::Applied(configuration), _) => &**configuration,
                (Effect::StoppedByHook, Some(previous)) => previous.configuration,
                _ => continue,
            };
            revisions.push(Revision { record, configuration });
        }
        revisions
    }
}

impl Effect {
    fn of(record: &Record) -> Self {
        let Some(Ok(contents)) = record.contents.as_ref().map(|lazy| record.decode(lazy)) else {
            return Self::Unreadable;
        };
        if record.status != "deployed" && contents.has_unfinished_first_hook() {
            return Self::StoppedByHook;
        }
        let namespace = contents.target_namespace.as_ref().unwrap_or(&record.namespace);
        match manifest::objects(&contents.manifest, |_| None) {
            Ok(objects) => Self::Applied(Arc::new(Configuration::of(&objects, namespace))),
            Err(_) => Self::Unreadable,
        }
    }
}
