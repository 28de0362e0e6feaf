//! Carrying out a diff's waves, with a wait after each.

use std::time::Instant;

use rollproof::{
    Action, ActionKind, Diff, DiffOptions, Expectation, GateOptions, HelmCommand, Plan, PlannedRelease,
    Proof, ReleaseReader, Status, Wait,
};
use serde::Serialize;

use crate::{
    failure::{Exit, Failure, Result},
    helm::{Helm, Run},
    live::Host,
    output, planning,
    view::{self, Ticker},
};

/// A proof, and how it came about.
#[derive(Serialize)]
pub(super) struct Applied {
    #[serde(flatten)]
    pub(super) proof: Proof,
    /// The runs of Helm, in order.
    actions: Vec<Run>,
}

pub(super) struct Rollout<'a> {
    pub(super) plan: &'a Plan,
    pub(super) diff: &'a Diff,
    pub(super) options: &'a DiffOptions,
    pub(super) gate: GateOptions,
    pub(super) helm: Helm,
}

impl Rollout<'_> {
    /// Stops at the first wave that does not become ready, or at a signal, whose exit status it gives.
    pub(super) async fn carry_out(&self, host: &mut Host) -> Result<(Applied, Option<Exit>)> {
        // All are made first, so that none can turn out wrong halfway.
        let commands: Vec<_> =
            self.diff.waves.iter().map(|wave| self.commands(wave)).collect::<Result<_>>()?;
        for release in self.diff.waves.iter().flatten().filter_map(|action| self.installed_by(action)) {
            self.helm.check_source(release).await?;
        }
        let (mut done, mut actions) = (Vec::new(), Vec::new());
        let (started, mut ticker) = (Instant::now(), Ticker::new());
        let mut waves = self.diff.waves.iter().zip(commands).peekable();
        while let Some((wave, commands)) = waves.next() {
            if !done.is_empty() {
                self.check_still_holds(wave, host).await?;
            }
            let (runs, signal) = self.helm.run_all(commands, &mut host.signals).await?;
            let failures: Vec<_> = runs.iter().filter_map(|run| run.failure.clone()).collect();
            actions.extend(runs);
            done.extend(wave.iter().cloned());
            let expectation = Expectation::after_actions(self.plan, self.diff, &done);
            let (mut proof, signal) = if !failures.is_empty() || signal.is_some() {
                (self.look(expectation, host).await?.cut_short(&failures), signal)
            } else if let Some(proof) = self.drift(wave, &expectation, host).await? {
                (proof, None)
            } else {
                self.prove(expectation, host, &mut ticker).await?
            };
            if !proof.ready || waves.peek().is_none() {
                output::note(|page| {
                    view::not_reached(page, waves.flat_map(|(_, commands)| commands).map(|it| it.0))
                });
                proof.execution_id = self.plan.execution_id.clone().filter(|_| !actions.is_empty());
                proof.waited_ms = Some(started.elapsed().as_millis() as u64);
                return Ok((Applied { proof, actions }, signal));
            }
        }
        Err(Failure::input("the diff has no actions"))
    }

    fn commands(&self, wave: &[Action]) -> Result<Vec<(Action, HelmCommand)>> {
        let mut commands = Vec::new();
        for action in wave {
            let command = action.helm_command(self.plan, &self.options.secrets)?;
            commands.extend(command.map(|command| (action.clone(), command)));
        }
        Ok(commands)
    }

    fn installed_by(&self, action: &Action) -> Option<&PlannedRelease> {
        let release = self
            .plan
            .releases
            .iter()
            .find(|it| (&it.name, &it.namespace) == (&action.name, &action.namespace));
        release.filter(|_| action.action != ActionKind::Keep)
    }

    /// Earlier waves may have taken minutes, in which a chart was edited or a release changed hands.
    async fn check_still_holds(&self, wave: &[Action], host: &mut Host) -> Result<()> {
        for release in wave.iter().filter_map(|action| self.installed_by(action)) {
            planning::check_chart(self.plan, release)?;
        }
        if wave.iter().all(|action| action.action != ActionKind::Uninstall) {
            return Ok(());
        }
        let installed = host.read(ReleaseReader::for_plan(self.plan, self.gate.clone())?).await?;
        let now = rollproof::diff(self.plan, &installed, self.options)?;
        match wave.iter().find(|action| !now.waves.iter().flatten().any(|it| it == *action)) {
            Some(Action { name, .. }) => Err(Failure::input(format!(
                "the release `{name}` changed during the apply, so nothing was pruned"
            ))
            .help("apply again")),
            None => Ok(()),
        }
    }

    /// The proof, if a release that the wave only keeps cannot become ready by waiting.
    async fn drift(
        &self,
        wave: &[Action],
        expectation: &Expectation,
        host: &mut Host,
    ) -> Result<Option<Proof>> {
        if wave.iter().all(|action| action.action != ActionKind::Keep) {
            return Ok(None);
        }
        // Probes are left to the wait, so that they run no more often for this.
        let mut unprobed = expectation.clone();
        unprobed.bootstrap_markers.clear();
        unprobed.smoke_checks.clear();
        unprobed.backup_prerequisites.clear();
        Ok(self.diff.drifted(self.look(unprobed, host).await?))
    }

    async fn prove(
        &self,
        expectation: Expectation,
        host: &mut Host,
        ticker: &mut Ticker,
    ) -> Result<(Proof, Option<Exit>)> {
        let mut attainable = expectation.clone();
        attainable.allow_unexpected |= self.diff.leaves_unexpected();
        let is_attainable = attainable == expectation;
        let (proof, signal) = host.wait(Wait::new(attainable, self.gate.clone())?, ticker).await?;
        if proof.ready && !is_attainable {
            return Ok((self.look(expectation, host).await?, None));
        }
        Ok((proof, signal))
    }

    async fn look(&self, expectation: Expectation, host: &mut Host) -> Result<Proof> {
        host.look(Status::new(expectation, self.gate.clone())?).await
    }
}
