//! What particular operators do that the conventions do not tell.
//!
//! The rules are constant data, so nothing is parsed or compiled at run time.

mod data;
mod delivery;
mod network;
mod platform;
mod statusless;
mod step;

use self::step::Step;
use super::{document::Document, generic::explained};
use crate::health::Finding;

/// A bundled rule. It adds to the generic rules, which still apply.
#[derive(Clone, Copy)]
pub(in crate::health) struct Operator {
    /// The API group. `*` may stand at its start.
    pub(in crate::health) group: &'static str,
    /// Kinds with spaces between them. `*` may stand at the start of each.
    pub(in crate::health) kinds: &'static str,
    pub(in crate::health) about: &'static str,
    /// Where the generation that the status is about is kept.
    pub(super) generation: &'static str,
    /// Conditions that must be `True`.
    pub(super) needs: &'static [&'static str],
    /// Conditions that must be `True` if they are there, whatever `Ready` says.
    pub(super) heeds: &'static [&'static str],
    /// Conditions and phase fields that would mislead, and `status.replicas` for all counts.
    pub(super) ignores: &'static [&'static str],
    /// More fields that hold a phase.
    pub(super) phases: &'static [&'static str],
    /// Ready whenever nothing says otherwise.
    pub(super) is_passive: bool,
    steps: &'static [Step],
}

/// Every bundled rule. The first that matches is used.
pub(in crate::health) fn operators() -> impl Iterator<Item = &'static Operator> {
    [statusless::RULES, delivery::RULES, network::RULES, data::RULES, platform::RULES].into_iter().flatten()
}

pub(super) fn find(group: &str, kind: &str) -> Option<&'static Operator> {
    let matches = |pattern: &str, name: &str| {
        pattern.strip_prefix('*').map_or(pattern == name, |end| name.ends_with(end))
    };
    operators().find(|it| {
        matches(it.group, group) && it.kinds.split_ascii_whitespace().any(|own| matches(own, kind))
    })
}

const fn rule(group: &'static str, kinds: &'static str, about: &'static str) -> Operator {
    Operator { group, kinds, about, ..Operator::NONE }
}

impl Operator {
    /// Adds nothing to the generic rules.
    pub(super) const NONE: Self = Self {
        group: "",
        kinds: "",
        about: "",
        generation: "status.observedGeneration",
        needs: &[],
        heeds: &[],
        ignores: &[],
        phases: &[],
        is_passive: false,
        steps: &[],
    };

    /// Its name in a verdict.
    pub(in crate::health) fn name(&self) -> String {
        format!("bundled/{}", self.group)
    }

    pub(super) fn first_step(&self, document: &Document<'_>) -> Option<Finding> {
        self.steps.iter().find_map(|step| step.finding(document)).map(|finding| explained(finding, document))
    }

    const fn generation(self, generation: &'static str) -> Self {
        Self { generation, ..self }
    }

    pub(super) const fn needs(self, needs: &'static [&'static str]) -> Self {
        Self { needs, ..self }
    }

    const fn heeds(self, heeds: &'static [&'static str]) -> Self {
        Self { heeds, ..self }
    }

    const fn ignores(self, ignores: &'static [&'static str]) -> Self {
        Self { ignores, ..self }
    }

    const fn phases(self, phases: &'static [&'static str]) -> Self {
        Self { phases, ..self }
    }

    const fn passive(self) -> Self {
        Self { is_passive: true, ..self }
    }

    const fn steps(self, steps: &'static [Step]) -> Self {
        Self { steps, ..self }
    }
}
