//! What rules see: an observation, indexed.
//!
//! Rules ask for the objects that they need. Requests for unread objects are recorded, and a poll fetches those
//! and judges again. So which objects a verdict needs is written once, in the rule that uses them.

mod events;
mod owners;
mod selectors;

use std::{
    cell::{OnceCell, RefCell},
    collections::{BTreeMap, BTreeSet},
    hash::{BuildHasher, Hash},
};

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{
    ALL_GROUPS, ApiKind, Body, CustomWorkload, Definition, Kind, Object, Read, Resolution, Scope, Spelling,
    Store, Tag, Text, kinds,
};

type Triple<'a> = (&'a str, &'a str, &'a str);
type Index<'a> = FxHashMap<Triple<'a>, Vec<&'a Object>>;

pub(crate) struct Cluster<'a> {
    store: &'a Store,
    /// Indexes into the store, hashed by `full_name`. It stores no keys, so it fits in the processor's cache.
    by_name: HashTable<usize>,
    /// The objects without duplicates. Of two with the same name, the later one is kept.
    current: Vec<&'a Object>,
    /// By the namespace, kind and name of the object that owns them, or that they are about.
    dependants: OnceCell<Index<'a>>,
    /// By the kind and name of their custom owner. Each is indexed both with and without its namespace.
    children: OnceCell<Index<'a>>,
    /// The namespaces and vendors for which `ask_for_owners` has run.
    searched_for_owners: RefCell<BTreeSet<(Text, Text)>>,
    /// By namespace, and the key and value of a label of their pod template.
    by_pod_label: OnceCell<Index<'a>>,
    /// The pods that have ended, by namespace.
    ended_pods: OnceCell<FxHashMap<&'a str, Vec<&'a Object>>>,
    /// Pods, by namespace and the hash of a label.
    pods_by_label: OnceCell<FxHashMap<(&'a str, u64), Vec<&'a Object>>>,
    custom_workloads: OnceCell<Vec<(&'a Object, CustomWorkload)>>,
    /// The custom kinds that there are objects of.
    seen_kinds: OnceCell<Vec<ApiKind>>,
    /// CustomResourceDefinitions, by the group and kind that they define.
    definitions: OnceCell<FxHashMap<(&'a str, &'a str), Vec<&'a Object>>>,
    unread: Option<RefCell<Unread>>,
    /// The workloads and pods that were judged ready since `take_ready`.
    ready: RefCell<Vec<&'a Object>>,
}

/// How much a verdict depends on a read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Need {
    /// It is most likely unrelated, so its failure must neither fail nor stall a poll.
    Optional,
    /// It adds detail to the verdict, but is not required.
    Supporting,
    Subject,
}

/// The reads that rules asked for, and that have not been made yet.
#[derive(Debug, Default)]
pub(crate) struct Unread {
    pub(crate) reads: BTreeMap<Read, Need>,
    /// The group versions to discover.
    pub(crate) group_versions: BTreeMap<Text, Need>,
    /// The Helm releases whose earlier records to list, by namespace and name.
    pub(crate) histories: BTreeSet<(String, String)>,
    /// The definitions to compare with a chart's.
    pub(crate) chart_crds: BTreeSet<Text>,
}

#[cfg_attr(small_wasm, optimize(speed))]
fn index<'a, K: Hash + Eq>(entries: impl Iterator<Item = (K, &'a Object)>) -> FxHashMap<K, Vec<&'a Object>> {
    let mut index = FxHashMap::<K, Vec<_>>::default();
    for (key, object) in entries {
        index.entry(key).or_default().push(object);
    }
    index
}

#[cfg_attr(small_wasm, optimize(speed))]
fn full_name(object: &Object) -> (&str, &str, &str, &str) {
    (object.group(), &object.kind, object.namespace(), object.name())
}

/// The kinds and names of the objects that `object` belongs to, uses or reports on.
fn subjects(object: &Object) -> impl Iterator<Item = (&str, &str)> {
    let about = match &object.body {
        Body::Event(event) => {
            Some((event.involved_object.kind.as_str(), event.involved_object.name.as_str()))
        }
        Body::EndpointSlice(_) => {
            object.meta.labels.get(Tag::ServiceName).map(|name| (kinds::SERVICE.name, name))
        }
        _ => None,
    };
    let owners = object.meta.owner_references.iter().map(|owner| (owner.kind.as_str(), owner.name.as_str()));
    let claims = object.pod().into_iter().flat_map(|pod| pod.claims()).map(|name| (kinds::CLAIM.name, name));
    let devices = object.pod().into_iter().flat_map(|pod| &pod.spec.resource_claims);
    let devices = devices.map(|claim| (kinds::RESOURCE_CLAIM.name, claim.resource_claim_name.as_str()));
    owners.filter(move |owner| Some(*owner) != about).chain(about).chain(claims).chain(devices)
}

impl<'a> Cluster<'a> {
    #[cfg_attr(small_wasm, optimize(speed))]
    pub(crate) fn new(store: &'a Store) -> Self {
        let name_at = |at: &usize| store.objects.get(*at).map(full_name);
        let hash = |at: &usize| FxBuildHasher.hash_one(name_at(at));
        let mut by_name = HashTable::with_capacity(store.objects.len());
        let mut current = Vec::with_capacity(store.objects.len());
        for (at, object) in store.objects.iter().enumerate().rev() {
            let entry = by_name.entry(hash(&at), |other| name_at(other) == name_at(&at), hash);
            if *entry.or_insert(at).get() == at || object.name().is_empty() {
                current.push(object);
            }
        }
        Self {
            store,
            by_name,
            current,
            dependants: OnceCell::new(),
            children: OnceCell::new(),
            searched_for_owners: RefCell::default(),
            by_pod_label: OnceCell::new(),
            ended_pods: OnceCell::new(),
            pods_by_label: OnceCell::new(),
            custom_workloads: OnceCell::new(),
            seen_kinds: OnceCell::new(),
            definitions: OnceCell::new(),
            unread: None,
            ready: RefCell::default(),
        }
    }

    /// A cluster that records which unread objects the rules ask for.
    pub(crate) fn noting_unread(store: &'a Store) -> Self {
        Self { unread: Some(RefCell::default()), ..Self::new(store) }
    }

    pub(crate) fn take_unread(&self) -> Unread {
        self.unread.as_ref().map(RefCell::take).unwrap_or_default()
    }

    /// Records that a verdict depends on this object being ready, so that a wait can check its pods.
    pub(crate) fn note_ready(&self, object: &Object) {
        if self.is_live() && matches!(object.body, Body::Workload(_) | Body::Pod(_)) {
            let (group, kind, namespace, name) = full_name(object);
            self.ready.borrow_mut().extend(self.peek(group, kind, namespace, name));
        }
    }

    pub(crate) fn take_ready(&self) -> Vec<&'a Object> {
        self.ready.take()
    }

    pub(crate) fn objects(&self) -> impl Iterator<Item = &'a Object> {
        self.current.iter().copied()
    }

    /// Asks for some objects of a built-in kind. False if they have not been read.
    pub(crate) fn ask(&self, kind: &Kind, namespace: &str, scope: impl Fn() -> Scope) -> bool {
        let read = self.store.has_read(kind.group(), kind.name, namespace, &scope);
        if let (false, Some(unread)) = (read, &self.unread) {
            unread.borrow_mut().reads.entry(Read::of(kind, namespace, scope())).or_insert(Need::Supporting);
        }
        read
    }

    /// Like `ask`, but true while the read is pending, so that a rule can delay asking for its fallback.
    pub(crate) fn is_pending(&self, kind: &Kind, namespace: &str, scope: impl Fn() -> Scope) -> bool {
        !self.ask(kind, namespace, scope) && self.is_live() && !self.store.was_refused(kind, namespace)
    }

    /// Asks for the earlier records of a Helm release. False if nothing more can be fetched.
    pub(crate) fn ask_for_history(&self, namespace: &str, release: &str) -> bool {
        let Some(unread) = &self.unread else { return false };
        unread.borrow_mut().histories.insert((namespace.into(), release.into()));
        true
    }

    /// Whether it is known what was read. False for a plain file, where an absent kind proves nothing.
    pub(crate) fn states_its_reads(&self) -> bool {
        self.store.reads_are_stated
    }

    /// Gets an object if it has already been read, without asking for it.
    #[cfg_attr(small_wasm, optimize(speed))]
    pub(crate) fn peek(&self, group: &str, kind: &str, namespace: &str, name: &str) -> Option<&'a Object> {
        let (objects, wanted) = (&self.store.objects, Some((group, kind, namespace, name)));
        let is_wanted = |at: &usize| objects.get(*at).map(full_name) == wanted;
        objects.get(*self.by_name.find(FxBuildHasher.hash_one(wanted), is_wanted)?)
    }

    /// Asks for one object: `None` if it has not been read, and `Some(None)` if there is none.
    pub(crate) fn get(&self, kind: &Kind, namespace: &str, name: &str) -> Option<Option<&'a Object>> {
        let found = self.peek(kind.group(), kind.name, namespace, name);
        (found.is_some() || self.ask(kind, namespace, || Scope::Name(name.into()))).then_some(found)
    }

    /// Asks for the contents of an object of which only the metadata was read.
    pub(crate) fn whole(&self, object: &Object) -> Option<&'a Object> {
        let is_whole = |other: &&Object| full_name(other) == full_name(object) && !other.is_metadata_only();
        let found = self.store.objects.iter().rfind(is_whole);
        if let (None, Some(unread)) = (found, &self.unread) {
            let read = Read {
                api_version: object.api_version.clone(),
                kind: object.kind.clone(),
                namespace: object.namespace().into(),
                scope: Scope::Whole(object.name().into()),
            };
            unread.borrow_mut().reads.insert(read, Need::Supporting);
        }
        found
    }

    /// Asks for an object that a proof is about. It answers as `get` does.
    pub(crate) fn subject(&self, kind: &ApiKind, namespace: &str, name: &str) -> Option<Option<&'a Object>> {
        let found = self.peek(kind.group(), &kind.kind, namespace, name);
        let scope = || Scope::Name(name.into());
        if found.is_some() || self.store.has_read(kind.group(), &kind.kind, namespace, scope) {
            return Some(found);
        }
        let Some(unread) = &self.unread else {
            // If a file does not say what was read, an expected object that it lacks counts as missing.
            return (!self.store.reads_are_stated).then_some(None);
        };
        let (api_version, kind) = (kind.api_version.clone(), kind.kind.clone());
        let read = Read { api_version, kind, namespace: namespace.into(), scope: scope() };
        unread.borrow_mut().reads.insert(read, Need::Subject);
        None
    }

    /// Asks for all objects of a kind, among which is one that a proof is about. `None` if they have not been read.
    pub(crate) fn subjects(
        &self,
        kind: &ApiKind,
        namespace: &str,
    ) -> Option<impl Iterator<Item = &'a Object>> {
        let is_read = self.store.has_read(kind.group(), &kind.kind, namespace, || Scope::All);
        if let (false, Some(unread)) = (is_read, &self.unread) {
            let (api_version, kind) = (kind.api_version.clone(), kind.kind.clone());
            let read = Read { api_version, kind, namespace: namespace.into(), scope: Scope::All };
            unread.borrow_mut().reads.insert(read, Need::Subject);
        }
        let is_listed = move |it: &&Object| {
            it.kind == kind.kind && it.namespace() == namespace && it.group() == kind.group()
        };
        (is_read || !self.store.reads_are_stated).then(|| self.objects().filter(is_listed))
    }

    /// Whether this is a poll of a live cluster, which can still fetch what is asked for.
    pub(crate) fn is_live(&self) -> bool {
        self.unread.is_some()
    }

    /// Resolves a kind's name, and asks for discovery if that is needed.
    pub(crate) fn resolve(&self, spelling: Spelling<'_>) -> Resolution {
        self.resolve_for(spelling, Need::Subject)
    }

    fn resolve_for(&self, spelling: Spelling<'_>, need: Need) -> Resolution {
        if let Some(kind) = spelling.builtin() {
            return Resolution::Found(ApiKind::of_builtin(kind, spelling.api_version));
        }
        let catalog = &self.store.catalog;
        if let Some(resolution) = Resolution::among(&catalog.kinds, spelling) {
            return resolution;
        }
        let group_version = spelling.api_version.unwrap_or(ALL_GROUPS);
        if catalog.searched.contains(group_version) {
            return catalog.failure_for(spelling).cloned().map_or(Resolution::NotServed, Resolution::Failed);
        }
        if let Some(unread) = &self.unread {
            let mut unread = unread.borrow_mut();
            let greatest = unread.group_versions.entry(group_version.into()).or_insert(need);
            *greatest = need.max(*greatest);
            return Resolution::Undiscovered;
        }
        let seen = self.seen_kinds.get_or_init(|| {
            let kinds = self.objects().filter_map(ApiKind::shown_by);
            let distinct: BTreeMap<_, _> =
                kinds.map(|it| ((it.api_version.clone(), it.kind.clone(), !it.namespaced), it)).collect();
            distinct.into_values().collect()
        });
        Resolution::among(seen, spelling).unwrap_or(Resolution::Undiscovered)
    }

    /// The plural of a custom kind that discovery has found, which with its group names its definition.
    pub(crate) fn plural_of(&self, group: &str, kind: &str) -> Option<&'a str> {
        let mut kinds = self.store.catalog.kinds.iter();
        kinds.find(|own| own.kind == kind && own.group() == group).map(|own| own.plural.as_str())
    }

    /// Asks for a definition that a chart ships. False if it has not been read.
    pub(crate) fn ask_for_chart_crd(&self, name: &str) -> bool {
        let (group, kind) = (kinds::DEFINITION.group(), kinds::DEFINITION.name);
        let is_read = self.peek(group, kind, "", name).is_some()
            || self.store.has_read(group, kind, "", || Scope::Name(name.into()));
        if let (false, Some(unread)) = (is_read, &self.unread) {
            unread.borrow_mut().chart_crds.insert(name.into());
        }
        is_read
    }

    /// Asks for the CRD of a custom kind, unless it has already been read.
    pub(crate) fn definition(&self, group: &str, kind: &str) -> Option<&'a Definition> {
        let view =
            |object: &'a Object| if let Body::Definition(view) = &object.body { Some(&**view) } else { None };
        if let Some(plural) = self.plural_of(group, kind) {
            return self.get(&kinds::DEFINITION, "", &format!("{plural}.{group}"))?.and_then(view);
        }
        let at_hand = self.definitions.get_or_init(|| {
            index(self.objects().filter_map(|object| {
                view(object).map(|it| ((it.spec.group.as_str(), it.spec.names.kind.as_str()), object))
            }))
        });
        view(at_hand.get(&(group, kind))?.first()?)
    }

    #[cfg_attr(small_wasm, optimize(speed))]
    fn dependants<'k>(&'k self, of: Triple<'k>) -> impl Iterator<Item = &'a Object> {
        let dependants = self.dependants.get_or_init(|| {
            index(self.objects().flat_map(|object| {
                subjects(object).map(move |(kind, name)| ((object.namespace(), kind, name), object))
            }))
        });
        let dependants: &FxHashMap<Triple<'k>, Vec<&'a Object>> = dependants;
        dependants.get(&of).into_iter().flatten().copied()
    }
}
