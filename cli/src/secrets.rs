//! Reads secret values: variables, files and, if the user allows them, the output of commands.

use std::{env, io, path::Path};

use rollproof::{SecretContents, SecretSource};

use crate::{args::SecretCommands, document::unreadable, failure::Result, files, live};

/// Adds the `sources` that `contents` lacks. What is absent or not allowed is left to the engine, which can
/// say where the spec names it.
pub(crate) fn read(
    sources: &[SecretSource],
    flags: &SecretCommands,
    contents: &mut SecretContents,
) -> Result<()> {
    for source in sources {
        let bytes = match (&source.env, &source.file, &source.command) {
            _ if contents.has(source) => None,
            (Some(name), ..) => env::var_os(name).map(|value| value.into_encoded_bytes()),
            (_, Some(file), _) => match files::read(Path::new(file)) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => None,
                read => Some(read.map_err(|error| unreadable(Path::new(file), &error))?),
            },
            (.., Some(command)) if flags.allow_commands => Some(live::secret_output(command, source)?),
            _ => None,
        };
        bytes.map_or(Ok(()), |bytes| contents.insert(source, &bytes))?;
    }
    Ok(())
}
