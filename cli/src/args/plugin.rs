//! How the arguments differ in a plugin of Helm or of kubectl.

use clap::{Arg, Command};

use super::EXIT_STATUSES;
use crate::plugin::{HELM_FLAGS, Plugin, typed_name};

pub(super) fn adapt(command: Command, plugin: Plugin) -> Command {
    let name = typed_name();
    let (target, about_targets) = match plugin {
        Plugin::Helm => ("web", "The name of a Helm release, or `KIND/NAME` as kubectl spells it"),
        Plugin::Kubectl => {
            ("deployment/web", "`KIND/NAME` or `KIND NAME...`; a Helm release is of the kind `release`")
        }
    };
    let command = command
        .after_help(format!(
            "Examples:\n  {name} wait {target} -n shop\n  {name} apply -f rollproof.yaml\n\n{EXIT_STATUSES}"
        ))
        .bin_name(name)
        .mut_args(|arg| adapt_flag(arg, plugin))
        // The host's own completion covers its plugins.
        .mut_subcommand("completions", |it| it.hide(true));
    command.mut_subcommands(|subcommand| {
        subcommand.mut_args(|arg| match arg.get_id().as_str() {
            "names" => arg.help(about_targets),
            "helm" if plugin == Plugin::Helm => arg.env("HELM_BIN"),
            _ => arg,
        })
    })
}

fn adapt_flag(mut arg: Arg, plugin: Plugin) -> Arg {
    match plugin {
        // These never arrive, since Helm turns them into variables. kubectl's spelling must not be taken:
        // with `--context`, `HELM_NAMESPACE` would still be that of the current context.
        Plugin::Helm => {
            if let Some((_, long)) = HELM_FLAGS.iter().find(|(id, _)| arg.get_id() == id) {
                arg = arg.long(long).short(None);
            }
            if arg.get_help_heading().is_some_and(|it| it.contains("kubectl")) {
                arg = arg.help_heading("Reaching the cluster");
            }
            arg
        }
        Plugin::Kubectl => {
            let help = arg.get_help().map(ToString::to_string).unwrap_or_default();
            match help.split_once(" [default: ") {
                Some((text, default)) if default.contains("$HELM_") => arg.help(text.to_owned()),
                _ => arg,
            }
        }
    }
}

/// Helm reads its flags from all the arguments, and takes the `n` of `-ojson` for `-n`. It would then give the next
/// argument as the namespace.
pub(super) fn misleads_helm(argument: &str) -> bool {
    let letters = argument.strip_prefix('-').and_then(|it| it.split('=').next()).unwrap_or_default();
    !letters.starts_with(['-', 'n']) && letters.contains('n')
}

/// Helm takes the argument after this flag for its value, so a target could go unjudged. Only Helm's own command
/// line shows that, and only Linux lets us read it.
pub(super) fn helm_dropped_an_argument() -> bool {
    #[cfg(target_os = "linux")]
    if let Ok(line) = std::fs::read(format!("/proc/{}/cmdline", std::os::unix::process::parent_id())) {
        return String::from_utf8_lossy(&line)
            .split_terminator('\0')
            .rev()
            .skip(1)
            .any(|it| it == "--kube-insecure-skip-tls-verify");
    }
    false
}

/// Each target as `KIND/NAME`, from the way that the host's users write it.
pub(crate) fn full_names(names: &[String]) -> Vec<String> {
    let is_bare = |name: &String| !name.contains('/');
    match (Plugin::current(), names) {
        (Some(Plugin::Helm), _) => names
            .iter()
            .map(|name| if is_bare(name) { format!("release/{name}") } else { name.clone() })
            .collect(),
        (Some(Plugin::Kubectl), [kinds, rest @ ..]) if !rest.is_empty() && names.iter().all(is_bare) => {
            kinds.split(',').flat_map(|kind| rest.iter().map(move |name| format!("{kind}/{name}"))).collect()
        }
        _ => names.to_vec(),
    }
}
