//! Custom resources, and users' rules.

mod file;

use serde_json::Value;

use super::{Finding, progressing, ready, unknown};
use crate::{
    error::{Error, ErrorCode, Result},
    object::{Cluster, Object, WholeKinds},
    spec::{Rule, WorkloadCheck},
};

/// Users' expressions, compiled once.
#[derive(Debug, Default)]
pub(crate) struct Rules {}

impl Rules {
    /// Compiles the rules, and the `require` expressions of the checks.
    pub(crate) fn compile(rules: &[Rule], checks: &[WorkloadCheck]) -> Result<Self> {
        if rules.is_empty() && checks.iter().all(|check| check.require.is_none()) {
            return Ok(Self {});
        }
        Err(Error::new(ErrorCode::InvalidRule, "this build has no CEL support"))
    }

    /// The built-in kinds whose whole objects the expressions read.
    pub(crate) fn whole_kinds(&self) -> WholeKinds {
        WholeKinds::default()
    }

    /// The finding of the user's rule for this kind, if there is one.
    pub(crate) fn judge(&self, _object: &Object) -> Option<Finding> {
        None
    }

    /// What stands in the way, unless a check's `require` expression is true of the object.
    pub(crate) fn unmet(&self, _require: &str, _object: &Object) -> Option<Finding> {
        Some(unknown("NoRule", "this build has no CEL support"))
    }
}

pub(super) fn judge(_object: &Object, _cluster: &Cluster<'_>) -> Finding {
    unknown("NoRule", "no rule covers this kind")
}

/// Judges by one condition in place of health. `wanted` is `Type` or `Type=Status`.
pub(crate) fn wanted_condition(object: &Object, wanted: &str) -> Finding {
    let (name, status) = wanted.split_once('=').unwrap_or((wanted, "True"));
    let mut conditions = object.conditions().into_iter().flat_map(|conditions| &conditions.0);
    if conditions.any(|it| it.name.eq_ignore_ascii_case(name) && it.status.eq_ignore_ascii_case(status)) {
        return ready("ConditionMet", format!("the condition {name} is {status}"));
    }
    progressing("ConditionNotMet", format!("the condition {name} is not {status} yet"))
}

/// What a snapshot may keep of a custom resource, besides `apiVersion`, `kind` and `metadata`.
pub(crate) fn redact_custom(_object: &Object, _messages: bool) -> serde_json::Map<String, Value> {
    serde_json::Map::new()
}
