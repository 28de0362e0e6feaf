//! Hands the same value to JavaScript as JSON text, and through serde-wasm-bindgen. `../race.js` times both.

use rollproof::{
    Error, Machine, Progress, Request, Wait,
    ffi::{self, ToJson},
};
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

enum Value {
    Requests(Vec<Request>),
    Progress(Vec<Progress>),
    Error(Error),
}

#[wasm_bindgen]
pub struct Sample(Value);

#[wasm_bindgen]
impl Sample {
    /// The first requests of a wait for `expectation`.
    pub fn requests(expectation: &str) -> Result<Self, JsError> {
        let mut wait = Wait::new(rollproof::Expectation::parse(expectation.as_bytes())?, Default::default())?;
        Ok(Self(Value::Requests(wait.step(Vec::new(), 0)?.requests)))
    }

    pub fn progress(json: &str) -> Result<Self, JsError> {
        Ok(Self(Value::Progress(serde_json::from_str(json)?)))
    }

    /// The error for a reply that has no id.
    pub fn error() -> Option<Self> {
        ffi::reply("{}", None).err().map(|error| Self(Value::Error(error)))
    }

    pub fn text(&self) -> Result<String, JsError> {
        Ok(match &self.0 {
            Value::Requests(it) => it.to_json(),
            Value::Progress(it) => it.to_json(),
            Value::Error(it) => it.to_json(),
        }?)
    }

    pub fn value(&self) -> Result<JsValue, JsError> {
        let serializer = &Serializer::json_compatible();
        Ok(match &self.0 {
            Value::Requests(it) => it.serialize(serializer),
            Value::Progress(it) => it.serialize(serializer),
            Value::Error(it) => it.serialize(serializer),
        }?)
    }
}
