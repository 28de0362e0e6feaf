//! Drafts releases from a helmfile. helmfile renders its own templates, and this reads what it prints.

mod chart;
mod program;
mod settings;
mod sources;
mod values;

use std::collections::BTreeSet;

use serde_json::Value;

use self::{
    program::{Helmfile, State},
    sources::Sources,
};
use super::{
    InitOptions,
    draft::{Draft, Environment, Release, Warnings, items_at, text_at},
    inputs::Host,
    secrets::SecretData,
};
use crate::{
    model::{Error, Problem, Result, limits, quote},
    spec::names,
};

/// The environment that helmfile uses when it is given none.
const DEFAULT: &str = "default";

pub(super) fn convert(
    file: &str,
    options: &InitOptions,
    host: &Host,
    warnings: &mut Warnings,
) -> Result<Draft> {
    let mut helmfile = Helmfile::new(file, options.namespace.as_deref(), host)?;
    let mut pending = match &options.environment {
        Some(name) => names::environment(name).map(|()| vec![name.clone()])?,
        None => sources::environment_names(&helmfile.path, host),
    };
    if pending.is_empty() {
        pending.push(DEFAULT.into());
    }
    let (mut environments, mut first_error, mut position) = (Vec::new(), None, 0);
    let mut disabled = Vec::new();
    while let Some(name) = pending.get(position).cloned() {
        position += 1;
        limits::HELMFILE_ENVIRONMENTS.check(pending.len())?;
        match names::environment(&name).and_then(|()| helmfile.build(&name)) {
            Ok(states) => {
                // Only a rendered helmfile shows those that a template or a base defines.
                let defined = states.iter().filter_map(|it| it.written.get("environments")?.as_object());
                for other in defined.flat_map(|it| it.keys()).filter(|_| options.environment.is_none()) {
                    pending.extend((!pending.contains(other)).then(|| other.clone()));
                    limits::HELMFILE_ENVIRONMENTS.check(pending.len())?;
                }
                environments.push(environment(
                    name,
                    &states,
                    &mut helmfile,
                    options,
                    &mut disabled,
                    warnings,
                ));
            }
            Err(error) => {
                let message = format!("it is left out: {}", error.message);
                warnings.add(
                    &format!("environments.{name}"),
                    message,
                    error.help.as_deref().unwrap_or_default(),
                );
                first_error.get_or_insert(error);
            }
        }
    }
    if let [only] = environments.as_mut_slice() {
        only.name.take_if(|name| name == DEFAULT);
    }
    // One that another environment has is disabled in the spec. Of any other, no value is known to be safe to print.
    for (release, why) in disabled {
        if !environments.iter().flat_map(|it| &it.releases).any(|it| it.name == release.name) {
            warnings.add(&release.place(), format!("it is left out, since {why}"), "");
        }
    }
    if environments.iter().all(|it| it.releases.is_empty()) {
        let mut problems = std::mem::take(warnings).into_problems();
        let message = format!("{} installs no release that can be converted", quote(file));
        problems.insert(0, Problem { message: message.clone(), ..Problem::default() });
        return Err(first_error.unwrap_or(Error { problems, ..Error::input(message) }));
    }
    drop_unknown_needs(&mut environments, warnings);
    Ok(Draft { name: host.folder_name(&helmfile.folder), environments })
}

fn environment(
    name: String,
    states: &[State],
    helmfile: &mut Helmfile,
    options: &InitOptions,
    disabled: &mut Vec<(Release, &'static str)>,
    warnings: &mut Warnings,
) -> Environment {
    let (mut releases, mut context) = (Vec::<Release>::new(), None);
    if states.iter().filter(|state| !items_at(&state.written, "/releases").is_empty()).count() > 1 {
        warnings.add(
            "helmfiles",
            "the order of the files does not carry over",
            "give `needs` where it matters",
        );
    }
    let sources = Sources::read(states, &name, helmfile.host);
    for state in states {
        settings::report_state(&state.written, warnings);
        for (written, embedded) in
            items_at(&state.written, "/releases").iter().zip(items_at(&state.embedded, "/releases"))
        {
            let namespace = first_text(&[(&state.written, "/namespace"), (written, "/namespace")]);
            let mut release = Release::new(text_at(written, "/name"), namespace.unwrap_or(options.home()));
            let own_context = context_of(written, &state.written, &name);
            let is_repeated =
                releases.iter().any(|it| (&it.namespace, &it.name) == (&release.namespace, &release.name));
            if let Some(why) = why_not_installed(written, &state.written) {
                disabled.push((release, why));
                continue;
            }
            let left_out =
                if let Err(error) = names::release(&release.name).and(names::namespace(&release.namespace)) {
                    Some(error.message)
                } else if *context.get_or_insert(own_context) != own_context {
                    Some("it goes to another `kubeContext`, which needs a spec of its own".into())
                } else {
                    is_repeated.then(|| "it is listed twice".into())
                };
            if let Some(why) = left_out {
                warnings.add(
                    &release.place(),
                    format!("it is left out of the environment {}: {why}", quote(&name)),
                    "",
                );
                continue;
            }
            chart::locate(written, state, helmfile.host, &mut release, warnings);
            settings::convert(written, &state.written, &mut release, warnings);
            release.needs = items_at(written, "/needs")
                .iter()
                .filter_map(Value::as_str)
                .map(|it| need(it, options))
                .collect();
            values::convert(written, embedded, state, helmfile.host, &mut release, warnings);
            release.evidence.secret_data =
                helmfile.template(&name, &release.name).map(|it| SecretData::of(&it));
            if release.evidence.secret_data.is_none() {
                let message = "`helmfile template` fails for it, so any of its texts may end in a Secret, and none is printed";
                warnings.add(
                    &release.place(),
                    message,
                    "make that command work for it, and run `init` again",
                );
            }
            sources.inform(&mut release.evidence);
            releases.push(release);
        }
    }
    let context = context.flatten().map(String::from);
    Environment { name: Some(name), context, ..Environment::new(options.home(), releases) }
}

/// The first of these that is there and is not empty.
fn first_text<'v>(places: &[(&'v Value, &str)]) -> Option<&'v str> {
    places.iter().map(|(value, pointer)| text_at(value, pointer)).find(|text| !text.is_empty())
}

fn context_of<'v>(release: &'v Value, state: &'v Value, environment: &str) -> Option<&'v str> {
    let of_environment = format!("/environments/{environment}/kubeContext");
    first_text(&[
        (state, "/kubeContext"),
        (release, "/kubeContext"),
        (state, &of_environment),
        (state, "/helmDefaults/kubeContext"),
    ])
}

fn why_not_installed(release: &Value, state: &Value) -> Option<&'static str> {
    let condition = text_at(release, "/condition");
    let switch = condition.split('.').fold(state.get("renderedvalues"), |value, key| value?.get(key));
    if release.get("installed") == Some(&false.into()) {
        Some("it has `installed: false`")
    } else {
        (!condition.is_empty() && switch != Some(&true.into())).then_some("its `condition` is false")
    }
}

/// helmfile prints a need as `[[context/]namespace/]name`.
fn need(text: &str, options: &InitOptions) -> (String, String) {
    let mut parts = text.rsplit('/');
    let name = parts.next().unwrap_or_default();
    (parts.next().filter(|it| !it.is_empty()).unwrap_or(options.home()).into(), name.into())
}

/// A spec can need only what it lists, though that may be disabled in this environment.
fn drop_unknown_needs(environments: &mut [Environment], warnings: &mut Warnings) {
    let all: Vec<_> = environments.iter().flat_map(|it| &it.releases).collect();
    let ids: BTreeSet<_> = all.iter().map(|it| (it.namespace.clone(), it.name.clone())).collect();
    let keys = super::layout::Keys(environments);
    let names: BTreeSet<_> = all.iter().map(|it| keys.of(&it.namespace, &it.name)).collect();
    for release in environments.iter_mut().flat_map(|it| &mut it.releases) {
        let place = format!("{}.needs", release.place());
        for (_, name) in release.needs.extract_if(.., |need| !ids.contains(need) && !names.contains(&need.1))
        {
            warnings.add(
                &place,
                format!("{} is dropped, since the spec has no such release", quote(&name)),
                "",
            );
        }
    }
}
