//! Hosts that run applies side by side against one cluster, on a virtual clock.

use proptest::{
    prelude::Rng,
    test_runner::{RngAlgorithm, TestRng},
};
use rollproof::{
    Applied, AppliedAction, Apply, ErrorClass, Machine, NotStarted, Plan, Progress, Reply, Request, Result,
};

use super::{
    cluster::{Cluster, NEVER, RECORD_PREFIX, Revision},
    helm::{HELM_TIMEOUT_MS, Helm, PASSWORD, Script},
};
use crate::{
    plan::spec_of,
    support::{fixtures::*, typed},
};

/// The longest that an answer is on its way.
pub(super) const LATENCY_MS: u64 = 30;
pub(super) const TIMEOUT_MS: u64 = 4_000;

pub(super) struct Dice(TestRng);

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        let mut key = [1; 16];
        key[..8].copy_from_slice(&seed.wrapping_mul(0x9e37_79b9_7f4a_7c15).to_le_bytes());
        let mut dice = Self(TestRng::from_seed(RngAlgorithm::XorShift, &key));
        // Its first numbers are much alike for all seeds.
        (0..16).for_each(|_| _ = dice.below(1));
        dice
    }

    pub(super) fn below(&mut self, bound: u64) -> u64 {
        self.0.next_u64() % bound
    }

    pub(super) fn percent(&mut self, chance: u64) -> bool {
        self.below(100) < chance
    }

    pub(super) fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u64) as usize].clone()
    }
}

/// A release of a spec, whose `tag` is `new`.
pub(super) fn release(name: &str, needs: &[&str]) -> Value {
    json!({
        "name": name, "needs": needs, "chart": "oci://charts.example/app", "version": "1.0.0", "values": {"tag": "new"},
        "helmTimeout": format!("{}s", HELM_TIMEOUT_MS / 1000),
    })
}

pub(super) fn plan_of(releases: &[Value], execution_id: Option<&str>) -> Plan {
    let mut options = rollproof::PlanOptions::default();
    options.execution_id = execution_id.map(Into::into);
    rollproof::plan(spec_of(json!({"releases": releases})).as_bytes(), &options).unwrap()
}

#[derive(Debug, Clone, Default)]
pub(super) struct Options {
    pub(super) concurrency: Option<u64>,
    pub(super) only: Option<String>,
    pub(super) skip: Option<String>,
    pub(super) repair: Option<String>,
    pub(super) prune: bool,
    pub(super) rollback: bool,
    pub(super) recover: bool,
    pub(super) smoke_check: bool,
    pub(super) fail_after: bool,
    pub(super) messages: bool,
    pub(super) timeout_ms: Option<u64>,
    /// The step after which it is cancelled, and how much later it is cancelled again.
    pub(super) cancel: Option<(usize, Option<u64>)>,
}

pub(super) struct Run {
    pub(super) plan: Plan,
    pub(super) options: Options,
    pub(super) apply: Apply,
    pub(super) started_at: u64,
    pub(super) cancelled_at: Vec<u64>,
    pub(super) progress: Vec<Progress>,
    pub(super) ended_at: u64,
    pub(super) result: Option<Result<Applied>>,
    steps: usize,
    wake_at: u64,
    cancellations: Vec<u64>,
    replies: Vec<(u64, Reply)>,
}

impl Run {
    pub(super) fn applied(&self) -> &Applied {
        self.result.as_ref().unwrap().as_ref().unwrap()
    }

    pub(super) fn is_ready(&self) -> bool {
        matches!(&self.result, Some(Ok(applied)) if applied.proof.ready)
    }

    /// Every ending has both.
    pub(super) fn lists(&self) -> (&[AppliedAction], &[NotStarted]) {
        match self.result.as_ref().unwrap() {
            Ok(applied) => (&applied.actions, &applied.not_started),
            Err(error) => (error.actions.as_ref().unwrap(), error.not_started.as_ref().unwrap()),
        }
    }

    fn due(&self) -> u64 {
        let replies = self.replies.iter().map(|(time, _)| *time);
        replies.chain(self.cancellations.iter().copied()).fold(self.wake_at, u64::min)
    }
}

/// A write to a record that an apply asked for.
pub(super) struct Write {
    pub(super) run: usize,
    pub(super) name: String,
    pub(super) is_recovery: bool,
    /// The record as it was, if the write took effect.
    pub(super) replaced: Option<Revision>,
    /// Whether a Helm was still getting on with that record.
    pub(super) has_robbed_helm: bool,
}

type Event = Box<dyn FnOnce(&mut World)>;
type Scripts = Box<dyn FnMut(&mut Dice, &str) -> Script>;

pub(super) struct World {
    pub(super) dice: Dice,
    pub(super) cluster: Cluster,
    pub(super) runs: Vec<Run>,
    /// Every run of Helm and every write, in the order in which they were asked for.
    pub(super) helms: Vec<Helm>,
    pub(super) writes: Vec<Write>,
    /// How a run of Helm goes, given as `upgrade web`.
    pub(super) scripts: Scripts,
    /// How many of a hundred requests meet a transient error, and how many have so far.
    pub(super) error_percent: u64,
    pub(super) errors: u32,
    /// How many of the next writes take effect, and lose their answer.
    pub(super) lost_answers: u32,
    pub(super) smoke_check_fails: bool,
    pub(super) charts_are_gone: bool,
    /// When a wait has asked for only the metadata of a Deployment.
    pub(super) version_checks: Vec<u64>,
    events: Vec<(u64, Event)>,
}

impl World {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            dice: Dice::new(seed),
            cluster: Cluster::new(),
            runs: Vec::new(),
            helms: Vec::new(),
            writes: Vec::new(),
            scripts: Box::new(|_, _| Script::with(None)),
            error_percent: 0,
            errors: 0,
            lost_answers: 0,
            smoke_check_fails: false,
            charts_are_gone: false,
            version_checks: Vec::new(),
            events: Vec::new(),
        }
    }

    pub(super) fn after(&mut self, delay_ms: u64, event: impl FnOnce(&mut Self) + 'static) {
        self.events.push((self.cluster.now + delay_ms, Box::new(event)));
    }

    /// As an earlier apply of `plan` has left it.
    pub(super) fn deploy_as_planned(&mut self, plan: &Plan, name: &str) {
        let release = plan.releases.iter().find(|it| it.name == name).unwrap();
        let command = release.helm_command(&typed(json!({"env": {"PASSWORD": PASSWORD}}))).unwrap();
        let helm = Helm::new(0, 0, &command.args, &command.stdin, Script::with(None), &self.cluster);
        self.cluster.deploy(name, helm.revision(None));
    }

    pub(super) fn start(&mut self, plan: &Plan, options: Options) {
        let Options { concurrency, only, skip, repair, prune, rollback, recover, .. } = &options;
        let overrides =
            Vec::from_iter(skip.iter().map(|it| json!({"kind": "Release", "name": it, "skip": true})));
        let own = json!({
            "concurrency": concurrency, "rollbackOnFailure": rollback, "recover": recover, "overrides": overrides,
            "smokeChecks": Vec::from_iter(options.smoke_check.then_some("login")),
        });
        let diff = json!({
            "only": only.as_slice(), "repair": repair.as_slice(), "prune": prune, "pruneData": prune,
            "secrets": {"env": {"PASSWORD": PASSWORD}},
        });
        let gate = json!({
            "timeout": format!("{}s", options.timeout_ms.unwrap_or(TIMEOUT_MS) / 1000), "requestTimeout": "1s",
            "failAfter": options.fail_after.then_some("1s"), "messages": options.messages,
        });
        let now = self.cluster.now;
        let mut run = Run {
            apply: Apply::new(plan.clone(), typed(own), typed(diff), typed(gate)).unwrap(),
            plan: plan.clone(),
            options,
            started_at: now,
            cancelled_at: Vec::new(),
            progress: Vec::new(),
            ended_at: NEVER,
            result: None,
            steps: 0,
            wake_at: now,
            cancellations: Vec::new(),
            replies: Vec::new(),
        };
        schedule_cancellations(&mut run, now);
        self.runs.push(run);
    }

    pub(super) fn apply(&mut self, plan: &Plan, options: Options) -> &Run {
        self.start(plan, options);
        self.settle();
        self.runs.last().unwrap()
    }

    /// Goes on until nothing is left to happen.
    pub(super) fn settle(&mut self) {
        loop {
            let runs = self.runs.iter().filter(|it| it.result.is_none()).map(Run::due);
            let others = self.helms.iter().map(|it| it.due).chain(self.events.iter().map(|(time, _)| *time));
            let Some(now) = runs.chain(others).min().filter(|time| *time != NEVER) else { return };
            self.cluster.now = now;
            self.cluster.observe();
            while let Some(at) = self.events.iter().position(|(time, _)| *time <= now) {
                self.events.remove(at).1(self);
            }
            for helm in self.helms.iter_mut().filter(|it| it.due <= now) {
                self.runs[helm.run].replies.extend(helm.advance(&mut self.cluster).map(|reply| (now, reply)));
                self.cluster.observe();
            }
            for at in 0..self.runs.len() {
                // A step that comes early is harmless.
                if self.runs[at].result.is_none() && (self.runs[at].due() <= now || self.dice.percent(3)) {
                    self.step(at);
                }
            }
        }
    }

    fn step(&mut self, at: usize) {
        let (run, now) = (&mut self.runs[at], self.cluster.now);
        for _ in run.cancellations.extract_if(.., |time| *time <= now) {
            assert!(run.apply.cancel());
            run.cancelled_at.push(now);
        }
        let replies = run.replies.extract_if(.., |(time, _)| *time <= now).map(|(_, reply)| reply).collect();
        run.steps += 1;
        assert!(run.steps < 5_000 && now < run.started_at + 1_800_000, "the apply does not end");
        let step = match run.apply.step(replies, now) {
            Ok(step) => step,
            Err(error) => return self.end(at, Err(error)),
        };
        run.progress.extend(step.progress);
        for helm in self.helms.iter_mut().filter(|it| it.run == at && step.interrupt.contains(&it.id)) {
            helm.interrupt(now);
        }
        if let Some(applied) = step.result {
            assert!(step.requests.is_empty());
            return self.end(at, Ok(applied));
        }
        run.wake_at =
            step.wake_at.filter(|time| *time > now).expect("a step with no result says when to wake");
        if self.dice.percent(5) {
            assert!(run.apply.latest().is_none_or(|it| !it.ready), "it says ready before its end");
        }
        schedule_cancellations(run, now + self.dice.below(2 * LATENCY_MS));
        for request in &step.requests {
            // The answers to one step come together, as they mostly do.
            let arrives = now + 1 + now % LATENCY_MS;
            let reply = self.perform(at, request).map(|reply| (arrives, reply));
            self.runs[at].replies.extend(reply);
        }
    }

    fn end(&mut self, at: usize, result: Result<Applied>) {
        (self.runs[at].result, self.runs[at].ended_at) = (Some(result), self.cluster.now);
        super::checks::check(self, at);
    }

    fn perform(&mut self, run: usize, request: &Request) -> Option<Reply> {
        let id = request.id();
        if matches!(request, Request::Kubernetes { path, accept: Some(_), .. } if path.contains("/deployments/"))
        {
            self.version_checks.push(self.cluster.now);
        }
        match request {
            // These only look at a chart, which has no CRDs.
            Request::Helm { wants_stdout: true, .. } => {
                Some(Reply::exited(id, self.charts_are_gone.into(), "", ""))
            }
            Request::Helm { args, stdin, .. } => {
                let mut helm = Helm::new(run, id, args, stdin.expose(), Script::with(None), &self.cluster);
                helm.script = (self.scripts)(&mut self.dice, &format!("{} {}", helm.verb, helm.name));
                helm.due = self.cluster.now + helm.script.stage_ms;
                self.helms.push(helm);
                None
            }
            Request::Probe { .. } => Some(Reply::passed(id, !self.smoke_check_fails)),
            Request::KubernetesApply { path, body, .. } => {
                let name = path.split_once(RECORD_PREFIX).unwrap().1.split('.').next().unwrap();
                let is_refused = self.dice.percent(self.error_percent);
                let patch = serde_json::from_str(body.expose()).unwrap();
                let replaced = if is_refused { None } else { self.cluster.patch(name, &patch) };
                let (uid, is_recovery) = (replaced.as_ref().map(|it| it.uid), patch.get("data").is_some());
                let has_robbed_helm =
                    self.helms.iter().any(|it| it.due != NEVER && uid.is_some() && it.uid == uid);
                self.writes.push(Write { run, name: name.into(), is_recovery, replaced, has_robbed_helm });
                let is_lost = self.lost_answers > 0 || self.dice.percent(self.error_percent);
                self.lost_answers = self.lost_answers.saturating_sub(1);
                if is_refused || is_lost {
                    return self.transient_error(id);
                }
                Some(Reply::http(id, if uid.is_some() { 200 } else { 409 }, "{}"))
            }
            _ if self.dice.percent(self.error_percent) => self.transient_error(id),
            _ => {
                let (status, body) = self.cluster.get(request);
                Some(Reply::http(id, status, body))
            }
        }
    }

    fn transient_error(&mut self, id: u64) -> Option<Reply> {
        self.errors += 1;
        match self.dice.below(4) {
            0 => Some(Reply::http(id, 429, "").retry_after("1")),
            1 => Some(Reply::http(id, 503, "")),
            2 => Some(Reply::error(id, ErrorClass::Transport)),
            _ => None,
        }
    }
}

fn schedule_cancellations(run: &mut Run, time: u64) {
    if let Some((_, again)) = run.options.cancel.filter(|(step, _)| *step == run.steps) {
        run.cancellations.extend([time].into_iter().chain(again.map(|delay| time + delay)));
    }
}
