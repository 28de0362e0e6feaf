//! Free text from the cluster. It may hold secrets, so it is output only when the user asks for messages.

use serde::{Deserialize, Serialize};

use super::Text;
use crate::{
    input::json::{Fault, Fill, Reader},
    model::is_unprintable,
};

const SHOWN_CHARS: usize = 500;

/// A condition's, a container's or an event's message. It has no `Display`, so it cannot slip into ours.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Message(Text);

impl Fill for Message {
    fn fill(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
        self.0.fill(reader)
    }
}

/// A stock phrase of Kubernetes that makes a reason more specific, and our explanation of it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Phrase {
    words: &'static str,
    pairs: u128,
    pub(crate) meaning: &'static str,
}

const fn phrase(words: &'static str, meaning: &'static str) -> Phrase {
    Phrase { words, pairs: pairs(words), meaning }
}

/// A Bloom filter of adjacent byte pairs. A text that lacks one of a phrase's pairs cannot contain the phrase.
#[cfg_attr(small_wasm, optimize(speed))]
const fn pairs(text: &str) -> u128 {
    let (mut rest, mut bits) = (text.as_bytes(), 0);
    while let [first, after @ ..] = rest
        && let [second, ..] = after
    {
        bits |= 1 << (first.wrapping_mul(29).wrapping_add(*second) % 128);
        rest = after;
    }
    bits
}

const UNCREATED_CLAIM: &str = "waiting for ephemeral volume controller";
const UNBOUND_CLAIMS: &str = "unbound immediate PersistentVolumeClaims";

const PHRASES: &[Phrase] = &[
    phrase("Insufficient cpu", "too little free CPU"),
    phrase("Insufficient memory", "too little free memory"),
    phrase("Insufficient ephemeral-storage", "too little free disk"),
    phrase("Insufficient nvidia.com/gpu", "no free GPU"),
    phrase("Too many pods", "nodes are at their pod limit"),
    phrase("untolerated taint", "a taint is not tolerated"),
    phrase("node affinity/selector", "the node selector or affinity does not match"),
    phrase("anti-affinity rules", "pod anti-affinity rules nodes out"),
    phrase("pod affinity rules", "pod affinity does not match"),
    phrase("topology spread constraints", "the topology spread cannot be met"),
    phrase("volume node affinity conflict", "a volume is in another zone"),
    phrase("free ports", "a host port is taken"),
    phrase("were unschedulable", "nodes are cordoned"),
    phrase(UNCREATED_CLAIM, "the claim of an ephemeral volume was not there yet"),
    phrase(UNBOUND_CLAIMS, "a claim is not bound"),
    phrase("no nodes available", "the cluster has no nodes"),
    phrase("exceeded quota", "a ResourceQuota is used up"),
    phrase("failed quota", "a ResourceQuota requires requests or limits"),
    phrase("violates PodSecurity", "Pod Security admission refuses the pod"),
    phrase("usage per Container", "a LimitRange refuses the container's requests or limits"),
    phrase("usage per Pod", "a LimitRange refuses the pod's requests or limits"),
    phrase("denied request", "an admission policy refuses it"),
    phrase("denied the request", "an admission webhook refuses it"),
    phrase("failed calling webhook", "an admission webhook cannot be reached"),
    phrase("error looking up service account", "the ServiceAccount does not exist"),
    phrase("no PriorityClass with name", "the PriorityClass does not exist"),
    phrase("manifest unknown", "the registry has no such tag"),
    phrase("code = NotFound", "the registry has no such image"),
    phrase("pull access denied", "the registry refuses access"),
    phrase("401 Unauthorized", "the registry wants credentials"),
    phrase("toomanyrequests", "the registry is throttling pulls"),
    phrase("no match for platform", "the image is not built for the node's architecture"),
    phrase("no such host", "a host name does not resolve"),
    phrase("couldn't find key", "a key is missing from a Secret or ConfigMap"),
    phrase("secret \"", "a Secret that it needs is missing"),
    phrase("configmap \"", "a ConfigMap that it needs is missing"),
    phrase("runAsNonRoot", "the image runs as root, which `runAsNonRoot` forbids"),
    phrase("executable file not found", "the command is not in the image"),
    phrase("Multi-Attach error", "the volume is still attached to another node"),
    phrase("Readiness probe", "the readiness probe fails"),
    phrase("Liveness probe", "the liveness probe fails"),
    phrase("Startup probe", "the startup probe fails"),
    phrase("low on resource", "its node ran short of memory or disk"),
    phrase("node had condition", "its node is under pressure, and admits no pods"),
    phrase("local storage", "it used more disk than its limit"),
    phrase("field is immutable", "it changes a field that cannot be changed"),
    phrase("updates to statefulset spec", "it changes a field of a StatefulSet that cannot be changed"),
    phrase("\" is invalid", "the API server finds an object invalid"),
    phrase("is forbidden: User", "the user lacks a permission"),
    phrase("conflict with \"", "another manager owns a field that it sets"),
    phrase("conflicts with \"", "another manager owns fields that it sets"),
    phrase("port is already allocated", "a node port is taken"),
    phrase("timed out waiting for the condition", "it timed out"),
    phrase("context deadline exceeded", "a deadline passed"),
    phrase("context canceled", "it was interrupted"),
];

impl Message {
    pub(crate) fn new(text: &str) -> Self {
        Self(text.into())
    }

    #[cfg_attr(small_wasm, optimize(speed))]
    pub(crate) fn phrases(&self) -> impl Iterator<Item = &'static Phrase> {
        let absent = !pairs(&self.0);
        PHRASES.iter().filter(move |phrase| phrase.pairs & absent == 0 && self.0.contains(phrase.words))
    }

    /// Whether the scheduler stopped at a pod's claims, before it tried any node.
    pub(crate) fn blames_unbound_claims(&self) -> bool {
        self.0.contains(UNBOUND_CLAIMS) || self.0.contains(UNCREATED_CLAIM)
    }

    /// The ReplicaSet that a Deployment's `ProgressDeadlineExceeded` is about. Only the message says.
    pub(crate) fn timed_out_replica_set(&self) -> Option<&str> {
        let name = self.0.strip_prefix("ReplicaSet \"")?.strip_suffix("\" has timed out progressing.")?;
        name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.')).then_some(name)
    }

    /// Only what rules read of it, so that a snapshot gives the same verdicts without the text.
    pub(crate) fn redacted(&self) -> String {
        if self.timed_out_replica_set().is_some() {
            return self.0.to_string();
        }
        self.phrases().map(|phrase| phrase.words).collect::<Vec<_>>().join("; ")
    }

    /// The text itself, bounded and on one line, for a caller who asked for messages.
    pub(crate) fn shown(&self) -> Option<String> {
        let text = self.0.trim();
        if text.len() <= SHOWN_CHARS && is_plain(text) {
            return (!text.is_empty()).then(|| text.to_owned());
        }
        let mut chars = text.chars().map(|c| if is_unprintable(c) { ' ' } else { c });
        let mut shown: String = chars.by_ref().take(SHOWN_CHARS).collect();
        shown.extend(chars.next().map(|_| '…'));
        Some(shown)
    }
}

/// The cluster's reason if it is a token, and `fallback` if it is absent or free text.
pub(crate) fn token<'a>(reason: &'a str, fallback: &'a str) -> &'a str {
    let is_token = reason.len() <= 64
        && reason.starts_with(|c: char| c.is_ascii_alphabetic())
        && reason.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if is_token { reason } else { fallback }
}

/// Whether it is all printable ASCII. With no early exit, the compiler does it with vector instructions.
#[cfg_attr(small_wasm, optimize(speed))]
fn is_plain(text: &str) -> bool {
    text.bytes().fold(true, |so_far, byte| so_far & (b' '..=b'~').contains(&byte))
}

/// Makes text safe to print. A name from a file can hold control characters, which terminals act on.
#[cfg_attr(small_wasm, optimize(speed))]
pub(crate) fn printable(text: impl Into<String>) -> String {
    const MAX_BYTES: usize = 1024;
    let text = text.into();
    if text.len() <= MAX_BYTES && is_plain(&text) {
        return text;
    }
    text.chars().take(MAX_BYTES).map(|c| if is_unprintable(c) { '\u{fffd}' } else { c }).collect()
}
