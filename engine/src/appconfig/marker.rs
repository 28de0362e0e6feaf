//! StartDeployment has no client token, so a deployment is known again by the end of its description.

use serde_json::json;

use super::AppConfigInputs;
use crate::{canonical, proof::appconfig::Deployment, spec::appconfig::MAX_DESCRIPTION};

const OPENING: &str = "[rollproof:";

/// `[rollproof:INPUTS]` or `[rollproof:INPUTS:EXECUTION]`. AWS stores it, so its form is fixed for ever.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Marker {
    pub(super) inputs: String,
    execution: Option<String>,
}

impl Marker {
    pub(super) fn new(inputs: &AppConfigInputs, execution_id: Option<&str>) -> Self {
        let short = |tag, document, length| canonical::digest(tag, &document).chars().take(length).collect();
        let document = json!({
            "applicationId": inputs.application_id,
            "environmentId": inputs.environment_id,
            "deploymentStrategyId": inputs.deployment_strategy_id,
            "configurationProfileId": inputs.configuration_profile_id,
            "configurationVersion": inputs.configuration_version,
        });
        Self {
            inputs: short("appconfig", document, 32),
            execution: execution_id.map(|id| short("execution", json!(id), 16)),
        }
    }

    pub(super) fn of(deployment: &Deployment) -> Option<Self> {
        let (_, marker) =
            deployment.description.as_ref()?.trim_end().strip_suffix(']')?.rsplit_once(OPENING)?;
        let mut parts = marker.split(':').map(str::to_owned);
        Some(Self { inputs: parts.next()?, execution: parts.next() })
    }

    /// Whether the deployment was started from the same inputs.
    pub(super) fn is_on(&self, deployment: &Deployment) -> bool {
        Self::of(deployment).is_some_and(|its| its.inputs == self.inputs)
    }

    pub(super) fn is_of_same_execution(&self, deployment: &Deployment) -> bool {
        self.execution.is_some() && Self::of(deployment).as_ref() == Some(self)
    }

    /// The user's words, cut if they leave no room, and then the marker.
    pub(super) fn after(&self, words: Option<&str>) -> String {
        let execution = self.execution.as_ref().map(|hash| format!(":{hash}")).unwrap_or_default();
        let marker = format!("{OPENING}{}{execution}]", self.inputs);
        let mut used = marker.len() + " ".len();
        // AWS may count a character beyond the basic plane as two.
        let fits = |c: &char| {
            used += c.len_utf16();
            used <= MAX_DESCRIPTION
        };
        let words: String = words.unwrap_or_default().chars().take_while(fits).collect();
        if words.is_empty() { marker } else { format!("{words} {marker}") }
    }
}

/// Whether a deployment that attributes name, with no word of its strategy, used another than these inputs do.
pub(super) fn has_another_strategy(deployment: &Deployment, inputs: &AppConfigInputs) -> bool {
    if let Some(its) = Marker::of(deployment) {
        return its.inputs != Marker::new(inputs, None).inputs;
    }
    // A predefined strategy may come back under an id, which cannot be compared with its name.
    let is_predefined = |id: &str| id.starts_with("AppConfig.");
    let wanted = &inputs.deployment_strategy_id;
    let used = deployment.deployment_strategy_id.as_ref();
    used.is_some_and(|used| used != wanted && (is_predefined(used) || !is_predefined(wanted)))
}
