//! `status`, `wait` and `snapshot`.

use std::path::Path;

use rollproof::{EvaluateOptions, Expectation, GateOptions, Proof, SnapshotReader, Status, Wait};

use crate::{
    args::{self, Common, Look, Patience},
    document::Document,
    failure::{Exit, Failure, Result},
    live::{self, Host, Probes},
    output::{self, Output},
    target, view,
};

pub(super) fn status(look: &Look, common: &Common, output: &Output) -> Result<Exit> {
    let proof = match &look.source.snapshot {
        Some(path) => replay(path, look, common, rollproof::evaluate)?,
        None => live::run(async {
            let (mut host, expectation, options) = prepare(look, &Patience::default(), common)?;
            host.look(Status::new(expectation, options)?).await
        })?,
    };
    show(&proof, None, output)
}

pub(super) fn wait(args: &args::Wait, common: &Common, output: &Output) -> Result<Exit> {
    // A file will say the same however long one waits.
    if args.look.source.snapshot.is_some() {
        return status(&args.look, common, output);
    }
    let (proof, signal) = live::run(async {
        let (mut host, expectation, options) = prepare(&args.look, &args.patience, common)?;
        host.probes.check_cover(&expectation)?;
        host.wait(Wait::new(expectation, options)?, &mut view::Ticker::new()).await
    })?;
    show(&proof, signal, output)
}

pub(super) fn snapshot(look: &Look, common: &Common) -> Result<Exit> {
    let snapshot = match &look.source.snapshot {
        Some(path) => replay(path, look, common, rollproof::snapshot)?,
        None => live::run(async {
            let (mut host, expectation, options) = prepare(look, &Patience::default(), common)?;
            host.read(SnapshotReader::new(expectation, options)?).await
        })?,
    };
    output::json(&snapshot)?;
    Ok(Exit::Success)
}

fn show(proof: &Proof, signal: Option<Exit>, output: &Output) -> Result<Exit> {
    output.result(proof, view::proof)?;
    Ok(signal.unwrap_or(Exit::of_proof(proof)))
}

fn replay<T>(
    path: &Path,
    look: &Look,
    common: &Common,
    judge: fn(&Expectation, &[u8], &EvaluateOptions) -> rollproof::Result<T>,
) -> Result<T> {
    if !look.checks.probe.is_empty() {
        return Err(Failure::input("`--probe` needs a live cluster, and `--snapshot` names a file")
            .help("give the probe to `rollproof snapshot`, which records its answer"));
    }
    let expectation = target::expectation(look, common, &Probes::default())?;
    // What is wrong with the targets is not to be blamed on the file.
    Status::new(expectation.clone(), GateOptions::default())?;
    let mut options = EvaluateOptions::default();
    options.messages = common.messages;
    Document::read(path)?.parse(|observation| judge(&expectation, observation, &options))
}

fn prepare(look: &Look, patience: &Patience, common: &Common) -> Result<(Host, Expectation, GateOptions)> {
    let probes = Probes::parse(&look.checks.probe)?;
    let mut expectation = target::expectation(look, common, &probes)?;
    expectation.overrides.extend(patience.resource_timeout.iter().cloned());
    let options = target::gate_options(common, &look.checks, patience)?;
    let host = Host::new(common, probes)?;
    expectation.namespace.get_or_insert_with(|| host.namespace());
    Ok((host, expectation, options))
}
