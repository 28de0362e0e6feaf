//! Gateways, routes and certificates.

use super::{
    Operator, rule,
    step::{Step, Test::*},
};

/// Gloo writes a state as a name or as its number, once or for each installation that reads the object.
const GLOO: &[Step] = &[
    Is("status.statuses.*.state", "Rejected|2").degraded("Rejected", "Gloo has rejected it"),
    Is("status.state", "Rejected|2").degraded("Rejected", "Gloo has rejected it"),
    Is("status.statuses.*.state", "Warning|3").degraded("Warning", "Gloo cannot use all of it"),
    Is("status.state", "Warning|3").degraded("Warning", "Gloo cannot use all of it"),
    Any(&[
        Is("status.statuses.*.subresourceStatuses.*.state", "Rejected|2"),
        Is("status.subresourceStatuses.*.state", "Rejected|2"),
    ])
    .degraded("ProxyRejected", "Gloo has rejected what is made from it"),
    IsOther("status.statuses.*.state", "Accepted|1").progressing("Pending", "Gloo has not accepted it yet"),
    Not(&Gaps("status.statuses.*.state")).ready("Accepted", "Gloo has accepted it"),
    Is("status.state", "Accepted|1").ready("Accepted", "Gloo has accepted it"),
    Always.progressing("Pending", "Gloo has not accepted it yet"),
];

pub(super) static RULES: &[Operator] = &[
    rule("cert-manager.io", "CertificateRequest", "it is issued").needs(&["Ready"]).steps(&[
        Reason("Ready", "Failed|Denied").failed("Failed", "it will not be issued"),
        Condition("InvalidRequest", "True").failed("InvalidRequest", "the issuer cannot use the request"),
    ]),
    rule("cert-manager.io", "*", "its Ready condition").needs(&["Ready"]),
    // In ACME, `ready` means ready to be finalized.
    rule("acme.cert-manager.io", "Order Challenge", "it is valid").steps(&[
        Is("status.state", "invalid|expired|errored").failed("Failed", "it has ended without success"),
        Not(&Is("status.state", "valid")).progressing("Pending", "the ACME server has not validated it yet"),
    ]),
    rule("trust.cert-manager.io", "Bundle", "its Synced condition").needs(&["Synced"]),
    rule("networking.gke.io", "ManagedCertificate", "the certificate is active")
        .phases(&["status.certificateStatus", "status.domainStatus.*.status"]),
    rule("gateway.networking.k8s.io", "Gateway", "it is programmed, and no listener is in trouble")
        .needs(&["Accepted", "Programmed"])
        .steps(&[
            Reason("Accepted", "ListenersNotValid").degraded("ListenersNotValid", "a listener is not valid")
        ]),
    rule("gateway.networking.k8s.io", "*Route", "each parent has accepted it and resolved its references")
        .steps(&[Lacks("status.parents")
            .progressing("ParentSilent", "no parent has answered; check its `parentRefs`")]),
    rule("gateway.networking.k8s.io", "*", "its controller has accepted it"),
    rule("gateway.solo.io", "*", "Gloo has accepted it").steps(GLOO),
    rule("gloo.solo.io", "*", "Gloo has accepted it").steps(GLOO),
    rule("install.istio.io", "IstioOperator", "each component is healthy")
        .phases(&["status.componentStatus.*.status"]),
    rule("projectcontour.io", "HTTPProxy ExtensionService", "its Valid condition").needs(&["Valid"]),
    rule("route.openshift.io", "Route", "each router has admitted it"),
    rule("externaldns.k8s.io", "DNSEndpoint", "its generation has been seen")
        .steps(&[Has("status.observedGeneration").ready("Observed", "ExternalDNS has read it")]),
    rule("elbv2.k8s.aws", "TargetGroupBinding", "its generation has been seen")
        .steps(&[Has("status.observedGeneration").ready("Observed", "its controller has reconciled it")]),
    rule("nmstate.io", "NodeNetworkConfigurationPolicy", "its Available condition").steps(&[Reason(
        "Available",
        "NoMatchingNode",
    )
    .suspended("NoMatchingNode", "it matches no node")]),
    rule("proclaim.dogmatiq.io", "DNSSDServiceInstance", "it can be discovered")
        .needs(&["Discoverable"])
        .steps(
            &[Condition("Advertised", "False").degraded("NotAdvertised", "its records are not published")],
        ),
];
