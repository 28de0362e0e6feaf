//! Custom resources, and users' rules.

mod bundled;
mod document;
mod generic;
mod redact;
mod silent;
mod user;
mod vocabulary;
mod wanted;

use std::borrow::Cow;

pub(super) use self::bundled::operators;
use self::{bundled::Operator, document::Document};
pub(crate) use self::{redact::redact_custom, user::Rules, wanted::wanted_condition};
use super::{Finding, progressing, ready, unknown};
use crate::object::{Cluster, Object};

/// The rule of the kinds that have no other.
pub(super) const GENERIC: &str = "generic";

pub(super) fn judge(object: &Object, cluster: &Cluster<'_>) -> Finding {
    let operator = bundled::find(object.group(), &object.kind);
    let found = match Document::of(object) {
        Ok(document) => judge_alone(&document, operator),
        Err(unreadable) => Some(*unreadable),
    };
    let finding = found.unwrap_or_else(|| silent::judge(object, cluster, operator.is_some()));
    finding.by(operator.map_or(GENERIC.into(), |operator| Cow::from(operator.name())))
}

/// `None` for an object with no status, of which only its definition can tell.
fn judge_alone(document: &Document<'_>, operator: Option<&Operator>) -> Option<Finding> {
    if let Some(facts) = &document.facts {
        return redact::recorded_finding(facts);
    }
    generic::judge(document, operator.unwrap_or(&Operator::NONE)).or_else(|| match operator {
        Some(operator) if operator.is_passive => Some(ready("Exists", "its kind has no status to wait for")),
        _ if !document.has_status() => None,
        Some(_) => Some(progressing("NotReported", "its status does not say yet how it stands")),
        None => Some(unknown(
            "NoRule",
            "nothing in its status tells whether it is ready; add a rule for the kind",
        )),
    })
}
