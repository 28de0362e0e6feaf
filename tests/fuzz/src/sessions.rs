//! Operations that are answered line by line.

use rollproof::{
    Reply,
    ffi::{self, Session},
};
use serde_json::{Value, json};

use crate::refused_or;

pub(crate) const START: u64 = 1_800_000_000_000;

/// A line each: an operation, its arguments, and the replies to its requests.
pub(crate) fn replies(input: &[u8]) {
    run(input);
}

pub(crate) fn run(input: &[u8]) -> Option<Value> {
    let mut lines = input.split(|byte| *byte == b'\n');
    let [operation, arguments] = [(); 2].map(|()| String::from_utf8_lossy(lines.next().unwrap_or_default()));
    drive(refused_or(Session::start(&operation, &arguments, &[]))?, lines, |_| ())
}

/// As `replies`, after a line with the checkpoint to resume from.
pub(crate) fn checkpoints(input: &[u8]) {
    let mut lines = input.split(|byte| *byte == b'\n');
    let [checkpoint, operation, arguments] =
        [(); 3].map(|()| String::from_utf8_lossy(lines.next().unwrap_or_default()));
    let Ok(mut arguments) = serde_json::from_str::<serde_json::Map<_, _>>(&arguments) else { return };
    let mut resume = |checkpoint: &str| {
        arguments.insert("checkpoint".into(), checkpoint.into());
        Session::start(&operation, &json!(arguments).to_string(), &[])
    };
    if let Some(session) = refused_or(resume(&checkpoint)) {
        drive(session, lines, |saved| drop(resume(saved).expect("a checkpoint reads back")));
    }
}

/// Answers each request with the next line, which is a status and a body, or a reply's JSON without its id.
/// The line `cancel` cancels the operation instead.
pub(crate) fn drive<'a>(
    mut session: Session,
    mut lines: impl Iterator<Item = &'a [u8]>,
    mut save: impl FnMut(&str),
) -> Option<Value> {
    let (mut replies, mut now) = (Vec::new(), START);
    for _ in 0..40 {
        let step = refused_or(session.step(std::mem::take(&mut replies), now))?;
        if let Some(result) = step.result {
            return Some(json!(result));
        }
        for (request, line) in step.requests.iter().zip(&mut lines) {
            if line == b"cancel" {
                session.cancel();
            }
            replies.extend(reply(request.id(), line));
        }
        if replies.is_empty() {
            session.checkpoint().iter().for_each(|checkpoint| save(checkpoint));
            now = step.wake_at.expect("a step that is not the last says when to wake");
        }
    }
    None
}

/// The reply that a line stands for.
pub(crate) fn reply(id: u64, line: &[u8]) -> Option<Reply> {
    if let Some(fields) = line.strip_prefix(b"{") {
        return refused_or(ffi::reply(&format!(r#"{{"id":{id},{}"#, String::from_utf8_lossy(fields)), None));
    }
    let (status, body) = line.split_at_checked(3)?;
    Some(Reply::http(id, str::from_utf8(status).ok()?.parse().ok()?, body))
}
