//! Services and Ingresses.

use super::{Finding, events, judge_by_kind, pod, progressing, ready, unknown};
use crate::object::{
    Body, Cluster, Endpoint, Event, Ingress, Kind, Object, Scope, Service,
    kinds::{CRON_JOB, DAEMON_SET, DEPLOYMENT, JOB, POD, REPLICA_SET, SERVICE, STATEFUL_SET},
};

pub(super) fn judge_service(object: &Object, service: &Service, cluster: &Cluster<'_>) -> Finding {
    let spec = &service.spec;
    if spec.service_type == "ExternalName" {
        return ready("ExternalName", "it is only a DNS alias");
    }
    let has_address = !service.status.load_balancer.ingress.is_empty() || !spec.external_ips.is_empty();
    if spec.service_type == "LoadBalancer" && !has_address {
        return match events::uncured(
            object,
            cluster,
            Event::is_warning,
            &["EnsuredLoadBalancer", "IPAllocated"],
        ) {
            Some(event) => events::fault(event, "its load balancer cannot be set up"),
            None => progressing("LoadBalancerPending", "its load balancer has no address yet"),
        };
    }
    if spec.selector.is_empty() {
        return ready("NoSelector", "it has no selector, so its endpoints are not Kubernetes' to provide");
    }
    match cluster.endpoints(object.namespace(), object.name()) {
        None => ready("Exists", "it exists; its endpoints were not read"),
        Some(endpoints) if endpoints.is_empty() => without_endpoints(object, service, cluster),
        Some(endpoints) => serving(object.namespace(), &endpoints, cluster),
    }
}

/// Whether a Service can take a call, for whatever depends on that. Here nothing excuses an empty one.
pub(crate) fn backends(namespace: &str, name: &str, cluster: &Cluster<'_>) -> Finding {
    let endpoints = cluster.endpoints(namespace, name);
    if let Some(endpoints) = endpoints.as_ref().filter(|endpoints| !endpoints.is_empty()) {
        return serving(namespace, endpoints, cluster);
    }
    let no_endpoints = || progressing("NoEndpoints", "the Service has no endpoints");
    match (cluster.get(&SERVICE, namespace, name), endpoints) {
        (Some(None), _) => progressing("ServiceNotFound", "the Service does not exist"),
        (Some(Some(Object { body: Body::Service(it), .. })), _) if it.spec.service_type == "ExternalName" => {
            ready("ExternalName", "it is only a DNS alias")
        }
        (_, None) => unknown("EndpointsNotRead", "the Service's EndpointSlices were not read"),
        (Some(Some(object @ Object { body: Body::Service(service), .. })), _)
            if !service.spec.selector.is_empty() =>
        {
            Some(without_endpoints(object, service, cluster))
                .filter(Finding::is_fault)
                .unwrap_or_else(no_endpoints)
        }
        (_, Some(_)) => no_endpoints(),
    }
}

fn serving(namespace: &str, endpoints: &[Endpoint<'_>], cluster: &Cluster<'_>) -> Finding {
    if endpoints.iter().any(|endpoint| endpoint.ready) {
        return ready("HasEndpoints", "it has a ready endpoint");
    }
    // The pods are most often at hand already, read for the sake of their workload.
    let names = endpoints.iter().map(|endpoint| endpoint.pod).filter(|name| !name.is_empty());
    let mut pods: Vec<_> = names.filter_map(|name| cluster.get(&POD, namespace, name).flatten()).collect();
    pods.sort_unstable_by_key(|pod| pod.name());
    pods.dedup_by_key(|pod| pod.name());

    progressing("NoReadyEndpoints", "none of its endpoints is ready").because(pod::troubles(&pods, cluster))
}

fn without_endpoints(object: &Object, service: &Service, cluster: &Cluster<'_>) -> Finding {
    let matching = |kinds: &[&Kind]| {
        for kind in kinds {
            cluster.ask(kind, object.namespace(), || Scope::All);
        }
        let mut workloads = cluster.workloads_matching(object.namespace(), &service.spec.selector);
        // A Deployment speaks for its ReplicaSets, of which the old ones are always empty.
        workloads.retain(|workload| !workload.is(&REPLICA_SET) || workload.meta.owner_references.is_empty());
        workloads
    };
    let mut workloads = matching(&[&DEPLOYMENT, &STATEFUL_SET, &DAEMON_SET]);
    let is_headless = service.spec.cluster_ip == "None";
    if workloads.is_empty() && is_headless {
        return ready("Headless", "it is headless and selects no pods");
    }
    if workloads.is_empty() {
        workloads = matching(&[&JOB, &CRON_JOB]);
    }
    let wants_pods = |object: &&Object| match object.workload() {
        Some(_) if object.is(&JOB) => false,
        // A DaemonSet's count is the controller's, and is zero until that has looked.
        Some(set) if object.is(&DAEMON_SET) => {
            set.wanted() > 0 || set.status.observed_generation < object.meta.generation
        }
        Some(workload) => workload.wanted() > 0,
        None => false,
    };
    match workloads.iter().copied().find(wants_pods) {
        Some(workload) => {
            let message = format!("no pod of {} {} has an address yet", workload.kind, workload.name());
            let fault = Some(judge_by_kind(workload, cluster)).filter(Finding::is_fault);
            progressing("NoEndpoints", message).because(Vec::from_iter(fault.map(|it| (workload.into(), it))))
        }
        None if workloads.is_empty() => {
            progressing("NoEndpoints", "its selector matches no pod that has an address")
        }
        None => ready("NoPodsWanted", "what it selects is meant to have no pods now"),
    }
}

pub(super) fn judge_ingress(object: &Object, ingress: &Ingress, cluster: &Cluster<'_>) -> Finding {
    if !ingress.status.load_balancer.ingress.is_empty() {
        return ready("HasAddress", "its controller has given it an address");
    }
    match events::uncured(object, cluster, Event::is_warning, &["SuccessfullyReconciled", "AddedOrUpdated"]) {
        Some(event) => events::fault(event, "its controller cannot set it up"),
        None => progressing("AddressPending", "no controller has given it an address yet"),
    }
}
