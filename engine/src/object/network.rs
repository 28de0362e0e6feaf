//! Services, their endpoints, and Ingresses.

use super::{Conditions, Labels, Text, meta::Reference};
use crate::json::views;

views! {
    pub(crate) struct Service {
        pub(crate) spec: ServiceSpec,
        pub(crate) status: AddressStatus,
    }

    pub(crate) struct ServiceSpec {
        pub(crate) service_type: Text = "type",
        pub(crate) cluster_ip: Text = "clusterIP",
        pub(crate) external_ips: Vec<Text> = "externalIPs",
        pub(crate) selector: Labels,
    }

    pub(crate) struct AddressStatus {
        pub(crate) load_balancer: LoadBalancer = "loadBalancer",
        pub(crate) conditions: Conditions,
    }

    pub(crate) struct LoadBalancer {
        pub(crate) ingress: Vec<Address>,
    }

    /// That there is one is all that matters.
    pub(crate) struct Address {
        #[serde(skip)]
        ip: Text,
    }

    pub(crate) struct Ingress {
        pub(crate) status: AddressStatus,
    }

    pub(crate) struct EndpointSlice {
        pub(crate) endpoints: Vec<SliceEndpoint>,
    }

    pub(crate) struct SliceEndpoint {
        pub(crate) conditions: EndpointConditions,
        pub(crate) target_ref: Reference = "targetRef",
    }

    pub(crate) struct EndpointConditions {
        pub(crate) ready: Option<bool>,
        pub(crate) terminating: bool,
    }

    /// The older form of an EndpointSlice.
    pub(crate) struct Endpoints {
        pub(crate) subsets: Vec<Subset>,
    }

    pub(crate) struct Subset {
        pub(crate) addresses: Vec<SubsetAddress>,
        pub(crate) not_ready_addresses: Vec<SubsetAddress> = "notReadyAddresses",
    }

    pub(crate) struct SubsetAddress {
        pub(crate) target_ref: Reference = "targetRef",
    }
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
