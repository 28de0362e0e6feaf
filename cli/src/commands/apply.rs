//! `apply`: carries out a diff's waves, and waits after each.

use std::{
    iter,
    time::{SystemTime, UNIX_EPOCH},
};

use rollproof::{
    Action, Diff, DiffOptions, Expectation, GateOptions, HelmCommand, Plan, PlanOptions, Proof,
    ReleaseReader, SecretContents, Status, Wait,
};
use serde::Serialize;

use crate::{
    args::{Apply, Common},
    document::Document,
    failure::{Exit, Failure, Result},
    helm::{Helm, Run},
    live::{self, Host, Probes},
    output::{self, Output},
    planning, target,
    view::{self, Ticker},
};

/// A proof, and how it came about.
#[derive(Serialize)]
struct Applied {
    #[serde(flatten)]
    proof: Proof,
    /// The runs of Helm, in order.
    actions: Vec<Run>,
}

pub(super) fn run(args: &Apply, common: &Common, output: &Output) -> Result<Exit> {
    let probes = Probes::parse(&args.checks.probe)?;
    let (plan, options) = prepare(args, &probes, common, output)?;
    let gate = target::gate_options(common, &args.checks, &args.patience)?;
    // Whatever would stop the wait from starting must stop Helm from starting too.
    Wait::new(Expectation::from_plan(&plan), gate.clone())?;
    if !args.dry_run {
        probes.check_cover(&Expectation::from_plan(&plan))?;
    }

    live::run(async {
        let mut host = Host::new(common, probes)?;
        let installed = host.read(ReleaseReader::for_plan(&plan, gate.clone())?).await?;
        let diff = rollproof::diff(&plan, &installed, &options)?;
        if args.dry_run && !diff.blocked {
            return output.result(&diff, view::diff).map(|()| Exit::Success);
        }
        output::note(|page| view::changes(page, &diff));
        diff.check()?;

        let helm = Helm::new(&args.helm, host.helm_flags(), common.messages);
        let rollout = Rollout { plan: &plan, diff: &diff, secrets: &options.secrets, gate, helm };
        let (applied, signal) = rollout.carry_out(&mut host).await?;
        output.result(&applied, |page, applied| view::proof(page, &applied.proof))?;
        Ok(signal.unwrap_or(Exit::of_proof(&applied.proof)))
    })
}

fn prepare(args: &Apply, probes: &Probes, common: &Common, output: &Output) -> Result<(Plan, DiffOptions)> {
    let document = Document::read(&args.change.file)?;
    let mut plan_options = PlanOptions::default();
    plan_options.execution_id = Some(args.execution_id.clone().unwrap_or_else(fresh_execution_id));
    let (mut plan, mut options) =
        super::diff::prepare(&document, plan_options, &args.change, common, output)?;
    if args.execution_id.is_some() && args.execution_id != plan.execution_id {
        return Err(Failure::input("a saved plan cannot take another `--execution-id`")
            .help("give it to `rollproof plan`, or apply the spec"));
    }
    options.secrets = planning::secrets(&plan)?;
    if planning::is_saved_plan(&document) {
        planning::check_charts(&plan)?;
    }

    let added = target::additions(&args.checks, probes, &Expectation::from_plan(&plan))?;
    plan.readiness.rules.extend(added.rules);
    plan.readiness.smoke_checks.extend(added.smoke_checks);
    plan.readiness.overrides.extend(added.overrides);
    plan.readiness.overrides.extend(args.patience.resource_timeout.iter().cloned());
    Ok((plan, options))
}

/// Sorts by time, and is a valid label value.
fn fresh_execution_id() -> String {
    let seconds = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
    format!("{seconds}-{}", iter::repeat_with(|| fastrand::digit(36)).take(8).collect::<String>())
}

struct Rollout<'a> {
    plan: &'a Plan,
    diff: &'a Diff,
    secrets: &'a SecretContents,
    gate: GateOptions,
    helm: Helm,
}

impl Rollout<'_> {
    /// Stops at the first wave that does not become ready, or at a signal, whose exit status it gives.
    async fn carry_out(&self, host: &mut Host) -> Result<(Applied, Option<Exit>)> {
        // All are made first, so that none can turn out wrong halfway.
        let commands: Vec<_> =
            self.diff.waves.iter().map(|wave| self.commands(wave)).collect::<Result<_>>()?;
        let (mut done, mut actions, mut ticker) = (Vec::new(), Vec::new(), Ticker::new());
        let mut waves = self.diff.waves.iter().zip(commands).peekable();
        while let Some((wave, commands)) = waves.next() {
            let (runs, signal) = self.helm.run_all(commands, &mut host.signals).await?;
            let failures: Vec<_> = runs.iter().filter_map(|run| run.failure.clone()).collect();
            actions.extend(runs);
            done.extend(wave.iter().cloned());
            let expectation = Expectation::after_actions(self.plan, self.diff, &done);
            let (mut proof, signal) = if failures.is_empty() && signal.is_none() {
                self.prove(expectation, host, &mut ticker).await?
            } else {
                (host.look(Status::new(expectation, self.gate.clone())?).await?.cut_short(&failures), signal)
            };
            if !proof.ready || waves.peek().is_none() {
                output::note(|page| {
                    view::not_reached(page, waves.flat_map(|(_, commands)| commands).map(|it| it.0))
                });
                proof.execution_id = self.plan.execution_id.clone().filter(|_| !actions.is_empty());
                return Ok((Applied { proof, actions }, signal));
            }
        }
        Err(Failure::input("the plan has no releases"))
    }

    fn commands(&self, wave: &[Action]) -> Result<Vec<(Action, HelmCommand)>> {
        let mut commands = Vec::new();
        for action in wave {
            commands.extend(action.helm_command(self.plan, self.secrets)?.map(|it| (action.clone(), it)));
        }
        Ok(commands)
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
            return Ok((host.look(Status::new(expectation, self.gate.clone())?).await?, None));
        }
        Ok((proof, signal))
    }
}
