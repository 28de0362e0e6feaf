//! One expected object: finding it, its checks and its overrides.

use rollproof::{Outcome, State::*};

use crate::support::{bytes, fixtures::*};

#[test]
fn only_a_job_that_its_ttl_is_deleting_keeps_its_outcome() {
    let complete = || job("migrate", Some("Complete"));
    for (object, state) in [
        (expiring(complete()), Ready),
        (expiring(job("migrate", None)), Terminating),
        (complete(), Terminating),
        (web(2), Terminating),
    ] {
        assert_eq!(prove(naming(&object, json!({})), deleted(object)).resources[0].verdict.state, state);
    }
}

#[test]
fn an_absent_object_ends_a_wait_only_if_it_is_a_job_that_has_run() {
    let migrate = [expiring(job("migrate", None))];
    let has_run = [event(&migrate[0], "Normal", "Completed", 1)];
    let release_of = |objects: &[Value]| [record("web", 1, "deployed", objects, json!({}))];
    let (of_job, of_web) = (release_of(&migrate), release_of(&[web(2)]));
    let cron_job = object("batch/v1", "CronJob", "migrate");
    for (expectation, before, after, outcome, reason) in [
        (naming(&migrate[0], json!({})), &migrate[..], &[][..], Outcome::NotReady, "JobOutcomeUnknown"),
        (declaring(&migrate), &has_run, &has_run, Outcome::NotReady, "JobOutcomeUnknown"),
        (declaring(&migrate), &[], &[], Outcome::TimedOut, "JobOutcomeUnknown"),
        (web_release(), &of_job, &of_job, Outcome::NotReady, "JobOutcomeUnknown"),
        (web_release(), &of_web, &of_web, Outcome::TimedOut, "NotFound"),
        (naming(&cron_job, json!({})), &has_run, &has_run, Outcome::TimedOut, "NotFound"),
    ] {
        let proof = wait(expectation, before, after);
        let own_reason = proof.resources.last().unwrap().verdict.reason.as_str();
        assert_eq!((proof.outcome, own_reason), (outcome, reason), "{proof:#?}");
    }
}

#[test]
fn a_condition_replaces_health_only_for_its_own_check() {
    let observed = |available, holds| with(web(available), conditions(&[("Warm", holds, "")]));
    let warm = naming(&web(2), json!({"condition": "Warm"}));
    assert!(prove(warm.clone(), observed(1, "True")).ready);

    let also_named = json!({"workloads": [warm["workloads"][0], {"kind": "Deployment", "name": "web"}]});
    for expectation in [also_named, with(declaring(&[web(2)]), warm)] {
        for (available, holds, is_ready) in [(2, "True", true), (1, "True", false), (2, "False", false)] {
            let proof = prove(expectation.clone(), observed(available, holds));
            assert_eq!((proof.ready, passed(&proof, "health")), (is_ready, is_ready), "{proof:#?}");
        }
    }
}

#[test]
fn allowing_a_suspension_does_not_excuse_a_condition() {
    let allowed = json!({"overrides": [{"kind": "Deployment", "name": "web", "allowSuspended": true}]});
    let expectation =
        with(with(declaring(&[web(2)]), allowed), naming(&web(2), json!({"condition": "Warm"})));
    let paused = |holds| with(spec(web(2), json!({"paused": true})), conditions(&[("Warm", holds, "")]));
    let met = prove(expectation.clone(), paused("True"));
    assert_eq!((met.ready, met.resources[0].verdict.state), (true, Suspended));
    assert_is(&prove(expectation, paused("False")).resources[0].verdict, Progressing, &["ConditionNotMet"]);
}

#[test]
fn a_job_that_may_be_suspended_has_not_finished_short() {
    let suspended = spec(job("migrate", None), json!({"suspend": true}));
    let allowed = json!({"overrides": [{"kind": "Job", "name": "migrate", "allowSuspended": true}]});
    let proof = prove(with(allowed, naming(&suspended, json!({"successfulCompletions": 1}))), suspended);
    assert_is(&proof.resources[0].verdict, Progressing, &["TooFewCompletions"]);
}

#[test]
fn an_unmet_count_does_not_hide_the_cause_of_it() {
    let stuck = stuck_deployment("web", "web:1", "ErrImagePull");
    let proof = prove(naming(&stuck[0], json!({"minReady": 1})), json!(stuck));
    assert_is(&proof.resources[0].verdict, Degraded, &["ErrImagePull", "ErrImagePull"]);
    assert!(proof.issues[0].message.starts_with("degraded: "), "{proof:#?}");
}

#[test]
fn an_identity_shows_what_was_found() {
    for (object, check, observed, is_ready) in [
        (db(json!({})), json!({"controllerRevision": "a"}), Some("a"), true),
        (db(json!({})), json!({"controllerRevision": "b"}), Some("a"), false),
        (web(2), json!({"artifactIdentity": "web:2"}), Some("web:1"), false),
        (claim("Bound"), json!({"artifactIdentity": "web:2"}), None, false),
    ] {
        let proof = prove(naming(&object, check), object);
        assert_eq!((proof.resources[0].checks[0].observed.as_deref(), proof.ready), (observed, is_ready));
    }
}

#[test]
fn a_checks_service_is_in_its_workloads_namespace() {
    let in_billing = |object| metadata(object, json!({"namespace": "billing"}));
    let expectation = naming(&web(2), json!({"namespace": "billing", "serviceName": "web"}));
    let beside = |services: Vec<Value>| prove(expectation.clone(), json!([in_billing(web(2)), services]));
    assert!(!beside(service("web", Some(true))).ready);
    let proof = beside(service("web", Some(true)).into_iter().map(in_billing).collect());
    assert_eq!((proof.ready, proof.namespaces), (true, vec!["billing".to_owned()]));
}

#[test]
fn a_custom_kind_that_a_file_lacks_is_missing() {
    let proof = prove(naming(&object("shop.example/v1", "Seed", "users"), json!({})), web(2));
    assert_is(&resource(&proof, "Seed.shop.example/shop/users").verdict, Missing, &["NotFound"]);
}

#[test]
fn an_override_skips_only_what_it_names() {
    for (fields, is_skipped) in [
        (json!({"kind": "deploy"}), true),
        (json!({"kind": "deploy", "namespace": "shop"}), true),
        (json!({"kind": "deploy", "namespace": "billing"}), false),
        (json!({"kind": "Service"}), false),
        (json!({"kind": "Release"}), false),
    ] {
        let overrides = json!({"overrides": [with(json!({"name": "web", "skip": true}), fields.clone())]});
        assert_eq!(prove(with(naming(&web(0), json!({})), overrides), web(0)).ready, is_skipped, "{fields}");
    }
}

#[test]
fn the_default_namespace_is_the_observations_if_it_has_only_one() {
    let key = |observation| {
        let expectation = with(naming(&web(2), json!({})), json!({"namespace": null}));
        let expectation = serde_json::from_value(expectation).unwrap();
        let proof = rollproof::evaluate(&expectation, &bytes(&observation), &Default::default());
        proof.unwrap().resources.remove(0).key
    };
    let elsewhere = metadata(web(2), json!({"namespace": "billing"}));
    assert_eq!(key(json!([web(2), cluster_object("v1", "Node", "a")])), "Deployment/shop/web");
    assert_eq!(key(json!([web(2), elsewhere])), "Deployment/default/web");
    assert_eq!(key(json!({"namespace": "billing", "objects": [web(2)]})), "Deployment/billing/web");
}

#[test]
fn only_the_namespace_kube_system_identifies_a_cluster() {
    let namespaces = ["kube-system", "shop"].map(|name| cluster_object("v1", "Namespace", name));
    let observed = json!([web(2), namespaces, object("v1", "ConfigMap", "kube-system")]);
    let expecting = |uid| with(naming(&web(2), json!({})), json!({"clusterUid": uid}));
    assert!(prove(expecting("Namespace-kube-system"), observed.clone()).ready);

    // No probe is blamed for not having been run on the wrong cluster.
    let wrong = prove(with(expecting("Namespace-shop"), json!({"smokeChecks": ["checkout"]})), observed);
    assert_eq!(
        (wrong.outcome.to_string(), codes(&wrong)),
        ("unavailable".into(), vec!["unavailable".into()])
    );
}

#[test]
fn what_a_plain_file_lacks_is_missing_in_its_snapshot_too() {
    let absent = [web(2), object("v1", "Namespace", "shop")];
    let nameless = json!({"apiVersion": "batch/v1", "kind": "Job", "metadata": {"generateName": "m-"}});
    let file = json!([record("web", 1, "deployed", &absent, json!({}))]);
    for target in [naming(&absent[0], json!({})), declaring(&absent), declaring(&[nameless]), web_release()] {
        let saved = rollproof::snapshot(&expect(target.clone()), &bytes(&file), &Default::default());
        let (original, replayed) =
            (prove(target.clone(), file.clone()), prove(target, json!(saved.unwrap())));
        assert_eq!(original.resources.last().unwrap().verdict.state, Missing);
        assert_eq!(replayed.resources, original.resources);
    }
}
