//! The `rollproof` command. It reads files, sends requests, runs Helm and prints. The engine decides.

mod args;
mod commands;
mod complete;
mod document;
mod failure;
mod files;
mod live;
mod output;
mod planning;
mod plugin;
mod secrets;
mod target;
mod view;

use std::{env, process::ExitCode};

use crate::{
    args::Format,
    failure::{Exit, Failure},
    output::Output,
    plugin::Plugin,
};

/// musl's own allocator is slow, and judging allocates a lot.
#[cfg(target_env = "musl")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let words: Vec<_> = env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    if let (Some(plugin), [_, first, rest @ ..]) = (Plugin::current(), &words[..])
        && first == "__complete"
    {
        return output::raw(complete::candidates(plugin, rest).as_bytes())
            .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    let mut cli = match args::parse() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => return usage_error(&error, &words).into(),
        Err(help) => help.exit(),
    };
    if Plugin::Helm.is_current() {
        live::stop_with_parent();
        live::restore_helm_flags(&mut cli.common);
    }
    let output = Output::new(cli.common.output, cli.common.messages);
    commands::run(cli.command, &cli.common, &output).unwrap_or_else(|failure| output.fail(&failure)).into()
}

/// A script that asked for JSON gets JSON, even when its other arguments make no sense.
fn usage_error(error: &clap::Error, args: &[String]) -> Exit {
    let wants_json =
        args.windows(2).any(|pair| (pair[0] == "-o" || pair[0] == "--output") && pair[1] == "json")
            || args.iter().any(|arg| arg == "-ojson" || arg == "-o=json" || arg == "--output=json");
    let text = error.to_string();
    if !wants_json {
        // The message quotes the arguments as they are.
        for line in text.lines() {
            output::to_stderr(&(rollproof::escape_unprintable(line) + "\n"));
        }
        return Exit::BadInput;
    }
    let words: Vec<_> = text.split("\n\n").next().unwrap_or_default().split_whitespace().skip(1).collect();
    let help = format!("see `{} --help`", plugin::typed_name());
    Output::new(Format::Json, false).fail(&Failure::input(words.join(" ")).help(help))
}
