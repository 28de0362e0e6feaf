//! The spec: what people write.

pub(crate) mod appconfig;
mod check;
mod installation;
pub(crate) mod names;
pub(crate) mod needs;
mod platform;
mod read;
mod readiness;
mod report;
mod rule;
mod schema;

pub use appconfig::AppConfigDeployment;
pub(crate) use check::check;
pub(crate) use installation::{Installation, Release, Spec};
pub use installation::{SecretValue, StampMode};
pub(crate) use read::read;
pub use readiness::{Override, Readiness, WorkloadCheck};
pub(crate) use report::Report;
pub use rule::Rule;
pub use schema::{schema, schema_hash};
