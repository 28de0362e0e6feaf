//! `CODE[=KIND/NAME]`: an issue that is to be only a warning.

use std::{borrow::Cow, fmt, str::FromStr};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Override;
use crate::{
    input::{json, text},
    model::{Error, ErrorCode, IssueCode, Result, quote},
};

/// What was read and differs from the plan. Health is still judged when one of these is allowed.
const ALLOWABLE: [IssueCode; 10] = [
    IssueCode::Drift,
    IssueCode::StaleConfig,
    IssueCode::CrdOutdated,
    IssueCode::Unexpected,
    IssueCode::ArtifactMismatch,
    IssueCode::ValuesMismatch,
    IssueCode::ChartMismatch,
    IssueCode::PlanMismatch,
    IssueCode::ExecutionMismatch,
    IssueCode::RolloutMismatch,
];

/// Makes a warning of the issues with one code, everywhere or for one resource: `drift`, `drift=deployment/web`.
#[derive(Debug, Clone, PartialEq)]
pub struct Allow {
    pub(crate) code: IssueCode,
    /// Only its kind, namespace and name are set.
    pub(crate) resource: Option<Override>,
}

impl FromStr for Allow {
    type Err = Error;

    fn from_str(written: &str) -> Result<Self> {
        let (code, resource) = match written.split_once('=') {
            Some((code, resource)) => (code, Some(resource)),
            None => (written, None),
        };
        Ok(Self { code: allowable(code)?, resource: resource.map(str::parse).transpose()? })
    }
}

/// The advice is in the message, since serde and argument parsers pass on nothing else.
fn allowable(word: &str) -> Result<IssueCode> {
    let names = ALLOWABLE.map(|code| code.to_string());
    let choices = format!("use one of: {}", names.join(", "));
    let message = match json::read_strictly(word.into(), ErrorCode::InvalidInput) {
        Ok(code) if ALLOWABLE.contains(&code) => return Ok(code),
        Ok(_) => format!(
            "{} cannot be allowed, since what was not seen to work would count as ready; skip the resource, or {choices}",
            quote(word)
        ),
        Err(_) => {
            let advice =
                text::nearest(word, names.iter().map(String::as_str)).map_or(choices, text::did_you_mean);
            format!("{} is not an issue code; {advice}", quote(word))
        }
    };
    Err(Error::input(message))
}

impl fmt::Display for Allow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.resource {
            Some(resource) => write!(f, "{}={}", self.code, resource.target()),
            None => self.code.fmt(f),
        }
    }
}

impl Serialize for Allow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Allow {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

impl JsonSchema for Allow {
    fn schema_name() -> Cow<'static, str> {
        "Allow".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "An issue code, alone or for one resource, such as `drift` or `drift=deployment/web`.",
            "type": "string",
            "pattern": format!("^({})(=([^/]+/){{1,2}}[^/]+)?$", ALLOWABLE.map(|code| code.to_string()).join("|")),
        })
    }
}
