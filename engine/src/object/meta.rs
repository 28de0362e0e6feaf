//! What every kind has: metadata, generations and conditions.

use std::{collections::BTreeMap, fmt};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, IgnoredAny, MapAccess, Visitor},
};

use super::{Message, Text};
use crate::json::Reader;

/// Every label of a pod template, or the terms of a selector.
pub(crate) type Labels = BTreeMap<Text, Text>;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Meta {
    pub(crate) name: Text,
    pub(crate) namespace: Text,
    pub(crate) uid: Text,
    #[serde(skip_serializing)]
    pub(crate) resource_version: Text,
    pub(crate) generation: Option<Generation>,
    pub(crate) creation_timestamp: Text,
    pub(crate) deletion_timestamp: Option<Text>,
    pub(crate) labels: Tags,
    pub(crate) annotations: Tags,
    pub(crate) owner_references: Vec<Reference>,
    pub(crate) finalizers: Vec<Text>,
    /// In a snapshot: why the original could not be read.
    #[serde(skip_serializing)]
    pub(super) rollproof_unreadable: Option<Box<str>>,
    /// Python's `to_dict()` renames every key, and a view would take what it cannot find for absent.
    #[serde(
        rename = "resource_version",
        alias = "creation_timestamp",
        alias = "deletion_timestamp",
        skip_serializing
    )]
    snake_case: Option<SnakeCase>,
}

#[derive(Debug, Clone)]
enum SnakeCase {}

impl<'de> Deserialize<'de> for SnakeCase {
    fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(de::Error::custom("is a snake_case key, as `to_dict()` writes them"))
    }
}

impl Meta {
    /// As much as can be told of an object whose view could not be read.
    pub(super) fn salvage(object: Reader<'_>) -> Self {
        #[derive(Deserialize)]
        struct Holder<T> {
            metadata: T,
        }
        #[derive(Default, Deserialize)]
        #[serde(default)]
        struct Names {
            name: Text,
            namespace: Text,
        }
        if let Ok(whole) = { object }.read::<Holder<Self>>() {
            return whole.metadata;
        }
        let Names { name, namespace } =
            { object }.read::<Holder<Names>>().map(|it| it.metadata).unwrap_or_default();
        Self { name, namespace, ..Self::default() }
    }
}

/// One object pointing at another: an owner, an event's subject or an endpoint's pod.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Reference {
    pub(crate) kind: Text,
    pub(crate) name: Text,
    pub(crate) uid: Text,
}

impl Reference {
    /// False when it points at an earlier object that had the same name.
    pub(crate) fn has_uid_of(&self, meta: &Meta) -> bool {
        self.uid.is_empty() || meta.uid.is_empty() || self.uid == meta.uid
    }
}

/// A generation, which some controllers write as a string.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Generation(pub(crate) i64);

impl<'de> Deserialize<'de> for Generation {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct NumberOrText;
        impl Visitor<'_> for NumberOrText {
            type Value = Generation;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a whole number")
            }

            fn visit_i64<E>(self, number: i64) -> Result<Generation, E> {
                Ok(Generation(number))
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Generation, E> {
                text.parse().map(Generation).map_err(|_| E::custom("should be a whole number"))
            }
        }
        deserializer.deserialize_any(NumberOrText)
    }
}

macro_rules! tags {
    ($($tag:ident = $key:literal,)*) => {
        /// The labels and annotations that mean something here. All others are dropped unread.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
        pub(crate) enum Tag {
            $(#[serde(rename = $key)] $tag,)*
            #[serde(other)]
            Other,
        }
    };
}

tags! {
    Revision = "deployment.kubernetes.io/revision",
    RevisionHash = "controller-revision-hash",
    DaemonSetGeneration = "deprecated.daemonset.template.generation",
    PodGeneration = "pod-template-generation",
    ServiceName = "kubernetes.io/service-name",
    SelectedNode = "volume.kubernetes.io/selected-node",
    AutoscalerConditions = "autoscaling.alpha.kubernetes.io/conditions",
    Hook = "helm.sh/hook",
    Owner = "owner",
    Name = "name",
    Status = "status",
    Version = "version",
    Installation = "rollproof/installation",
    Plan = "rollproof/plan",
    Release = "rollproof/release",
    Execution = "rollproof/execution",
    Secrets = "rollproof/secrets",
    RolloutIdentity = "rollproof/rollout-identity",
    Skip = "rollproof/skip",
    Timeout = "rollproof/timeout",
    AllowSuspended = "rollproof/allow-suspended",
    IgnoreImages = "rollproof/ignore-images",
}

impl Tag {
    pub(crate) fn named(key: &str) -> Self {
        Self::deserialize(de::value::StrDeserializer::<de::value::Error>::new(key)).unwrap_or(Self::Other)
    }
}

/// The known labels, or annotations, of one object.
#[derive(Debug, Clone, Default)]
pub(crate) struct Tags(Vec<(Tag, Text)>);

impl Tags {
    pub(crate) fn get(&self, tag: Tag) -> Option<&str> {
        self.0.iter().find(|(own, _)| *own == tag).map(|(_, value)| value.as_str())
    }

    pub(crate) fn remove(&mut self, tag: Tag) -> Option<Text> {
        self.0.iter().position(|(own, _)| *own == tag).map(|index| self.0.remove(index).1)
    }
}

impl Serialize for Tags {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(tag, value)| (tag, value)))
    }
}

impl<'de> Deserialize<'de> for Tags {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Known;
        impl<'de> Visitor<'de> for Known {
            type Value = Tags;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a map")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Tags, A::Error> {
                let mut known = Vec::new();
                while let Some(tag) = map.next_key()? {
                    match tag {
                        Tag::Other => drop(map.next_value::<IgnoredAny>()?),
                        _ => known.push((tag, map.next_value()?)),
                    }
                }
                Ok(Tags(known))
            }
        }
        deserializer.deserialize_map(Known)
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Condition {
    #[serde(rename = "type")]
    pub(crate) name: Text,
    pub(crate) status: Text,
    pub(crate) reason: Text,
    pub(crate) message: Message,
    pub(crate) last_transition_time: Text,
    pub(crate) observed_generation: Option<Generation>,
}

/// Conditions, looked up by type: their order means nothing.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Conditions(pub(crate) Vec<Condition>);

impl Conditions {
    pub(crate) fn get(&self, name: &str) -> Option<&Condition> {
        self.0.iter().find(|condition| condition.name == name)
    }

    pub(crate) fn when_true(&self, name: &str) -> Option<&Condition> {
        self.get(name).filter(|condition| condition.status == "True")
    }

    pub(crate) fn when_false(&self, name: &str) -> Option<&Condition> {
        self.get(name).filter(|condition| condition.status == "False")
    }
}
