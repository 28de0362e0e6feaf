//! The files of a packaged chart. They are digested in place of the archive, whose bytes hold its time of packing.

use std::{collections::BTreeMap, io::Read};

use flate2::read::MultiGzDecoder;

use crate::error::{Error, Result};

const BLOCK: usize = 512;
/// Helm's own bound on an unpacked chart.
pub(super) const MAX_UNPACKED: u64 = 100 << 20;

fn broken() -> Error {
    Error::input("the chart is a file, but not an archive as `helm package` makes them")
        .help("name the chart's folder or its `.tgz`")
}

/// `room` is what is left of the bound, which a chart shares with its subcharts.
pub(super) fn inflate(archive: &[u8], room: &mut u64) -> Result<Vec<u8>> {
    let mut tar = Vec::new();
    let read = MultiGzDecoder::new(archive).take(*room + 1).read_to_end(&mut tar);
    let fits = tar.len() as u64 <= *room;
    *room = room.saturating_sub(tar.len() as u64);
    read.map_err(|_| broken())?;
    if !fits {
        return Err(Error::input(format!(
            "the chart unpacks to more than Helm's limit of {MAX_UNPACKED} bytes"
        )));
    }
    Ok(tar)
}

/// Each file by its path inside the archive's top folder.
pub(super) fn entries(mut tar: &[u8]) -> Result<BTreeMap<String, &[u8]>> {
    let mut files = BTreeMap::new();
    let mut long_name = None;
    while let Some((header, rest)) =
        tar.split_first_chunk::<BLOCK>().filter(|(header, _)| **header != [0; BLOCK])
    {
        let size = usize::from_str_radix(field(header, 124, 12).trim(), 8).map_err(|_| broken())?;
        let content = rest.get(..size).ok_or_else(broken)?;
        tar = rest.get(size.next_multiple_of(BLOCK)..).unwrap_or_default();
        match field(header, 156, 1).as_str() {
            "x" => long_name = pax_path(content).or(long_name),
            "L" => long_name = Some(field(content, 0, size)),
            "" | "0" => {
                let path = long_name.take().unwrap_or_else(|| short_name(header));
                let (_, inside) = path.split_once('/').ok_or_else(broken)?;
                files.insert(inside.to_owned(), content);
            }
            _ => long_name = None,
        }
    }
    Ok(files)
}

fn short_name(header: &[u8]) -> String {
    let name = field(header, 0, 100);
    match field(header, 345, 155) {
        folder if !folder.is_empty() && field(header, 257, 6) == "ustar" => format!("{folder}/{name}"),
        _ => name,
    }
}

/// From lines of the form `<length> <key>=<value>`.
fn pax_path(records: &[u8]) -> Option<String> {
    let records = String::from_utf8_lossy(records);
    records.lines().find_map(|record| record.split_once(' ')?.1.strip_prefix("path=")).map(str::to_owned)
}

fn field(bytes: &[u8], start: usize, length: usize) -> String {
    let text: Vec<u8> =
        bytes.iter().skip(start).take(length).copied().take_while(|byte| *byte != 0).collect();
    String::from_utf8_lossy(&text).into_owned()
}
