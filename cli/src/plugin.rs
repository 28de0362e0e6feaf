//! Whether this runs as a plugin of Helm or of kubectl. The name of its file says so, since whatever a plugin
//! starts inherits Helm's variables.

use std::{env, path::Path};

/// The connection flags that Helm has too: the field of `Connection`, and Helm's name for it.
pub(crate) const HELM_FLAGS: [(&str, &str); 9] = [
    ("kubeconfig", "kubeconfig"),
    ("context", "kube-context"),
    ("as_user", "kube-as-user"),
    ("as_group", "kube-as-group"),
    ("server", "kube-apiserver"),
    ("certificate_authority", "kube-ca-file"),
    ("tls_server_name", "kube-tls-server-name"),
    ("insecure_skip_tls_verify", "kube-insecure-skip-tls-verify"),
    ("token", "kube-token"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Plugin {
    Helm,
    Kubectl,
}

impl Plugin {
    pub(crate) fn current() -> Option<Self> {
        match Path::new(&env::args_os().next()?).file_stem()?.to_str()? {
            "helm-rollproof" => Some(Self::Helm),
            "kubectl-rollproof" => Some(Self::Kubectl),
            _ => None,
        }
    }

    pub(crate) fn is_current(self) -> bool {
        Self::current() == Some(self)
    }

    /// The program that started this plugin. Helm gives its own name as it was typed.
    pub(crate) fn program(self) -> String {
        match self {
            Self::Helm => env::var("HELM_BIN").unwrap_or_else(|_| "helm".into()),
            Self::Kubectl => "kubectl".into(),
        }
    }
}

/// What the user types to run this, such as `helm rollproof`.
pub(crate) fn typed_name() -> String {
    Plugin::current().map_or_else(|| "rollproof".into(), |plugin| plugin.program() + " rollproof")
}

/// The flag that chooses a context.
pub(crate) fn context_flag() -> &'static str {
    if Plugin::Helm.is_current() { "--kube-context" } else { "--context" }
}
