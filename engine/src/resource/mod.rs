//! A gate as a resource in an orchestrator's graph.

mod model;
mod operations;

pub use self::{
    model::{GateAttributes, GateReading, GateResult},
    operations::{GateDiff, GateRead, GateReconcile, GateResource},
};
