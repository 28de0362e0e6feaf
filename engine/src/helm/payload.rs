//! The encoded part of a Helm release record: base64 of gzip of JSON, and in a Secret base64 again.

use std::{collections::BTreeMap, io::Read};

use data_encoding::BASE64;
use flate2::{
    Compression,
    read::{GzDecoder, GzEncoder},
};
use serde::Deserialize;
use serde_json::{
    Value,
    value::{RawValue, to_raw_value},
};

use crate::{
    input::{json, yaml::ChartYaml},
    model::{Error, ErrorCode, Result, limits},
};

#[derive(Deserialize)]
pub(super) struct Payload {
    pub(super) name: String,
    pub(super) namespace: Option<String>,
    pub(super) version: u32,
    pub(super) info: ReleaseInfo,
    pub(super) chart: Option<StoredChart>,
    #[serde(default)]
    pub(super) config: Value,
    #[serde(default)]
    pub(super) manifest: String,
    pub(super) hooks: Option<Vec<StoredHook>>,
    pub(super) apply_method: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct ReleaseInfo {
    pub(super) status: String,
    pub(super) last_deployed: Option<String>,
    #[serde(default)]
    pub(super) description: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct StoredChart {
    pub(super) metadata: ChartMetadata,
    pub(super) files: Option<Vec<StoredFile>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct StoredFile {
    pub(super) name: String,
    /// In base64.
    pub(super) data: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ChartMetadata {
    pub(super) name: String,
    pub(super) version: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct StoredHook {
    pub(super) name: String,
    pub(super) kind: String,
    pub(super) manifest: String,
    pub(super) events: Vec<String>,
    pub(super) last_run: HookRun,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct HookRun {
    pub(super) phase: String,
}

pub(super) fn corrupt(why: &str) -> Error {
    Error::new(ErrorCode::InvalidReleaseRecord, format!("the Helm release record is corrupt: {why}"))
        .help("Helm cannot have written it so; restore it, or delete it to fall back to the revision before")
}

pub(super) fn no_release() -> Error {
    corrupt("it does not hold a release")
}

/// The payload without its base64.
pub(super) fn stored(encoded: &str, in_secret: bool) -> Result<Vec<u8>> {
    let base64 = |bytes: &[u8]| BASE64.decode(bytes.trim_ascii()).map_err(|_| corrupt("it is not base64"));
    let bytes = base64(encoded.as_bytes())?;
    if in_secret { base64(&bytes) } else { Ok(bytes) }
}

/// The payload's JSON, cut off one byte past `most`.
pub(super) fn expand(stored: Vec<u8>, most: usize) -> Result<Vec<u8>> {
    // Helm also reads records from before it compressed them.
    if !stored.starts_with(&[0x1f, 0x8b]) {
        return Ok(stored);
    }
    let mut json = Vec::new();
    let mut bounded = GzDecoder::new(stored.as_slice()).take(most as u64 + 1);
    bounded.read_to_end(&mut json).map_err(|_| corrupt("it cannot be decompressed"))?;
    Ok(json)
}

pub(super) fn decode(encoded: &str, in_secret: bool) -> Result<Payload> {
    let json = expand(stored(encoded, in_secret)?, limits::RELEASE_SIZE.max)?;
    check_size(&json)?;
    // serde_json's own message may quote a value.
    let payload: Payload =
        serde_json::from_slice(&json).map_err(|_| json::too_deep_or(&json, no_release()))?;
    let mut nodes = ChartYaml::default();
    // Counting parses the manifest a second time. A small one is bounded well enough by the limit on aliases.
    if payload.manifest.len() > limits::CHART_YAML.max {
        nodes.count(payload.manifest.as_bytes())?;
    }
    for hook in payload.hooks.iter().flatten() {
        nodes.count(hook.manifest.as_bytes())?;
    }
    Ok(payload)
}

pub(super) fn check_size(json: &[u8]) -> Result<()> {
    limits::RELEASE_SIZE.check(json.len())?;
    // A value takes two bytes of JSON, and tens or hundreds once it is parsed.
    if json.len() > limits::RELEASE_NODES.max {
        limits::RELEASE_NODES.check(count_nodes(json))?;
    }
    Ok(())
}

/// The same payload with the status `failed`. All but its `info` is kept byte for byte.
pub(super) fn as_failed(encoded: &str, in_secret: bool, description: &str) -> Result<String> {
    let json = expand(stored(encoded, in_secret)?, limits::RELEASE_SIZE.max)?;
    let rewrite = || {
        let mut fields: BTreeMap<String, Box<RawValue>> = serde_json::from_slice(&json).ok()?;
        let mut info: Value = serde_json::from_str(fields.get("info")?.get()).ok()?;
        let changes = [("status".into(), "failed".into()), ("description".into(), description.into())];
        info.as_object_mut()?.extend(changes);
        fields.insert("info".into(), to_raw_value(&info).ok()?);
        let (json, mut packed) = (serde_json::to_vec(&fields).ok()?, Vec::new());
        GzEncoder::new(json.as_slice(), Compression::best()).read_to_end(&mut packed).ok()?;
        Some(BASE64.encode(&packed))
    };
    let encoded = rewrite().ok_or_else(no_release)?;
    Ok(if in_secret { BASE64.encode(encoded.as_bytes()) } else { encoded })
}

/// Each element of a list or a map follows a comma or an opening bracket.
fn count_nodes(json: &[u8]) -> usize {
    let (mut nodes, mut in_string, mut bytes) = (0, false, json.iter());
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' => _ = bytes.next(),
            b',' | b'[' | b'{' if !in_string => nodes += 1,
            _ => {}
        }
    }
    nodes
}
