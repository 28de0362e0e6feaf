//! Slim views of Kubernetes objects: only what a rule reads, so also all that a snapshot may keep.

mod catalog;
mod cluster;
mod definition;
mod input;
pub(crate) mod kinds;
mod message;
mod meta;
mod network;
mod other;
mod pod;
mod store;
mod workload;

use serde::{Deserialize, Serialize};

pub(crate) use self::{
    catalog::{ALL_GROUPS, ApiKind, Catalog, Resolution, Spelling},
    cluster::{Cluster, Need, Unread},
    definition::Definition,
    input::{Input, METADATA_ONLY, Page, WholeKinds},
    kinds::Kind,
    message::{Message, printable, token},
    meta::{Condition, Conditions, Generation, Labels, Meta, Tag},
    network::{Endpoint, Ingress, Service},
    other::{ApiService, Autoscaler, Budget, Claim, Event, Simple, Webhooks},
    pod::{ContainerStatus, Pod, Terminated},
    store::{Listed, Read, Scope, Store},
    workload::{CronJob, Template, Workload},
};
use crate::json::{Fault, Reader};

/// Most names, reasons and times fit in this without an allocation.
pub(crate) type Text = compact_str::CompactString;

/// One object from a cluster or a manifest.
#[derive(Debug, Clone)]
pub(crate) struct Object {
    pub(crate) api_version: Text,
    pub(crate) kind: Text,
    /// The kind, if it is one of Kubernetes' own.
    pub(crate) builtin: Option<&'static Kind>,
    pub(crate) meta: Meta,
    pub(crate) body: Body,
    /// The whole object, kept only for custom kinds and for kinds that a user's rule reads.
    pub(crate) json: Option<Box<str>>,
}

/// What an object holds besides its metadata.
#[derive(Debug, Clone, Serialize)]
#[serde(untagged)]
pub(crate) enum Body {
    Workload(Box<Workload>),
    CronJob(Box<CronJob>),
    Pod(Box<Pod>),
    Service(Box<Service>),
    EndpointSlice(network::EndpointSlice),
    Endpoints(network::Endpoints),
    Ingress(Ingress),
    Claim(Box<Claim>),
    StorageClass(other::StorageClass),
    Autoscaler(Box<Autoscaler>),
    Budget(Box<Budget>),
    Definition(Box<Definition>),
    ApiService(Box<ApiService>),
    Webhooks(Webhooks),
    Event(Box<Event>),
    /// A kind judged by its phase or its conditions alone.
    Simple(Simple),
    /// The encoded payload of a Helm release record.
    #[serde(skip)]
    Record(String),
    /// A kind whose metadata is all that there is to read.
    Bare,
    Custom,
    /// Why it could not be read.
    #[serde(skip)]
    Unreadable(String),
}

/// Which view a built-in kind is read into.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum View {
    Workload,
    CronJob,
    Pod,
    Service,
    EndpointSlice,
    Endpoints,
    Ingress,
    Claim,
    StorageClass,
    Autoscaler,
    Budget,
    Definition,
    ApiService,
    Webhooks,
    Event,
    Simple,
    /// A Secret or a ConfigMap, either of which may be a Helm release record.
    Data,
    Bare,
}

/// Reads a view, and moves its metadata out.
macro_rules! view {
    ($reader:ident, $view:ty => $body:expr) => {{
        let mut view: $view = $reader.read()?;
        (std::mem::take(&mut view.metadata), $body(view.into()))
    }};
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Bare {
    metadata: Meta,
}

impl Object {
    /// Reads the object at `reader`. Only broken JSON is an error: a wrong shape gives an unreadable object.
    fn read(
        reader: &mut Reader<'_>,
        api_version: &str,
        kind: &str,
        whole: &WholeKinds,
    ) -> Result<Self, Fault> {
        reader.peek();
        let start = *reader;
        let builtin = kinds::builtin(group_of(api_version), kind);
        let (meta, body) = match read_body(reader, builtin.map(|kind| kind.view)) {
            Ok((meta @ Meta { rollproof_unreadable: Some(_), .. }, _)) => {
                let why = meta.rollproof_unreadable.as_deref().unwrap_or_default().to_owned();
                (meta, Body::Unreadable(why))
            }
            Ok(read) => read,
            Err(fault @ Fault::Shape(_)) => {
                *reader = start;
                reader.skip()?;
                (Meta::salvage(start), Body::Unreadable(fault.to_string()))
            }
            Err(fault) => return Err(fault),
        };
        let json = (builtin.is_none() || whole.contains(kind)).then(|| reader.since(start).into());
        Ok(Self { api_version: api_version.into(), kind: kind.into(), builtin, meta, body, json })
    }

    /// The API group, with the groups that a built-in kind has moved out of counted as its present one.
    pub(crate) fn group(&self) -> &str {
        self.builtin.map_or_else(|| group_of(&self.api_version), |kind| kind.group())
    }

    pub(crate) fn is(&self, kind: &'static Kind) -> bool {
        self.builtin.is_some_and(|own| std::ptr::eq(own, kind))
    }

    pub(crate) fn name(&self) -> &str {
        &self.meta.name
    }

    /// The namespace, or nothing for an object of the whole cluster.
    pub(crate) fn namespace(&self) -> &str {
        &self.meta.namespace
    }

    pub(crate) fn is_deleted(&self) -> bool {
        self.meta.deletion_timestamp.is_some()
    }

    pub(crate) fn workload(&self) -> Option<&Workload> {
        if let Body::Workload(workload) = &self.body { Some(workload) } else { None }
    }

    pub(crate) fn pod(&self) -> Option<&Pod> {
        if let Body::Pod(pod) = &self.body { Some(pod) } else { None }
    }

    /// The template of the pods that it makes.
    pub(crate) fn template(&self) -> Option<&Template> {
        match &self.body {
            Body::Workload(workload) => Some(&workload.spec.template),
            Body::CronJob(cron) => Some(&cron.spec.job_template.spec.template),
            _ => None,
        }
    }

    /// The images that it runs, those of init containers included.
    pub(crate) fn images(&self) -> Vec<&str> {
        let (init, main) = match (self.pod(), self.template()) {
            (Some(pod), _) => (&pod.spec.init_containers, &pod.spec.containers),
            (_, Some(template)) => (&template.spec.init_containers, &template.spec.containers),
            _ => return Vec::new(),
        };
        main.iter()
            .chain(init)
            .map(|container| container.image.trim())
            .filter(|image| !image.is_empty())
            .collect()
    }
}

fn read_body(reader: &mut Reader<'_>, view: Option<View>) -> Result<(Meta, Body), Fault> {
    let Some(view) = view else { return Ok((reader.read::<Bare>()?.metadata, Body::Custom)) };
    Ok(match view {
        View::Workload => view!(reader, Workload => Body::Workload),
        View::CronJob => view!(reader, CronJob => Body::CronJob),
        View::Pod => view!(reader, Pod => Body::Pod),
        View::Service => view!(reader, Service => Body::Service),
        View::EndpointSlice => view!(reader, network::EndpointSlice => Body::EndpointSlice),
        View::Endpoints => view!(reader, network::Endpoints => Body::Endpoints),
        View::Ingress => view!(reader, Ingress => Body::Ingress),
        View::Claim => view!(reader, Claim => Body::Claim),
        View::StorageClass => view!(reader, other::StorageClass => Body::StorageClass),
        View::Budget => view!(reader, Budget => Body::Budget),
        View::Definition => view!(reader, Definition => Body::Definition),
        View::ApiService => view!(reader, ApiService => Body::ApiService),
        View::Webhooks => view!(reader, Webhooks => Body::Webhooks),
        View::Event => view!(reader, Event => Body::Event),
        View::Simple => view!(reader, Simple => Body::Simple),
        View::Bare => (reader.read::<Bare>()?.metadata, Body::Bare),
        View::Autoscaler => {
            let mut autoscaler: Autoscaler = reader.read()?;
            autoscaler.move_annotated_conditions()?;
            (std::mem::take(&mut autoscaler.metadata), Body::Autoscaler(autoscaler.into()))
        }
        View::Data => {
            let other::Data { metadata, data } = reader.read()?;
            let payload = data.release.0.filter(|_| metadata.labels.get(Tag::Owner) == Some("helm"));
            (metadata, payload.map_or(Body::Bare, Body::Record))
        }
    })
}

/// `apps` for `apps/v1`, and nothing for `v1`.
pub(crate) fn group_of(api_version: &str) -> &str {
    api_version.split_once('/').map_or("", |(group, _)| group)
}
