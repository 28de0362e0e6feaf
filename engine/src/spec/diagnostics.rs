//! Collects the errors and warnings of a spec, so that the user sees all of them at once.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    helm::values::Findings,
    input::yaml::Place,
    model::{Error, ErrorCode, Problem, Result, quote},
};

/// More would hide the first ones, and a file of nothing but errors could fill a host's memory.
const MAX_LISTED: usize = 200;

#[derive(Default)]
pub(crate) struct Diagnostics {
    pub(crate) findings: Findings,
    /// Where each path of the spec was written.
    pub(super) places: BTreeMap<String, Place>,
    /// Paths that could not be read. Further errors at or below them would only be noise.
    pub(super) unread: BTreeSet<String>,
    /// For each step that rearranged the spec, the paths that it moved and where they were before.
    origins: Vec<BTreeMap<String, String>>,
    /// How many of the problems are a missing file.
    missing_files: usize,
}

impl Diagnostics {
    /// Records an error at a path of the spec.
    pub(crate) fn fail(&mut self, path: &str, error: Error) {
        if !self.is_unread(path) {
            self.missing_files += usize::from(error.code == ErrorCode::MissingFile);
            let problem = self.place(path, error);
            self.findings.problems.push(problem);
        }
    }

    pub(crate) fn check<T>(&mut self, path: &str, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.fail(path, error)).ok()
    }

    pub(crate) fn warn(&mut self, path: &str, warning: Error) {
        let warning = self.place(path, warning);
        self.findings.warnings.push(warning);
    }

    /// Adds the findings of a file that the spec names.
    pub(crate) fn include(&mut self, file: &str, findings: Findings) {
        let in_file = |problem| Problem { file: Some(file.to_owned()), ..problem };
        self.findings.problems.extend(findings.problems.into_iter().map(in_file));
        self.findings.warnings.extend(findings.warnings.into_iter().map(in_file));
    }

    pub(crate) fn is_unread(&self, path: &str) -> bool {
        with_parents(&self.as_written(path)).any(|path| self.unread.contains(path))
    }

    /// Notes that what is now at each key of `origins` was at its value.
    pub(super) fn moved(&mut self, origins: BTreeMap<String, String>) {
        self.origins.push(origins);
    }

    /// The path in the user's file of what is now at `path`.
    pub(super) fn as_written(&self, path: &str) -> String {
        self.origins.iter().rev().fold(path.to_owned(), |path, origins| {
            let moved = |parent| Some(format!("{}{}", origins.get(parent)?, path.strip_prefix(parent)?));
            let earlier = with_parents(&path).find_map(moved);
            earlier.unwrap_or(path)
        })
    }

    /// The warnings, or an error with every problem.
    pub(crate) fn finish(self) -> Result<Vec<Problem>> {
        let Findings { problems, warnings, .. } = self.findings;
        let only_missing_files = self.missing_files == problems.len();
        let code = if only_missing_files { ErrorCode::MissingFile } else { ErrorCode::InvalidSpec };
        let (problems, count) = in_order(problems);
        let Some(mut error) = Error::from_problems(code, problems) else { return Ok(in_order(warnings).0) };
        if let Some(Problem { file: Some(file), line, .. }) = error.problems.first() {
            error.message = format!("in {}, line {}: {}", quote(file), line.unwrap_or(1), error.message);
        }
        match count - 1 {
            0 => {}
            1 => error.message += " (and 1 more problem)",
            more => error.message += &format!(" (and {more} more problems)"),
        }
        Err(error)
    }

    fn place(&self, path: &str, error: Error) -> Problem {
        let path = &self.as_written(path);
        let at = with_parents(path).find_map(|path| self.places.get(path)).unwrap_or(&Place::START);
        let path = Some(path.to_owned()).filter(|path| !path.is_empty());
        Problem { path, help: error.help, ..at.problem(error.message) }
    }
}

/// `path`, and then each path that holds it.
fn with_parents(path: &str) -> impl Iterator<Item = &str> {
    let ends = path.rmatch_indices(['.', '[']).map(|(end, _)| end);
    [path.len()].into_iter().chain(ends).chain([0]).filter_map(|end| path.get(..end))
}

/// The first findings by file and line, and their total. Releases that share a file or an anchor repeat a
/// finding, which counts once.
fn in_order(mut findings: Vec<Problem>) -> (Vec<Problem>, usize) {
    fn key(problem: &Problem) -> (&Option<String>, Option<u32>, Option<u32>, &str) {
        (&problem.file, problem.line, problem.column, &problem.message)
    }
    findings.sort_by(|a, b| key(a).cmp(&key(b)));
    findings.dedup_by(|a, b| key(a) == key(b));
    let count = findings.len();
    findings.truncate(MAX_LISTED);
    (findings, count)
}
