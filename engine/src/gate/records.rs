//! Reads a look's Helm release records, and later checks that none has moved.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    HelmDriver,
    question::{Fetch, Purpose},
};
use crate::{
    error::Result,
    helm::Installed,
    object::{Need, Object, Read, Scope},
    proof::{Expectation, RECORD_SELECTOR},
};

/// Which releases of one namespace a look is about.
#[derive(Debug, Clone, Default)]
pub(super) struct Search {
    /// Those that should be there.
    pub(super) names: BTreeSet<String>,
    /// Whether the others matter too.
    pub(super) all: bool,
}

/// By namespace, where the empty one stands for all.
pub(super) type Searches = BTreeMap<String, Search>;

pub(super) fn searches(expectation: &Expectation) -> Searches {
    let search = Search { names: BTreeSet::new(), all: expectation.searches_for_unexpected() };
    let mut searches: Searches =
        expectation.release_namespaces().into_iter().map(|it| (it.to_owned(), search.clone())).collect();
    for release in &expectation.releases {
        let namespace = expectation.namespace_or_default(release.namespace.as_ref());
        searches.entry(namespace.to_owned()).or_default().names.insert(release.name.clone());
    }
    searches
}

#[derive(Default)]
pub(super) struct Records {
    /// What the last look decoded.
    earlier: Option<Installed>,
    /// The lists that have been answered, and whether each had its payloads.
    lists: BTreeMap<(String, HelmDriver), (Installed, bool)>,
    confirmed: Installed,
}

fn list(
    namespace: &str,
    search: &Search,
    driver: HelmDriver,
    need: Need,
    metadata_only: bool,
    purpose: Purpose,
) -> Fetch {
    let selector = match search.names.first() {
        Some(only) if search.names.len() == 1 && !search.all => format!("{RECORD_SELECTOR},name={only}"),
        _ => RECORD_SELECTOR.to_owned(),
    };
    let read = Read::of(driver.kind(), namespace, Scope::Labels(selector));
    Fetch { read, plural: driver.kind().plural.into(), need, metadata_only, purpose }
}

impl Records {
    pub(super) fn after(earlier: Option<Installed>) -> Self {
        Self { earlier, ..Self::default() }
    }

    pub(super) fn earlier(&self) -> Option<Installed> {
        self.earlier.clone()
    }

    /// The lists still to read. Payloads are large, so a later look gets them only if a record has changed.
    pub(super) fn wanted(&self, searches: &Searches, chosen: Option<HelmDriver>) -> Vec<Fetch> {
        let mut wanted = Vec::new();
        for (namespace, search) in searches {
            let drivers =
                chosen.map_or(vec![HelmDriver::Secret, HelmDriver::ConfigMap], |driver| vec![driver]);
            for (driver, need) in drivers.into_iter().zip([Need::Subject, Need::Supporting]) {
                let list = |metadata_only| {
                    list(namespace, search, driver, need, metadata_only, Purpose::Records(driver))
                };
                let Some((found, has_payloads)) = self.lists.get(&(namespace.clone(), driver)) else {
                    wanted.push(list(self.earlier.is_some()));
                    break;
                };
                let mut relevant =
                    found.iter().filter(|record| search.all || search.names.contains(&record.name));
                if !has_payloads && relevant.any(|record| !record.has_contents()) {
                    wanted.push(list(false));
                    break;
                }
                let has_any = || found.iter().next().is_some();
                let is_expected = |name: &String| found.get(namespace, name).is_some();
                let uses_this_driver =
                    if search.names.is_empty() { has_any() } else { search.names.iter().any(is_expected) };
                if uses_this_driver {
                    break;
                }
            }
        }
        wanted
    }

    pub(super) fn take(&mut self, fetch: &Fetch, mut objects: Vec<Object>) -> Result<()> {
        let mut found = Installed::take_from(&mut objects)?;
        match fetch.purpose {
            Purpose::Records(driver) => {
                self.earlier.iter().for_each(|earlier| found.reuse(earlier));
                self.lists.insert((fetch.read.namespace.to_string(), driver), (found, !fetch.metadata_only));
            }
            _ => self.confirmed.extend(found),
        }
        Ok(())
    }

    pub(super) fn installed(&self) -> Installed {
        let mut installed = Installed::default();
        self.lists.values().for_each(|(found, _)| installed.extend(found.clone()));
        installed
    }

    /// The lists that an expected release was found in, to read again.
    pub(super) fn confirmations(&self, searches: &Searches) -> Vec<Fetch> {
        let confirmation =
            |((namespace, driver), (found, _)): (&(String, HelmDriver), &(Installed, bool))| {
                let search = searches
                    .get(namespace)
                    .filter(|it| it.names.iter().any(|name| found.get(namespace, name).is_some()))?;
                Some(list(namespace, search, *driver, Need::Subject, true, Purpose::Confirmation))
            };
        self.lists.iter().filter_map(confirmation).collect()
    }

    /// The name of a release that is no longer at the revision and status that it was judged at.
    pub(super) fn moved(&self, searches: &Searches, judged: &Installed) -> Option<String> {
        let mut expected = searches
            .iter()
            .flat_map(|(namespace, search)| search.names.iter().map(move |name| (namespace, name)));
        let has_moved = |(namespace, name): &(&String, &String)| {
            let [before, now] = [judged, &self.confirmed]
                .map(|it| it.get(namespace, name).map(|it| (it.revision, &it.status, it.uid())));
            before.is_some() && before != now
        };
        expected.find(has_moved).map(|(_, name)| name.clone())
    }
}
