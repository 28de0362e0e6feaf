//! A gate's `read`, `diff`, `reconcile` and `delete`.

use serde_json::{Value, json};

use super::{GateAttributes, GateReading, GateResult};
use crate::{
    canonical,
    error::{Result, quote},
    gate::{GateOptions, Status, Wait},
    lifecycle::{self, Checkpoint, Deletion, ResourceAction, ResourceDiff},
    proof::{Expectation, Proof},
    spec::Override,
    step::{Machine, Reply, Step},
};

const CHECKPOINT: &str = "GateReconcileCheckpoint";

/// A gate with its inputs, from which each operation starts.
#[derive(Debug, Clone)]
pub struct GateResource {
    expectation: Expectation,
    options: GateOptions,
    hash: String,
}

impl GateResource {
    /// `triggers` is any JSON whose change should make the gate wait again, or null. Only its hash is kept.
    pub fn new(expectation: Expectation, triggers: &Value, options: GateOptions) -> Result<Self> {
        expectation.validate()?;
        let inputs = json!({"expectation": what_it_asks(expectation.clone()), "triggers": triggers});
        let hash = canonical::digest("gate", &inputs);
        Ok(Self { expectation, options, hash })
    }

    /// Takes one look, or none if nothing was saved.
    pub fn read(&self, saved: Option<GateAttributes>) -> Result<GateRead> {
        saved.iter().try_for_each(|saved| lifecycle::check_version(saved.schema_version))?;
        Ok(GateRead { status: self.status()?, saved })
    }

    /// Says what an orchestrator should do. While its inputs are not known, ask
    /// [`ResourceDiff::of_unknown_inputs`].
    pub fn diff(&self, saved: Option<GateAttributes>) -> Result<GateDiff> {
        let GateRead { status, saved } = self.read(saved)?;
        Ok(GateDiff {
            status,
            saved,
            expected_uid: self.expectation.cluster_uid.clone(),
            hash: self.hash.clone(),
        })
    }

    /// Waits until all is ready. It goes on from `checkpoint` if that is of an unfinished wait for these inputs.
    pub fn reconcile(&self, checkpoint: Option<&str>) -> Result<GateReconcile> {
        let mut wait = Wait::new(self.expectation.clone(), self.options.clone())?;
        if let Some(saved) = Checkpoint::read(checkpoint, CHECKPOINT, &self.hash)? {
            wait = wait.going_on_from(saved)?;
        }
        Ok(GateReconcile { wait: wait.identifying_cluster(), hash: self.hash.clone(), has_ended: false })
    }

    /// Does nothing: a gate owns nothing in the cluster.
    pub fn delete() -> Deletion {
        Deletion::default()
    }

    fn status(&self) -> Result<Status> {
        Ok(Status::new(self.expectation.clone(), self.options.clone())?.identifying_cluster())
    }
}

/// How long to wait, and words for people, are no reason to wait again.
fn what_it_asks(mut expectation: Expectation) -> Expectation {
    expectation.overrides.retain_mut(|exception| {
        exception.timeout = None;
        let Override { kind, namespace, name, .. } = exception.clone();
        *exception != Override { kind, namespace, name, ..Override::default() }
    });
    expectation.app_config.iter_mut().for_each(|deployment| deployment.description = None);
    Expectation { timeout: None, interval: None, fail_after: None, stable_for: None, ..expectation }
}

/// A gate's `read`. If the cluster cannot be observed, that is an error.
pub struct GateRead {
    status: Status,
    saved: Option<GateAttributes>,
}

impl Machine for GateRead {
    type Output = GateReading;

    fn step(&mut self, replies: Vec<Reply>, now: u64) -> Result<Step<GateReading>> {
        let Some(saved) = &self.saved else { return Ok(Step::done(GateReading::default())) };
        self.status.step(replies, now)?.try_map(|proof| {
            if proof.error.is_some() {
                return Err(lifecycle::failure(proof));
            }
            // The uid and the hash stay as saved, or a refresh would hide a change from the next diff.
            let ready = proof.ready && saved.cluster_uid.as_deref() == self.status.cluster_uid();
            Ok(GateReading {
                attributes: Some(GateAttributes { ready, ..saved.clone() }),
                proof: Some(proof),
            })
        })
    }
}

/// A gate's `diff`.
pub struct GateDiff {
    status: Status,
    saved: Option<GateAttributes>,
    expected_uid: Option<String>,
    hash: String,
}

impl Machine for GateDiff {
    type Output = ResourceDiff;

    fn step(&mut self, replies: Vec<Reply>, now: u64) -> Result<Step<ResourceDiff>> {
        let Some(GateAttributes { cluster_uid: Some(saved_uid), hash: saved_hash, .. }) = &self.saved else {
            let message = "the saved attributes name no cluster";
            return Ok(Step::done(ResourceDiff::new(ResourceAction::Replace, "ClusterUnknown", message)));
        };
        self.status.step(replies, now)?.try_map(|proof| {
            let unobserved = proof.error.clone().map(ResourceDiff::of_error).transpose()?;
            let uid = self.status.cluster_uid().or(self.expected_uid.as_deref());
            Ok(if let Some(uid) = uid.filter(|uid| uid != saved_uid) {
                let message = format!("the cluster is {}, and was {}", quote(uid), quote(saved_uid));
                ResourceDiff::new(ResourceAction::Replace, "ClusterChanged", message)
            } else if *saved_hash != self.hash {
                let message = "the expectation or the triggers have changed";
                ResourceDiff::new(ResourceAction::Update, "InputsChanged", message)
            } else {
                unobserved.unwrap_or_else(|| ResourceDiff::of_proof(&proof))
            })
        })
    }
}

/// A gate's `reconcile`. Any outcome but `ready` is an error, which carries the proof.
pub struct GateReconcile {
    wait: Wait,
    hash: String,
    has_ended: bool,
}

impl GateReconcile {
    /// Saves the wait as opaque text, to give to [`GateResource::reconcile`] in any host.
    pub fn checkpoint(&self) -> String {
        // The next `reconcile` after one that has ended gets its whole time.
        Checkpoint::write(CHECKPOINT, &self.hash, (!self.has_ended).then(|| self.wait.progression()))
    }

    /// How things stood at the last look.
    pub fn latest(&self) -> Option<&Proof> {
        self.wait.latest()
    }
}

impl Machine for GateReconcile {
    type Output = GateResult;

    fn step(&mut self, replies: Vec<Reply>, now: u64) -> Result<Step<GateResult>> {
        self.wait.step(replies, now)?.try_map(|proof| {
            self.has_ended = true;
            if !proof.ready {
                return Err(lifecycle::failure(proof));
            }
            let checked = proof.resources.iter().filter(|resource| !resource.skipped);
            let attributes = GateAttributes {
                schema_version: lifecycle::SCHEMA_VERSION,
                cluster_uid: self.wait.cluster_uid().map(str::to_owned),
                check_keys: checked.map(|resource| resource.key.clone()).collect(),
                hash: self.hash.clone(),
                ready: true,
            };
            Ok(GateResult { attributes, proof })
        })
    }
}
