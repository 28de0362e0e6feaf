//! Why a run of Helm failed, told without quoting Helm.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Action, ActionKind};
use crate::error::quote;

/// Why a run of Helm failed, in rollproof's own words. Helm's can quote values.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
#[doc(hidden)]
pub struct HelmFailure {
    /// Why, as a short CamelCase token.
    pub reason: String,
    /// Why, as a sentence.
    pub message: String,
    /// What to do next.
    pub remediation: String,
}

struct Trouble {
    reason: &'static str,
    /// Any of these in Helm's error, in lower case, shows it.
    signs: &'static [&'static str],
    meaning: &'static str,
    remediation: &'static str,
}

/// It can quote anything, so it is known by how it starts, and not by a sign.
const TEMPLATE_ERROR: Trouble = Trouble {
    reason: "TemplateError",
    signs: &[],
    meaning: "a template does not render",
    remediation: "correct the template, or give it the values that it requires",
};

/// The first that matches counts: causes come before symptoms.
const TROUBLES: &[Trouble] = &[
    Trouble {
        reason: "ValuesRefused",
        signs: &["values don't meet the specifications of the schema"],
        meaning: "the chart's schema refuses the values",
        remediation: "correct the values; if it is the stamps that the schema refuses, set `stamp: labels`",
    },
    Trouble {
        reason: "HelmTooOld",
        signs: &["unknown flag"],
        meaning: "this Helm lacks a flag that is needed",
        remediation: "use Helm 3.13 or later",
    },
    Trouble {
        reason: "OperationInProgress",
        signs: &["another operation (install/upgrade/rollback) is in progress", "release: already exists"],
        meaning: "another run of Helm is at work on it",
        remediation: "let that run end, and apply again",
    },
    Trouble {
        reason: "ClusterUnreachable",
        signs: &["cluster unreachable"],
        meaning: "Helm cannot reach the cluster",
        remediation: "check the connection and the credentials, and apply again",
    },
    Trouble {
        reason: "MissingDependency",
        signs: &["missing in charts/ directory"],
        meaning: "the chart's dependencies are not in its `charts` folder",
        remediation: "run `helm dependency build` on the chart",
    },
    Trouble {
        reason: "KubernetesVersion",
        signs: &["chart requires kubeversion"],
        meaning: "the chart does not support this version of Kubernetes",
        remediation: "choose another version of the chart",
    },
    Trouble {
        reason: "KindNotServed",
        signs: &["no matches for kind", "resource mapping not found"],
        meaning: "the cluster does not serve a kind that the chart uses",
        remediation: "install its CustomResourceDefinition in an earlier release, and name that in `needs`",
    },
    Trouble {
        reason: "ObjectExists",
        signs: &["invalid ownership metadata", "cannot be imported into the current release"],
        meaning: "one of its objects exists already, and is not this release's",
        remediation: "remove or rename that object, or give it Helm's ownership label and annotations",
    },
    Trouble {
        reason: "FieldConflict",
        signs: &["conflict with \"", "conflicts with \""],
        meaning: "another tool, or an edit by hand, owns a field that the chart sets",
        remediation: "leave that field out of the chart, or overrule its owner with `--repair NAME`",
    },
    Trouble {
        reason: "ImmutableField",
        signs: &[
            "is immutable",
            "updates to statefulset spec",
            "pod updates may not",
            "may not change once set",
        ],
        meaning: "it changes a field that cannot be changed",
        remediation: "put the field back, or delete the object so that Helm creates it anew",
    },
    Trouble {
        reason: "QuotaExceeded",
        signs: &["exceeded quota"],
        meaning: "a ResourceQuota is used up",
        remediation: "raise the quota, or ask for less",
    },
    Trouble {
        reason: "AdmissionRefused",
        signs: &["admission webhook", "failed calling webhook", "validatingadmissionpolicy"],
        meaning: "an admission rule refuses an object, or its webhook cannot be reached",
        remediation: "satisfy the rule, or repair the webhook",
    },
    Trouble {
        reason: "Forbidden",
        signs: &["is forbidden"],
        meaning: "the cluster forbids a change that it needs",
        remediation: "grant the right to write the chart's objects and Helm's records",
    },
    Trouble {
        reason: "NamespaceMissing",
        signs: &["namespaces \""],
        meaning: "a namespace does not exist",
        remediation: "create it, or set `createNamespace: true` on the release",
    },
    Trouble {
        reason: "InvalidObject",
        signs: &["is invalid", "error validating", "cannot unmarshal", "typed patch object", "unknown field"],
        meaning: "the cluster refuses one of its objects as invalid",
        remediation: "correct the template, or the value that it is given",
    },
    Trouble {
        reason: "Interrupted",
        signs: &["context canceled"],
        meaning: "it was interrupted",
        remediation: "apply again",
    },
    Trouble {
        reason: "HookFailed",
        signs: &["hooks failed", "failed pre-install", "failed post-install"],
        meaning: "a hook failed, or did not end within `helmTimeout`",
        remediation: "mend the hook, and apply again",
    },
    Trouble {
        reason: "ChartUnavailable",
        signs: &[
            "chart repository",
            "repository index",
            "failed to download",
            "failed to fetch",
            "failed to perform",
        ],
        meaning: "the chart cannot be fetched",
        remediation: "check `chart`, `repo` and `version`, and Helm's login to the registry",
    },
];

const UNKNOWN: Trouble = Trouble {
    reason: "HelmFailed",
    signs: &[],
    meaning: "it failed for a reason that is not a common one",
    remediation: "find the cause",
};

const ERROR: &str = "Error: ";

impl Action {
    /// Explains a failed run of this action's command from Helm's standard error.
    ///
    /// Of that text, only the name and line of a failing template are passed on.
    #[doc(hidden)]
    pub fn helm_failure(&self, stderr: &str) -> HelmFailure {
        // Warnings come before it, and may quote values too.
        let start = if stderr.starts_with(ERROR) { Some(0) } else { stderr.find(&format!("\n{ERROR}")) };
        let error = stderr.get(start.unwrap_or(0)..).unwrap_or_default().trim_start();
        let lower = error.to_lowercase();
        let shows = |trouble: &&Trouble| trouble.signs.iter().any(|sign| lower.contains(sign));
        let (trouble, place) = match template(error) {
            Some(place) => (&TEMPLATE_ERROR, format!(", at `{place}`")),
            None => (TROUBLES.iter().find(shows).unwrap_or(&UNKNOWN), String::new()),
        };
        let remediation = trouble.remediation.replace("NAME", &self.name);
        let verb = match self.action {
            ActionKind::Install => "install",
            ActionKind::Uninstall => "uninstall",
            _ => "upgrade",
        };
        HelmFailure {
            reason: trouble.reason.into(),
            message: format!("Helm could not {verb} {}: {}{place}", quote(&self.name), trouble.meaning),
            remediation: format!("{remediation}; `--messages` shows Helm's own words"),
        }
    }
}

/// Such as `web/templates/job.yaml:12:7`. Only Helm's own words may come before it, so it is never a value.
fn template(error: &str) -> Option<&str> {
    const LEADS: [&str; 8] = [
        "UPGRADE FAILED: ",
        "INSTALLATION FAILED: ",
        "template: ",
        "parse error at (",
        "parse error in (",
        "execution error at (",
        "execution error in (",
        "YAML parse error on ",
    ];
    let rest =
        LEADS.iter().fold(error.strip_prefix(ERROR)?, |rest, lead| rest.strip_prefix(lead).unwrap_or(rest));
    let word = rest.split(|c: char| !c.is_ascii_alphanumeric() && !"/._:-".contains(c)).next()?;
    Some(word.trim_end_matches(':')).filter(|word| word.contains("/templates/") && word.len() <= 200)
}
