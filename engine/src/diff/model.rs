//! What a diff holds.

use std::{collections::BTreeMap, ops::Not};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{AppConfigChange, Preview};
use crate::{
    model::{ApplyMethod, Issue, ResourceDrift},
    plan::SecretContents,
    spec::needs::ReleaseId,
};

/// What a diff may show and what its actions may do.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
#[non_exhaustive]
pub struct DiffOptions {
    /// Give the old and new value of each changed path. Secret ones never show.
    pub show_values: bool,
    /// Have Helm render the releases that differ, and give the fields of their objects that would change.
    pub objects: bool,
    /// Releases of the plan to take over although they have no stamps, each as `name` or `namespace/name`.
    pub adopt: Vec<String>,
    /// Take over each release without stamps whose chart and values are the plan's. Its action is a `keep` with
    /// `labels`, so no Helm runs and no pod restarts. One that differs stays blocked.
    pub adopt_all: bool,
    /// Let `adopt` take a release from another installation too.
    pub take_over: bool,
    /// Releases of the plan to upgrade even if they are unchanged, to undo what was done to their objects by
    /// hand. Each is `name` or `namespace/name`.
    pub repair: Vec<String>,
    /// Leave all but these releases alone. Each is `name` or `namespace/name`.
    pub only: Vec<String>,
    /// Uninstall the releases that the installation owns and the plan lacks.
    pub prune: bool,
    /// Let `prune` uninstall a release that holds volumes, claims, StatefulSets, CRDs, namespaces or custom
    /// resources too, or that serves custom resources.
    pub prune_data: bool,
    /// The plan's secret values. A diff against installed releases needs all of it.
    pub secrets: SecretContents,
}

/// How a plan differs from what is there, and the actions that would close the gap.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Diff {
    /// Always `rollproof/v1`.
    pub api_version: String,
    /// Always `Diff`.
    pub kind: String,
    /// The plan's installationId.
    pub installation_id: String,
    /// The plan's hash.
    pub plan_hash: String,
    /// Whether a release or an `appConfig` entry differs from the plan, or there is an `unexpected` release.
    pub changed: bool,
    /// Whether any release has `drift`.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub drifted: bool,
    /// Whether any action is `blocked`. Then none should be carried out.
    pub blocked: bool,
    /// Whether any release has `refused`, so that the apply would fail.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub refused: bool,
    /// The namespaces that were compared.
    pub namespaces: Vec<String>,
    /// The plan's releases in its order, and then the others by namespace and name.
    pub releases: Vec<ReleaseDiff>,
    /// One for each release outside the plan whose record could not be read in full.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Issue>,
    /// The plan's `appConfig` entries in its order. They are in no wave.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub app_config: Vec<AppConfigChange>,
    /// The actions of one wave may run at once. A wave starts when the releases of those before it are ready.
    /// Uninstalls come last, each before those of the releases that it depends on.
    pub waves: Vec<Vec<Action>>,
}

/// How one release differs.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ReleaseDiff {
    /// The release's name.
    pub name: String,
    /// Its namespace.
    pub namespace: String,
    /// What kind of difference there is.
    pub change: Change,
    /// Why, in a sentence each. For an `unchanged` release, what could not be compared.
    #[serde(default)]
    pub reasons: Vec<String>,
    /// The revision that is installed.
    pub revision: Option<u32>,
    /// The installationId in its stamps.
    pub owner: Option<String>,
    /// The value paths that differ, in order. Stamps are never among them.
    #[serde(default)]
    pub values: Vec<ValueDiff>,
    /// Its objects that differ from the installed manifest. The option `repair` restores them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub drift: Vec<ResourceDrift>,
    /// Why its action cannot be carried out.
    pub blocked: Option<Blocked>,
    /// What takes Helm to tell.
    #[serde(flatten)]
    pub preview: Preview,
}

impl ReleaseDiff {
    pub(crate) fn id(&self) -> ReleaseId<'_> {
        ReleaseId { namespace: &self.namespace, name: &self.name }
    }

    /// Its key in a proof.
    pub(crate) fn key(&self) -> String {
        format!("Release/{}/{}", self.namespace, self.name)
    }
}

/// How a release stands to the plan.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Change {
    /// Planned, and not there.
    Create,
    /// Planned, and there in another form.
    Update,
    /// Planned, and there as planned.
    Unchanged,
    /// Owned by the installation, and not planned.
    Unexpected,
    /// Unstamped, or another installation's. If the plan has a release of this name, it is blocked.
    Foreign,
}

/// One value path that differs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ValueDiff {
    /// The path, written like the key of a `--set` flag, with control characters escaped.
    pub path: String,
    /// What happens to it.
    pub change: ValueChange,
    /// Whether it is, or may have been, a secret value. Such a side never shows.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub secret: bool,
    /// The value that is there, with `showValues`.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "even_null")]
    pub old: Option<Value>,
    /// The plan's value, with `showValues`.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "even_null")]
    pub new: Option<Value>,
}

/// A `null` is a value here, and not the absence of one.
pub(super) fn even_null<'de, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<Value>, D::Error> {
    Value::deserialize(deserializer).map(Some)
}

/// What happens to a value path.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum ValueChange {
    /// Only the plan has it.
    Added,
    /// Both have it, with different values.
    Changed,
    /// The plan lacks it, so an upgrade drops it.
    Removed,
}

/// Why an action cannot be carried out, and what would let it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Blocked {
    /// What stands in the way.
    pub reason: BlockReason,
    /// One line for a person.
    pub message: String,
    /// What to do about it, in the command line's terms.
    pub help: String,
    /// The options that lift the block, such as `adopt`. Empty if it takes a person.
    #[serde(default)]
    pub options: Vec<String>,
}

/// What stands in the way of an action.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum BlockReason {
    /// A release of that name has no stamps.
    Unstamped,
    /// The release is another installation's, or may be.
    OtherInstallation,
    /// Helm is at work on the release, or was killed.
    Pending,
    /// Uninstalling the release could delete data.
    HoldsData,
    /// The local chart was not there when the plan was made.
    AbsentChart,
    /// The release's record is in another namespace than its objects, which Helm's command line cannot handle.
    TargetNamespace,
    /// The record of a release to prune cannot be read.
    UnreadableRecord,
    /// Uninstalling the release would delete a CRD or a namespace with something in it that is to stay.
    InUse,
    /// A CRD of the chart's `crds/` is older in the cluster, or absent, and nothing is to apply it.
    CrdOutdated,
}

/// One step of carrying out a diff.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Action {
    /// What to do.
    pub action: ActionKind,
    /// The release's name.
    pub name: String,
    /// Its namespace.
    pub namespace: String,
    /// Helm's arguments for an `uninstall`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub helm_args: Vec<String>,
    /// Release labels that an `upgrade` removes if they are there, since Helm would carry them forward.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stale_labels: Vec<String>,
    /// Release labels to add: the installation's namespaces, its `needs`, and the stamps of `adoptAll`. Its Helm
    /// command passes them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub labels: BTreeMap<String, String>,
    /// For a `keep` with `labels`, which runs no Helm: the API path of its record, to patch them onto.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub record_path: Option<String>,
    /// Whether the `upgrade` may overrule edits by hand. Helm 4 may refuse to, with a conflict: then run it again
    /// with `--force-conflicts`.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub repair: bool,
    /// Set if the repair must replace the release's objects, since no merge would undo the edit. It says how they
    /// were applied, which decides Helm's flags.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replace: Option<ApplyMethod>,
}

/// What to do with a release.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum ActionKind {
    /// Run Helm, and wait for the release.
    Install,
    /// Run Helm, and wait for the release.
    Upgrade,
    /// Only wait for the release, which keeps the stamps of the run that last changed it.
    Keep,
    /// Run Helm.
    Uninstall,
    /// Deploy an `appConfig` entry, and wait until that is complete.
    Deploy,
    /// Stop. The release's entry in the diff says why.
    Blocked,
}
