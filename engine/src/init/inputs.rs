//! What `init` needs from outside. It asks for files and for programs' output, and goes on without what it lacks.

use std::{
    borrow::Cow,
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use serde::{Deserialize, Serialize};

use super::draft::as_name;
use crate::{
    input::text,
    model::{Result, limits, quote},
    plan::{FileContent, Found},
};

/// What a host has gathered. Paths are relative to its current folder.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct InitInputs {
    /// What is at each path that was inspected. One that cannot be inspected is absent.
    pub found: BTreeMap<String, Found>,
    /// The files that were read. One that cannot be read is empty.
    pub files: BTreeMap<String, FileContent>,
    /// How each command ended, by its `id`.
    pub outputs: BTreeMap<String, InitOutput>,
}

/// How a command ended. Both streams may hold secrets, so never show them.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct InitOutput {
    /// Its exit status, or `None` if it could not be started.
    pub status: Option<i32>,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
}

/// What a host must do next.
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct InitNeeds {
    /// Paths to inspect, and to add to `found`.
    pub inspect: BTreeSet<String>,
    /// Files to read, and to add to `files`.
    pub read: BTreeSet<String>,
    /// Commands to run one after another, and to add to `outputs`.
    pub run: Vec<InitCommand>,
}

/// A run of `helm` or `helmfile`, to be started without a shell and with no standard input.
#[derive(Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct InitCommand {
    /// Its key in `outputs`.
    pub id: String,
    /// The program, to look up on `PATH`.
    pub program: &'static str,
    /// Its arguments.
    pub args: Vec<String>,
}

impl InitNeeds {
    /// Whether the inputs are complete.
    pub fn is_empty(&self) -> bool {
        self.inspect.is_empty() && self.read.is_empty() && self.run.is_empty()
    }
}

impl InitInputs {
    /// A host stops reading one byte past the limit.
    pub(super) fn check(&self) -> Result<()> {
        self.outputs.iter().try_for_each(|(command, InitOutput { stdout, stderr, .. })| {
            let checked = limits::YAML_SIZE.check(stdout.len().max(stderr.len()));
            checked.map_err(|error| error.at(format!("the output of {}", quote(command))))
        })
    }
}

impl InitOutput {
    pub(super) fn if_successful(&self) -> Option<&str> {
        (self.status == Some(0)).then_some(&self.stdout)
    }
}

impl fmt::Debug for InitOutput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("InitOutput").field("status", &self.status).finish_non_exhaustive()
    }
}

/// Answers from the inputs, and notes what they lack.
pub(super) struct Host<'a> {
    inputs: &'a InitInputs,
    needs: RefCell<InitNeeds>,
}

impl<'a> Host<'a> {
    pub(super) fn new(inputs: &'a InitInputs) -> Self {
        Self { inputs, needs: RefCell::default() }
    }

    pub(super) fn lacks_anything(&self) -> bool {
        !self.needs.borrow().is_empty()
    }

    pub(super) fn into_needs(self) -> InitNeeds {
        self.needs.into_inner()
    }

    pub(super) fn inspect(&self, path: &str) -> &'a Found {
        self.inputs.found.get(path).unwrap_or_else(|| {
            self.needs.borrow_mut().inspect.insert(path.into());
            &Found::Absent
        })
    }

    pub(super) fn exists(&self, path: &str) -> bool {
        !matches!(self.inspect(path), Found::Absent)
    }

    /// The text of a regular file.
    pub(super) fn read(&self, path: &str) -> Option<Cow<'a, str>> {
        let file = self.inputs.files.get(path);
        if file.is_none() && matches!(self.inspect(path), Found::File) {
            self.needs.borrow_mut().read.insert(path.into());
        }
        text::decode(file?.as_ref()).ok()
    }

    pub(super) fn run(&self, program: &'static str, args: Vec<String>) -> Option<&'a InitOutput> {
        let command = InitCommand { id: format!("{program} {}", args.join(" ")), program, args };
        let (output, mut needs) = (self.inputs.outputs.get(&command.id), self.needs.borrow_mut());
        if output.is_none() && !needs.run.contains(&command) {
            needs.run.push(command);
        }
        output
    }

    /// A folder's path with every link resolved.
    pub(super) fn real_path(&self, folder: &str) -> Option<&'a str> {
        if let Found::Folder { real, .. } = self.inspect(folder) { Some(real) } else { None }
    }

    /// An installation's name, from that of a folder.
    pub(super) fn folder_name(&self, folder: &str) -> String {
        as_name(self.real_path(folder).and_then(|real| real.rsplit(['/', '\\']).next()).unwrap_or_default())
    }
}
