//! In a build without the `cel` feature, no expression compiles.

use crate::{
    error::{Error, ErrorCode, Result},
    health::{Finding, custom::document::Document},
};

#[derive(Debug)]
pub(super) enum Expression {}

#[derive(Debug, Default)]
pub(super) struct Runtime;

pub(super) struct Variables;

impl Expression {
    pub(super) fn compile(_: &str) -> Result<Self> {
        let error = Error::new(ErrorCode::InvalidRule, "this build has no CEL support");
        Err(error.help("build rollproof with its `cel` feature"))
    }

    pub(super) fn evaluate(&self, _: &Variables) -> Result<bool, (&'static str, String)> {
        match *self {}
    }
}

impl Runtime {
    pub(super) fn variables(&self, _: &Document<'_>) -> Result<Variables, Box<Finding>> {
        Ok(Variables)
    }
}
