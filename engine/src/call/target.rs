//! From the arguments of a call to an expectation.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::Arguments;
use crate::{
    Error, ErrorCode, Expectation, GateOptions, Override, Plan, Readiness, Result, Rule, WorkloadCheck, json,
};

/// What is added to a target.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct TargetOptions {
    /// The namespace of whatever names none. A plan's or an expectation's own comes first.
    namespace: Option<String>,
    /// The uid that the cluster's `kube-system` namespace must have.
    cluster_uid: Option<String>,
    /// More objects that must be ready, and what else must be true of them.
    checks: Vec<WorkloadCheck>,
    /// Exceptions for single resources.
    overrides: Vec<Override>,
    /// Checks that the host runs once everything else is ready.
    smoke_checks: Vec<String>,
}

pub(super) struct Target {
    pub(super) expectation: Expectation,
    readiness: Readiness,
}

impl Target {
    pub(super) fn take(arguments: &mut Arguments<'_>) -> Result<Self> {
        let named = arguments.document("target").map(|target| Self::read(&target)).transpose()?;
        let mut target = named.unwrap_or_else(|| Expectation::default().into());
        if let Some(manifest) = arguments.document("manifest") {
            target.expectation.merge(Expectation::from_manifest(&manifest)?)?;
        }
        let TargetOptions { namespace, cluster_uid, checks, overrides, smoke_checks } =
            arguments.options()?;
        let namespace = namespace.filter(|_| target.expectation.namespace.is_none());
        let added = Expectation {
            namespace,
            cluster_uid,
            workloads: checks,
            overrides,
            smoke_checks,
            rules: rules(arguments)?,
            ..Expectation::default()
        };
        target.expectation.merge(added)?;
        Ok(target)
    }

    /// `kind/name`, a list of those, a plan or an expectation.
    fn read(bytes: &[u8]) -> Result<Self> {
        let document = json::document(bytes).map_err(|error| match error.code {
            ErrorCode::InvalidInput => Error { code: ErrorCode::InvalidExpectation, ..error },
            _ => error,
        })?;
        let expectation = match (&document, document.get("kind").and_then(Value::as_str)) {
            (Value::String(name), _) => Expectation::from_names([name])?,
            (Value::Array(_), _) => Expectation::from_names(json::read_strictly::<Vec<String>>(
                document,
                ErrorCode::InvalidExpectation,
            )?)?,
            (_, Some("Plan")) => {
                let plan = Plan::parse(bytes)?;
                return Ok(Self { expectation: Expectation::from_plan(&plan), readiness: plan.readiness });
            }
            (_, Some(_)) => {
                return Err(Error::new(
                    ErrorCode::InvalidExpectation,
                    "a target is `kind/name`, a list of those, a plan or an expectation",
                )
                .help("compile a spec with `plan` first, and pass a manifest as `manifest`"));
            }
            _ => json::read_strictly(document, ErrorCode::InvalidExpectation)?,
        };
        Ok(expectation.into())
    }

    /// The options that were passed, over those of a plan.
    pub(super) fn gate_options(&self, arguments: &mut Arguments<'_>) -> Result<GateOptions> {
        Ok(arguments.options::<GateOptions>()?.or_readiness(&self.readiness))
    }
}

impl From<Expectation> for Target {
    fn from(expectation: Expectation) -> Self {
        Self { expectation, readiness: Readiness::default() }
    }
}

pub(super) fn rules(arguments: &mut Arguments<'_>) -> Result<Vec<Rule>> {
    arguments
        .document("rules")
        .filter(|rules| **rules != *b"[]")
        .map_or(Ok(Vec::new()), |rules| Rule::parse_all(&rules))
}
