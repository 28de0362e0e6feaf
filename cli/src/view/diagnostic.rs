//! Errors and warnings, laid out like a compiler's.

use anstyle::Style;
use rollproof::{Error, Problem};

use super::page::{BAD, BUSY, DIM, HINT, PLAIN, Page, line};
use crate::document::Document;

/// How many characters of a long line show on each side of the place.
const CONTEXT: usize = 50;

pub(crate) fn error(page: &mut Page, error: &Error, document: Option<&Document>, excerpts: bool) {
    let mut own = Problem::default();
    (own.message, own.path, own.help) = (error.message.clone(), error.path.clone(), error.help.clone());
    let problems = if error.problems.is_empty() { &[own][..] } else { &error.problems };
    problems.iter().for_each(|found| problem(page, (BAD, "error"), found, document, excerpts));
}

/// The argument parser's complaint, which quotes the arguments as they are.
pub(crate) fn usage(page: &mut Page, complaint: &str) {
    for text in complaint.lines() {
        page.push(match text.strip_prefix("error") {
            Some(rest) => line(BAD.bold(), "error").plain(rest),
            None => line(PLAIN, text),
        });
    }
}

pub(crate) fn warnings(page: &mut Page, warnings: &[Problem], document: &Document, excerpts: bool) {
    warnings.iter().for_each(|found| problem(page, (BUSY, "warning"), found, Some(document), excerpts));
    page.gap();
}

fn problem(
    page: &mut Page,
    (style, label): (Style, &str),
    problem: &Problem,
    document: Option<&Document>,
    excerpts: bool,
) {
    page.gap();
    page.paragraph("", line(style.bold(), label).plain(": "), &problem.message);
    let named = problem.file.as_ref().zip(document).map(|(file, document)| document.folder.join(file));
    let file = named.as_ref().map(|path| path.display().to_string()).or(document.map(|it| it.name.clone()));
    let numbers = [problem.line, problem.column].into_iter().flatten().map(|number| number.to_string());
    let place = file.into_iter().chain(numbers).collect::<Vec<_>>().join(":");
    let places: Vec<_> =
        [place].into_iter().chain(problem.path.clone()).filter(|it| !it.is_empty()).collect();
    if !places.is_empty() {
        page.push(line(DIM, "  --> ").plain(places.join(", at ")));
    }
    if let (true, Some(number), Some(document)) = (excerpts, problem.line, document) {
        let column = problem.column.unwrap_or(1);
        match named {
            // A pipe cannot be read twice.
            Some(path) if !path.is_file() => {}
            Some(path) => {
                Document::read(&path).iter().for_each(|file| excerpt(page, style, file, number, column))
            }
            None => excerpt(page, style, document, number, column),
        }
    }
    problem.help.iter().for_each(|help| page.paragraph("", line(HINT, "  help: "), help));
}

fn excerpt(page: &mut Page, style: Style, document: &Document, number: u32, column: u32) {
    let text = document.text();
    let Some(source) = text.lines().nth((number as usize).saturating_sub(1)) else { return };
    let before = (column as usize).saturating_sub(1);
    let skipped = before.saturating_sub(CONTEXT);
    let mut chars = source.chars().skip(skipped);
    let gutter = format!("{number:>4} | ");
    let start = line(DIM, &gutter)
        .styled(DIM, if skipped > 0 { "…" } else { "" })
        .plain(chars.by_ref().take(before - skipped).collect::<String>());
    let indent = " ".repeat(start.width() - gutter.len());
    let shown = start.plain(chars.by_ref().take(CONTEXT).collect::<String>());
    page.push(shown.styled(DIM, if chars.next().is_some() { "…" } else { "" }));
    page.push(line(DIM, format_args!("{:>1$}", "| ", gutter.len())).plain(indent).styled(style.bold(), "^"));
}
