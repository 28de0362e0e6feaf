//! The commands and their flags.

mod connection;
#[cfg(test)]
mod listing;
mod plugin;

use std::{env, path::PathBuf};

use clap::{
    ArgGroup, Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum, ValueHint,
    error::ErrorKind,
};
use rollproof::{Allow, Duration, Override};

pub(crate) use self::{connection::Connection, plugin::full_names};
use crate::plugin::Plugin;

const EXAMPLES: &str = "\
Examples:
  rollproof wait release/web -n shop       Wait for a Helm release that you already have
  rollproof status deployment/web          Say why a Deployment is not ready
  rollproof apply -f rollproof.yaml        Install a spec with Helm, and prove it";
const EXIT_STATUSES: &str = "Exit status: 0 ready, 1 not ready, 2 bad input, 3 could not observe.";

/// The commands and flags under the name by which this program runs.
pub(crate) fn command() -> clap::Command {
    match Plugin::current() {
        Some(current) => plugin::adapt(Cli::command(), current),
        None => Cli::command(),
    }
}

pub(crate) fn parse() -> Result<Cli, clap::Error> {
    if Plugin::Helm.is_current() && env::args_os().any(|it| plugin::misleads_helm(&it.to_string_lossy())) {
        let message = "Helm takes an `n` in a short flag's value for `-n`: put a space before the value, as in `-o json`";
        return Err(command().error(ErrorKind::InvalidValue, message));
    }
    if Plugin::Helm.is_current() && plugin::helm_dropped_an_argument() {
        let message =
            "Helm drops the argument after `--kube-insecure-skip-tls-verify`: add `=true` to that flag";
        return Err(command().error(ErrorKind::InvalidValue, message));
    }
    Cli::from_arg_matches(&command().try_get_matches()?)
}

/// Tells whether what you deployed to Kubernetes is really running, and if not, why.
#[derive(Parser)]
#[command(name = "rollproof", version, after_help = format!("{EXAMPLES}\n\n{EXIT_STATUSES}"), max_term_width = 110)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
    #[command(flatten)]
    pub(crate) common: Common,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Check once whether the targets are ready
    Status(Status),
    /// Wait until the targets are ready, or cannot become so
    Wait(Wait),
    /// Install or upgrade a spec's releases with Helm, and prove them
    Apply(Apply),
    /// Show what `apply` would change; exits with 1 if anything differs
    Diff(Diff),
    /// Show what was changed in objects since they were applied; exits with 1 if anything was
    Drift(Drift),
    /// Print a first spec: for the charts below this folder, for a cluster's releases, or from a helmfile
    Init(Init),
    /// Check a spec, and compile it to a plan
    Plan(Plan),
    /// Check the health of each object in a file
    Health(Health),
    /// List Helm releases with their stamps
    Releases(Releases),
    /// Print the objects that `status` reads, without secrets, for `--snapshot` to replay
    Snapshot(Status),
    /// Show a result that was saved with `-o json`, or a snapshot
    Report(Report),
    /// List the kinds that have a health rule of their own
    Rules,
    /// Print the spec's JSON Schema
    Schema,
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
#[command(next_help_heading = "Common options", next_display_order = 100)]
pub(crate) struct Common {
    /// The output format; mermaid is for `plan` and `report`, and github for `report`
    #[arg(short, long, global = true, value_name = "FORMAT", default_value = "text")]
    pub(crate) output: Format,
    /// The namespace of targets that do not name one [default: $HELM_NAMESPACE, the context's, or the snapshot's]
    #[arg(short, long, global = true)]
    pub(crate) namespace: Option<String>,
    /// The timeout of one request to the cluster [default: 5s]
    #[arg(long, global = true, value_name = "DURATION")]
    pub(crate) request_timeout: Option<Duration>,
    /// Show the messages of the cluster and of Helm, which may quote secrets
    #[arg(long, global = true)]
    pub(crate) messages: bool,
    #[command(flatten)]
    pub(crate) connection: Connection,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Text,
    Json,
    Markdown,
    Mermaid,
    Github,
}

#[derive(Args)]
pub(crate) struct Status {
    #[command(flatten)]
    pub(crate) targets: Targets,
    #[command(flatten)]
    pub(crate) source: Source,
    #[command(flatten)]
    pub(crate) identity: Identity,
    #[command(flatten)]
    pub(crate) checks: Checks,
}

#[derive(Args)]
pub(crate) struct Wait {
    #[command(flatten)]
    pub(crate) status: Status,
    #[command(flatten)]
    pub(crate) timing: Timing,
}

#[derive(Args)]
pub(crate) struct Drift {
    #[command(flatten)]
    targets: Targets,
    #[command(flatten)]
    source: Source,
    /// The uid that the cluster's kube-system namespace must have
    #[arg(long, value_name = "UID")]
    cluster_uid: Option<String>,
    /// Do not compare this resource
    #[arg(long, value_name = "KIND/NAME")]
    skip: Vec<Override>,
    /// Let this resource run other images than its manifest's
    #[arg(long, value_name = "KIND/NAME")]
    ignore_images: Vec<Override>,
    /// Make a warning of drift, everywhere or for one resource
    #[arg(long, value_name = "CODE[=KIND/NAME]")]
    allow: Vec<Allow>,
}

impl From<Drift> for Status {
    fn from(Drift { targets, source, cluster_uid, skip, ignore_images, allow }: Drift) -> Self {
        let identity = Identity { cluster_uid, ..Identity::default() };
        Self { targets, source, identity, checks: Checks { skip, ignore_images, allow, ..Checks::default() } }
    }
}

#[derive(Args)]
#[group(required = true, multiple = true, args = ["names", "file", "manifest", "expectation"])]
pub(crate) struct Targets {
    /// `release/NAME` for a Helm release, or `KIND/NAME` as kubectl spells it
    #[arg(value_name = "TARGET")]
    pub(crate) names: Vec<String>,
    /// A spec, or a plan that was saved
    #[arg(short, long, value_name = "SPEC")]
    pub(crate) file: Option<PathBuf>,
    /// A manifest whose objects must be ready and run its images
    #[arg(long, value_name = "FILE")]
    pub(crate) manifest: Vec<PathBuf>,
    /// An expectation, in JSON or YAML
    #[arg(long, value_name = "FILE")]
    pub(crate) expectation: Vec<PathBuf>,
    /// The entry of the spec's `environments` to use
    #[arg(short, long, value_name = "NAME", requires = "file")]
    pub(crate) environment: Option<String>,
    #[command(flatten)]
    pub(crate) commands: SecretCommands,
}

#[derive(Args, Default)]
pub(crate) struct SecretCommands {
    /// Run the commands that the spec or plan names for its secret values
    #[arg(long)]
    pub(crate) allow_commands: bool,
    /// The timeout of one such command [default: 1m]
    #[arg(long, value_name = "DURATION", requires = "allow_commands", hide_short_help = true)]
    pub(crate) command_timeout: Option<Duration>,
}

#[derive(Args)]
pub(crate) struct Source {
    /// Read this file instead of a cluster
    #[arg(long, value_name = "FILE")]
    pub(crate) snapshot: Option<PathBuf>,
}

#[derive(Args, Default)]
#[command(next_help_heading = "What must be deployed")]
pub(crate) struct Identity {
    /// The execution id that each release must carry
    #[arg(long, value_name = "ID")]
    pub(crate) execution_id: Option<String>,
    /// The uid that the cluster's kube-system namespace must have
    #[arg(long, value_name = "UID")]
    pub(crate) cluster_uid: Option<String>,
    /// The key of the values that holds stamps [default: rollproof]
    #[arg(long, value_name = "PREFIX")]
    pub(crate) values_prefix: Option<String>,
    /// The minimum revision of each release/NAME
    #[arg(long, value_name = "N")]
    pub(crate) min_revision: Option<u32>,
    /// The minimum generation of each KIND/NAME
    #[arg(long, value_name = "N")]
    pub(crate) min_generation: Option<u64>,
    /// An image, or its digest, that each KIND/NAME must run
    #[arg(long)]
    pub(crate) image: Option<String>,
    /// The minimum number of available pods of each KIND/NAME
    #[arg(long, value_name = "N")]
    pub(crate) min_ready: Option<u32>,
    /// A CEL expression that must be true of each KIND/NAME, on top of its health
    #[arg(long, value_name = "EXPR")]
    pub(crate) require: Option<String>,
    /// Check one condition of each KIND/NAME instead of its health
    #[arg(long = "for", value_name = "condition=TYPE[=STATUS]", value_parser = condition)]
    pub(crate) condition: Option<String>,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Rules, exceptions and probes")]
pub(crate) struct Checks {
    /// A file of health rules in CEL
    #[arg(long, value_name = "FILE")]
    pub(crate) rules: Vec<PathBuf>,
    /// Do not wait for this resource
    #[arg(long, value_name = "KIND/NAME")]
    pub(crate) skip: Vec<Override>,
    /// Let this resource pass while it is suspended
    #[arg(long, value_name = "KIND/NAME")]
    pub(crate) allow_suspended: Vec<Override>,
    /// Let this resource run other images than its manifest's
    #[arg(long, value_name = "KIND/NAME")]
    pub(crate) ignore_images: Vec<Override>,
    /// Make a warning of the issues with this code, such as drift, everywhere or for one resource
    #[arg(long, value_name = "CODE[=KIND/NAME]")]
    pub(crate) allow: Vec<Allow>,
    /// A shell command that must exit with 0 once all else is ready
    #[arg(long, value_name = "NAME=COMMAND", value_hint = ValueHint::Other)]
    pub(crate) probe: Vec<String>,
    /// The timeout of one probe [default: 30s]
    #[arg(long, value_name = "DURATION")]
    pub(crate) probe_timeout: Option<Duration>,
    /// Show the last lines of each failing container's log, which may hold secrets
    #[arg(long, help_heading = "Common options", display_order = 103)]
    pub(crate) logs: bool,
}

#[derive(Args, Default)]
#[command(next_help_heading = "How long to wait")]
pub(crate) struct Timing {
    /// How long to wait, such as 90s or 1h30m [default: the spec's, or 10m]
    #[arg(long, value_name = "DURATION")]
    pub(crate) timeout: Option<Duration>,
    /// How long to wait for one resource, instead of --timeout
    #[arg(long, value_name = "KIND/NAME=DURATION", value_parser = resource_timeout)]
    pub(crate) resource_timeout: Vec<Override>,
    /// The longest pause between two polls [default: 2s, or 10s while a workload's version is checked instead]
    #[arg(long, value_name = "DURATION")]
    pub(crate) interval: Option<Duration>,
    /// Give up once a resource has been degraded for this long
    #[arg(long, value_name = "DURATION")]
    pub(crate) fail_after: Option<Duration>,
    /// Everything must stay ready for this long
    #[arg(long, value_name = "DURATION")]
    pub(crate) stable_for: Option<Duration>,
}

/// The flags that `diff` and `apply` share.
#[derive(Args)]
pub(crate) struct Change {
    /// A spec, or a plan that was saved
    #[arg(short, long, value_name = "SPEC")]
    pub(crate) file: PathBuf,
    /// The entry of the spec's `environments` to use
    #[arg(short, long, value_name = "NAME")]
    pub(crate) environment: Option<String>,
    #[command(flatten)]
    pub(crate) commands: SecretCommands,
    /// The uid that the cluster's kube-system namespace must have
    #[arg(long, value_name = "UID")]
    pub(crate) cluster_uid: Option<String>,
    /// Show the old and new value of each changed path, except secret ones
    #[arg(long)]
    pub(crate) show_values: bool,
    /// Upgrade this release although it has no stamps
    #[arg(long, value_name = "NAME")]
    pub(crate) adopt: Vec<String>,
    /// Take over each release without stamps whose chart and values are the spec's, and restart no pod
    #[arg(long)]
    pub(crate) adopt_all: bool,
    /// Let --adopt take a release from another installation
    #[arg(long, requires = "adopt")]
    pub(crate) take_over: bool,
    /// Upgrade this release even if it is unchanged, to undo manual edits to its objects
    #[arg(long, value_name = "NAME")]
    pub(crate) repair: Vec<String>,
    /// Leave all other releases alone
    #[arg(long, value_name = "NAME", conflicts_with = "prune")]
    pub(crate) only: Vec<String>,
    /// Uninstall the installation's releases that the spec lacks, once all else is ready
    #[arg(long)]
    pub(crate) prune: bool,
    /// Let --prune uninstall a release that holds volumes, StatefulSets, CRDs, namespaces or custom resources
    #[arg(long, requires = "prune")]
    pub(crate) prune_data: bool,
}

#[derive(Args)]
pub(crate) struct Diff {
    #[command(flatten)]
    pub(crate) change: Change,
    /// Compare with this earlier spec or plan, instead of a cluster
    #[arg(long, value_name = "SPEC", conflicts_with = "snapshot")]
    pub(crate) against: Option<PathBuf>,
    /// Have Helm render the releases, and show which fields of which objects would change
    #[arg(long, conflicts_with_all = ["against", "snapshot"])]
    pub(crate) objects: bool,
    /// The Helm to run for --objects: 3.13 or later, or 4
    #[arg(long, value_name = "PROGRAM", env = "ROLLPROOF_HELM", default_value = "helm")]
    pub(crate) helm: PathBuf,
    #[command(flatten)]
    pub(crate) source: Source,
}

#[derive(Args)]
pub(crate) struct Apply {
    #[command(flatten)]
    pub(crate) change: Change,
    /// Render the releases, have the API server check them, and change nothing
    #[arg(long)]
    pub(crate) dry_run: bool,
    /// With --dry-run, show which fields of which objects would change
    #[arg(long, requires = "dry_run")]
    pub(crate) objects: bool,
    /// How many releases may be on their way at once [default: any number]
    #[arg(long, value_name = "N")]
    pub(crate) concurrency: Option<std::num::NonZeroU32>,
    /// Roll an upgrade that fails back to the last revision that was deployed
    #[arg(long)]
    pub(crate) rollback_on_failure: bool,
    /// Free a pending release whose Helm can no longer be running
    #[arg(long)]
    pub(crate) recover: bool,
    /// Restart the workloads whose pods run on configuration that an upgrade has changed
    #[arg(long)]
    pub(crate) restart_stale: bool,
    /// The id of this run, which is stamped on each release [default: a fresh id]
    #[arg(long, value_name = "ID")]
    pub(crate) execution_id: Option<String>,
    /// The Helm to run: 3.13 or later, or 4
    #[arg(long, value_name = "PROGRAM", env = "ROLLPROOF_HELM", default_value = "helm")]
    pub(crate) helm: PathBuf,
    #[command(flatten)]
    pub(crate) timing: Timing,
    #[command(flatten)]
    pub(crate) checks: Checks,
}

#[derive(Args)]
#[command(group = ArgGroup::new("input").required(true))]
pub(crate) struct Plan {
    /// The spec, or - for standard input
    #[arg(group = "input")]
    pub(crate) spec: Option<PathBuf>,
    /// The spec, given as for the other commands
    #[arg(short, long, value_name = "SPEC", group = "input")]
    pub(crate) file: Option<PathBuf>,
    /// The entry of the spec's `environments` to use
    #[arg(short, long, value_name = "NAME")]
    pub(crate) environment: Option<String>,
    #[command(flatten)]
    pub(crate) commands: SecretCommands,
    /// The id of this run, which is stamped on each release
    #[arg(long, value_name = "ID")]
    pub(crate) execution_id: Option<String>,
    /// Write the values files that the plan's Helm arguments name to this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub(crate) out_dir: Option<String>,
}

#[derive(Args)]
pub(crate) struct Init {
    /// Write the spec for the Helm releases of a namespace
    #[arg(long, conflicts_with = "from_helmfile")]
    pub(crate) from_cluster: bool,
    /// Read the releases of every namespace
    #[arg(short = 'A', long, requires = "from_cluster")]
    pub(crate) all_namespaces: bool,
    /// Convert this helmfile, or folder of them. It runs `helmfile`, and so the file's templates and hooks
    #[arg(long, value_name = "FILE", value_hint = ValueHint::AnyPath)]
    pub(crate) from_helmfile: Option<String>,
    /// Convert only this environment of the helmfile
    #[arg(short, long, value_name = "NAME", requires = "from_helmfile")]
    pub(crate) environment: Option<String>,
    /// Add the platform sections of this profile
    #[arg(long, value_name = "NAME", conflicts_with_all = ["from_cluster", "from_helmfile"])]
    pub(crate) profile: Option<Profile>,
    /// The installation's name [default: the folder's, or with --from-cluster the namespace's]
    #[arg(long)]
    pub(crate) name: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Profile {
    Development,
    Production,
    Regulated,
}

#[derive(Args)]
pub(crate) struct Health {
    /// One object, a List, an array, JSON Lines or YAML documents; - for standard input
    pub(crate) file: PathBuf,
    /// A file of health rules in CEL
    #[arg(long, value_name = "FILE")]
    pub(crate) rules: Vec<PathBuf>,
}

#[derive(Args)]
pub(crate) struct Releases {
    /// List the releases of every namespace
    #[arg(short = 'A', long)]
    pub(crate) all_namespaces: bool,
    /// Show whether this installation owns each release
    #[arg(long, value_name = "ID")]
    pub(crate) installation: Option<String>,
    /// The key of the values that holds stamps [default: rollproof]
    #[arg(long, value_name = "PREFIX")]
    pub(crate) values_prefix: Option<String>,
    #[command(flatten)]
    pub(crate) source: Source,
}

#[derive(Args)]
pub(crate) struct Report {
    /// What another command printed with `-o json`; - for standard input
    pub(crate) result: PathBuf,
    /// The spec on whose lines `-o github` puts its annotations
    #[arg(short, long, value_name = "SPEC")]
    pub(crate) file: Option<PathBuf>,
}

fn resource_timeout(text: &str) -> Result<Override, String> {
    let (name, duration) = text.rsplit_once('=').ok_or("write it like `job/migrate=30m`")?;
    let mut resource = name.parse::<Override>().map_err(|error| error.to_string())?;
    resource.timeout = Some(duration.parse::<Duration>().map_err(|error| error.to_string())?);
    Ok(resource)
}

fn condition(text: &str) -> Result<String, &'static str> {
    match text.split_once('=') {
        Some((word, wanted)) if word.eq_ignore_ascii_case("condition") && !wanted.is_empty() => {
            Ok(wanted.into())
        }
        _ => Err("write it like `condition=Available`; for any other field, use `--require EXPR`"),
    }
}
