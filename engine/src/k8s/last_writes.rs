//! Two times of an object's `managedFields`, which are on the API server's clock.

use super::Text;
use crate::input::json::{Fault, Fill, Reader, views};

/// `None` for an object without `managedFields`.
#[derive(Debug, Clone, Default)]
pub(crate) struct LastWrites(pub(crate) Option<Box<Times>>);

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
    #[cfg_attr(small_wasm, optimize(speed))]
    fn fill(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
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
            let times = self.0.get_or_insert_default();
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
