//! Every label of a pod template, or the terms of a selector.

use serde::{Serialize, Serializer};

use super::Text;
use crate::json::{Fault, Fill, Reader};

/// Sorted by key. There are few of them, and a map's smallest node would take ten times the room.
#[derive(Debug, Clone, Default)]
pub(crate) struct Labels(Vec<(Text, Text)>);

impl Labels {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    pub(crate) fn include(&self, selector: &Self) -> bool {
        selector.0.iter().all(|term| self.0.binary_search(term).is_ok())
    }
}

impl Fill for Labels {
    fn fill(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
        reader.entries(|key, reader| self.0.push_mut((key.into(), Text::default())).1.fill(reader))?;
        self.0.sort_unstable();
        if self.0.array_windows().any(|[(a, _), (b, _)]| a == b) {
            return Err(Fault::shape("has a label twice"));
        }
        Ok(())
    }
}

impl Serialize for Labels {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
