//! What waiting cannot cure, since this apply is the change that a wait would hope for.

use super::rollout::Rollout;
use crate::{
    diff::{Change, ReleaseDiff},
    model::{IssueCode, Outcome, Proof, quote},
};

impl Rollout<'_> {
    /// The proof to end in, if there is no point in waiting.
    pub(super) fn hopeless(&self, proof: &Proof) -> Option<Proof> {
        self.drifted(proof).or_else(|| replaced(proof))
    }

    /// Fails `proof` if an object of an unchanged release has been deleted or edited. The apply does
    /// not touch that release, so waiting would not help.
    pub(super) fn drifted(&self, proof: &Proof) -> Option<Proof> {
        let mut proof = proof.clone();
        let mut has_drifted = false;
        for issue in &mut proof.issues {
            let Some(object) = proof.resources.iter().find(|it| Some(&it.key) == issue.resource.as_ref())
            else {
                continue;
            };
            let Some(release) = object.release.as_deref().and_then(|key| self.kept(key)) else { continue };
            let or_else = match issue.code {
                IssueCode::ArtifactMismatch => "; if something rewrites its images, use `--ignore-images`",
                IssueCode::Drift => {
                    // Its own remedy restores it too, and does so where a repair cannot.
                    issue.remediation +=
                        &format!("; or apply again with `--repair {}`", self.plan.name_of(release.id()));
                    has_drifted = true;
                    continue;
                }
                IssueCode::Missing if object.verdict.reason == "NotFound" => "",
                _ => continue,
            };
            issue.remediation = format!(
                "this was done outside Helm, whose record of {} is as planned; to undo it, apply again with \
                 `--repair {}`{or_else}",
                quote(&release.name),
                self.plan.name_of(release.id())
            );
            has_drifted = true;
        }
        (has_drifted && proof.outcome != Outcome::Unavailable).then(|| proof.ended(Outcome::Failed))
    }

    /// The unchanged release with this key, unless it is another tool's, which may put its objects back.
    fn kept(&self, key: &str) -> Option<&ReleaseDiff> {
        self.diff.releases.iter().find(|release| {
            release.change == Change::Unchanged
                && release.owner.as_ref() == Some(&self.diff.installation_id)
                && key == release.key()
        })
    }
}

/// Helm has ended, so a record that is not the expected one will not become it.
fn replaced(proof: &Proof) -> Option<Proof> {
    use IssueCode::*;
    let of_releases =
        proof.issues.iter().filter(|it| it.resource.as_ref().is_some_and(|key| key.starts_with("Release/")));
    let has = |codes: &[IssueCode]| of_releases.clone().any(|issue| codes.contains(&issue.code));
    let outcome = match proof.outcome {
        Outcome::Unavailable | Outcome::Superseded => return None,
        _ if has(&[Missing, RolloutMismatch]) => Outcome::Failed,
        _ if has(&[IdentityMismatch, PlanMismatch, ExecutionMismatch]) => Outcome::Superseded,
        _ if has(&[ChartMismatch, ValuesMismatch]) => Outcome::Failed,
        _ => return None,
    };
    Some(proof.clone().ended(outcome))
}
