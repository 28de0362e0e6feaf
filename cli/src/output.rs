//! Standard output holds the result and nothing else. Everything else goes to standard error.

use std::io::{self, BufWriter, IsTerminal, Write};

use rollproof::{Error, Problem};
use serde::Serialize;

use crate::{
    args::Format,
    document::Document,
    failure::{Exit, Failure, Result},
    view::{self, Page},
};

pub(crate) struct Output {
    format: Format,
    /// A line of a spec may hold a value, so excerpts stay out of logs unless they are asked for.
    shows_excerpts: bool,
}

#[derive(Serialize)]
struct ErrorDocument<'a> {
    error: FiledError<'a>,
}

#[derive(Serialize)]
struct FiledError<'a> {
    #[serde(flatten)]
    error: &'a Error,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
}

impl Output {
    pub(crate) fn new(format: Format, messages: bool) -> Self {
        Self { format, shows_excerpts: messages || io::stderr().is_terminal() }
    }

    pub(crate) fn is_json(&self) -> bool {
        self.format == Format::Json
    }

    /// Prints a command's result as JSON, or as `draw` has it.
    pub(crate) fn result<T: Serialize>(&self, result: &T, draw: impl FnOnce(&mut Page, &T)) -> Result<()> {
        if self.is_json() {
            return json(result);
        }
        let mut page = Page::new(terminal_size::terminal_size_of(io::stdout()));
        draw(&mut page, result);
        written(anstream::stdout().write_all(page.to_string().as_bytes()))
    }

    pub(crate) fn warn(&self, warnings: &[Problem], document: &Document) {
        note(|page| view::warnings(page, warnings, document, self.shows_excerpts));
    }

    pub(crate) fn fail(&self, failure: &Failure) -> Exit {
        let (error, document) = (&*failure.error, failure.document.as_deref());
        let file = document.map(|document| document.name.as_str());
        if !self.is_json() || json(&ErrorDocument { error: FiledError { error, file } }).is_err() {
            note(|page| view::error(page, error, document, self.shows_excerpts));
        }
        failure.exit
    }
}

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub(crate) fn note(draw: impl FnOnce(&mut Page)) {
    let mut page = Page::new(terminal_size::terminal_size_of(io::stderr()));
    draw(&mut page);
    let _ = anstream::stderr().write_all(page.to_string().as_bytes());
}

pub(crate) fn json(document: &impl Serialize) -> Result<()> {
    let mut stdout = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let serialized = match io::stdout().is_terminal() {
        true => serde_json::to_string_pretty(document)
            .map_err(io::Error::from)
            .and_then(|json| stdout.write_all(view::inert_json(&json).as_bytes())),
        false => serde_json::to_writer(&mut stdout, document).map_err(io::Error::from),
    };
    written(serialized.and_then(|()| writeln!(stdout)).and_then(|()| stdout.flush()))
}

pub(crate) fn raw(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    written(stdout.write_all(bytes).and_then(|()| stdout.flush()))
}

/// A reader that has had enough, as `head` does, changes nothing about the answer.
fn written(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::input(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}
