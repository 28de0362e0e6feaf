//! Decides what is to happen to each release.

use super::{
    Action, BlockReason, Blocked, Change, DiffOptions, Preview, ReleaseDiff, ValueChange, ValueDiff, actions,
    adopt_all, existing::Existing, values,
};
use crate::{
    helm::stamps::{LABELS, SECRETS_LABEL},
    k8s::printable,
    model::{Result, quote},
    plan::{Plan, PlannedRelease, is_version},
    spec::StampMode,
};

/// A release of the plan that does not exist yet.
pub(super) fn create(plan: &Plan, release: &PlannedRelease, options: &DiffOptions) -> Result<ReleaseDiff> {
    Ok(ReleaseDiff {
        name: release.name.clone(),
        namespace: release.namespace.clone(),
        change: Change::Create,
        reasons: vec!["it is not installed".into()],
        revision: None,
        owner: None,
        values: values::compare(release, &plan.values_prefix, None, options)?,
        drift: Vec::new(),
        preview: Preview::default(),
        blocked: absent_chart(release),
    })
}

/// A release of the plan that is not to be touched, whatever it is like.
pub(super) fn left_alone(release: &PlannedRelease, existing: Option<&Existing>, why: &str) -> ReleaseDiff {
    ReleaseDiff {
        name: release.name.clone(),
        namespace: release.namespace.clone(),
        change: Change::Unchanged,
        reasons: vec![format!("it was not compared, since {why}")],
        revision: existing.and_then(|it| it.record).map(|record| record.revision),
        owner: existing.and_then(Existing::owner).map(printable),
        values: Vec::new(),
        drift: Vec::new(),
        preview: Preview::default(),
        blocked: None,
    }
}

/// A release that exists and that the plan lacks.
pub(super) fn unplanned(plan: &Plan, existing: &Existing) -> ReleaseDiff {
    let problem = existing.warning.as_ref().map(|warning| warning.message.clone());
    let (change, reason) = match existing.owner() {
        Some(owner) if owner != plan.installation_id => (Change::Foreign, Some(describe_owner(existing))),
        None => (Change::Foreign, problem.is_none().then(|| describe_owner(existing))),
        Some(_) if problem.is_none() && existing.record.is_some_and(|record| !record.is_installed()) => {
            (Change::Unexpected, Some("a prune has uninstalled it, and did not see its objects go".into()))
        }
        Some(_) => (Change::Unexpected, Some("this installation owns it, and the plan lacks it".into())),
    };
    of_existing(existing, change, reason.into_iter().chain(problem).collect())
}

/// A release of the plan, and the existing one of the same name.
pub(super) struct Comparison<'a> {
    pub(super) plan: &'a Plan,
    pub(super) release: &'a PlannedRelease,
    pub(super) existing: &'a Existing<'a>,
    /// Whether the option `adopt` names the release.
    pub(super) adopt: bool,
    /// Whether the option `repair` names the release.
    pub(super) repair: bool,
}

impl Comparison<'_> {
    pub(super) fn decide(&self, options: &DiffOptions) -> Result<(ReleaseDiff, Action)> {
        let Self { plan, release, existing, .. } = *self;
        let values = values::compare(release, &plan.values_prefix, Some(existing), options)?;
        let reasons = self.reasons_to_upgrade(&values)?;
        let differences = if options.adopt_all { self.differences(&reasons)? } else { None };
        if differences.as_ref().is_some_and(Vec::is_empty) && other_target_namespace(existing).is_none() {
            let diff = of_existing(existing, Change::Unchanged, vec![adopt_all::reason(release)]);
            let action = actions::action(&diff)?;
            return Ok((ReleaseDiff { change: Change::Update, ..diff }, action));
        }
        let diff = if reasons.is_empty() {
            of_existing(existing, Change::Unchanged, Vec::from_iter(self.caveat()))
        } else {
            let foreign = self.ownership(options.take_over, &values).map(|blocked| match &differences {
                Some(differences) => adopt_all::refused(blocked, differences),
                None => blocked,
            });
            let change = if foreign.is_some() { Change::Foreign } else { Change::Update };
            let blocked =
                other_target_namespace(existing).or(foreign).or(pending(existing)).or(absent_chart(release));
            ReleaseDiff { values, blocked, ..of_existing(existing, change, reasons) }
        };
        let mut action = actions::action(&diff)?;
        if diff.change == Change::Update {
            (action.stale_labels, action.repair) = (self.stale_labels(), self.repair);
        }
        Ok((diff, action))
    }

    /// How a release that `adoptAll` could take differs from the plan, but for its lack of stamps.
    fn differences(&self, reasons: &[String]) -> Result<Option<Vec<String>>> {
        let Self { release, existing, .. } = *self;
        if existing.owner().is_some() || release.stamp == StampMode::None || self.adopt {
            return Ok(None);
        }
        let mut differences: Vec<_> =
            reasons.iter().filter(|it| **it != describe_owner(existing)).cloned().collect();
        if differences.is_empty() {
            differences.extend(adopt_all::doubt_about_chart(release, existing)?.map(String::from));
        }
        Ok(Some(differences))
    }

    fn is_owned(&self) -> bool {
        self.existing.owner() == Some(&self.plan.installation_id)
    }

    /// Stamps can add a reason, but a matching stamp never hides a difference.
    fn reasons_to_upgrade(&self, values: &[ValueDiff]) -> Result<Vec<String>> {
        let Self { plan, release, existing, .. } = *self;
        let mut reasons = Vec::new();
        if let (Some(old), Some(new)) = (existing.chart_name, &release.chart_name)
            && old != new
        {
            let (old, new) = (quote(old), quote(new));
            if !release.is_chart_name_guessed() || existing.record.is_none() {
                reasons.push(format!("the chart changes from {old} to {new}"));
            } else if existing.has_replaced_chart
                || existing.stamps.release_hash.as_ref() != Some(&release.hash)
            {
                reasons.push(format!("its chart is {old}, and the planned one's address says {new}"));
            }
        }
        if let (Some(old), Some(new)) = (existing.chart_version, &release.pinned_version)
            && !is_version(new, old)
        {
            reasons.push(format!("the chart's version changes from {} to {}", quote(old), quote(new)));
        }
        reasons.extend(match values.len() {
            0 => values::compare_digests(release, &plan.values_prefix, existing)?.map(String::from),
            1 => Some("1 value differs".into()),
            count => Some(format!("{count} values differ")),
        });
        if reasons.is_empty() {
            reasons.extend(self.hash_mismatch().map(String::from));
        }
        if let Some(record) = existing.record {
            if record.status != "deployed" {
                reasons.push(format!("revision {} is {}", record.revision, quote(&record.status)));
            }
            if release.floats && release.chart_path.is_none() {
                reasons.push(
                    "its chart's version floats, so only Helm can tell whether there is a newer one".into(),
                );
            }
            if release.check_chart_was_read().is_err() {
                reasons.push("its chart was not read".into());
            }
        }
        match (release.stamp, self.is_owned()) {
            (StampMode::None, true) => reasons.push("its stamps are to go".into()),
            (StampMode::None, false) | (_, true) => {}
            (_, false) => reasons.push(describe_owner(existing)),
        }
        if self.repair {
            reasons.push("its objects are to be repaired".into());
        }
        Ok(reasons)
    }

    /// Finds a change that neither the chart's name and version nor the stored values show.
    fn hash_mismatch(&self) -> Option<&'static str> {
        let Self { plan, release, existing, .. } = *self;
        let is_stamped = release.stamp != StampMode::None && self.is_owned();
        let stamped_hash = existing.stamps.release_hash.as_ref().filter(|_| is_stamped);
        match existing.earlier_plan.map(|earlier| &earlier.hash).or(stamped_hash) {
            Some(hash) if *hash == release.hash => None,
            Some(_) if release.chart_path.is_some() => {
                Some("its hash differs, most likely by the chart's files")
            }
            Some(_) => Some("its hash differs, most likely by where the chart comes from"),
            None if is_stamped && existing.stamps.plan_hash.as_ref() != Some(&plan.hash) => {
                Some("another plan installed it, and stamped no release hash")
            }
            None => None,
        }
    }

    /// Only a stamped hash tells two charts of the same name and version apart.
    fn caveat(&self) -> Option<String> {
        let counts_by_content = self.release.chart_path.is_some() || self.release.chart.contains('@');
        (counts_by_content && self.release.stamp == StampMode::None && self.existing.record.is_some())
            .then(|| "as far as can be told: with no stamps, a change inside its chart goes unseen".into())
    }

    /// Blocks the upgrade of a release that the installation does not own, unless the caller adopts it.
    fn ownership(&self, take_over: bool, values: &[ValueDiff]) -> Option<Blocked> {
        let Self { plan, release, existing, .. } = *self;
        let name = plan.name_of(release.id());
        let dropped: Vec<_> = values.iter().filter(|value| value.change == ValueChange::Removed).collect();
        let (reason, flags, options): (_, _, &[&str]) = match existing.owner() {
            Some(_) if self.is_owned() || (self.adopt && take_over) => return None,
            Some(_) => (
                BlockReason::OtherInstallation,
                format!("--adopt {name} --take-over"),
                &["adopt", "takeOver"],
            ),
            None if self.adopt => return None,
            // The spec asks for no stamps, but values that the spec lacks may be another tool's.
            None if release.stamp == StampMode::None && dropped.is_empty() => return None,
            None => (BlockReason::Unstamped, format!("--adopt {name}"), &["adopt"]),
        };
        let shown: Vec<_> = dropped.iter().take(5).map(|value| quote(&value.path)).collect();
        let loss = match dropped.len() - shown.len() {
            _ if dropped.is_empty() => String::new(),
            0 => format!(", which drops its values at {}", shown.join(", ")),
            more => format!(", which drops its values at {} and {more} more paths", shown.join(", ")),
        };
        Some(Blocked {
            reason,
            message: format!("the release {} exists, and {}", quote(&release.name), describe_owner(existing)),
            help: format!("`{flags}` takes it{loss}"),
            options: options.iter().map(|&option| option.into()).collect(),
        })
    }

    /// Helm keeps the labels when the stamps move into values. To a reader with another prefix they would
    /// still name the old owner, whose next prune would uninstall the release.
    fn stale_labels(&self) -> Vec<String> {
        let mut labels = Vec::new();
        if self.release.stamp != StampMode::Labels && self.existing.owner().is_some() {
            labels.extend(LABELS.map(String::from));
        }
        if self.existing.stamps.secrets.is_some() && !self.release.labels.contains_key(SECRETS_LABEL) {
            labels.push(SECRETS_LABEL.into());
        }
        labels
    }
}

fn of_existing(existing: &Existing, change: Change, reasons: Vec<String>) -> ReleaseDiff {
    ReleaseDiff {
        name: printable(existing.id.name),
        namespace: printable(existing.id.namespace),
        change,
        reasons,
        revision: existing.record.map(|record| record.revision),
        owner: existing.owner().map(printable),
        values: Vec::new(),
        drift: Vec::new(),
        preview: Preview::default(),
        blocked: None,
    }
}

fn describe_owner(existing: &Existing) -> String {
    match existing.owner() {
        Some(owner) => format!("it belongs to the installation {}", quote(owner)),
        None => "it has no stamps".into(),
    }
}

fn absent_chart(release: &PlannedRelease) -> Option<Blocked> {
    let error = release.check_chart_was_read().err()?;
    let help = error.help.unwrap_or_default();
    Some(Blocked { reason: BlockReason::AbsentChart, message: error.message, help, options: Vec::new() })
}

/// Helm would create or delete objects beside the record, where others of the same names may be.
pub(super) fn other_target_namespace(existing: &Existing) -> Option<Blocked> {
    let record = existing.record.filter(|record| record.targets_other_namespace())?;
    let [name, stored_in, target] = [&record.name, &record.namespace, record.target_namespace()].map(quote);
    Some(Blocked {
        reason: BlockReason::TargetNamespace,
        message: format!("the release {name} is stored in {stored_in}, and its objects are in {target}"),
        help: "Helm's command line cannot change such a release, so use the tool that installed it, such as Flux"
            .into(),
        options: Vec::new(),
    })
}

/// Helm refuses to upgrade a pending release, and its record does not say whether Helm is still running.
fn pending(existing: &Existing) -> Option<Blocked> {
    let (name, namespace, record) = (existing.id.name, existing.id.namespace, existing.record?);
    let remedy = match record.status.as_str() {
        "pending-install" | "uninstalling" => {
            format!("remove it with `helm uninstall {name} -n {namespace}`")
        }
        "pending-upgrade" | "pending-rollback" => format!(
            "find the last good revision with `helm history {name} -n {namespace}`, \
             return to it with `helm rollback {name} REVISION -n {namespace}`"
        ),
        _ => return None,
    };
    let or_recover = if record.is_pending() { "; or apply with `--recover`" } else { "" };
    let state = format!("revision {} of the release {} is `{}`", record.revision, quote(name), record.status);
    Some(Blocked {
        reason: BlockReason::Pending,
        message: format!("{state}: Helm is still at work on it, or was killed"),
        help: format!("if no Helm is running, {remedy}, and apply again{or_recover}"),
        options: Vec::from_iter(record.is_pending().then(|| "recover".into())),
    })
}
