//! Turns flags into the engine's arguments: an expectation and options.

use std::{env, path::PathBuf};

use rollproof::{Expectation, GateOptions, HelmDriver, Override, PlanOptions, Rule};

use crate::{
    args::{self, Checks, Common, Identity, Timing},
    document::Document,
    failure::{Failure, Result},
    live::Probes,
    planning,
};

/// Merges what all the targets and flags expect.
pub(crate) fn expectation(args: &args::Status, common: &Common, probes: &Probes) -> Result<Expectation> {
    let mut expectation = Expectation::default();
    if let Some(path) = &args.targets.file {
        let mut options = PlanOptions::default();
        options.environment.clone_from(&args.targets.environment);
        let plan = planning::load(&Document::read(path)?, options, &args.targets.commands)?;
        expectation = Expectation::from_plan(&plan);
    }
    for path in &args.targets.expectation {
        expectation.merge(Document::read(path)?.parse(Expectation::parse)?)?;
    }
    for path in &args.targets.manifest {
        expectation.merge(Document::read(path)?.parse(Expectation::from_manifest)?)?;
    }
    expectation.merge(named(&args.targets.names, &args.identity)?)?;
    apply_flag("--namespace", &common.namespace, &mut expectation.namespace)?;
    if args.identity.execution_id.is_some() && expectation.releases.iter().all(|release| release.unstamped) {
        return Err(Failure::input("`--execution-id` is about a release with stamps, and none is named")
            .help("add a target such as `release/web`"));
    }
    apply_flag("--execution-id", &args.identity.execution_id, &mut expectation.execution_id)?;
    apply_flag("--cluster-uid", &args.identity.cluster_uid, &mut expectation.cluster_uid)?;
    apply_flag("--values-prefix", &args.identity.values_prefix, &mut expectation.values_prefix)?;
    expectation.merge(additions(&args.checks, probes, &expectation)?)?;
    Ok(expectation)
}

/// A flag may fill in what a file leaves open. As in kubectl, it may not contradict the file.
pub(crate) fn apply_flag(flag: &str, given: &Option<String>, setting: &mut Option<String>) -> Result<()> {
    let Some(given) = given else { return Ok(()) };
    match setting.get_or_insert_with(|| given.clone()) {
        own if own == given => Ok(()),
        own => Err(Failure::input(format!("`{flag}` says `{given}`, and the file says `{own}`"))
            .help("leave out the flag, or change the file")),
    }
}

fn named(names: &[String], identity: &Identity) -> Result<Expectation> {
    let mut named = Expectation::from_names(args::full_names(names))?;
    // A flag that quietly applied to nothing would let a wait pass too early.
    let flags = [
        ("--min-generation", identity.min_generation.is_some()),
        ("--image", identity.image.is_some()),
        ("--min-ready", identity.min_ready.is_some()),
        ("--require", identity.require.is_some()),
        ("--for", identity.condition.is_some()),
    ];
    if let Some((flag, _)) = flags.iter().find(|(_, is_given)| *is_given && named.workloads.is_empty()) {
        return Err(Failure::input(format!("`{flag}` is about a named object, and none is named"))
            .help("add a target such as `deployment/web`"));
    }
    if identity.min_revision.is_some() && named.releases.is_empty() {
        return Err(Failure::input("`--min-revision` is about a named release, and none is named")
            .help("add a target such as `release/web`"));
    }
    for release in &mut named.releases {
        release.min_revision = identity.min_revision;
    }
    for object in &mut named.workloads {
        object.min_generation = identity.min_generation;
        object.artifact_identity.clone_from(&identity.image);
        object.min_ready = identity.min_ready;
        object.require.clone_from(&identity.require);
        object.condition.clone_from(&identity.condition);
    }
    Ok(named)
}

/// The rules, exceptions and smoke checks that flags add to what is `expected` already.
pub(crate) fn additions(checks: &Checks, probes: &Probes, expected: &Expectation) -> Result<Expectation> {
    let mut added = Expectation::default();
    added.rules = rules(&checks.rules)?;
    let mut add_overrides = |resources: &[Override], set: fn(&mut Override)| {
        let mut resources = resources.to_vec();
        resources.iter_mut().for_each(set);
        added.overrides.extend(resources);
    };
    add_overrides(&checks.skip, |it| it.skip = true);
    add_overrides(&checks.allow_suspended, |it| it.allow_suspended = true);
    add_overrides(&checks.ignore_images, |it| it.ignore_images = true);
    added.allow.clone_from(&checks.allow);
    added.smoke_checks = probes.not_expected(expected);
    Ok(added)
}

pub(crate) fn rules(files: &[PathBuf]) -> Result<Vec<Rule>> {
    let mut rules = Vec::new();
    for path in files {
        rules.extend(Document::read(path)?.parse(Rule::parse_all)?);
    }
    Ok(rules)
}

pub(crate) fn read_options(common: &Common) -> Result<GateOptions> {
    let mut options = GateOptions::default();
    options.request_timeout = common.request_timeout;
    options.messages = common.messages;
    options.helm_driver = match env::var("HELM_DRIVER").unwrap_or_default().as_str() {
        "" => None,
        "secret" | "secrets" => Some(HelmDriver::Secret),
        "configmap" | "configmaps" => Some(HelmDriver::ConfigMap),
        _ => {
            return Err(Failure::input("`HELM_DRIVER` names a store that is not in the cluster")
                .help("only the `secret` and `configmap` drivers can be read"));
        }
    };
    Ok(options)
}

pub(crate) fn gate_options(common: &Common, checks: &Checks, timing: &Timing) -> Result<GateOptions> {
    let mut options = read_options(common)?;
    options.probe_timeout = checks.probe_timeout;
    options.logs = checks.logs;
    options.timeout = timing.timeout;
    options.interval = timing.interval;
    options.fail_after = timing.fail_after;
    options.stable_for = timing.stable_for;
    Ok(options)
}
