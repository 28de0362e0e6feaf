//! What Helm does with values, and what it stores about a release.

pub(crate) mod stamps;
pub(crate) mod values;
