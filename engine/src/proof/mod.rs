//! Compares an expectation with an observation.

pub(crate) mod appconfig;
mod contradiction;
pub(crate) mod crds;
mod deleted;
mod drift;
pub(crate) mod drift_report;
mod entry;
mod expectation;
mod failure;
mod generated_names;
mod observation;
mod overrides;
pub(crate) mod probes;
mod prover;
mod release;
mod remedy;
mod resource;
pub(crate) mod stale_config;
mod strays;
mod summary;
mod timeouts;
mod unmatched;

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::{
    drift_report::drift,
    expectation::{Expectation, ExpectedRelease},
};
pub(crate) use self::{
    entry::{Entry, JobMemory, Standing, key_of},
    observation::{Fields as ObservationFields, Observation},
    prover::{Facts, entries},
    release::EXPIRING_JOBS,
};
use self::{overrides::Overrides, probes::Answers, prover::Prover};
use crate::{
    health::{Rules, unknown},
    helm::{Installed, facts},
    k8s::{ApiKind, Cluster, Read, Scope, Store, kinds, printable},
    model::{Error, ErrorCode, Issue, Outcome, Proof, Result, State, quote},
    spec::Override,
};

/// The label selector of the records that can be a release's current one.
pub(crate) const RECORD_SELECTOR: &str = "owner=helm,status!=superseded";

/// Options of [`evaluate`].
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct EvaluateOptions {
    /// Pass on the cluster's own messages, which may hold anything.
    pub messages: bool,
}

/// Proves an expectation from what a host has already read.
///
/// `observation` is an Observation, a snapshot, or anything that [`health`](crate::health()) reads.
/// An expectation with no namespace takes the observation's, if that has only one.
pub fn evaluate(expectation: &Expectation, observation: &[u8], options: &EvaluateOptions) -> Result<Proof> {
    let (expectation, rules, observation) = prepare(expectation, observation)?;
    let cluster_uid = observation.cluster_uid();
    if let Some(error) = cluster_uid.as_deref().and_then(|uid| wrong_cluster(&expectation, uid)) {
        return Ok(blank(&expectation).unavailable(error));
    }
    let (mut entries, issues) = match &observation.fields.workloads {
        Some(workloads) => {
            let entries = summary::entries(&expectation, &observation.fields, workloads)?;
            (entries, summary::identity_issues(&expectation, &observation.fields))
        }
        None => {
            (saved_entries(&expectation, &rules, &observation.store, &observation.installed)?, Vec::new())
        }
    };
    entries.extend(appconfig::entries(&expectation, &observation.fields.app_config));
    if expectation.cluster_uid.is_some() && cluster_uid.is_none() {
        let finding =
            unknown("NotRead", "it was not read, so this may not be the cluster that `clusterUid` names");
        entries
            .insert(0, Entry::new(ApiKind::of_builtin(&kinds::NAMESPACE, None), "", "kube-system", finding));
    }
    Ok(assemble(&expectation, &entries, &observation.answers, issues, options.messages))
}

/// Checks the expectation, reads the observation for it, and settles the default namespace.
pub(crate) fn prepare(
    expectation: &Expectation,
    observation: &[u8],
) -> Result<(Expectation, Rules, Observation)> {
    expectation.validate()?;
    let rules = Rules::compile(&expectation.rules, &expectation.workloads)?;
    let input = rules.read_input(observation, expectation.has_manifests())?;
    let observation = Observation::read(input, &expectation.bootstrap_markers)?;
    let mut expectation = expectation.clone();
    expectation.namespace = expectation.namespace.or_else(|| observation.namespace());
    Ok((expectation, rules, observation))
}

/// A plain file does not say what was read, so what it lacks is missing. Its snapshot does say, and must list those too.
pub(crate) fn state_absences(
    expectation: &Expectation,
    rules: &Rules,
    observation: &mut Observation,
) -> Result<()> {
    if observation.store.reads_are_stated {
        return Ok(());
    }
    for entry in saved_entries(expectation, rules, &observation.store, &observation.installed)? {
        if entry.finding.state == State::Missing && entry.kind.group() != "rollproof" {
            let scope = if entry.pattern.is_some() { Scope::All } else { Scope::Name(entry.name.into()) };
            let (api_version, kind) = (entry.kind.api_version, entry.kind.kind);
            observation.store.record(Read { api_version, kind, namespace: entry.namespace.into(), scope });
        }
    }
    Ok(())
}

/// The entries of what a host has already read.
pub(crate) fn saved_entries(
    expectation: &Expectation,
    rules: &Rules,
    store: &Store,
    installed: &Installed,
) -> Result<Vec<Entry>> {
    let facts = Facts {
        cluster: &Cluster::new(store),
        installed,
        has_read_releases: &|namespace| has_read_releases(store, installed, namespace),
        jobs: &BTreeMap::new(),
        review: &|_, _| {},
    };
    entries(expectation, rules, facts)
}

pub(crate) fn has_read_releases(store: &Store, installed: &Installed, namespace: &str) -> bool {
    let has_read =
        |group, kind| store.has_read(group, kind, namespace, || Scope::Labels(RECORD_SELECTOR.into()));
    let stores = [("", kinds::SECRET.name), ("", kinds::CONFIG_MAP.name), ("rollproof", facts::KIND)];
    !store.reads_are_stated
        || stores.into_iter().any(|(group, kind)| has_read(group, kind))
        || installed.in_namespace(namespace).next().is_some()
}

pub(crate) fn wrong_cluster(expectation: &Expectation, uid: &str) -> Option<Error> {
    let expected = expectation.cluster_uid.as_ref().filter(|expected| *expected != uid)?;
    let error = Error::new(
        ErrorCode::WrongCluster,
        format!("this cluster's uid is {}, not {}", quote(uid), quote(expected)),
    );
    Some(error.help("switch to the right context, or correct `clusterUid` if the cluster was rebuilt"))
}

/// The proof of one poll. `issues` are those that concern no particular resource.
pub(crate) fn assemble(
    expectation: &Expectation,
    entries: &[Entry],
    answers: &Answers,
    issues: Vec<Issue>,
    messages: bool,
) -> Proof {
    let allowed = Overrides::new(expectation).allowed_everywhere;
    let (mut warnings, mut issues): (Vec<_>, Vec<_>) =
        issues.into_iter().partition(|it| allowed.contains(it.code));
    warnings.extend(unmatched::warnings(expectation, entries));
    warnings.extend(entries.iter().flat_map(Entry::warnings).cloned());
    issues.extend(entries.iter().flat_map(Entry::issues));
    let others_are_ready = issues.is_empty() && entries.iter().all(Entry::passes);
    let probes = probes::results(expectation, answers);
    issues.extend(probes.iter().filter_map(|probe| probe.issue(others_are_ready)));

    let has_failed = |entry: &Entry| {
        !entry.passes() && entry.finding.state == State::Failed && entry.standing == Standing::Decisive
    };
    let outcome = match entries.iter().any(has_failed) {
        true => Outcome::Failed,
        false if others_are_ready && issues.is_empty() => Outcome::Ready,
        false => Outcome::NotReady,
    };
    let of_entries =
        entries.iter().map(|entry| entry.namespace.as_str()).filter(|namespace| !namespace.is_empty());
    let namespaces: BTreeSet<_> = of_entries.chain(expectation.release_namespaces()).collect();
    let proof = Proof {
        api_version: crate::model::API_VERSION.into(),
        kind: "Proof".into(),
        outcome,
        ready: outcome == Outcome::Ready,
        installation_id: expectation.installation_id.as_ref().map(printable),
        plan_hash: expectation.plan_hash.as_ref().map(printable),
        execution_id: expectation.execution_id.as_ref().map(printable),
        namespaces: namespaces.into_iter().map(printable).collect(),
        resources: entries.iter().map(|entry| entry.resource(messages)).collect(),
        probes,
        issues,
        warnings,
        error: None,
        last_error: None,
        waited_ms: None,
    };
    match appconfig::unobserved(entries) {
        Some(error) => proof.unavailable(error),
        None => proof,
    }
}

/// Whether an override skips this release.
pub(crate) fn skips_release(overrides: &[Override], namespace: &str, name: &str) -> bool {
    overrides
        .iter()
        .any(|it| it.skip && it.name == name && overrides::applies(it, &release::kind(), namespace))
}

/// A proof with no resources, for when the cluster could not be observed.
pub(crate) fn blank(expectation: &Expectation) -> Proof {
    Proof {
        issues: Vec::new(),
        warnings: Vec::new(),
        ..assemble(expectation, &[], &Answers::new(), Vec::new(), false)
    }
    .ended(Outcome::NotReady)
}
