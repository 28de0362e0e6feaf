//! Finds an installation's releases outside the namespaces that its plan names.
//!
//! Staging and production may share a name in one cluster, and must not prune each other. So an installation is
//! known by its name and its *home*, the plan's own namespace. Each release has a label for every namespace that the
//! installation uses, whose value is that home.

use std::collections::{BTreeMap, BTreeSet};

use super::{Installed, record::Record};

/// An installation, as far as that tells its releases from those of a namesake.
#[derive(Debug, Clone)]
pub(crate) struct Owner {
    pub(crate) id: String,
    pub(crate) values_prefix: String,
    pub(crate) home: String,
    /// The namespaces that are searched in any case. The name alone makes a release in them the installation's.
    pub(crate) namespaces: BTreeSet<String>,
    /// The namespace and name of each planned release.
    pub(crate) planned: BTreeSet<(String, String)>,
}

/// How sure it is that a release with the installation's name is its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Claim {
    Certain,
    /// It may be a namesake's, but nothing shows that. It fails a proof, and is not pruned.
    Likely,
    /// It looks like a namesake's, or a namesake uses it too.
    Unlikely,
}

/// Namespaces, each with the home of the installation that used it.
pub(crate) type UsedNamespaces = BTreeMap<String, String>;

impl Owner {
    pub(crate) fn owns(&self, record: &Record) -> bool {
        // A planned release is decoded in any case, and then its summary costs nothing.
        if self.is_planned(record) && record.contents().is_err() {
            return false;
        }
        record.summary(&self.values_prefix).is_owned_by(&self.id)
    }

    pub(crate) fn is_planned(&self, record: &Record) -> bool {
        self.planned.contains(&(record.namespace.clone(), record.name.clone()))
    }

    fn has_planned_name(&self, record: &Record) -> bool {
        self.planned.iter().any(|(_, name)| *name == record.name)
    }

    /// The planned releases at home. One in another namespace may be shared with a namesake.
    fn at_home<'a>(&'a self, installed: &'a Installed) -> impl Iterator<Item = &'a Record> {
        let planned = self.planned.iter().filter(|(namespace, _)| *namespace == self.home);
        planned.filter_map(|(namespace, name)| installed.get(namespace, name)).filter(|it| self.owns(it))
    }

    /// The home and the former ones. A spec with no `namespace` changes its home with its first release.
    pub(crate) fn homes<'a>(&'a self, installed: &'a Installed) -> BTreeSet<&'a String> {
        let former = self.at_home(installed).flat_map(|record| record.used_namespaces.values());
        former.chain([&self.home]).collect()
    }

    /// Whether an unplanned release in one of the plan's namespaces has the installation's name and another home.
    pub(crate) fn is_a_namesakes(&self, record: &Record, installed: &Installed) -> bool {
        if self.is_planned(record) || record.used_namespaces.is_empty() || !self.owns(record) {
            return false;
        }
        let homes = self.homes(installed);
        !record.used_namespaces.values().any(|home| homes.contains(home))
    }

    /// The releases of another home that shares a namespace with this one, unless they are plainly a namesake's.
    /// That is how the rest of an installation appears when its first release, and so its home, has been replaced.
    fn of_a_shared_namespace<'a>(&self, installed: &'a Installed) -> Vec<&'a Record> {
        let homes = self.homes(installed);
        let is_one = |record: &&Record| {
            record.label_stamps.installation_id.as_ref() == Some(&self.id)
                && !self.namespaces.contains(&record.namespace)
                && record.used_namespaces.keys().any(|namespace| self.namespaces.contains(namespace))
                && !record.used_namespaces.values().any(|home| homes.contains(home))
        };
        let found: Vec<_> = installed.iter().filter(is_one).collect();
        if found.iter().any(|record| self.has_planned_name(record)) { Vec::new() } else { found }
    }

    /// The namespaces that the plan has left, as its releases' labels remember them.
    pub(crate) fn former_namespaces(&self, installed: &Installed) -> UsedNamespaces {
        let homes = self.homes(installed);
        let mut former = UsedNamespaces::new();
        for record in self.namespaces.iter().flat_map(|namespace| installed.in_namespace(namespace)) {
            for (namespace, home) in &record.used_namespaces {
                if homes.contains(home) && !self.namespaces.contains(namespace) && self.owns(record) {
                    former.insert(namespace.clone(), home.clone());
                }
            }
        }
        former
    }

    /// The uninstalled releases elsewhere that its labels claim. Only a payload tells if one is still being pruned.
    pub(crate) fn unread_uninstalled<'a>(&self, installed: &'a Installed) -> Vec<&'a Record> {
        let homes = self.homes(installed);
        let is_one = |record: &&Record| {
            let is_labelled = record.label_stamps.installation_id.as_ref() == Some(&self.id)
                || record.used_namespaces.values().any(|home| homes.contains(home));
            is_labelled && !record.is_installed() && !self.namespaces.contains(&record.namespace)
        };
        installed.without_contents().filter(is_one).collect()
    }

    /// The releases elsewhere that may be the installation's. Labels choose them, so no other is decoded.
    pub(crate) fn strays<'a>(&self, installed: &'a Installed) -> Vec<(&'a Record, Claim)> {
        let mut homes = self.homes(installed);
        let names_a_home = |record: &Record| record.used_namespaces.values().any(|it| homes.contains(it));
        let is_candidate = |record: &&Record| {
            let is_labelled = match &record.label_stamps.installation_id {
                Some(id) => *id == self.id && (record.used_namespaces.is_empty() || names_a_home(record)),
                // Its stamps are in its values.
                None => names_a_home(record),
            };
            is_labelled
                && !self.namespaces.contains(&record.namespace)
                && (!record.has_summary() || self.owns(record))
        };
        let candidates: Vec<_> = installed.iter().filter(is_candidate).collect();

        // Two installations from one spec have releases of the same names.
        let copies: Vec<_> = candidates.iter().filter(|record| self.has_planned_name(record)).collect();
        homes.retain(|home| {
            **home == self.home
                || !copies.iter().any(|it| it.used_namespaces.get(&it.namespace) == Some(home))
        });
        let former = self.former_namespaces(installed);
        let plan_hashes: BTreeSet<_> =
            self.at_home(installed).filter_map(|it| it.stamps(&self.values_prefix).ok()?.plan_hash).collect();

        // Staging and production may share their first release, and so their home. Each then looks to the other
        // like its own releases before a move to other namespaces.
        let is_planned_away = |record: &Record| {
            self.planned.iter().any(|(namespace, name)| *name == record.name && *namespace != self.home)
        };
        let moved: BTreeSet<_> =
            copies.iter().filter(|it| is_planned_away(it)).map(|it| &it.namespace).collect();

        let claim = |record: &Record| {
            if !record.used_namespaces.is_empty() {
                let is_only_ours = record.used_namespaces.values().all(|home| homes.contains(home));
                return match is_only_ours {
                    true if moved.contains(&record.namespace) => Claim::Likely,
                    true => Claim::Certain,
                    false => Claim::Unlikely,
                };
            }
            // It names no home. A plan's hash covers its namespaces, so a namesake never has the same one.
            let plan_hash = &record.label_stamps.plan_hash;
            if former.get(&record.namespace).is_some_and(|home| homes.contains(home))
                || plan_hash.as_ref().is_some_and(|hash| plan_hashes.contains(hash))
            {
                return Claim::Certain;
            }
            let goes_with_a_copy = copies.iter().any(|copy| {
                copy.namespace == record.namespace
                    || (plan_hash.is_some() && copy.label_stamps.plan_hash == *plan_hash)
            });
            if goes_with_a_copy { Claim::Unlikely } else { Claim::Likely }
        };
        let doubtful =
            self.of_a_shared_namespace(installed).into_iter().map(|record| (record, Claim::Unlikely));
        candidates.iter().map(|record| (*record, claim(record))).chain(doubtful).collect()
    }
}
