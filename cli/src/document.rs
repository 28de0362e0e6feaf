//! Files that the user names.

use std::{
    borrow::Cow,
    io,
    path::{Path, PathBuf},
    rc::Rc,
    sync::atomic::{AtomicBool, Ordering},
};

use rollproof::{Error, ErrorCode};

use crate::{
    failure::{Failure, Result},
    files,
};

static STDIN_WAS_READ: AtomicBool = AtomicBool::new(false);

/// A file's bytes, with the name that errors call it by.
pub(crate) struct Document {
    pub(crate) name: String,
    /// What the paths in it are relative to.
    pub(crate) folder: PathBuf,
    bytes: Vec<u8>,
}

impl Document {
    /// Reads a file, or standard input for `-`.
    pub(crate) fn read(path: &Path) -> Result<Rc<Self>> {
        if path != Path::new("-") {
            let bytes = files::read(path).map_err(|error| unreadable(path, &error))?;
            let folder = path.parent().map(Path::to_owned).unwrap_or_default();
            return Ok(Rc::new(Self { name: path.display().to_string(), folder, bytes }));
        }
        if STDIN_WAS_READ.swap(true, Ordering::Relaxed) {
            return Err(Failure::input("`-` is given twice, and there is only one standard input"));
        }
        let bytes = files::read_all(io::stdin(), 0).map_err(|error| unreadable(path, &error))?;
        Ok(Self::in_memory("<stdin>", bytes))
    }

    pub(crate) fn in_memory(name: &str, bytes: Vec<u8>) -> Rc<Self> {
        Rc::new(Self { name: name.into(), folder: PathBuf::new(), bytes })
    }

    /// Hands the bytes to the engine, and names this file in any error.
    pub(crate) fn parse<T>(self: &Rc<Self>, parse: impl FnOnce(&[u8]) -> rollproof::Result<T>) -> Result<T> {
        parse(&self.bytes).map_err(|error| Failure { document: Some(self.clone()), ..error.into() })
    }

    /// Empty if the file is not text, which the engine reports when it parses the file.
    pub(crate) fn text(&self) -> Cow<'_, str> {
        rollproof::decode_text(&self.bytes).unwrap_or_default()
    }
}

pub(crate) fn unreadable(path: &Path, error: &io::Error) -> Failure {
    let code = match error.kind() {
        io::ErrorKind::NotFound => ErrorCode::MissingFile,
        io::ErrorKind::FileTooLarge => ErrorCode::LimitExceeded,
        _ => ErrorCode::InvalidInput,
    };
    Error::new(code, format!("cannot read `{}`: {error}", path.display())).into()
}
