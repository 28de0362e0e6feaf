//! Local charts, as folders and as archives.

use std::{collections::BTreeMap, io::Write};

use flate2::{Compression, write::GzEncoder};
use rollproof::PlanOptions;
use serde_json::json;

use crate::{
    Parts,
    plans::{plan, spec_of},
};

type Files = BTreeMap<String, Vec<u8>>;

/// A values file, and then a chart's files. It is planned alike as a folder and as an archive.
///
/// The files below `NAME.tgz/` are packed into that archive. A file `tar` is a whole archive, less the compression.
pub(crate) fn charts(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let parts = Parts::of(&text);
    let planned = |chart: &str, files: Files| {
        let mut options = PlanOptions::default();
        options.files.extend(files.into_iter().map(|(path, content)| (path, content.into())));
        options.files.insert("values.yaml".into(), parts.first.into());
        let plan = plan(&spec_of(&json!({"chart": chart, "valuesFiles": ["values.yaml"]})), &options)?;
        let release = &plan.releases[0];
        let crds: Vec<_> =
            release.subchart_crds.iter().map(|it| (it.name.clone(), it.digest.clone())).collect();
        Some((release.chart_digest.clone(), crds))
    };
    let archive = |tar: &[u8]| planned("./web.tgz", Files::from([("web.tgz".into(), gzip(tar))]));
    if let Some(tar) = parts.get("tar") {
        archive(tar.as_bytes());
    }

    let named = parts.named.iter().filter(|(path, _)| is_plain(path));
    let files = with_archives(named.map(|(path, text)| (path.to_string(), text.as_bytes().into())).collect());
    let packed = archive(&tar(&files));
    let folder =
        planned("./web", files.iter().map(|(path, it)| (format!("web/{path}"), it.clone())).collect());
    // Helm leaves files out of a folder, and not out of an archive.
    if !files.keys().any(|path| path == ".helmignore" || path.starts_with("templates/.")) {
        assert_eq!(folder, packed);
    }
}

/// Whether a folder and an archive would spell this path alike.
fn is_plain(path: &str) -> bool {
    path.len() < 200
        && !path.contains(['\\', '\0', ':'])
        && path.split('/').all(|it| !matches!(it, "" | "." | ".."))
}

fn with_archives(files: Files) -> Files {
    let (mut outside, mut archives) = (Files::new(), BTreeMap::<_, Files>::new());
    for (path, content) in files {
        match path.split_once(".tgz/") {
            Some((stem, path)) => {
                archives.entry(format!("{stem}.tgz")).or_default().insert(path.into(), content)
            }
            None => outside.insert(path, content),
        };
    }
    outside.extend(archives.into_iter().map(|(path, files)| (path, gzip(&tar(&with_archives(files))))));
    outside
}

pub(crate) fn tar(files: &Files) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (path, content) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        archive.append_data(&mut header, format!("web/{path}"), content.as_slice()).unwrap();
    }
    archive.into_inner().unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::none());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
