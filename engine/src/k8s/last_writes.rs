//! Two times of an object's `managedFields`, which are on the API server's clock.

use super::Text;
use crate::input::json::{Fault, Fill, Reader, views};

#[derive(Debug, Clone, Default)]
pub(crate) struct LastWrites {
    /// `None` for an object without `managedFields`.
    pub(crate) times: Option<Box<Times>>,
    /// Only a proof of a release looks at them, and skipping is much quicker than reading.
    pub(super) are_skipped: bool,
}

/// Each is empty if there was no such write.
#[derive(Debug, Clone, Default)]
pub(crate) struct Times {
    /// By Helm, or by a tool that embeds it and is named after it.
    pub(crate) helm: Text,
    pub(crate) status: Text,
}

views! {
    struct Manager {
        manager: Text,
        subresource: Text,
        time: Text,
    }
}

impl Fill for LastWrites {
    fn fill(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
        if self.are_skipped {
            return reader.skip();
        }
        let start = *reader;
        let managers: Vec<Manager> = match reader.read() {
            // No verdict on health needs these, so another shape must not make the object unreadable.
            Err(fault) if fault.is_shape() => {
                *reader = start;
                return reader.skip();
            }
            result => result?,
        };
        for Manager { manager, subresource, time } in managers {
            let times = self.times.get_or_insert_default();
            // The API server writes times in one format, so their order as text is their order in time.
            if subresource == "status" && time > times.status {
                times.status = time;
            } else if manager.contains("helm") && time > times.helm {
                times.helm = time;
            }
        }
        Ok(())
    }
}
