//! Holds the commands and flags to `api/cli.txt`, since scripts rely on every one of them.

use std::{env, fs, path::Path};

use clap::{Arg, ArgAction, Command, CommandFactory};

use super::Cli;

fn listing() -> String {
    let mut root = Cli::command();
    // This also checks that the flags are consistent.
    root.build();
    let mut lines = Vec::new();
    for command in [&root].into_iter().chain(root.get_subcommands().filter(|it| it.get_name() != "help")) {
        let is_root = command.get_name() == root.get_name();
        let path = if is_root { root.get_name().into() } else { format!("rollproof {}", command.get_name()) };
        let own = command.get_arguments().filter(|arg| is_root || !arg.is_global_set());
        lines.push(path.clone());
        lines.extend(command.get_all_aliases().map(|alias| format!("{path} alias={alias}")));
        lines.extend(own.map(|arg| format!("{path} {}", describe(command, arg))));
    }
    lines.sort();
    lines.join("\n") + "\n"
}

fn name(arg: &Arg) -> String {
    arg.get_long().map_or_else(|| format!("#{}", arg.get_index().unwrap()), |long| format!("--{long}"))
}

fn describe(command: &Command, arg: &Arg) -> String {
    let mut words = vec![name(arg)];
    words.extend(arg.get_short().map(|short| format!("-{short}")));
    words.extend(arg.get_all_aliases().into_iter().flatten().map(|alias| format!("--{alias}")));
    if arg.get_action().takes_values() {
        words.extend(arg.get_value_names().into_iter().flatten().map(|value| format!("<{value}>")));
        let choices: Vec<_> = arg.get_possible_values().iter().map(|it| it.get_name().to_owned()).collect();
        words.extend((!choices.is_empty()).then(|| format!("values={}", choices.join("|"))));
        words.extend(arg.get_default_values().iter().map(|default| format!("default={}", default.display())));
    }
    words.extend(arg.get_env().map(|variable| format!("env={}", variable.display())));
    let traits = [
        (arg.is_required_set(), "required"),
        (matches!(arg.get_action(), ArgAction::Append), "repeatable"),
        (arg.is_global_set(), "global"),
    ];
    words.extend(traits.into_iter().filter(|(holds, _)| *holds).map(|(_, word)| word.into()));
    words.extend(command.get_arg_conflicts_with(arg).into_iter().map(|it| format!("conflicts={}", name(it))));
    words.join(" ")
}

#[test]
fn the_command_line_is_as_listed() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../api/cli.txt");
    let listing = listing();
    if env::var_os("UPDATE_API").is_some() {
        fs::write(&path, &listing).unwrap();
    }
    let listed = fs::read_to_string(path).unwrap();
    let only_in = |one: &str, other: &str| -> Vec<String> {
        one.lines().filter(|line| !other.lines().any(|it| it == *line)).map(String::from).collect()
    };
    let (gone, new) = (only_in(&listed, &listing), only_in(&listing, &listed));
    assert!(
        gone.is_empty() && new.is_empty(),
        "gone: {gone:#?}\nnew: {new:#?}\nif that breaks no script, run `UPDATE_API=1 cargo test -p rollproof-cli`"
    );
}
