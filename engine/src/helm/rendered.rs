//! What Helm makes of a chart and its values, whole. It holds secrets, so nothing here can be printed or serialized.

use std::collections::BTreeMap;

use data_encoding::BASE64;
use serde::Deserialize;
use serde_json::Value;

use super::{payload, record::Record};
use crate::{
    input::{
        text,
        yaml::{self, ChartYaml},
    },
    k8s::{group_of, kinds},
    model::{Error, Result, limits},
};

/// One revision of a release, as a dry run of Helm gives it or as its record has it.
#[derive(Default)]
pub(crate) struct Rendered {
    /// The manifest's objects, and the hooks that an install or an upgrade runs.
    pub(crate) objects: Vec<RenderedObject>,
    /// Whether Helm applies it on the server's side.
    pub(crate) is_server_side: bool,
    /// What is known of its chart. That leaves out the files of subcharts.
    pub(crate) chart: ChartSource,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct ChartSource {
    pub(crate) metadata: Value,
    pub(crate) values: Value,
    templates: Option<Vec<payload::StoredFile>>,
}

#[derive(Clone)]
pub(crate) struct RenderedObject(pub(crate) Value);

/// An object's group, kind, namespace and name, and whether it is a hook.
pub(crate) type ObjectId<'a> = (&'a str, &'a str, &'a str, &'a str, bool);

#[derive(Deserialize)]
struct Release {
    #[serde(default)]
    manifest: String,
    hooks: Option<Vec<payload::StoredHook>>,
    chart: Option<ChartSource>,
    apply_method: Option<String>,
}

impl Rendered {
    /// Reads what `helm upgrade --dry-run -o json` prints.
    pub(crate) fn from_json(json: &[u8]) -> Result<Self> {
        payload::check_size(json)?;
        // serde_json's own message may quote a value.
        let release: Release = serde_json::from_slice(json).map_err(|_| Error::input("it is no release"))?;
        let nodes = &mut ChartYaml::default();
        let mut objects = RenderedObject::all_in(release.manifest.as_bytes(), nodes)?;
        for hook in release.hooks.iter().flatten() {
            objects.extend(RenderedObject::all_in(hook.manifest.as_bytes(), nodes)?);
        }
        objects.retain(RenderedObject::is_applied);
        let is_server_side = release.apply_method.as_deref() == Some("ssa");
        Ok(Self { objects, is_server_side, chart: release.chart.unwrap_or_default() })
    }

    /// Reads what `helm template` prints.
    pub(crate) fn from_yaml(yaml: &[u8]) -> Result<Self> {
        let mut objects = RenderedObject::all_in(yaml, &mut ChartYaml::default())?;
        objects.retain(RenderedObject::is_applied);
        Ok(Self { objects, ..Self::default() })
    }

    pub(crate) fn of_record(record: &Record) -> Result<Self> {
        let lazy = record.contents.as_ref().ok_or_else(payload::no_release)?;
        let json =
            payload::expand(payload::stored(&lazy.encoded, lazy.in_secret)?, limits::RELEASE_SIZE.max)?;
        Self::from_json(&json).map_err(|_| payload::no_release().at(&record.place))
    }

    /// `namespace` is the release's.
    pub(crate) fn by_id<'a>(&'a self, namespace: &'a str) -> BTreeMap<ObjectId<'a>, &'a RenderedObject> {
        self.objects.iter().map(|object| (object.id(namespace), object)).collect()
    }
}

impl ChartSource {
    pub(crate) fn templates(&self) -> impl Iterator<Item = String> {
        let files = self.templates.iter().flatten();
        let bytes = files.filter_map(|file| BASE64.decode(file.data.as_ref()?.as_bytes()).ok());
        bytes.map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
    }
}

impl RenderedObject {
    /// The objects of a YAML text, with the items of a List in its place.
    pub(crate) fn all_in(yaml: &[u8], nodes: &mut ChartYaml) -> Result<Vec<Self>> {
        nodes.count(yaml)?;
        let mut objects = Vec::new();
        for document in yaml::to_json_documents(&text::decode(yaml)?)? {
            let value = serde_json::from_str(&document.json).map_err(|_| Error::input("it is no object"))?;
            let object = Self(value);
            match object.0.get("items").and_then(Value::as_array) {
                Some(items) if object.kind().ends_with("List") && object.name().is_empty() => {
                    objects.extend(items.iter().cloned().map(Self));
                }
                _ => objects.push(object),
            }
            limits::RESOURCES.check(objects.len())?;
        }
        objects.retain(|object| !object.kind().is_empty());
        Ok(objects)
    }

    /// The string at a JSON pointer, or else an empty one.
    pub(crate) fn text(&self, pointer: &str) -> &str {
        self.0.pointer(pointer).and_then(Value::as_str).unwrap_or_default()
    }

    pub(crate) fn api_version(&self) -> &str {
        self.text("/apiVersion")
    }

    pub(crate) fn group(&self) -> &str {
        group_of(self.api_version())
    }

    pub(crate) fn kind(&self) -> &str {
        self.text("/kind")
    }

    pub(crate) fn is(&self, kind: &kinds::Kind) -> bool {
        (self.group(), self.kind()) == (kind.group(), kind.name)
    }

    /// Its name, or else its `generateName`.
    pub(crate) fn name(&self) -> &str {
        Some(self.text("/metadata/name"))
            .filter(|it| !it.is_empty())
            .unwrap_or(self.text("/metadata/generateName"))
    }

    /// Empty for a built-in kind that has none. A custom kind is taken to have one.
    pub(crate) fn namespace<'a>(&'a self, default: &'a str) -> &'a str {
        match self.text("/metadata/namespace") {
            _ if kinds::builtin(self.group(), self.kind()).is_some_and(|kind| !kind.namespaced) => "",
            "" => default,
            written => written,
        }
    }

    pub(crate) fn id<'a>(&'a self, namespace: &'a str) -> ObjectId<'a> {
        (self.group(), self.kind(), self.namespace(namespace), self.name(), self.is_hook())
    }

    pub(crate) fn is_hook(&self) -> bool {
        !self.hook_events().is_empty()
    }

    /// Whether Helm leaves it in the cluster when the release drops it.
    pub(crate) fn is_kept(&self) -> bool {
        self.text("/metadata/annotations/helm.sh~1resource-policy") == "keep"
    }

    /// The namespace and name of the release that Helm has marked a live object with.
    pub(crate) fn owner(&self) -> Option<(&str, &str)> {
        let name = self.text("/metadata/annotations/meta.helm.sh~1release-name");
        let namespace = self.text("/metadata/annotations/meta.helm.sh~1release-namespace");
        (!name.is_empty()).then_some((namespace, name))
    }

    /// Such as `pre-install,pre-upgrade`.
    pub(crate) fn hook_events(&self) -> &str {
        self.text("/metadata/annotations/helm.sh~1hook")
    }

    fn is_applied(&self) -> bool {
        !self.is_hook() || ["-install", "-upgrade"].iter().any(|event| self.hook_events().contains(event))
    }
}
