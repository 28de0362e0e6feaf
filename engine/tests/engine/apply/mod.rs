//! Applies against a model of Helm and a cluster. Each one that ends is held to all of `checks`.

mod checks;
mod cluster;
mod helm;
mod simulation;
mod world;

use rollproof::{Outcome, Plan};

use self::{
    checks::GRACE_MS,
    cluster::{Chart, NEVER, Revision},
    helm::{Fault, HELM_TIMEOUT_MS, Script},
    world::{Options, World, plan_of, release},
};
use crate::support::fixtures::*;

/// `web` needs `api`, which needs `db`.
fn chain() -> Plan {
    plan_of(&[release("web", &["api"]), release("api", &["db"]), release("db", &[])], None)
}

fn only_web() -> Plan {
    plan_of(&[release("web", &[])], None)
}

/// These releases are there from an earlier plan.
fn world_with(names: &[&str]) -> World {
    let mut world = World::new(0);
    names.iter().for_each(|name| world.cluster.deploy(name, Revision::of("shop", "old", "deployed")));
    world
}

fn script(world: &mut World, command: &'static str, script: Script) {
    world.scripts = Box::new(move |_, given| if given == command { script } else { Script::with(None) });
}

/// The last apply's actions, such as `Upgrade web: Killed`.
fn actions(world: &World) -> Vec<String> {
    let describe = |it: &rollproof::AppliedAction| {
        let failure = it.failure.as_ref().map(|it| format!(": {}", it.reason)).unwrap_or_default();
        format!("{:?} {}{failure}", it.action, it.name)
    };
    world.runs.last().unwrap().lists().0.iter().map(describe).collect()
}

fn rolling_back() -> Options {
    Options { rollback: true, ..Options::default() }
}

#[test]
fn the_waits_of_many_releases_share_twenty_version_checks_a_second() {
    let releases: Vec<_> = (0..12).map(|at| release(&format!("app-{at}"), &[])).collect();
    let mut world = world_with(&[]);
    world.scripts = Box::new(|_, _| Script { rollout_ms: 6_000, ..Script::with(None) });
    let options = Options { concurrency: Some(8), timeout_ms: Some(20_000), ..Options::default() };
    assert!(world.apply(&plan_of(&releases, None), options).is_ready());
    let checks = &world.version_checks;
    let within_a_second = |from: &u64| checks.iter().filter(|at| (*from..from + 1_000).contains(at)).count();
    let most = checks.iter().map(within_a_second).max().unwrap();
    assert!((15..=22).contains(&most), "{most} in {checks:?}");
}

#[test]
fn a_hung_helm_is_interrupted_and_stops_only_what_needs_it() {
    let plan = plan_of(&[release("db", &[]), release("web", &["db"]), release("docs", &[])], None);
    for fault in [Fault::HangsEarly, Fault::HangsLate] {
        let mut world = world_with(&[]);
        script(&mut world, "install db", Script::with(Some(fault)));
        let applied = world.apply(&plan, Options::default()).applied();
        assert_eq!(applied.proof.outcome, Outcome::Failed);
        assert_says(&applied.not_started[0].message, "it needs `db`");
        assert_eq!(actions(&world), ["Install db: HelmHung", "Install docs"]);
        assert!(world.helms[0].interrupted_at.unwrap() > world.helms[0].requested_at + 2 * HELM_TIMEOUT_MS);
    }
}

#[test]
fn a_helm_that_ignores_sigterm_is_left_and_not_rolled_back_under() {
    let mut world = world_with(&["web"]);
    script(
        &mut world,
        "upgrade web",
        Script { ignores_sigterm: true, ..Script::with(Some(Fault::HangsLate)) },
    );
    let run = world.apply(&only_web(), rolling_back());
    let (ended_at, cause) = (run.ended_at, run.applied().proof.issues[0].message.clone());
    assert_eq!(actions(&world), ["Upgrade web: Unfinished"]);
    assert_says(&cause, "it got no further");
    assert!(ended_at >= world.helms[0].interrupted_at.unwrap() + GRACE_MS);
}

#[test]
fn a_helm_whose_hooks_get_on_is_not_taken_for_hung() {
    let mut world = world_with(&[]);
    world.cluster.charts.insert("web".into(), Chart { hooks: vec!["pre"; 20], ..Chart::default() });
    script(&mut world, "install web", Script { hook_ms: HELM_TIMEOUT_MS - 100, ..Script::with(None) });
    let run = world.apply(&only_web(), Options::default());
    assert!(run.is_ready() && run.progress.iter().any(|it| it.reason == "HookRunning"));
}

#[test]
fn fail_after_cuts_a_stuck_hook_short_and_keeps_its_cause() {
    let mut world = world_with(&["web"]);
    world.cluster.charts.insert("web".into(), Chart { hooks: vec!["pre"], ..Chart::default() });
    script(&mut world, "upgrade web", Script::with(Some(Fault::HookSticks)));
    let run = world.apply(&only_web(), Options { fail_after: true, ..Options::default() });
    assert!(run.ended_at < run.started_at + HELM_TIMEOUT_MS);
    assert!(reasons(&run.applied().proof.resources[0].verdict).contains(&"ImagePullBackOff"));
    assert_eq!(actions(&world), ["Upgrade web: HookFailed"]);
}

fn left_pending(hooks: &[&'static str], age_ms: u64) -> World {
    let mut world = world_with(&["web"]);
    world.cluster.charts.insert("web".into(), Chart { hooks: hooks.into(), ..Chart::default() });
    world.cluster.add("web", Revision::of("shop", "bad", "pending-upgrade"));
    world.cluster.now += age_ms;
    world
}

#[test]
fn recover_gives_each_run_of_a_hook_the_whole_timeout() {
    let options = || Options { recover: true, ..Options::default() };
    for (hooks, runs) in [(&[][..], 1), (&["pre", "pre", "post"], 3), (&["pre post", "post"], 3)] {
        let mut world = left_pending(hooks, runs * HELM_TIMEOUT_MS - 500);
        let error = world.apply(&only_web(), options()).result.clone().unwrap().unwrap_err();
        assert_says(&error.message, "its Helm may be running for another 1s");
        assert!(world.writes.is_empty() && world.helms.is_empty());

        let mut world = left_pending(hooks, runs * HELM_TIMEOUT_MS);
        assert!(world.apply(&only_web(), options()).is_ready());
        assert_eq!(actions(&world), ["Recover web", "Upgrade web"]);
    }
}

#[test]
fn a_recovery_whose_answer_is_lost_has_still_succeeded() {
    let mut world = left_pending(&[], 600_000);
    world.lost_answers = 1;
    assert!(world.apply(&only_web(), Options { recover: true, ..Options::default() }).is_ready());
    assert_eq!(actions(&world), ["Recover web", "Upgrade web"]);
}

#[test]
fn a_failed_smoke_check_rolls_back_every_upgrade_the_last_first_and_no_install() {
    let mut world = world_with(&["db", "web"]);
    world.cluster.add("db", Revision::of("shop", "bad", "failed"));
    world.smoke_check_fails = true;
    let applied = world.apply(&chain(), Options { smoke_check: true, ..rolling_back() }).applied();
    assert_eq!(applied.proof.probes[0].passed, Some(false));
    assert!(applied.actions[3..].iter().all(|it| it.revision == Some(1) && it.proof.as_ref().unwrap().ready));
    assert_eq!(actions(&world), ["Upgrade db", "Install api", "Upgrade web", "Rollback web", "Rollback db"]);
    assert_eq!(["db", "api", "web"].map(|name| &*world.cluster.workloads[name].tag), ["old", "new", "old"]);
}

#[test]
fn a_short_outage_after_helm_has_failed_does_not_call_off_the_rollback() {
    let mut world = world_with(&["web"]);
    script(&mut world, "upgrade web", Script { stage_ms: 400, ..Script::with(Some(Fault::FailsLate)) });
    world.after(500, |world| world.error_percent = 100);
    world.after(2_500, |world| world.error_percent = 0);
    assert_eq!(world.apply(&only_web(), rolling_back()).applied().proof.outcome, Outcome::Failed);
    assert_eq!(actions(&world), ["Upgrade web: ImmutableField", "Rollback web"]);
}

#[test]
fn a_prune_waits_for_custom_resources_before_it_removes_their_operator() {
    let crd = cluster_object("apiextensions.k8s.io/v1", "CustomResourceDefinition", "widgets.example.com");
    let crd = spec(crd, json!({"group": "example.com", "names": {"kind": "Widget", "plural": "widgets"}}));
    let widget =
        |name| metadata(object("example.com/v1", "Widget", name), json!({"finalizers": ["example.com/a"]}));
    let mut world = world_with(&["operator", "user"]);
    for (name, object) in [("operator", crd), ("user", widget("own"))] {
        world.cluster.server.objects.push(object.clone());
        world.cluster.charts.insert(name.into(), Chart { objects: vec![object], ..Chart::default() });
    }
    // Somebody has deleted this one, and the operator has yet to finalize it.
    world.cluster.server.objects.push(deleted(widget("loose")));
    for (name, time) in [("own", 10_000), ("loose", 20_000)] {
        world.after(time, move |world| {
            world.cluster.server.objects.retain(|it| it["metadata"]["name"] != name)
        });
    }
    let run =
        world.apply(&only_web(), Options { prune: true, timeout_ms: Some(60_000), ..Options::default() });
    assert!(run.is_ready(), "{:?}", run.result);
    assert_eq!(actions(&world), ["Install web", "Uninstall user", "Uninstall operator"]);
    // Each Helm that uninstalls, with the tens of seconds that had passed.
    let began = |it: &helm::Helm| (it.name.clone(), (it.requested_at - world.runs[0].started_at) / 10_000);
    let expected =
        [("user", 0), ("user", 1), ("operator", 2), ("operator", 2)].map(|(name, at)| (name.into(), at));
    assert_eq!(Vec::from_iter(world.helms[1..].iter().map(began)), expected);
}

#[test]
fn only_checks_what_it_needs_and_leaves_that_alone() {
    let options = || Options { only: Some("web".into()), ..Options::default() };
    let mut world = world_with(&["db", "api", "web"]);
    world.cluster.workloads.get_mut("db").unwrap().ready_at = NEVER;
    let applied = world.apply(&chain(), options()).applied();
    assert_eq!((applied.proof.outcome, applied.actions.len()), (Outcome::TimedOut, 0));
    assert_says(&applied.not_started[0].message, "it needs `db`");

    world.cluster.workloads.get_mut("db").unwrap().ready_at = 0;
    let proof = &world.apply(&chain(), options()).applied().proof;
    assert!(proof.ready && proof.plan_hash.is_none() && proof.warnings.len() == 2, "{proof:#?}");
    assert_eq!(actions(&world), ["Upgrade web"]);

    // Waiting would not bring a release that was never installed.
    let mut world = world_with(&["api"]);
    let run = world.apply(&chain(), options());
    assert_eq!((run.applied().proof.outcome, run.lists().0.len()), (Outcome::Failed, 0));
}

#[test]
fn at_most_eight_helms_run_at_once() {
    let releases = Vec::from_iter((0..12).map(|at| release(&format!("app{at}"), &[])));
    let mut world = world_with(&[]);
    assert!(world.apply(&plan_of(&releases, None), Options::default()).is_ready());
    let first_end = world.helms[0].replied_at.unwrap();
    assert_eq!(world.helms.iter().filter(|it| it.requested_at < first_end).count(), 8);
}

/// `checks` fails if Helm changes the other's release, unless that was taken too late for any read to see.
#[test]
fn a_release_that_another_installation_creates_or_takes_at_any_moment_is_spared() {
    let plan = only_web();
    for (name, status, last_ms) in [("web", "uninstalled", 300), ("dropped", "deployed", 1_200)] {
        let mut spared = 0;
        for moment in (last_ms / 10..last_ms).step_by(last_ms as usize / 10) {
            let mut world = world_with(&[]);
            if name == "web" {
                world.cluster.add(name, Revision::of("shop", "old", status));
            } else {
                world.deploy_as_planned(&plan, "web");
                world.cluster.deploy(name, Revision::of("shop", "old", status));
            }
            world.after(moment, move |world| simulation::intrude(world, name));
            world.apply(&plan, Options { prune: true, ..Options::default() });
            spared += u32::from(world.cluster.newest(name).is_some_and(|it| !it.is_ours()));
        }
        assert!(spared >= 3, "{name}: {spared}");
    }
}

#[test]
fn a_run_whose_helm_has_failed_does_not_undo_what_a_second_run_has_deployed() {
    let mut world = world_with(&["web"]);
    script(&mut world, "upgrade web", Script { stage_ms: 3_000, ..Script::with(Some(Fault::FailsEarly)) });
    world.after(1_000, |world| {
        script(world, "upgrade web", Script::with(None));
        world.start(&only_web(), Options::default());
    });
    assert!(world.apply(&only_web(), rolling_back()).is_ready() && !world.runs[0].is_ready());
    assert_eq!(world.cluster.workloads["web"].tag, "new");
}

/// WebAssembly has no more, and a future that holds other futures grows fast.
#[test]
fn an_apply_fits_in_a_megabyte_of_stack() {
    let thread = std::thread::Builder::new().stack_size(1 << 20).spawn(|| {
        let mut world = world_with(&["db", "api", "web"]);
        script(&mut world, "upgrade web", Script::with(Some(Fault::NeverReady)));
        world.apply(&chain(), rolling_back());
        actions(&world)
    });
    assert_eq!(thread.unwrap().join().unwrap().last().unwrap(), "Rollback web");
}

#[test]
fn more_than_eight_releases_that_fetch_their_crds_in_their_turn_do_not_wait_for_each_other() {
    let upgrading = |at| with(release(&format!("app{at}"), &["db"]), json!({"crds": "upgrade"}));
    let releases = Vec::from_iter((0..9).map(upgrading).chain([release("db", &[])]));
    let mut world = world_with(&[]);
    world.charts_are_gone = true;
    let (actions, not_started) = world.apply(&plan_of(&releases, None), Options::default()).lists();
    assert_eq!((actions.iter().filter(|it| it.failure.is_some()).count(), not_started.len()), (9, 9));
}
