//! Drift on its own, without health: the result of the operation `drift`.

use super::{Entry, Expectation, ExpectedRelease, prepare, saved_entries, wrong_cluster};
use crate::{
    helm::Installed,
    model::{
        Drift, Error, ErrorCode, FieldChange, FieldDrift, Issue, IssueCode, ResourceDrift, Result, State,
    },
    plan::Plan,
    spec::CrdMode,
};

/// Compares the objects of releases or of a manifest with what a host has already read.
///
/// `observation` is as for [`evaluate`](crate::evaluate()). Its objects need their `managedFields`.
pub fn drift(expectation: &Expectation, observation: &[u8]) -> Result<Drift> {
    let (expectation, rules, observation) = prepare(&expectation.for_drift()?, observation)?;
    if observation.is_summary() {
        return Err(Error::input("the summary form holds no objects to compare"));
    }
    if let Some(error) = observation.cluster_uid().and_then(|uid| wrong_cluster(&expectation, &uid)) {
        return Err(error);
    }
    Ok(report(
        &expectation,
        &saved_entries(&expectation, &rules, &observation.store, &observation.installed)?,
    ))
}

impl Expectation {
    /// Only what has a manifest. A release is compared with its own, whichever plan that came from.
    pub(crate) fn for_drift(&self) -> Result<Self> {
        if !self.has_manifests() {
            let error = Error::new(ErrorCode::InvalidExpectation, "there is no manifest to compare with");
            return Err(error.help("name a release such as `release/web`, a spec or a manifest"));
        }
        Ok(self.without_health())
    }

    /// What to compare for a diff: the plan's releases that Helm has applied in full.
    pub(crate) fn of_deployed(plan: &Plan, installed: &Installed) -> Self {
        let mut expectation = Self::from_plan(plan).without_health();
        expectation.releases.retain(|release| {
            let record = installed.get(release.namespace.as_deref().unwrap_or_default(), &release.name);
            record.is_some_and(|record| record.status == "deployed")
        });
        Self { partial: true, ..expectation }
    }

    fn without_health(&self) -> Self {
        let by_name = |release: &ExpectedRelease| ExpectedRelease {
            name: release.name.clone(),
            namespace: release.namespace.clone(),
            unstamped: true,
            crds: Some(CrdMode::Skip),
            ..ExpectedRelease::default()
        };
        // An exception for a check that is left out here would read as a typo.
        let left_out =
            self.workloads.iter().map(|it| &it.name).chain(self.app_config.iter().map(|it| &it.name));
        let left_out: Vec<_> = left_out.collect();
        let mut named = self.overrides.iter().chain(self.allow.iter().filter_map(|it| it.resource.as_ref()));
        Self {
            partial: self.partial || named.any(|it| left_out.contains(&&it.name)),
            releases: self.releases.iter().map(by_name).collect(),
            allow_unexpected: true,
            workloads: Vec::new(),
            deleted_objects: Vec::new(),
            rules: Vec::new(),
            bootstrap_markers: Vec::new(),
            smoke_checks: Vec::new(),
            backup_prerequisites: Vec::new(),
            app_config: Vec::new(),
            ..self.clone()
        }
    }
}

pub(crate) fn report(expectation: &Expectation, entries: &[Entry]) -> Drift {
    let (mut resources, mut warnings) = (Vec::new(), Vec::new());
    let mut unapplied = Vec::new();
    for entry in entries.iter().filter(|entry| !entry.exceptions.skip) {
        let mut not_compared = |why: &str, remediation: &str| {
            warnings.push(Issue {
                code: IssueCode::Drift,
                resource: Some(entry.key.clone()),
                message: format!("it was not compared, since {why}"),
                remediation: remediation.into(),
            });
        };
        if entry.release.as_ref().is_some_and(|release| unapplied.contains(&release)) {
            continue;
        }
        if entry.checks.iter().any(|check| check.name == "status" && !check.passed) {
            not_compared("Helm has not applied all of its revision", "see why with `rollproof status`");
            unapplied.push(&entry.key);
        } else if matches!(entry.finding.reason.as_str(), "NotRead" | "RecordNotRead") {
            not_compared("it was not read", "include it in the observation");
        } else if entry.finding.state == State::Missing && entry.finding.reason != "JobOutcomeUnknown" {
            resources.push(removed(entry));
        } else {
            resources.extend(entry.drift.clone());
        }
    }
    warnings.extend(super::unmatched::warnings(expectation, entries));
    Drift { drifted: resources.iter().any(ResourceDrift::has_drifted), resources, warnings }
}

fn removed(entry: &Entry) -> ResourceDrift {
    let warning = entry.allows(IssueCode::Drift);
    let whole =
        FieldDrift { path: ".".into(), change: FieldChange::Removed, manager: None, time: None, warning };
    let remediation = entry.issues().into_iter().next().map(|issue| issue.remediation);
    ResourceDrift {
        key: entry.key.clone(),
        release: entry.release.clone(),
        fields: vec![whole],
        remediation: remediation.filter(|_| !warning),
        replace: None,
    }
}
