//! Services, and what calls them.

use rollproof::State::*;

use super::*;

fn webhook() -> Value {
    let webhooks = json!({"webhooks": [{"clientConfig": {"service": {"namespace": "shop", "name": "web"}}}]});
    with(cluster_object("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "web"), webhooks)
}

#[test]
fn an_empty_service_is_ready_only_if_what_it_selects_wants_no_pods() {
    let at_zero = |workload| spec(workload, json!({"replicas": 0}));
    let changed = |workload| metadata(workload, json!({"generation": 2}));
    let on_nodes = |nodes| logs(json!({"desiredNumberScheduled": nodes, "numberAvailable": 0}));
    let set = at_zero(workload("apps/v1", "ReplicaSet", "web", "web:1"));
    for (workload, state, reason) in [
        (at_zero(web(0)), Ready, "NoPodsWanted"),
        // A Deployment's count is in its spec, and a DaemonSet's is its controller's.
        (changed(at_zero(web(0))), Ready, "NoPodsWanted"),
        (changed(on_nodes(0)), Progressing, "NoEndpoints"),
        (on_nodes(0), Ready, "NoPodsWanted"),
        (on_nodes(1), Progressing, "NoEndpoints"),
        (set.clone(), Ready, "NoPodsWanted"),
        // An earlier revision, whose labels the Deployment's pods no longer have.
        (with(set, owned_by(&web(2))), Progressing, "NoEndpoints"),
    ] {
        let name = workload["metadata"]["name"].as_str().unwrap();
        assert_is(&verdict(&[service(name, None), vec![workload]].concat()), state, &[reason]);
    }
}

#[test]
fn a_webhook_may_call_an_alias_and_not_a_service_that_nothing_fills() {
    let calling =
        |fields| [webhook(), spec(object("v1", "Service", "web"), fields), service("web", None).remove(1)];
    assert_verdict(&calling(json!({"type": "ExternalName"})), Ready, &["HasEndpoints"]);
    let without_selector = calling(json!({}));
    assert_verdict(&without_selector, Progressing, &["NoReadyEndpoints", "NoEndpoints"]);
    assert!(!look(&without_selector).paths().iter().any(|path| path.starts_with("/apis/apps")));
}

#[test]
fn an_api_service_leads_to_its_pods_if_they_were_read() {
    let api = cluster_object("apiregistration.k8s.io/v1", "APIService", "v1.shop.example");
    let api = spec(api, json!({"service": {"namespace": "shop", "name": "web"}}));
    let api = vec![with(api, conditions(&[("Available", "False", "MissingEndpoints")]))];
    assert_is(&verdict(&api), Progressing, &["MissingEndpoints"]);
    let objects = [api, service("web", Some(false)), vec![web_pod(waiting("ErrImagePull"))]].concat();
    assert_verdict(&objects, Degraded, &["ErrImagePull", "ErrImagePull"]);
}

#[test]
fn a_load_balancer_needs_an_address_of_either_sort() {
    let balancer = || spec(object("v1", "Service", "web"), json!({"type": "LoadBalancer"}));
    assert_verdict(&[balancer()], Progressing, &["LoadBalancerPending"]);
    let given = json!({"loadBalancer": {"ingress": [{"ip": "192.0.2.1"}]}});
    assert_verdict(&[status(balancer(), given)], Ready, &["NoSelector"]);
    assert_verdict(&[spec(balancer(), json!({"externalIPs": ["192.0.2.1"]}))], Ready, &["NoSelector"]);
}
