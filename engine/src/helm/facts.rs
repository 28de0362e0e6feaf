//! A release record as a snapshot holds it: with a digest in place of its values, and only the names and
//! images of its manifest.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use serde::{Deserialize, Serialize};

use super::{
    crds::{ChartCrd, StoredCrds},
    history::StalePods,
    manifest::{ManifestObject, SuspensionRule},
    payload::corrupt,
    record::{Config, Contents, DerivedConfig, Hook, LazyContents, Record},
    stamps::Stamps,
    strays::UsedNamespaces,
    summary::Summary,
};
use crate::{
    input::json,
    k8s::{Message, Object},
    model::{API_VERSION, Result},
};

pub(crate) const KIND: &str = "Release";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SnapshotRecord {
    api_version: String,
    kind: String,
    metadata: RecordMetadata,
    revision: u32,
    status: String,
    place: String,
    #[serde(default)]
    label_stamps: Stamps,
    #[serde(default)]
    used_namespaces: UsedNamespaces,
    #[serde(default)]
    needs: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    jobs_succeeded: bool,
    contents: Option<SnapshotContents>,
    /// In place of `contents`, for a release that is foreign or cannot be read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    summary: Option<Summary>,
}

#[derive(Serialize, Deserialize)]
struct RecordMetadata {
    name: String,
    #[serde(default)]
    namespace: String,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct SnapshotContents {
    chart_name: String,
    chart_version: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    target_namespace: Option<String>,
    started: Option<String>,
    message: Message,
    #[serde(skip_serializing_if = "Option::is_none")]
    rollback_to: Option<u32>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pruned: bool,
    hooks: Vec<Hook>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    server_side: bool,
    crds: Vec<ChartCrd>,
    config: DerivedConfig,
    objects: Vec<ManifestObject>,
    stale_pods: Vec<StalePods>,
    #[serde(skip_serializing_if = "Option::is_none")]
    replaced_chart: Option<String>,
}

/// What was learnt from a release's earlier records, which a snapshot does not keep.
#[derive(Default)]
pub(crate) struct FromHistory {
    pub(crate) stale_pods: Vec<StalePods>,
    pub(crate) replaced_chart: Option<String>,
    /// The revision at the end of a chain of rollbacks.
    pub(crate) restored: Option<u32>,
}

impl SnapshotRecord {
    /// Without `ignore_paths` the values get no digest, since a secret among them could be guessed from it.
    pub(crate) fn of(
        record: &Record,
        prefix: &str,
        ignore_paths: Option<&[String]>,
        suspension: SuspensionRule,
        FromHistory { stale_pods, replaced_chart, restored }: FromHistory,
    ) -> Result<Self> {
        let facts = |contents: &Contents| -> Result<_> {
            let digest =
                ignore_paths.map(|paths| contents.values_digest(prefix, paths)).transpose()?.flatten();
            Ok(SnapshotContents {
                chart_name: contents.chart_name.clone(),
                chart_version: contents.chart_version.clone(),
                target_namespace: contents.target_namespace.clone(),
                started: contents.started.clone(),
                message: contents.description.clone(),
                rollback_to: restored.or(contents.rollback_to),
                pruned: contents.is_pruned,
                hooks: contents.hooks.clone(),
                server_side: contents.is_server_side,
                crds: contents.crds.for_snapshot(),
                config: DerivedConfig {
                    values_prefix: prefix.to_owned(),
                    stamps: record.stamps(prefix)?,
                    ignore_paths: ignore_paths.unwrap_or_default().to_vec(),
                    digest,
                },
                objects: record.objects(suspension)?.unwrap_or_default().to_vec(),
                stale_pods,
                replaced_chart,
            })
        };
        Ok(Self { contents: record.contents()?.map(facts).transpose()?, ..Self::of_labels(record) })
    }

    /// A release that the snapshot's target does not name. Only the installation's own is decoded, for a prune.
    pub(crate) fn unplanned(
        record: &Record,
        prefix: &str,
        installation: &str,
        suspension: SuspensionRule,
    ) -> Self {
        let mut summary = record.summary(prefix).into_owned();
        if summary.is_owned_by(installation) {
            match Self::of(record, prefix, None, suspension, FromHistory::default()) {
                Ok(whole) if whole.contents.is_some() => return whole,
                Ok(_) => {}
                Err(error) => summary.problem = Some(error.message),
            }
        }
        Self { summary: record.has_summary().then_some(summary), ..Self::of_labels(record) }
    }

    fn of_labels(record: &Record) -> Self {
        Self {
            api_version: API_VERSION.into(),
            kind: KIND.into(),
            metadata: RecordMetadata { name: record.name.clone(), namespace: record.namespace.clone() },
            revision: record.revision,
            status: record.status.clone(),
            place: record.place.clone(),
            label_stamps: record.label_stamps.clone(),
            used_namespaces: record.used_namespaces.clone(),
            needs: record.needs.clone(),
            jobs_succeeded: record.jobs_succeeded,
            contents: None,
            summary: None,
        }
    }

    pub(super) fn record(object: &Object) -> Result<Record> {
        let facts: Self =
            json::shaped(object.json.as_deref().unwrap_or_default()).ok_or_else(|| {
                corrupt("the snapshot's copy has the wrong shape")
                    .help("take the snapshot again")
                    .at(format!("{KIND}/{}/{}", object.namespace(), object.name()))
            })?;
        let contents = facts.contents.map(|kept| Contents {
            chart_name: kept.chart_name,
            chart_version: kept.chart_version,
            target_namespace: kept.target_namespace,
            started: kept.started,
            description: kept.message,
            rollback_to: kept.rollback_to,
            is_pruned: kept.pruned,
            hooks: kept.hooks,
            is_server_side: kept.server_side,
            crds: StoredCrds::from_snapshot(kept.crds),
            config: Config::Derived(kept.config),
            manifest: String::new(),
            objects: OnceLock::from(Ok(kept.objects)),
            configuration: OnceLock::new(),
            stale_pods: kept.stale_pods,
            replaced_chart: kept.replaced_chart,
        });
        let decoded = |contents| LazyContents {
            encoded: String::new(),
            in_secret: false,
            decoded: OnceLock::from(Ok(contents)),
        };
        Ok(Record {
            name: facts.metadata.name,
            namespace: facts.metadata.namespace,
            revision: facts.revision,
            status: facts.status,
            place: facts.place,
            created: Default::default(),
            label_stamps: facts.label_stamps,
            used_namespaces: facts.used_namespaces,
            needs: facts.needs,
            jobs_succeeded: facts.jobs_succeeded,
            stored_as: Default::default(),
            defect: None,
            contents: contents.map(decoded).map(Arc::new),
            summary: Arc::new(facts.summary.map(OnceLock::from).unwrap_or_default()),
        })
    }
}
