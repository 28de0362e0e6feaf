//! Results, steps and errors on their way out of a WebAssembly module.

use std::io;

use serde::Serialize;

use super::Output;
use crate::{
    model::{Error, ErrorCode, Proof, Result},
    runtime::{Progress, Request, Step},
};

/// What crosses to a WebAssembly host. It is not generic, so that the serialisers are optimised for size here.
pub trait ToJson {
    /// Its JSON.
    fn to_json(&self) -> Result<String>;
}

macro_rules! to_json {
    ($($type:ty),*) => {$(
        impl ToJson for $type {
            fn to_json(&self) -> Result<String> {
                write(self)
            }
        }
    )*};
}
to_json!(Error, Step<Output>, Vec<Request>, Vec<Progress>, &Proof, Option<&Proof>);

impl ToJson for Output {
    /// Inlined, so that a list of verdicts is written by code of the host's crate, which is optimised for speed.
    #[inline]
    fn to_json(&self) -> Result<String> {
        #[inline(never)]
        fn any(output: &Output) -> Result<String> {
            write(output)
        }
        if let Self::Health(health) = self { write_quickly(health) } else { any(self) }
    }
}

fn write(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|_| unwritable())
}

fn unwritable() -> Error {
    Error::new(ErrorCode::Internal, "a result could not be written as JSON")
}

fn write_quickly(value: &impl Serialize) -> Result<String> {
    let mut text = Pieces(Vec::new());
    let written = serde_json::to_writer(&mut text, value).ok();
    written.and_then(|()| String::from_utf8(text.0).ok()).ok_or_else(unwritable)
}

/// A step that is not the last, as a type that needs no serialiser for results.
pub fn without_result(Step { requests, interrupt, wake_at, progress, .. }: Step<Output>) -> Step<()> {
    Step { requests, interrupt, wake_at, progress, result: None }
}

/// An error that holds only text, as a type that needs no serialiser for proofs.
pub fn only_text(error: &Error) -> Option<impl Serialize> {
    #[serde_with::skip_serializing_none]
    #[derive(Serialize)]
    struct Text<'a> {
        code: ErrorCode,
        message: &'a str,
        path: Option<&'a str>,
        help: Option<&'a str>,
    }
    let Error {
        code,
        message,
        path,
        help,
        problems,
        proof: None,
        attributes: None,
        actions: None,
        not_started: None,
    } = error
    else {
        return None;
    };
    problems.is_empty().then_some(Text { code: *code, message, path: path.as_deref(), help: help.as_deref() })
}

/// Most pieces of JSON are one byte. Copying a slice calls out of WebAssembly, so those are pushed instead.
struct Pieces(Vec<u8>);

impl io::Write for Pieces {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match bytes {
            [byte] => self.0.push(*byte),
            _ => self.0.extend_from_slice(bytes),
        }
        Ok(bytes.len())
    }

    #[inline(always)]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        let _ = self.write(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
