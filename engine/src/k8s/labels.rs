//! Every label of a pod or its template, or the terms of a selector.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Serialize, Serializer};

use super::Text;
use crate::input::json::{Fault, Fill, Reader, views};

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

    pub(crate) fn retain(&mut self, is_kept: impl Fn(&str) -> bool) {
        self.0.retain(|(key, _)| is_kept(key));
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

views! {
    pub(crate) struct LabelSelector {
        pub(crate) match_labels: Labels = "matchLabels",
        match_expressions: Vec<Requirement> = "matchExpressions",
    }

    struct Requirement {
        key: Text,
        operator: Text,
        values: Vec<Text>,
    }
}

impl LabelSelector {
    pub(crate) fn keys(&self) -> impl Iterator<Item = &str> {
        let of_expressions = self.match_expressions.iter().map(|it| it.key.as_str());
        self.match_labels.iter().map(|(key, _)| key).chain(of_expressions)
    }

    pub(crate) fn matches(&self, labels: &Labels) -> bool {
        let is_met = |requirement: &Requirement| {
            let label = labels.0.iter().find(|(key, _)| *key == requirement.key);
            let is_listed = label.is_some_and(|(_, value)| requirement.values.contains(value));
            match requirement.operator.as_str() {
                "In" => is_listed,
                "NotIn" => !is_listed,
                "Exists" => label.is_some(),
                "DoesNotExist" => label.is_none(),
                _ => false,
            }
        };
        labels.include(&self.match_labels) && self.match_expressions.iter().all(is_met)
    }
}

/// A pod's labels, each as a hash. That is enough to match a selector, and takes a tenth of the room.
#[derive(Debug, Clone, Default)]
pub(crate) struct LabelHashes(pub(super) Vec<u64>);

impl LabelHashes {
    #[cfg_attr(small_wasm, optimize(speed))]
    pub(super) fn hash(label: (&str, &str)) -> u64 {
        let mut hasher = DefaultHasher::new();
        label.hash(&mut hasher);
        hasher.finish()
    }

    /// Reads those of the object at `reader`, and stops there.
    #[cfg_attr(small_wasm, optimize(speed))]
    pub(super) fn of_object(mut reader: Reader<'_>) -> Result<Self, Fault> {
        for wanted in ["metadata", "labels"] {
            let mut members = reader.open(b'{')?;
            loop {
                match reader.next_key(&mut members)? {
                    Some(key) if key == wanted => break,
                    Some(_) => reader.skip()?,
                    None => return Ok(Self::default()),
                }
            }
        }
        reader.read()
    }

    pub(super) fn include(&self, selector: &Labels) -> bool {
        selector.iter().all(|term| self.0.contains(&Self::hash(term)))
    }
}

impl Fill for LabelHashes {
    fn fill(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
        reader.entries(|key, reader| {
            self.0.push(Self::hash((key, &reader.read::<Text>()?)));
            Ok(())
        })
    }
}
