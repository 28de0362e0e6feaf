//! Thousands of seeded waits through a hostile network, resumed from checkpoints at random.
//!
//! `WAIT_SEEDS=20000` runs more of them, and `WAIT_SEEDS=17..18` one.

use std::{cell::RefCell, collections::BTreeMap};

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use rollproof::{ErrorClass, Expectation, Machine, Outcome, Reply, Request, Wait};
use serde_json::json;

use crate::support::{
    objects::*,
    seeds,
    server::{START, Server},
    typed,
};

const TIMEOUT_MS: u64 = 20_000;
const REQUEST_BOUND_MS: u64 = 5_000;
/// The longest that two polls take on a sound network.
const TWO_POLLS_MS: u64 = 1_000;

struct Dice(TestRng);

impl Dice {
    fn below(&mut self, bound: u64) -> u64 {
        self.0.next_u64() % bound
    }

    fn percent(&mut self, chance: u64) -> bool {
        self.below(100) < chance
    }
}

/// What the cluster goes through. Only `Done` is the expected release, running.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    OldAndReady,
    Applying,
    NotObserved,
    Starting,
    Unpullable,
    NoEndpoints,
    Done,
    JobFailed,
    Replaced,
}

fn server(stage: Stage) -> Server {
    let (revision, status, hash, image) = match stage {
        Stage::OldAndReady => (9, "deployed", "old", "web:1"),
        Stage::Applying => (10, "pending-upgrade", "new", "web:2"),
        Stage::Replaced => (11, "deployed", "newer", "web:2"),
        _ => (10, "deployed", "new", "web:2"),
    };
    let mut objects = match stage {
        Stage::Unpullable => stuck_deployment("web", image, "ImagePullBackOff"),
        Stage::Starting => stuck_deployment("web", image, "ContainerCreating"),
        Stage::NotObserved => vec![with(deployment("web", image, 2), json!({"metadata": {"generation": 2}}))],
        _ => vec![deployment("web", image, 2)],
    };
    let migrate = job("migrate", Some(if stage == Stage::JobFailed { "Failed" } else { "Complete" }));
    let service =
        service("web", Some(!matches!(stage, Stage::NoEndpoints | Stage::Unpullable | Stage::Starting)));
    let declared = [objects[0].clone(), service[0].clone(), migrate.clone()];
    // The revision before stays `deployed` during an upgrade, and its name sorts last.
    objects.push(record("web", revision, status, &declared, stamped("shop", hash)));
    objects.push(record(
        "web",
        9,
        if stage == Stage::Applying { "deployed" } else { "superseded" },
        &declared,
        stamped("shop", "old"),
    ));
    objects.extend(service.into_iter().chain([migrate]));
    Server { page_size: Some(1), ..Server::of(objects.into_iter().map(versioned)) }
}

/// The server of each stage. Its answers are kept, since making them would take most of the simulation's time.
#[derive(Default)]
struct Servers(RefCell<BTreeMap<(Stage, String, bool), StatusAndBody>>);
type StatusAndBody = (u16, String);

impl Servers {
    fn answer(&self, stage: Stage, request: &Request) -> StatusAndBody {
        let Request::Kubernetes { path, accept, .. } = request else { panic!("{request:?} is no GET") };
        let make = || {
            let (status, body) = server(stage).answer(request);
            (status, body.to_string())
        };
        self.0.borrow_mut().entry((stage, path.clone(), accept.is_some())).or_insert_with(make).clone()
    }
}

/// When each stage begins. Once the change is applied, one trouble at most comes before its end.
fn history(dice: &mut Dice) -> Vec<(u64, Stage)> {
    let troubles =
        [Stage::NotObserved, Stage::Starting, Stage::Unpullable, Stage::NoEndpoints, Stage::JobFailed];
    let trouble = troubles[dice.below(5) as usize];
    let end = if dice.percent(70) { Stage::Done } else { Stage::Replaced };
    let mut time = 0;
    let stages =
        [Stage::OldAndReady, Stage::Applying, trouble, end].into_iter().take(2 + dice.below(6) as usize);
    stages
        .map(|stage| {
            let begins = time;
            time += dice.below(9_000);
            (begins, stage)
        })
        .collect()
}

fn faulty_reply(dice: &mut Dice, request: &Request, body: String) -> Option<Reply> {
    let id = request.id();
    Some(match dice.below(7) {
        0 => Reply::http(id, 429, "").retry_after(&dice.below(30).to_string()),
        1 => Reply::http(id, 500 + dice.below(5) as u16, body),
        2 => Reply::error(id, ErrorClass::Transport),
        3 => Reply::http(id, 200, &body.as_bytes()[..dice.below(body.len() as u64) as usize]),
        4 => Reply::http(id, 200, "<html>a proxy's page</html>"),
        5 if format!("{request:?}").contains("continue") => Reply::http(id, 410, ""),
        _ => return None,
    })
}

fn simulate(seed: u64, expectation: &Expectation, servers: &Servers) -> Outcome {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    let dice = &mut Dice(TestRng::from_seed(RngAlgorithm::ChaCha, &key));
    let history = history(dice);
    let stage_at = |time| history.iter().rfind(|(begins, _)| *begins <= time).unwrap().1;
    let fault_percent = [0, 5, 20, 60][dice.below(4) as usize];

    let (interval, interval_ms) = if dice.percent(50) { (Some("4s"), 4_000) } else { (None, 2_000) };
    let mut wait =
        Wait::new(expectation.clone(), typed(json!({"timeout": "20s", "interval": interval}))).unwrap();
    let (mut now, mut on_the_way, mut is_undisturbed) = (0, Vec::<(u64, Reply)>::new(), fault_percent == 0);
    let done_at = history.iter().find(|(_, stage)| *stage == Stage::Done).map(|(begins, _)| *begins);
    for _ in 0..10_000 {
        let replies =
            on_the_way.extract_if(.., |(arrives, _)| *arrives <= now).map(|(_, reply)| reply).collect();
        let step = wait.step(replies, START + now).unwrap();
        assert!(now <= TIMEOUT_MS + REQUEST_BOUND_MS, "seed {seed} is still running at {now}");
        assert!(step.result.is_some() || wait.latest().is_none_or(|latest| !latest.ready), "seed {seed}");
        let is_late = done_at.is_some_and(|done_at| now > done_at + interval_ms + TWO_POLLS_MS);
        assert!(!(is_late && is_undisturbed), "seed {seed} has not seen the end by {now}: {history:?}");
        if let Some(proof) = step.result {
            let has_been = |stage| history.iter().any(|(begins, own)| *own == stage && *begins <= now);
            let is_true = match proof.outcome {
                Outcome::Ready => stage_at(now) == Stage::Done,
                Outcome::Failed => has_been(Stage::JobFailed),
                Outcome::Superseded => stage_at(now) == Stage::Replaced,
                Outcome::TimedOut => {
                    now >= TIMEOUT_MS && (fault_percent > 0 || stage_at(TIMEOUT_MS) != Stage::Done)
                }
                Outcome::Unavailable => now >= TIMEOUT_MS && fault_percent > 0,
                Outcome::NotReady => false,
            };
            assert!(
                is_true && proof.ready == proof.issues.is_empty(),
                "seed {seed} at {now}: {history:?} {proof:#?}"
            );
            return proof.outcome;
        }
        for request in &step.requests {
            let (status, body) = servers.answer(stage_at(now), request);
            let is_faulty = dice.percent(fault_percent);
            let Some(reply) = (if is_faulty {
                faulty_reply(dice, request, body)
            } else {
                Some(Reply::http(request.id(), status, body))
            }) else {
                continue;
            };
            let delay = if dice.percent(fault_percent / 3) { dice.below(12_000) } else { dice.below(40) };
            if dice.percent(fault_percent) {
                on_the_way.push((now + delay + dice.below(3_000), reply.clone()));
                // A reply that would say ready, to a request that was never made.
                on_the_way.push((
                    now,
                    Reply::http(request.id() + 500_000, 200, servers.answer(Stage::Done, request).1),
                ));
            }
            on_the_way.push((now + delay, reply));
        }
        if dice.percent(3) {
            wait = Wait::resume(wait.checkpoint().as_bytes()).unwrap();
            is_undisturbed = false;
            continue;
        }
        let due = on_the_way
            .iter()
            .map(|(arrives, _)| *arrives)
            .chain([step.wake_at.unwrap() - START])
            .min()
            .unwrap()
            .max(now);
        now = if dice.percent(10) { now + dice.below(due - now + 1) } else { due };
    }
    panic!("seed {seed} does not end")
}

#[test]
fn no_wait_is_falsely_ready_or_outlives_its_deadline() {
    let expectation =
        expect(json!({"installationId": "shop", "releases": [{"name": "web", "releaseHash": "new"}]}));
    let (seeds, servers) = (seeds("WAIT_SEEDS", 2_000), Servers::default());
    let mut outcomes = BTreeMap::<_, u32>::new();
    for seed in seeds.clone() {
        *outcomes.entry(simulate(seed, &expectation, &servers).to_string()).or_default() += 1;
    }
    println!("{} waits: {outcomes:?}", seeds.end - seeds.start);
    if seeds.end - seeds.start < 2_000 {
        return;
    }
    for outcome in ["ready", "failed", "superseded", "timed-out"] {
        assert!(outcomes[outcome] >= 100, "the simulation is too one-sided to show anything: {outcomes:?}");
    }
}
