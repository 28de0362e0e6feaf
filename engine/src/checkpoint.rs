//! What every checkpoint has around its contents: a kind and a version.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{
    error::{Error, ErrorCode, Result},
    json,
};

/// It rises only if an earlier reader would misread a checkpoint. A field with a default needs no new version.
const VERSION: u64 = 1;

pub(crate) fn write(kind: &str, contents: impl Serialize) -> String {
    #[derive(Serialize)]
    struct Checkpoint<'a, T> {
        kind: &'a str,
        version: u64,
        #[serde(flatten)]
        contents: T,
    }
    serde_json::to_string(&Checkpoint { kind, version: VERSION, contents }).unwrap_or_default()
}

pub(crate) fn read<T: DeserializeOwned>(kind: &str, text: &[u8]) -> Result<T> {
    let document = json::document(text)
        .map_err(|error| if error.code == ErrorCode::LimitExceeded { error } else { damaged() })?;
    match document.get("version").and_then(Value::as_u64) {
        _ if document.get("kind").and_then(Value::as_str) != Some(kind) => Err(damaged()),
        Some(VERSION) => json::read_strictly(document, ErrorCode::InvalidCheckpoint).map_err(|_| {
            invalid(
                "this checkpoint is damaged, or has settings that only a later version of rollproof knows",
            )
        }),
        Some(version) if version > VERSION => {
            Err(invalid("this checkpoint was saved by a later version of rollproof")
                .help("upgrade rollproof, or begin again without it"))
        }
        _ => Err(damaged()),
    }
}

pub(crate) fn damaged() -> Error {
    invalid("this is not a checkpoint of this operation, or it is damaged")
}

fn invalid(message: &str) -> Error {
    Error::new(ErrorCode::InvalidCheckpoint, message).at("checkpoint").help("begin again without it")
}
