//! Small objects for tests, in the shapes that the real controllers write.

use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    io::Write,
};

use data_encoding::BASE64;
use flate2::{Compression, write::GzEncoder};
use rollproof::{EvaluateOptions, Expectation, Proof, Resource};
use serde_json::{Value, json};

use crate::support::bytes;

/// `base` with `patch` merged into it. A null removes a key.
pub(crate) fn with(mut base: Value, patch: Value) -> Value {
    let (Some(fields), Value::Object(changes)) = (base.as_object_mut(), &patch) else { return patch };
    for (key, change) in changes {
        let old = fields.remove(key).unwrap_or(Value::Null);
        if !change.is_null() {
            fields.insert(key.clone(), with(old, change.clone()));
        }
    }
    base
}

pub(crate) fn object(api_version: &str, kind: &str, name: &str) -> Value {
    let metadata =
        json!({"name": name, "namespace": "shop", "uid": format!("{kind}-{name}"), "generation": 1});
    json!({"apiVersion": api_version, "kind": kind, "metadata": metadata})
}

pub(crate) fn cluster_object(api_version: &str, kind: &str, name: &str) -> Value {
    with(object(api_version, kind, name), json!({"metadata": {"namespace": null}}))
}

/// With a `resourceVersion` that changes whenever the object does, unless it has one.
pub(crate) fn versioned(object: Value) -> Value {
    let version = BuildHasherDefault::<DefaultHasher>::new().hash_one(&object).to_string();
    with(json!({"metadata": {"resourceVersion": version}}), object)
}

pub(crate) fn owned_by(owner: &Value) -> Value {
    let reference =
        json!({"kind": owner["kind"], "name": owner["metadata"]["name"], "uid": owner["metadata"]["uid"]});
    json!({"metadata": {"ownerReferences": [reference], "labels": owner["spec"]["selector"]["matchLabels"]}})
}

pub(crate) fn conditions(list: &[(&str, &str, &str)]) -> Value {
    let list: Vec<_> = list
        .iter()
        .map(|(name, status, reason)| json!({"type": name, "status": status, "reason": reason}))
        .collect();
    json!({"status": {"conditions": list}})
}

pub(crate) fn workload(api_version: &str, kind: &str, name: &str, image: &str) -> Value {
    let template = json!({"metadata": {"labels": {"app": name}}, "spec": {"containers": [{"name": "app", "image": image}]}});
    with(
        object(api_version, kind, name),
        json!({"spec": {"selector": {"matchLabels": {"app": name}}, "template": template}}),
    )
}

/// A Deployment of two updated pods, of which so many are available.
pub(crate) fn deployment(name: &str, image: &str, available: u32) -> Value {
    let status = json!({"observedGeneration": 1, "replicas": 2, "updatedReplicas": 2, "readyReplicas": available, "availableReplicas": available});
    with(workload("apps/v1", "Deployment", name, image), json!({"spec": {"replicas": 2}, "status": status}))
}

pub(crate) fn at_generation(object: Value, generation: u32) -> Value {
    with(
        object,
        json!({"metadata": {"generation": generation}, "status": {"observedGeneration": generation}}),
    )
}

/// A scheduled pod whose one container is in `state`.
pub(crate) fn pod(name: &str, owner: &Value, state: Value) -> Value {
    let spec = json!({"nodeName": "node-a", "containers": owner["spec"]["template"]["spec"]["containers"]});
    let status = json!({"phase": "Pending", "containerStatuses": [{"name": "app", "state": state}]});
    with(with(object("v1", "Pod", name), owned_by(owner)), json!({"spec": spec, "status": status}))
}

pub(crate) fn waiting(reason: &str) -> Value {
    json!({"waiting": {"reason": reason, "message": "CLUSTER-TEXT"}})
}

/// A Deployment, its ReplicaSet, and two pods that wait for `reason`.
pub(crate) fn stuck_deployment(name: &str, image: &str, reason: &str) -> Vec<Value> {
    let deployment = deployment(name, image, 0);
    let set = with(
        with(workload("apps/v1", "ReplicaSet", name, image), owned_by(&deployment)),
        json!({"spec": {"replicas": 2}}),
    );
    let pods = ["a", "b"].map(|suffix| pod(&format!("{name}-{suffix}"), &set, waiting(reason)));
    [deployment, set].into_iter().chain(pods).collect()
}

pub(crate) fn job(name: &str, condition: Option<&str>) -> Value {
    let job = with(
        workload("batch/v1", "Job", name, "job:1"),
        json!({"status": {"active": u32::from(condition.is_none())}}),
    );
    condition.into_iter().fold(job, |job, condition| with(job, conditions(&[(condition, "True", "")])))
}

pub(crate) fn service(name: &str, ready: Option<bool>) -> Vec<Value> {
    let endpoints = ready.map(|ready| json!([{"conditions": {"ready": ready}, "targetRef": {"kind": "Pod", "name": format!("{name}-a")}}]));
    let slice = json!({"metadata": {"labels": {"kubernetes.io/service-name": name}}, "endpoints": endpoints});
    vec![
        with(object("v1", "Service", name), json!({"spec": {"selector": {"app": name}}})),
        with(object("discovery.k8s.io/v1", "EndpointSlice", name), slice),
    ]
}

pub(crate) fn event(about: &Value, severity: &str, reason: &str, second: u32) -> Value {
    let subject =
        json!({"kind": about["kind"], "name": about["metadata"]["name"], "uid": about["metadata"]["uid"]});
    let time = format!("2030-01-01T00:00:{second:02}Z");
    let fields = json!({"involvedObject": subject, "type": severity, "reason": reason, "message": "CLUSTER-TEXT", "lastTimestamp": time});
    with(object("v1", "Event", &format!("event.{reason}.{second}")), fields)
}

/// The objects as a manifest would declare them.
pub(crate) fn manifest(objects: &[Value]) -> String {
    let declared = json!({"metadata": {"namespace": null, "uid": null, "generation": null}, "status": null});
    objects
        .iter()
        .map(|object| format!("---\n# Source: chart\n{}\n", with(object.clone(), declared.clone())))
        .collect()
}

pub(crate) fn encode_record(json: &[u8]) -> String {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(json).unwrap();
    BASE64.encode(BASE64.encode(&gzip.finish().unwrap()).as_bytes())
}

/// Helm's Secret for one revision. `more` is merged into its payload.
pub(crate) fn record(name: &str, revision: u32, status: &str, objects: &[Value], more: Value) -> Value {
    let info = json!({"status": status, "last_deployed": "2030-01-01T01:00:00.5+01:00", "description": "CLUSTER-TEXT"});
    let chart = json!({"metadata": {"name": name, "version": "1.0.0"}});
    let payload = json!({"name": name, "namespace": "shop", "version": revision, "info": info, "chart": chart, "manifest": manifest(objects)});
    let labels = json!({"owner": "helm", "name": name, "status": status, "version": revision.to_string()});
    let metadata = json!({"labels": labels, "resourceVersion": format!("{revision}-{status}")});
    let fields = json!({"metadata": metadata, "type": "helm.sh/release.v1", "data": {"release": encode_record(&bytes(&with(payload, more)))}});
    with(object("v1", "Secret", &format!("sh.helm.release.v1.{name}.v{revision}")), fields)
}

pub(crate) fn stamped(installation: &str, release_hash: &str) -> Value {
    json!({"config": {"rollproof": {"installationId": installation, "planHash": "plan", "releaseHash": release_hash}}})
}

/// An expectation in the namespace `shop`.
pub(crate) fn expect(fields: Value) -> Expectation {
    Expectation::parse(&bytes(&with(json!({"namespace": "shop"}), fields))).unwrap()
}

pub(crate) fn prove(expectation: Value, observation: Value) -> Proof {
    rollproof::evaluate(&expect(expectation), &bytes(&observation), &EvaluateOptions::default()).unwrap()
}

pub(crate) fn codes(proof: &Proof) -> Vec<String> {
    proof.issues.iter().map(|issue| issue.code.to_string()).collect()
}

pub(crate) fn resource<'a>(proof: &'a Proof, key: &str) -> &'a Resource {
    proof
        .resources
        .iter()
        .find(|resource| resource.key == key)
        .unwrap_or_else(|| panic!("no {key} in {proof:#?}"))
}
