//! Waits against a stand-in server, for the faults and timings that a real one cannot be made to have.

mod ends;
mod holds;
mod pace;
mod simulation;

use rollproof::{
    ErrorClass, ErrorCode, EvaluateOptions, GateOptions, Machine, Outcome, Proof, Reply, Request,
    SnapshotReader, State, Status, Wait,
};
use serde_json::{Value, json};

use crate::support::{
    bytes,
    objects::*,
    server::{Run, START, Server, run},
};

pub(crate) fn options(fields: Value) -> GateOptions {
    serde_json::from_value(fields).unwrap()
}

pub(crate) fn web_release() -> Value {
    json!({"releases": [{"name": "web"}]})
}

pub(crate) fn web_deployment() -> Value {
    json!({"workloads": [{"kind": "deploy", "name": "web"}]})
}

pub(crate) fn status(expectation: Value, server: &Server) -> Run<Proof> {
    run(&mut Status::new(expect(expectation), GateOptions::default()).unwrap(), |_, request| {
        Some(server.reply(request))
    })
}

pub(crate) fn wait_with(
    expectation: Value,
    policy: Value,
    answer: impl FnMut(u64, &Request) -> Option<Reply>,
) -> (Proof, Run<Proof>) {
    let run = run(&mut Wait::new(expect(expectation), options(policy)).unwrap(), answer);
    (run.result.clone().unwrap(), run)
}

/// Waits on a cluster whose objects depend on the second.
pub(crate) fn wait(
    expectation: Value,
    policy: Value,
    objects: impl Fn(u64) -> Vec<Value>,
) -> (Proof, Run<Proof>) {
    wait_with(expectation, policy, |elapsed, request| {
        Some(Server::of(objects(elapsed / 1000)).reply(request))
    })
}

pub(crate) fn released(revision: u32, status: &str, objects: Vec<Value>, more: Value) -> Vec<Value> {
    [record("web", revision, status, &objects[..1], more)].into_iter().chain(objects).collect()
}

#[test]
fn a_records_payload_is_fetched_once_for_each_revision() {
    let objects = |second| {
        released(
            1 + u32::from(second >= 5),
            "deployed",
            vec![deployment("web", "web:1", 2 * u32::from(second >= 10))],
            json!({}),
        )
    };
    let (proof, run) = wait(web_release(), json!({}), objects);
    let with_payload = run.requests.iter().filter(
        |(_, it)| matches!(it, Request::Kubernetes { path, accept: None, .. } if path.contains("secrets")),
    );
    assert_eq!((proof.outcome, with_payload.count()), (Outcome::Ready, 2));
}

#[test]
fn polls_start_quickly_and_the_last_is_at_the_deadline() {
    let (proof, run) = wait(web_deployment(), json!({"timeout": "7s"}), |_| {
        stuck_deployment("web", "web:2", "ImagePullBackOff")
    });
    let polls: Vec<_> = run
        .requests
        .iter()
        .filter(|(_, it)| format!("{it:?}").contains("deployments"))
        .map(|(at, _)| *at)
        .collect();
    assert_eq!(polls, [0, 125, 375, 875, 1875, 3875, 5875, 7000]);
    assert_eq!((proof.outcome, proof.waited_ms), (Outcome::TimedOut, Some(7000)));
    let cause = &proof.resources[0].verdict.causes[0];
    assert_eq!((cause.reason.as_str(), cause.name.as_str(), cause.count), ("ImagePullBackOff", "web-a", 2));
    assert_eq!(run.progress.len(), 1, "only a change is progress");
}

#[test]
fn fail_after_counts_from_when_a_resource_turned_degraded() {
    let objects = |second| {
        stuck_deployment("web", "web:2", if second < 20 { "ContainerCreating" } else { "CrashLoopBackOff" })
    };
    let (proof, run) = wait(web_deployment(), json!({"failAfter": "15s"}), objects);
    assert_eq!((proof.outcome, run.elapsed), (Outcome::Failed, 21_875 + 15_000));
}

#[test]
fn stable_for_starts_again_after_a_relapse() {
    let objects = |second| vec![deployment("web", "web:1", if (5..8).contains(&second) { 1 } else { 2 })];
    let (proof, run) = wait(web_deployment(), json!({"stableFor": "10s"}), objects);
    assert_eq!((proof.outcome, run.elapsed), (Outcome::Ready, 9_750 + 10_000));

    let (proof, _) = wait(web_deployment(), json!({"stableFor": "10s", "timeout": "4s"}), objects);
    assert_eq!(
        (proof.outcome, proof.ready, codes(&proof)),
        (Outcome::TimedOut, false, vec!["not-ready".into()])
    );
}

#[test]
fn an_outage_does_not_count_as_stable() {
    let server = Server::of([deployment("web", "web:1", 2)]);
    let answer = |elapsed, request: &Request| {
        Some(if (2_000..30_000).contains(&elapsed) {
            Reply::error(request.id(), ErrorClass::Transport)
        } else {
            server.reply(request)
        })
    };
    let (proof, run) = wait_with(web_deployment(), json!({"stableFor": "10s"}), answer);
    assert!(proof.ready && run.elapsed >= 40_000, "{}", run.elapsed);
}

#[test]
fn a_resource_can_have_a_longer_or_a_shorter_timeout() {
    let expectation = |timeout| {
        with(
            web_deployment(),
            json!({"overrides": [{"kind": "Deployment", "name": "web", "timeout": timeout}]}),
        )
    };
    let objects = |second| vec![deployment("web", "web:1", 2 * u32::from(second >= 30))];
    assert_eq!(
        wait(expectation("1m"), json!({"timeout": "10s", "stableFor": "5s"}), objects).0.outcome,
        Outcome::Ready
    );
    assert_eq!(wait(expectation("5s"), json!({}), objects).0.waited_ms, Some(5000));
    let annotated = |second| {
        vec![with(
            objects(second).remove(0),
            json!({"metadata": {"annotations": {"rollproof/timeout": "6s"}}}),
        )]
    };
    assert_eq!(wait(web_deployment(), json!({}), annotated).0.waited_ms, Some(6000));
}

#[test]
fn failure_and_suspension_end_a_wait_at_once() {
    let migrate = json!({"workloads": [{"kind": "job", "name": "migrate"}]});
    let (proof, run) = wait(migrate, json!({}), |_| vec![job("migrate", Some("Failed"))]);
    assert_eq!((proof.outcome, run.elapsed), (Outcome::Failed, 0));

    let paused = |_| vec![with(deployment("web", "web:1", 2), json!({"spec": {"paused": true}}))];
    assert_eq!(wait(web_deployment(), json!({}), paused).0.outcome, Outcome::NotReady);
    let allowed = with(
        web_deployment(),
        json!({"overrides": [{"kind": "deploy", "name": "web", "allowSuspended": true}]}),
    );
    assert_eq!(wait(allowed, json!({}), paused).0.outcome, Outcome::Ready);
}

#[test]
fn a_wait_may_start_before_the_change_and_is_superseded_only_after_it() {
    let expectation = json!({"installationId": "shop", "releases": [{"name": "web", "releaseHash": "new"}]});
    let history = |third: &'static str| {
        move |second| match second {
            ..10 => released(1, "failed", vec![job("web", Some("Failed"))], stamped("shop", "old")),
            10..15 => {
                released(2, "pending-upgrade", vec![job("web", Some("Failed"))], stamped("shop", "new"))
            }
            15..20 => released(2, "deployed", vec![job("web", None)], stamped("shop", "new")),
            _ => released(3, "deployed", vec![job("web", Some("Complete"))], stamped("shop", third)),
        }
    };
    let (proof, run) = wait(expectation.clone(), json!({}), history("newer"));
    assert_eq!(
        (proof.outcome, codes(&proof), run.elapsed),
        (Outcome::Superseded, vec!["plan-mismatch".into()], 21_625)
    );
    assert_eq!(wait(expectation, json!({}), history("new")).0.outcome, Outcome::Ready);
}

#[test]
fn an_image_that_arrives_and_is_replaced_supersedes() {
    let expectation =
        json!({"workloads": [{"kind": "Deployment", "name": "web", "artifactIdentity": "web:2"}]});
    let objects = |second: u64| {
        let generation = 1 + (second / 5).min(2) as u32;
        vec![at_generation(
            deployment("web", &format!("web:{generation}"), if generation == 2 { 0 } else { 2 }),
            generation,
        )]
    };
    let (proof, _) = wait(expectation, json!({}), objects);
    assert_eq!((proof.outcome, codes(&proof)), (Outcome::Superseded, vec!["artifact-mismatch".into()]));
}

#[test]
fn a_release_that_moves_during_a_poll_is_not_ready() {
    let before = Server::of(released(1, "deployed", vec![deployment("web", "web:1", 2)], json!({})));
    let after = Server::of(released(2, "pending-upgrade", vec![deployment("web", "web:1", 2)], json!({})));
    let mut status = Status::new(expect(web_release()), GateOptions::default()).unwrap();
    let proof =
        run(&mut status, |_, request| Some(if request.id() == 1 { &before } else { &after }.reply(request)))
            .result
            .unwrap();
    assert_eq!((proof.outcome, proof.resources[0].revision), (Outcome::NotReady, Some(2)));
    assert!(proof.issues[0].message.contains("pending-upgrade since 2030-01-01 00:00:00 UTC"), "{proof:#?}");
}

#[test]
fn a_job_that_its_ttl_removes_keeps_only_an_outcome_that_was_seen() {
    let expiring =
        |condition| with(job("migrate", condition), json!({"spec": {"ttlSecondsAfterFinished": 0}}));
    let objects = |last_seen: Option<&'static str>| {
        move |second| {
            let web = deployment("web", "web:1", 2 * u32::from(second >= 20));
            let release = record("web", 1, "deployed", &[web.clone(), expiring(None)], json!({}));
            [release, web].into_iter().chain((second < 5).then(|| expiring(last_seen))).collect()
        }
    };
    assert_eq!(wait(web_release(), json!({}), objects(Some("Complete"))).0.outcome, Outcome::Ready);

    let (proof, run) = wait(web_release(), json!({}), objects(None));
    let verdict = &resource(&proof, "Job/shop/migrate").verdict;
    assert_eq!(
        (proof.outcome, verdict.state, verdict.reason.as_str(), run.elapsed),
        (Outcome::NotReady, State::Missing, "JobOutcomeUnknown", 5875)
    );
    assert!(proof.issues.iter().any(|issue| issue.remediation.contains("--skip job/migrate")));
}

#[test]
fn the_reply_table() {
    let table = [
        (429, ErrorCode::Throttled, true),
        (503, ErrorCode::ServerError, true),
        (401, ErrorCode::Unauthorized, false),
        (403, ErrorCode::Forbidden, false),
        (302, ErrorCode::UnexpectedReply, false),
        (200, ErrorCode::Transport, true),
    ];
    let http = table.map(|(status, code, passes)| (Ok(status), code, passes));
    let classes = [
        (Err(ErrorClass::Timeout), ErrorCode::Timeout, true),
        (Err(ErrorClass::Transport), ErrorCode::Transport, true),
        (Err(ErrorClass::Credentials), ErrorCode::Credentials, false),
        (Err(ErrorClass::Unsupported), ErrorCode::Unsupported, false),
        (Err(ErrorClass::Host), ErrorCode::Host, false),
    ];
    let server = Server::of([deployment("web", "web:1", 2)]);
    for (fault, code, passes) in http.into_iter().chain(classes) {
        let answer = |_, request: &Request| match (request.id(), fault) {
            (1, Ok(status)) => Some(Reply::http(1, status, r#"{"message": "ERROR-BODY"#)),
            (1, Err(class)) => Some(Reply::error(1, class)),
            _ => Some(server.reply(request)),
        };
        let poll = run(&mut Status::new(expect(web_deployment()), GateOptions::default()).unwrap(), answer)
            .result
            .unwrap();
        assert_eq!(
            (poll.outcome, poll.error.as_ref().map(|error| error.code)),
            (Outcome::Unavailable, Some(code))
        );
        assert!(!json!(poll).to_string().contains("ERROR-BODY"));
        let (proof, _) = wait_with(web_deployment(), json!({}), answer);
        assert_eq!(proof.outcome, if passes { Outcome::Ready } else { Outcome::Unavailable }, "{code}");
    }
}

#[test]
fn retry_after_is_honoured_and_the_last_error_is_reported() {
    let server = Server::of([deployment("web", "web:1", 0)]);
    let answer = |elapsed, request: &Request| {
        Some(if elapsed == 125 {
            Reply::http(request.id(), 429, "").retry_after("20")
        } else {
            server.reply(request)
        })
    };
    let (proof, run) = wait_with(web_deployment(), json!({"timeout": "30s"}), answer);
    assert_eq!(run.requests.iter().map(|(at, _)| *at).find(|at| *at > 125), Some(20_125));
    assert_eq!((proof.outcome, proof.last_error.unwrap().code), (Outcome::TimedOut, ErrorCode::Throttled));
}

#[test]
fn a_server_that_never_answers_is_unavailable_within_one_bound_of_the_deadline() {
    let (proof, run) = wait_with(web_deployment(), json!({"timeout": "21s"}), |_, _| None);
    assert_eq!(
        (proof.outcome, proof.error.unwrap().code, run.elapsed),
        (Outcome::Unavailable, ErrorCode::Timeout, 26_000)
    );
}

#[test]
fn probes_run_only_once_all_else_is_ready_and_afresh_each_poll() {
    let answer = |elapsed, request: &Request| match request {
        Request::Probe { id, .. } => Some(Reply::passed(*id, elapsed >= 9_000)),
        _ => Some(Server::of([deployment("web", "web:1", 2 * u32::from(elapsed >= 5_000))]).reply(request)),
    };
    let (proof, run) =
        wait_with(with(web_deployment(), json!({"smokeChecks": ["checkout"]})), json!({}), answer);
    let probes: Vec<_> = run
        .requests
        .iter()
        .filter(|(_, it)| matches!(it, Request::Probe { .. }))
        .map(|(at, it)| (*at, it.timeout_ms()))
        .collect();
    assert_eq!(
        (proof.outcome, probes),
        (Outcome::Ready, [5875, 6000, 6250, 6750, 7750, 9750].map(|at| (at, 30_000)).to_vec())
    );
}

#[test]
fn a_kind_that_is_not_served_yet_is_discovered_when_it_comes() {
    let widget =
        with(cluster_object("shop.example/v1", "Widget", "w"), conditions(&[("Ready", "True", "Ready")]));
    for (check, lists_only_groups) in [
        (json!({"kind": "widgets", "name": "w"}), false),
        (json!({"kind": "widget.shop.example", "name": "w"}), true),
        (json!({"kind": "Widget", "apiVersion": "shop.example/v1", "name": "w"}), false),
    ] {
        let answer = |elapsed, request: &Request| {
            Some(
                Server { lists_only_groups, ..Server::of((elapsed > 3000).then(|| widget.clone())) }
                    .reply(request),
            )
        };
        let (proof, run) = wait_with(json!({"workloads": [check]}), json!({"timeout": "5s"}), answer);
        assert_eq!(
            (run.progress[0].reason.as_str(), proof.resources[0].key.as_str()),
            ("KindNotServed", "Widget.shop.example/w")
        );
        assert!(run.paths().contains(&"/apis/shop.example/v1/widgets/w"));
    }
}

#[test]
fn a_checkpoint_keeps_the_deadline_and_gets_a_last_poll_however_late() {
    let mut first = Wait::new(expect(web_deployment()), options(json!({"timeout": "10s"}))).unwrap();
    first.step(Vec::new(), START - 3_600_000).unwrap();
    for (available, outcome) in [(2, Outcome::Ready), (1, Outcome::TimedOut)] {
        let server = Server::of([deployment("web", "web:1", available)]);
        let run = run(&mut Wait::resume(first.checkpoint().as_bytes()).unwrap(), |_, request| {
            Some(server.reply(request))
        });
        assert_eq!((run.result.unwrap().outcome, run.elapsed), (outcome, 0));
    }
    let later_version = first.checkpoint().replace(r#""version":1"#, r#""version":2"#);
    for damaged in ["", "{}", &first.checkpoint()[..40], &later_version] {
        assert_eq!(Wait::resume(damaged.as_bytes()).err().unwrap().code, ErrorCode::InvalidCheckpoint);
    }
}

#[test]
fn a_resumed_wait_polls_again_whatever_the_saved_one_had_found() {
    let cluster = |available| {
        let server = Server::of([deployment("web", "web:1", available)]);
        move |_, request: &Request| Some(server.reply(request))
    };
    for (before, after, outcome) in [(2, 0, Outcome::TimedOut), (0, 2, Outcome::Ready)] {
        let mut ended = Wait::new(expect(web_deployment()), options(json!({"timeout": "10s"}))).unwrap();
        assert_eq!(run(&mut ended, cluster(before)).result.unwrap().ready, before == 2);
        let mut resumed = Wait::resume(ended.checkpoint().as_bytes()).unwrap();
        assert!(resumed.latest().is_none());
        assert_eq!(run(&mut resumed, cluster(after)).result.unwrap().outcome, outcome);
    }
}

#[test]
fn no_value_secret_or_cluster_text_reaches_any_output() {
    let mut objects = stuck_deployment("web", "web:2", "CrashLoopBackOff");
    let applied = json!({"metadata": {"annotations": {"kubectl.kubernetes.io/last-applied-configuration": "SECRET-DATA"}}});
    let secret =
        with(with(object("v1", "Secret", "db"), json!({"data": {"release": "SECRET-DATA"}})), applied);
    objects[2]["spec"]["containers"][0]["env"] = json!([{"name": "A", "value": "POD-ENVIRONMENT"}]);
    objects.extend([
        record(
            "web",
            1,
            "failed",
            &[objects[0].clone(), secret.clone()],
            json!({"config": {"a": "HELM-VALUE"}}),
        ),
        secret,
    ]);
    let outputs = |messages| {
        let (server, policy) = (Server::of(objects.clone()), options(json!({"messages": messages})));
        let mut wait = Wait::new(expect(web_release()), policy.clone()).unwrap();
        let waited = run(&mut wait, |_, request| Some(server.reply(request)));
        let live = run(&mut SnapshotReader::new(expect(web_release()), policy).unwrap(), |_, request| {
            Some(server.reply(request))
        });
        let saved = rollproof::snapshot(
            &expect(web_release()),
            &bytes(&json!(objects)),
            &serde_json::from_value::<EvaluateOptions>(json!({"messages": messages})).unwrap(),
        );
        assert!(!json!([wait.checkpoint(), waited.progress]).to_string().contains("CLUSTER-TEXT"));
        [
            json!(waited.result.unwrap()),
            json!(live.result.unwrap()),
            json!(saved.unwrap()),
            json!([wait.checkpoint(), waited.progress, wait.latest()]),
        ]
        .map(|it| it.to_string())
    };
    for (plain, asked) in outputs(false).iter().zip(outputs(true)) {
        for marker in ["SECRET-DATA", "POD-ENVIRONMENT", "HELM-VALUE"] {
            assert!(!plain.contains(marker) && !asked.contains(marker), "{marker} in {asked}");
        }
        assert!(!plain.contains("CLUSTER-TEXT") && asked.contains("CLUSTER-TEXT"), "{plain}\n{asked}");
    }
}

#[test]
fn a_refusal_is_waited_out_only_just_after_the_server_was_away() {
    let outcome = |away: std::ops::Range<u64>, refusing: std::ops::Range<u64>| {
        let answer = |elapsed: u64, request: &Request| {
            Some(match elapsed / 1000 {
                second if away.contains(&second) => Reply::error(request.id(), ErrorClass::Transport),
                second if refusing.contains(&second) => Reply::http(request.id(), 403, ""),
                second => {
                    Server::of([deployment("web", "web:1", 2 * u32::from(second >= 20))]).reply(request)
                }
            })
        };
        let (proof, run) = wait_with(web_deployment(), json!({}), answer);
        (proof.outcome, run.elapsed / 10_000 * 10)
    };
    assert_eq!(outcome(5..12, 12..15), (Outcome::Ready, 20));
    assert_eq!(outcome(5..12, 12..600), (Outcome::Unavailable, 40));
    assert_eq!(outcome(0..0, 12..15), (Outcome::Unavailable, 10));
    assert_eq!(outcome(0..12, 12..15), (Outcome::Unavailable, 10), "it was never served");
}

#[test]
fn a_named_job_that_has_run_and_is_gone_ends_a_wait_unless_another_version_is_awaited() {
    let outcome = |check: Value, has_run: bool| {
        let workloads = [with(json!({"kind": "job", "name": "migrate"}), check)];
        let events =
            |_| Vec::from_iter(has_run.then(|| event(&job("migrate", None), "Normal", "Completed", 1)));
        let (proof, _) = wait(json!({"workloads": workloads}), json!({"timeout": "5s"}), events);
        (proof.outcome, proof.resources[0].verdict.reason.clone())
    };
    assert_eq!(outcome(json!({}), true), (Outcome::NotReady, "JobOutcomeUnknown".into()));
    assert_eq!(outcome(json!({}), false), (Outcome::TimedOut, "NotFound".into()));
    assert_eq!(outcome(json!({"artifactIdentity": "job:2"}), true), (Outcome::TimedOut, "NotFound".into()));
}

/// Revision 2 of a release whose pods crash, with its hook `migrate` in `phase`.
fn upgrading(status: &str, event: &str, phase: &str, hook_pod_reason: &str) -> Vec<Value> {
    let migrate = job("migrate", None);
    let manifest = manifest(std::slice::from_ref(&migrate));
    let hook = json!({"name": "migrate", "kind": "Job", "manifest": manifest, "events": [event], "last_run": {"phase": phase}});
    let release =
        released(2, status, stuck_deployment("web", "web:1", "CrashLoopBackOff"), json!({"hooks": [hook]}));
    [release, vec![pod("migrate-a", &migrate, waiting(hook_pod_reason)), migrate]].concat()
}

#[test]
fn while_a_hook_comes_first_only_its_own_trouble_counts() {
    let ending = |status, event, phase, reason| {
        let policy = json!({"failAfter": "5s", "timeout": "20s"});
        let (proof, _) = wait(web_release(), policy, |_| upgrading(status, event, phase, reason));
        (proof.outcome, proof.resources[0].verdict.causes[0].reason.clone())
    };
    for (status, event, phase, reason, outcome, cause) in [
        (
            "pending-upgrade",
            "pre-upgrade",
            "Running",
            "ContainerCreating",
            Outcome::TimedOut,
            "ContainerCreating",
        ),
        ("pending-upgrade", "pre-upgrade", "Running", "ErrImagePull", Outcome::Failed, "ErrImagePull"),
        (
            "pending-upgrade",
            "pre-upgrade",
            "Succeeded",
            "ContainerCreating",
            Outcome::Failed,
            "CrashLoopBackOff",
        ),
        ("failed", "post-upgrade", "Failed", "ErrImagePull", Outcome::Failed, "ErrImagePull"),
    ] {
        assert_eq!(ending(status, event, phase, reason), (outcome, cause.into()), "{event} {phase}");
    }
}

#[test]
fn a_failed_release_says_what_helm_ran_into_in_our_own_words() {
    let account =
        json!({"info": {"description": "cannot patch \"HELM-VALUE\": spec.template: field is immutable"}});
    let proof =
        status(web_release(), &Server::of([record("web", 2, "failed", &[], account)])).result.unwrap();
    let message = "Helm could not apply revision 2: it changes a field that cannot be changed";
    assert_eq!(proof.resources[0].verdict.message, message);
}

#[test]
fn a_probe_that_hangs_is_blamed_and_not_what_was_unready_before_it() {
    let answer = |elapsed, request: &Request| match request {
        Request::Probe { .. } => None,
        _ => Some(Server::of([deployment("web", "web:1", 2 * u32::from(elapsed >= 5_000))]).reply(request)),
    };
    let expectation = with(web_deployment(), json!({"smokeChecks": ["checkout"]}));
    let (proof, _) = wait_with(expectation, json!({"timeout": "2m"}), answer);
    assert_eq!((proof.outcome, codes(&proof)), (Outcome::TimedOut, vec!["probe-failed".into()]));
}

#[test]
fn an_expectation_carries_its_policy_and_an_option_comes_first() {
    let expectation = with(web_deployment(), json!({"stableFor": "9s"}));
    let ready = |_| vec![deployment("web", "web:1", 2)];
    assert_eq!(wait(expectation.clone(), json!({}), ready).0.waited_ms, Some(9000));
    assert_eq!(wait(expectation, json!({"stableFor": "3s"}), ready).0.waited_ms, Some(3000));
}

#[test]
fn a_probe_that_the_host_cannot_run_is_unanswered_in_a_poll_and_ends_a_wait() {
    let expectation = rollproof::Expectation::parse(b"{smokeChecks: [checkout]}").unwrap();
    let unsupported = |_, request: &Request| Some(Reply::error(request.id(), ErrorClass::Unsupported));
    let poll = run(&mut Status::new(expectation.clone(), GateOptions::default()).unwrap(), unsupported);
    assert_eq!(codes(&poll.result.unwrap()), ["probe-failed"]);
    let wait = run(&mut Wait::new(expectation, GateOptions::default()).unwrap(), unsupported);
    assert_eq!((wait.elapsed, wait.result.unwrap().error.unwrap().code), (0, ErrorCode::Unsupported));
}
