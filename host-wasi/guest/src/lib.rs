//! The engine, exported as the WIT world in `../wit`.

mod sessions;

use ::rollproof::{
    Error, Reply,
    ffi::{self, Documents, Session, ToJson},
};

use self::bindings::{
    exports::rollproof::plugin::engine::{Document, Guest},
    rollproof::plugin::host,
};

mod bindings {
    wit_bindgen::generate!({ path: "../wit", world: "plugin" });
}

// Only the WebAssembly linker accepts the names of these exports.
#[cfg(target_arch = "wasm32")]
bindings::export!(Plugin with_types_in bindings);

/// The standard library has the same allocator, but there it is optimised for size and takes twice the time.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

/// The `engine` interface.
pub struct Plugin;

impl Guest for Plugin {
    fn call(operation: String, arguments: String, documents: Vec<Document>) -> Result<String, String> {
        with_bytes(documents, |documents| ffi::call(&operation, &arguments, documents)).map(json)
    }

    fn run(operation: String, arguments: String, documents: Vec<Document>) -> Result<String, String> {
        let session = with_bytes(documents, |documents| Session::start(&operation, &arguments, documents))?;
        drive(session).map_err(json)
    }

    fn start(operation: String, arguments: String, documents: Vec<Document>) -> Result<u32, String> {
        with_bytes(documents, |documents| Session::start(&operation, &arguments, documents))
            .map(sessions::open)
    }

    fn step(session: u32, replies: Vec<host::Reply>, now: u64) -> Result<String, String> {
        sessions::with(session, |session| session.step(read(replies)?, now))?.map(json).map_err(json)
    }

    fn cancel(session: u32) -> Result<bool, String> {
        sessions::with(session, Session::cancel)
    }

    fn checkpoint(session: u32) -> Result<Option<String>, String> {
        sessions::with(session, |session| session.checkpoint())
    }

    fn latest(session: u32) -> Result<Option<String>, String> {
        sessions::with(session, |session| session.latest().map(json))
    }

    fn close(session: u32) {
        sessions::close(session);
    }
}

fn drive(mut session: Session) -> Result<String, Error> {
    let mut replies = Vec::new();
    loop {
        let step = session.step(std::mem::take(&mut replies), host::now())?;
        let sleeps = step.result.is_none() && step.requests.is_empty();
        if sleeps || !step.progress.is_empty() {
            host::progress(&json(step.progress), session.checkpoint().as_deref());
        }
        match (step.result, step.wake_at) {
            (Some(result), _) => return Ok(json(result)),
            (_, Some(time)) if sleeps => host::sleep(time.saturating_sub(host::now())),
            _ => replies = read(host::perform(&json(step.requests)))?,
        }
    }
}

fn with_bytes<T>(
    documents: Vec<Document>,
    work: impl FnOnce(Documents<'_>) -> Result<T, Error>,
) -> Result<T, String> {
    let bytes: Vec<_> = documents.iter().map(|it| (it.name.as_str(), it.text.as_bytes())).collect();
    work(&bytes).map_err(json)
}

fn read(replies: Vec<host::Reply>) -> Result<Vec<Reply>, Error> {
    replies.into_iter().map(|reply| ffi::reply(&reply.head, reply.body.map(String::into_bytes))).collect()
}

fn json(value: impl ToJson) -> String {
    value.to_json().expect("the engine's types have only strings for keys")
}
