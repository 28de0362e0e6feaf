//! Tells with one small request whether an object has changed since a poll read it.

use super::{
    ClusterReading, ReadConfig,
    api::{KubeApi, Response},
    query::Query,
};
use crate::{
    k8s::{Need, Object, Read, Scope, Text},
    model::Result,
    runtime::Context,
};

pub(crate) struct VersionCheck {
    query: Query,
    pub(crate) resource_version: Text,
}

impl VersionCheck {
    pub(crate) fn new(object: &Object, reading: &ClusterReading, config: &ReadConfig) -> Self {
        let read = Read {
            api_version: object.api_version.clone(),
            kind: object.kind.clone(),
            namespace: object.namespace().into(),
            scope: Scope::Name(object.name().into()),
        };
        let query = Query::new(read, Need::Subject, &reading.store.catalog, &config.whole_kinds);
        let resource_version = object.meta.resource_version.clone();
        Self { query: Query { metadata_only: true, ..query }, resource_version }
    }

    /// Gets the object's metadata. One that is gone has changed.
    pub(crate) async fn has_changed(&self, cx: &Context, config: &ReadConfig) -> Result<bool> {
        match KubeApi::new(cx, config).objects(&self.query).await? {
            Response::Found(objects) => {
                Ok(objects.first().is_none_or(|it| it.meta.resource_version != self.resource_version))
            }
            Response::NotFound => Ok(true),
            Response::Forbidden => Err(self.query.forbidden("for a quicker verdict")),
        }
    }
}
