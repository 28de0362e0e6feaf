//! Tells a deploy tool whether what it planned is really running, and if not, why.
//!
//! The engine does no IO and reads no clock: callers hand it bytes and the time.

#![forbid(unsafe_code)]
#![warn(missing_docs)]
// The engine runs inside other people's processes, and a panic kills a WebAssembly instance for good.
#![cfg_attr(
    not(test),
    forbid(
        clippy::unwrap_used,
        clippy::expect_used,
        clippy::panic,
        clippy::unreachable,
        clippy::unimplemented,
        clippy::indexing_slicing,
        clippy::string_slice
    )
)]

mod appconfig;
#[doc(hidden)]
pub mod call;
mod canonical;
mod diff;
mod duration;
mod error;
mod gate;
mod health;
mod helm;
mod json;
mod lifecycle;
mod limits;
mod object;
mod plan;
mod proof;
mod resource;
mod snapshot;
mod spec;
mod step;
mod text;
mod yaml;

pub use appconfig::*;
pub use diff::*;
pub use duration::Duration;
pub use error::{Error, ErrorCode, Problem, Result};
pub use gate::{GateOptions, HelmDriver, ReleaseReader, SnapshotReader, Status, Wait};
pub use health::*;
pub use helm::{Installed, ManifestObject, Release, Releases, ReleasesOptions};
pub use lifecycle::{Deletion, ResourceAction, ResourceDiff};
pub use plan::*;
pub use proof::*;
pub use resource::*;
pub use snapshot::{Snapshot, snapshot};
pub use spec::*;
pub use step::{ErrorClass, Machine, Progress, Reply, Request, Step};
