//! Tells a deploy tool whether what it planned is really running, and if not, why.
//!
//! The engine does no IO and reads no clock: callers hand it bytes and the time.

#![forbid(unsafe_code)]
#![warn(missing_docs)]
// The WebAssembly modules are optimised for size, except for the few functions in which judging spends its time.
#![cfg_attr(small_wasm, feature(optimize_attribute))]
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
mod apply;
mod diff;
mod drift;
#[doc(hidden)]
pub mod ffi;
mod health;
mod helm;
mod init;
mod input;
mod k8s;
mod model;
mod plan;
mod proof;
mod reader;
#[expect(missing_docs, reason = "most of what it makes public is only for `terminal`")]
mod report;
mod resources;
mod runtime;
mod snapshot;
mod spec;
mod wait;

pub use appconfig::{AppConfigInputs, AppConfigOptions};
pub use apply::{Apply, ApplyOptions, DiffReader, DryRun};
pub use diff::{
    Action, ActionKind, AppConfigChange, BlockReason, Blocked, Change, Diff, DiffOptions, FieldDiff,
    ObjectDiff, Preview, PreviewFinding, ReleaseDiff, ValueChange, ValueDiff, diff, diff_plans, diff_saved,
};
pub use health::{CoveredKinds, Health, HealthOptions, RuleCatalog, health, rules};
pub use helm::{ChartCrd, Installed, ManifestObject, RecordedChart, Release, Releases, ReleasesOptions};
pub use init::{
    InitCommand, InitInputs, InitNeeds, InitOptions, InitOutput, InitResult, Profile, WithheldValue, init,
    init_needs,
};
#[doc(hidden)]
pub use input::text::decode as decode_text;
pub use model::{
    ActionFailure, AppConfigAttributes, Applied, AppliedAction, AppliedKind, ApplyMethod, Cause, Check,
    ContainerRun, DeploymentOutcome, Drift, Duration, Error, ErrorCode, FieldChange, FieldDrift, Issue,
    IssueCode, NotStarted, Outcome, ProbeKind, ProbeResult, Problem, Proof, Resource, ResourceDrift, Result,
    State, TimelineEntry, Verdict,
};
#[doc(hidden)]
pub use model::{escape_unprintable, is_unprintable};
pub use plan::{
    CommandOutput, FileContent, HelmCommand, Plan, PlanFile, PlanInput, PlanInputKind, PlanOptions,
    PlannedRelease, SecretContents, SecretSource, SecretSourcesOptions, plan, plan_inputs, plan_inputs_for,
    secret_sources,
};
pub use proof::{EvaluateOptions, Expectation, ExpectedRelease, drift, evaluate};
pub use reader::{DriftReader, GateOptions, HelmDriver, ReleaseReader, SnapshotReader, Status};
pub use report::{ReportFormat, ReportOptions, Reportable, report, report_saved};
pub use resources::{
    AppConfigDelete, AppConfigDiff, AppConfigRead, AppConfigReading, AppConfigReconcile, AppConfigResult,
    Deletion, GateAttributes, GateDiff, GateRead, GateReading, GateReconcile, GateResource, GateResult,
    ResourceAction, ResourceDiff,
};
pub use runtime::{ErrorClass, Machine, Progress, Reply, Request, Sensitive, Step};
pub use snapshot::{Snapshot, snapshot};
pub use spec::{
    Allow, AppConfigDeployment, CrdMode, Override, Readiness, Rule, SecretValue, SecretValuesFile, StampMode,
    WorkloadCheck, environments, schema, schema_hash,
};
pub use wait::Wait;

/// The parts of a report that the command line draws by itself. They are not part of the Rust API, and may change.
#[doc(hidden)]
pub mod terminal {
    pub use crate::report::{
        Page, actions, changes, clock, init, page, progress, waiting, without_ci_commands,
    };
}
