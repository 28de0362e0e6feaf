//! Guests written in WebAssembly text, and a host that records what reaches it.

use std::{
    ops::ControlFlow,
    sync::{Arc, LazyLock, Mutex},
    time::Duration,
};

use rollproof_sandbox::{Callbacks, Denial, Error, Plugin, Policy, Reply, Request};
use serde_json::{Value, json};
use wit_component::{ComponentEncoder, StringEncoding};

/// A guest that runs `body` in `call` and `run`, unless the operation's name is empty, and then gives `{}`.
/// Each step of a session gives the arguments that it was started with, and runs `body` if it has replies.
pub(crate) fn component(declarations: &str, body: &str) -> Vec<u8> {
    let text = include_str!("guest.wat").replace(";; DECLARATIONS", declarations).replace(";; BODY", body);
    let mut module = wat::parse_str(text).unwrap();
    let mut resolve = wit_parser::Resolve::default();
    let package = resolve.push_str("plugin.wit", include_str!("../../wit/plugin.wit")).unwrap();
    let world = resolve.select_world(&[package], None).unwrap();
    wit_component::embed_component_metadata(&mut module, &resolve, world, StringEncoding::UTF8).unwrap();
    ComponentEncoder::default().validate(true).module(&module).unwrap().encode().unwrap()
}

pub(crate) fn guest(body: &str) -> Plugin {
    Plugin::new(&component("", body)).unwrap()
}

/// Has its arguments performed, and reports each reply as progress.
pub(crate) static ASKER: LazyLock<Plugin> = LazyLock::new(|| guest("(call $ask)"));

#[derive(Debug, Default)]
pub(crate) struct Record {
    pub(crate) performed: Vec<Request>,
    pub(crate) refused: Vec<Denial>,
    /// The head and body of each reply that reached the guest.
    pub(crate) seen: Vec<(Value, Option<String>)>,
    pub(crate) now: u64,
}

/// Answers every request with `body`, on a clock that only sleeping moves.
#[derive(Clone, Default)]
pub(crate) struct Host {
    pub(crate) body: String,
    pub(crate) cancels: bool,
    pub(crate) record: Arc<Mutex<Record>>,
}

impl Host {
    pub(crate) fn run(&self, plugin: &Plugin, arguments: &str, policy: &Policy) -> Result<String, Error> {
        plugin.run("wait", arguments, &[], policy, self.clone())
    }

    pub(crate) fn take(&self) -> Record {
        std::mem::take(&mut self.record.lock().unwrap())
    }

    fn flow(&self) -> ControlFlow<()> {
        if self.cancels { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl Callbacks for Host {
    fn perform(&mut self, requests: &[Request]) -> Vec<Reply> {
        self.record.lock().unwrap().performed.extend_from_slice(requests);
        requests.iter().map(|request| Reply::http(request.id, 200, &self.body)).collect()
    }

    fn now(&mut self) -> u64 {
        self.record.lock().unwrap().now
    }

    fn sleep(&mut self, duration: Duration) -> ControlFlow<()> {
        self.record.lock().unwrap().now += u64::try_from(duration.as_millis()).unwrap();
        self.flow()
    }

    fn progress(&mut self, head: &str, body: Option<&str>) -> ControlFlow<()> {
        self.record.lock().unwrap().seen.push((serde_json::from_str(head).unwrap(), body.map(Into::into)));
        self.flow()
    }

    fn refused(&mut self, denial: &Denial) {
        self.record.lock().unwrap().refused.push(denial.clone());
    }
}

pub(crate) fn get(path: &str) -> Value {
    json!({"id": 1, "kind": "kubernetes.get", "path": path, "timeoutMs": 5000})
}

pub(crate) fn with(mut request: Value, key: &str, value: impl Into<Value>) -> Value {
    request[key] = value.into();
    request
}
