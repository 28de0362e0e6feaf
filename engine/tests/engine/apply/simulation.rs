//! A thousand seeded worlds, each with one or two applies that go wrong and then one that must put all right.
//!
//! `APPLY_SEEDS=20000` runs more of them, and `APPLY_SEEDS=17..18` one.

use std::{
    collections::BTreeMap,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
};

use rollproof::{AppliedKind, Plan};

use super::{
    checks::{may_touch, needs_of},
    cluster::{Chart, NEVER, Revision},
    helm::{Fault, Fault::*, Script},
    world::{Dice, Options, Run, World, plan_of, release},
};
use crate::support::{fixtures::*, seeds};

const NAMES: [&str; 4] = ["a", "b", "c", "d"];
const DROPPED: [&str; 2] = ["x", "y"];
/// A hang takes the most polls by far, so it is made rarer.
const HANGS: [Fault; 2] = [HangsEarly, HangsLate];
const OTHER_FAULTS: [Fault; 11] = [
    CannotStart,
    LostByHost,
    FailsEarly,
    KilledEarly,
    FailsLate,
    KilledLate,
    Conflict,
    HookFails,
    HookSticks,
    NeverReady,
    RolloutFails,
];

/// The same releases, for two executions.
fn plans(dice: &mut Dice) -> [Plan; 2] {
    let mut releases = Vec::new();
    for at in 0..dice.pick(&[1, 2, 2, 3, 3, 4]) {
        let needs: Vec<_> = NAMES[..at].iter().copied().filter(|_| dice.percent(50)).collect();
        let secrets =
            Vec::from_iter(dice.percent(30).then(|| json!({"path": "password", "env": "PASSWORD"})));
        let more = json!({"stamp": dice.pick(&["labels", "values"]), "secretValues": secrets});
        // A spec need not list a release after those that it needs.
        releases.insert(dice.below(at as u64 + 1) as usize, with(release(NAMES[at], &needs), more));
    }
    let has_ids = dice.percent(50);
    ["one", "two"].map(|id| plan_of(&releases, has_ids.then_some(id)))
}

/// What earlier applies have left.
fn populate(world: &mut World, plan: &Plan) {
    for name in plan.releases.iter().map(|it| it.name.as_str()) {
        let hooks =
            if world.dice.percent(30) { world.dice.pick(&[&["pre"][..], &["pre", "post"]]) } else { &[] };
        world.cluster.charts.insert(name.into(), Chart { hooks: hooks.into(), ..Chart::default() });
        let state = world.dice.below(100);
        match state {
            0..30 => {}
            30..35 => _ = world.cluster.add(name, Revision::of("shop", "old", "uninstalled")),
            35..38 => _ = world.cluster.add(name, Revision::of("shop", "old", "pending-install")),
            38..60 => world.deploy_as_planned(plan, name),
            _ => world.cluster.deploy(name, Revision::of("shop", "old", "deployed")),
        }
        match state {
            38..41 => world.cluster.workloads.get_mut(name).unwrap().ready_at = NEVER,
            60..63 => _ = world.cluster.add(name, Revision::of("shop", "bad", "pending-upgrade")),
            63..70 => _ = world.cluster.add(name, Revision::of("shop", "bad", "failed")),
            70 => world.cluster.deploy(name, Revision::of("other", "theirs", "deployed")),
            _ => {}
        }
    }
    for name in &DROPPED[..world.dice.pick(&[0, 0, 0, 0, 0, 0, 1, 2])] {
        world.cluster.deploy(name, Revision::of("shop", "old", "deployed"));
    }
    if world.dice.percent(10) {
        world.cluster.deploy("neighbour", Revision::of("other", "theirs", "deployed"));
    }
    world.cluster.now += world.dice.pick(&[3_000, 12_000, 600_000, 600_000]);
}

fn options(dice: &mut Dice, plan: &Plan) -> Options {
    let names: Vec<_> = plan.releases.iter().map(|it| it.name.clone()).collect();
    let mut name = |chance| dice.percent(chance).then(|| dice.pick(&names));
    let (only, skip, repair) = (name(12), name(12), name(12));
    let again = dice.percent(40).then(|| dice.pick(&[0, 10, 3_000]));
    Options {
        concurrency: dice.percent(50).then(|| 1 + dice.below(2)),
        prune: only.is_none() && dice.percent(80),
        skip: skip.filter(|skip| only.as_ref() != Some(skip) && names.len() > 1),
        only,
        repair,
        rollback: dice.percent(50),
        recover: dice.percent(60),
        smoke_check: dice.percent(15),
        fail_after: dice.percent(50),
        messages: dice.percent(20),
        timeout_ms: None,
        cancel: dice.percent(25).then(|| (dice.below(30) as usize, again)),
    }
}

fn script(dice: &mut Dice, fault_percent: u64) -> Script {
    let faults = match dice.below(100) {
        0..6 => &HANGS[..],
        // These need a chart with hooks to happen at all.
        6..30 => &[HookFails, HookSticks],
        _ => &OTHER_FAULTS,
    };
    Script {
        fault: dice.percent(fault_percent).then(|| dice.pick(faults)),
        ignores_sigterm: dice.percent(25),
        stage_ms: 1 + dice.below(200),
        hook_ms: dice.pick(&[50, 50, 1_200, 4_000]),
        rollout_ms: dice.pick(&[0, 0, 100, 700]),
    }
}

/// Another installation creates the release, or takes it over. Its Helm too refuses one that is being worked on.
pub(super) fn intrude(world: &mut World, name: &str) {
    if world.cluster.newest(name).is_none_or(|it| ["deployed", "failed", "uninstalled"].contains(&it.status))
    {
        world.cluster.deploy(name, Revision::of("other", "theirs", "deployed"));
    }
}

/// With nobody else about and the cluster within reach, it must do all that can be done.
fn check_it_did_its_best(world: &World, run: &Run) {
    let Some(Ok(applied)) = run.result.as_ref().filter(|_| run.cancelled_at.is_empty()) else { return };
    let is_broken = |name: &str| {
        let truth = world.cluster.truth.get(name).copied().unwrap_or_default();
        let ready_at = if may_touch(run, name) { truth.planned_at } else { truth.healthy_at };
        let has_failed = applied.actions.iter().any(|it| it.name == name && it.failure.is_some());
        run.options.skip.as_deref() != Some(name) && (has_failed || ready_at < world.cluster.now)
    };
    for stopped in applied.not_started.iter().filter(|it| it.action != Some(AppliedKind::Uninstall)) {
        assert!(needs_of(run, &stopped.name).into_iter().any(is_broken), "{} was held back", stopped.name);
    }
    for helm in
        world.helms.iter().filter(|it| it.verb == "upgrade" && it.uid.is_some() && it.exit_code.is_some())
    {
        let is_undone =
            applied.actions.iter().any(|it| it.name == helm.name && it.action == AppliedKind::Rollback);
        let was_deployed = helm.history.iter().any(|it| it.status == "deployed");
        let is_over = world.helms.iter().rfind(|it| it.name == helm.name).unwrap().exit_code.is_some();
        let must_undo = run.options.rollback && was_deployed && is_over && is_broken(&helm.name);
        assert!(is_undone || !must_undo, "{} was not rolled back", helm.name);
    }
    let mut touched = run.plan.releases.iter().map(|it| it.name.as_str()).filter(|it| may_touch(run, it));
    let is_hindered = touched.any(|it| is_broken(it) || needs_of(run, it).into_iter().any(is_broken))
        || (run.options.smoke_check && world.smoke_check_fails)
        || world.helms.iter().any(|it| it.suffered.is_some())
        || (run.options.only.is_none() && DROPPED.iter().any(|it| world.cluster.newest(it).is_some()));
    assert!(run.is_ready() || is_hindered, "nothing kept it from being ready");
}

/// The faults pass, and the other installation's people take their releases away.
fn rerun(world: &mut World, plan: &Plan) {
    (world.error_percent, world.smoke_check_fails) = (0, false);
    world.scripts =
        Box::new(|_, _| Script { stage_ms: 10, hook_ms: 10, rollout_ms: 0, ..Script::with(None) });
    world.helms.iter_mut().for_each(|it| it.kill());
    let cluster = &mut world.cluster;
    cluster.now += 600_000;
    cluster.workloads.retain(|_, it| it.gone_at.is_none());
    cluster.workloads.values_mut().for_each(|it| it.ready_at = 0);
    cluster.server.objects.clear();
    for name in NAMES {
        if cluster.releases.get(name).into_iter().flatten().any(|it| !it.is_ours()) {
            cluster.releases.remove(name);
            cluster.workloads.remove(name);
        }
    }
    let run = world.apply(plan, Options { prune: true, recover: true, ..Options::default() });
    assert!(run.is_ready(), "the rerun does not converge");
}

fn simulate(world: &mut World, plans: &[Plan; 2]) {
    let plan = &plans[0];
    populate(world, plan);
    let fault_percent = world.dice.pick(&[0, 20, 50]);
    world.scripts = Box::new(move |dice, _| script(dice, fault_percent));
    world.error_percent = world.dice.pick(&[0, 0, 0, 5, 30]);
    world.smoke_check_fails = world.dice.percent(40);

    let (has_intruder, has_twin) = (world.dice.percent(25), world.dice.percent(12));
    if has_intruder {
        let names: Vec<_> =
            world.cluster.releases.keys().chain(plan.releases.iter().map(|it| &it.name)).collect();
        let (name, longest) = (world.dice.pick(&names).clone(), world.dice.pick(&[300, 3_000]));
        let delay = world.dice.below(longest);
        world.after(delay, move |world| intrude(world, &name));
    }
    if has_twin {
        let (twin, options) = (plans[1].clone(), options(&mut world.dice, plan));
        let delay = world.dice.below(800);
        world.after(delay, move |world| world.start(&twin, options));
    }
    let options = options(&mut world.dice, plan);
    world.apply(plan, options);
    if !has_intruder && !has_twin && world.errors == 0 {
        check_it_did_its_best(world, &world.runs[0]);
    }
    rerun(world, plan);
}

/// What has happened in a world, in words that can be counted.
fn happenings(world: &World) -> Vec<String> {
    let mut seen = Vec::new();
    for helm in &world.helms {
        seen.extend(helm.suffered.map(|fault| format!("{fault:?}")));
        let is_deaf = helm.script.ignores_sigterm;
        seen.extend(helm.interrupted_at.map(|_| if is_deaf { "SIGTERM ignored" } else { "SIGTERM" }.into()));
        seen.extend(helm.has("--force-conflicts").then(|| "forced".into()));
    }
    let runs = &world.runs[..world.runs.len() - 1];
    for run in runs {
        seen.push(match run.result.as_ref().unwrap() {
            Ok(applied) => applied.proof.outcome.to_string(),
            Err(error) if error.message.contains("changed during the apply") => "left alone".into(),
            Err(_) => "error".into(),
        });
        let (actions, not_started) = run.lists();
        seen.extend(actions.iter().map(|it| format!("{:?}", it.action)));
        seen.extend(actions.iter().filter_map(|it| Some(it.failure.as_ref()?.reason.clone())));
        seen.extend(
            not_started.iter().filter(|it| it.message.contains("it needs")).map(|_| "held back".into()),
        );
        seen.push(format!("{} cancellations", run.cancelled_at.len()));
    }
    seen.extend((runs.len() > 1).then(|| "second run".into()));
    seen.extend((world.errors > 0).then(|| "transient error".into()));
    seen
}

fn describe(world: &World) -> String {
    let mut text = String::new();
    for run in &world.runs {
        let (started, cancelled) = (run.started_at, &run.cancelled_at);
        let result = run.result.as_ref().map(|it| it.as_ref().map(|it| (&it.proof.issues, &it.actions)));
        text += &format!("{started}: {:?}, cancelled at {cancelled:?}\n  {result:?}\n", run.options);
        text.extend(run.progress.iter().map(|it| format!("  {}: {}\n", started + it.elapsed_ms, it.message)));
    }
    for it in &world.helms {
        let (run, time, end) = (it.run, it.requested_at, (it.replied_at, it.exit_code));
        text += &format!("{time}: run {run}: {} {}, {:?}, {end:?}\n", it.verb, it.name, it.script);
    }
    text
}

#[test]
fn no_apply_harms_others_misreports_or_is_falsely_ready() {
    let seeds = seeds("APPLY_SEEDS", 1_000);
    let (mut graphs, mut counts, mut applies) = (BTreeMap::new(), BTreeMap::<_, u32>::new(), 0);
    for seed in seeds.clone() {
        // Planning is slow, so each graph serves twenty seeds.
        let plans = graphs.entry(seed / 20).or_insert_with(|| plans(&mut Dice::new(!(seed / 20))));
        let mut world = World::new(seed);
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| simulate(&mut world, plans))) {
            println!("seed {seed}:\n{}", describe(&world));
            resume_unwind(panic);
        }
        happenings(&world).into_iter().for_each(|it| *counts.entry(it).or_default() += 1);
        applies += world.runs.len();
    }
    println!("{applies} applies: {counts:?}");
    if seeds.end - seeds.start < 1_000 {
        return;
    }
    assert!(applies >= 2_000);
    let faults = HANGS.iter().chain(&OTHER_FAULTS).map(|fault| format!("{fault:?}"));
    let others = "ready, failed, timed-out, superseded, not-ready, error, left alone, held back, Install, Upgrade, \
                  Uninstall, Rollback, Recover, HelmHung, HookFailed, Killed, Interrupted, Unfinished, \
                  OperationInProgress, SIGTERM, SIGTERM ignored, 1 cancellations, 2 cancellations, second run, \
                  transient error";
    for happening in faults.chain(others.split(", ").map(String::from)) {
        assert!(counts.get(&happening) >= Some(&3), "the simulation has too little of `{happening}`");
    }
}
