//! Reading what a plan is made of: the spec, its files and charts, and its secrets.

use std::{
    collections::BTreeMap,
    env, fs, io,
    path::{Path, PathBuf},
    rc::Rc,
};

use rollproof::{FileContent, Plan, PlanInputKind, PlanOptions, PlannedRelease, SecretContents};
use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::{
    document::{Document, unreadable},
    failure::{Failure, Result},
};

pub(crate) fn is_saved_plan(document: &Document) -> bool {
    serde_json::from_str::<Value>(&document.text()).is_ok_and(|json| json["kind"] == "Plan")
}

/// Compiles a spec, or reads a plan that was saved.
pub(crate) fn load(document: &Rc<Document>, mut options: PlanOptions) -> Result<Plan> {
    if is_saved_plan(document) {
        return document.parse(Plan::parse);
    }
    for input in document.parse(rollproof::plan_inputs)? {
        let path = document.folder.join(&input.path);
        if input.kind == PlanInputKind::Chart && path.is_dir() {
            options.files.extend(read_folder(&path, &input.path)?);
        } else if let Some(bytes) = unless_absent(fs::read(&path), &path)? {
            options.files.insert(input.path, bytes.into());
        }
    }
    options.spec_dir = Some(document.folder.to_string_lossy().into_owned());
    document.parse(|spec| rollproof::plan(spec, &options))
}

/// The stamps vouch for a local chart as it was when the plan was made, and Helm would install it as it is.
pub(crate) fn check_chart(plan: &Plan, release: &PlannedRelease) -> Result<()> {
    let Some(chart) = release.chart_path.as_ref().filter(|_| release.chart_digest.is_some()) else {
        return Ok(());
    };
    let spec = json!({
        "apiVersion": plan.api_version,
        "kind": "Installation",
        "metadata": {"name": plan.installation_id},
        "spec": {"namespace": release.namespace, "releases": [{"name": release.name, "chart": chart}]},
    });
    let spec = Document::in_memory("", spec.to_string().into());
    let now = load(&spec, PlanOptions::default());
    if now.is_ok_and(|now| now.releases.iter().all(|it| it.chart_digest == release.chart_digest)) {
        return Ok(());
    }
    Err(Failure::input(format!("the chart `{chart}` is gone, or has changed since the plan was made"))
        .help("apply the spec again, or a saved plan from the folder in which it was made"))
}

/// Every file in a folder, by its path under `name`.
fn read_folder(folder: &Path, name: &str) -> Result<BTreeMap<String, FileContent>> {
    let mut files = BTreeMap::new();
    for entry in WalkDir::new(folder).follow_links(true) {
        let entry = entry.map_err(|error| {
            let path = error.path().map_or_else(|| folder.to_owned(), PathBuf::from);
            let looped = || io::Error::other("its links form a loop");
            unreadable(&path, &error.into_io_error().unwrap_or_else(looped))
        })?;
        if let (true, Ok(inside)) = (entry.file_type().is_file(), entry.path().strip_prefix(folder)) {
            let bytes = fs::read(entry.path()).map_err(|error| unreadable(entry.path(), &error))?;
            files.insert(format!("{name}/{}", inside.display()), bytes.into());
        }
    }
    Ok(files)
}

/// What the plan's `secretValues` name.
pub(crate) fn secrets(plan: &Plan) -> Result<SecretContents> {
    let mut contents = SecretContents::default();
    for secret in plan.releases.iter().flat_map(|release| &release.secret_values) {
        if let Some((name, value)) = secret.env.as_ref().and_then(|name| Some((name, env::var_os(name)?))) {
            let not_text = |_| Failure::input(format!("the environment variable `{name}` is not UTF-8"));
            contents.env.insert(name.clone(), value.into_string().map_err(not_text)?);
        }
        if let Some(file) = &secret.file
            && let Some(text) = unless_absent(fs::read_to_string(file), Path::new(file))?
        {
            contents.files.insert(file.clone(), text);
        }
    }
    Ok(contents)
}

/// An absent file is left to the engine, which can say where the spec names it.
fn unless_absent<T>(read: io::Result<T>, path: &Path) -> Result<Option<T>> {
    match read {
        Ok(content) => Ok(Some(content)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(unreadable(path, &error)),
    }
}
