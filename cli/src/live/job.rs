//! A job object, which is how Windows kills a process together with its descendants.

use std::{
    os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle},
    ptr::null,
};

use tokio::process::Child;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, TerminateJobObject,
};

/// Its processes are killed when it is dropped.
pub(super) struct Job(OwnedHandle);

impl Job {
    /// What the child starts from now on joins the job too. `None` if the child has already ended.
    pub(super) fn around(child: &Child) -> Option<Self> {
        // SAFETY: both arguments may be null, and nothing else owns the new handle.
        let job =
            Self(unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) }.try_into().ok()?);
        // SAFETY: both handles are open.
        (unsafe { AssignProcessToJobObject(job.0.as_raw_handle(), child.raw_handle()?) } != 0).then_some(job)
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
    }
}
