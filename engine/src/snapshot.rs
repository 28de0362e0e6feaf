//! What may be saved of an observation: the fields that rules read, and facts derived from the rest.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::{
    drift,
    health::{Rules, declared_suspension, redact_custom},
    helm::{Installed, facts},
    k8s::{
        Body, Cluster, CustomWorkload, Listed, Message, Object, Read, Scope, Store, Tag, custom_workload,
        token,
    },
    model::{Comparison, Error, ErrorCode, ProbeKind, Result},
    proof::{
        self, EvaluateOptions, Expectation,
        appconfig::{self, Observed},
        probes::Answers,
    },
};

/// A support bundle: what was read, without secrets. As an observation, it gives the same verdicts again.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Snapshot {
    /// Always `rollproof/v1`.
    pub api_version: String,
    /// Always `Snapshot`.
    pub kind: String,
    /// The default namespace of the targets.
    pub namespace: String,
    /// The cluster's uid, if it was read.
    pub cluster_uid: Option<String>,
    /// The objects, cut down to what rules read. Helm's records are reduced to objects of kind `Release`.
    pub objects: Vec<Value>,
    /// What was read to get them.
    pub listed: Vec<Value>,
    /// What discovery said of the custom kinds among them.
    pub discovery: Option<Value>,
    /// The markers that were confirmed, if they were asked about.
    pub bootstrap_markers: Option<Vec<String>>,
    /// The smoke checks that were run.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub smoke_checks: BTreeMap<String, bool>,
    /// The backup prerequisites that were asked about.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub backup_prerequisites: BTreeMap<String, bool>,
    /// The AppConfig deployments that were observed, cut down to what a verdict reads.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub app_config: BTreeMap<String, Value>,
}

/// Makes a snapshot of what a host has already read, such as the output of `kubectl get -o json`.
pub fn snapshot(
    expectation: &Expectation,
    observation: &[u8],
    options: &EvaluateOptions,
) -> Result<Snapshot> {
    let (expectation, rules, mut observation) = proof::prepare(expectation, observation)?;
    if observation.is_summary() {
        return Err(Error::input("the summary form holds no objects to make a snapshot of"));
    }
    proof::state_absences(&expectation, &rules, &mut observation)?;
    let (store, installed) = (&observation.store, &observation.installed);
    let has_read_releases = &|namespace: &str| proof::has_read_releases(store, installed, namespace);
    let seen = Seen {
        store,
        installed,
        has_read_releases,
        answers: &observation.answers,
        deployments: &observation.fields.app_config,
        cluster_uid: observation.cluster_uid(),
    };
    write(&expectation, seen, options.messages)
}

pub(crate) struct Seen<'a> {
    pub(crate) store: &'a Store,
    pub(crate) installed: &'a Installed,
    pub(crate) has_read_releases: &'a dyn Fn(&str) -> bool,
    pub(crate) answers: &'a Answers,
    pub(crate) deployments: &'a Observed,
    pub(crate) cluster_uid: Option<String>,
}

fn to_json(value: &impl Serialize) -> Result<Value> {
    // `to_value` would compile a second serialiser for every view.
    serde_json::to_string(value)
        .and_then(|text| serde_json::from_str(&text))
        .map_err(|_| Error::new(ErrorCode::Internal, "a view cannot be written as JSON"))
}

pub(crate) fn write(expectation: &Expectation, seen: Seen<'_>, messages: bool) -> Result<Snapshot> {
    let Seen { store, installed, has_read_releases, answers, deployments, cluster_uid } = seen;
    let cluster = Cluster::new(store);
    let mut objects = releases(expectation, installed, &cluster, messages)?;
    proof::crds::compare_all(expectation, installed, &cluster)?;
    let mut current: Vec<_> = cluster.objects().filter(|object| is_kept(object)).collect();
    current.sort_by_key(|object| (object.namespace(), &object.kind, object.name()));
    let mut budget_keys = BTreeSet::new();
    for object in &current {
        if let Body::Budget(budget) = &object.body {
            budget_keys.extend(budget.spec.selector.keys());
        }
    }
    let selected = selected_labels(&cluster);
    let comparisons = comparisons(expectation, store, installed)?;
    for object in current {
        let mut kept = redacted(object, &cluster, &budget_keys, messages)?;
        if let Some(comparison) = comparisons.get(&proof::key_of(object))
            && let Value::Object(fields) = &mut kept
        {
            fields.insert(drift::SNAPSHOT_KEY.into(), to_json(comparison)?);
        }
        if let Some(labels) =
            selected.get(&(object.namespace(), object.name())).filter(|_| object.pod().is_some())
            && let Some(Value::Object(metadata)) = kept.get_mut("metadata")
            && let Value::Object(own) = metadata.entry("labels").or_insert(json!({}))
        {
            own.extend(labels.iter().map(|(key, value)| ((*key).to_owned(), json!(value))));
        }
        objects.push(kept);
    }

    let mut reads = store.reads();
    let former = expectation.owner().map(|owner| owner.former_namespaces(installed)).unwrap_or_default();
    let searched = expectation.release_namespaces().into_iter().chain(former.keys().map(String::as_str));
    let searched = searched.filter(|namespace| {
        has_read_releases(namespace) && installed.searched.get(*namespace) != Some(&false)
    });
    reads.extend(searched.map(|namespace| {
        let scope = Scope::Labels(proof::RECORD_SELECTOR.into());
        Read {
            api_version: crate::model::API_VERSION.into(),
            kind: facts::KIND.into(),
            namespace: namespace.into(),
            scope,
        }
    }));
    let mut catalog = store.catalog.clone();
    catalog.kinds.retain(|kind| {
        reads.iter().any(|read| read.kind == kind.kind && read.api_version == kind.api_version)
    });

    let answered = |kind| {
        answers
            .iter()
            .filter(move |((own, _), _)| *own == kind)
            .map(|((_, name), passed)| (name.clone(), *passed))
    };
    let markers: Vec<_> = answered(ProbeKind::BootstrapMarker).collect();
    Ok(Snapshot {
        api_version: crate::model::API_VERSION.into(),
        kind: "Snapshot".into(),
        namespace: expectation.namespace_or_default(None).to_owned(),
        cluster_uid,
        objects,
        listed: reads.into_iter().map(|read| to_json(&Listed::from(read))).collect::<Result<_>>()?,
        discovery: (!catalog.searched.is_empty() || !catalog.kinds.is_empty())
            .then(|| to_json(&catalog))
            .transpose()?,
        bootstrap_markers: (!markers.is_empty())
            .then(|| markers.into_iter().filter(|it| it.1).map(|it| it.0).collect()),
        smoke_checks: answered(ProbeKind::SmokeCheck).collect(),
        backup_prerequisites: answered(ProbeKind::BackupPrerequisite).collect(),
        app_config: appconfig::redacted(expectation, deployments, messages)
            .into_iter()
            .map(|(name, deployments)| Ok((name, to_json(&deployments)?)))
            .collect::<Result<_>>()?,
    })
}

/// How objects differ from their manifests, by their keys. Neither side of that comparison may be saved.
fn comparisons(
    expectation: &Expectation,
    store: &Store,
    installed: &Installed,
) -> Result<BTreeMap<String, Comparison>> {
    if !expectation.has_manifests() {
        return Ok(BTreeMap::new());
    }
    let entries = proof::saved_entries(&expectation.for_drift()?, &Rules::default(), store, installed)?;
    let compared = entries.into_iter().filter_map(|entry| Some((entry.key, entry.comparison?)));
    Ok(compared.filter(|(_, comparison)| !comparison.fields.is_empty()).collect())
}

/// The labels by which Services select each pod, by its namespace and name. A pod itself holds only their hashes.
fn selected_labels<'a>(cluster: &Cluster<'a>) -> BTreeMap<(&'a str, &'a str), Vec<(&'a str, &'a str)>> {
    let mut labels = BTreeMap::<_, Vec<_>>::new();
    for object in cluster.objects() {
        let Body::Service(service) = &object.body else { continue };
        for pod in cluster.pods_matching(object.namespace(), &service.spec.selector) {
            labels.entry((pod.namespace(), pod.name())).or_default().extend(service.spec.selector.iter());
        }
    }
    labels
}

/// Release records are written as facts, apart from the other objects.
fn is_kept(object: &Object) -> bool {
    let is_record =
        matches!(object.body, Body::Record(_)) || object.name().starts_with("sh.helm.release.v1.");
    !is_record && !object.kind.is_empty() && object.api_version != crate::model::API_VERSION
}

fn releases(
    expectation: &Expectation,
    installed: &Installed,
    cluster: &Cluster<'_>,
    messages: bool,
) -> Result<Vec<Value>> {
    let expected: BTreeMap<_, _> = expectation
        .releases
        .iter()
        .map(|it| ((expectation.namespace_or_default(it.namespace.as_ref()), it.name.as_str()), it))
        .collect();
    let namespaces = expectation.release_namespaces();
    let strays = expectation.owner().map(|owner| owner.strays(installed)).unwrap_or_default();
    let records = namespaces.iter().flat_map(|namespace| installed.in_namespace(namespace));
    let mut releases = Vec::new();
    for record in records.chain(strays.into_iter().map(|(record, _)| record)) {
        let expected = expected.get(&(record.namespace.as_str(), record.name.as_str()));
        let prefix = expectation.prefix();
        let kept = match (expected, &expectation.installation_id) {
            (Some(expected), _) => {
                let ignore_paths = expected.values_digest.as_ref().map(|_| expected.ignore_paths.as_slice());
                let from_history = facts::FromHistory {
                    stale_pods: proof::stale_config::of_release(record, installed, cluster),
                    replaced_chart: installed.history.replaced_chart(record, prefix),
                    restored: expected
                        .min_revision
                        .and_then(|least| installed.history.restored(record, least)),
                };
                facts::SnapshotRecord::of(record, prefix, ignore_paths, declared_suspension, from_history)?
            }
            (None, Some(id)) if expectation.searches_for_unexpected() => {
                facts::SnapshotRecord::unplanned(record, prefix, id, declared_suspension)
            }
            _ => continue,
        };
        let mut release = to_json(&kept)?;
        scrub(&mut release, messages);
        releases.push(release);
    }
    Ok(releases)
}

/// Of an ended pod's own labels, only the `budget_keys` are kept: those that a disruption budget selects by.
fn redacted(
    object: &Object,
    cluster: &Cluster<'_>,
    budget_keys: &BTreeSet<&str>,
    messages: bool,
) -> Result<Value> {
    let mut meta = object.meta.clone();
    // These matter only on release records. Elsewhere they are whatever a chart put there.
    for tag in [Tag::Owner, Tag::Name, Tag::Status, Tag::Version] {
        meta.labels.remove(tag);
        meta.annotations.remove(tag);
    }
    meta.annotations.remove(Tag::AutoscalerConditions);
    meta.annotations.remove(Tag::ImageTriggers);
    let mut fields = match &object.body {
        Body::Unreadable(_) => Map::new(),
        body => {
            let mut body = body.clone();
            if let Body::Pod(pod) = &mut body
                && let Some(ended) = &mut pod.ended
            {
                ended.labels.retain(|key| budget_keys.contains(key));
            }
            to_json(&body)?.as_object().cloned().unwrap_or_default()
        }
    };
    fields.insert("metadata".into(), to_json(&meta)?);
    if let Some(workload) = CustomWorkload::of(object) {
        fields.insert(custom_workload::SNAPSHOT_KEY.into(), to_json(&workload)?);
    }
    let mut kept = Value::Object(fields);
    scrub(&mut kept, messages);

    let mut fields = if matches!(object.body, Body::Custom) {
        redact_custom(object, cluster, messages)
    } else {
        Map::new()
    };
    fields.extend(kept.as_object().cloned().unwrap_or_default());
    fields.extend(
        [
            ("apiVersion", json!(object.api_version)),
            ("kind", json!(object.kind)),
            ("rollproofRedacted", json!(true)),
        ]
        .map(|(key, value)| (key.to_owned(), value)),
    );
    if let (Body::Unreadable(why), Some(Value::Object(metadata))) = (&object.body, fields.get_mut("metadata"))
    {
        metadata.insert("rollproofUnreadable".into(), json!(why));
    }
    Ok(Value::Object(fields))
}

/// The fields that say something by being there at all.
const KEPT_IF_EMPTY: [&str; 8] = [
    "attachError",
    "deletionTimestamp",
    "running",
    "selector",
    "service",
    "terminated",
    "waiting",
    "workloadRef",
];

/// Cuts free text down to what rules read of it, and drops what is empty.
fn scrub(value: &mut Value, messages: bool) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| scrub(item, messages)),
        Value::Object(fields) => fields.retain(|key, field| {
            match (key.as_str(), &mut *field) {
                // Their keys are the user's, and an empty value still has to match.
                (
                    "labels" | "matchLabels" | "selector" | "usedNamespaces" | "needs",
                    Value::Object(labels),
                ) if labels.values().all(Value::is_string) => {
                    return !labels.is_empty();
                }
                ("message", Value::String(text)) if messages => {
                    *text = Message::new(text).shown().unwrap_or_default()
                }
                ("message", Value::String(text)) => *text = Message::new(text).redacted(),
                ("reason", Value::String(text)) if !text.is_empty() => *text = token(text, "?").to_owned(),
                _ => scrub(field, messages),
            }
            match field {
                Value::Null => false,
                _ if KEPT_IF_EMPTY.contains(&key.as_str()) => true,
                Value::String(text) => !text.is_empty(),
                Value::Array(items) => !items.is_empty(),
                Value::Object(inner) => !inner.is_empty(),
                _ => true,
            }
        }),
        _ => {}
    }
}
