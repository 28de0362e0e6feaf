//! The engine's `ffi` module, for wasm-bindgen. `src/engine.ts` describes the interface, which the addon shares.

use js_sys::Uint8Array;
use rollproof::{
    Error, Reply,
    ffi::{self, Documents, ToJson},
};
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

/// The standard library has the same allocator, but there it is optimised for size and takes twice the time.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

/// An error is thrown as a plain object, or as its JSON.
type Thrown<T> = Result<T, JsValue>;

#[wasm_bindgen]
pub fn call(operation: &str, options: &str, names: Vec<String>, contents: Vec<Uint8Array>) -> Thrown<String> {
    json(&with_documents(&names, &contents, |documents| ffi::call(operation, options, documents))?)
}

#[wasm_bindgen]
pub struct Session {
    session: ffi::Session,
    replies: Vec<Reply>,
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new(
        operation: &str,
        options: &str,
        names: Vec<String>,
        contents: Vec<Uint8Array>,
    ) -> Thrown<Self> {
        with_documents(&names, &contents, |documents| ffi::Session::start(operation, options, documents))
            .map(|session| Self { session, replies: Vec::new() })
    }

    pub fn reply(&mut self, reply: &str, body: Option<Vec<u8>>) -> Thrown<()> {
        self.replies.push(ffi::reply(reply, body).map_err(thrown)?);
        Ok(())
    }

    pub fn step(&mut self, now: f64) -> Thrown<JsValue> {
        let step = self.session.step(std::mem::take(&mut self.replies), now as u64).map_err(thrown)?;
        if step.result.is_some() {
            json(&step).map(JsValue::from)
        } else {
            object(&ffi::without_result(step))
        }
    }

    pub fn cancel(&mut self) -> bool {
        self.session.cancel()
    }

    pub fn checkpoint(&self) -> Option<String> {
        self.session.checkpoint()
    }

    pub fn latest(&self) -> Thrown<String> {
        json(&self.session.latest())
    }
}

fn with_documents<T>(
    names: &[String],
    contents: &[Uint8Array],
    work: impl FnOnce(Documents<'_>) -> rollproof::Result<T>,
) -> Thrown<T> {
    let copies: Vec<_> = contents.iter().map(Uint8Array::to_vec).collect();
    let documents: Vec<_> = names.iter().map(String::as_str).zip(copies.iter().map(Vec::as_slice)).collect();
    work(&documents).map_err(thrown)
}

/// Results cross as JSON, which keeps a key named `__proto__`, and needs no second serialiser for each type.
fn json(result: &impl ToJson) -> Thrown<String> {
    result.to_json().map_err(thrown)
}

/// What is small and frequent is quicker to build as an object, and has no keys of a user's.
fn object(value: &impl Serialize) -> Thrown<JsValue> {
    Ok(value.serialize(&Serializer::json_compatible())?)
}

fn thrown(error: Error) -> JsValue {
    match ffi::only_text(&error) {
        Some(text) => object(&text).unwrap_or_else(|fault| fault),
        None => error.to_json().unwrap_or_default().into(),
    }
}
