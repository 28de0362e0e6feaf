//! Which cluster to reach, and as whom: kubectl's flags, over Helm's variables, over the kubeconfig.

mod certificate;
mod credentials;
mod helm;
mod http;
mod kubeconfig;
mod oidc;
mod proxy;
mod session;
mod tls;

use std::{
    cell::RefCell,
    env,
    path::{Path, PathBuf},
};

use ::http::Uri;
use rollproof::{Error, ErrorCode};

pub(crate) use self::helm::HelmAccess;
use self::kubeconfig::{AuthProvider, Cluster, Context, Kubeconfig, User, find, is_set, read_text, unusable};
pub(super) use self::session::Session;
use crate::{
    args::{Common, Connection},
    document::unreadable,
    failure::{Failure, Result},
    plugin::{self, Plugin},
};

const SERVICE_ACCOUNT: &str = "/var/run/secrets/kubernetes.io/serviceaccount";

/// How to reach one cluster.
pub(super) struct Access {
    /// The flags, with Helm's variables where no flag is given.
    given: Connection,
    files: Vec<PathBuf>,
    /// Empty if flags or a pod's service account stand in for a context.
    context_name: String,
    context: Context,
    is_in_cluster: bool,
    /// Whether the user had a `tokenFile` before the flags were applied.
    has_token_file: bool,
    cluster: Cluster,
    user: User,
    server: Uri,
    /// Refreshed tokens that could not be written to the kubeconfig.
    unsaved: RefCell<Option<AuthProvider>>,
}

impl Access {
    /// The outer error is bad input: a flag or a variable names something that does not exist. The inner one is
    /// a kubeconfig that is unusable.
    pub(super) fn load(flags: &Connection, planned: Option<&str>) -> Result<rollproof::Result<Self>> {
        let mut given = with_helm_variables(flags.clone());
        if let Some(planned) = planned {
            refuse_other_cluster(planned, flags, &given)?;
            given.context = Some(planned.into());
        }
        let paths =
            [&given.kubeconfig, &given.certificate_authority, &given.client_certificate, &given.client_key];
        for path in paths.into_iter().flatten() {
            path.metadata().map_err(|error| unreadable(path, &error))?;
        }
        let files = files(&given);
        let kubeconfig = match Kubeconfig::read(&files) {
            Ok(kubeconfig) => kubeconfig,
            Err(error) => return Ok(Err(error)),
        };
        let source = match planned {
            Some(_) => ", which the spec names",
            None if flags.context == given.context => "",
            None => ", which `HELM_KUBECONTEXT` names",
        };
        require("context", &given.context, &kubeconfig.contexts, source)?;
        require("cluster", &given.cluster, &kubeconfig.clusters, "")?;
        require("user", &given.user, &kubeconfig.users, "")?;
        Ok(Self::resolve(given, files, &kubeconfig))
    }

    fn resolve(given: Connection, files: Vec<PathBuf>, kubeconfig: &Kubeconfig) -> rollproof::Result<Self> {
        let context_name = given.context.clone().unwrap_or_else(|| kubeconfig.current_context.clone());
        let mut context = match find(&kubeconfig.contexts, &context_name) {
            Some(context) => context,
            None if context_name.is_empty() => Context::default(),
            None => return Err(unusable("its current context does not exist")),
        };
        set(&mut context.cluster, &given.cluster);
        set(&mut context.user, &given.user);
        let mut cluster = find(&kubeconfig.clusters, &context.cluster).unwrap_or_default();
        let mut user = find(&kubeconfig.users, &context.user).unwrap_or_default();

        // Helm passes `--kubeconfig` as the variable, and a mistyped path must not lead to the pod's own cluster.
        let is_named =
            given.kubeconfig.is_some() || (Plugin::Helm.is_current() && variable("KUBECONFIG").is_some());
        let is_in_cluster = kubeconfig.clusters.is_empty() && !is_named && given.server.is_none();
        if is_in_cluster {
            (cluster, user) = in_cluster(&mut context)?;
        }
        let has_token_file = is_set(&user.token_file);
        override_cluster(&mut cluster, &given);
        override_user(&mut user, &given);
        if cluster.server.is_empty() {
            return Err(unusable(&match context_name.as_str() {
                "" if files.is_empty() => "its file does not exist".into(),
                "" => format!("it has no current context, and `{}` names none", plugin::context_flag()),
                _ => "the context's cluster does not exist, or has no `server`".into(),
            }));
        }
        let has_traits =
            !(user.as_uid.is_empty() && user.as_groups.is_empty() && user.as_user_extra.is_empty());
        if has_traits && user.as_user.is_empty() {
            let error = Error::new(ErrorCode::Credentials, "a group or a uid is impersonated without a user");
            return Err(error.help("name the user with `--as`"));
        }
        // kubectl takes a bare `host:port` for plain HTTP.
        if !cluster.server.contains("://") {
            cluster.server = format!("http://{}", cluster.server);
        }
        let server =
            http::url(&cluster.server).ok_or_else(|| unusable("the cluster's `server` is not a URL"))?;
        // Like kubectl and Helm, send no credentials in the clear.
        if server.scheme_str() == Some("http") {
            let User { as_user, as_uid, as_groups, as_user_extra, .. } = user;
            user = User { as_user, as_uid, as_groups, as_user_extra, ..User::default() };
        }
        let unsaved = RefCell::default();
        Ok(Self {
            given,
            files,
            context_name,
            context,
            is_in_cluster,
            has_token_file,
            cluster,
            user,
            server,
            unsaved,
        })
    }

    /// The namespace of what names none. Helm always sets its variable for a plugin, so it contradicts nothing.
    pub(super) fn namespace(&self) -> String {
        variable("HELM_NAMESPACE").unwrap_or_else(|| self.context_namespace().into())
    }

    fn context_namespace(&self) -> &str {
        if self.context.namespace.is_empty() { "default" } else { &self.context.namespace }
    }

    /// Such as `context prod`, followed by whatever replaces a part of that context.
    pub(super) fn describe(&self) -> String {
        let port = self.server.port().map(|port| format!(":{port}")).unwrap_or_default();
        let server = format!("{}{port}", self.server.host().unwrap_or_default());
        let parts = [
            ("context", Some(&self.context_name)),
            ("cluster", self.given.cluster.as_ref()),
            ("server", (self.given.server.is_some() || self.is_in_cluster).then_some(&server)),
            ("user", self.given.user.as_ref()),
            ("as", Some(&self.user.as_user)),
        ];
        let named = parts
            .iter()
            .filter_map(|(word, name)| Some(format!("{word} {}", name.filter(|it| !it.is_empty())?)));
        named.collect::<Vec<_>>().join(", ")
    }
}

/// Helm passes `--kube-context` and `-n` to a plugin as variables, which a file would silently win over. This makes
/// flags of them again. `HELM_NAMESPACE` is always set, so `-n` shows only where it differs from the context's.
pub(crate) fn restore_helm_flags(common: &mut Common) {
    common.connection.context = variable("HELM_KUBECONTEXT");
    // An unusable kubeconfig is reported when it is needed.
    let access = Access::load(&common.connection, None).ok().and_then(Result::ok);
    let implied = access.as_ref().map_or("default", Access::context_namespace);
    common.namespace = common.namespace.take().or(variable("HELM_NAMESPACE").filter(|name| name != implied));
}

/// A spec's context wins over the current one and over Helm's variable, as `--context` does. Whatever else would
/// lead to another cluster is an error.
fn refuse_other_cluster(planned: &str, flags: &Connection, given: &Connection) -> Result<()> {
    let setting = match &flags.context {
        Some(context) if !context.is_empty() && context != planned => {
            format!("`{} {context}`", plugin::context_flag())
        }
        _ if given.cluster.is_some() => "`--cluster`".into(),
        _ if given.server.is_none() => return Ok(()),
        _ if given.server == flags.server => "`--server`".into(),
        _ => "`HELM_KUBEAPISERVER`".into(),
    };
    Err(Failure::input(format!("the spec names the context `{planned}`, and {setting} would override it"))
        .help("leave that out, or remove `context` from the spec"))
}

fn variable(name: &str) -> Option<String> {
    // A plugin of kubectl must see the same cluster as `kubectl get` does.
    if name.starts_with("HELM_") && Plugin::Kubectl.is_current() {
        return None;
    }
    env::var_os(name).filter(|value| !value.is_empty()).map(|value| value.to_string_lossy().into_owned())
}

/// An empty flag or variable is unset, as scripts and Helm's plugins pass them.
fn with_helm_variables(mut flags: Connection) -> Connection {
    let Connection { context, cluster, user, server, tls_server_name, token, as_user, as_uid, .. } =
        &mut flags;
    for flag in [context, cluster, user, server, tls_server_name, token, as_user, as_uid] {
        flag.take_if(|value| value.is_empty());
    }
    flags.context = flags.context.or_else(|| variable("HELM_KUBECONTEXT"));
    flags.as_user = flags.as_user.or_else(|| variable("HELM_KUBEASUSER"));
    if flags.as_group.is_empty() {
        let groups = variable("HELM_KUBEASGROUPS").unwrap_or_default();
        flags.as_group = groups.split(',').filter(|it| !it.is_empty()).map(String::from).collect();
    }
    // A flag wins over every variable that would undo it.
    if flags.user.is_none() && flags.username.is_none() {
        flags.token = flags.token.or_else(|| variable("HELM_KUBETOKEN"));
    }
    if flags.cluster.is_some() {
        return flags;
    }
    flags.server = flags.server.or_else(|| variable("HELM_KUBEAPISERVER"));
    flags.tls_server_name = flags.tls_server_name.or_else(|| variable("HELM_KUBETLS_SERVER_NAME"));
    if flags.certificate_authority.is_none() && flags.insecure_skip_tls_verify != Some(true) {
        flags.certificate_authority = variable("HELM_KUBECAFILE").map(PathBuf::from);
        // These are the words that Go takes for true.
        let is_true = |word: String| ["1", "t", "T", "true", "True", "TRUE"].contains(&word.as_str());
        let insecure = variable("HELM_KUBEINSECURE_SKIP_TLS_VERIFY").map(is_true);
        flags.insecure_skip_tls_verify = flags.insecure_skip_tls_verify.or(insecure);
    }
    flags
}

/// A file of the `KUBECONFIG` list may be absent.
fn files(given: &Connection) -> Vec<PathBuf> {
    let mut files = match (&given.kubeconfig, env::var_os("KUBECONFIG").filter(|list| !list.is_empty())) {
        (Some(path), _) => vec![path.clone()],
        (None, Some(list)) => env::split_paths(&list).collect(),
        (None, None) => env::home_dir().map(|home| home.join(".kube/config")).into_iter().collect(),
    };
    files.retain(|path| path.exists());
    files
}

fn require<T: Clone>(
    noun: &str,
    name: &Option<String>,
    list: &[kubeconfig::Named<T>],
    source: &str,
) -> Result<()> {
    match name {
        Some(name) if find(list, name).is_none() => {
            Err(Failure::input(format!("the kubeconfig has no {noun} `{name}`{source}"))
                .help(format!("`kubectl config get-{noun}s` lists them")))
        }
        _ => Ok(()),
    }
}

fn in_cluster(context: &mut Context) -> rollproof::Result<(Cluster, User)> {
    let folder = Path::new(SERVICE_ACCOUNT);
    let token_file = folder.join("token");
    let address = variable("KUBERNETES_SERVICE_HOST").zip(variable("KUBERNETES_SERVICE_PORT"));
    let (host, port) = address.filter(|_| token_file.exists()).ok_or_else(|| {
        Error::new(
            ErrorCode::Credentials,
            "there is no kubeconfig with a cluster, and no pod's service account",
        )
        .help("set `KUBECONFIG` or `--kubeconfig`, or read a file with `--snapshot`")
    })?;
    if context.namespace.is_empty() {
        let own = variable("POD_NAMESPACE").or_else(|| read_text(&folder.join("namespace")).ok());
        context.namespace = own.unwrap_or_default().trim().into();
    }
    let server = if host.contains(':') {
        format!("https://[{host}]:{port}")
    } else {
        format!("https://{host}:{port}")
    };
    let cluster = Cluster { server, certificate_authority: folder.join("ca.crt"), ..Cluster::default() };
    Ok((cluster, User { token_file, ..User::default() }))
}

fn set<T: Clone>(field: &mut T, given: &Option<T>) {
    if let Some(given) = given {
        field.clone_from(given);
    }
}

/// By client-go's rules, so that Helm makes the same of the same settings.
fn override_cluster(cluster: &mut Cluster, given: &Connection) {
    if let Some(server) = &given.server {
        (cluster.server, cluster.tls_server_name) = (server.clone(), String::new());
    }
    set(&mut cluster.tls_server_name, &given.tls_server_name);
    let is_insecure = given.insecure_skip_tls_verify == Some(true);
    if is_insecure || given.certificate_authority.is_some() {
        cluster.insecure_skip_tls_verify = is_insecure;
        cluster.certificate_authority =
            given.certificate_authority.as_deref().map(absolute).unwrap_or_default();
        cluster.certificate_authority_data.clear();
    }
    cluster.disable_compression |= given.disable_compression == Some(true);
}

fn override_user(user: &mut User, given: &Connection) {
    if let Some(path) = &given.client_certificate {
        (user.client_certificate, user.client_certificate_data) = (absolute(path), String::new());
    }
    if let Some(path) = &given.client_key {
        (user.client_key, user.client_key_data) = (absolute(path), String::new());
    }
    if given.token.is_some() || given.username.is_some() {
        (user.token, user.token_file) = (given.token.clone().unwrap_or_default(), PathBuf::new());
    }
    set(&mut user.username, &given.username);
    set(&mut user.password, &given.password);
    set(&mut user.as_user, &given.as_user);
    set(&mut user.as_uid, &given.as_uid);
    if !given.as_group.is_empty() {
        user.as_groups.clone_from(&given.as_group);
    }
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
