//! A live object against its manifest. `metadata.managedFields` says who wrote each field, so reading is enough.

mod autoscaling;
mod managers;
mod path;
mod shape;
mod values;
mod walk;

use std::hash::BuildHasher;

use data_encoding::BASE64;
use rustc_hash::FxBuildHasher;
use serde_json::{Map, Value};

pub(crate) use self::managers::AppliedBy;
use self::{managers::Manager, shape::Shape};
use crate::{
    helm::Desired,
    input::json,
    k8s::{Cluster, Meta, Object, kinds},
    model::{Comparison, ErrorCode, FieldChange},
};

/// The key under which an object of a snapshot holds its comparison.
pub(crate) const SNAPSHOT_KEY: &str = "rollproofDrift";
const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// How `object` differs from `desired`. `None` if there is no telling, as without `managedFields`.
pub(crate) fn compare(
    object: &Object,
    desired: &Desired,
    applied_by: AppliedBy,
    cluster: &Cluster<'_>,
) -> Option<Comparison> {
    if let Some(saved) = saved(object) {
        return Some(saved);
    }
    let version = version(object);
    let mut comparison = match desired.recall(&version) {
        Some(unchanged) => unchanged,
        None => {
            let mut comparison = compare_json(object, desired.json(), applied_by)?;
            if comparison.is_unsettled
                && let Some(whole) = cluster.whole(object)
            {
                comparison = compare_json(whole, desired.json(), applied_by)?;
            }
            if !comparison.is_unsettled {
                desired.remember(version, comparison.clone());
            }
            comparison
        }
    };
    autoscaling::excuse_idle(&mut comparison, object, cluster);
    Some(comparison)
}

fn saved(object: &Object) -> Option<Comparison> {
    let text = object.source().filter(|text| text.contains(SNAPSHOT_KEY))?;
    let saved: Value = serde_json::from_str(text).ok()?;
    saved.get("rollproofRedacted")?;
    json::read_strictly(saved.get(SNAPSHOT_KEY)?.clone(), ErrorCode::InvalidInput).ok()
}

/// Changes whenever the object does. A saved object may have no `resourceVersion`, so the text counts too, except
/// for a kind that is read now as metadata and now whole.
fn version(object: &Object) -> String {
    let Meta { uid, resource_version, .. } = &object.meta;
    let is_bare = object.builtin.is_some_and(|kind| kind.is_bare()) && !resource_version.is_empty();
    let text = object.source().filter(|_| !is_bare);
    format!("{uid}/{resource_version}/{}", FxBuildHasher.hash_one(text))
}

fn compare_json(object: &Object, desired: Option<&str>, applied_by: AppliedBy) -> Option<Comparison> {
    let text = object.source().filter(|text| text.contains("managedFields"))?;
    let live: Value = serde_json::from_str(text).ok()?;
    let managers = Manager::all(&live, applied_by);
    if managers.is_empty() {
        return None;
    }
    let shape = Shape::of_object(object, &managers);
    let against = |manifest: &str| {
        let planned = planned_fields(manifest, object.is(&kinds::SECRET))?;
        let mut comparison = walk::compare(&planned, &live, object.is_metadata_only(), &managers, shape);
        comparison.is_immutable = live.get("immutable") == Some(&Value::Bool(true));
        if object.workload().is_some() {
            autoscaling::note_unplanned_zero(&mut comparison, &planned, &live, &managers);
        }
        Some(comparison)
    };
    let annotation = live.pointer("/metadata/annotations").and_then(|all| all.get(LAST_APPLIED));
    let last_applied = annotation.and_then(Value::as_str).filter(|_| applied_by == AppliedBy::AnyTool);
    // A checkpoint holds no manifest, so a resumed wait has only what kubectl noted on the object.
    let mut comparison = against(desired.or(last_applied)?)?;

    // A wait may start before its manifest is applied. A field that is new in it is then absent, as if removed.
    let has_drifted = |comparison: &Comparison| comparison.fields.iter().any(|field| !field.warning);
    if has_drifted(&comparison) {
        let only_lacks = comparison.fields.iter().all(|it| it.warning || it.change == FieldChange::Removed);
        comparison.awaits_apply =
            only_lacks && last_applied.and_then(against).is_some_and(|last| !has_drifted(&last));
    }
    Some(comparison)
}

/// The fields of a manifest's object that an apply sets, in the form that the API server stores them.
fn planned_fields(manifest: &str, is_secret: bool) -> Option<Map<String, Value>> {
    let mut planned: Map<String, Value> = serde_json::from_str(manifest).ok()?;
    planned.retain(|key, _| !matches!(key.as_str(), "apiVersion" | "kind" | "status"));
    if let Some(Value::Object(metadata)) = planned.get_mut("metadata") {
        metadata.retain(|key, _| key == "labels" || key == "annotations");
    }
    if is_secret {
        let mut data = Map::new();
        for (field, is_encoded) in [("data", true), ("stringData", false)] {
            let Some(Value::Object(entries)) = planned.remove(field) else { continue };
            for (key, value) in entries {
                let Value::String(text) = value else { continue };
                let encoded =
                    if is_encoded { text.replace(['\n', '\r'], "") } else { BASE64.encode(text.as_bytes()) };
                data.insert(key, encoded.into());
            }
        }
        planned.insert("data".into(), data.into());
    }
    Some(planned)
}
