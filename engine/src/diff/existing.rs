//! The other side of a diff: a release as Helm recorded it, or as an earlier plan had it.

use serde_json::Value;

use crate::{
    helm::{stamps::Stamps, values},
    plan::{Plan, PlannedRelease},
    spec::{StampMode, needs::Id},
};

pub(super) struct Existing<'a> {
    pub(super) id: Id<'a>,
    pub(super) stamps: Stamps,
    pub(super) chart_name: Option<&'a str>,
    pub(super) chart_version: Option<&'a str>,
    pub(super) config: Value,
    pub(super) source: Source<'a>,
}

pub(super) enum Source<'a> {
    Record(Recorded<'a>),
    Plan(&'a PlannedRelease),
}

/// What only a cluster can tell.
pub(super) struct Recorded<'a> {
    pub(super) revision: u64,
    pub(super) status: &'a str,
    /// The kinds among its objects whose deletion takes data with it.
    pub(super) data_kinds: Vec<&'a str>,
}

impl<'a> Source<'a> {
    pub(super) fn planned(&self) -> Option<&'a PlannedRelease> {
        if let Self::Plan(release) = self { Some(release) } else { None }
    }

    pub(super) fn recorded(&self) -> Option<&Recorded<'a>> {
        if let Self::Record(record) = self { Some(record) } else { None }
    }
}

impl<'a> Existing<'a> {
    pub(super) fn planned(plan: &Plan, release: &'a PlannedRelease) -> Self {
        Self {
            id: release.id(),
            stamps: if release.stamp == StampMode::None { Stamps::default() } else { plan.stamps(release) },
            chart_name: release.chart_name.as_deref(),
            chart_version: release.pinned_version.as_deref().or(release.version.as_deref()),
            config: values::without_stamps(&release.values, &plan.values_prefix),
            source: Source::Plan(release),
        }
    }

    pub(super) fn owner(&self) -> Option<&str> {
        self.stamps.installation_id.as_deref()
    }

    /// Whether a string of its `config` may be a secret value that `release` no longer names as one.
    /// `stays` says whether the plan has a value at the same path.
    pub(super) fn may_hide_secret(&self, release: &PlannedRelease, stays: bool) -> bool {
        match (&self.source, &self.stamps.secrets) {
            (Source::Plan(_), _) => false,
            (Source::Record(_), Some(_)) => self.stamps.secrets != release.secrets_mark(),
            (Source::Record(_), None) => self.owner().is_none() && !stays,
        }
    }
}
