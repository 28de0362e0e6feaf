//! Reads a cluster once, in few requests.

mod api;
pub(crate) mod appconfig;
mod batching;
mod config;
mod crds;
mod dependents;
mod discovery;
mod drift;
mod history;
mod logs;
mod once;
mod query;
mod reading;
mod records;
pub(crate) mod single;
mod strays;
mod version;

pub(crate) use self::{
    api::{Response, status_error},
    config::ReadConfig,
    once::{installed, poll, status},
    query::{group_version_path, segment as path_segment},
    reading::ClusterReading,
    version::VersionCheck,
};
pub use self::{
    config::{GateOptions, HelmDriver},
    drift::DriftReader,
    once::{ReleaseReader, SnapshotReader, Status},
};
