//! The definitions in a local chart's `crds/`, whole, as an apply compares and writes them.

use std::collections::BTreeSet;

use super::{archive, read_local};
use crate::{
    helm::rendered::RenderedObject,
    input::yaml::ChartYaml,
    model::Result,
    plan::{
        PlannedRelease,
        inputs::{Files, PlanOptions},
    },
};

/// The objects in the `crds/` of the chart at `path` and of the subcharts that `release` enables. A walk has put the
/// chart's files in `options`. A file that cannot be read holds none, and a proof warns of it.
pub(crate) fn crds(
    path: &str,
    release: &PlannedRelease,
    options: &PlanOptions,
) -> Result<Vec<RenderedObject>> {
    let files = Files::new(options);
    let chart = read_local(path, path.into(), &files)?;
    let of_subcharts = release.subchart_crds.iter().map(|crd| &crd.source);
    let mut seen = BTreeSet::new();
    let sources = chart.crd_files.iter().chain(of_subcharts).filter(|source| seen.insert(*source));
    let (contents, mut yaml) = (sources.filter_map(|source| read(source, &files)), ChartYaml::default());
    Ok(contents.flat_map(|bytes| RenderedObject::all_in(&bytes, &mut yaml).unwrap_or_default()).collect())
}

/// `source` is a file's path, and then the path inside each archive.
fn read(source: &[String], files: &Files) -> Option<Vec<u8>> {
    let (file, members) = source.split_first()?;
    let (mut bytes, mut room) = (files.get(file)?.to_vec(), archive::MAX_UNPACKED);
    for member in members {
        let tar = archive::inflate(&bytes, &mut room).ok()?;
        bytes = archive::entries(&tar).ok()?.get(member.split_once('/')?.1)?.to_vec();
    }
    Some(bytes)
}
