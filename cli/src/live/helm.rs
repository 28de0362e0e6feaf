//! Running Helm.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    io::{self, Write},
    path::PathBuf,
    pin::pin,
    process::Stdio,
    thread,
    time::Duration,
};

use futures_util::future::join;
use rollproof::{Error, ErrorClass, ErrorCode, Reply};
use tokio::{
    io::{AsyncRead, AsyncReadExt},
    process::{Child, Command},
    time::timeout,
};

use super::{
    access::HelmAccess,
    process::{exit_code, prepare_to_terminate, terminate},
};

/// Helm's error comes last, so the end is what is kept.
const MOST_STDERR: usize = 1 << 20;
/// Past the engine's limit on a manifest, so that it refuses one that was cut.
const MOST_STDOUT: usize = 129 << 20;
/// A process that Helm leaves behind may hold its pipes open for ever.
const DRAIN: Duration = Duration::from_millis(200);

pub(super) struct Helm {
    program: PathBuf,
    access: HelmAccess,
    /// The process of each request that has not ended.
    running: RefCell<BTreeMap<u64, u32>>,
    /// The engine is told only the class of an error. This keeps the details.
    spawn_error: RefCell<Option<String>>,
}

impl Helm {
    pub(super) fn new(program: PathBuf, access: HelmAccess) -> Self {
        Self { program, access, running: RefCell::default(), spawn_error: RefCell::default() }
    }

    /// Starts Helm at once, so that it can be interrupted even if the future has not been polled.
    pub(super) fn start(
        &self,
        id: u64,
        args: &[String],
        stdin: &str,
        wants_stdout: bool,
    ) -> impl Future<Output = Reply> + use<'_> {
        let child = self.spawn(args, stdin, wants_stdout);
        let process = child.as_ref().ok().and_then(Child::id);
        self.running.borrow_mut().extend(process.map(|process| (id, process)));
        async move {
            match child {
                Ok(child) => self.wait(id, child).await.unwrap_or(Reply::error(id, ErrorClass::Host)),
                Err(error) => {
                    let is_absent = error.kind() == io::ErrorKind::NotFound;
                    self.spawn_error.replace(Some(if is_absent {
                        "it was not found".into()
                    } else {
                        error.to_string()
                    }));
                    Reply::error(id, ErrorClass::Unsupported)
                }
            }
        }
    }

    pub(super) fn interrupt(&self, id: u64) {
        self.running.borrow().get(&id).copied().into_iter().for_each(terminate);
    }

    fn spawn(&self, args: &[String], stdin: &str, wants_stdout: bool) -> io::Result<Child> {
        // Helm takes empty input for no values, and refuses half a JSON document. So the first byte is in the
        // pipe before Helm starts, and if we are killed now, it does not upgrade to the chart's defaults.
        let (reader, mut writer) = io::pipe()?;
        let mut values = stdin.as_bytes().to_vec();
        let rest = values.split_off(values.len().min(1));
        writer.write_all(&values)?;

        let mut helm = Command::new(&self.program);
        self.access.configure(helm.args(args));
        prepare_to_terminate(&mut helm);
        let stdout = if wants_stdout { Stdio::piped() } else { Stdio::null() };
        let child = helm.stdin(reader).stdout(stdout).stderr(Stdio::piped()).spawn()?;
        thread::spawn(move || writer.write_all(&rest));
        Ok(child)
    }

    async fn wait(&self, id: u64, mut child: Child) -> io::Result<Reply> {
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        let status = {
            let out = read_end(child.stdout.take(), &mut stdout, MOST_STDOUT);
            let mut reading = pin!(join(out, read_end(child.stderr.take(), &mut stderr, MOST_STDERR)));
            let (status, is_read) = tokio::select! {
                status = child.wait() => (status, false),
                _ = &mut reading => (child.wait().await, true),
            };
            self.running.borrow_mut().remove(&id);
            if !is_read {
                let _ = timeout(DRAIN, reading).await;
            }
            status?
        };
        Ok(Reply::exited(id, exit_code(status), stdout, stderr))
    }

    /// The engine's error for a Helm that did not start, in the command line's terms.
    pub(super) fn explain(&self, error: &Error) -> Option<Error> {
        let why = self.spawn_error.borrow().clone().filter(|_| error.path.as_deref() == Some("helm"))?;
        let error =
            Error::new(ErrorCode::InvalidInput, format!("cannot run `{}`: {why}", self.program.display()));
        Some(error.help("install Helm 3 or 4 on the PATH, or name it with `--helm PROGRAM`"))
    }
}

/// Reads a pipe to its end, and keeps at least the last `most` bytes.
async fn read_end(pipe: Option<impl AsyncRead + Unpin>, kept: &mut Vec<u8>, most: usize) {
    let Some(mut pipe) = pipe else { return };
    while pipe.read_buf(kept).await.is_ok_and(|count| count > 0) {
        if kept.len() > 2 * most {
            kept.drain(..kept.len() - most);
        }
    }
}
