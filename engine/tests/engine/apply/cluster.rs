//! One namespace of a cluster: Helm's records, and a Deployment for each release.

use std::{cell::OnceCell, collections::BTreeMap};

use data_encoding::BASE64;
use percent_encoding::percent_decode_str;
use rollproof::Request;

use crate::support::{fixtures::*, server::START};

pub(super) const NEVER: u64 = u64::MAX;
pub(super) const RECORD_PREFIX: &str = "sh.helm.release.v1.";

#[derive(Clone, Default)]
pub(super) struct Chart {
    /// When each of its hooks runs: `pre`, `post`, or `pre post`.
    pub(super) hooks: Vec<&'static str>,
    /// What it has besides its Deployment.
    pub(super) objects: Vec<Value>,
}

#[derive(Clone, Default)]
pub(super) struct Revision {
    pub(super) number: u32,
    pub(super) status: &'static str,
    pub(super) labels: BTreeMap<String, String>,
    /// Their `tag` is the image's: `new` in a plan.
    pub(super) values: Value,
    pub(super) started: u64,
    pub(super) description: String,
    pub(super) hook_phases: BTreeMap<usize, &'static str>,
    pub(super) uid: u64,
    pub(super) resource_version: u64,
    pub(super) payload: OnceCell<String>,
}

impl Revision {
    pub(super) fn of(owner: &str, tag: &str, status: &'static str) -> Self {
        let labels = [("rollproof/installation", owner), ("rollproof/release", tag)];
        let labels = labels.map(|(key, value)| (key.into(), value.into())).into();
        Self { status, labels, values: json!({"tag": tag}), ..Self::default() }
    }

    pub(super) fn is_ours(&self) -> bool {
        let label = self.labels.get("rollproof/installation").map(String::as_str);
        self.values["rollproof"]["installationId"].as_str().or(label) == Some("shop")
    }

    pub(super) fn tag(&self) -> &str {
        self.values["tag"].as_str().unwrap()
    }

    fn label(&self, release: &str, key: &str) -> String {
        match key {
            "owner" => "helm".into(),
            "name" => release.into(),
            "status" => self.status.into(),
            "version" => self.number.to_string(),
            _ => self.labels.get(key).cloned().unwrap_or_default(),
        }
    }
}

#[derive(Clone)]
pub(super) struct Workload {
    pub(super) tag: String,
    pub(super) generation: u64,
    pub(super) ready_at: u64,
    /// Whether it is past its progress deadline until then.
    pub(super) has_failed: bool,
    /// When its finalizer lets go, if it has been deleted.
    pub(super) gone_at: Option<u64>,
}

/// The truth about a release, which the checks hold an apply to.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Truth {
    /// When it was last deployed and running, whosever it was.
    pub(super) healthy_at: u64,
    /// When it was last that, and as planned.
    pub(super) planned_at: u64,
    /// The uid of its newest record, if that is deployed and its pods are still starting.
    pub(super) rolling_out: Option<u64>,
}

#[derive(Default)]
pub(super) struct Cluster {
    pub(super) now: u64,
    pub(super) charts: BTreeMap<String, Chart>,
    pub(super) releases: BTreeMap<String, Vec<Revision>>,
    pub(super) workloads: BTreeMap<String, Workload>,
    /// All other objects.
    pub(super) server: Server,
    pub(super) truth: BTreeMap<String, Truth>,
    writes: u64,
}

fn timestamp(time: u64) -> jiff::Timestamp {
    jiff::Timestamp::from_millisecond(time as i64).unwrap()
}

pub(super) fn hook_name(release: &str, hook: usize) -> String {
    format!("{release}-hook-{hook}")
}

impl Cluster {
    pub(super) fn new() -> Self {
        Self { now: START, ..Self::default() }
    }

    pub(super) fn newest(&self, name: &str) -> Option<&Revision> {
        self.releases.get(name)?.last()
    }

    /// Stores the next revision, and gives its uid.
    pub(super) fn add(&mut self, name: &str, revision: Revision) -> u64 {
        self.writes += 1;
        let (number, uid) = (self.newest(name).map_or(1, |it| it.number + 1), self.writes);
        let revision = Revision {
            number,
            uid,
            resource_version: uid,
            started: self.now,
            payload: OnceCell::new(),
            ..revision
        };
        self.releases.entry(name.into()).or_default().push(revision);
        uid
    }

    pub(super) fn update(&mut self, name: &str, uid: u64, change: impl FnOnce(&mut Revision)) {
        self.writes += 1;
        if let Some(revision) = self.releases.get_mut(name).into_iter().flatten().find(|it| it.uid == uid) {
            (revision.resource_version, revision.payload) = (self.writes, OnceCell::new());
            change(revision);
        }
    }

    pub(super) fn mark_as_deployed(&mut self, name: &str, uid: u64) {
        let earlier = self.releases.get(name).into_iter().flatten().filter(|it| it.uid < uid);
        let earlier = earlier.filter(|it| ["deployed", "uninstalled"].contains(&it.status));
        for earlier in Vec::from_iter(earlier.map(|it| it.uid)) {
            self.update(name, earlier, |it| it.status = "superseded");
        }
        self.update(name, uid, |it| it.status = "deployed");
    }

    pub(super) fn roll_out(&mut self, name: &str, tag: &str, ready_at: u64, has_failed: bool) {
        self.writes += 1;
        let workload =
            Workload { tag: tag.into(), generation: self.writes, ready_at, has_failed, gone_at: None };
        self.workloads.insert(name.into(), workload);
    }

    /// A revision that is deployed and running at once.
    pub(super) fn deploy(&mut self, name: &str, revision: Revision) {
        self.roll_out(name, revision.tag(), 0, false);
        let uid = self.add(name, revision);
        self.mark_as_deployed(name, uid);
    }

    /// Brings the workloads and `truth` up to `now`.
    pub(super) fn observe(&mut self) {
        let now = self.now;
        self.workloads.retain(|_, it| it.gone_at.is_none_or(|time| time > now));
        for (name, revisions) in &self.releases {
            let truth = self.truth.entry(name.clone()).or_default();
            truth.rolling_out = None;
            let Some((newest, workload)) = revisions.last().zip(self.workloads.get(name)) else { continue };
            if newest.status != "deployed" || newest.tag() != workload.tag || workload.gone_at.is_some() {
                continue;
            }
            if workload.ready_at > now {
                truth.rolling_out = Some(newest.uid).filter(|_| !workload.has_failed);
                continue;
            }
            truth.healthy_at = now;
            if newest.is_ours() && workload.tag == "new" {
                truth.planned_at = now;
            }
        }
    }

    /// Records and Deployments are written as text, which is several times as fast as `Server`.
    pub(super) fn get(&self, request: &Request) -> (u16, String) {
        let Request::Kubernetes { path, accept, .. } = request else { panic!("{request:?} is no GET") };
        let (path, query) = path.split_once('?').unwrap_or((path, ""));
        let list =
            |items: Vec<String>| (200, format!(r#"{{"metadata":{{}},"items":[{}]}}"#, items.join(",")));
        if path == "/api/v1/namespaces/shop/secrets" {
            let selector = query.split('&').find_map(|it| it.strip_prefix("labelSelector=")).unwrap();
            return list(self.records(&percent_decode_str(selector).decode_utf8_lossy(), accept.is_some()));
        }
        match path.strip_prefix("/apis/apps/v1/namespaces/shop/deployments") {
            Some("") => list(self.workloads.keys().filter_map(|name| self.deployment(name)).collect()),
            Some(name) => match self.deployment(&name[1..]) {
                Some(deployment) => (200, deployment),
                None => (404, r#"{"kind":"Status","apiVersion":"v1"}"#.into()),
            },
            None if self.server.objects.is_empty() && query.contains("limit=") => list(Vec::new()),
            None => {
                let (status, body) = self.server.answer(request);
                (status, body.to_string())
            }
        }
    }

    fn deployment(&self, name: &str) -> Option<String> {
        let Workload { tag, generation, ready_at, has_failed, gone_at } = self.workloads.get(name)?;
        let ready = u32::from(*ready_at <= self.now);
        let deletion = gone_at
            .map_or("", |_| r#","deletionTimestamp":"2027-01-15T08:00:00Z","finalizers":["a.example/b"]"#);
        let condition = match *has_failed && ready == 0 {
            true => r#"{"type":"Progressing","status":"False","reason":"ProgressDeadlineExceeded"}"#,
            false => "",
        };
        let version = format!(r#""resourceVersion":"{generation}{ready}{}""#, u8::from(gone_at.is_some()));
        let metadata = format!(
            r#""name":"{name}","namespace":"shop","uid":"{name}","generation":{generation},{version}{deletion}"#
        );
        let counts = format!(
            r#""replicas":1,"updatedReplicas":1,"readyReplicas":{ready},"availableReplicas":{ready}"#
        );
        let status = format!(r#""observedGeneration":{generation},{counts},"conditions":[{condition}]"#);
        let spec = deployment_spec(name, tag);
        Some(format!(r#"{{{DEPLOYMENT},"metadata":{{{metadata}}},"spec":{spec},"status":{{{status}}}}}"#))
    }

    fn records(&self, selector: &str, metadata_only: bool) -> Vec<String> {
        let mut found = Vec::new();
        for (name, revisions) in &self.releases {
            let is_selected = |it: &&Revision| {
                selector.split(',').all(|term| match term.split_once("!=") {
                    Some((key, value)) => it.label(name, key) != value,
                    None => term.split_once('=').is_some_and(|(key, value)| it.label(name, key) == value),
                })
            };
            found.extend(revisions.iter().filter(is_selected).map(|it| self.record(name, it, metadata_only)));
        }
        found
    }

    fn record(&self, name: &str, revision: &Revision, metadata_only: bool) -> String {
        let Revision { number, status, uid, resource_version, .. } = revision;
        let mut labels =
            format!(r#""owner":"helm","name":"{name}","status":"{status}","version":"{number}""#);
        labels.extend(revision.labels.iter().map(|(key, value)| format!(r#","{key}":"{value}""#)));
        let identity = format!(r#""uid":"{uid}","resourceVersion":"{resource_version}""#);
        let metadata = format!(
            r#""metadata":{{"name":"{RECORD_PREFIX}{name}.v{number}","namespace":"shop",{identity},"labels":{{{labels}}}}}"#
        );
        if metadata_only {
            return format!(r#"{{"kind":"PartialObjectMetadata","apiVersion":"meta.k8s.io/v1",{metadata}}}"#);
        }
        let payload = revision.payload.get_or_init(|| self.payload(name, revision));
        format!(r#"{{{metadata},"type":"helm.sh/release.v1","data":{{"release":"{payload}"}}}}"#)
    }

    fn payload(&self, name: &str, revision: &Revision) -> String {
        let Revision { number, status, values, description, .. } = revision;
        let chart = self.charts.get(name).cloned().unwrap_or_default();
        let spec = deployment_spec(name, revision.tag());
        let manifest =
            format!("---\n{{{DEPLOYMENT},\"metadata\":{{\"name\":\"{name}\"}},\"spec\":{spec}}}\n")
                + &manifest(&chart.objects);
        let hook = |(at, when): (usize, &&str)| {
            let events =
                when.split(' ').flat_map(|it| ["install", "upgrade"].map(|verb| format!("{it}-{verb}")));
            let (name, phase) = (hook_name(name, at), revision.hook_phases.get(&at).unwrap_or(&""));
            let manifest = format!("apiVersion: batch/v1\nkind: Job\nmetadata:\n  name: {name}\n");
            json!({"name": name, "kind": "Job", "manifest": manifest, "events": Vec::from_iter(events), "last_run": {"phase": phase}})
        };
        let hooks = Value::from_iter(chart.hooks.iter().enumerate().map(hook));
        let started = timestamp(revision.started);
        let info =
            format!(r#"{{"status":"{status}","last_deployed":"{started}","description":{description:?}}}"#);
        let chart = r#"{"metadata":{"name":"app","version":"1.0.0"}}"#;
        let contents =
            format!(r#""chart":{chart},"config":{values},"manifest":{manifest:?},"hooks":{hooks}"#);
        let json =
            format!(r#"{{"name":"{name}","namespace":"shop","version":{number},"info":{info},{contents}}}"#);
        BASE64.encode(BASE64.encode(json.as_bytes()).as_bytes())
    }

    /// A server-side apply to a record. It gives the record as it was, unless a precondition fails.
    pub(super) fn patch(&mut self, name: &str, patch: &Value) -> Option<Revision> {
        let metadata = &patch["metadata"];
        let number = |key: &str| metadata[key].as_str().map(|it| it.parse::<u64>().unwrap());
        let before = self.releases.get(name)?.iter().find(|it| number("uid") == Some(it.uid))?.clone();
        if number("resourceVersion").is_some_and(|it| it != before.resource_version) {
            return None;
        }
        self.update(name, before.uid, |revision| {
            for (key, value) in metadata["labels"].as_object().unwrap() {
                match (key.as_str(), value.as_str().unwrap()) {
                    ("status", "failed") => revision.status = "failed",
                    (key, value) => _ = revision.labels.insert(key.into(), value.into()),
                }
            }
            let payload = patch["data"]["release"].as_str().map(|it| OnceCell::from(it.to_owned()));
            revision.payload = payload.unwrap_or(before.payload.clone());
        });
        Some(before)
    }
}

const DEPLOYMENT: &str = r#""apiVersion":"apps/v1","kind":"Deployment""#;

fn deployment_spec(name: &str, tag: &str) -> String {
    let template = format!(r#"{{"spec":{{"containers":[{{"name":"app","image":"app:{tag}"}}]}}}}"#);
    format!(r#"{{"selector":{{"matchLabels":{{"app":"{name}"}}}},"template":{template}}}"#)
}
