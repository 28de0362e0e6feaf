//! Unpacks a packaged chart. The digest covers its files and not the archive, whose bytes include timestamps.

use std::{collections::BTreeMap, io::Read};

use flate2::read::MultiGzDecoder;

use crate::model::{Error, Result, limits::CHART_SIZE};

pub(super) const MAX_UNPACKED: u64 = CHART_SIZE.max as u64;
/// No file system takes a longer path, and each of a chart's definitions is kept with its own.
const MAX_PATH: usize = 4096;

fn broken() -> Error {
    Error::input("the chart is a file, but not an archive as `helm package` makes them")
        .help("name the chart's folder or its `.tgz`")
}

/// `room` is how many bytes may still be unpacked. A chart shares that limit with its subcharts.
pub(super) fn inflate(archive: &[u8], room: &mut u64) -> Result<Vec<u8>> {
    let mut tar = Vec::new();
    let read = MultiGzDecoder::new(archive).take(*room + 1).read_to_end(&mut tar);
    let fits = tar.len() as u64 <= *room;
    *room = room.saturating_sub(tar.len() as u64);
    read.map_err(|_| broken())?;
    if fits { Ok(tar) } else { Err(CHART_SIZE.exceeded()) }
}

/// Each regular file by its path inside the archive's top folder.
///
/// The contents are slices of `tar`, so they cannot add up to more than was inflated, as sparse files could.
pub(super) fn entries(tar: &[u8]) -> Result<BTreeMap<String, &[u8]>> {
    let mut files = BTreeMap::new();
    for entry in tar::Archive::new(tar).entries().map_err(|_| broken())? {
        let entry = entry.map_err(|_| broken())?;
        if entry.header().entry_type().is_file() {
            let path = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            let (_, inside) = path.split_once('/').filter(|_| path.len() <= MAX_PATH).ok_or_else(broken)?;
            let content = slice(tar, entry.raw_file_position(), entry.size()).ok_or_else(broken)?;
            files.insert(inside.to_owned(), content);
        }
    }
    Ok(files)
}

/// The folder that `entries` leaves out of its paths.
pub(super) fn top_folder(tar: &[u8]) -> String {
    let mut archive = tar::Archive::new(tar);
    let mut entries = archive.entries().into_iter().flatten().map_while(|entry| entry.ok());
    let Some(file) = entries.find(|entry| entry.header().entry_type().is_file()) else {
        return String::new();
    };
    String::from_utf8_lossy(&file.path_bytes()).split('/').next().unwrap_or_default().to_owned()
}

fn slice(bytes: &[u8], start: u64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(start).ok()?..)?.get(..usize::try_from(length).ok()?)
}
