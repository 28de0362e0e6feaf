//! Runs one session over standard input and output, so that a test in any language can be its host.
//!
//! Its arguments are the operation and its JSON. Each line in is a list of replies, and each line out
//! is `{step, checkpoint}` or `{error}`. The clock moves only when a step asks for nothing.

use std::{error::Error, io};

use rollproof::call::{self, Session};
use serde_json::json;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, operation, arguments, now] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: session_lines OPERATION ARGUMENTS UNIX_MILLISECONDS".into());
    };
    let (mut session, mut now) = (Session::start(operation, arguments, &[])?, now.parse()?);
    for replies in io::stdin().lines() {
        match session.step(call::replies(&replies?)?, now) {
            Ok(step) => {
                now = step.wake_at.filter(|_| step.requests.is_empty()).unwrap_or(now);
                println!("{}", json!({"step": step, "checkpoint": session.checkpoint()}));
            }
            Err(error) => println!("{}", json!({"error": error})),
        }
    }
    Ok(())
}
