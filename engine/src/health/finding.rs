//! What a rule finds, and how it is reported.

use std::borrow::Cow;

use crate::{
    k8s::{Condition, ContainerStatus, Message, Object, Text, printable, token},
    model::{Cause, ContainerRun, State, Verdict},
};

fn optional(name: &str) -> Option<String> {
    (!name.is_empty()).then(|| printable(name))
}

/// A rule's answer. It may hold the cluster's words, which only `verdict` decides to pass on.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Finding {
    pub(crate) state: State,
    pub(crate) reason: String,
    pub(crate) message: Cow<'static, str>,
    pub(super) detail: Option<String>,
    pub(crate) container: Option<ContainerRun>,
    pub(super) rule: Cow<'static, str>,
    pub(super) causes: Vec<Cause>,
}

/// The rule of Kubernetes' own kinds, and of what holds for every kind, such as deletion.
pub(super) const BUILTIN: &str = "builtin";

macro_rules! finding_in_state {
    ($($name:ident => $state:ident),*) => {$(
        pub(crate) fn $name(reason: &str, message: impl Into<Cow<'static, str>>) -> Finding {
            Finding::new(State::$state, reason, message)
        }
    )*};
}

finding_in_state!(
    ready => Ready, progressing => Progressing, degraded => Degraded, failed => Failed,
    suspended => Suspended, terminating => Terminating, missing => Missing, unknown => Unknown
);

impl Finding {
    pub(crate) fn new(state: State, reason: &str, message: impl Into<Cow<'static, str>>) -> Self {
        let (reason, message) = (reason.to_owned(), message.into());
        Self {
            state,
            reason,
            message,
            detail: None,
            container: None,
            rule: BUILTIN.into(),
            causes: Vec::new(),
        }
    }

    /// Names the rule that found it.
    pub(super) fn by(mut self, rule: impl Into<Cow<'static, str>>) -> Self {
        self.rule = rule.into();
        self
    }

    pub(crate) fn is_fault(&self) -> bool {
        matches!(self.state, State::Degraded | State::Failed)
    }

    pub(crate) fn deepest_cause(&self) -> Option<&Cause> {
        self.causes.first()
    }

    /// Attaches the cluster's words, and adds what the known phrases in them mean.
    pub(crate) fn quoting(mut self, reported: &Message) -> Self {
        let meanings: Vec<_> = reported.phrases().map(|phrase| phrase.meaning).collect();
        if !meanings.is_empty() {
            self.message = format!("{}: {}", self.message, meanings.join("; ")).into();
        }
        self.detail = reported.shown();
        self
    }

    /// Names the container whose present or last run is the trouble.
    pub(crate) fn in_container(mut self, status: &ContainerStatus) -> Self {
        self.container = Some(ContainerRun { name: printable(status.name.as_str()), previous: false });
        self
    }

    /// Names a container that has crashed. Once it waits or runs again, the crash is in its previous log.
    pub(crate) fn in_crashed_container(mut self, status: &ContainerStatus) -> Self {
        let previous = status.state.terminated.is_none();
        self.container = Some(ContainerRun { name: printable(status.name.as_str()), previous });
        self
    }

    /// Takes the reason and the words of a condition, where it has them.
    pub(crate) fn citing(mut self, condition: &Condition) -> Self {
        self.reason = token(&condition.reason, &self.reason).to_owned();
        self.quoting(&condition.message)
    }

    /// Lists other objects' findings as causes, without changing the state.
    pub(crate) fn with_causes(mut self, mut others: Vec<(Subject<'_>, Finding)>) -> Self {
        others.sort_by_key(|(subject, finding)| (!finding.is_fault(), subject.kind, subject.name));
        let mut seen = rustc_hash::FxHashSet::<(Text, Text, Text)>::default();
        for (subject, finding) in others {
            for cause in finding.into_causes(subject) {
                if !seen.insert(((&cause.kind).into(), (&cause.name).into(), (&cause.reason).into())) {
                    continue;
                }
                match self.causes.iter_mut().find(|own| own.kind == cause.kind && own.reason == cause.reason)
                {
                    Some(same_trouble) => same_trouble.count += cause.count,
                    None => {
                        // Most verdicts have one cause, and a `Vec` would make room for four.
                        self.causes.reserve_exact(1);
                        self.causes.push(cause);
                    }
                }
            }
            self.causes.truncate(MAX_CAUSES);
        }
        self
    }

    /// Lists causes, and turns what only seemed to be on its way `degraded` if one of them is a fault.
    pub(crate) fn because(self, others: Vec<(Subject<'_>, Finding)>) -> Self {
        let has_fault = others.iter().any(|(_, finding)| finding.is_fault());
        let mut finding = self.with_causes(others);
        if let (true, State::Progressing, Some(deepest)) = (has_fault, finding.state, finding.causes.first())
        {
            finding.reason.clone_from(&deepest.reason);
            finding.state = State::Degraded;
        }
        finding
    }

    /// This finding as a link in another's chain: its own causes, then itself if that adds a reason.
    fn into_causes(self, subject: Subject<'_>) -> Vec<Cause> {
        let mut causes = self.causes;
        if causes.iter().all(|cause| cause.reason != self.reason) {
            causes.push(Cause {
                kind: printable(subject.kind),
                namespace: optional(subject.namespace),
                name: printable(subject.name),
                reason: self.reason,
                message: printable(self.message),
                count: 1,
                detail: self.detail,
                container: self.container,
                log: None,
            });
        }
        causes
    }

    /// Removes the cluster's own words.
    pub(super) fn drop_details(&mut self) {
        self.detail = None;
        self.causes.iter_mut().for_each(|cause| cause.detail = None);
    }

    /// The only way from a finding to output.
    #[cfg_attr(small_wasm, optimize(speed))]
    pub(crate) fn verdict(mut self, api_version: &str, subject: Subject<'_>, messages: bool) -> Verdict {
        if !messages {
            self.drop_details();
        }
        Verdict {
            api_version: printable(api_version),
            kind: printable(subject.kind),
            namespace: optional(subject.namespace),
            name: optional(subject.name),
            state: self.state,
            reason: self.reason,
            message: printable(self.message),
            detail: self.detail,
            container: self.container,
            log: None,
            rule: self.rule,
            causes: self.causes,
        }
    }
}

/// More different troubles than this in one resource are not read by anyone.
const MAX_CAUSES: usize = 20;

/// What a finding is about, which need not be an object that was read.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub(crate) kind: &'a str,
    pub(crate) namespace: &'a str,
    pub(crate) name: &'a str,
}

impl<'a> From<&'a Object> for Subject<'a> {
    fn from(object: &'a Object) -> Self {
        Self { kind: &object.kind, namespace: object.namespace(), name: object.name() }
    }
}

/// `1 pod`, `2 pods`.
pub(crate) fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
