//! Services, their endpoints, and Ingresses.

use serde::{Deserialize, Serialize};

use super::{Conditions, Labels, Meta, Text, meta::Reference};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Service {
    #[serde(skip_serializing)]
    pub(super) metadata: Meta,
    pub(crate) spec: ServiceSpec,
    pub(crate) status: AddressStatus,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct ServiceSpec {
    #[serde(rename = "type")]
    pub(crate) service_type: Text,
    #[serde(rename = "clusterIP")]
    pub(crate) cluster_ip: Text,
    #[serde(rename = "externalIPs")]
    pub(crate) external_ips: Vec<Text>,
    pub(crate) selector: Labels,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct AddressStatus {
    pub(crate) load_balancer: LoadBalancer,
    pub(crate) conditions: Conditions,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct LoadBalancer {
    pub(crate) ingress: Vec<Address>,
}

/// That there is one is all that matters.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Address {}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Ingress {
    #[serde(skip_serializing)]
    pub(super) metadata: Meta,
    pub(crate) status: AddressStatus,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct EndpointSlice {
    #[serde(skip_serializing)]
    pub(super) metadata: Meta,
    pub(crate) endpoints: Vec<SliceEndpoint>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct SliceEndpoint {
    pub(crate) conditions: EndpointConditions,
    pub(crate) target_ref: Reference,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct EndpointConditions {
    pub(crate) ready: Option<bool>,
    pub(crate) terminating: bool,
}

/// The older form of an EndpointSlice.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Endpoints {
    #[serde(skip_serializing)]
    pub(super) metadata: Meta,
    pub(crate) subsets: Vec<Subset>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Subset {
    pub(crate) addresses: Vec<SubsetAddress>,
    pub(crate) not_ready_addresses: Vec<SubsetAddress>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct SubsetAddress {
    pub(crate) target_ref: Reference,
}

/// One backend of a Service, from either form.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Endpoint<'a> {
    pub(crate) ready: bool,
    pub(crate) pod: &'a str,
}

impl EndpointSlice {
    pub(super) fn live(&self) -> impl Iterator<Item = Endpoint<'_>> {
        self.endpoints.iter().filter(|endpoint| !endpoint.conditions.terminating).map(|endpoint| Endpoint {
            // The API defines an absent `ready` as true.
            ready: endpoint.conditions.ready.unwrap_or(true),
            pod: &endpoint.target_ref.name,
        })
    }
}

impl Endpoints {
    pub(super) fn live(&self) -> impl Iterator<Item = Endpoint<'_>> {
        let lists = self
            .subsets
            .iter()
            .flat_map(|subset| [(true, &subset.addresses), (false, &subset.not_ready_addresses)]);
        lists.flat_map(|(ready, list)| {
            list.iter().map(move |address| Endpoint { ready, pod: &address.target_ref.name })
        })
    }
}
