//! The definitions in a chart's `crds/` folder. Helm installs them once, and an upgrade leaves them as they are.

use std::{io::Read, sync::OnceLock};

use data_encoding::BASE64;
use flate2::{
    Compression,
    read::{DeflateDecoder, DeflateEncoder},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::payload::StoredFile;
use crate::{
    input::{canonical, text, yaml::ChartYaml},
    k8s::{Body, CrdFields, Gaps, Input, Object, is_name, kinds},
    model::limits,
};

/// One CustomResourceDefinition in a chart's `crds/` folder.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
#[non_exhaustive]
pub struct ChartCrd {
    /// Its name. Empty for a file that cannot be read.
    pub name: String,
    /// The path of its file, or that of an archive followed by the path inside each archive.
    pub source: Vec<String>,
    /// The names of its versions and fields, compressed. The format is opaque.
    pub fields: String,
    /// A digest of `fields`.
    pub digest: String,
}

/// Whether Helm takes the file at this path of a chart for definitions.
pub(crate) fn is_crd_file(path: &str) -> bool {
    let extension = path.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase());
    path.starts_with("crds/") && matches!(extension.as_deref(), Some("yaml" | "yml" | "json"))
}

impl ChartCrd {
    /// The definitions in one file. An upgrade never opens it, so a broken one is no error.
    pub(crate) fn in_file(bytes: &[u8], source: &[String]) -> Vec<Self> {
        let unreadable = || Self { source: source.to_vec(), ..Self::default() };
        let Ok(objects) = text::decode(bytes).and_then(|text| Input::manifest(&text)) else {
            return vec![unreadable()];
        };
        let definitions = objects.iter().filter(|object| object.is(&kinds::DEFINITION));
        definitions.map(|object| Self::of(object, source).unwrap_or_else(unreadable)).collect()
    }

    fn of(object: &Object, source: &[String]) -> Option<Self> {
        let fields = serde_json::to_vec(&CrdFields::of(object.source()?)?).ok()?;
        // Plans and checkpoints carry this, and an operator's definitions have tens of thousands of fields.
        let mut packed = Vec::new();
        DeflateEncoder::new(fields.as_slice(), Compression::default()).read_to_end(&mut packed).ok()?;
        is_name(object.name()).then(|| Self {
            name: object.name().to_owned(),
            source: source.to_vec(),
            fields: BASE64.encode(&packed),
            digest: canonical::sha256(&fields).chars().take(16).collect(),
        })
    }

    pub(crate) fn unpack(&self) -> Option<CrdFields> {
        let (packed, mut json) = (BASE64.decode(self.fields.as_bytes()).ok()?, Vec::new());
        DeflateDecoder::new(packed.as_slice())
            .take(limits::RELEASE_SIZE.max as u64)
            .read_to_end(&mut json)
            .ok()?;
        serde_json::from_slice(&json).ok()
    }

    /// What the cluster's definition lacks of this one. `None` if a snapshot was taken without comparing the two.
    pub(crate) fn missing_from(&self, live: &Object) -> Option<Gaps> {
        let Body::Definition(definition) = &live.body else { return None };
        let mut comparisons = definition.comparisons.lock();
        if !comparisons.contains_key(self.digest.as_str()) {
            let gaps = self.unpack()?.missing_from(&CrdFields::of(live.source()?)?);
            comparisons.insert(self.digest.as_str().into(), gaps);
        }
        comparisons.get(self.digest.as_str()).cloned()
    }
}

/// The definitions in a release record, parsed on first use. Helm stores the chart's own files, and no subchart's.
#[derive(Debug, Default)]
pub(crate) struct StoredCrds {
    files: Vec<StoredFile>,
    parsed: OnceLock<Vec<ChartCrd>>,
}

impl StoredCrds {
    pub(super) fn among(mut files: Vec<StoredFile>) -> Self {
        files.retain(|file| is_crd_file(&file.name));
        Self { files, parsed: OnceLock::new() }
    }

    pub(super) fn from_snapshot(crds: Vec<ChartCrd>) -> Self {
        Self { files: Vec::new(), parsed: crds.into() }
    }

    /// Without their fields: a snapshot keeps the result of each comparison instead.
    pub(super) fn for_snapshot(&self) -> Vec<ChartCrd> {
        self.get().iter().map(|crd| ChartCrd { fields: String::new(), ..crd.clone() }).collect()
    }

    pub(crate) fn get(&self) -> &[ChartCrd] {
        let mut yaml = ChartYaml::default();
        let parse = |file: &StoredFile| {
            let source = vec![file.name.clone()];
            match BASE64.decode(file.data.as_deref().unwrap_or_default().as_bytes()) {
                Ok(bytes) if yaml.count(&bytes).is_ok() => ChartCrd::in_file(&bytes, &source),
                _ => vec![ChartCrd { source, ..ChartCrd::default() }],
            }
        };
        self.parsed.get_or_init(|| self.files.iter().flat_map(parse).collect())
    }
}
