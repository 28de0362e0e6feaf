//! Turns what rules asked for into few requests.

use std::collections::BTreeMap;

use super::question::{Fetch, Purpose};
use crate::object::{Catalog, Need, Read, Scope, WholeKinds, kinds};

/// Up to this many reads of one kind stay apart, since a whole namespace may be far larger than they are.
fn most_apart(read: &Read) -> usize {
    match read.kind.as_str() {
        // These lists are the largest that a cluster has.
        "CustomResourceDefinition" => 16,
        "Node" => 4,
        _ => 2,
    }
}

pub(super) fn fetch(
    read: Read,
    need: Need,
    purpose: Purpose,
    catalog: &Catalog,
    whole: &WholeKinds,
) -> Fetch {
    let builtin = kinds::builtin(read.group(), &read.kind);
    let discovered = || catalog.find(&read.api_version, &read.kind).map(|kind| kind.plural.clone());
    Fetch {
        plural: builtin.map(|kind| kind.plural.into()).or_else(discovered).unwrap_or_default(),
        // This also keeps the data of Secrets from ever reaching the host.
        metadata_only: builtin.is_some_and(|kind| kind.is_bare()) && !whole.contains(&read.kind),
        read,
        need,
        purpose,
    }
}

pub(super) fn batch(wanted: BTreeMap<Read, Need>, catalog: &Catalog, whole: &WholeKinds) -> Vec<Fetch> {
    let mut by_list = BTreeMap::<_, Vec<_>>::new();
    for (read, need) in wanted {
        // A field selector is already one list for many subjects.
        let scope = if matches!(read.scope, Scope::Fields(_)) { read.scope.clone() } else { Scope::All };
        by_list.entry(Read { scope, ..read.clone() }).or_default().push((read, need));
    }
    let mut fetches = Vec::new();
    for (list, reads) in by_list {
        if reads.len() <= most_apart(&list) && reads.iter().all(|(read, _)| *read != list) {
            fetches.extend(
                reads
                    .into_iter()
                    .map(|(read, need)| fetch(read, need, Purpose::Objects(Vec::new()), catalog, whole)),
            );
            continue;
        }
        let subjects =
            reads.into_iter().filter(|(_, need)| *need == Need::Subject).map(|(read, _)| read).collect();
        fetches.push(fetch(list, Need::Supporting, Purpose::Objects(subjects), catalog, whole));
    }
    fetches
}
