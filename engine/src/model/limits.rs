//! All limits on untrusted input. Each is well above what real inputs need.

use crate::model::{Error, ErrorCode};

const MIB: usize = 1 << 20;

/// A named limit. Exceeding it is a `limit-exceeded` error that names it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Limit {
    name: &'static str,
    unit: &'static str,
    pub(crate) max: usize,
}

/// One document of cluster JSON, or one reply.
pub(crate) const INPUT_SIZE: Limit = Limit { name: "input size", unit: "bytes", max: 512 * MIB };
/// One YAML file or manifest, which costs more to hold than JSON does.
pub(crate) const YAML_SIZE: Limit = Limit { name: "YAML size", unit: "bytes", max: 128 * MIB };
/// The nesting of maps and lists in JSON, YAML and `set` keys. Together with the enclosing object, it must
/// stay within serde_json's limit of 127.
pub(crate) const NESTING: Limit = Limit { name: "nesting", unit: "levels", max: 120 };
/// A release's values. It leaves room for the plan or the release record around them.
pub(crate) const VALUES_DEPTH: Limit = Limit { name: "values depth", unit: "levels", max: 100 };
/// The paths of all values of one file, laid end to end. A long key is in the path of each value below it.
pub(crate) const VALUES_PATHS: Limit = Limit { name: "values paths", unit: "bytes", max: 64 * MIB };
/// The nodes that the aliases of one YAML file expand to.
pub(crate) const ALIAS_NODES: Limit = Limit { name: "alias expansion", unit: "nodes", max: 1_000_000 };
/// The text that the aliases of one YAML file expand to.
pub(crate) const ALIAS_SIZE: Limit = Limit { name: "alias expansion", unit: "bytes", max: 32 * MIB };
/// One Helm release record once it is decompressed.
pub(crate) const RELEASE_SIZE: Limit = Limit { name: "release size", unit: "bytes", max: 64 * MIB };
/// The values, hooks and files of one Helm release record. It is above what a spec's aliases may expand to.
pub(crate) const RELEASE_NODES: Limit = Limit { name: "release size", unit: "nodes", max: 2_000_000 };
/// What one command prints, or one secret values file. A Kubernetes Secret holds 1 MiB.
pub(crate) const SECRET_SIZE: Limit = Limit { name: "secret size", unit: "bytes", max: 4 * MIB };
/// The paths that one release's secret values and secret values files fill.
pub(crate) const SECRET_PATHS: Limit =
    Limit { name: "secret paths", unit: "paths in one release", max: 2_000 };
/// Helm's own bound on `a[N]` in a flag.
pub(crate) const LIST_INDEX: Limit = Limit { name: "list index", unit: "as an index", max: 65_536 };
/// The files and folders of one chart on disk, less those inside ignored folders.
pub(crate) const CHART_ENTRIES: Limit =
    Limit { name: "chart entries", unit: "files and folders", max: 100_000 };
/// Helm's own bound on a packaged chart once it is unpacked, with its subcharts.
pub(crate) const CHART_SIZE: Limit = Limit { name: "chart size", unit: "bytes", max: 100 * MIB };
/// All the YAML that is read of one chart, or that it renders to. A small archive can hold many dense files.
pub(crate) const CHART_YAML: Limit = Limit { name: "chart YAML", unit: "nodes", max: 2_000_000 };
/// The subcharts of one chart, or its dependencies.
pub(crate) const SUBCHARTS: Limit = Limit { name: "subcharts", unit: "subcharts of one chart", max: 1_000 };
/// The files and folders that `init` looks at for charts, and how far down it looks. It stops at either.
pub(crate) const SEARCH_ENTRIES: Limit =
    Limit { name: "chart search", unit: "files and folders", max: 20_000 };
pub(crate) const SEARCH_DEPTH: Limit = Limit { name: "chart search", unit: "levels", max: 6 };
/// Each takes several runs of helmfile to convert.
pub(crate) const HELMFILE_ENVIRONMENTS: Limit =
    Limit { name: "environments", unit: "environments", max: 200 };
/// The releases of one spec.
pub(crate) const RELEASES: Limit = Limit { name: "releases", unit: "releases in one spec", max: 2_000 };
/// The rules of one file.
pub(crate) const RULES: Limit = Limit { name: "rules", unit: "rules in one file", max: 10_000 };
/// The actions of a saved apply or diff. Its report searches them for each release.
pub(crate) const ACTIONS: Limit = Limit { name: "actions", unit: "actions in one result", max: 20_000 };
/// The pages of one list.
pub(crate) const PAGES: Limit = Limit { name: "pages", unit: "pages of one list", max: 1_000 };
/// The objects of one input or one poll.
pub(crate) const OBJECTS: Limit = Limit { name: "objects", unit: "objects", max: 1_000_000 };
/// The resources of one proof.
pub(crate) const RESOURCES: Limit = Limit { name: "resources", unit: "resources in one proof", max: 100_000 };

/// The lines that are kept of the end of a container's log.
pub(crate) const LOG_LINES: usize = 20;

impl Limit {
    pub(crate) fn check(self, amount: usize) -> Result<(), Error> {
        if amount > self.max { Err(self.exceeded()) } else { Ok(()) }
    }

    pub(crate) fn exceeded(self) -> Error {
        let Self { name, unit, max } = self;
        Error::new(ErrorCode::LimitExceeded, format!("past the {name} limit of {max} {unit}"))
    }
}
