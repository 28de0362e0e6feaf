//! The one JSON-shaped entry behind every binding. It is not part of the Rust API, and may change.
//!
//! An operation takes a JSON map of arguments. Some arguments are documents: a spec, a plan, cluster JSON.
//! A document may be inline in that map, as text or as a value, or be passed beside it as bytes, which saves
//! escaping and copying a large one. A plan's files are passed beside it as `files/<path>`.

mod arguments;
mod operations;
mod reply;
mod resources;
mod session;
mod signatures;
mod target;

use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::Serialize;

use self::arguments::Arguments;
pub use self::{
    reply::{replies, reply},
    session::Session,
    signatures::signatures,
};
use crate::{
    AppConfigReading, AppConfigResult, Deletion, Diff, Error, ErrorCode, Expectation, GateReading,
    GateResult, Health, HelmCommand, Plan, PlanFile, PlanInput, Proof, Releases, ResourceDiff, Result,
    RuleCatalog, Snapshot,
};

/// Documents by the name of their argument.
pub type Documents<'a> = &'a [(&'a str, &'a [u8])];

macro_rules! outputs {
    ($($variant:ident($type:ty),)*) => {
        /// The result of any operation, for a binding to serialize straight into its host's values.
        #[derive(Debug, Serialize)]
        #[serde(untagged)]
        #[expect(missing_docs, reason = "each variant is the type that it holds")]
        pub enum Output {
            $($variant(Box<$type>),)*
        }

        $(impl From<$type> for Output {
            fn from(result: $type) -> Self {
                Self::$variant(Box::new(result))
            }
        })*
    };
}

outputs! {
    PlanInputs(Vec<PlanInput>),
    Plan(Plan),
    PlanFiles(Vec<PlanFile>),
    HelmCommand(HelmCommand),
    Diff(Diff),
    Schema(operations::SpecSchema),
    Health(Health),
    Rules(RuleCatalog),
    Releases(Releases),
    Expectation(Expectation),
    Proof(Proof),
    Snapshot(Snapshot),
    GateReading(GateReading),
    GateResult(GateResult),
    AppConfigReading(AppConfigReading),
    AppConfigResult(AppConfigResult),
    ResourceDiff(ResourceDiff),
    Deletion(Deletion),
}

/// Runs an operation that needs no cluster.
pub fn call(operation: &str, arguments: &str, documents: Documents<'_>) -> Result<Output> {
    guarded(|| operations::run(operation, Arguments::new(arguments, documents)?))
}

/// The engine is written not to panic. Should a dependency do so, it must not unwind into the host.
fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(Error::new(ErrorCode::Internal, "rollproof has hit a fault of its own")))
}

fn no_such_operation(operation: &str) -> Error {
    Error::input(format!("there is no such operation as {}", crate::error::quote(operation)))
}
