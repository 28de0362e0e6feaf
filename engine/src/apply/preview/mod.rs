//! Tells what an apply would do, and changes nothing: the dry run, and the diff of objects.

mod objects;
mod refusal;
mod release;
mod server;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use self::{release::Upcoming, server::ServerCheck};
use super::{
    ApplyOptions,
    crds::CrdCheck,
    graph::needed_by,
    runner::{Runner, Stop},
    setup::Setup,
};
use crate::{
    diff::{self, ActionKind, BlockReason, Change, Diff, DiffOptions, Preview, PreviewFinding, Scope},
    helm::Installed,
    model::{Error, Result},
    plan::Plan,
    reader::{self, GateOptions},
    runtime::{Context, Shared, Task, join_all, machine},
};

/// Has Helm render what an apply would install or upgrade, has the API server check it, and changes nothing.
///
/// It ends in the diff. That is `refused` if the apply would fail, and `blocked` if it would not begin.
pub struct DryRun {
    task: Task<Diff>,
}
machine!(DryRun => Diff);

impl DryRun {
    /// It takes what [`Apply::new`](super::Apply::new) takes.
    pub fn new(plan: Plan, options: ApplyOptions, diff: DiffOptions, gate: GateOptions) -> Result<Self> {
        Ok(Self { task: start(Setup::new(plan, options, diff, gate)?, true) })
    }
}

/// Reads the cluster, and ends in its diff with a plan. The option `objects` has it run Helm, which only renders.
pub struct DiffReader {
    task: Task<Diff>,
}
machine!(DiffReader => Diff);

impl DiffReader {
    /// No request is made before the first step.
    pub fn new(plan: Plan, diff: DiffOptions, gate: GateOptions) -> Self {
        Self { task: start(Setup { plan, options: ApplyOptions::default(), diff, gate }, false) }
    }
}

fn start(setup: Setup, is_dry_run: bool) -> Task<Diff> {
    Task::new(Context::default(), |cx| async move {
        Runner::new(cx, setup).preview(is_dry_run).await.map_err(|stop| match stop {
            Stop::Error(error) => *error,
            Stop::Recorded => Error::input("it was cancelled"),
        })
    })
}

/// What the previews of all releases share.
struct Previewer<'a> {
    runner: &'a Runner,
    diff: &'a Diff,
    installed: &'a Installed,
    crds: &'a CrdCheck,
    needs: Vec<Vec<usize>>,
    is_dry_run: bool,
    /// What each release would add to the cluster, by its position, once that is known.
    upcoming: Shared<BTreeMap<usize, Arc<Upcoming>>>,
    server: ServerCheck<'a>,
}

impl Runner {
    async fn preview(&self, is_dry_run: bool) -> Result<Diff, Stop> {
        let Setup { plan, diff: options, gate, .. } = &self.setup;
        let cx = if is_dry_run { self.briefly_patient() } else { self.cx.clone() };
        let installed = reader::installed(&cx, plan, gate, |_| true).await?;
        let mut diff = diff::diff(plan, &installed, &DiffOptions { objects: false, ..options.clone() })?;
        if !is_dry_run && !options.objects {
            return Ok(diff);
        }
        if self.setup.options.recover {
            self.as_if_recovered(&mut diff, &installed)?;
        }
        let mut charts = BTreeSet::new();
        for release in &plan.releases {
            let action = super::rollout::action_of(&diff, release)?.action;
            if matches!(action, ActionKind::Install | ActionKind::Upgrade)
                && charts.insert((&release.chart, &release.repo))
            {
                self.check_chart(release).await?;
            }
        }
        let crds = self.check_crds(&diff, &installed, true).await?;
        crds.note(&plan.releases, &mut diff);

        let previewer = Previewer {
            runner: self,
            diff: &diff,
            installed: &installed,
            crds: &crds,
            needs: plan.needs()?,
            is_dry_run,
            upcoming: Shared::default(),
            server: ServerCheck::new(self),
        };
        let previews: Vec<_> = (0..diff.releases.len()).map(|at| previewer.of(at)).collect();
        let previews = join_all(previews).await.into_iter().collect::<Result<Vec<Preview>, _>>()?;
        for (release, preview) in diff.releases.iter_mut().zip(previews) {
            release.preview = preview;
        }
        if is_dry_run {
            self.refuse_drift(&mut diff)?;
        }
        diff.refused = diff.releases.iter().any(|release| !release.preview.refused.is_empty());
        Ok(diff)
    }

    /// The apply runs no Helm for an unchanged release, so its proof would fail on what was edited by hand.
    fn refuse_drift(&self, diff: &mut Diff) -> Result<()> {
        let Setup { plan, diff: options, .. } = &self.setup;
        let scope = Scope::new(plan, options)?;
        for (at, planned) in plan.releases.iter().enumerate() {
            let is_repaired = super::rollout::action_of(diff, planned)?.action == ActionKind::Upgrade;
            let Some(release) = diff.releases.get_mut(at) else { continue };
            if release.change == Change::Unchanged && !is_repaired && scope.touches(planned.id()) {
                let remedy =
                    format!("undo the edit, or apply with `--repair {}`", plan.name_of(planned.id()));
                release.preview.refused.extend(release.drift.iter().map(|object| PreviewFinding {
                    resource: Some(object.key.clone()),
                    ..PreviewFinding::new("Drifted", "it was changed outside Helm", &remedy)
                }));
            }
        }
        Ok(())
    }

    /// Lifts the blocks that `recover` would, and fails where it would.
    fn as_if_recovered(&self, diff: &mut Diff, installed: &Installed) -> Result<()> {
        for (release, found) in self.setup.plan.releases.iter().zip(&mut diff.releases) {
            let is_pending = found.blocked.as_ref().is_some_and(|it| it.reason == BlockReason::Pending);
            let record = installed.get(&release.namespace, &release.name);
            let Some(record) = record.filter(|it| is_pending && it.is_pending()) else { continue };
            self.check_helm_is_over(record, release)?;
            found.blocked = None;
            found.reasons.push("`recover` marks that revision as failed first".into());
            let its = diff.waves.iter_mut().flatten().filter(|action| action.id() == release.id());
            its.for_each(|action| action.action = ActionKind::Upgrade);
        }
        diff.blocked = diff.releases.iter().any(|release| release.blocked.is_some());
        Ok(())
    }
}

impl Previewer<'_> {
    /// `at` is the release's position in the diff.
    async fn of(&self, at: usize) -> Result<Preview, Stop> {
        let result = self.release(at).await;
        // However it has ended, those that need it must not wait for ever.
        self.upcoming.lock().entry(at).or_default();
        self.runner.cx.wake();
        result
    }

    /// What the releases that this one needs would add, directly or not.
    async fn earlier(&self, at: usize) -> Vec<Arc<Upcoming>> {
        let mut earlier = Vec::new();
        for need in needed_by([at], &self.needs) {
            earlier.push(self.runner.cx.wait_for(|| self.upcoming.lock().get(&need).cloned()).await);
        }
        earlier
    }
}
