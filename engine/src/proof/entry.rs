//! One resource of a proof under construction, with the extra state that a wait needs.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::{contradiction::Remark, overrides::Exceptions, remedy};
use crate::{
    health::{Finding, Subject, progressing},
    k8s::{ApiKind, Cluster, Object, kinds, printable},
    model::{Check, Comparison, Duration, Error, Issue, IssueCode, Resource, ResourceDrift, State},
};

#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) key: String,
    pub(super) kind: ApiKind,
    pub(super) namespace: String,
    pub(super) name: String,
    /// What its manifest calls it, such as `migrate-*`, if it has only a `generateName` there.
    pub(super) pattern: Option<String>,
    pub(crate) finding: Finding,
    pub(crate) exceptions: Exceptions,
    pub(super) expected: bool,
    pub(super) release: Option<String>,
    pub(super) revision: Option<u32>,
    pub(super) checks: Vec<Check>,
    /// Issues in addition to the one that follows from its state.
    pub(super) mismatches: Vec<(IssueCode, String)>,
    pub(super) remarks: Vec<Remark>,
    /// Its comparison with its manifest, before any exception, for a snapshot to keep.
    pub(crate) comparison: Option<Comparison>,
    pub(super) drift: Option<ResourceDrift>,
    /// The command that creates it again, if its release is deployed and it is gone.
    pub(super) recreate: Option<String>,
    /// What to do about it, in place of the usual advice.
    pub(super) remedy: Option<String>,
    /// Its release's record is not in the namespace of its objects, so Helm's command line must not change them.
    pub(super) targets_other_namespace: bool,
    /// Whether this is the hook that its release failed in, or is waiting for.
    pub(super) explains_release: bool,
    /// It is a release whose manifest is not the expected one yet, so the proof lacks its objects.
    pub(super) has_unknown_objects: bool,
    /// The longest timeout of the resources that it only waits for.
    pub(crate) shared_timeout: Option<Duration>,
    /// Why it could not be looked up, if the discovery of its kind failed.
    pub(crate) discovery_error: Option<Error>,
    pub(crate) standing: Standing,
    /// Whether it is the expected version, if the expectation names one.
    pub(crate) identity: Option<Identity>,
    /// It is a Job with a TTL, which its manifest does not skip.
    pub(super) expires: bool,
    /// What to remember of a Job that its TTL will delete.
    pub(crate) job: Option<JobMemory>,
    /// Its key in a wait's memory. A release's objects get new keys with each revision.
    pub(crate) memory_key: String,
}

/// How much a resource's state counts in a wait.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Standing {
    Decisive,
    /// Helm is still applying, so a failure may belong to the previous version.
    Provisional,
    /// A release whose state only summarises those of its objects.
    Derived,
    /// No amount of waiting will change it.
    Hopeless,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Identity {
    pub(crate) is_met: bool,
    /// The revision or generation that it is at.
    pub(crate) version: u64,
}

impl Default for Identity {
    fn default() -> Self {
        Self { is_met: true, version: 0 }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct JobMemory {
    pub(super) state: State,
    pub(super) reason: String,
}

pub(super) fn key(kind: &ApiKind, namespace: &str, name: &str) -> String {
    let is_plain = kind.group().is_empty()
        || kind.group() == "rollproof"
        || kinds::builtin(kind.group(), &kind.kind).is_some();
    let kind = if is_plain { kind.kind.to_string() } else { format!("{}.{}", kind.kind, kind.group()) };
    printable(if namespace.is_empty() {
        format!("{kind}/{name}")
    } else {
        format!("{kind}/{namespace}/{name}")
    })
}

pub(crate) fn key_of(object: &Object) -> String {
    let kind =
        ApiKind { api_version: object.api_version.clone(), kind: object.kind.clone(), ..ApiKind::default() };
    key(&kind, object.namespace(), object.name())
}

impl Entry {
    pub(super) fn new(kind: ApiKind, namespace: &str, name: &str, finding: Finding) -> Self {
        let key = key(&kind, namespace, name);
        Self {
            memory_key: key.clone(),
            key,
            kind,
            namespace: namespace.to_owned(),
            name: name.to_owned(),
            pattern: None,
            finding,
            exceptions: Exceptions::default(),
            expected: true,
            release: None,
            revision: None,
            checks: Vec::new(),
            mismatches: Vec::new(),
            remarks: Vec::new(),
            comparison: None,
            drift: None,
            recreate: None,
            remedy: None,
            targets_other_namespace: false,
            explains_release: false,
            has_unknown_objects: false,
            shared_timeout: None,
            discovery_error: None,
            standing: Standing::Decisive,
            identity: None,
            expires: false,
            job: None,
        }
    }

    pub(super) fn subject(&self) -> Subject<'_> {
        Subject { kind: &self.kind.kind, namespace: &self.namespace, name: &self.name }
    }

    /// The object that it is about, if that has been read.
    pub(crate) fn object<'a>(&self, cluster: &Cluster<'a>) -> Option<&'a Object> {
        cluster.peek(self.kind.group(), &self.kind.kind, &self.namespace, &self.name)
    }

    pub(crate) fn is_in_release(&self) -> bool {
        self.release.is_some()
    }

    pub(crate) fn passes(&self) -> bool {
        self.is_healthy() && self.contradictions().next().is_none()
    }

    /// Whether it would pass if nothing contradicted the plan.
    pub(crate) fn is_healthy(&self) -> bool {
        let state = self.finding.state;
        self.exceptions.skip
            || (self.mismatches.is_empty()
                && (state == State::Ready || (state == State::Suspended && self.exceptions.allow_suspended)))
    }

    /// Replaces a verdict that is too new for a wait to trust.
    pub(crate) fn hold(&mut self, finding: Finding) {
        self.finding = finding;
        self.checks.iter_mut().filter(|check| check.name == "health").for_each(|check| check.passed = false);
    }

    /// Records a check that has no expected or observed value to show.
    pub(super) fn note(&mut self, name: &str, passed: bool) {
        self.checks.push(Check { name: name.into(), passed, expected: None, observed: None });
    }

    /// Whether `fact` was checked, and does not hold.
    pub(super) fn lacks(&self, fact: Fact) -> bool {
        self.checks.iter().any(|check| check.name == fact.name && !check.passed)
    }

    /// Whether `fact` was checked, and holds.
    pub(super) fn confirms(&self, fact: Fact) -> bool {
        self.checks.iter().any(|check| check.name == fact.name && check.passed)
    }

    /// Records a check, and returns `passed`.
    pub(super) fn check(
        &mut self,
        name: &str,
        passed: bool,
        expected: impl Display,
        observed: Option<impl Display>,
    ) -> bool {
        let (expected, observed) =
            (Some(printable(expected.to_string())), observed.map(|it| printable(it.to_string())));
        self.checks.push(Check { name: name.into(), passed, expected, observed });
        passed
    }

    /// Records a check of identity, which tells the expected version from any other.
    pub(super) fn identify(
        &mut self,
        fact: Fact,
        passed: bool,
        expected: impl Display,
        observed: Option<impl Display>,
    ) {
        let found = observed.as_ref().map(|it| abridged(&it.to_string()));
        let wanted = abridged(&expected.to_string());
        self.identity.get_or_insert_default();
        if !self.check(fact.name, passed, expected, observed) {
            let Fact { what, code, .. } = fact;
            let message = match found {
                Some(found) => format!("its {what} is {found}, not {wanted}"),
                None => format!("it has no {what}, and {wanted} is expected"),
            };
            self.misidentify(code, message);
        }
    }

    /// Records that it is not the expected thing. If that is allowed, what is there is judged in its place.
    pub(super) fn misidentify(&mut self, code: IssueCode, message: String) {
        if self.allows(code) {
            return self.warn(code, message, remedy::for_entry(code, self));
        }
        self.identity.get_or_insert_default().is_met = false;
        self.mismatches.push((code, message));
    }

    /// Records that it is there and should not be. If that is allowed, it is listed and does not count.
    pub(super) fn mark_unexpected(&mut self, message: &str) {
        let code = IssueCode::Unexpected;
        self.expected = false;
        if !self.allows(code) {
            return self.mismatches.push((code, message.into()));
        }
        self.warn(code, message, remedy::for_entry(code, self));
        self.exceptions.skip = true;
    }

    /// Like `identify`, comparing for equality. It does nothing if no value is expected.
    pub(super) fn identify_equal(&mut self, fact: Fact, expected: Option<&str>, observed: Option<&str>) {
        if let Some(expected) = expected {
            self.identify(fact, observed == Some(expected), expected, observed);
        }
    }

    /// A wait may start before the change arrives. Until it does, the old version's state is ignored.
    pub(super) fn awaits_change(&mut self, version: u64) -> bool {
        let Some(identity) = &mut self.identity else { return false };
        identity.version = version;
        if let (false, Some((code, message))) = (identity.is_met, self.mismatches.first()) {
            self.finding = progressing(&reason_of(*code), message.clone());
        }
        !identity.is_met
    }

    pub(super) fn issues(&self) -> Vec<Issue> {
        let issue = |code, message: &str| Issue {
            code,
            resource: Some(self.key.clone()),
            message: printable(message),
            remediation: printable(remedy::for_entry(code, self)),
        };
        if self.is_healthy() || self.standing == Standing::Derived {
            return self.contradictions().cloned().collect();
        }
        let mut issues: Vec<_> =
            self.mismatches.iter().map(|(code, message)| issue(*code, message)).collect();
        let is_told = self.mismatches.iter().any(|(code, _)| reason_of(*code) == self.finding.reason);
        if !is_told && !matches!(self.finding.state, State::Ready) {
            let code =
                if self.finding.state == State::Missing { IssueCode::Missing } else { IssueCode::NotReady };
            issues.insert(0, issue(code, &self.summary()));
        }
        issues.extend(self.contradictions().cloned());
        issues
    }

    /// Its state in one line, with its root cause.
    fn summary(&self) -> String {
        let Finding { state, reason, message, .. } = &self.finding;
        match self.finding.deepest_cause() {
            Some(cause) => format!(
                "{state}: {message}; {} {}: {} ({})",
                cause.kind, cause.name, cause.message, cause.reason
            ),
            None => format!("{state}: {message} ({reason})"),
        }
    }

    pub(super) fn resource(&self, messages: bool) -> Resource {
        Resource {
            key: self.key.clone(),
            expected: self.expected,
            skipped: self.exceptions.skip,
            release: self.release.clone(),
            revision: self.revision,
            checks: self.checks.clone(),
            verdict: self.shown_finding().into_owned().verdict(
                &self.kind.api_version,
                self.subject(),
                messages,
            ),
        }
    }
}

/// A fact about identity: its check's name, its name in a sentence, and the issue that it makes.
#[derive(Debug, Clone, Copy)]
pub(super) struct Fact {
    name: &'static str,
    what: &'static str,
    code: IssueCode,
}

pub(super) mod facts {
    use super::{Fact, IssueCode::*};

    macro_rules! facts {
        ($($id:ident = $name:literal, $what:literal, $code:ident;)*) => {
            $(pub(in crate::proof) const $id: Fact = Fact { name: $name, what: $what, code: $code };)*
        };
    }

    facts! {
        INSTALLATION = "installationId", "installation stamp", IdentityMismatch;
        RELEASE_HASH = "releaseHash", "release hash", PlanMismatch;
        PLAN_HASH = "planHash", "plan hash", PlanMismatch;
        EXECUTION = "executionId", "execution stamp", ExecutionMismatch;
        CHART = "chart", "chart", ChartMismatch;
        VERSION = "version", "chart version", ChartMismatch;
        MIN_REVISION = "minRevision", "revision", RolloutMismatch;
        UID = "uid", "uid", IdentityMismatch;
        MIN_GENERATION = "minGeneration", "generation", RolloutMismatch;
        ARTIFACT = "artifactIdentity", "image", ArtifactMismatch;
        IMAGES = "images", "image", ArtifactMismatch;
        ROLLOUT = "rolloutIdentity", "rollout identity", RolloutMismatch;
        CONTROLLER_REVISION = "controllerRevision", "revision", RolloutMismatch;
        CONFIGURATION_VERSION = "configurationVersion", "configuration version", RolloutMismatch;
    }
}

/// `PlanMismatch` for `plan-mismatch`.
pub(super) fn reason_of(code: IssueCode) -> String {
    let capitalised = |word: &str| {
        word.chars()
            .enumerate()
            .map(|(at, c)| if at == 0 { c.to_ascii_uppercase() } else { c })
            .collect::<String>()
    };
    code.to_string().split('-').map(capitalised).collect()
}

/// A hash shortened for a message. The check keeps the full hash.
pub(super) fn abridged(text: &str) -> String {
    let is_hash = text.len() == 64 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    text.chars().take(if is_hash { 12 } else { 300 }).collect()
}
