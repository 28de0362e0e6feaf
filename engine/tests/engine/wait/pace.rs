//! How soon a wait sees that all is ready, and what that costs the API server.

use rollproof::{ErrorClass, Machine, Outcome, Reply, Request};

use super::{options, wait_with, web_deployment};
use crate::support::{fixtures::*, server::START};

const FIVE_MINUTES: u64 = 300_000;

/// A Deployment with a readiness probe, its ReplicaSet and its pods. Those that are not available wait for `reason`.
fn rollout(name: &str, [wanted, updated, available]: [u64; 3], reason: &str) -> Vec<Value> {
    let counts = json!({"replicas": wanted, "updatedReplicas": updated, "availableReplicas": available});
    let mut web = status(spec(deployment(name, "web:2", 0), json!({"replicas": wanted})), counts);
    web["spec"]["template"]["spec"]["containers"][0]["readinessProbe"] = json!({"tcpSocket": {"port": 80}});
    let set = with(
        with(workload("apps/v1", "ReplicaSet", name, "web:2"), owned_by(&web)),
        json!({"spec": web["spec"]}),
    );
    let pod = |at: u64| {
        let pod = pod(
            &format!("{name}-{at}"),
            &set,
            if at < available { json!({"running": {}}) } else { waiting(reason) },
        );
        if at < available {
            with(status(pod, json!({"phase": "Running"})), conditions(&[("Ready", "True", "")]))
        } else {
            pod
        }
    };
    let pods: Vec<_> = (0..updated).map(pod).collect();
    [vec![web, set], pods].concat()
}

/// Two pods that turn ready at this time.
fn starting(elapsed: u64, ready_at: u64) -> Vec<Value> {
    rollout("web", [2, 2, if elapsed < ready_at { 0 } else { 2 }], "ContainerCreating")
}

/// The same with a Service, a ConfigMap and Helm's record.
fn release_of(mut objects: Vec<Value>) -> Vec<Value> {
    let service = service("web", Some(objects[0]["status"]["availableReplicas"] != 0));
    let declared = [objects[0].clone(), service[0].clone(), object("v1", "ConfigMap", "web")];
    objects.extend([record("web", 1, "deployed", &declared, json!({})), declared[2].clone()]);
    [objects, service].concat()
}

fn server(objects: Vec<Value>) -> Server {
    Server::of(objects.into_iter().map(versioned))
}

/// Waits on a cluster whose objects depend on the millisecond.
fn wait(target: Value, policy: Value, objects: impl Fn(u64) -> Vec<Value>) -> (Proof, Run<Proof>) {
    let mut known = (Vec::new(), Server::default());
    wait_with(target, policy, |elapsed, request| {
        let now = objects(elapsed);
        if now != known.0 {
            known = (now.clone(), server(now));
        }
        Some(known.1.reply(request))
    })
}

/// The times of the requests for the Deployment `web`: for its metadata, or else for all of it.
fn reads(run: &Run<Proof>, of_metadata: bool) -> Vec<u64> {
    let is_wanted = |request: &Request| matches!(request, Request::Kubernetes { path, accept, .. } if path.ends_with("deployments/web") && accept.is_some() == of_metadata);
    run.requests.iter().filter(|(_, request)| is_wanted(request)).map(|(at, _)| *at).collect()
}

fn longest_gap(times: &[u64]) -> u64 {
    times.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap()
}

#[test]
fn a_pod_that_starts_within_half_a_minute_is_seen_at_once() {
    for is_release in [false, true] {
        let delay = |ready_at: u64| {
            let [before, after] = [0, ready_at].map(|at| starting(at, ready_at));
            let [before, after] =
                [before, after].map(|it| server(if is_release { release_of(it) } else { it }));
            let target = if is_release { web_release() } else { web_deployment() };
            let (proof, run) = wait_with(target, json!({}), |elapsed, request| {
                Some(if elapsed < ready_at { &before } else { &after }.reply(request))
            });
            assert!(proof.ready);
            run.elapsed - ready_at
        };
        let mut delays: Vec<_> = (300..30_000).step_by(1_291).map(delay).collect();
        delays.sort_unstable();
        assert!(delays[delays.len() / 2] < 200 && delays[delays.len() - 1] < 1_000, "{delays:?}");
    }
}

/// The requests, and the bytes of their answers.
#[derive(Debug, Default)]
struct Traffic {
    requests: usize,
    bytes: usize,
}

impl Traffic {
    fn reply(&mut self, server: &Server, request: &Request) -> Option<Reply> {
        let (status, body) = server.answer(request);
        let body = body.to_string();
        (self.requests, self.bytes) = (self.requests + 1, self.bytes + body.len());
        Some(Reply::http(request.id(), status, body))
    }
}

/// `cargo test -p rollproof five_minutes -- --nocapture` prints the figures.
#[test]
fn five_minutes_cost_less_than_a_poll_every_two_seconds() {
    // Each gives the objects after so many half minutes.
    type History = fn(u64) -> Vec<Value>;
    let histories: [(&str, History); 4] = [
        ("a crash loop", |_| rollout("web", [2, 2, 0], "CrashLoopBackOff")),
        ("pods that never get ready", |_| starting(0, 1)),
        ("a pod replaced every 30s", |step| rollout("web", [11, step + 1, step], "ContainerCreating")),
        ("a new pod ready every 30s", |step| rollout("web", [11, 11, step], "ContainerCreating")),
    ];
    for (name, history) in histories {
        for (kind, target) in [("deployment", web_deployment()), ("release", web_release())] {
            let servers: Vec<_> = (0..=10).map(|step| server(release_of(history(step)))).collect();
            let at = |elapsed: u64| &servers[(elapsed / 30_000) as usize];
            let (mut ours, mut steady) = (Traffic::default(), Traffic::default());
            let (proof, _) = wait_with(target.clone(), json!({"timeout": "5m"}), |elapsed, request| {
                ours.reply(at(elapsed), request)
            });
            assert_eq!((proof.outcome, proof.waited_ms), (Outcome::TimedOut, Some(FIVE_MINUTES)));

            // A wait's last poll is like any but its first, and each half minute would have 15.
            for server in &servers[..10] {
                let mut poll = Traffic::default();
                let (_, run) =
                    wait_with(target.clone(), json!({"timeout": "1s"}), |elapsed, request| match elapsed {
                        1_000 => poll.reply(server, request),
                        _ => Some(server.reply(request)),
                    });
                assert_eq!(reads(&run, false).last(), Some(&1_000));
                steady.requests += 15 * poll.requests;
                steady.bytes += 15 * poll.bytes;
            }
            println!("{kind} with {name}: {ours:?}, against {steady:?}");
            assert!(ours.requests < steady.requests && ours.bytes < steady.bytes, "{kind} with {name}");
        }
    }
}

#[test]
fn a_verdict_rests_on_a_whole_poll() {
    // The Deployment is ready from 5s, and the Service only from 8s.
    let objects = |elapsed| {
        let mut objects = release_of(starting(elapsed, 5_000));
        *objects.last_mut().unwrap() = service("web", Some(elapsed >= 8_000)).remove(1);
        objects
    };
    let (proof, run) = wait(web_release(), json!({}), objects);
    assert!(proof.ready && (8_000..10_000).contains(&run.elapsed), "{}", run.elapsed);
    assert_eq!(reads(&run, false).last(), Some(&run.elapsed));
    assert!(reads(&run, true).iter().all(|at| *at < 5_250), "a Service does not change with its endpoints");
}

#[test]
fn a_fault_that_only_a_pod_shows_is_found_and_then_followed_at_every_interval() {
    let objects = |elapsed| {
        rollout("web", [2, 2, 0], if elapsed < 40_000 { "ContainerCreating" } else { "CrashLoopBackOff" })
    };
    let (proof, run) = wait(web_deployment(), json!({"failAfter": "20s"}), objects);
    assert!(proof.outcome == Outcome::Failed && (60_000..=70_000).contains(&run.elapsed), "{}", run.elapsed);
    let mut polls = reads(&run, false);
    assert_eq!(longest_gap(&polls), 10_000);
    polls.retain(|at| *at >= run.elapsed - 20_000);
    assert_eq!(longest_gap(&polls), 2_000);
}

#[test]
fn an_interval_is_the_longest_pause_between_polls_and_a_long_one_slows_the_checks() {
    for (interval, ms) in [("1s", 1_000), ("2s", 2_000), ("30s", 30_000)] {
        let (_, run) =
            wait(web_deployment(), json!({"interval": interval, "timeout": "2m"}), |_| starting(0, 1));
        assert_eq!(longest_gap(&reads(&run, false)), ms);
        assert!(reads(&run, true).len() as u64 <= 8 * 120_000 / ms + 5, "{interval}");
    }
}

#[test]
fn what_changes_all_the_time_or_is_large_is_not_hammered() {
    let restless = |elapsed| {
        let mut objects = starting(0, 1);
        objects[0]["status"]["heartbeat"] = json!(elapsed);
        objects
    };
    let (_, run) = wait(web_deployment(), json!({"timeout": "2m"}), restless);
    assert!(reads(&run, false).len() <= 60 + 25 && reads(&run, true).len() <= 25, "{:?}", run.paths());

    let large = |elapsed: u64| rollout("web", [400, 400, elapsed / 100], "ContainerCreating");
    let (_, run) = wait(web_deployment(), json!({"timeout": "2s"}), large);
    assert_eq!((reads(&run, false), reads(&run, true)), (vec![0, 1_000, 2_000], vec![]));
}

#[test]
fn a_check_that_fails_leaves_the_wait_to_its_polls() {
    type Fault = fn(u64) -> Option<Reply>;
    let faults: [(Fault, bool); 5] = [
        (|id| Some(Reply::http(id, 403, "")), true),
        (|id| Some(Reply::http(id, 406, "")), true),
        (|id| Some(Reply::http(id, 503, "")), false),
        (|id| Some(Reply::error(id, ErrorClass::Transport)), false),
        (|_| None, false),
    ];
    for (fault, is_lasting) in faults {
        let (proof, run) = wait_with(web_deployment(), json!({}), |elapsed, request| match request {
            Request::Kubernetes { id, accept: Some(_), .. } => fault(*id),
            _ => Some(server(starting(elapsed, 9_000)).reply(request)),
        });
        assert!(proof.ready && run.elapsed < 15_000, "{}", run.elapsed);
        assert_eq!(reads(&run, true).len() == 1, is_lasting);
    }

    let (_, run) = wait_with(web_deployment(), json!({"timeout": "30s"}), |elapsed, request| match elapsed {
        1..1_000 => Some(Reply::http(request.id(), 429, "").retry_after("20")),
        _ => Some(server(starting(0, 1)).reply(request)),
    });
    assert!(run.requests.iter().all(|(at, _)| !(100..20_000).contains(at)), "Retry-After holds for all");
}

#[test]
fn no_job_is_left_out_of_sight() {
    let target = |jobs: &[&str]| {
        let jobs = jobs.iter().map(|name| json!({"kind": "job", "name": name}));
        json!({"workloads": Vec::from_iter(jobs.chain([json!({"kind": "deploy", "name": "web"})]))})
    };
    let objects = |elapsed: u64| {
        [starting(0, 1), vec![job("seed", None), job("migrate", (elapsed >= 44_000).then_some("Failed"))]]
            .concat()
    };
    for jobs in [&["migrate"][..], &["seed", "migrate"]] {
        let (proof, run) = wait(target(jobs), json!({}), objects);
        assert!(proof.outcome == Outcome::Failed && run.elapsed <= 46_000, "{jobs:?} {}", run.elapsed);
    }
}

#[test]
fn a_container_with_no_probe_is_timed_from_its_start_though_its_workload_does_not_change() {
    let objects = |elapsed: u64| {
        let mut objects = starting(elapsed, 52_000);
        let sidecar = json!({"name": "proxy", "restartPolicy": "Always"});
        objects[0]["spec"]["template"]["spec"]["initContainers"] = json!([sidecar]);
        for pod in &mut objects[2..] {
            let state = if elapsed < 44_000 { waiting("PodInitializing") } else { json!({"running": {}}) };
            pod["spec"]["initContainers"] = json!([sidecar]);
            pod["status"]["initContainerStatuses"] = json!([{"name": "proxy", "state": state}]);
        }
        objects
    };
    let (proof, run) = wait(web_deployment(), json!({}), objects);
    assert!(proof.ready && run.elapsed <= 54_000, "{}", run.elapsed);
}

#[test]
fn a_wait_that_is_resumed_at_every_pause_keeps_its_pace() {
    let mut wait = Wait::new(expect(web_deployment()), options(json!({"timeout": "1m"}))).unwrap();
    let (server, mut replies, mut now, mut pauses) = (server(starting(0, 1)), Vec::new(), START, 0);
    loop {
        let step = wait.step(replies, now).unwrap();
        if step.result.is_some() {
            break;
        }
        replies = step.requests.iter().map(|request| server.reply(request)).collect();
        if replies.is_empty() {
            wait = Wait::resume(wait.checkpoint().as_bytes()).unwrap();
            now = wait.step(Vec::new(), now).unwrap().wake_at.unwrap();
            pauses += 1;
        }
    }
    assert!((30..40).contains(&pauses), "{pauses}");
}
