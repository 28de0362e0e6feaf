//! A plan against what is there, as ordered actions that any host can carry out without deciding anything.

mod actions;
mod aftermath;
mod decide;
mod existing;
mod failure;
mod model;
mod values;

use std::collections::BTreeSet;

use decide::Leave;
use existing::Existing;
pub use failure::HelmFailure;
pub use model::{
    Action, ActionKind, BlockReason, Blocked, Change, Diff, DiffOptions, ReleaseDiff, ValueChange, ValueDiff,
};

use crate::{API_VERSION, error::Result, helm::Installed, plan::Plan, spec::needs};

/// Compares `plan` with the releases that are installed in its namespaces.
pub fn diff(plan: &Plan, installed: &Installed, options: &DiffOptions) -> Result<Diff> {
    // A missing secret should stop an apply before its first action, and not halfway.
    for release in &plan.releases {
        for secret in &release.secret_values {
            options.secrets.get(secret).map_err(|error| error.at(format!("Release/{}", release.key())))?;
        }
    }
    let namespaces = plan.namespaces();
    let records = namespaces.iter().flat_map(|namespace| installed.in_namespace(namespace));
    let existing = records.map(|record| Existing::recorded(plan, record)).collect::<Result<_>>()?;
    compare(plan, existing, namespaces, options)
}

/// Compares `plan` with an `earlier` one, as if that were installed.
///
/// Plans hold no secret values, so only a secret's coming or going shows. A version that floats in both is
/// no change.
pub fn diff_plans(plan: &Plan, earlier: &Plan, options: &DiffOptions) -> Result<Diff> {
    let existing = earlier.releases.iter().map(|release| Existing::planned(earlier, release)).collect();
    let namespaces: BTreeSet<_> = plan.namespaces().into_iter().chain(earlier.namespaces()).collect();
    compare(plan, existing, namespaces.into_iter().collect(), options)
}

fn compare(
    plan: &Plan,
    mut existing: Vec<Existing>,
    namespaces: Vec<&str>,
    options: &DiffOptions,
) -> Result<Diff> {
    existing.sort_by_key(|existing| (existing.id.namespace, existing.id.name));
    let ids = plan.ids();
    let positions = |names: &[String], option: &str| -> Result<Vec<usize>> {
        names.iter().map(|name| needs::resolve(name, &ids).map_err(|error| error.at(option))).collect()
    };
    let (adopted, repaired) = (positions(&options.adopt, "adopt")?, positions(&options.repair, "repair")?);

    let mut releases = Vec::new();
    for (position, (release, id)) in plan.releases.iter().zip(&ids).enumerate() {
        let existing = existing.iter().find(|existing| existing.id == *id);
        let leave = Leave { adopt: adopted.contains(&position), repair: repaired.contains(&position) };
        releases.push(decide::planned(plan, release, existing, leave, options)?);
    }
    let unplanned = existing.iter().filter(|existing| !ids.contains(&existing.id));
    let others: Vec<_> =
        unplanned.map(|existing| decide::unplanned(plan, existing, options)).collect::<Result<_>>()?;

    let waves = actions::waves(plan, &releases, &others, &existing, &repaired, options.prune)?;
    let changed = releases.iter().any(|release| release.change != Change::Unchanged)
        || others.iter().any(|release| release.change == Change::Unexpected);
    releases.extend(others);
    Ok(Diff {
        api_version: API_VERSION.into(),
        kind: "Diff".into(),
        installation_id: plan.installation_id.clone(),
        plan_hash: plan.hash.clone(),
        changed,
        blocked: releases.iter().any(|release| release.blocked.is_some()),
        namespaces: namespaces.into_iter().map(String::from).collect(),
        releases,
        waves,
    })
}
