//! One read of a cluster: its identity, release records, objects and probes, and then again what may have changed.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    ReadConfig,
    api::{Effort, KubeApi, Response},
    appconfig,
    batching::{self, Refusals},
    crds::KnownCrds,
    discovery, history,
    query::Query,
    records, strays,
};
use crate::{
    helm::Installed,
    k8s::{Catalog, Need, Read, Scope, Store, Text, Unread, kinds},
    model::{Error, Issue, IssueCode, Outcome, Proof, Result, State, limits, quote},
    proof::{self, Entry, appconfig::Observed, probes},
    runtime::{Answer, Context, ErrorClass, JoinSet, Request},
};

/// Gives the verdicts on what has been read so far, and what their rules asked for in vain.
type Judge<'a> = dyn FnMut(&ClusterReading) -> Result<(Vec<Entry>, Unread)> + Send + Sync + 'a;

/// What a read has found so far. A read that is cut off leaves it as far as it got.
#[derive(Default)]
pub(crate) struct ClusterReading {
    pub(crate) store: Store,
    pub(crate) installed: Installed,
    /// Whether `installed` has been read, in this read or an earlier one. Its payloads can then be reused.
    has_records: bool,
    /// The records in any namespace that have the installation's label, as the first read found them.
    labelled: Option<Installed>,
    /// The time on the API server's clock, no later than any object was read.
    pub(crate) date: Option<u64>,
    pub(super) deployments: Observed,
    pub(super) answers: probes::Answers,
    pub(crate) cluster_uid: Option<String>,
    pub(crate) entries: Vec<Entry>,
    /// The verdicts that let the probes run. Their objects may be gone when they are read again.
    pub(crate) before_probes: Vec<Entry>,
    /// A release that changed while its objects were read, so that no verdict can be trusted.
    pub(crate) changed_release: Option<String>,
    /// Whether all has been judged, and only the probes' answers are missing.
    pub(crate) is_probing: bool,
    /// The transient error of a read that was given up. The verdicts stand only because one is a known fault.
    pub(super) gap: Option<Error>,
    refusals: Refusals,
    crds: KnownCrds,
    /// The groups in which something was not found, perhaps because discovery is out of date.
    stale_groups: BTreeSet<Text>,
}

impl ClusterReading {
    /// Reads the cluster afresh. Of an earlier read, only the discovered kinds and the decoded records are reused.
    pub(crate) async fn read(
        &mut self,
        cx: &Context,
        config: &ReadConfig,
        judge: &mut Judge<'_>,
    ) -> Result<()> {
        self.reset();
        let api = &KubeApi::new(cx, config);
        if config.identifies_cluster || config.expectation.cluster_uid.is_some() {
            self.cluster_uid = Some(cluster_uid(api).await?);
        }
        self.deployments = appconfig::observe(cx, config).await?;
        let (mut installed, sources) =
            records::read(api, self.has_records.then_some(&self.installed)).await?;
        if let Some(owner) = &config.owner {
            strays::read(api, owner, &mut installed, &mut self.labelled, &self.installed).await?;
        }
        installed.history = std::mem::take(&mut self.installed.history);
        (self.installed, self.has_records) = (installed, true);
        self.read_objects(api, judge).await?;
        if self.entries.iter().all(Entry::passes) {
            self.run_probes(cx, config).await?;
        }
        // A probe may take long, or itself break what it tests. So its pass counts only beside objects read after it.
        if !self.answers.is_empty() && self.answers.values().all(|passed| *passed) {
            self.store.forget_objects();
            self.deployments = appconfig::observe(cx, config).await?;
            self.before_probes = std::mem::take(&mut self.entries);
            self.read_objects(api, judge).await?;
        }
        // Objects are read after their release's record, so a final verdict could be about the next revision.
        if self.could_end_wait() {
            self.changed_release = records::changed(api, &sources, &self.installed).await?;
        }
        Ok(())
    }

    fn reset(&mut self) {
        let Self { store, installed, has_records, labelled, crds, stale_groups, .. } = std::mem::take(self);
        (self.labelled, self.crds) = (labelled, crds);
        (self.installed, self.has_records) = (installed, has_records);
        self.store.reads_are_stated = true;
        self.store.catalog.kinds = store.catalog.kinds;
        self.store.catalog.kinds.retain(|kind| !stale_groups.contains(kind.group()));
    }

    /// Judges what is at hand, fetches what the rules missed, and repeats until they miss nothing new.
    async fn read_objects(&mut self, api: &KubeApi<'_>, judge: &mut Judge<'_>) -> Result<()> {
        // Nothing is requested twice, which is what makes this loop end.
        let mut requested = BTreeMap::<Read, Need>::new();
        let mut requested_crds = BTreeSet::new();
        loop {
            self.date = *api.date.lock();
            let (entries, Unread { mut reads, group_versions, mut histories, mut chart_crds }) = judge(self)?;
            self.entries = entries;
            self.entries.extend(proof::appconfig::entries(&api.config.expectation, &self.deployments));
            reads.retain(|read, need| {
                let is_refused = *need != Need::Subject && self.refusals.cover(read);
                !is_refused && requested.get(read).is_none_or(|before| before < need)
            });
            chart_crds.retain(|name| requested_crds.insert(name.clone()));
            // A history that failed would be asked for again and again.
            histories.retain(|_| self.gap.is_none());
            if reads.is_empty() && group_versions.is_empty() && histories.is_empty() && chart_crds.is_empty()
            {
                return self.check_gaps(api.cx);
            }
            requested.extend(reads.clone());
            self.crds.read(api, chart_crds, requested.len(), &mut self.store).await?;
            let mut catalog = self.store.catalog.clone();
            let queries = batching::batch(reads, requested.len(), &catalog, &api.config.whole_kinds);
            let mut both = JoinSet::new();
            both.spawn(self.fetch(api, queries));
            both.spawn(discovery::discover(api, group_versions, &mut catalog));
            let result = both.finish().await;
            // What was discovered is kept for the next poll, even if this one has failed.
            self.store.catalog = catalog;
            result?;
            let effort = if self.has_fault() { Effort::Brief } else { Effort::Full };
            if let Err(error) = history::read(&api.with_effort(effort), histories, &mut self.installed).await
            {
                self.gap = Some(error);
            }
        }
    }

    /// Whether a verdict is bad news already, which a failure to read more must not hide.
    fn has_fault(&self) -> bool {
        let is_bad = |entry: &Entry| {
            entry.finding.is_fault() || entry.finding.state == State::Suspended || entry.is_hopeless()
        };
        self.entries.iter().any(|entry| !entry.passes() && is_bad(entry))
    }

    /// A read with a gap cannot show that all is ready, so it is an error unless it has found a fault.
    fn check_gaps(&mut self, cx: &Context) -> Result<()> {
        for error in self.entries.iter().filter_map(|entry| entry.discovery_error.clone()) {
            if !error.code.is_transient() {
                return Err(error);
            }
            self.gap.get_or_insert(error);
        }
        match self.gap.clone() {
            Some(error) if !self.has_fault() => return Err(error),
            Some(error) => cx.report_retry(error),
            None => {}
        }
        Ok(())
    }

    async fn fetch(&mut self, api: &KubeApi<'_>, queries: Vec<Query>) -> Result<()> {
        let has_fault = self.has_fault();
        let send = |query: Query| async move {
            let effort = match query.need {
                Need::Optional => Effort::Least,
                // ReplicaSets can show that a Deployment's failure is left over from an earlier rollout.
                _ if query.has_subject() || query.read.kind == kinds::REPLICA_SET.name => Effort::Full,
                _ if has_fault => Effort::Brief,
                _ => Effort::Full,
            };
            match api.with_effort(effort).objects(&query).await {
                Err(error)
                    if query.need != Need::Optional
                        && (query.has_subject() || !error.code.is_transient()) =>
                {
                    Err(error)
                }
                response => Ok((response, query)),
            }
        };
        let mut requests = JoinSet::new();
        for query in queries {
            requests.spawn(send(query));
        }
        while let Some((response, query)) = requests.next().await? {
            let response = match response {
                Ok(response) => response,
                Err(error) => {
                    self.store.record_refusal(&query.read);
                    if query.need != Need::Optional {
                        self.gap = Some(error);
                    }
                    continue;
                }
            };
            if let Response::NotFound = response {
                self.stale_groups.insert(query.read.group().into());
            }
            match response {
                Response::Found(mut objects) => {
                    self.store.objects.append(&mut objects);
                    limits::OBJECTS.check(self.store.objects.len()).map_err(|error| query.locate(error))?;
                    self.store.record(query.read);
                }
                Response::NotFound if !query.is_list() => self.store.record(query.read),
                Response::Forbidden if query.need == Need::Subject => {
                    return Err(query.forbidden("or skip the resource"));
                }
                // A list is not found when its kind is not served, which is not the same as an empty one.
                Response::NotFound | Response::Forbidden => {
                    self.store.record_refusal(&query.read);
                    for (read, need) in self.refusals.instead_of(&query) {
                        requests.spawn(send(Query::new(
                            read,
                            need,
                            &self.store.catalog,
                            &api.config.whole_kinds,
                        )));
                    }
                }
            }
        }
        Ok(())
    }

    async fn run_probes(&mut self, cx: &Context, config: &ReadConfig) -> Result<()> {
        let mut requests = JoinSet::new();
        for (probe, name) in probes::expected(&config.expectation) {
            let key = (probe, name.clone());
            let request = move |id, timeout_ms| Request::Probe { id, probe, name: name.clone(), timeout_ms };
            requests.spawn(cx.send(config.options.probe_ms(), request, move |answer| match answer {
                Answer::Passed(passed) => Ok(Some((key.clone(), passed))),
                Answer::Failed(ErrorClass::Unsupported) if !config.requires_probes => Ok(None),
                other => Err(other.into_error().at(format!("probe {}", quote(&key.1)))),
            }));
        }
        self.is_probing = true;
        while let Some(answer) = requests.next().await? {
            self.answers.extend(answer);
        }
        self.is_probing = false;
        Ok(())
    }

    fn could_end_wait(&self) -> bool {
        let is_final = |entry: &Entry| {
            let is_replaced =
                entry.is_in_release() && entry.identity.is_some_and(|identity| !identity.is_met);
            is_replaced
                || entry.is_hopeless()
                || matches!(entry.finding.state, State::Failed | State::Suspended)
        };
        let mut unready = self.entries.iter().filter(|entry| !entry.passes()).peekable();
        !self.entries.is_empty() && (unready.peek().is_none() || unready.any(is_final))
    }

    /// About how many requests it took. Pages and refusals are not counted.
    pub(crate) fn requests(&self, config: &ReadConfig) -> usize {
        self.store.reads().len() + config.searches.len()
    }

    pub(crate) fn has_read_anything(&self) -> bool {
        !self.entries.is_empty() && (self.installed.iter().next().is_some() || self.store.has_read_anything())
    }

    pub(crate) fn proof(&self, config: &ReadConfig) -> Proof {
        let assemble = |issues| {
            let Self { entries, answers, gap, .. } = self;
            let proof =
                proof::assemble(&config.expectation, entries, answers, issues, config.options.messages);
            Proof { last_error: gap.clone(), ..proof }
        };
        let Some(name) = &self.changed_release else { return assemble(Vec::new()) };
        let proof = assemble(vec![Issue {
            code: IssueCode::NotReady,
            resource: None,
            message: format!("the release {} changed while it was being read", quote(name)),
            remediation: "try again once Helm has finished".into(),
        }]);
        if proof.error.is_none() { proof.ended(Outcome::NotReady) } else { proof }
    }
}

/// A cluster is known by the uid of `kube-system`. It is an error if another was expected.
async fn cluster_uid(api: &KubeApi<'_>) -> Result<String> {
    let read = Read::of(&kinds::NAMESPACE, "", Scope::Name("kube-system".into()));
    let query = Query::new(read, Need::Subject, &Catalog::default(), &api.config.whole_kinds);
    let uid = match api.objects(&query).await? {
        Response::Found(objects) => objects.first().map(|it| it.meta.uid.to_string()).unwrap_or_default(),
        Response::NotFound => String::new(),
        Response::Forbidden => return Err(query.forbidden("which is how the cluster is identified")),
    };
    if uid.is_empty() {
        return Err(query.not_a_cluster());
    }
    match proof::wrong_cluster(&api.config.expectation, &uid) {
        Some(error) => Err(query.locate(error)),
        None => Ok(uid),
    }
}
