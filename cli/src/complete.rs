//! Shell completion for the plugins. Helm and kubectl pass the words so far, and read a candidate from each line,
//! with its description after a tab. The last line is Cobra's directive to the shell.

use std::process::{self, Stdio};

use clap::{Arg, Args, Command, ValueHint};

use crate::{
    args::{self, Connection},
    plugin::{HELM_FLAGS, Plugin},
};

const OR_FILES: &str = ":0\n";
const NO_FILES: &str = ":4\n";

/// The last of `words` is the one to complete.
pub(crate) fn candidates(plugin: Plugin, words: &[String]) -> String {
    let Some((word, earlier)) = words.split_last() else { return NO_FILES.into() };
    let mut root = args::command();
    root.build();
    let line = Line::read(&root, earlier);
    let joined = word.split_once('=').and_then(|(flag, value)| Some((find_flag(line.command, flag)?, value)));
    if let Some((flag, value)) = line.awaits_value.map(|flag| (flag, word.as_str())).or(joined) {
        return values(plugin, &line, flag, value);
    }
    if word.starts_with('-') {
        // Helm adds its own flags to ours.
        let is_helms =
            |flag: &Arg| flag.get_id() == "namespace" || HELM_FLAGS.iter().any(|(id, _)| flag.get_id() == id);
        let flags = line.command.get_arguments().filter(|flag| plugin != Plugin::Helm || !is_helms(flag));
        return matching(word, flags.filter_map(|it| Some((format!("--{}", it.get_long()?), it.get_help()))));
    }
    match line.command.get_positionals().next() {
        Some(targets) if targets.get_id() == "names" => {
            let verb = if plugin == Plugin::Helm {
                &["status"][..]
            } else {
                &[&["get"], &line.targets[..]].concat()
            };
            ask_host(plugin, &line, verb, word)
        }
        Some(positional) => values(plugin, &line, positional, word),
        None => {
            let commands = line.command.get_subcommands().filter(|it| !it.is_hide_set());
            matching(word, commands.map(|it| (it.get_name().into(), it.get_about())))
        }
    }
}

/// What the words before the cursor say.
struct Line<'a> {
    command: &'a Command,
    targets: Vec<&'a str>,
    /// The flags that choose the cluster and the namespace, with their values.
    connection: Vec<String>,
    awaits_value: Option<&'a Arg>,
}

impl<'a> Line<'a> {
    fn read(root: &'a Command, words: &'a [String]) -> Self {
        let mut line =
            Self { command: root, targets: Vec::new(), connection: Vec::new(), awaits_value: None };
        for word in words {
            if let Some(flag) = line.awaits_value.take() {
                line.connection.extend(kubectl_flag(flag).map(|flag| format!("{flag}={word}")));
            } else if let Some(flag) = find_flag(line.command, word) {
                let is_bare = !word.contains('=') && (word.starts_with("--") || word.len() == 2);
                if is_bare && flag.get_num_args().is_some_and(|count| count.min_values() > 0) {
                    line.awaits_value = Some(flag);
                } else if kubectl_flag(flag).is_some() {
                    line.connection.push(word.clone());
                }
            } else if let Some(subcommand) = line.command.find_subcommand(word) {
                line.command = subcommand;
            } else if !word.starts_with('-') {
                line.targets.push(word);
            }
        }
        line
    }
}

fn find_flag<'a>(command: &'a Command, word: &str) -> Option<&'a Arg> {
    let name = word.strip_prefix('-')?.split('=').next()?;
    command.get_arguments().find(|flag| match name.strip_prefix('-') {
        Some(long) => flag.get_long() == Some(long),
        None => flag.get_short().is_some_and(|short| name.starts_with(short)),
    })
}

/// Its long form, if it is one of kubectl's own.
fn kubectl_flag(flag: &Arg) -> Option<String> {
    let connection = Connection::augment_args(Command::new(""));
    let is_kubectls = flag.get_id() == "namespace" || connection.get_arguments().any(|it| it == flag);
    flag.get_long().filter(|_| is_kubectls).map(|long| format!("--{long}"))
}

fn values(plugin: Plugin, line: &Line, flag: &Arg, word: &str) -> String {
    if matches!(flag.get_value_hint(), ValueHint::AnyPath | ValueHint::DirPath) {
        return OR_FILES.into();
    }
    match kubectl_flag(flag) {
        Some(flag) if plugin == Plugin::Kubectl => ask_host(plugin, line, &["get", &flag], word),
        _ => {
            matching(word, flag.get_possible_values().iter().map(|it| (it.get_name().into(), it.get_help())))
        }
    }
}

/// The host knows the cluster's releases, kinds, objects and namespaces, and the kubeconfig's contexts.
fn ask_host(plugin: Plugin, line: &Line, words: &[&str], word: &str) -> String {
    let mut host = process::Command::new(plugin.program());
    host.arg("__complete").args(&line.connection).args(words).arg(word).stdin(Stdio::null());
    host.output()
        .map_or_else(|_| NO_FILES.into(), |ended| String::from_utf8_lossy(&ended.stdout).into_owned())
}

fn matching(word: &str, all: impl Iterator<Item = (String, Option<impl ToString>)>) -> String {
    let lines = all.filter(|(name, _)| name.starts_with(word)).map(|(name, about)| match about {
        Some(about) => format!("{name}\t{}\n", about.to_string()),
        None => name + "\n",
    });
    lines.chain([NO_FILES.into()]).collect()
}
