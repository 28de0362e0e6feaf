//! Helm's values: how files and flags become a release's `config`, and how two of those compare.

mod digest;
mod path;

pub(crate) use digest::digest;
pub(crate) use path::{Path, Step};
