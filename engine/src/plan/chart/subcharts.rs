//! The `crds/` of a local chart's subcharts, which Helm keeps out of a release's record.

use std::{
    cell::OnceCell,
    collections::{BTreeMap, BTreeSet},
};

use serde_json::Value;

use super::{archive, local::MAX_NESTING};
use crate::{
    helm::{
        ChartCrd, RecordedChart,
        crds::is_crd_file,
        values::{self, Findings, Path},
    },
    input::{
        text,
        yaml::{self, ChartYaml},
    },
    model::{Result, limits},
};

/// What decides which subcharts are installed, and their definitions.
#[derive(Default)]
pub(in crate::plan) struct ChartTree {
    name: String,
    dependencies: Vec<Value>,
    values_file: Vec<u8>,
    /// Few charts have a subchart with definitions, so `values_file` is parsed on first use.
    defaults: OnceCell<Value>,
    crds: Vec<ChartCrd>,
    subcharts: Vec<ChartTree>,
    /// The positions of a subchart, and of a dependency that names it.
    pairs: Vec<(usize, Option<usize>)>,
    /// Whether it or any chart below it has definitions.
    has_crds: bool,
}

/// Where a chart's files are: inside these archives, outermost first, and there under this prefix.
#[derive(Clone)]
pub(super) struct Location {
    pub(super) archives: Vec<String>,
    pub(super) prefix: String,
}

impl Location {
    pub(super) fn of(&self, path: &str) -> Vec<String> {
        [self.archives.as_slice(), &[format!("{}/{path}", self.prefix)]].concat()
    }
}

/// Helm reports a broken file when it installs the chart, so here that only holds nothing.
fn parse(bytes: &[u8]) -> Value {
    let (mut merged, mut findings) = (Value::Null, Findings::default());
    if let Ok(text) = text::decode(bytes) {
        for root in yaml::YamlText::new(text).documents().map_while(|document| document.ok()) {
            values::merge(&mut merged, values::from_yaml(&root, &Path::default(), &mut findings));
        }
    }
    merged
}

impl ChartTree {
    /// `room` bounds what is unpacked. The chart at `depth` 0 has its own definitions in the record.
    pub(super) fn read(
        files: &BTreeMap<&str, &[u8]>,
        at: &Location,
        room: &mut u64,
        yaml: &mut ChartYaml,
        depth: usize,
    ) -> Result<Self> {
        let file = |name| files.get(name).copied().unwrap_or_default();
        for name in ["Chart.yaml", "requirements.yaml", "values.yaml"] {
            yaml.count(file(name))?;
        }
        let (manifest, requirements) = (parse(file("Chart.yaml")), parse(file("requirements.yaml")));
        let dependencies = requirements.get("dependencies").or(manifest.get("dependencies"));
        let mut chart = Self {
            name: text_of(&manifest, "name").into(),
            dependencies: dependencies.and_then(Value::as_array).cloned().unwrap_or_default(),
            values_file: file("values.yaml").to_vec(),
            ..Self::default()
        };
        let mut folders = BTreeMap::<_, BTreeMap<_, _>>::new();
        for (path, bytes) in files {
            if depth > 0 && is_crd_file(path) {
                yaml.count(bytes)?;
                chart.crds.extend(ChartCrd::in_file(bytes, &at.of(path)));
            }
            let Some(inside) = path.strip_prefix("charts/") else { continue };
            if inside.starts_with(['_', '.']) || depth >= MAX_NESTING {
                continue;
            }
            if let Some((folder, path)) = inside.split_once('/') {
                folders.entry(folder).or_default().insert(path, *bytes);
            } else if inside.ends_with(".tgz")
                && let Ok(tar) = archive::inflate(bytes, room)
                && let Ok(entries) = archive::entries(&tar)
            {
                let files = entries.iter().map(|(path, bytes)| (path.as_str(), *bytes)).collect();
                let at = Location { archives: at.of(path), prefix: archive::top_folder(&tar) };
                chart.subcharts.push(Self::read(&files, &at, room, yaml, depth + 1)?);
            }
        }
        for (folder, files) in folders {
            let at = Location { prefix: format!("{}/charts/{folder}", at.prefix), ..at.clone() };
            chart.subcharts.push(Self::read(&files, &at, room, yaml, depth + 1)?);
        }
        limits::SUBCHARTS.check(chart.subcharts.len().max(chart.dependencies.len()))?;
        chart.pair_with_dependencies();
        limits::SUBCHARTS.check(chart.pairs.len())?;
        chart.has_crds = !chart.crds.is_empty() || chart.subcharts.iter().any(|it| it.has_crds);
        Ok(chart)
    }

    pub(super) fn as_recorded(&self, files: &BTreeMap<&str, &[u8]>, app_version: &str) -> RecordedChart {
        let named = self.dependencies.iter().flat_map(|it| [text_of(it, "name"), text_of(it, "alias")]);
        let mut keys: BTreeSet<_> = named.chain(self.subcharts.iter().map(|it| it.name.as_str())).collect();
        keys.remove("");
        let subcharts = keys.into_iter().map(String::from).collect();
        let files = files.iter().map(|(path, bytes)| (*path, *bytes));
        RecordedChart::new(files, app_version, parse(&self.values_file), subcharts)
    }

    /// The definitions of the subcharts that these values enable.
    pub(in crate::plan) fn enabled_crds(&self, values: &Value) -> Result<Vec<ChartCrd>> {
        let mut found = Vec::new();
        self.collect(&Scope { own: vec![values], above: Vec::new() }, &mut found, &mut 0)?;
        let mut seen = BTreeSet::new();
        Ok(found.into_iter().filter(|crd| seen.insert((&crd.source, &crd.name))).cloned().collect())
    }

    fn collect<'a>(
        &'a self,
        given: &Scope<'a>,
        found: &mut Vec<&'a ChartCrd>,
        visits: &mut usize,
    ) -> Result<()> {
        found.extend(&self.crds);
        for (key, dependency, subchart) in self.instances() {
            // Aliases multiply at each level.
            *visits += 1 + subchart.crds.len();
            limits::CHART_ENTRIES.check(*visits)?;
            if !subchart.has_crds {
                continue;
            }
            let mut scope = given.clone();
            scope.own.push(self.defaults());
            if dependency.is_none_or(|dependency| self.enables(dependency, &scope)) {
                let own = scope.own.iter().filter_map(|values| values.get(key)).collect();
                subchart.collect(&Scope { own, above: [scope.above, scope.own].concat() }, found, visits)?;
            }
        }
        Ok(())
    }

    fn defaults(&self) -> &Value {
        self.defaults.get_or_init(|| parse(&self.values_file))
    }

    /// Each subchart once for each dependency that names it, or else once.
    fn pair_with_dependencies(&mut self) {
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        for (position, dependency) in self.dependencies.iter().enumerate() {
            by_name.entry(text_of(dependency, "name")).or_default().push(Some(position));
        }
        for (position, subchart) in self.subcharts.iter().enumerate() {
            let dependencies = by_name.get(subchart.name.as_str()).map_or(&[None][..], Vec::as_slice);
            self.pairs.extend(dependencies.iter().map(|dependency| (position, *dependency)));
        }
    }

    /// Each of those, with the key of its values.
    fn instances(&self) -> impl Iterator<Item = (&str, Option<&Value>, &Self)> {
        self.pairs.iter().filter_map(|(subchart, dependency)| {
            let (subchart, dependency) =
                (self.subcharts.get(*subchart)?, dependency.and_then(|it| self.dependencies.get(it)));
            let alias = dependency.map(|it| text_of(it, "alias")).filter(|alias| !alias.is_empty());
            Some((alias.unwrap_or(&subchart.name), dependency, subchart))
        })
    }

    /// The first condition that is a boolean decides. Otherwise a false tag disables, unless another is true.
    fn enables(&self, dependency: &Value, scope: &Scope<'_>) -> bool {
        for condition in text_of(dependency, "condition").trim().split(',') {
            let path: Vec<_> = condition.split('.').collect();
            let inherited = scope.above.iter().filter(|_| path.first() == Some(&"global"));
            let set = inherited.chain(&scope.own).find_map(|values| value_at(values, &path));
            if let Some(Value::Bool(is_enabled)) = set.or_else(|| self.subchart_default(&path)) {
                return *is_enabled;
            }
        }
        let tags =
            dependency.get("tags").and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str);
        let state =
            |tag| scope.above.iter().chain(&scope.own).find_map(|it| value_at(it, &["tags", tag]))?.as_bool();
        let states: Vec<_> = tags.filter_map(state).collect();
        states.is_empty() || states.contains(&true)
    }

    /// What a subchart's own `values.yaml` has at a path that starts with its key.
    fn subchart_default(&self, path: &[&str]) -> Option<&Value> {
        let (first, rest) = path.split_first()?;
        let (_, _, subchart) = self.instances().find(|(key, ..)| key == first)?;
        value_at(subchart.defaults(), rest).or_else(|| subchart.subchart_default(rest))
    }
}

/// The sources of one chart's values, strongest first.
#[derive(Clone)]
struct Scope<'a> {
    own: Vec<&'a Value>,
    /// Those of the charts above it, whose `global` and `tags` win over its own.
    above: Vec<&'a Value>,
}

fn value_at<'a>(values: &'a Value, path: &[&str]) -> Option<&'a Value> {
    path.iter().try_fold(values, |value, key| value.get(key))
}

fn text_of<'a>(map: &'a Value, key: &str) -> &'a str {
    map.get(key).and_then(Value::as_str).unwrap_or_default()
}
