//! What a plan holds.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Not,
};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    helm::{
        ChartCrd, RecordedChart,
        record::Record,
        stamps::{NAMESPACE_LABEL, Stamps},
        strays::{Owner, UsedNamespaces},
        values::serialize_as_stored,
    },
    input::canonical,
    model::{Duration, Problem, Result},
    spec::{AppConfigDeployment, CrdMode, Readiness, SecretValue, SecretValuesFile, StampMode, needs},
};

pub(super) const KIND: &str = "Plan";

/// A compiled spec. It holds every value but the secret ones, so store it as you would a values file.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Plan {
    /// Always `rollproof/v1`.
    pub api_version: String,
    /// Always `Plan`.
    pub kind: String,
    /// The spec's `metadata.name`.
    pub installation_id: String,
    /// Covers the installationId, `clusterUid`, the releases' hashes, their `needs` and `appConfig`.
    pub hash: String,
    /// The run that this plan's stamps name. It enters no hash.
    pub execution_id: Option<String>,
    /// The spec's namespace, or else that of its first release.
    pub namespace: String,
    /// More namespaces to search for releases that the installation owns.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub extra_namespaces: Vec<String>,
    /// The entry of the spec's `environments` that was chosen. It enters no hash.
    pub environment: Option<String>,
    /// The kubeconfig's context that must be used. It enters no hash.
    pub context: Option<String>,
    /// The uid that the cluster's `kube-system` namespace must have.
    pub cluster_uid: Option<String>,
    /// The key that holds platform values and stamps.
    pub values_prefix: String,
    /// The folder in which secrets' commands run, from the host's current folder.
    pub command_dir: Option<String>,
    /// The releases, in the spec's order.
    pub releases: Vec<PlannedRelease>,
    /// Configuration versions that must be deployed in AWS AppConfig.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub app_config: Vec<AppConfigDeployment>,
    /// What must hold besides the releases, and how long to wait.
    #[serde(default)]
    pub readiness: Readiness,
    /// Where Helm will read the spec otherwise than its author may expect.
    #[serde(default)]
    pub warnings: Vec<Problem>,
}

/// One Helm release of a plan.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PlannedRelease {
    /// The release's name.
    pub name: String,
    /// Its namespace.
    pub namespace: String,
    /// The chart, as the spec names it.
    pub chart: String,
    /// The URL of the chart's repository.
    pub repo: Option<String>,
    /// The version or range that the spec asks for, or else a local chart's own.
    #[serialize_always]
    #[serde(default)]
    pub version: Option<String>,
    /// The chart's name as Helm will record it, or else as its address suggests. Absent only for a local chart
    /// that was not read.
    pub chart_name: Option<String>,
    /// Whether the spec gives `chartName`.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub chart_name_is_given: bool,
    /// The chart's version as Helm will record it, where that is known.
    pub pinned_version: Option<String>,
    /// Whether the same hash may install another chart tomorrow. Such a release is never `unchanged`.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub floats: bool,
    /// Where Helm finds a local chart, from the host's current folder.
    pub chart_path: Option<String>,
    /// The digest of a local chart's files.
    pub chart_digest: Option<String>,
    /// What Helm would record of a local chart. It enters no hash.
    pub recorded_chart: Option<RecordedChart>,
    /// The releases that must be ready first, each as `name` or `namespace/name`.
    #[serde(default)]
    pub needs: Vec<String>,
    /// Covers the name, namespace, chart, repo, version, secret paths and values.
    pub hash: String,
    /// Where the stamps go.
    pub stamp: StampMode,
    /// The Helm release labels that carry the stamps. An empty one clears that of the last revision.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub labels: BTreeMap<String, String>,
    /// More release labels, which remember the installation's namespaces. They enter no hash.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub namespace_labels: BTreeMap<String, String>,
    /// What Helm will store as the release's `config`, less the secret values.
    #[serde(serialize_with = "serialize_as_stored")]
    #[schemars(with = "serde_json::Map<String, Value>")]
    pub values: Value,
    /// The digits of each number in `values` that Helm holds as an integer and not as a float, by path.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub integers: BTreeMap<String, String>,
    /// The digest of `values` less stamps and secret paths, which a proof compares with the release's `config`.
    pub values_digest: String,
    /// What the platform sections compile to, by path, before the release's own values are laid over them.
    #[serde(default)]
    pub platform_values: BTreeMap<String, String>,
    /// The paths that secrets fill, and where each comes from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub secret_values: Vec<SecretValue>,
    /// The files of secret values, each with the paths that it fills.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub secret_values_files: Vec<SecretValuesFile>,
    /// Whether Helm creates the namespace.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub create_namespace: bool,
    /// What becomes of the chart's `crds/`. It enters no hash.
    pub crds: Option<CrdMode>,
    /// The definitions in the `crds/` of a local chart's enabled subcharts, which a release's record lacks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub subchart_crds: Vec<ChartCrd>,
    /// Helm's `--timeout`.
    pub helm_timeout: Option<Duration>,
    /// Whether Helm gets `--wait`. It enters no hash.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub helm_wait: bool,
    /// Arguments for Helm 3 or 4, to run from the host's current folder once the plan's files are written to
    /// the out folder. Of secrets, they carry only the `secretValues` that are files.
    pub helm_args: Vec<String>,
}

impl Plan {
    /// Every namespace in which the installation's releases are searched for, in order.
    pub(crate) fn namespaces(&self) -> Vec<&str> {
        let planned = self.releases.iter().map(|release| &release.namespace);
        let all = planned.chain([&self.namespace]).chain(&self.extra_namespaces).map(String::as_str);
        all.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// `None` for a plan with no releases, which looks for none.
    pub(crate) fn owner(&self) -> Option<Owner> {
        (!self.releases.is_empty()).then(|| Owner {
            id: self.installation_id.clone(),
            values_prefix: self.values_prefix.clone(),
            home: self.namespace.clone(),
            namespaces: self.namespaces().into_iter().map(String::from).collect(),
            planned: self.releases.iter().map(|it| (it.namespace.clone(), it.name.clone())).collect(),
        })
    }

    /// The labels by which `release` remembers the plan's namespaces, and those that the plan has `left`.
    pub(crate) fn namespace_labels(
        &self,
        release: &PlannedRelease,
        left: &UsedNamespaces,
    ) -> BTreeMap<String, String> {
        let mut used = left.clone();
        used.extend(self.releases.iter().map(|it| (it.namespace.clone(), self.namespace.clone())));
        let is_labelled = match release.stamp {
            StampMode::Labels => true,
            // Its installer may be unable to pass labels, and one namespace leaves nothing to remember.
            StampMode::Values => used.len() > 1,
            StampMode::None => false,
        };
        used.retain(|_, _| is_labelled);
        used.into_iter().map(|(namespace, home)| (format!("{NAMESPACE_LABEL}{namespace}"), home)).collect()
    }

    pub(crate) fn stamps(&self, release: &PlannedRelease) -> Stamps {
        Stamps {
            installation_id: Some(self.installation_id.clone()),
            plan_hash: Some(self.hash.clone()),
            release_hash: Some(release.hash.clone()),
            execution_id: self.execution_id.clone(),
            secrets: release.secrets_mark(),
        }
    }

    /// Whether `record` is of a planned release, and has another chart than that one's address suggests.
    pub(crate) fn doubts_chart_of(&self, record: &Record) -> bool {
        let found = || record.contents().ok().flatten().map(|contents| &contents.chart_name);
        self.releases.iter().any(|it| {
            (&it.namespace, &it.name) == (&record.namespace, &record.name)
                && it.is_chart_name_guessed()
                && it.chart_name.as_ref() != found()
        })
    }

    pub(crate) fn ids(&self) -> Vec<needs::ReleaseId<'_>> {
        self.releases.iter().map(PlannedRelease::id).collect()
    }

    /// How an option such as `repair` names a release: with its namespace if another has that name too.
    pub(crate) fn name_of(&self, needs::ReleaseId { namespace, name }: needs::ReleaseId<'_>) -> String {
        let is_ambiguous = self.releases.iter().filter(|other| other.name == name).count() > 1;
        if is_ambiguous { format!("{namespace}/{name}") } else { name.into() }
    }

    /// The releases that `release` needs.
    pub(crate) fn needed_by(&self, release: &PlannedRelease) -> Vec<needs::ReleaseId<'_>> {
        let ids = if release.needs.is_empty() { Vec::new() } else { self.ids() };
        release.needs.iter().filter_map(|need| ids.get(needs::resolve(need, &ids).ok()?).copied()).collect()
    }

    /// For each release, the positions of those that it needs.
    pub(crate) fn needs(&self) -> Result<Vec<Vec<usize>>> {
        let ids = self.ids();
        let resolve =
            |release: &PlannedRelease| release.needs.iter().map(|need| needs::resolve(need, &ids)).collect();
        self.releases.iter().map(resolve).collect()
    }

    /// Whether it has only `appConfig`. A cluster can then hold nothing of it but releases to prune.
    pub(crate) fn needs_no_cluster(&self) -> bool {
        self.releases.is_empty() && !self.app_config.is_empty() && self.cluster_uid.is_none()
    }

    /// The positions of the releases that an entry of `appConfig` needs.
    pub(crate) fn needs_of(&self, deployment: &AppConfigDeployment) -> Result<Vec<usize>> {
        let ids = self.ids();
        deployment.needs.iter().map(|need| needs::resolve(need, &ids)).collect()
    }
}

impl PlannedRelease {
    /// Neither a registry's repository nor an archive has to be named like the chart in it.
    pub(crate) fn is_chart_name_guessed(&self) -> bool {
        self.chart.contains("://") && !self.chart_name_is_given
    }

    /// The paths that secrets fill, which a comparison of values leaves out.
    pub(crate) fn secret_paths(&self) -> Vec<String> {
        let of_files = self.secret_values_files.iter().flat_map(|file| file.paths.iter().flatten());
        of_files.chain(self.secret_values.iter().map(|secret| &secret.path)).cloned().collect()
    }

    pub(super) fn has_commands(&self) -> bool {
        self.secret_values.iter().any(|secret| secret.command.is_some())
            || self.secret_values_files.iter().any(|file| file.command.is_some())
    }

    /// A short digest of the secret paths.
    pub(crate) fn secrets_mark(&self) -> Option<String> {
        let paths = BTreeSet::from_iter(self.secret_paths());
        (!paths.is_empty())
            .then(|| canonical::digest("secret-paths", &json!(paths)).chars().take(16).collect())
    }

    pub(crate) fn id(&self) -> needs::ReleaseId<'_> {
        needs::ReleaseId { namespace: &self.namespace, name: &self.name }
    }

    /// `namespace/name`.
    pub(crate) fn key(&self) -> String {
        format!("{}/{}", self.namespace, self.name)
    }
}
