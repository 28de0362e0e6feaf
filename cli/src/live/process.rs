//! Signals and process groups: all that differs between Unix and Windows.

use std::{cell::Cell, future, io, process::ExitStatus};
#[cfg(unix)]
use std::{os::unix::process::parent_id, sync::OnceLock, time::Duration};

use futures_util::future::OptionFuture;
#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process, kill_process_group};
#[cfg(unix)]
use tokio::signal::unix::{self, SignalKind};
#[cfg(windows)]
use tokio::signal::windows;
use tokio::{
    process::{Child, Command},
    sync::Mutex,
};
#[cfg(windows)]
use windows_sys::Win32::System::{
    Console::{CTRL_BREAK_EVENT, GenerateConsoleCtrlEvent},
    Threading::CREATE_NEW_PROCESS_GROUP,
};

#[cfg(windows)]
use super::job::Job;
use crate::failure::Exit;

/// Ctrl-C, the signal with which a CI system cancels a job, and the one that a closed terminal sends.
pub(super) struct Signals {
    #[cfg(unix)]
    streams: Mutex<(unix::Signal, unix::Signal, Option<unix::Signal>)>,
    #[cfg(windows)]
    streams: Mutex<(windows::CtrlC, windows::CtrlBreak, Option<windows::CtrlClose>)>,
    has_come: Cell<bool>,
}

impl Signals {
    pub(super) fn listen() -> io::Result<Self> {
        #[cfg(unix)]
        let streams = {
            // SAFETY: ignoring a signal runs no code. It tells whether `nohup` has done so already.
            let is_nohup = unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) } == libc::SIG_IGN;
            let hangup = (!is_nohup).then(|| unix::signal(SignalKind::hangup())).transpose()?;
            (unix::signal(SignalKind::interrupt())?, unix::signal(SignalKind::terminate())?, hangup)
        };
        #[cfg(windows)]
        let streams = (windows::ctrl_c()?, windows::ctrl_break()?, Some(windows::ctrl_close()?));
        Ok(Self { streams: Mutex::new(streams), has_come: Cell::new(false) })
    }

    /// The result of `work`, or the exit status for a signal that comes first.
    pub(super) async fn interruptible<T>(&self, work: impl Future<Output = T>) -> Result<T, Exit> {
        let (interrupt, terminate, hangup) = &mut *self.streams.lock().await;
        let ended = tokio::select! {
            biased;
            _ = interrupt.recv() => Err(Exit::Interrupted),
            _ = terminate.recv() => Err(Exit::Terminated),
            Some(_) = OptionFuture::from(hangup.as_mut().map(|it| it.recv())) => {
                // Both the terminal and the shell send it, and that is no second request to stop.
                *hangup = None;
                Err(Exit::HungUp)
            }
            // Ctrl-C ends the parent too, and that is no second request either.
            () = parent_ended(), if !self.has_come.get() => Err(Exit::Terminated),
            result = work => Ok(result),
        };
        self.has_come.set(self.has_come.get() || ended.is_err());
        ended
    }
}

#[cfg(unix)]
static PARENT: OnceLock<u32> = OnceLock::new();

/// From now on the parent's end counts as SIGTERM. Helm dies of that signal without passing it on to its plugin.
pub(crate) fn stop_with_parent() {
    #[cfg(unix)]
    PARENT.get_or_init(parent_id);
}

async fn parent_ended() {
    #[cfg(unix)]
    if let Some(&parent) = PARENT.get() {
        while parent_id() == parent {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        return;
    }
    future::pending().await
}

/// A hangup would kill Helm with its release pending, whereas it winds up on the SIGTERM that we send instead.
#[cfg(unix)]
pub(super) fn prepare_to_terminate(command: &mut Command) {
    // SAFETY: `signal` may be called between fork and exec.
    unsafe {
        command.pre_exec(|| {
            libc::signal(libc::SIGHUP, libc::SIG_IGN);
            Ok(())
        });
    }
}

/// Ctrl-Break goes to a whole group, so Helm needs one of its own.
#[cfg(windows)]
pub(super) fn prepare_to_terminate(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

/// As a shell gives it.
pub(super) fn exit_code(status: ExitStatus) -> i32 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return 128 + signal;
    }
    status.code().unwrap_or(1)
}

/// Asks a child to stop.
#[cfg(unix)]
pub(super) fn terminate(id: u32) {
    let _ = Pid::from_raw(id.cast_signed()).map(|id| kill_process(id, Signal::TERM));
}

/// Windows has no SIGTERM. Go takes Ctrl-Break for an interrupt, on which Helm winds up in the same way.
#[cfg(windows)]
pub(super) fn terminate(id: u32) {
    // SAFETY: it takes no pointer.
    unsafe { GenerateConsoleCtrlEvent(CTRL_BREAK_EVENT, id) };
}

pub(super) fn shell(script: &str) -> Command {
    let mut command = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
    #[cfg(unix)]
    command.args(["-c", script]);
    // With `/S` it drops the outer quotes, and leaves the script's own alone.
    #[cfg(windows)]
    command.args(["/D", "/S", "/C"]).raw_arg(format!("\"{script}\""));
    command
}

/// A child that is killed when this is dropped, with all that it started.
pub(super) struct ProcessGroup {
    pub(super) leader: Child,
    #[cfg(unix)]
    id: Option<Pid>,
    #[cfg(windows)]
    _job: Option<Job>,
}

impl ProcessGroup {
    pub(super) fn spawn(mut command: Command) -> io::Result<Self> {
        #[cfg(unix)]
        command.process_group(0);
        let leader = command.kill_on_drop(true).spawn()?;
        Ok(Self {
            #[cfg(unix)]
            id: leader.id().and_then(|id| Pid::from_raw(id.cast_signed())),
            #[cfg(windows)]
            _job: Job::around(&leader),
            leader,
        })
    }
}

#[cfg(unix)]
impl Drop for ProcessGroup {
    fn drop(&mut self) {
        let _ = self.id.map(|id| kill_process_group(id, Signal::KILL));
    }
}
