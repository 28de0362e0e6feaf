//! `reconcile` and `delete` under seeded faults, whichever way AWS behaves.

use rollproof::{AppConfigDelete, AppConfigReconcile, ErrorClass, ErrorCode, Machine, Reply, Request};
use serde_json::json;

use crate::support::{
    aws::*,
    seeds,
    server::{START, run},
    typed,
};

#[derive(Clone)]
struct World {
    aws: Aws,
    seed: u64,
    now: u64,
    /// Requests that the network has held up, each with the time at which it arrives.
    delayed: Vec<(u64, Request)>,
    /// The deployments that the SDK's own retries made, which no engine can prevent.
    repeats: usize,
}

/// After each step, it gets the world and the checkpoints from before and after that step.
type Cut<'a> = &'a mut dyn FnMut(&World, [String; 2]);

impl World {
    fn new(seed: u64) -> Self {
        let mut world = Self { aws: Aws::default(), seed, now: 0, delayed: Vec::new(), repeats: 0 };
        world.aws.minutes = (world.roll(2), world.roll(2));
        world.aws.page_size = Some(1 + world.roll(4) as usize);
        world.aws.lists_oldest_first = world.roll(2) == 0;
        world.aws.lists_no_profiles = world.roll(2) == 0;
        world.aws.ignores_latest_number = seed.is_multiple_of(2);
        world.aws.stops_bakes = world.roll(2) == 0;
        world.aws.alarm_after = (world.roll(3) == 0).then_some(0);
        for _ in 0..world.roll(4) {
            let profile = if world.roll(2) == 0 { "flags" } else { "other" };
            world.aws.deploy(profile, "1", 0, 0);
        }
        let minutes = world.roll(2);
        world.aws.deploy("other", "1", 0, minutes);
        world
    }

    fn roll(&mut self, sides: u64) -> u64 {
        self.seed = self.seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.seed >> 33) % sides
    }

    fn deliver_until(&mut self, time: u64) {
        for (_, late) in self.delayed.extract_if(.., |(arrival, _)| *arrival <= time) {
            self.aws.reply(time, &late);
        }
    }

    /// How many deployments the engine has started, once every late request has arrived.
    fn started(&mut self) -> usize {
        self.deliver_until(self.now + 60 * MINUTE);
        self.aws.started() - self.repeats
    }

    fn perform(&mut self, request: &Request) -> Option<Reply> {
        self.deliver_until(self.now);
        match self.roll(if action(request).starts_with("st") { 7 } else { 30 }) {
            0 => Some(fault(request, 400, "ThrottlingException")),
            1 => {
                self.aws.reply(self.now, request);
                Some(Reply::error(request.id(), ErrorClass::Transport))
            }
            2 => {
                // AWS takes a signed request for five minutes.
                let arrival = self.now + self.roll(5 * MINUTE);
                self.delayed.push((arrival, request.clone()));
                None
            }
            // The SDK's own retry, after a reply that it lost.
            3 => {
                self.aws.reply(self.now, request);
                let before = self.aws.started();
                let reply = self.aws.reply(self.now, request);
                self.repeats += self.aws.started() - before;
                Some(reply)
            }
            4 => Some(fault(request, 500, "InternalServerException")),
            _ => Some(self.aws.reply(self.now, request)),
        }
    }

    /// Runs to the end.
    fn reconcile(&mut self, checkpoint: Option<&str>, mut cut: Option<Cut<'_>>) -> Result<(), ErrorCode> {
        // With no checkpoint, only the run's id tells its own rollback from an earlier run's.
        let options = json!({"interval": "30s", "executionId": self.aws.alarm_after.map(|_| "run-1")});
        let mut machine =
            AppConfigReconcile::new(typed(inputs(json!({}))), None, checkpoint, typed(options)).unwrap();
        let mut replies = Vec::new();
        loop {
            let before = cut.is_some().then(|| machine.checkpoint());
            let step = machine.step(replies, START + self.now).map_err(|error| error.code)?;
            replies = step.requests.iter().filter_map(|request| self.perform(request)).collect();
            if let Some((cut, before)) = cut.as_mut().zip(before) {
                cut(self, [before, machine.checkpoint()]);
            }
            if let Some(result) = step.result {
                let own = &self.aws.deployments[result.attributes.deployment_number as usize - 1];
                assert_eq!(
                    (own.state(self.now), &own.input["ConfigurationVersion"]),
                    ("COMPLETE", &json!("2"))
                );
                return Ok(());
            }
            if step.requests.is_empty() {
                self.now = step.wake_at.unwrap() - START;
            }
        }
    }
}

#[test]
fn cut_off_at_any_step_and_resumed_it_starts_one_deployment() {
    let mut resumptions = 0;
    for seed in seeds("APPCONFIG_SEEDS", 14) {
        let mut world = World::new(seed);
        let expected = (world.aws.alarm_after.map_or(Ok(()), |_| Err(ErrorCode::RolledBack)), 1);
        let mut resume = |world: &World, [older, newest]: [String; 2]| {
            for checkpoint in [None, Some(&*older), Some(&*newest)] {
                // Only the newest checkpoint knows of a start that is still on its way. Without it, AWS has to refuse.
                let is_on_its_way = world.delayed.iter().any(|(_, it)| action(it) == "startDeployment");
                if is_on_its_way && world.aws.ignores_latest_number && checkpoint != Some(&*newest) {
                    continue;
                }
                let mut world = world.clone();
                world.now += world.roll(3) * 20_000;
                let end = world.reconcile(checkpoint, None);
                assert_eq!((end, world.started()), expected, "seed {seed}, from {checkpoint:?}");
                resumptions += 1;
            }
        };
        let end = world.reconcile(None, Some(&mut resume));
        assert_eq!((end, world.started()), expected, "seed {seed}");
    }
    assert!(resumptions > 1_000, "{resumptions}");
}

#[test]
fn delete_stops_all_that_aws_lets_it_and_reverts_nothing() {
    for seed in 0..200 {
        let mut world = World::new(seed);
        world.aws = Aws { stops_bakes: world.aws.stops_bakes, ..Aws::taking(0, 60) };
        let mut start =
            AppConfigReconcile::new(typed(inputs(json!({}))), None, None, typed(json!({"timeout": "1s"})))
                .unwrap();
        let baking = run(&mut start, |now, it| Some(world.aws.reply(now, it))).result.unwrap_err().attributes;
        let allow_revert = world.roll(2) == 0;
        let options = typed(json!({"allowRevert": allow_revert}));
        let run = run(&mut AppConfigDelete::new(baking.map(|it| *it), options).unwrap(), |now, request| {
            world.now = MINUTE + now;
            world.perform(request)
        });
        let expected = match allow_revert || world.aws.stops_bakes {
            true => (Ok(true), "ROLLED_BACK"),
            false => (Err(ErrorCode::DeploymentBaking), "BAKING"),
        };
        let end = run.result.map(|it| it.stopped).map_err(|error| error.code);
        assert_eq!((end, world.aws.deployments[0].state(world.now)), expected, "seed {seed}");
    }
}
