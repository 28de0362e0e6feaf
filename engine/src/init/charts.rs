//! Finds the charts below the current folder.

use std::collections::{BTreeSet, VecDeque};

use super::{
    draft::{Release, Warnings, as_name, text_at},
    inputs::Host,
    yaml,
};
use crate::{
    model::{
        Result,
        limits::{RELEASES, SEARCH_DEPTH, SEARCH_ENTRIES},
    },
    plan::{Found, chart_identity},
};

/// These hold what was downloaded or built, and are large. Hidden folders are skipped too.
const SKIPPED: [&str; 5] = ["node_modules", "target", "vendor", "venv", "__pycache__"];

pub(super) struct LocalChart {
    pub(super) path: String,
    pub(super) name: String,
    pub(super) version: String,
}

/// The charts that can be installed, nearest first. Those inside another are its subcharts.
pub(super) fn find(host: &Host, warnings: &mut Warnings) -> Vec<LocalChart> {
    let (mut charts, mut seen, mut entries) = (Vec::new(), BTreeSet::new(), 0);
    let mut pending = VecDeque::from([(".".to_owned(), 0)]);
    while let Some((path, depth)) = pending.pop_front() {
        let Found::Folder { real, names } = host.inspect(&path) else { continue };
        if !seen.insert(real) {
            continue;
        }
        if names.iter().any(|name| name == "Chart.yaml") {
            charts.extend(chart(path, host, warnings));
        } else if entries + names.len() > SEARCH_ENTRIES.max {
            let message = format!("not all folders were searched for charts: {}", SEARCH_ENTRIES.exceeded());
            warnings.add("", message, "run this nearer to the charts");
        } else if depth < SEARCH_DEPTH.max {
            entries += names.len();
            let names =
                names.iter().filter(|name| !name.starts_with('.') && !SKIPPED.contains(&name.as_str()));
            pending
                .extend(BTreeSet::from_iter(names).iter().map(|name| (format!("{path}/{name}"), depth + 1)));
        }
    }
    charts
}

fn chart(path: String, host: &Host, warnings: &mut Warnings) -> Option<LocalChart> {
    let file = format!("{path}/Chart.yaml");
    let text = host.read(&file).unwrap_or_default();
    let is_library = yaml::parse(&text).iter().flatten().any(|chart| text_at(chart, "/type") == "library");
    match chart_identity(text.as_bytes()) {
        Ok((name, version)) => (!is_library).then_some(LocalChart { path, name, version }),
        Err(error) => {
            warnings.add(&file, format!("the chart is left out: {}", error.message), "");
            None
        }
    }
}

/// One release for each chart.
pub(super) fn releases(namespace: &str, host: &Host, warnings: &mut Warnings) -> Result<Vec<Release>> {
    let (mut releases, mut taken) = (Vec::new(), BTreeSet::new());
    let charts = find(host, warnings);
    RELEASES.check(charts.len())?;
    for chart in charts {
        let (stem, mut number) = (as_name(&chart.name), 1);
        let mut name = stem.clone();
        while !taken.insert(name.clone()) {
            number += 1;
            name = format!("{stem}-{number}");
        }
        let create_namespace = namespace != "default";
        releases.push(Release { chart: chart.path, create_namespace, ..Release::new(&name, namespace) });
    }
    if releases.is_empty() {
        let help = "add a release such as `{name: web, chart: ./charts/web}`";
        warnings.add("releases", "no chart was found below this folder", help);
    }
    Ok(releases)
}
