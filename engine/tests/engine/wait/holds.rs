//! Waits on verdicts that are true when they are read, and too early to trust.

use rollproof::{Machine, Outcome, Proof, Reply, Request, Status, Wait};
use serde_json::{Value, json};

use crate::support::{
    objects::*,
    reasons,
    server::{Run, START, Server, run},
};

const HOUR: i64 = 3600;

/// The cluster's time, so many seconds after the wait began.
fn time(second: i64) -> jiff::Timestamp {
    jiff::Timestamp::from_second(i64::try_from(START / 1000).unwrap() + second).unwrap()
}

fn written(fields: &str, second: i64) -> Value {
    json!({"manager": fields, "time": time(second).to_string(), "fieldsV1": {fields: {}}})
}

/// How the machines' clocks differ from the host's, in seconds, and whether the host passes on `Date`.
#[derive(Debug, Clone, Copy)]
struct Clocks {
    server: i64,
    node: i64,
    has_date: bool,
}

const AGREED: Clocks = Clocks { server: 0, node: 0, has_date: true };

fn skewed_clocks() -> Vec<Clocks> {
    let mut all = Vec::new();
    for server in [-420, 0, 420] {
        for node in [-180, 0, 180] {
            all.extend([true, false].map(|has_date| Clocks { server, node: server + node, has_date }));
        }
    }
    all
}

impl Clocks {
    /// A ready pod whose container has no probe, and has run since `started`.
    fn pod(self, owner: &Value, started: i64, restarts: u32) -> Value {
        let state = json!({"running": {"startedAt": time(started + self.node).to_string()}});
        let container = json!({"name": "app", "ready": true, "restartCount": restarts, "state": state});
        let created = time(started - 60 * i64::from(restarts) + self.server).to_string();
        let fields = json!({
            "metadata": {"creationTimestamp": created, "managedFields": [written("f:status", started + self.server)]},
            "status": {"phase": "Running", "containerStatuses": [container]},
        });
        with(with(pod("web-a", owner, json!({})), fields), conditions(&[("Ready", "True", "")]))
    }

    /// A ready Deployment, its ReplicaSet and such a pod.
    fn web(self, started: i64, restarts: u32) -> Vec<Value> {
        let deployment = deployment("web", "web:1", 2);
        let set = with(workload("apps/v1", "ReplicaSet", "web", "web:1"), owned_by(&deployment));
        let pod = self.pod(&set, started, restarts);
        vec![deployment, set, pod]
    }

    fn reply(self, server: &Server, elapsed: u64, request: &Request) -> Reply {
        let date = time(seconds(elapsed) + self.server).strftime("%a, %d %b %Y %T GMT").to_string();
        server.reply(request).date(if self.has_date { &date } else { "" })
    }

    /// Waits on a cluster whose objects depend on the second.
    fn wait(self, target: Value, policy: Value, objects: impl Fn(i64) -> Vec<Value>) -> (Proof, Run<Proof>) {
        let run = run(&mut new_wait(target, policy), |elapsed, request| {
            Some(self.reply(&Server::of(objects(seconds(elapsed))), elapsed, request))
        });
        (run.result.clone().unwrap(), run)
    }

    /// The milliseconds until the Deployment is ready.
    fn ready_after(self, policy: Value, objects: impl Fn(i64) -> Vec<Value>) -> u64 {
        let (proof, run) = self.wait(named("Deployment", "web"), policy, objects);
        assert!(proof.ready, "{self:?}: {proof:#?}");
        run.elapsed
    }
}

fn seconds(elapsed: u64) -> i64 {
    i64::try_from(elapsed / 1000).unwrap()
}

fn new_wait(target: Value, policy: Value) -> Wait {
    Wait::new(expect(target), serde_json::from_value(policy).unwrap()).unwrap()
}

fn named(kind: &str, name: &str) -> Value {
    json!({"workloads": [{"kind": kind, "name": name}]})
}

fn with_probe(mut objects: Vec<Value>) -> Vec<Value> {
    objects[0]["spec"]["template"]["spec"]["containers"][0]["readinessProbe"] =
        json!({"tcpSocket": {"port": 80}});
    objects
}

#[test]
fn a_new_container_with_no_probe_is_held_for_five_seconds_whatever_the_clocks_say() {
    for clocks in skewed_clocks() {
        assert_eq!(clocks.ready_after(json!({}), |_| clocks.web(0, 0)), 5000, "{clocks:?}");
        assert_eq!(clocks.ready_after(json!({}), |_| clocks.web(0, 3)), 5000, "{clocks:?}");
        assert_eq!(clocks.ready_after(json!({}), |_| clocks.web(-HOUR, 3)), 0, "{clocks:?}");
        let a_minute_old = clocks.ready_after(json!({}), |_| clocks.web(-60, 0));
        assert!(a_minute_old <= if clocks.has_date { 0 } else { 5000 }, "{clocks:?}");
    }
    // A time is cut down to the second, so a container that started "3 seconds ago" may have run for 2.
    assert_eq!(AGREED.ready_after(json!({}), |_| AGREED.web(-3, 0)), 3000);
}

#[test]
fn a_restart_begins_the_hold_again_and_is_the_cause_at_the_timeout() {
    for clocks in skewed_clocks() {
        let once = |second| if second < 3 { clocks.web(0, 0) } else { clocks.web(3, 1) };
        assert!((8000..10_000).contains(&clocks.ready_after(json!({}), once)), "{clocks:?}");

        let always = |second: i64| clocks.web(second / 4 * 4, u32::try_from(second / 4).unwrap());
        let (proof, _) = clocks.wait(named("Deployment", "web"), json!({"timeout": "30s"}), always);
        let verdict = &proof.resources[0].verdict;
        assert_eq!((proof.outcome, verdict.causes[0].name.as_str()), (Outcome::TimedOut, "web-a"));
        assert!(reasons(verdict).contains(&"JustRestarted"), "{verdict:?}");
        assert!(proof.issues[0].remediation.contains("-c app --previous"), "{proof:#?}");
    }
}

#[test]
fn bare_pods_sets_and_sidecars_are_held_too() {
    let counts = json!({"observedGeneration": 1, "replicas": 1, "readyReplicas": 1, "updatedReplicas": 1, "availableReplicas": 1});
    let set = with(workload("apps/v1", "StatefulSet", "web", "web:1"), json!({"status": counts}));
    let pod = AGREED.pod(&set, 0, 0);
    let sidecar = json!({
        "spec": {"containers": [], "initContainers": [{"name": "app", "restartPolicy": "Always"}]},
        "status": {"containerStatuses": [], "initContainerStatuses": pod["status"]["containerStatuses"]},
    });
    for (target, objects) in [
        (named("StatefulSet", "web"), vec![set, pod.clone()]),
        (named("Pod", "web-a"), vec![pod.clone()]),
        (named("Pod", "web-a"), vec![with(pod, sidecar)]),
    ] {
        let (proof, run) = AGREED.wait(target, json!({}), |_| objects.clone());
        assert_eq!((proof.outcome, run.elapsed), (Outcome::Ready, 5000));
    }
}

#[test]
fn the_new_containers_of_a_custom_resource_are_held_too() {
    let owner =
        with(workload("example.com/v1", "Shop", "web", "web:1"), conditions(&[("Ready", "True", "")]));
    let mut through_deployment = AGREED.web(0, 0);
    through_deployment[0] = with(through_deployment[0].clone(), owned_by(&owner));
    for owned in [vec![AGREED.pod(&owner, 0, 0)], through_deployment] {
        let objects = [vec![owner.clone()], owned].concat();
        let (proof, run) = AGREED.wait(named("Shop", "web"), json!({}), |_| objects.clone());
        assert_eq!((proof.ready, run.elapsed), (true, 5000));
    }
}

#[test]
fn a_probe_or_a_single_status_costs_no_time_and_no_list_of_pods() {
    let (_, probed) = AGREED.wait(named("Deployment", "web"), json!({}), |_| with_probe(AGREED.web(0, 0)));
    let mut status = Status::new(expect(named("Deployment", "web")), Default::default()).unwrap();
    let status = run(&mut status, |_, request| Some(Server::of(AGREED.web(0, 0)).reply(request)));
    for run in [probed, status] {
        assert_eq!((run.result.unwrap().ready, run.elapsed, run.requests.len()), (true, 0, 1));
    }
    let (_, old) = AGREED.wait(named("Deployment", "web"), json!({}), |_| AGREED.web(-HOUR, 0));
    assert_eq!(old.requests.len(), 3, "{:#?}", old.paths());
}

#[test]
fn where_pods_may_not_be_listed_the_workload_must_stay_ready() {
    let run = run(&mut new_wait(named("Deployment", "web"), json!({})), |elapsed, request| {
        let objects = vec![deployment("web", "web:1", if elapsed / 1000 == 2 { 0 } else { 2 })];
        Some(Server { forbidden: vec!["list pods"], ..Server::of(objects) }.reply(request))
    });
    assert!(run.result.unwrap().ready && (8000..11_000).contains(&run.elapsed), "{}", run.elapsed);
}

#[test]
fn a_restart_between_polls_breaks_stable_for() {
    let policy = json!({"stableFor": "10s", "timeout": "40s"});
    assert_eq!(AGREED.ready_after(policy.clone(), |_| with_probe(AGREED.web(-HOUR, 4))), 10_000);
    let once = |second| with_probe(AGREED.web(-HOUR, u32::from(second >= 7)));
    assert!((17_000..19_000).contains(&AGREED.ready_after(policy.clone(), once)));
    let replaced = |second| {
        let mut objects = with_probe(AGREED.web(-HOUR, 0));
        objects[2]["metadata"]["uid"] = json!(format!("uid-{}", second >= 7));
        objects
    };
    assert!((17_000..19_000).contains(&AGREED.ready_after(policy.clone(), replaced)));

    let always = |second: i64| with_probe(AGREED.web(-HOUR, u32::try_from(second / 7).unwrap()));
    let (proof, _) = AGREED.wait(named("Deployment", "web"), policy, always);
    assert_eq!(proof.outcome, Outcome::TimedOut);
    assert!(proof.issues[0].message.contains("a pod of Deployment/shop/web restarted"), "{proof:#?}");
}

#[test]
fn a_wait_that_is_resumed_after_every_poll_ends_when_an_unbroken_one_does() {
    for (policy, has_date) in [(json!({}), true), (json!({}), false), (json!({"stableFor": "6s"}), true)] {
        let clocks = Clocks { has_date, ..AGREED };
        let objects =
            |second| if second < 3 { clocks.web(0, 0) } else { clocks.web(3, 1 + u32::from(second >= 12)) };
        let mut wait = new_wait(named("Deployment", "web"), policy.clone());
        let (mut replies, mut elapsed) = (Vec::new(), 0);
        let proof = loop {
            let step = wait.step(replies, START + elapsed).unwrap();
            if let Some(proof) = step.result {
                break proof;
            }
            let server = Server::of(objects(seconds(elapsed)));
            replies = step.requests.iter().map(|request| clocks.reply(&server, elapsed, request)).collect();
            if replies.is_empty() {
                wait = Wait::resume(wait.checkpoint().as_bytes()).unwrap();
                elapsed = step.wake_at.unwrap() - START;
            }
        };
        assert_eq!((proof.ready, elapsed), (true, clocks.ready_after(policy, objects)));
    }
}

/// A custom resource that says `Ready`, and whose spec and status were written at these seconds.
fn queue(spec: i64, status: i64) -> Value {
    let metadata =
        json!({"generation": 2, "managedFields": [written("f:spec", spec), written("f:status", status)]});
    let queue = with(object("shop.example/v1", "Queue", "orders"), json!({"metadata": metadata}));
    with(queue, conditions(&[("Ready", "True", "")]))
}

#[test]
fn a_status_from_before_the_spec_is_waited_out_for_a_bounded_time() {
    let wait = |clocks: Clocks, timeout: &str, object: &dyn Fn(i64) -> Value| {
        clocks.wait(named("Queue", "orders"), json!({"timeout": timeout}), |second| vec![object(second)])
    };
    for clocks in skewed_clocks() {
        let at = |spec, status| queue(spec + clocks.server, status + clocks.server);
        let ready_after = |object: &dyn Fn(i64) -> Value| {
            let (proof, run) = wait(clocks, "1m", object);
            assert!(proof.ready, "{clocks:?}: {proof:#?}");
            run.elapsed
        };
        assert_eq!(ready_after(&|_| at(0, -HOUR)), 15_000);
        assert_eq!(ready_after(&|second| at(0, if second < 3 { -HOUR } else { 3 })), 3875);
        assert_eq!(ready_after(&|_| at(0, 0)), 2000);
        assert_eq!(ready_after(&|_| at(-HOUR, -2 * HOUR)), 0);
        assert_eq!(ready_after(&|_| at(-2, -1)), 0);
        assert_eq!(ready_after(&|_| at_generation(at(0, -HOUR), 2)), 0);
    }
    let (proof, _) = wait(AGREED, "5s", &|_| queue(0, -HOUR));
    assert_eq!(
        (proof.outcome, reasons(&proof.resources[0].verdict)),
        (Outcome::TimedOut, vec!["StatusPredatesSpec"])
    );

    // A failure of the spec before does not end the wait for its fix.
    let failure = json!({"status": {"phase": "Failed", "conditions": null}});
    let (proof, _) = wait(AGREED, "1m", &|second| {
        if second < 3 { with(queue(0, -HOUR), failure.clone()) } else { queue(0, 3) }
    });
    assert!(proof.ready);
}

/// Runs a machine whose one smoke check passes, and changes the cluster as it does.
fn across_a_probe(
    machine: &mut impl Machine<Output = Proof>,
    before: Vec<Value>,
    after: Vec<Value>,
) -> Proof {
    let mut server = Server::of(before);
    let answer = |_, request: &Request| {
        if matches!(request, Request::Kubernetes { .. }) {
            return Some(server.reply(request));
        }
        server.objects.clone_from(&after);
        Some(Reply::passed(request.id(), true))
    };
    run(machine, answer).result.unwrap()
}

#[test]
fn objects_are_read_again_after_the_probes() {
    let smoke = json!({"smokeChecks": ["checkout"]});
    let target = with(named("Deployment", "web"), smoke.clone());
    let (good, broken) = (AGREED.web(-HOUR, 0), stuck_deployment("web", "web:1", "CrashLoopBackOff"));
    let wait = || new_wait(target.clone(), json!({"timeout": "5s"}));
    let mut status = Status::new(expect(target.clone()), Default::default()).unwrap();
    for proof in [
        across_a_probe(&mut wait(), good.clone(), broken.clone()),
        across_a_probe(&mut status, good.clone(), broken),
    ] {
        assert!(!proof.ready && reasons(&proof.resources[0].verdict).contains(&"CrashLoopBackOff"));
    }
    assert!(across_a_probe(&mut wait(), good.clone(), good).ready);

    // A Job that its TTL removes during the probe keeps the outcome that was seen.
    let job = with(job("migrate", Some("Complete")), json!({"spec": {"ttlSecondsAfterFinished": 1}}));
    let mut wait = new_wait(with(named("Job", "migrate"), smoke), json!({"timeout": "5s"}));
    assert!(across_a_probe(&mut wait, vec![job], Vec::new()).ready);
}

#[test]
fn a_rollback_to_before_the_least_revision_does_not_meet_it() {
    let target = json!({"releases": [{"name": "web", "minRevision": 5}]});
    for (revision, description, outcome) in [
        (6, "Rollback to 4", Outcome::Failed),
        (9, "Rollback to 1", Outcome::Failed),
        (7, "Rollback to 5", Outcome::Ready),
        (5, "Rollback to 3", Outcome::Ready),
        (20, "Rollback to 10", Outcome::Failed),
        (20, "Rollback to 11", Outcome::Failed),
        (20, "Rollback to 12", Outcome::Ready),
        (20, "Rollback to 13", Outcome::Ready),
        (6, "Upgrade complete", Outcome::Ready),
    ] {
        let settings = object("v1", "ConfigMap", "settings");
        let info = json!({"info": {"description": description}});
        let mut objects = vec![record("web", revision, "deployed", std::slice::from_ref(&settings), info)];
        // Earlier revisions that were rollbacks themselves.
        for (earlier, restored) in [(5, 3), (10, 4), (11, 10), (12, 5)].into_iter().filter(|_| revision == 20)
        {
            let info = json!({"info": {"description": format!("Rollback to {restored}")}});
            objects.push(record("web", earlier, "superseded", std::slice::from_ref(&settings), info));
        }
        objects.push(settings);
        let mut reader = rollproof::SnapshotReader::new(expect(target.clone()), Default::default()).unwrap();
        let snapshot = run(&mut reader, |_, request| Some(Server::of(objects.clone()).reply(request)));
        let mut status = Status::new(expect(target.clone()), Default::default()).unwrap();
        for proof in [
            AGREED.wait(target.clone(), json!({}), |_| objects.clone()).0,
            run(&mut status, |_, request| Some(Server::of(objects.clone()).reply(request))).result.unwrap(),
            prove(target.clone(), json!(snapshot.result.unwrap())),
        ] {
            assert_eq!(proof.outcome, outcome, "{description}");
            assert_eq!(proof.resources[0].verdict.reason == "RolledBack", outcome == Outcome::Failed);
        }
    }
}
