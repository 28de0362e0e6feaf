//! The step machines that look at a live cluster.

mod batching;
mod checkpoint;
mod deployments;
mod discovery;
mod exchange;
mod look;
mod memory;
mod once;
mod options;
mod progress;
mod question;
mod records;
mod wait;

pub use self::{
    once::{ReleaseReader, SnapshotReader, Status},
    options::{GateOptions, HelmDriver},
    wait::Wait,
};
