//! Putting actions in order, and carrying them out.

use std::collections::BTreeMap;

use super::{Action, ActionKind, Change, Diff, ReleaseDiff, existing::Existing};
use crate::{
    error::{Error, Problem, Result, quote},
    helm::stamps::{LABELS, SECRETS_LABEL},
    plan::{HelmCommand, Plan, PlannedRelease, SecretContents, operand},
    spec::{StampMode, names, needs},
};

/// `planned` are the diffs of the plan's releases, `others` the rest, and `repaired` positions in the plan.
pub(super) fn waves(
    plan: &Plan,
    planned: &[ReleaseDiff],
    others: &[ReleaseDiff],
    existing: &[Existing],
    repaired: &[usize],
    prune: bool,
) -> Result<Vec<Vec<Action>>> {
    let mut waves = BTreeMap::<usize, Vec<Action>>::new();
    let releases = plan.releases.iter().zip(planned).zip(needs::waves(&plan.needs()?));
    for (position, ((release, diff), wave)) in releases.enumerate() {
        let wave = wave.ok_or_else(|| Error::input("the plan's `needs` has a cycle"))?;
        let upgraded =
            existing.iter().find(|existing| existing.id == release.id() && diff.change == Change::Update);
        let stale_labels = upgraded.map(|existing| stale_labels(release, existing)).unwrap_or_default();
        let repair = upgraded.is_some() && repaired.contains(&position);
        waves.entry(wave).or_default().push(Action { stale_labels, repair, ..action(diff)? });
    }
    for diff in others.iter().filter(|diff| prune && diff.change == Change::Unexpected) {
        waves.entry(usize::MAX).or_default().push(action(diff)?);
    }
    Ok(waves.into_values().collect())
}

/// Labels outlive a move of the stamps into values. To a reader with another prefix they would still name the
/// old owner, whose next prune would uninstall the release.
fn stale_labels(release: &PlannedRelease, existing: &Existing) -> Vec<String> {
    let stamps =
        LABELS.into_iter().filter(|_| release.stamp != StampMode::Labels && existing.owner().is_some());
    let is_stale = existing.stamps.secrets.is_some() && !release.labels.contains_key(SECRETS_LABEL);
    stamps.chain(is_stale.then_some(SECRETS_LABEL)).map(String::from).collect()
}

fn action(diff: &ReleaseDiff) -> Result<Action> {
    let action = match diff.change {
        _ if diff.blocked.is_some() => ActionKind::Blocked,
        Change::Create => ActionKind::Install,
        Change::Update => ActionKind::Upgrade,
        Change::Unchanged => ActionKind::Keep,
        Change::Unexpected => ActionKind::Uninstall,
        Change::Foreign => ActionKind::Blocked,
    };
    let (name, namespace) = (diff.name.clone(), diff.namespace.clone());
    let helm_args =
        if action == ActionKind::Uninstall { uninstall_args(&name, &namespace)? } else { Vec::new() };
    Ok(Action { action, name, namespace, helm_args, stale_labels: Vec::new(), repair: false })
}

/// The names come from the cluster, so they are checked before they reach a command line.
fn uninstall_args(name: &str, namespace: &str) -> Result<Vec<String>> {
    names::release(name).and(names::namespace(namespace))?;
    Ok(["uninstall", name, "--namespace", namespace].map(String::from).into())
}

impl Diff {
    /// Call this before the first action: it fails if any is blocked, with a problem for each.
    pub fn check(&self) -> Result<()> {
        let problem = |release: &ReleaseDiff| {
            let blocked = release.blocked.clone()?;
            let path = Some(release.key());
            Some(Problem { message: blocked.message, help: Some(blocked.help), path, ..Problem::default() })
        };
        let problems: Vec<_> = self.releases.iter().filter_map(problem).collect();
        let Some(first) = problems.first().cloned() else { return Ok(()) };
        Err(Error { path: first.path, help: first.help, problems, ..Error::input(first.message) })
    }
}

impl Action {
    /// The run of Helm that carries out this action of a diff of `plan`, or `None` if it takes none.
    pub fn helm_command(&self, plan: &Plan, secrets: &SecretContents) -> Result<Option<HelmCommand>> {
        let refused = |why: &str| Error::input(format!("the release {} {why}", quote(&self.name)));
        match self.action {
            ActionKind::Keep => Ok(None),
            ActionKind::Blocked => Err(refused("is blocked")),
            ActionKind::Uninstall => Ok(Some(HelmCommand {
                args: uninstall_args(&self.name, &self.namespace)?,
                stdin: String::new(),
            })),
            ActionKind::Install | ActionKind::Upgrade => {
                let release =
                    plan.releases.iter().find(|r| r.name == self.name && r.namespace == self.namespace);
                let mut command =
                    release.ok_or_else(|| refused("is not in this plan"))?.helm_command(secrets)?;
                for label in &self.stale_labels {
                    command.args.extend(["--labels".into(), operand(&format!("{label}=null"))?]);
                }
                Ok(Some(command))
            }
        }
    }
}
