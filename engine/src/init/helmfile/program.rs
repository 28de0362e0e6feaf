//! Runs helmfile through the host. Nothing that it prints is quoted in an error, since all of it may hold secrets.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::{
    init::{
        draft::items_at,
        inputs::{Host, InitOutput},
        yaml,
    },
    model::{Error, ErrorCode, Result, limits, quote},
    plan::{Found, host_path},
    spec::names,
};

/// What comes before each file in the output of `helmfile build`.
const SOURCE: &str = "---\n#  Source: ";

/// In place of every chart, it keeps helmfile from fetching any. Releases still print their own.
const NO_CHART: &str = "rollproof/unfetched";

/// What helmfile says when it fails, and the same in our words.
const FAILURES: [(&str, &str); 9] = [
    ("required env var", "a variable that it requires is not set"),
    ("unknown command \"secrets\"", "it needs Helm's plugin `secrets`"),
    ("decrypt", "a file cannot be decrypted"),
    ("no releases found", "it has no such environment, or no release in it"),
    ("map has no entry for key", "a template reads a value that is not set"),
    ("failed to parse condition", "a `condition` names a value that is not set"),
    ("does not exist", "a file that it names is not there"),
    ("executable file not found", "a program that it runs, such as `helm`, is not on `PATH`"),
    (" yaml: ", "it is not valid YAML, or has an unknown key"),
];

pub(super) struct Helmfile<'a> {
    pub(super) host: &'a Host<'a>,
    pub(super) path: String,
    pub(super) folder: String,
    namespace: Option<&'a str>,
    /// Whether fetching charts may still help. Once it has failed, each further try would wait for the same server.
    may_fetch: bool,
}

/// One helmfile, which may be included by another, as it is rendered for one environment.
pub(super) struct State {
    /// Its path, and the folder that the paths in it are relative to.
    pub(super) file: String,
    pub(super) folder: String,
    /// With values files by their names.
    pub(super) written: Value,
    /// With each values file rendered and put in its place.
    pub(super) embedded: Value,
}

impl State {
    /// A path in it, as seen from the current folder.
    pub(super) fn path(&self, path: &str) -> String {
        join(&self.folder, path)
    }

    /// The files that an entry of `values` names. `None` if it is remote, or a pattern of more than `*` in a name.
    pub(super) fn files(&self, entry: &str, host: &Host) -> Option<Vec<String>> {
        let path = self.path(entry);
        let (folder, name) = path.rsplit_once('/')?;
        if entry.contains("://") || entry.contains(['?', '[']) || folder.contains('*') {
            return None;
        }
        if !name.contains('*') {
            // helmfile skips a missing file if it is told to.
            return Some(Vec::from_iter(host.exists(&path).then_some(path)));
        }
        let Found::Folder { names, .. } = host.inspect(folder) else { return Some(Vec::new()) };
        let names = BTreeSet::from_iter(names.iter().filter(|own| matches_pattern(name, own)));
        Some(names.iter().map(|name| format!("{folder}/{name}")).collect())
    }
}

impl<'a> Helmfile<'a> {
    pub(super) fn new(file: &str, namespace: Option<&'a str>, host: &'a Host<'a>) -> Result<Self> {
        names::file(file)?;
        let path = host_path(None, file);
        let folder = match host.inspect(&path) {
            Found::Folder { .. } => path.clone(),
            Found::File => parent(&path).into(),
            _ => {
                return Err(Error::new(
                    ErrorCode::MissingFile,
                    format!("the helmfile {} was not found", quote(file)),
                ));
            }
        };
        Ok(Self { host, path, folder, namespace, may_fetch: true })
    }

    fn run(&self, environment: &str, command: &[&str]) -> Option<&'a InitOutput> {
        let mut args = vec![format!("--file={}", self.path), format!("--environment={environment}")];
        args.extend(self.namespace.map(|namespace| format!("--namespace={namespace}")));
        args.extend(command.iter().map(|&word| word.into()));
        self.host.run("helmfile", args)
    }

    pub(super) fn build(&self, environment: &str) -> Result<Vec<State>> {
        let [written, embedded] = [&["build"][..], &["build", "--embed-values"]].map(|command| {
            let output = self.run(environment, command);
            // A build pulls the charts of registries, which may take a login, and has no use for them.
            let has_failed = output.is_some_and(|it| it.status.is_some_and(|status| status != 0));
            let flag = format!("--chart={NO_CHART}");
            let again = has_failed.then(|| self.run(environment, &[command, &[&flag]].concat())).flatten();
            self.files(environment, again.filter(|it| it.if_successful().is_some()).or(output))
        });
        let (written, mut embedded) = (written?, embedded?);
        limits::RELEASES.check(written.iter().map(|(_, it)| items_at(it, "/releases").len()).sum())?;
        let state = |(source, mut written): (&str, Value)| {
            written.as_object_mut().into_iter().for_each(|it| it.retain(|_, value| value != NO_CHART));
            // The files of a folder are rendered side by side, and printed in any order.
            let position = embedded.iter().position(|(own, _)| *own == source).ok_or_else(unexpected)?;
            let folder = self.relative(parent(source));
            let file = join(&folder, source.rsplit(['/', '\\']).next().unwrap_or_default());
            Ok(State { file, folder, written, embedded: embedded.remove(position).1 })
        };
        written.into_iter().map(state).collect()
    }

    fn files<'o>(&self, environment: &str, output: Option<&'o InitOutput>) -> Result<Vec<(&'o str, Value)>> {
        let Some(output) = output.filter(|output| output.status.is_some()) else {
            return Err(
                Error::input("`helmfile` could not be started").help("install it, and put it on `PATH`")
            );
        };
        let text = output.if_successful().ok_or_else(|| {
            let known = FAILURES.iter().find(|(phrase, _)| output.stderr.contains(phrase));
            let why = known.map(|(_, why)| format!(": {why}")).unwrap_or_default();
            let command = format!("helmfile -f {} -e {environment} build --embed-values", self.path);
            Error::input(format!("helmfile cannot render the environment {}{why}", quote(environment)))
                .help(format!("its message may quote secrets; to read it, run `{command}`"))
        })?;
        let starts = text.match_indices(SOURCE).map(|(at, _)| at);
        let starts: Vec<_> = starts
            .filter(|at| text.get(..*at).is_some_and(|it| it.is_empty() || it.ends_with('\n')))
            .collect();
        let ends = starts.iter().copied().skip(1).chain([text.len()]);
        let file = |(start, end): (&usize, usize)| {
            let (source, rest) = text
                .get(start + SOURCE.len()..end)
                .and_then(|it| it.split_once('\n'))
                .ok_or_else(unexpected)?;
            Ok((source.trim_end(), yaml::parse(rest)?.pop().ok_or_else(unexpected)?))
        };
        let mut files = starts.iter().zip(ends).map(file).collect::<Result<Vec<_>>>()?;
        if self.folder == self.path {
            files.sort_by_key(|(source, _)| *source);
        }
        Ok(files)
    }

    /// The objects of a release, hooks included. `None` if it cannot be rendered.
    pub(super) fn template(&mut self, environment: &str, release: &str) -> Option<Vec<Value>> {
        let selector = format!("--selector=name={release}");
        let mut manifest = self.run(environment, &[&selector, "template", "--skip-deps"])?.if_successful();
        if manifest.is_none() && self.may_fetch {
            // This adds the helmfile's repositories to Helm, and builds a local chart's dependencies.
            manifest = self.run(environment, &[&selector, "template"]).and_then(InitOutput::if_successful);
            self.may_fetch = manifest.is_some();
        }
        yaml::objects(manifest?).ok()
    }

    /// helmfile prints absolute paths. A spec with those would work on one machine.
    fn relative(&self, folder: &str) -> String {
        let Some((from, to)) = self.host.real_path(&self.folder).zip(self.host.real_path(folder)) else {
            return folder.into();
        };
        let [from, to] = [from, to].map(|path| path.split(['/', '\\']).collect::<Vec<_>>());
        let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
        let steps = from.iter().skip(shared).map(|_| "..").chain(to.into_iter().skip(shared));
        join(&self.folder, &format!("./{}", steps.collect::<Vec<_>>().join("/")))
    }
}

fn matches_pattern(pattern: &str, name: &str) -> bool {
    let mut parts = pattern.split('*');
    let middle = name
        .strip_prefix(parts.next().unwrap_or_default())
        .and_then(|it| it.strip_suffix(parts.next_back()?));
    middle.and_then(|middle| parts.try_fold(middle, |rest, part| Some(rest.split_once(part)?.1))).is_some()
}

fn unexpected() -> Error {
    Error::input("the output of `helmfile build` is not as expected").help("use helmfile 1.0 or later")
}

pub(super) fn parent(path: &str) -> &str {
    match path.rsplit_once(['/', '\\']) {
        Some(("", _)) => "/",
        Some((folder, _)) => folder,
        None => ".",
    }
}

/// Resolves each `..` as helmfile does, by the text alone.
pub(super) fn join(folder: &str, path: &str) -> String {
    let (joined, mut parts) = (host_path(Some(folder), path), Vec::new());
    for part in joined.split('/') {
        if part != ".." || parts.pop_if(|last| !matches!(*last, "" | "." | "..")).is_none() {
            parts.push(part);
        }
    }
    host_path(None, &parts.join("/"))
}
