//! `init`.

use std::{
    io::Read,
    process::{Command, Stdio},
    thread,
};

use rollproof::{
    InitCommand, InitInputs, InitOptions, InitOutput, Profile, ReleaseReader, ffi::Found, terminal,
};

use crate::{
    args::{self, Common},
    failure::{Exit, Result},
    files::Files,
    live::{self, Host, Probes},
    output::{self, Output},
    plugin::Plugin,
    target,
};

/// One byte past the engine's limit on YAML, so that it refuses what was cut.
const MOST_PRINTED: u64 = (128 << 20) + 1;

pub(super) fn run(args: args::Init, common: &Common, output: &Output) -> Result<Exit> {
    let mut options = InitOptions::default();
    (options.name, options.namespace) = (args.name, common.namespace.clone());
    (options.from_helmfile, options.environment) = (args.from_helmfile, args.environment);
    options.all_namespaces = args.all_namespaces;
    options.profile = args.profile.map(|profile| match profile {
        args::Profile::Development => Profile::Development,
        args::Profile::Production => Profile::Production,
        args::Profile::Regulated => Profile::Regulated,
    });
    let inputs = gather(&options, args.from_cluster)?;
    let installed = live::run(async {
        if !args.from_cluster && options.from_helmfile.is_none() {
            return Ok(None);
        }
        let mut host = Host::new(common, None, Probes::default())?;
        options.default_namespace = Some(host.namespace());
        if !args.from_cluster {
            return Ok(None);
        }
        host.read(ReleaseReader::new(options.namespace_to_read(), target::read_options(common)?)?)
            .await
            .map(Some)
    })?;
    let result = rollproof::init(&options, &inputs, installed.as_ref())?;
    if output.is_json() {
        output::json(&result)?;
    } else {
        output::raw(result.spec.as_bytes())?;
        output::note(|page| terminal::init(page, &result));
    }
    Ok(Exit::Success)
}

fn gather(options: &InitOptions, from_cluster: bool) -> Result<InitInputs> {
    let (mut inputs, files) = (InitInputs::default(), Files::default());
    loop {
        let needs = rollproof::init_needs(options, &inputs, from_cluster)?;
        if needs.is_empty() {
            return Ok(inputs);
        }
        for path in needs.inspect {
            let found = files.inspect(&path);
            inputs.found.insert(path, found.unwrap_or(Found::Absent));
        }
        for path in needs.read {
            inputs.files.insert(path.clone(), files.read(&path).unwrap_or_default().into());
        }
        inputs.outputs.extend(needs.run.iter().map(|command| (command.id.clone(), output_of(command))));
    }
}

fn output_of(command: &InitCommand) -> InitOutput {
    let is_host = command.program == "helm" && Plugin::Helm.is_current();
    let program = if is_host { Plugin::Helm.program() } else { command.program.into() };
    let (mut output, mut process) = (InitOutput::default(), Command::new(program));
    process.args(&command.args).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    if let Ok(mut child) = process.spawn() {
        let (stdout, stderr) = (child.stdout.take(), child.stderr.take());
        let stderr = thread::spawn(|| printed(stderr));
        (output.stdout, output.stderr) = (printed(stdout), stderr.join().unwrap_or_default());
        output.status = Some(child.wait().ok().and_then(|status| status.code()).unwrap_or(-1));
    }
    output
}

/// The pipe is closed at the limit, which ends a program that goes on printing.
fn printed(pipe: Option<impl Read>) -> String {
    let mut bytes = Vec::new();
    let _ = pipe.map(|pipe| pipe.take(MOST_PRINTED).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}
