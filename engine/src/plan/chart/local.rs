//! A local chart's name, version and digest, from its files.

use std::collections::BTreeMap;

use serde_json::Map;

use super::{ChartTree, Location, ResolvedChart, archive};
use crate::{
    helm::crds::is_crd_file,
    input::{
        canonical, text,
        yaml::{self, ChartYaml, NodeKind, Winner},
    },
    model::{Error, Result},
};

/// Archives that are nested deeper than this are digested as bytes, and not unpacked.
pub(super) const MAX_NESTING: usize = 8;

/// `files` are those that Helm loads, by their paths inside the chart. `room` bounds what is unpacked.
pub(super) fn describe(files: &BTreeMap<&str, &[u8]>, at: &Location, mut room: u64) -> Result<ResolvedChart> {
    let manifest = files.get("Chart.yaml").ok_or_else(|| {
        Error::input("the chart has no `Chart.yaml`")
            .help("name the folder that holds it, and check `.helmignore`")
    })?;
    let tree = ChartTree::read(files, at, &mut { room }, &mut ChartYaml::default(), 0)?;
    let (name, version) = identity(manifest).map_err(|error| Error {
        message: format!("in the chart's `Chart.yaml`: {}", error.message),
        ..error
    })?;
    let digest = Some(digest(files, &mut room, 0));
    Ok(ResolvedChart {
        name: Some(name),
        pinned_version: Some(version),
        digest,
        recorded: Some(tree.as_recorded(files, &field(manifest, "appVersion").unwrap_or_default())),
        tree,
        crd_files: files.keys().filter(|path| is_crd_file(path)).map(|path| at.of(path)).collect(),
        ..ResolvedChart::default()
    })
}

/// Subcharts are unpacked, since `helm dependency build` packs a local one with new timestamps each time.
fn digest(files: &BTreeMap<impl AsRef<str>, &[u8]>, room: &mut u64, depth: usize) -> String {
    let mut digests = Map::new();
    for (path, bytes) in files {
        let is_packed = depth < MAX_NESTING && is_subchart(path.as_ref());
        let tar = is_packed.then(|| archive::inflate(bytes, room).ok()).flatten();
        let inner = tar.as_deref().and_then(|tar| archive::entries(tar).ok());
        let own = inner.map_or_else(|| canonical::sha256(bytes), |inner| digest(&inner, room, depth + 1));
        digests.insert(path.as_ref().into(), own.into());
    }
    canonical::digest("chart", &digests.into())
}

/// Such as `charts/db.tgz` or `charts/db/charts/common.tgz`. A template can read any other archive's bytes.
fn is_subchart(path: &str) -> bool {
    let parts: Vec<_> = path.split('/').collect();
    path.ends_with(".tgz") && parts.chunks(2).all(|pair| matches!(pair, ["charts", _]))
}

/// The name and the version in a `Chart.yaml`.
pub(crate) fn identity(manifest: &[u8]) -> Result<(String, String)> {
    Ok((field(manifest, "name")?, field(manifest, "version")?))
}

fn field(manifest: &[u8], key: &str) -> Result<String> {
    let text = yaml::YamlText::new(text::decode(manifest)?);
    let root = text.documents().next().ok_or_else(|| Error::input("the file is empty"))??;
    let entries = root.entries(Winner::Last)?;
    let text = match entries.iter().find(|entry| entry.name == key).map(|entry| &entry.value.kind) {
        // Helm types the scalar and turns it back into text, so `version: 1.10` is `1.1`.
        Some(NodeKind::Scalar(scalar)) => scalar.as_key().ok().filter(|text| !text.is_empty()),
        _ => None,
    };
    text.map(String::from).ok_or_else(|| Error::input(format!("there is no `{key}`")))
}
