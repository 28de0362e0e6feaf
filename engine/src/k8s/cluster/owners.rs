//! Following owner references, down and up.

use super::{Cluster, Index, Need, full_name, index};
use crate::k8s::{
    Kind, Object, Read, Resolution, Scope, Spelling, group_of, is_name, kinds, meta::Reference,
};

/// `strimzi.io` for `kafka.strimzi.io`.
fn vendor(group: &str) -> &str {
    let start = group.rmatch_indices('.').nth(1).map_or(0, |(dot, _)| dot + 1);
    group.get(start..).unwrap_or(group)
}

impl<'a> Cluster<'a> {
    /// The objects of `kind` read so far that `owner` owns, sorted by name.
    #[cfg_attr(small_wasm, optimize(speed))]
    pub(crate) fn owned(&self, kind: &'static Kind, owner: &Object) -> Vec<&'a Object> {
        let is_owned = |object: &&Object| {
            let mut owners = object.meta.owner_references.iter();
            object.is(kind) && owners.any(|it| it.name == owner.name() && it.has_uid_of(&owner.meta))
        };
        let mut owned: Vec<_> =
            self.dependants((owner.namespace(), &owner.kind, owner.name())).filter(is_owned).collect();
        owned.sort_unstable_by_key(|object| object.name());
        owned
    }

    /// The objects read so far that a custom resource owns. A cluster-scoped owner may own them in any namespace.
    pub(crate) fn children(&self, owner: &Object) -> Vec<&'a Object> {
        let children = self.children.get_or_init(|| {
            index(self.objects().flat_map(|object| {
                let owners = object.meta.owner_references.iter().filter(|owner| owner.builtin().is_none());
                let namespaces = [""].into_iter().chain(Some(object.namespace()).filter(|it| !it.is_empty()));
                owners.flat_map(move |it| {
                    namespaces.clone().map(move |own| ((own, &*it.kind, &*it.name), object))
                })
            }))
        });
        let children: &Index<'_> = children;
        let names_owner = |it: &Reference| {
            (&it.kind, it.name.as_str()) == (&owner.kind, owner.name())
                && (it.api_version.is_empty() || group_of(&it.api_version) == owner.group())
                && it.has_uid_of(&owner.meta)
        };
        let found = children.get(&(owner.namespace(), &owner.kind, owner.name())).into_iter().flatten();
        let found = found.filter(|child| child.meta.owner_references.iter().any(names_owner));
        found
            .filter_map(|child| self.peek(child.group(), &child.kind, child.namespace(), child.name()))
            .collect()
    }

    /// Asks for the ReplicaSets and custom resources that own the chosen objects, in one namespace or in all.
    pub(crate) fn ask_for_owners(&self, top: &Object, depth: usize, is_chosen: impl Fn(&Object) -> bool) {
        let (namespace, vendor) = (top.namespace(), vendor(top.group()));
        if !self.searched_for_owners.borrow_mut().insert((namespace.into(), vendor.into())) {
            return;
        }
        let is_there = |object: &&Object| namespace.is_empty() || object.namespace() == namespace;
        let mut level: Vec<_> = self.objects().filter(is_there).filter(|object| is_chosen(object)).collect();
        // One more level is for the ReplicaSet between a pod and its custom workload.
        for _ in 0..=depth {
            let references =
                level.iter().flat_map(|it| it.meta.owner_references.iter().map(|owner| (*it, owner)));
            level =
                references.filter_map(|(child, owner)| self.ask_for_owner(child, owner, vendor)).collect();
            level.sort_unstable_by_key(|object| full_name(object));
            level.dedup_by_key(|object| full_name(object));
        }
    }

    fn ask_for_owner(&self, child: &Object, owner: &Reference, top_vendor: &str) -> Option<&'a Object> {
        match owner.builtin() {
            Some(kind) if kind.name == kinds::REPLICA_SET.name => {
                self.ask(kind, child.namespace(), || Scope::All);
                return self.peek(kind.group(), kind.name, child.namespace(), &owner.name);
            }
            None if is_name(&owner.name) && owner.api_version.split('/').all(is_name) => {}
            _ => return None,
        }
        let Resolution::Found(kind) =
            self.resolve_for(Spelling::new(&owner.kind, Some(&owner.api_version)), Need::Optional)
        else {
            return None;
        };
        let namespace = if kind.namespaced { child.namespace() } else { "" };
        let found = self.peek(kind.group(), &kind.kind, namespace, &owner.name);
        let scope = || Scope::Name(owner.name.clone());
        if found.is_none() && !self.store.has_read(kind.group(), &kind.kind, namespace, scope) {
            let read = Read {
                api_version: kind.api_version,
                kind: kind.kind,
                namespace: namespace.into(),
                scope: scope(),
            };
            // An operator's own kinds most likely lead to it, so a poll that cannot read one proves nothing.
            let need = if vendor(read.group()) == top_vendor { Need::Supporting } else { Need::Optional };
            let mut unread = self.unread.as_ref()?.borrow_mut();
            let greatest = unread.reads.entry(read).or_insert(need);
            *greatest = need.max(*greatest);
        }
        found
    }
}
