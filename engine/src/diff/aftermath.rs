//! What a proof says when an apply cannot end in `ready`, however long it waits.

use super::{ActionKind, Change, Diff, HelmFailure, ReleaseDiff};
use crate::{
    error::quote,
    proof::{Issue, IssueCode, Outcome, Proof},
};

impl Diff {
    /// Whether its actions leave an unexpected release in place. Then waiting will never make the proof ready:
    /// wait for the rest with `allowUnexpected`, and take one look without it.
    #[doc(hidden)]
    pub fn leaves_unexpected(&self) -> bool {
        let prunes = self.waves.iter().flatten().any(|action| action.action == ActionKind::Uninstall);
        !prunes && self.releases.iter().any(|release| release.change == Change::Unexpected)
    }

    /// `look` as the end of an apply, if an object of a release that is only kept has been deleted or runs other
    /// images. Nothing is on its way to put that right.
    #[doc(hidden)]
    pub fn drifted(&self, mut look: Proof) -> Option<Proof> {
        let mut has_drifted = false;
        for issue in &mut look.issues {
            let Some(object) = look.resources.iter().find(|it| Some(&it.key) == issue.resource.as_ref())
            else {
                continue;
            };
            let Some(release) = object.release.as_deref().and_then(|key| self.kept(key)) else { continue };
            let or_else = match issue.code {
                IssueCode::ArtifactMismatch => "; if something rewrites its images, use `--ignore-images`",
                IssueCode::Missing if object.verdict.reason == "NotFound" => "",
                _ => continue,
            };
            let is_ambiguous = self.releases.iter().filter(|other| other.name == release.name).count() > 1;
            let namespace = if is_ambiguous { format!("{}/", release.namespace) } else { String::new() };
            issue.remediation = format!(
                "this was done outside Helm, whose record of {} is as planned; to undo it, apply again with \
                 `--repair {namespace}{}`{or_else}",
                quote(&release.name),
                release.name
            );
            has_drifted = true;
        }
        (has_drifted && look.outcome != Outcome::Unavailable).then(|| look.ended(Outcome::Failed))
    }

    /// The unchanged release with this key, unless it is another tool's, which may put its objects back.
    fn kept(&self, key: &str) -> Option<&ReleaseDiff> {
        self.releases.iter().find(|release| {
            release.change == Change::Unchanged
                && release.owner.as_ref() == Some(&self.installation_id)
                && key == release.key()
        })
    }
}

impl Proof {
    /// This look, as the end of an apply that stopped: at `failures`, or with none because it was told to.
    ///
    /// It is never ready, however well the releases that are there may run.
    #[must_use]
    #[doc(hidden)]
    pub fn cut_short(mut self, failures: &[HelmFailure]) -> Self {
        let issue = |message: &str, remediation: &str| Issue {
            code: IssueCode::NotReady,
            resource: None,
            message: message.into(),
            remediation: remediation.into(),
        };
        let stopped =
            failures.is_empty().then(|| issue("the apply was stopped before its end", "apply again"));
        self.issues.splice(..0, failures.iter().map(|it| issue(&it.message, &it.remediation)).chain(stopped));
        let outcome = match self.outcome {
            Outcome::Unavailable => Outcome::Unavailable,
            _ if failures.is_empty() => Outcome::NotReady,
            _ => Outcome::Failed,
        };
        self.ended(outcome)
    }
}
