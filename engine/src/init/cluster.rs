//! Drafts releases from Helm's records of them.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{
    InitOptions,
    charts::{self, LocalChart},
    draft::{Draft, Environment, FILL_IN, Release, Warnings, as_name, text_at},
    inputs::Host,
    needs::{self, Footprint},
    repositories::{self, Repository},
    secrets::SecretData,
    yaml,
};
use crate::{
    helm::{
        Installed,
        record::Record,
        stamps::DEFAULT_PREFIX,
        values::{self, Path},
    },
    input::yaml::ChartYaml,
    model::{Error, Result, limits, quote},
    spec::names,
};

/// From here on, a template prints a float otherwise than an integer.
const LEAST_WITH_EXPONENT: u64 = 1_000_000;

pub(super) fn convert(
    installed: &Installed,
    options: &InitOptions,
    host: &Host,
    warnings: &mut Warnings,
) -> Result<Draft> {
    let namespace = options.namespace_to_read();
    let records =
        installed.iter().filter(|it| it.is_installed() && namespace.is_none_or(|own| own == it.namespace));
    let (mut releases, mut charts, mut footprints) = (Vec::new(), Vec::new(), Vec::new());
    let (mut owners, mut first_error) = (BTreeSet::new(), None);
    for record in records {
        limits::RELEASES
            .check(releases.len() + 1)
            .map_err(|error| error.help("read one namespace at a time"))?;
        match recorded(record, warnings) {
            Ok((release, chart, footprint)) => {
                owners.extend(record.stamps(DEFAULT_PREFIX)?.installation_id);
                releases.push(release);
                charts.push(chart);
                footprints.push(footprint);
            }
            Err(error) => {
                let place = format!("releases.{}", record.name);
                warnings.add(&place, format!("it is left out: {}", error.message), "");
                first_error.get_or_insert(error.at(place));
            }
        }
    }
    if releases.is_empty() {
        let place = namespace.map_or("any namespace".into(), |it| format!("the namespace {}", quote(it)));
        let help = "check the context and the namespace; `helm list --all-namespaces` shows what there is";
        return Err(
            first_error.unwrap_or(Error::input(format!("there is no Helm release in {place}")).help(help))
        );
    }

    let ids: Vec<_> = releases.iter().map(|it| (it.namespace.clone(), it.name.clone())).collect();
    for (release, needs) in releases.iter_mut().zip(needs::infer(&footprints)) {
        release.needs = needs.into_iter().filter_map(|position| ids.get(position).cloned()).collect();
    }
    locate_charts(&mut releases, &charts.iter().collect::<Vec<_>>(), host, warnings);

    let name = match owners.first() {
        Some(owner) if owners.len() == 1 && names::id(owner, "").is_ok() => owner.clone(),
        _ => namespace.map_or_else(|| host.folder_name("."), as_name),
    };
    Ok(Draft { name, environments: vec![Environment::new(options.home(), releases)] })
}

/// A release without its chart's address, that chart's metadata, and what it installs.
fn recorded(record: &Record, warnings: &mut Warnings) -> Result<(Release, Value, Footprint)> {
    names::release(&record.name).and(names::namespace(&record.namespace))?;
    let stored = record.stored()?.ok_or_else(|| Error::input("its record was read without its values"))?;
    if record.targets_other_namespace() {
        return Err(Error::input(
            "its objects are in another namespace than its record, as Flux can have it",
        ));
    }
    let mut release = Release::new(&record.name, &record.namespace);
    if record.status != "deployed" {
        let message = format!(
            "these are the values of revision {}, which is {}",
            record.revision,
            quote(&record.status)
        );
        warnings.add(&release.place(), message, "");
    }
    if let Some(config) =
        record.contents()?.and_then(|contents| contents.config()).filter(|it| it.is_object())
    {
        release.values = values::without_stamps(config, DEFAULT_PREFIX);
    }
    restore_number_types(&mut release.values, &stored.manifests);

    let (mut objects, mut nodes) = (Vec::new(), ChartYaml::default());
    stored
        .manifests
        .iter()
        .cloned()
        .chain(stored.crd_files())
        .try_for_each(|file| nodes.count(file.as_bytes()))?;
    for manifest in &stored.manifests {
        // The error would say no more than where, but without its Secrets no value is safe to print.
        objects.extend(yaml::objects(manifest).map_err(|_| Error::input("its manifest cannot be read"))?);
    }
    release.evidence.secret_data = Some(SecretData::of(&objects));
    objects.extend(stored.crd_files().flat_map(|file| yaml::objects(&file).unwrap_or_default()));
    let footprint = Footprint::of(&objects, &record.namespace);
    Ok((release, stored.metadata, footprint))
}

/// A record does not say which numbers came from `--set`. Where that shows, the manifest does.
fn restore_number_types(values: &mut Value, manifests: &[String]) {
    let mut integers = Vec::new();
    Path::default().leaves(values, &mut |path, leaf| {
        let Some(integer) = leaf.as_i64().filter(|it| it.unsigned_abs() >= LEAST_WITH_EXPONENT) else {
            return;
        };
        let scientific = format!("{:e}", integer as f64);
        let (digits, power) = scientific.split_once('e').unwrap_or_default();
        let as_float = format!("{digits}e+{power:0>2}");
        if !manifests.iter().any(|manifest| manifest.contains(&as_float)) {
            integers.push((path.clone(), integer));
        }
    });
    values::to_floats(values);
    for (path, integer) in integers {
        path.slot(values).into_iter().for_each(|slot| *slot = integer.into());
    }
}

/// A record has its chart's name and version, and not where it came from.
fn locate_charts(releases: &mut [Release], charts: &[&Value], host: &Host, warnings: &mut Warnings) {
    let (local, repositories) = (charts::find(host, &mut Warnings::default()), repositories::read(host));
    let listings: Vec<_> = repositories.iter().map(|it| (it, it.lists(charts))).collect();
    for (position, (release, chart)) in releases.iter_mut().zip(charts).enumerate() {
        let listed = listings.iter().filter(|(_, lists)| lists.get(position) == Some(&true));
        locate(release, chart, &local, &listed.map(|(it, _)| *it).collect::<Vec<_>>(), warnings);
    }
}

fn locate(
    release: &mut Release,
    chart: &Value,
    local: &[LocalChart],
    listed: &[&Repository],
    warnings: &mut Warnings,
) {
    let (name, version) = (text_at(chart, "/name"), text_at(chart, "/version"));
    let place = format!("{}.chart", release.place());
    let folders: Vec<_> = local.iter().filter(|it| it.name == name && it.version == version).collect();
    let in_folders = folders.iter().map(|it| (it.path.clone(), None, it.path.clone()));
    let in_repositories = listed.iter().map(|it| match &it.url {
        Some(url) => (name.to_owned(), Some(url.clone()), it.name.clone()),
        None => (format!("{}/{name}", it.name), None, it.name.clone()),
    });
    let mut sources = in_folders.chain(in_repositories);
    release.version = folders.is_empty().then(|| version.into());
    let Some((address, repo, source)) = sources.next() else {
        release.chart = format!("{FILL_IN}/{name}");
        let message = format!(
            "version {} of {} is neither below this folder nor in Helm's repositories",
            quote(version),
            quote(name)
        );
        return warnings.add(
            &place,
            message,
            format!("replace `{FILL_IN}/` by a path, an `oci://` address, or `repo: URL`"),
        );
    };
    let others: Vec<_> = sources.filter(|it| it.1.is_none() || it.1 != repo).map(|it| quote(&it.2)).collect();
    if !others.is_empty() {
        let message = format!("it is taken from {}, and is also in {}", quote(&source), others.join(", "));
        warnings.add(&place, message, "check that it is the one that was installed");
    }
    (release.chart, release.repo) = (address, repo);
}
