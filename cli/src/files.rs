//! The files and folders that the engine asks about.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use rollproof::ffi::Found;

/// The engine takes no more.
const MAX_BYTES: usize = 512 << 20;

/// All of a stream, which may have no end.
pub(crate) fn read_all(stream: impl Read, expected: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected.min(MAX_BYTES as u64) as usize + 1);
    if stream.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)? > MAX_BYTES {
        let message = format!("it is past the input size limit of {MAX_BYTES} bytes");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(bytes)
}

pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    read_all(&file, file.metadata()?.len())
}

#[derive(Default)]
pub(crate) struct Files {
    folder: PathBuf,
    /// The path of each entry that was listed, since a name that is not UTF-8 cannot be reopened.
    listed: RefCell<BTreeMap<String, PathBuf>>,
}

impl Files {
    pub(crate) fn below(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), ..Self::default() }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.listed.borrow().get(name).cloned().unwrap_or_else(|| self.folder.join(name))
    }

    pub(crate) fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        read(&self.path(name))
    }

    pub(crate) fn inspect(&self, name: &str) -> io::Result<Found> {
        let path = self.path(name);
        match path.try_exists() {
            Ok(true) => {}
            Err(error) if error.kind() != io::ErrorKind::NotADirectory => return Err(error),
            _ => return Ok(Found::Absent),
        }
        if !path.is_dir() {
            return Ok(if path.is_file() { Found::File } else { Found::Special });
        }
        let mut names = Vec::new();
        for entry in fs::read_dir(&path)? {
            let entry = entry?;
            let own_name = entry.file_name().to_string_lossy().into_owned();
            self.listed.borrow_mut().insert(format!("{name}/{own_name}"), entry.path());
            names.push(own_name);
        }
        Ok(Found::Folder { real: path.canonicalize()?.to_string_lossy().into_owned(), names })
    }
}
