//! The JSON-shaped entry point behind every binding. It is not part of the Rust API, and may change.
//!
//! An operation takes a JSON map of arguments. Some arguments are documents: a spec, a plan, cluster JSON.
//! A document may be inline in that map, as text or as a value, or be passed beside it as bytes, which saves
//! escaping and copying a large one. A plan's files are passed beside it as `files/<path>`.

mod arguments;
mod calls;
mod init;
mod output;
mod reply;
mod resources;
mod session;
mod table;
mod target;

use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::Serialize;

pub use self::{
    output::{ToJson, only_text, without_result},
    reply::reply,
    session::Session,
    table::signatures,
};
pub use crate::plan::{Found, Walk, walk};
use crate::{
    Error,
    model::{ErrorCode, Result},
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
    SecretSources(Vec<crate::SecretSource>), Secrets(crate::SecretContents),
    PlanInputs(Vec<crate::PlanInput>), Walk(Walk), Plan(crate::Plan), PlanFiles(Vec<crate::PlanFile>),
    HelmCommand(crate::HelmCommand), Diff(crate::Diff), Schema(calls::SpecSchema), Health(crate::Health),
    Rules(crate::RuleCatalog), Releases(crate::Releases), Expectation(crate::Expectation),
    Proof(crate::Proof), Drift(crate::Drift), Report(String), Applied(crate::Applied),
    InitResult(crate::InitResult), InitNeeds(crate::InitNeeds),
    Snapshot(crate::Snapshot), GateReading(crate::GateReading),
    GateResult(crate::GateResult), AppConfigReading(crate::AppConfigReading),
    AppConfigResult(crate::AppConfigResult), ResourceDiff(crate::ResourceDiff), Deletion(crate::Deletion),
    Flag(bool),
}

/// Runs an operation that needs no cluster.
pub fn call(operation: &str, arguments: &str, documents: Documents<'_>) -> Result<Output> {
    guarded(|| table::call(operation, arguments::Arguments::new(arguments, documents)?))
}

/// The engine is written not to panic. Should a dependency do so, it must not unwind into the host.
fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(Error::new(ErrorCode::Internal, "rollproof has hit a fault of its own")))
}
