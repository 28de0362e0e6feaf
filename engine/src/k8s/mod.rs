//! Slim views of Kubernetes objects. They hold only the fields that rules read, and a snapshot keeps no others.

mod catalog;
mod cluster;
mod crd_fields;
pub(crate) mod custom_workload;
mod definition;
pub(crate) mod images;
mod input;
pub(crate) mod kinds;
mod labels;
mod last_writes;
mod message;
mod meta;
mod network;
mod other;
mod pod;
mod storage;
mod store;
mod workload;

use serde::Serialize;

use self::meta::NoBody;
pub(crate) use self::{
    catalog::{ALL_GROUPS, ApiKind, Catalog, Resolution, Spelling},
    cluster::{Cluster, Need, Unread},
    crd_fields::{CrdFields, Gaps},
    custom_workload::CustomWorkload,
    definition::{Definition, is_time_of_last_run},
    input::{Input, METADATA_ONLY, Page, WholeKinds},
    kinds::Kind,
    labels::{LabelSelector, Labels},
    message::{Message, printable, token},
    meta::{Condition, Conditions, Generation, Meta, Present, Tag, is_name},
    network::{Endpoint, Ingress, Service, ServicePort, ServiceSpec},
    other::{ApiService, Autoscaler, Budget, Event, Quantity, ServiceName, Simple, Webhooks},
    pod::{Container, ContainerStatus, Pod, Terminated},
    storage::Claim,
    store::{Listed, Read, Scope, Store},
    workload::{CronJob, Template, TemplateSpec, Workload},
};
use crate::input::json::{Fault, Fields, Reader};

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
    /// Kept only for a comparison with a manifest. No rule reads it, and no snapshot holds it.
    source: Option<Box<Source>>,
}

#[derive(Debug, Clone)]
struct Source {
    /// The object's text, unless `Object::json` has it.
    json: Option<Box<str>>,
    is_metadata_only: bool,
}

/// What an object holds besides its metadata.
#[derive(Debug, Clone, Serialize)]
#[serde(untagged)]
pub(crate) enum Body {
    Workload(Box<Workload>),
    CronJob(Box<CronJob>),
    Pod(Box<Pod>),
    Service(Box<Service>),
    EndpointSlice(Box<network::EndpointSlice>),
    Endpoints(Box<network::Endpoints>),
    Ingress(Box<Ingress>),
    Claim(Box<Claim>),
    StorageClass(Box<storage::StorageClass>),
    Autoscaler(Box<Autoscaler>),
    Budget(Box<Budget>),
    Definition(Box<Definition>),
    ApiService(Box<ApiService>),
    Webhooks(Box<Webhooks>),
    Event(Box<Event>),
    /// A kind judged by a few fields of its status.
    Simple(Box<Simple>),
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
        let mut meta = Meta::default();
        meta.last_writes.are_skipped = !whole.keeps_sources;
        let mut body = match read_body(reader, kind, builtin.map(|kind| kind.view), &mut meta) {
            Ok(body) => meta.rollproof_unreadable.take().map_or(body, Body::Unreadable),
            Err(fault) if fault.is_shape() => {
                *reader = start;
                reader.skip()?;
                meta = Meta::salvage(start);
                Body::Unreadable(fault.to_string())
            }
            Err(fault) => return Err(fault),
        };
        if let Body::Pod(pod) = &mut body {
            pod.read_labels_if_ended(start);
            pod.label_hashes = labels::LabelHashes::of_object(start).unwrap_or_default();
        }
        let json = (builtin.is_none() || whole.contains(kind)).then(|| reader.since(start).into());
        let source = (whole.keeps_sources && may_be_declared(kind, &meta, &body)).then(|| {
            Box::new(Source {
                json: json.is_none().then(|| reader.since(start).into()),
                is_metadata_only: false,
            })
        });
        Ok(Self { api_version: api_version.into(), kind: kind.into(), builtin, meta, body, json, source })
    }

    /// The text that it was read from, if that was kept.
    pub(crate) fn source(&self) -> Option<&str> {
        self.json.as_deref().or_else(|| self.source.as_ref()?.json.as_deref())
    }

    /// Whether its `source` is the reply to a request for metadata.
    pub(crate) fn is_metadata_only(&self) -> bool {
        self.source.as_ref().is_some_and(|source| source.is_metadata_only)
    }

    pub(crate) fn mark_metadata_only(&mut self) {
        if let Some(source) = &mut self.source {
            source.is_metadata_only = true;
        }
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

    /// The namespace, or an empty string for a cluster-scoped object.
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

    /// The containers of a pod, or of the pods that a workload makes.
    pub(crate) fn containers(&self) -> TemplateSpec {
        if let Some(Pod { spec, .. }) = self.pod() {
            return TemplateSpec {
                containers: spec.containers.clone(),
                init_containers: spec.init_containers.clone(),
            };
        }
        match self.template() {
            Some(template) => template.spec.clone(),
            None => CustomWorkload::of(self).unwrap_or_default().spec.template.0.spec,
        }
    }
}

/// False for what controllers and Helm make, which is most of a cluster and is in no manifest.
fn may_be_declared(kind: &str, meta: &Meta, body: &Body) -> bool {
    match body {
        Body::Event(_) | Body::Record(_) => false,
        Body::Pod(_) | Body::EndpointSlice(_) => meta.owner_references.is_empty(),
        _ => kind != kinds::REPLICA_SET.name || meta.owner_references.is_empty(),
    }
}

fn read_body(
    reader: &mut Reader<'_>,
    kind: &str,
    view: Option<View>,
    meta: &mut Meta,
) -> Result<Body, Fault> {
    type Filler<'a> = &'a mut dyn FnMut(&mut dyn Fields) -> Result<(), Fault>;
    fn read<T: Fields + Default>(fill: Filler<'_>) -> Result<Box<T>, Fault> {
        let mut view = Box::<T>::default();
        fill(&mut *view).map(|()| view)
    }
    let fill: Filler<'_> = &mut |view| meta.fill_with(kind, view, reader);
    let Some(view) = view else { return read::<NoBody>(fill).map(|_| Body::Custom) };
    Ok(match view {
        View::Workload => Body::Workload(read(fill)?),
        View::CronJob => Body::CronJob(read(fill)?),
        View::Pod => Body::Pod(read(fill)?),
        View::Service => Body::Service(read(fill)?),
        View::EndpointSlice => Body::EndpointSlice(read(fill)?),
        View::Endpoints => Body::Endpoints(read(fill)?),
        View::Ingress => Body::Ingress(read(fill)?),
        View::Claim => Body::Claim(read(fill)?),
        View::Budget => Body::Budget(read(fill)?),
        View::Definition => Body::Definition(read(fill)?),
        View::ApiService => Body::ApiService(read(fill)?),
        View::Webhooks => Body::Webhooks(read(fill)?),
        View::Event => Body::Event(read(fill)?),
        View::Simple => Body::Simple(read(fill)?),
        View::Bare => read::<NoBody>(fill).map(|_| Body::Bare)?,
        View::Autoscaler => {
            let mut autoscaler = read::<Autoscaler>(fill)?;
            autoscaler.move_annotated_conditions(meta)?;
            Body::Autoscaler(autoscaler)
        }
        View::StorageClass => {
            let mut class = read::<storage::StorageClass>(fill)?;
            class.default_expansion();
            Body::StorageClass(class)
        }
        View::Data => {
            let payload = read::<other::Data>(fill)?.data.release;
            payload.filter(|_| meta.labels.get(Tag::Owner) == Some("helm")).map_or(Body::Bare, Body::Record)
        }
    })
}

/// `apps` for `apps/v1`, and an empty string for `v1`.
pub(crate) const fn group_of(api_version: &str) -> &str {
    let mut rest = api_version.as_bytes();
    while let [first, after @ ..] = rest {
        if *first == b'/' {
            return api_version.split_at(api_version.len() - rest.len()).0;
        }
        rest = after;
    }
    ""
}
