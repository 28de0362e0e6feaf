//! What a snapshot keeps of a custom resource.
//!
//! Rules read parts of a spec and free text that a snapshot may not hold, so their finding is kept as a derived
//! fact. Beside it go the conditions and the plainest status fields, for people and for users' rules.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{
    bundled,
    document::{Document, number, text, unreadable},
    judge_alone,
    vocabulary::{Words, is_plain_word},
};
use crate::{
    health::{Finding, State},
    object::{Message, Object, token},
};

/// The fields of `status` that are kept, besides `conditions`.
pub(super) const STATUS_FIELDS: Words =
    Words("observedGeneration phase state ready replicas readyReplicas availableReplicas updatedReplicas");
/// The fields of a condition that are kept, besides what is derived from its message.
pub(super) const CONDITION_FIELDS: Words = Words("type status reason observedGeneration");

/// Stored in snapshots under `rollproofFacts`.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Facts {
    /// Absent if the object had no status.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    verdict: Option<Recorded>,
    /// Allow-listed fields that were left out after all, for holding free text or a structure.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) withheld: BTreeSet<String>,
}

#[derive(Serialize, Deserialize)]
struct Recorded {
    state: State,
    reason: String,
    message: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    detail: Option<String>,
}

/// What a snapshot may keep of a custom resource, besides `apiVersion`, `kind` and `metadata`.
pub(crate) fn redact_custom(object: &Object, messages: bool) -> Map<String, Value> {
    let mut kept = Map::new();
    let mut facts = Facts::default();
    let finding = match Document::of(object) {
        Ok(document) => {
            let earlier = document.facts.as_ref().and_then(|facts| Facts::deserialize(facts).ok());
            facts.withheld = earlier.unwrap_or_default().withheld;
            if !document.status.is_null() {
                kept.insert("status".into(), status(&document.status, messages, &mut facts.withheld));
            }
            judge_alone(&document, bundled::find(object.group(), &object.kind))
        }
        Err(unreadable) => {
            facts.withheld.insert("status".into());
            Some(*unreadable)
        }
    };
    facts.verdict = finding.map(|finding| Recorded {
        state: finding.state,
        reason: finding.reason,
        message: finding.message.into(),
        detail: finding.detail.filter(|_| messages),
    });
    kept.insert("rollproofFacts".into(), json!(facts));
    kept
}

pub(super) fn recorded_finding(facts: &Value) -> Option<Finding> {
    let Ok(facts) = Facts::deserialize(facts) else { return Some(unreadable()) };
    let Recorded { state, reason, message, detail } = facts.verdict?;
    let mut finding = Finding::new(state, token(&reason, "Recorded"), message);
    finding.detail = detail.and_then(|detail| Message::new(&detail).shown());
    Some(finding)
}

fn status(status: &Value, messages: bool, withheld: &mut BTreeSet<String>) -> Value {
    if !status.is_object() {
        withheld.insert("status".into());
    }
    let mut kept = plain_fields(status, STATUS_FIELDS, withheld);
    match status.get("conditions") {
        Some(Value::Array(conditions)) if conditions.iter().all(Value::is_object) => {
            let conditions = conditions.iter().map(|entry| condition(entry, messages, withheld));
            kept.insert("conditions".into(), conditions.collect());
        }
        Some(_) => drop(withheld.insert("conditions".into())),
        None => {}
    }
    kept.into()
}

fn condition(entry: &Value, messages: bool, withheld: &mut BTreeSet<String>) -> Value {
    let mut kept = plain_fields(entry, CONDITION_FIELDS, withheld);
    let said = Message::new(text(entry, "message"));
    let shown = if messages { said.shown() } else { Some(said.redacted()) };
    kept.extend(shown.filter(|shown| !shown.is_empty()).map(|shown| ("message".into(), shown.into())));
    kept.into()
}

fn plain_fields(holder: &Value, fields: Words, withheld: &mut BTreeSet<String>) -> Map<String, Value> {
    let mut kept = Map::new();
    for (key, value) in fields.iter().filter_map(|key| Some((key, holder.get(key)?))) {
        if is_plain(key, value) {
            kept.insert(key.into(), value.clone());
        } else {
            withheld.insert(key.into());
        }
    }
    kept
}

fn is_plain(key: &str, value: &Value) -> bool {
    let Some(word) = value.as_str() else {
        return value.is_boolean() || value.is_number() || value.is_null();
    };
    match key {
        "observedGeneration" => number(value).is_some(),
        // As the API validates a type: a name, perhaps after a domain.
        "type" => {
            word.len() <= 316
                && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_./".contains(&byte))
        }
        "reason" => token(word, "") == word,
        _ => is_plain_word(word),
    }
}
