//! The installation's releases outside the expectation's namespaces.

use super::{Expectation, Prover, entry::Entry, release, remedy::word};
use crate::{
    health::{progressing, unknown},
    helm::{
        stamps::NAMESPACE_LABEL,
        strays::{Claim, Owner},
    },
    model::{IssueCode, quote},
};

impl Expectation {
    /// The installation whose other releases are searched for, if any are.
    pub(crate) fn owner(&self) -> Option<Owner> {
        let id = self.installation_id.clone().filter(|_| self.searches_for_unexpected())?;
        let planned = self.releases.iter().map(|release| {
            (self.namespace_or_default(release.namespace.as_ref()).to_owned(), release.name.clone())
        });
        let planned: Vec<_> = planned.collect();
        Some(Owner {
            id,
            values_prefix: self.prefix().to_owned(),
            home: self.namespace.as_ref().or(planned.first().map(|(namespace, _)| namespace))?.clone(),
            namespaces: self.release_namespaces().into_iter().map(String::from).collect(),
            planned: planned.into_iter().collect(),
        })
    }
}

impl Prover<'_> {
    /// Adds an entry for each stray. What is only a doubt is a warning of the first entry, which is a release.
    pub(super) fn add_strays(&self, owner: &Owner, entries: &mut Vec<Entry>) {
        let installed = self.facts.installed;
        let mut doubts = Vec::new();
        for namespace in owner.former_namespaces(installed).keys() {
            if installed.searched.get(namespace) == Some(&false) || !(self.facts.has_read_releases)(namespace)
            {
                doubts.push((
                    format!(
                        "the installation has used the namespace {}, whose releases were not read",
                        quote(namespace)
                    ),
                    format!(
                        "grant `list` on secrets there; if it is gone, forget it with \
                         `kubectl label secrets -n {} -l owner=helm {NAMESPACE_LABEL}{}-`",
                        word(&owner.home),
                        word(namespace)
                    ),
                ));
            }
        }
        let neighbours = owner.namespaces.iter().flat_map(|namespace| installed.in_namespace(namespace));
        let namesakes = neighbours.filter(|record| owner.is_a_namesakes(record, installed));
        for (record, claim) in
            namesakes.map(|record| (record, Claim::Unlikely)).chain(owner.strays(installed))
        {
            let (namespace, name) = (&record.namespace, &record.name);
            let mut entry = Entry::new(release::kind(), namespace, name, unknown("Skipped", "it is skipped"));
            (entry.expected, entry.revision) = (false, Some(record.revision));
            entry.exceptions = self.overrides.of(&entry.kind, namespace, name);
            entry.targets_other_namespace = record.targets_other_namespace();
            let uninstall = match entry.targets_other_namespace {
                true => "the tool that installed it".into(),
                false => format!("`helm uninstall {} -n {}`", word(name), word(namespace)),
            };
            let if_ours = format!(
                "if it is this one's, remove it with {uninstall}; if it is a namesake's, apply that one's spec \
                 with a `namespace` of its own, which labels it"
            );
            if !entry.exceptions.skip {
                let message = match claim {
                    Claim::Certain if record.summary(&owner.values_prefix).is_pruned => {
                        release::UNFINISHED_PRUNE
                    }
                    Claim::Certain => release::UNPLANNED,
                    Claim::Likely => "it has this installation's name, and the plan lacks it",
                    Claim::Unlikely => {
                        let message = format!(
                            "{} has this installation's name, and seems to be a namesake's",
                            entry.key
                        );
                        doubts.push((message, if_ours));
                        continue;
                    }
                };
                entry.finding = progressing("Unexpected", message);
                entry.remedy = (claim == Claim::Likely).then_some(if_ours);
                entry.mark_unexpected(message);
            }
            entries.push(entry);
        }
        if let Some(first) = entries.iter_mut().find(|entry| !entry.exceptions.skip) {
            for (message, remediation) in doubts {
                first.warn(IssueCode::Unexpected, message, remediation);
            }
        }
    }
}
