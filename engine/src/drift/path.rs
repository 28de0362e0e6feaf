//! Where a field is in its object, written without any value.

use std::fmt;

use serde_json::Value;

use crate::k8s::printable;

/// What tools note on an object for themselves. None of it is an edit.
const BOOKKEEPING: [&str; 6] = [
    "kubectl.kubernetes.io/restartedAt",
    "kubectl.kubernetes.io/last-applied-configuration",
    "kubernetes.io/change-cause",
    "deployment.kubernetes.io/revision",
    "deprecated.daemonset.template.generation",
    "app.kubernetes.io/managed-by",
];

/// A longer key is cut short, since it is in the path of each field below it.
const LONGEST_NAME: usize = 253;

/// A field and the chain of those above it. Most are never reported, so the text is made only on demand.
#[derive(Clone, Copy)]
pub(super) enum Path<'a> {
    Root,
    Field(&'a Path<'a>, &'a str),
    /// An item of a list, with its position if that is known.
    Item(&'a Path<'a>, &'a Value, Option<usize>),
}

impl<'a> Path<'a> {
    /// The names of the fields from here up to the root.
    pub(super) fn keys(&self) -> impl Iterator<Item = &'a str> {
        let parent = |path: &Self| match *path {
            Self::Root => None,
            Self::Field(parent, _) | Self::Item(parent, ..) => Some(*parent),
        };
        let chain = std::iter::successors(Some(*self), parent);
        chain.filter_map(|path| if let Self::Field(_, key) = path { Some(key) } else { None })
    }

    pub(super) fn key(&self) -> &'a str {
        self.keys().next().unwrap_or_default()
    }

    pub(super) fn is_under(&self, top: &str) -> bool {
        self.keys().last() == Some(top)
    }

    /// Whether no write to it is drift, whoever makes it.
    pub(super) fn is_exempt(&self) -> bool {
        let Self::Field(parent, key) = *self else { return false };
        match parent.key() {
            "" => key == "status",
            "annotations" | "labels" => {
                BOOKKEEPING.contains(&key)
                    || key.starts_with("rollproof/")
                    || key.starts_with("meta.helm.sh/")
            }
            "data" => false,
            // Some charts inject it from a hook that runs kubectl.
            _ => key == "caBundle",
        }
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = |key: &str| {
            key.len() <= LONGEST_NAME && key.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
        };
        match *self {
            Self::Root => Ok(()),
            Self::Field(parent, key) if !is_plain(key) => write!(f, "{parent}[\"{}\"]", printable(key)),
            Self::Field(Self::Root, key) => f.write_str(key),
            Self::Field(parent, key) => write!(f, "{parent}.{key}"),
            // A list's other keys, such as an address or a mount path, are values too.
            Self::Item(parent, item, index) => match (item.get("name").and_then(Value::as_str), index) {
                (Some(name), _) => write!(f, "{parent}[name={}]", printable(name)),
                (None, Some(index)) => write!(f, "{parent}[{index}]"),
                (None, None) => write!(f, "{parent}[]"),
            },
        }
    }
}
