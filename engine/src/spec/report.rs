//! Everything found wrong with a spec, gathered so that it is told in one go.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    error::{Error, ErrorCode, Problem, Result, quote},
    helm::values::Findings,
    yaml::Place,
};

/// More would bury the first, and a file of nothing but faults could fill the memory of a host.
const MAX_LISTED: usize = 200;

#[derive(Default)]
pub(crate) struct Report {
    pub(crate) findings: Findings,
    /// Where each path of the spec was written.
    pub(super) places: BTreeMap<String, Place>,
    /// Paths that could not be read. What follows from that would only be noise.
    pub(super) unread: BTreeSet<String>,
    /// The problems that are a file's absence.
    absences: usize,
}

impl Report {
    /// Records an error at a path of the spec.
    pub(crate) fn fail(&mut self, path: &str, error: Error) {
        if !self.is_unread(path) {
            self.absences += usize::from(error.code == ErrorCode::MissingFile);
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

    /// Takes in what was found in a file that the spec names.
    pub(crate) fn include(&mut self, file: &str, findings: Findings) {
        let in_file = |problem| Problem { file: Some(file.to_owned()), ..problem };
        self.findings.problems.extend(findings.problems.into_iter().map(in_file));
        self.findings.warnings.extend(findings.warnings.into_iter().map(in_file));
    }

    pub(crate) fn is_unread(&self, path: &str) -> bool {
        outwards(path).any(|path| self.unread.contains(path))
    }

    /// The warnings, or an error with every problem.
    pub(crate) fn finish(self) -> Result<Vec<Problem>> {
        let Findings { problems, warnings } = self.findings;
        let only_absences = self.absences == problems.len();
        let code = if only_absences { ErrorCode::MissingFile } else { ErrorCode::InvalidSpec };
        let (problems, count) = in_order(problems);
        let Some(first) = problems.first().cloned() else { return Ok(in_order(warnings).0) };
        let file = first
            .file
            .map(|file| format!("in {}, line {}: ", quote(&file), first.line.unwrap_or(1)))
            .unwrap_or_default();
        let more = match count - 1 {
            0 => String::new(),
            1 => " (and 1 more problem)".to_owned(),
            more => format!(" (and {more} more problems)"),
        };
        let error = Error::new(code, format!("{file}{}{more}", first.message));
        Err(Error { path: first.path, help: first.help, problems, ..error })
    }

    fn place(&self, path: &str, error: Error) -> Problem {
        let at = outwards(path).find_map(|path| self.places.get(path)).unwrap_or(&Place::START);
        let path = Some(path.to_owned()).filter(|path| !path.is_empty());
        Problem { path, help: error.help, ..at.problem(error.message) }
    }
}

/// `path`, and then each path that holds it.
fn outwards(path: &str) -> impl Iterator<Item = &str> {
    let ends = path.rmatch_indices(['.', '[']).map(|(end, _)| end);
    [path.len()].into_iter().chain(ends).chain([0]).filter_map(|end| path.get(..end))
}

/// The first findings by file and place, and how many there are. Releases may share a file or an anchor.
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
