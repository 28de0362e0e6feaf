//! An AWS AppConfig deployment as a resource. The host makes the calls, each with the SDK's own parameters.

mod call;
mod delete;
mod driver;
mod look;
mod marker;
mod model;
mod reconcile;
mod survey;
mod track;

pub(crate) use self::{
    call::{Call, Environment, Said},
    survey::Survey,
};
pub use self::{
    delete::AppConfigDelete,
    look::{AppConfigDiff, AppConfigRead},
    model::{AppConfigAttributes, AppConfigInputs, AppConfigOptions, AppConfigReading, AppConfigResult},
    reconcile::AppConfigReconcile,
};
