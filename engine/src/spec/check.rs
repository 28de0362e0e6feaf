//! The rules of a spec that its schema cannot state.

use std::collections::BTreeSet;

use super::{Diagnostics, Installation, Readiness, Release, Spec, appconfig, names, needs, secrets};
use crate::model::{Error, quote};

/// Bounds the work of ordering releases.
pub(super) const MAX_RELEASES: usize = crate::model::limits::RELEASES.max;

pub(crate) fn check(installation: &Installation, report: &mut Diagnostics) {
    let spec = &installation.spec;
    report.check("metadata.name", names::id(&installation.metadata.name, "installation name"));
    report.check("spec.valuesPrefix", names::prefix(spec.prefix()));
    if spec.cluster_uid.as_ref().is_some_and(|uid| uid.is_empty() || uid.contains(char::is_whitespace)) {
        let help = "`kubectl get namespace kube-system -o jsonpath={.metadata.uid}` prints it";
        report.fail("spec.clusterUid", Error::input("this is not a uid").help(help));
    }
    report.check("spec.context", spec.context.as_deref().map_or(Ok(()), names::context));
    namespaces(spec, report);
    platform(spec, report);
    readiness(&spec.readiness, report);
    for (path, error) in appconfig::problems(&spec.app_config) {
        report.fail(&format!("spec.{path}"), error);
    }
    for (index, one) in spec.releases.iter().enumerate() {
        release(one, &format!("spec.releases[{index}]"), report);
    }
    if spec.releases.len() > MAX_RELEASES {
        return report.fail("spec.releases", Error::input(format!("more than {MAX_RELEASES} releases")));
    }
    order(spec, report);
}

fn namespace(name: Option<&str>, path: &str, report: &mut Diagnostics) {
    report.check(path, name.map_or(Ok(()), names::namespace));
}

fn namespaces(spec: &Spec, report: &mut Diagnostics) {
    namespace(spec.namespace.as_deref(), "spec.namespace", report);
    namespace(spec.operator_namespace(), "spec.operator.namespace", report);
    for (index, name) in spec.extra_namespaces.iter().enumerate() {
        namespace(Some(name), &format!("spec.extraNamespaces[{index}]"), report);
    }
    if spec.operator_namespace().is_some_and(|name| Some(name) != spec.default_namespace()) {
        let error = Error::input("this differs from `spec.namespace`").help("give only one of the two");
        report.fail("spec.operator.namespace", error);
    }
    let is_needed = (spec.releases.is_empty() && spec.app_config.is_empty())
        || spec.releases.iter().any(|release| release.namespace.is_none());
    let is_given = spec.default_namespace().is_some() || report.is_unread("spec.operator.namespace");
    if is_needed && !is_given {
        let help = "set `spec.namespace`, or a `namespace` on every release";
        report.fail("spec.namespace", Error::input("the spec names no namespace").help(help));
    }
}

fn platform(spec: &Spec, report: &mut Diagnostics) {
    if let Some(capacity) = &spec.platform.capacity
        && capacity.min_replicas.zip(capacity.max_replicas).is_some_and(|(least, most)| least > most)
    {
        report.fail("spec.capacity.minReplicas", Error::input("`minReplicas` is above `maxReplicas`"));
    }
    for (index, domain) in spec.platform.domains.iter().enumerate() {
        report.check(&format!("spec.domains[{index}].hostname"), names::hostname(&domain.hostname));
    }
    let mut listed = spec.releases.iter().chain(&spec.disabled);
    if spec.platform.is_empty() || listed.any(|release| spec.is_platform(release)) {
        return;
    }
    let finding = Error::input("no release gets the values of the platform sections")
        .help("mark each release that should with `platform: true`");
    let sets_platform = |(index, release): (usize, &Release)| {
        release.platform.is_some() || report.is_unread(&format!("spec.releases[{index}].platform"))
    };
    if spec.releases.iter().enumerate().all(sets_platform) {
        report.warn("spec.releases", finding);
    } else {
        report.fail("spec.releases", finding);
    }
}

fn resource(name: &str, its_namespace: Option<&str>, at: &str, report: &mut Diagnostics) {
    report.check(&format!("{at}.name"), names::object(name));
    namespace(its_namespace, &format!("{at}.namespace"), report);
}

fn readiness(readiness: &Readiness, report: &mut Diagnostics) {
    for (index, check) in readiness.checks.iter().enumerate() {
        let at = format!("spec.readiness.checks[{index}]");
        resource(&check.name, check.namespace.as_deref(), &at, report);
        report.check(&format!("{at}.kind"), names::kind(&check.kind));
    }
    for (index, exception) in readiness.overrides.iter().enumerate() {
        let at = format!("spec.readiness.overrides[{index}]");
        resource(&exception.name, exception.namespace.as_deref(), &at, report);
    }
    if readiness.stable_for.zip(readiness.timeout).is_some_and(|(stable, timeout)| stable >= timeout) {
        let error = Error::input("`stableFor` is not shorter than `timeout`, so no wait could succeed");
        report.fail("spec.readiness.stableFor", error);
    }
    let probes = [
        ("bootstrapMarkers", &readiness.bootstrap_markers),
        ("smokeChecks", &readiness.smoke_checks),
        ("backupPrerequisites", &readiness.backup_prerequisites),
    ];
    for (key, names) in probes {
        let mut seen = BTreeSet::new();
        for (index, name) in names.iter().enumerate() {
            let path = format!("spec.readiness.{key}[{index}]");
            if name.is_empty() {
                report.fail(&path, Error::input("a name cannot be empty"));
            } else if !seen.insert(name) {
                report.fail(&path, Error::input(format!("duplicate name {}", quote(name))));
            }
        }
    }
}

fn release(release: &Release, at: &str, report: &mut Diagnostics) {
    report.check(&format!("{at}.name"), names::release(&release.name));
    namespace(release.namespace.as_deref(), &format!("{at}.namespace"), report);
    for (at, sources) in release.layers(at) {
        secrets::check(sources, at, report);
    }
}

fn order(spec: &Spec, report: &mut Diagnostics) {
    let ids = spec.ids();
    let mut graph = Vec::new();
    for (index, (release, id)) in spec.releases.iter().zip(&ids).enumerate() {
        if let Some(first) = ids.iter().take(index).position(|earlier| earlier == id) {
            let first = report.as_written(&format!("spec.releases[{first}]"));
            let message = format!("duplicate release {}, which is also `{first}`", quote(id.name));
            report.fail(&format!("spec.releases[{index}].name"), Error::input(message));
        }
        let resolve = |(entry, need): (usize, &String)| {
            report.check(&format!("spec.releases[{index}].needs[{entry}]"), needs::resolve(need, &ids))
        };
        graph.push(release.needs.iter().enumerate().filter_map(resolve).collect());
    }
    for (index, deployment) in spec.app_config.iter().enumerate() {
        for (entry, need) in deployment.needs.iter().enumerate() {
            report.check(&format!("spec.appConfig[{index}].needs[{entry}]"), needs::resolve(need, &ids));
        }
    }
    for cycle in needs::cycles(&graph) {
        let Some(first) = cycle.first() else { continue };
        let names: Vec<_> =
            cycle.iter().chain([first]).filter_map(|at| Some(quote(ids.get(*at)?.name))).collect();
        let error = Error::input(format!("`needs` has a cycle: {}", names.join(" needs ")));
        report.fail(&format!("spec.releases[{first}].needs"), error);
    }
}
