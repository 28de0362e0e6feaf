//! Files that the user names.

use std::{
    borrow::Cow,
    fs,
    io::{self, Read},
    ops::Deref,
    path::{Path, PathBuf},
    rc::Rc,
    sync::atomic::{AtomicBool, Ordering},
};

use rollproof::{Error, ErrorCode};

use crate::failure::{Failure, Result};

static STDIN_IS_SPENT: AtomicBool = AtomicBool::new(false);

type Bytes = Box<dyn Deref<Target = [u8]>>;

/// A file's bytes, with the name to blame them by.
pub(crate) struct Document {
    pub(crate) name: String,
    /// What the paths in it are relative to.
    pub(crate) folder: PathBuf,
    bytes: Bytes,
}

impl Document {
    /// Reads a file, or standard input for `-`.
    pub(crate) fn read(path: &Path) -> Result<Rc<Self>> {
        if path != Path::new("-") {
            let bytes = read_file(path).map_err(|error| unreadable(path, &error))?;
            let folder = path.parent().map(Path::to_owned).unwrap_or_default();
            return Ok(Rc::new(Self { name: path.display().to_string(), folder, bytes }));
        }
        if STDIN_IS_SPENT.swap(true, Ordering::Relaxed) {
            return Err(Failure::input("`-` is given twice, and there is only one standard input"));
        }
        let mut bytes = Vec::new();
        io::stdin().read_to_end(&mut bytes).map_err(|error| unreadable(path, &error))?;
        Ok(Self::in_memory("<stdin>", bytes))
    }

    pub(crate) fn in_memory(name: &str, bytes: Vec<u8>) -> Rc<Self> {
        Rc::new(Self { name: name.into(), folder: PathBuf::new(), bytes: Box::new(bytes) })
    }

    /// Hands the bytes to the engine, and blames any error on this file.
    pub(crate) fn parse<T>(self: &Rc<Self>, parse: impl FnOnce(&[u8]) -> rollproof::Result<T>) -> Result<T> {
        parse(&self.bytes).map_err(|error| Failure { document: Some(self.clone()), ..error.into() })
    }

    pub(crate) fn text(&self) -> Cow<'_, str> {
        encoding_rs::UTF_8.decode(&self.bytes).0
    }
}

fn read_file(path: &Path) -> io::Result<Bytes> {
    #[cfg(target_os = "linux")]
    if let Some(bytes) = read_into_huge_pages(path) {
        return Ok(Box::new(bytes));
    }
    Ok(Box::new(fs::read(path)?))
}

/// In small pages, a large file's page faults take longer than copying it does.
///
/// `None` leaves the file to a plain read, and so does any error, or a size that changes meanwhile.
#[cfg(target_os = "linux")]
fn read_into_huge_pages(path: &Path) -> Option<memmap2::MmapMut> {
    const LARGE: usize = 4 << 20;
    // Asked before opening it, since a pipe cannot be opened twice.
    let size = usize::try_from(fs::metadata(path).ok()?.len()).ok().filter(|size| *size >= LARGE)?;
    let mut bytes = memmap2::MmapMut::map_anon(size).ok()?;
    bytes.advise(memmap2::Advice::HugePage).ok()?;
    let mut file = fs::File::open(path).ok()?;
    file.read_exact(&mut bytes).ok()?;
    (file.read(&mut [0]).ok()? == 0).then_some(bytes)
}

pub(crate) fn unreadable(path: &Path, error: &io::Error) -> Failure {
    let is_absent = error.kind() == io::ErrorKind::NotFound;
    let code = if is_absent { ErrorCode::MissingFile } else { ErrorCode::InvalidInput };
    Error::new(code, format!("cannot read `{}`: {error}", path.display())).into()
}
