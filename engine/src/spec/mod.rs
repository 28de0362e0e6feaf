//! The spec: what people write.

mod readiness;
mod rule;

pub use readiness::{Override, Readiness, WorkloadCheck};
pub use rule::Rule;
