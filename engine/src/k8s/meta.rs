//! What every kind has: metadata, generations and conditions.

use serde::{Serialize, Serializer};

use super::{METADATA_ONLY, Message, Text, kinds, last_writes::LastWrites};
use crate::input::json::{Fault, Fields, Fill, Reader, views};

views! {
    pub(crate) struct Meta {
        pub(crate) name: Text,
        pub(crate) namespace: Text,
        pub(crate) uid: Text,
        #[serde(skip)]
        pub(crate) resource_version: Text = "resourceVersion",
        pub(crate) generation: Option<Generation>,
        pub(crate) creation_timestamp: Text = "creationTimestamp",
        pub(crate) deletion_timestamp: Option<Text> = "deletionTimestamp",
        pub(crate) labels: Tags,
        pub(crate) annotations: Tags,
        pub(crate) owner_references: Vec<Reference> = "ownerReferences",
        pub(crate) finalizers: Vec<Text>,
        #[serde(skip)]
        pub(crate) last_writes: LastWrites = "managedFields",
        /// In a snapshot: why the original could not be read.
        #[serde(skip)]
        pub(super) rollproof_unreadable: Option<String> = "rollproofUnreadable",
        /// Python's `to_dict()` renames keys to snake_case, so a view would silently read their fields as absent.
        #[serde(skip)]
        snake_case: SnakeCase = "resource_version" | "creation_timestamp" | "deletion_timestamp",
    }
}

#[derive(Debug, Clone, Default)]
struct SnakeCase;

impl Fill for SnakeCase {
    fn fill(&mut self, _: &mut Reader<'_>) -> Result<(), Fault> {
        Err(Fault::shape("is a snake_case key, as `to_dict()` writes them"))
    }
}

/// What every object has, beside the view of the rest of it.
struct Parts<'a> {
    /// Already known at this point, and read only to detect a duplicate key.
    api_version: Text,
    kind: Text,
    meta: &'a mut Meta,
    body: &'a mut dyn Fields,
}

impl Fields for Parts<'_> {
    #[cfg_attr(small_wasm, optimize(speed))]
    fn field(&mut self, key: &str) -> Option<(u32, &mut dyn Fill)> {
        match key {
            "apiVersion" => Some((u64::BITS - 3, &mut self.api_version)),
            "kind" => Some((u64::BITS - 2, &mut self.kind)),
            "metadata" => Some((u64::BITS - 1, self.meta)),
            _ => self.body.field(key),
        }
    }
}

/// The view of an object of which only the metadata is read.
#[derive(Default)]
pub(super) struct NoBody;

impl Fields for NoBody {
    fn field(&mut self, _: &str) -> Option<(u32, &mut dyn Fill)> {
        None
    }
}

impl Meta {
    /// Reads an object of `kind`: its metadata into this, and the rest into `body`.
    pub(super) fn fill_with(
        &mut self,
        kind: &str,
        body: &mut dyn Fields,
        reader: &mut Reader<'_>,
    ) -> Result<(), Fault> {
        let mut parts = Parts { api_version: Text::default(), kind: Text::default(), meta: self, body };
        reader.fill_fields(&mut parts)?;
        let stated = parts.kind.as_str();
        let agrees = [kind, "", METADATA_ONLY].contains(&stated)
            || kinds::of_model(stated).is_some_and(|model| model.name == kind);
        if agrees {
            Ok(())
        } else {
            Err(Fault::shape("has another `kind` than its list or its address gives it"))
        }
    }

    /// As much as can be told of an object whose view could not be read.
    pub(super) fn salvage(object: Reader<'_>) -> Self {
        views! {
            struct Whole {
                metadata: Meta,
            }

            struct Named {
                metadata: Names,
            }

            struct Names {
                name: Text,
                namespace: Text,
            }
        }
        if let Ok(whole) = { object }.read::<Whole>() {
            return whole.metadata;
        }
        let Names { name, namespace } = { object }.read::<Named>().unwrap_or_default().metadata;
        Self { name, namespace, ..Self::default() }
    }
}

views! {
    /// One object pointing at another: an owner, an event's subject or an endpoint's pod.
    pub(crate) struct Reference {
        pub(crate) api_version: Text = "apiVersion",
        pub(crate) kind: Text,
        pub(crate) name: Text,
        pub(crate) uid: Text,
    }
}

impl Reference {
    /// Its kind, if that is one of Kubernetes' own. The references in a snapshot of 0.1.0 name no group.
    pub(crate) fn builtin(&self) -> Option<&'static kinds::Kind> {
        match self.api_version.as_str() {
            "" => kinds::spelt(&self.kind, None),
            api_version => kinds::builtin(super::group_of(api_version), &self.kind),
        }
    }

    /// False when it points at an earlier object that had the same name.
    #[cfg_attr(small_wasm, optimize(speed))]
    pub(crate) fn has_uid_of(&self, meta: &Meta) -> bool {
        self.uid.is_empty() || meta.uid.is_empty() || self.uid == meta.uid
    }
}

/// The API's own rule for any object's name: that it can be one segment of a path.
pub(crate) fn is_name(name: &str) -> bool {
    !matches!(name, "" | "." | "..")
        && name.len() <= 253
        && !name.contains(['/', '%'])
        && !name.contains(char::is_control)
}

/// A generation, which some controllers write as a string.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Generation(pub(crate) i64);

impl Fill for Generation {
    fn fill(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
        if reader.peek() != Some(b'"') {
            return self.0.fill(reader);
        }
        self.0 = reader.read::<Text>()?.parse().map_err(|_| Fault::shape("should be a whole number"))?;
        Ok(())
    }
}

/// Whether a field is there. Its contents may hold anything and are never read, so a snapshot has just `true`.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Present(bool);

impl Present {
    pub(crate) fn is_set(self) -> bool {
        self.0
    }
}

impl Fill for Present {
    fn fill(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
        reader.peek();
        let start = *reader;
        reader.skip()?;
        self.0 = reader.since(start) != r#""""#;
        Ok(())
    }
}

impl Serialize for Present {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.then_some(true).serialize(serializer)
    }
}

macro_rules! tags {
    ($($tag:ident = $key:literal,)*) => {
        /// The labels and annotations that rollproof uses. All others are dropped unread.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
        pub(crate) enum Tag {
            $(#[serde(rename = $key)] $tag,)*
        }

        impl Tag {
            #[cfg_attr(small_wasm, optimize(speed))]
            pub(crate) fn named(key: &str) -> Option<Self> {
                match key {
                    $($key => Some(Self::$tag),)*
                    _ => None,
                }
            }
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
    StorageClass = "volume.beta.kubernetes.io/storage-class",
    AutoscalerConditions = "autoscaling.alpha.kubernetes.io/conditions",
    DefaultContainer = "kubectl.kubernetes.io/default-container",
    QueueName = "kueue.x-k8s.io/queue-name",
    ImageTriggers = "image.openshift.io/triggers",
    Hook = "helm.sh/hook",
    HelmRelease = "meta.helm.sh/release-name",
    Owner = "owner",
    Name = "name",
    Status = "status",
    Version = "version",
    Installation = "rollproof/installation",
    Plan = "rollproof/plan",
    Release = "rollproof/release",
    Execution = "rollproof/execution",
    Secrets = "rollproof/secrets",
    UsedNamespace = "namespaces.rollproof/",
    Need = "needs.rollproof/",
    JobsSucceeded = "rollproof/jobs-succeeded",
    RolloutIdentity = "rollproof/rollout-identity",
    Skip = "rollproof/skip",
    Timeout = "rollproof/timeout",
    AllowSuspended = "rollproof/allow-suspended",
    IgnoreImages = "rollproof/ignore-images",
}

impl Tag {
    pub(crate) const USED_NAMESPACE: &str = "namespaces.rollproof/";
    pub(crate) const NEED: &str = "needs.rollproof/";
    /// The families of labels, by how their keys start. Each label is kept as `REST=VALUE`.
    const FAMILIES: [(Self, &str); 2] =
        [(Self::UsedNamespace, Self::USED_NAMESPACE), (Self::Need, Self::NEED)];
}

/// The known labels, or annotations, of one object.
#[derive(Debug, Clone, Default)]
pub(crate) struct Tags(Vec<(Tag, Text)>);

impl Tags {
    pub(crate) fn get(&self, tag: Tag) -> Option<&str> {
        self.0.iter().find(|(own, _)| *own == tag).map(|(_, value)| value.as_str())
    }

    /// The rest of the key, and the value, of each label of a family.
    pub(crate) fn family(&self, family: Tag) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().filter(move |(tag, _)| *tag == family).filter_map(|(_, it)| it.split_once('='))
    }

    pub(crate) fn remove(&mut self, tag: Tag) -> Option<Text> {
        self.0.iter().position(|(own, _)| *own == tag).map(|index| self.0.remove(index).1)
    }
}

impl Serialize for Tags {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let single = self.0.iter().filter(|(tag, _)| Tag::FAMILIES.iter().all(|(family, _)| family != tag));
        serializer.collect_map(single.map(|(tag, value)| (tag, value)))
    }
}

impl Fill for Tags {
    #[cfg_attr(small_wasm, optimize(speed))]
    fn fill(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
        reader.entries(|key, reader| match Tag::named(key) {
            Some(tag) => self.0.push_mut((tag, Text::default())).1.fill(reader),
            None => {
                let of_family = |(family, start): &(Tag, &str)| Some((*family, key.strip_prefix(start)?));
                let Some((family, rest)) = Tag::FAMILIES.iter().find_map(of_family) else {
                    return reader.skip();
                };
                self.0.push((family, format!("{rest}={}", reader.read::<Text>()?).into()));
                Ok(())
            }
        })
    }
}

views! {
    pub(crate) struct Condition {
        pub(crate) name: Text = "type",
        pub(crate) status: Text,
        pub(crate) reason: Text,
        pub(crate) message: Message,
        pub(crate) last_transition_time: Text = "lastTransitionTime",
        pub(crate) observed_generation: Option<Generation> = "observedGeneration",
    }
}

/// Conditions, looked up by type: their order means nothing.
#[derive(Debug, Clone, Default, Serialize)]
pub(crate) struct Conditions(pub(crate) Vec<Condition>);

impl Fill for Conditions {
    fn fill(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
        // A pod has five conditions, and most other kinds have fewer.
        self.0.reserve_exact(5);
        self.0.fill(reader)
    }
}

impl Conditions {
    #[cfg_attr(small_wasm, optimize(speed))]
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
