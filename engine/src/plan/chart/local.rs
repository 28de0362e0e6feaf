//! A local chart's name, version and digest, from its files.

use std::collections::BTreeMap;

use serde_json::Value;

use super::Chart;
use crate::{
    canonical,
    error::{Error, Result},
    text,
    yaml::{self, Kind, Winner},
};

/// `files` are those that Helm loads, by their paths inside the chart.
pub(super) fn describe(files: &BTreeMap<&str, &[u8]>) -> Result<Chart> {
    let manifest = files.get("Chart.yaml").ok_or_else(|| {
        Error::input("the chart has no `Chart.yaml`")
            .help("name the folder that holds it, and check `.helmignore`")
    })?;
    let (name, version) = identity(manifest).map_err(|error| Error {
        message: format!("in the chart's `Chart.yaml`: {}", error.message),
        ..error
    })?;
    let digests: Value = files.iter().map(|(path, bytes)| (*path, canonical::sha256(bytes))).collect();
    let digest = Some(canonical::digest("chart", &digests));
    Ok(Chart { name: Some(name), pinned_version: Some(version), digest, ..Chart::default() })
}

fn identity(manifest: &[u8]) -> Result<(String, String)> {
    let text = text::decode(manifest)?;
    let text = yaml::mend(&text);
    let root = yaml::documents(&text).next().ok_or_else(|| Error::input("the file is empty"))??;
    let entries = root.entries(Winner::Last)?;
    let field = |key: &str| {
        let text = match entries.iter().find(|entry| entry.name == key).map(|entry| &entry.value.kind) {
            // Helm types the scalar and turns it back into text, so `version: 1.10` is `1.1`.
            Some(Kind::Scalar(scalar)) => scalar.as_key().ok().filter(|text| !text.is_empty()),
            _ => None,
        };
        text.map(String::from).ok_or_else(|| Error::input(format!("there is no `{key}`")))
    };
    Ok((field("name")?, field("version")?))
}
