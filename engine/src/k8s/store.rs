//! The objects of one observation, and a record of what was read to get them.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Catalog, Kind, Object, Text};

/// Selects which objects of a kind to read in a namespace.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Scope {
    All,
    Name(Text),
    /// One object with its contents, even if it is of a kind of which only metadata is read.
    Whole(Text),
    /// A label selector, as the API takes it.
    Labels(String),
    /// A field selector, as the API takes it.
    Fields(String),
}

/// One query to the cluster, which a rule has asked for or which has already been answered.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Read {
    pub(crate) api_version: Text,
    pub(crate) kind: Text,
    /// Empty for a cluster-scoped kind, or to read all namespaces.
    pub(crate) namespace: Text,
    pub(crate) scope: Scope,
}

impl Read {
    pub(crate) fn of(kind: &Kind, namespace: &str, scope: Scope) -> Self {
        Self {
            api_version: kind.api_version.into(),
            kind: kind.name.into(),
            namespace: namespace.into(),
            scope,
        }
    }

    pub(crate) fn group(&self) -> &str {
        let group = super::group_of(&self.api_version);
        super::kinds::builtin(group, &self.kind).map_or(group, |kind| kind.group())
    }
}

/// One thing that was read to make an observation, so that "none" can be told from "not read".
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Listed {
    /// The kind's group and version.
    api_version: String,
    /// The kind.
    kind: String,
    /// The namespace. Without it, every namespace was read.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    namespace: String,
    /// Only the object of this name was read.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    /// Only the objects with these labels were read.
    #[serde(skip_serializing_if = "Option::is_none")]
    label_selector: Option<String>,
    /// Only the objects with these fields were read.
    #[serde(skip_serializing_if = "Option::is_none")]
    field_selector: Option<String>,
}

impl From<Listed> for Read {
    fn from(listed: Listed) -> Self {
        let name = listed.name.map(|name| Scope::Name(name.into()));
        let scope =
            name.or(listed.label_selector.map(Scope::Labels)).or(listed.field_selector.map(Scope::Fields));
        let Listed { api_version, kind, namespace, .. } = listed;
        Self {
            api_version: api_version.into(),
            kind: kind.into(),
            namespace: namespace.into(),
            scope: scope.unwrap_or(Scope::All),
        }
    }
}

impl From<Read> for Listed {
    fn from(Read { api_version, kind, namespace, scope }: Read) -> Self {
        let all = Self {
            api_version: api_version.into(),
            kind: kind.into(),
            namespace: namespace.into(),
            ..Self::default()
        };
        match scope {
            Scope::All => all,
            Scope::Name(name) | Scope::Whole(name) => Self { name: Some(name.into()), ..all },
            Scope::Labels(selector) => Self { label_selector: Some(selector), ..all },
            Scope::Fields(selector) => Self { field_selector: Some(selector), ..all },
        }
    }
}

/// What is known of a cluster. "There are none" is an answered read with no objects.
#[derive(Debug, Default)]
pub(crate) struct Store {
    /// In the order read. Of two with the same name, the later one counts.
    pub(crate) objects: Vec<Object>,
    pub(crate) catalog: Catalog,
    /// By group, kind and namespace.
    answered: FxHashMap<(Text, Text, Text), Answered>,
    /// The kinds that a poll was refused, or that are not served, by group, kind and namespace.
    refused: BTreeSet<(Text, Text, Text)>,
    /// Whether the input says what was read. If not, that is inferred from the objects in it.
    pub(crate) reads_are_stated: bool,
}

/// What was read of one kind in one namespace.
#[derive(Debug, Default)]
struct Answered {
    api_version: Text,
    /// Whether `Scope::All` was read. It is not in `parts`, since most kinds have no other scope.
    all: bool,
    parts: BTreeSet<Scope>,
}

impl Store {
    pub(crate) fn record(&mut self, read: Read) {
        let key = (read.group().into(), read.kind, read.namespace);
        let answered = self
            .answered
            .entry(key)
            .or_insert_with(|| Answered { api_version: read.api_version, ..Answered::default() });
        match read.scope {
            Scope::All => answered.all = true,
            part => drop(answered.parts.insert(part)),
        }
    }

    /// Leaves only what discovery found, so that every object is asked for again.
    pub(crate) fn forget_objects(&mut self) {
        self.objects.clear();
        self.answered.clear();
    }

    pub(crate) fn record_refusal(&mut self, read: &Read) {
        self.refused.insert((read.group().into(), read.kind.clone(), read.namespace.clone()));
    }

    pub(super) fn was_refused(&self, kind: &Kind, namespace: &str) -> bool {
        self.refused.contains(&(kind.group().into(), kind.name.into(), namespace.into()))
    }

    /// Counts each kind as read in every namespace that has an object of it.
    #[cfg_attr(small_wasm, optimize(speed))]
    pub(super) fn guess_reads_unless_stated(&mut self) {
        if self.reads_are_stated {
            return;
        }
        #[cfg_attr(small_wasm, optimize(speed))]
        fn place(object: &Object) -> (&str, &str, &str) {
            (object.namespace(), &object.kind, object.group())
        }
        for object in self.objects.chunk_by(|a, b| place(a) == place(b)).filter_map(<[_]>::first) {
            let key = (object.group().into(), object.kind.clone(), object.meta.namespace.clone());
            let first = || Answered { api_version: object.api_version.clone(), ..Answered::default() };
            self.answered.entry(key).or_insert_with(first).all = true;
        }
    }

    /// Whether everything in `scope` was read. The scope is worked out only if it matters.
    pub(crate) fn has_read(
        &self,
        group: &str,
        kind: &str,
        namespace: &str,
        scope: impl Fn() -> Scope,
    ) -> bool {
        [namespace, ""].into_iter().any(|namespace| {
            let answered = self.answered.get(&(group.into(), kind.into(), namespace.into()));
            answered.is_some_and(|it| it.all || it.parts.contains(&scope()))
        })
    }

    pub(crate) fn has_read_anything(&self) -> bool {
        !self.answered.is_empty()
    }

    pub(crate) fn reads(&self) -> BTreeSet<Read> {
        let mut reads = BTreeSet::new();
        for ((_, kind, namespace), Answered { api_version, all, parts }) in &self.answered {
            reads.extend(all.then_some(Scope::All).into_iter().chain(parts.iter().cloned()).map(|scope| {
                Read {
                    api_version: api_version.clone(),
                    kind: kind.clone(),
                    namespace: namespace.clone(),
                    scope,
                }
            }));
        }
        reads
    }
}
