//! Has the API server check a release's objects, each by a server-side apply that is a dry run.

use std::{collections::BTreeMap, sync::Arc};

use serde_json::{Value, json};

use super::{
    refusal::{Class, Refusal},
    release::{Manifests, Upcoming},
};
use crate::{
    apply::{
        api::ServedKind,
        crds::Crd,
        render::Rendering,
        runner::{Runner, Stop},
    },
    diff::{Action, Preview, PreviewFinding, Secrecy, drops_fields},
    helm::rendered::RenderedObject,
    k8s::kinds,
    model::{escape_unprintable, quote},
    reader::{Response, group_version_path, path_segment, status_error},
    runtime::{Answer, Request, Sensitive, Shared, join_all},
};

/// An admission webhook may take this long.
const TIMEOUT_MS: u64 = 30_000;
const AGAIN: &str = "check it again once that is applied";

pub(super) struct ServerCheck<'a> {
    runner: &'a Runner,
    /// The kinds of each group version. `None` if the server behind it did not answer.
    served: Shared<BTreeMap<String, Option<Vec<ServedKind>>>>,
    /// The release that would create each new object, by the object's API path.
    claimed: Shared<BTreeMap<String, String>>,
}

/// A release that has been rendered.
pub(super) struct Subject<'a> {
    pub(super) how: Rendering<'a>,
    pub(super) action: &'a Action,
    pub(super) manifests: &'a Manifests,
    pub(super) own: &'a Upcoming,
    pub(super) earlier: &'a [Arc<Upcoming>],
    pub(super) secrecy: &'a Secrecy,
}

enum Verdict {
    Accepted,
    Refused(PreviewFinding),
    Unchecked(PreviewFinding),
}

impl Verdict {
    fn unchecked(reason: &str, message: &str) -> Self {
        Self::Unchecked(PreviewFinding::new(reason, message, AGAIN))
    }

    fn add_to(self, preview: &mut Preview, resource: Option<String>) {
        match self {
            Self::Accepted => {}
            Self::Refused(finding) => preview.refused.push(PreviewFinding { resource, ..finding }),
            Self::Unchecked(finding) => preview.unchecked.push(PreviewFinding { resource, ..finding }),
        }
    }
}

impl Subject<'_> {
    /// Whether a release that it needs is changed first, which may start an operator or a webhook.
    fn follows_changes(&self) -> bool {
        self.earlier.iter().any(|it| !it.release.is_empty())
    }

    fn comes_earlier(&self, namespace: &str) -> bool {
        self.earlier.iter().any(|it| it.namespaces.contains(namespace))
    }
}

impl<'a> ServerCheck<'a> {
    pub(super) fn new(runner: &'a Runner) -> Self {
        Self { runner, served: Shared::default(), claimed: Shared::default() }
    }

    pub(super) async fn discover(&self, Manifests { old, new, .. }: &Manifests) -> Result<(), Stop> {
        for object in new.objects.iter().chain(&old.objects) {
            if !self.served.lock().contains_key(object.api_version()) {
                let kinds = match self.runner.served_kinds(object.api_version()).await {
                    Err(Stop::Error(error)) if error.code == crate::model::ErrorCode::ServerError => None,
                    kinds => Some(kinds?),
                };
                self.served.lock().insert(object.api_version().into(), kinds);
            }
        }
        Ok(())
    }

    fn kind_of(&self, object: &RenderedObject) -> Option<ServedKind> {
        self.served
            .lock()
            .get(object.api_version())?
            .iter()
            .flatten()
            .find(|it| it.kind == object.kind())
            .cloned()
    }

    pub(super) fn has_namespace(&self, object: &RenderedObject) -> bool {
        self.kind_of(object).is_none_or(|kind| kind.namespaced)
    }

    pub(super) async fn check_crds(&self, crds: &[&Crd], preview: &mut Preview) -> Result<(), Stop> {
        for crd in crds {
            if let Some((class, refusal)) =
                self.try_apply(&crd.path(), Crd::MANAGER, true, &crd.to_apply()).await?
            {
                let finding = refusal.finding(class, "", &Secrecy::default());
                let is_open = matches!(class, Class::Forbidden | Class::WebhookHasSideEffects);
                if is_open { Verdict::Unchecked(finding) } else { Verdict::Refused(finding) }
                    .add_to(preview, Some(crd.key()));
            }
        }
        Ok(())
    }

    pub(super) async fn check(&self, subject: &Subject<'_>, preview: &mut Preview) -> Result<(), Stop> {
        let (release, Manifests { old, new, .. }) = (subject.how.release, subject.manifests);
        // Helm keeps its record there, even if all of the objects are elsewhere.
        let home = format!("/api/v1/namespaces/{}", path_segment(&release.namespace)?);
        if !release.create_namespace
            && !subject.comes_earlier(&release.namespace)
            && let Response::NotFound = self.runner.get_metadata(&home).await?
        {
            let refusal = Refusal { code: 404, status: Value::Null };
            preview.refused.push(refusal.finding(Class::NoNamespace, &release.name, subject.secrecy));
            return Ok(());
        }
        let (old, event) =
            (old.by_id(&release.namespace), if subject.how.is_upgrade { "-upgrade" } else { "-install" });
        let objects: Vec<_> =
            new.objects.iter().filter(|it| !it.is_hook() || it.hook_events().contains(event)).collect();
        let checks = objects
            .iter()
            .map(|it| self.check_object(subject, it, old.get(&it.id(&release.namespace)).copied()));
        let checks: Vec<_> = checks.collect();
        let verdicts = join_all(checks).await;
        for (object, verdict) in objects.iter().zip(verdicts) {
            let namespace =
                if self.has_namespace(object) { object.namespace(&release.namespace) } else { "" };
            verdict?.add_to(preview, Some(subject.secrecy.key(object, namespace)));
        }
        Ok(())
    }

    async fn check_object(
        &self,
        subject: &Subject<'_>,
        object: &RenderedObject,
        old: Option<&RenderedObject>,
    ) -> Result<Verdict, Stop> {
        let (release, is_server_side) = (subject.how.release, subject.manifests.new.is_server_side);
        let full_kind = format!("{}/{}", object.api_version(), object.kind());
        // The manifest's own CRDs come too late for its objects, and in time for its hooks.
        let is_coming = subject.how.coming.contains(&full_kind)
            || object.is_hook() && subject.own.kinds.contains(&full_kind);
        let Some(kind) = self.kind_of(object) else { return Ok(self.unserved(subject, object, is_coming)) };
        let namespace = if kind.namespaced { object.namespace(&release.namespace) } else { "" };
        let Some(collection) =
            collection(object, namespace, &kind).filter(|_| path_segment(object.name()).is_ok())
        else {
            let message = "its name or its namespace is invalid";
            return Ok(Verdict::Refused(PreviewFinding::new(
                "InvalidObject",
                message,
                "correct the template",
            )));
        };
        let (path, body) =
            (format!("{collection}/{}", path_segment(object.name())?), as_helm_sends(object, subject));

        let refusal = if object.is_hook() || object.text("/metadata/name").is_empty() {
            // Helm deletes a hook before it creates it again.
            self.try_as_new(&collection, object, &body).await?
        } else {
            match old {
                None => {
                    if let Some(verdict) = self.check_owner(subject, object, &path).await? {
                        return Ok(verdict);
                    }
                }
                // Helm 3 sends nothing then.
                Some(old) if !is_server_side && !subject.action.repair && old.0 == object.0 => {
                    return Ok(Verdict::Accepted);
                }
                Some(_) => {}
            }
            let mut refusal =
                self.try_apply(&path, "helm", !is_server_side || subject.action.repair, &body).await?;
            if refusal.as_ref().is_some_and(|(_, it)| it.conflicts_only_with_helm()) {
                refusal = self.try_apply(&path, "helm", true, &body).await?;
            }
            // Helm 3's patch removes the fields and items that the manifest has dropped, and our apply cannot.
            if let Some(old) = old.filter(|_| !is_server_side) {
                match refusal.take() {
                    None => refusal = drops_immutable(old, object),
                    Some((Class::Invalid, merged)) => {
                        let alone = self.try_as_new(&collection, object, &body).await?;
                        let is_same =
                            |it: &Refusal| it.fields().iter().any(|field| merged.fields().contains(field));
                        refusal = alone.filter(|(class, it)| {
                            *class != Class::Invalid || it.fields().is_empty() || is_same(it)
                        });
                    }
                    other => refusal = other,
                }
            }
            refusal
        };
        let Some((class, refusal)) = refusal else {
            let message = "it was checked against a CRD that changes earlier in the run";
            return Ok(if is_coming {
                Verdict::unchecked("CrdComesEarlier", message)
            } else {
                Verdict::Accepted
            });
        };
        let finding = refusal.finding(class, &self.runner.setup.plan.name_of(release.id()), subject.secrecy);
        let verdict = match class {
            Class::NoNamespace
                if subject.comes_earlier(namespace) || subject.own.namespaces.contains(namespace) =>
            {
                Verdict::unchecked("NamespaceComesEarlier", "its namespace is created earlier in the run")
            }
            Class::Invalid | Class::Untyped if is_coming => {
                Verdict::unchecked("CrdComesEarlier", "its CRD changes earlier in the run")
            }
            Class::Untyped if !is_server_side => Verdict::Unchecked(finding),
            Class::WebhookUnreachable if subject.follows_changes() => Verdict::Unchecked(finding),
            Class::Forbidden | Class::NoReferent | Class::WebhookHasSideEffects => {
                Verdict::Unchecked(finding)
            }
            _ => Verdict::Refused(finding),
        };
        // The server quotes values, and nothing could find a secret there that a template has transformed.
        if self.runner.setup.gate.messages && !subject.secrecy.has_secrets && !object.is(&kinds::SECRET) {
            let (key, words) =
                (subject.secrecy.key(object, namespace), subject.how.secrets.mask(refusal.message()));
            let message = format!("the API server, of {key}: {}", escape_unprintable(&words));
            self.runner.announce(key, "ServerOutput", message);
        }
        Ok(verdict)
    }

    fn unserved(&self, subject: &Subject<'_>, object: &RenderedObject, is_coming: bool) -> Verdict {
        let is_silent = matches!(self.served.lock().get(object.api_version()), Some(None));
        let is_custom =
            object.group().contains('.') && kinds::builtin(object.group(), object.kind()).is_none();
        let message = format!("the cluster does not serve its kind in {}", quote(object.api_version()));
        match () {
            _ if is_coming => Verdict::unchecked("CrdComesEarlier", "its CRD is applied earlier in the run"),
            _ if is_silent => Verdict::Unchecked(PreviewFinding::new(
                "KindNotServed",
                "the server of its API group does not answer",
                "check that group with `kubectl get apiservices`",
            )),
            _ if is_custom && subject.follows_changes() => Verdict::unchecked(
                "KindNotServed",
                &format!(
                    "{message}; no chart that it needs has the CRD, though an operator there may create it"
                ),
            ),
            _ => Verdict::Refused(PreviewFinding::new(
                "KindNotServed",
                message,
                "correct its `apiVersion`, or install its CRD in an earlier release and name that in `needs`",
            )),
        }
    }

    /// Helm takes an object that is new to a release only if that is absent, or is marked as the release's already.
    async fn check_owner(
        &self,
        subject: &Subject<'_>,
        object: &RenderedObject,
        path: &str,
    ) -> Result<Option<Verdict>, Stop> {
        let release = subject.how.release;
        let refused = |message: String| {
            let remedy = "remove or rename that object, or give it Helm's ownership label and annotations";
            Some(Verdict::Refused(PreviewFinding::new("ObjectExists", message, remedy)))
        };
        if let Response::Found(live) = self.runner.get_metadata(path).await? {
            let is_helms = live.text("/metadata/labels/app.kubernetes.io~1managed-by") == "Helm";
            let Some(owner) = live.owner().filter(|_| is_helms).map(|(at, name)| format!("{at}/{name}"))
            else {
                return Ok(refused("it exists, and belongs to no release".into()));
            };
            let (group, kind, namespace, name, _) = object.id(&release.namespace);
            let id = [group, kind, namespace, name].map(String::from);
            return Ok(
                match subject.earlier.iter().any(|it| it.release == owner && it.dropped.contains(&id)) {
                    _ if owner == release.key() => None,
                    true => {
                        Some(Verdict::unchecked("ObjectMoves", "another release drops it earlier in the run"))
                    }
                    false => refused(format!("it belongs to the release {}", quote(&owner))),
                },
            );
        }
        let first = self.claimed.lock().entry(path.into()).or_insert_with(|| release.key()).clone();
        Ok((first != release.key())
            .then(|| refused(format!("the release {} creates it too", quote(&first))))
            .flatten())
    }

    /// Tries it under a name that nothing has, so that nothing is merged into it.
    async fn try_as_new(
        &self,
        collection: &str,
        object: &RenderedObject,
        body: &Value,
    ) -> Result<Option<(Class, Refusal)>, Stop> {
        let mut name = object.name().to_owned();
        if !object.text("/metadata/name").is_empty() {
            let path = format!("{collection}/{}", path_segment(&name)?);
            if !matches!(self.runner.get_metadata(&path).await?, Response::Found(_)) {
                return self.try_apply(&path, "helm", true, body).await;
            }
        }
        // The name keeps its start, which admission rules may look at, and stays within 63 characters.
        name = name.chars().take(name.chars().count().min(56)).chain("dry0run".chars()).collect();
        let mut body = body.clone();
        if let Some(metadata) = body.get_mut("metadata").and_then(Value::as_object_mut) {
            metadata.insert("name".into(), name.as_str().into());
        }
        let refusal =
            self.try_apply(&format!("{collection}/{}", path_segment(&name)?), "helm", true, &body).await?;
        // A second one may be too many for a quota, and its name is ours.
        Ok(refusal.filter(|(class, it)| *class != Class::Quota && it.fields() != ["metadata.name"]))
    }

    async fn try_apply(
        &self,
        path: &str,
        manager: &str,
        force: bool,
        object: &Value,
    ) -> Result<Option<(Class, Refusal)>, Stop> {
        let request = |id, timeout_ms| Request::KubernetesApply {
            id,
            path: format!("{path}?dryRun=All&fieldManager={manager}&force={force}"),
            body: Sensitive(object.to_string()),
            timeout_ms,
        };
        let parse = |answer| match answer {
            Answer::Http { status: 200 | 201, .. } => Ok(None),
            Answer::Http { status: code, body, .. } => {
                let refusal = Refusal { code, status: serde_json::from_slice(&body).unwrap_or_default() };
                Ok(Some((refusal.class().ok_or_else(|| status_error(code))?, refusal)))
            }
            other => Err(other.into_error()),
        };
        let (cx, timeout_ms) =
            (self.runner.briefly_patient(), self.runner.setup.gate.request_ms().max(TIMEOUT_MS));
        Ok(cx.send(timeout_ms, request, parse).await?)
    }
}

fn collection(object: &RenderedObject, namespace: &str, kind: &ServedKind) -> Option<String> {
    let mut path = group_version_path(object.api_version()).ok()?;
    if kind.namespaced {
        path += &format!("/namespaces/{}", path_segment(namespace).ok()?);
    }
    Some(format!("{path}/{}", path_segment(&kind.plural).ok()?))
}

/// With the marks of ownership that Helm adds to all but hooks.
fn as_helm_sends(object: &RenderedObject, subject: &Subject<'_>) -> Value {
    let (release, mut body) = (subject.how.release, object.0.clone());
    let marks = [
        ("labels", "app.kubernetes.io/managed-by", "Helm"),
        ("annotations", "meta.helm.sh/release-name", &release.name),
        ("annotations", "meta.helm.sh/release-namespace", &release.namespace),
    ];
    if let Some(metadata) =
        body.get_mut("metadata").and_then(Value::as_object_mut).filter(|_| !object.is_hook())
    {
        metadata.retain(|_, member| !member.is_null());
        for (map, key, value) in marks {
            if let Some(map) = metadata.entry(map).or_insert(json!({})).as_object_mut() {
                map.insert(key.into(), value.into());
            }
        }
    }
    body
}

/// The refusal that Helm 3's patch would meet for dropping a field that cannot be changed.
fn drops_immutable(old: &RenderedObject, new: &RenderedObject) -> Option<(Class, Refusal)> {
    let fixed: &[&str] = match (new.group(), new.kind()) {
        ("batch", "Job") => &["/spec/template"],
        ("storage.k8s.io", "StorageClass") => &["/parameters"],
        ("", "ConfigMap" | "Secret") if old.0.get("immutable") == Some(&json!(true)) => {
            &["/data", "/binaryData", "/immutable"]
        }
        _ => &[],
    };
    let field = fixed.iter().find(|pointer| drops_fields(old, new, pointer))?.replace('/', ".");
    Some((
        Class::Immutable,
        Refusal { code: 422, status: json!({"details": {"causes": [{"field": field}]}}) },
    ))
}
