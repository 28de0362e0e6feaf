//! Which paths of a release's values are secret, and which entry fills each.

use serde_json::Value;

use super::contents::paths_of;
use crate::{
    helm::values::{Path, Segment},
    model::{Error, Result, limits},
    plan::{PlanOptions, inputs::host_path, layers::collision},
    spec::{Diagnostics, Release, SecretValue, SecretValuesFile},
};

/// A release's secret entries as a plan holds them: with normal paths, and files as the host opens them.
#[derive(Default)]
pub(in crate::plan) struct Planned {
    pub(in crate::plan) values: Vec<SecretValue>,
    pub(in crate::plan) files: Vec<SecretValuesFile>,
}

/// A path that an entry fills.
struct Claim<'a> {
    path: Path,
    /// Where the spec says so.
    at: String,
    by: Entry<'a>,
}

enum Entry<'a> {
    /// A position in `Planned::files`.
    File(usize),
    /// An entry of `secretValues`, and the number of the list that it is in.
    Value(&'a SecretValue, usize),
}

/// Also removes the `values` that secrets will replace, since such a placeholder is often the secret itself.
pub(in crate::plan) fn plan(
    release: &Release,
    at: &str,
    values: &mut Value,
    stamps: &[Path],
    options: &PlanOptions,
    report: &mut Diagnostics,
) -> Planned {
    let for_host = |file: &Option<String>| file.as_ref().map(|it| host_path(options.spec_dir.as_deref(), it));
    let (mut planned, mut claims, mut count) = (Planned::default(), Vec::new(), 0);
    for (list, (at, layer)) in release.layers(at).enumerate() {
        for (index, file) in layer.secret_values_files.iter().enumerate() {
            let file = SecretValuesFile { file: for_host(&file.file), ..file.clone() };
            let at = format!("{at}.secretValuesFiles[{index}]");
            let paths = file_paths(&file, &at, options, report);
            count += paths.len();
            if report.check(&at, limits::SECRET_PATHS.check(count)).is_none() {
                return Planned::default();
            }
            for (at, path) in paths {
                add(&mut claims, Claim { path, at, by: Entry::File(planned.files.len()) }, report);
            }
            planned.files.push(SecretValuesFile { paths: Some(Vec::new()), ..file });
        }
        count += layer.secret_values.len();
        if report.check(&format!("{at}.secretValues"), limits::SECRET_PATHS.check(count)).is_none() {
            return Planned::default();
        }
        for (index, secret) in layer.secret_values.iter().enumerate() {
            let at = format!("{at}.secretValues[{index}].path");
            let Some(path) = report.check(&at, Path::parse(&secret.path)) else { continue };
            add(&mut claims, Claim { path, at, by: Entry::Value(secret, list) }, report);
        }
    }

    for claim in claims.iter().filter(|claim| matches!(claim.by, Entry::File(_))) {
        remove_scalar_above(&claim.path, values);
    }
    let mut filled = None;
    for Claim { path, at, by } in claims {
        if stamps.iter().any(|stamp| stamp.overlaps(&path)) {
            report.fail(&at, collision(&path));
        } else if path.slot(filled.get_or_insert_with(|| values.clone())).is_none() {
            report
                .fail(&at, Error::input(format!("{} runs through a value of another shape", path.quoted())));
        }
        path.remove(values);
        let path = path.to_string();
        match by {
            Entry::Value(secret, _) => {
                planned.values.push(SecretValue { path, file: for_host(&secret.file), ..secret.clone() });
            }
            Entry::File(index) => {
                if let Some(paths) = planned.files.get_mut(index).and_then(|file| file.paths.as_mut()) {
                    paths.push(path);
                }
            }
        }
    }
    planned
}

/// A later entry replaces an earlier one, except within one list of `secretValues`, where that is a slip.
fn add<'a>(claims: &mut Vec<Claim<'a>>, new: Claim<'a>, report: &mut Diagnostics) {
    claims.retain(|earlier| match (&earlier.by, &new.by) {
        (Entry::Value(_, one), Entry::Value(_, other)) if one == other => true,
        _ => !earlier.path.0.starts_with(&new.path.0),
    });
    match claims.iter().find(|earlier| earlier.path.overlaps(&new.path)) {
        Some(earlier) => {
            report.fail(
                &new.at,
                Error::input(format!("the secret value {} is in the way", earlier.path.quoted())),
            );
        }
        None => claims.push(new),
    }
}

/// The paths that a file fills, each with the place in the spec that an error about it belongs to.
fn file_paths(
    file: &SecretValuesFile,
    at: &str,
    options: &PlanOptions,
    report: &mut Diagnostics,
) -> Vec<(String, Path)> {
    if let Some(paths) = &file.paths {
        let parse = |(index, path): (usize, &String)| {
            let at = format!("{at}.paths[{index}]");
            report.check(&at, Path::parse(path)).map(|path| (at, path))
        };
        return paths.iter().enumerate().filter_map(parse).collect();
    }
    // A faulty entry has been reported already.
    let Some(origin) = file.origin().ok().filter(|_| !report.is_unread(&format!("{at}.paths"))) else {
        return Vec::new();
    };
    let read = || -> Result<Vec<Path>> {
        let paths = paths_of(&options.secrets.values_file(origin)?);
        if paths.iter().any(|path| path.0.contains(&Segment::Key(String::new()))) {
            return Err(Error::input(format!("{origin} has an empty key")));
        }
        Ok(paths)
    };
    let paths = read().map_err(|error| match &error.help {
        _ if options.secrets.find(origin).is_some() => error,
        Some(help) => Error { help: Some(format!("{help}; or {LIST_PATHS}")), ..error },
        None => error.help(LIST_PATHS),
    });
    report.check(at, paths).into_iter().flatten().map(|path| (at.to_owned(), path)).collect()
}

const LIST_PATHS: &str = "list its `paths`, and only `diff` and `apply` will need it";

/// As in Helm, a file's map replaces a lower value that is no map, such as the null of `db:`.
fn remove_scalar_above(path: &Path, values: &mut Value) {
    for (end, next) in path.0.iter().enumerate().skip(1) {
        let parent = Path(path.0.iter().take(end).cloned().collect());
        if matches!(next, Segment::Key(_)) && parent.get(values).is_some_and(|value| !value.is_object()) {
            return parent.remove(values);
        }
    }
}
