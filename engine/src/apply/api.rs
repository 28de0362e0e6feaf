//! Reads objects whole, and what the API server serves. A proof needs neither.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::Value;

use super::runner::{Runner, Stop};
use crate::{
    helm::rendered::RenderedObject,
    input::json,
    model::{ErrorCode, Result},
    reader::Response,
    runtime::Request,
};

const METADATA: &str = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1";
/// Every group's kinds in one reply. A server from before Kubernetes 1.30 lists only the groups.
const AGGREGATED: &str =
    "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,application/json";
pub(super) const RETRY_MS: u64 = 30_000;

/// A kind that one group version serves.
#[derive(Clone, Deserialize)]
pub(super) struct ServedKind {
    #[serde(rename = "name")]
    pub(super) plural: String,
    pub(super) kind: String,
    pub(super) namespaced: bool,
}

/// What a template finds in `.Capabilities`.
#[derive(Clone)]
pub(super) struct Capabilities {
    pub(super) version: String,
    /// Each as `apps/v1` and as `apps/v1/Deployment`.
    pub(super) api_versions: BTreeSet<String>,
}

impl Runner {
    pub(super) async fn get(&self, path: &str) -> Result<Response<RenderedObject>, Stop> {
        self.get_as(path, None).await
    }

    pub(super) async fn get_metadata(&self, path: &str) -> Result<Response<RenderedObject>, Stop> {
        self.get_as(path, Some(METADATA)).await
    }

    async fn get_as(&self, path: &str, accept: Option<&str>) -> Result<Response<RenderedObject>, Stop> {
        let request = |id, timeout_ms| Request::Kubernetes {
            id,
            path: path.into(),
            accept: accept.map(Into::into),
            timeout_ms,
        };
        // serde_json's own message may quote a value.
        let object = |body: &[u8]| {
            serde_json::from_slice(body)
                .map(RenderedObject)
                .map_err(|_| crate::model::Error::input("it is not JSON"))
        };
        let (cx, parse) = (self.briefly_patient(), |answer| Response::parse(answer, path, object));
        Ok(self.unless_cancelled(cx.send(self.setup.gate.request_ms(), request, parse)).await??)
    }

    pub(super) fn briefly_patient(&self) -> crate::runtime::Context {
        self.retrying(RETRY_MS.min(self.setup.gate.timeout().as_millis()))
    }

    /// Empty if the group version is not served.
    pub(super) async fn served_kinds(&self, api_version: &str) -> Result<Vec<ServedKind>, Stop> {
        let Ok(path) = crate::reader::group_version_path(api_version) else { return Ok(Vec::new()) };
        let Response::Found(list) = self.get(&path).await? else { return Ok(Vec::new()) };
        let kinds = items(&list.0, "resources")
            .filter_map(|it| json::read_strictly::<ServedKind>(it.clone(), ErrorCode::Host).ok());
        Ok(kinds.filter(|kind| !kind.plural.contains('/')).collect())
    }

    pub(super) async fn capabilities(&self) -> Result<Capabilities, Stop> {
        if let Some(known) = self.capabilities.get() {
            return Ok(known.clone());
        }
        let mut found = Capabilities { version: String::new(), api_versions: BTreeSet::new() };
        if let Response::Found(version) = self.get("/version").await? {
            found.version = version.text("/gitVersion").into();
        }
        for path in ["/api", "/apis"] {
            if let Response::Found(groups) = self.get_as(path, Some(AGGREGATED)).await? {
                found.api_versions.extend(api_versions(&groups.0));
            }
        }
        Ok(self.capabilities.get_or_init(|| found).clone())
    }
}

fn api_versions(discovery: &Value) -> Vec<String> {
    let text = |value: &Value, pointer| value.pointer(pointer).and_then(Value::as_str).map(String::from);
    let versions = items(discovery, "groups").flat_map(|group| items(group, "versions"));
    let mut found: Vec<_> = versions.filter_map(|version| text(version, "/groupVersion")).collect();
    for group in items(discovery, "items") {
        let prefix = text(group, "/metadata/name").map(|name| name + "/").unwrap_or_default();
        for version in items(group, "versions") {
            let api_version = prefix.clone() + &text(version, "/version").unwrap_or_default();
            let kinds = items(version, "resources").filter_map(|it| text(it, "/responseKind/kind"));
            found.extend(kinds.map(|kind| format!("{api_version}/{kind}")));
            found.push(api_version);
        }
    }
    found
}

/// The items of the list at `key`, if there is one.
pub(super) fn items<'a>(value: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    value.get(key).and_then(Value::as_array).into_iter().flatten()
}
