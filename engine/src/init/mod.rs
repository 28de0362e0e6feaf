//! Writes a first spec: for the charts in a folder, for the releases of a cluster, or from a helmfile.
//!
//! Each source gives drafts of releases. `secrets` takes out what must not be printed, and `layout` makes one
//! document of the rest.

mod charts;
mod cluster;
mod draft;
mod helmfile;
mod inputs;
mod layout;
mod needs;
mod profile;
mod repositories;
mod secrets;
mod yaml;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::{
    draft::{Draft, Environment, Warnings},
    inputs::Host,
};
pub use self::{
    inputs::{InitCommand, InitInputs, InitNeeds, InitOutput},
    profile::Profile,
};
use crate::{
    helm::Installed,
    model::{Error, Problem, Result},
    spec::names,
};

/// What to write a spec for. With no source, it is the charts below the current folder.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
#[non_exhaustive]
pub struct InitOptions {
    /// The installation's name. The default is that of the folder, or of the namespace that was read.
    pub name: Option<String>,
    /// The namespace to read, or to install in. With a helmfile it is helmfile's `--namespace`.
    pub namespace: Option<String>,
    /// The namespace where nothing names one, as a kubeconfig's context gives it.
    pub default_namespace: Option<String>,
    /// Read the releases of every namespace.
    pub all_namespaces: bool,
    /// Add the platform sections of this profile.
    pub profile: Option<Profile>,
    /// The path of a helmfile, or of a folder of them, to convert.
    pub from_helmfile: Option<String>,
    /// Convert only this environment of the helmfile.
    pub environment: Option<String>,
}

/// A spec that was written for you. No part of it holds a value that may be a secret.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct InitResult {
    /// The spec, in YAML. Its paths are relative to the current folder.
    pub spec: String,
    /// The values that were left out, and the variables that the spec reads them from.
    pub secrets: Vec<WithheldValue>,
    /// What did not carry over, or is left to fill in. The spec repeats them as comments.
    pub warnings: Vec<Problem>,
}

/// A value that may be a secret, and so became an entry of `secretValues`.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct WithheldValue {
    /// The spec's environment, if it has any.
    pub environment: Option<String>,
    /// The release's name.
    pub release: String,
    /// Its namespace.
    pub namespace: String,
    /// The value's path.
    pub path: String,
    /// The environment variable to put the value in.
    pub env: String,
    /// Why it may be a secret.
    pub reason: String,
}

impl InitOptions {
    /// The namespace whose releases to read for [`init`], or `None` for all.
    pub fn namespace_to_read(&self) -> Option<&str> {
        (!self.all_namespaces).then(|| self.home())
    }

    fn home(&self) -> &str {
        self.namespace.as_deref().or(self.default_namespace.as_deref()).unwrap_or("default")
    }

    pub(crate) fn check(&self, from_cluster: bool) -> Result<()> {
        self.name.iter().try_for_each(|name| names::id(name, "installation name"))?;
        names::namespace(self.home())?;
        let from_helmfile = self.from_helmfile.is_some();
        let problem = if from_cluster && from_helmfile {
            "a spec is written from a cluster or from a helmfile, and not from both"
        } else if self.profile.is_some() && (from_cluster || from_helmfile) {
            "a profile adds values, so it is only for a new installation"
        } else if self.all_namespaces && !from_cluster {
            "only a cluster can be read in all namespaces"
        } else if self.environment.is_some() && !from_helmfile {
            "only a helmfile has an environment to choose"
        } else {
            return Ok(());
        };
        Err(Error::input(problem))
    }
}

/// Says what a host must still add to `inputs` for [`init`]. Ask again until the answer is empty.
pub fn init_needs(options: &InitOptions, inputs: &InitInputs, from_cluster: bool) -> Result<InitNeeds> {
    options.check(from_cluster)?;
    inputs.check()?;
    let host = Host::new(inputs);
    // These run only for what they ask of the host. `init` reports their errors.
    let warnings = &mut Warnings::default();
    if let Some(file) = &options.from_helmfile {
        let _ = helmfile::convert(file, options, &host, warnings);
    } else {
        charts::find(&host, warnings);
        // An index is large, so it is asked for last, and crosses to the engine as seldom as can be.
        if from_cluster && !host.lacks_anything() {
            repositories::read(&host);
        }
    }
    Ok(host.into_needs())
}

/// Writes a spec: for the `installed` releases if they are given, and otherwise as the options say.
///
/// What `inputs` lacks counts as absent.
pub fn init(options: &InitOptions, inputs: &InitInputs, installed: Option<&Installed>) -> Result<InitResult> {
    options.check(installed.is_some())?;
    inputs.check()?;
    let (host, mut warnings) = (Host::new(inputs), Warnings::default());
    let mut draft = match (installed, &options.from_helmfile) {
        (Some(installed), _) => cluster::convert(installed, options, &host, &mut warnings)?,
        (None, Some(file)) => helmfile::convert(file, options, &host, &mut warnings)?,
        (None, None) => {
            let releases = charts::releases(options.home(), &host, &mut warnings)?;
            let environment = Environment::new(options.home(), releases);
            Draft { name: host.folder_name("."), environments: vec![environment] }
        }
    };
    if let Some(name) = &options.name {
        draft.name.clone_from(name);
    }
    let secrets = secrets::withhold(&mut draft, &mut warnings);
    let warnings = warnings.into_problems();
    let spec = yaml::document(&layout::installation(&draft, options.profile), &warnings);
    Ok(InitResult { spec, secrets, warnings })
}
