//! One Helm release: whether its record is the plan's, and what its status says.

use super::{
    ExpectedRelease, Prover,
    entry::{Entry, Standing, facts},
    overrides::Exceptions,
    resource::not_read,
};
use crate::{
    health::{self, Finding, Subject, counted, failed, missing, progressing, ready, terminating, unknown},
    helm::{
        self,
        record::{Contents, Hook, Record},
    },
    k8s::{ApiKind, kinds},
    model::{Issue, IssueCode, Result, State, quote},
    plan::is_version,
};

/// The check of a release whose Jobs with a TTL have all succeeded, while its record does not say so yet.
pub(crate) const EXPIRING_JOBS: &str = "expiringJobs";
pub(super) const UNPLANNED: &str = "it is this installation's, and the plan lacks it";
pub(super) const UNFINISHED_PRUNE: &str = "a prune has uninstalled it, and did not see its objects go";

pub(super) fn kind() -> ApiKind {
    ApiKind {
        api_version: crate::model::API_VERSION.into(),
        kind: helm::facts::KIND.into(),
        namespaced: true,
        ..ApiKind::default()
    }
}

impl<'a> Prover<'a> {
    /// The release's own entry, and its record if it is the expected one, so that its objects can be judged.
    pub(super) fn release(&self, expected: &ExpectedRelease) -> Result<(Entry, Option<&'a Record>)> {
        let namespace = self.expectation.namespace_or_default(expected.namespace.as_ref());
        let mut entry = Entry::new(kind(), namespace, &expected.name, not_read());
        entry.exceptions = self.overrides.of(&entry.kind, namespace, &expected.name);
        if entry.exceptions.skip {
            entry.finding = unknown("Skipped", "it is skipped");
            return Ok((entry, None));
        }
        let Some(record) = self.facts.installed.get(namespace, &expected.name) else {
            if (self.facts.has_read_releases)(namespace) {
                entry.finding = missing("NotFound", "Helm has no such release");
            }
            return Ok((entry, None));
        };
        entry.revision = Some(record.revision);
        entry.targets_other_namespace = record.targets_other_namespace();
        entry.check("status", record.status == "deployed", "deployed", Some(&record.status));
        let Some(contents) = record.contents()? else {
            entry.finding = unknown("RecordNotRead", "only the metadata of its record was read");
            return Ok((entry, None));
        };

        self.identify_release(&mut entry, expected, record, contents)?;
        let values_are_known = self.identify_values(&mut entry, expected, contents)?;
        if let Some(rollback) = self.rollback(expected, record, contents) {
            entry.finding = rollback;
            return Ok((entry, None));
        }
        if entry.awaits_change(record.revision.into()) {
            return Ok((entry, None));
        }
        entry.finding = self.status(record, contents);
        if !values_are_known {
            entry.also(unknown(
                "ValuesNotRead",
                "the snapshot was not taken for these values, and cannot vouch for them",
            ));
        }
        Ok((entry, Some(record)))
    }

    fn identify_release(
        &self,
        entry: &mut Entry,
        expected: &ExpectedRelease,
        record: &Record,
        contents: &Contents,
    ) -> Result<()> {
        let expectation = self.expectation;
        if !expected.unstamped {
            let stamps = record.stamps(expectation.prefix())?;
            entry.identify_equal(
                facts::INSTALLATION,
                expectation.installation_id.as_deref(),
                stamps.installation_id.as_deref(),
            );
            // A release that a new plan left alone keeps the old plan's hash, so its own hash comes first.
            if expected.release_hash.is_some()
                && (stamps.release_hash.is_some() || expectation.plan_hash.is_none())
            {
                entry.identify_equal(
                    facts::RELEASE_HASH,
                    expected.release_hash.as_deref(),
                    stamps.release_hash.as_deref(),
                );
            } else {
                entry.identify_equal(
                    facts::PLAN_HASH,
                    expectation.plan_hash.as_deref(),
                    stamps.plan_hash.as_deref(),
                );
            }
            let execution = expected.execution_id.as_ref().or(expectation.execution_id.as_ref());
            entry.identify_equal(
                facts::EXECUTION,
                execution.map(String::as_str),
                stamps.execution_id.as_deref(),
            );
        }
        self.identify_chart(entry, expected, record, &contents.chart_name);
        if let Some(version) = &expected.version {
            entry.identify(
                facts::VERSION,
                is_version(version, &contents.chart_version),
                version,
                Some(&contents.chart_version),
            );
        }
        if let Some(least) = expected.min_revision {
            entry.identify(facts::MIN_REVISION, record.revision >= least, least, Some(record.revision));
        }
        Ok(())
    }

    /// A rollback gets a new, higher revision number, so it would satisfy the `minRevision` that it undid.
    fn rollback(&self, expected: &ExpectedRelease, record: &Record, contents: &Contents) -> Option<Finding> {
        let (awaited, history, revision) =
            (expected.min_revision?, &self.facts.installed.history, record.revision);
        if contents.rollback_to? > awaited && !history.is_listed(record) {
            self.facts.cluster.ask_for_history(&record.namespace, &record.name);
        }
        let restored = history.restored(record, awaited).filter(|it| *it < awaited && revision > awaited)?;
        let message =
            format!("revision {awaited} was undone: revision {revision} is a rollback to {restored}");
        Some(failed("RolledBack", message))
    }

    /// A registry's repository or an archive may have any name. The release hash covers that address, so the chart
    /// that first came with that hash is the one that is there.
    fn identify_chart(&self, entry: &mut Entry, expected: &ExpectedRelease, record: &Record, found: &str) {
        let mut wanted = expected.chart.clone();
        if let Some(guess) = expected.chart.as_deref().filter(|it| expected.chart_is_guessed && *it != found)
        {
            let (guess, found) = (quote(guess), quote(found));
            let remedy =
                format!("if {found} is the chart at that address, give it as the release's `chartName`");
            if entry.confirms(facts::RELEASE_HASH) {
                let history = &self.facts.installed.history;
                if record.revision > 1 && !history.is_listed(record) {
                    self.facts.cluster.ask_for_history(&record.namespace, &record.name);
                }
                wanted = history.replaced_chart(record, self.expectation.prefix());
                if wanted.is_none() {
                    let message =
                        format!("it has the plan's stamps and the chart {found}, whose address says {guess}");
                    entry.warn(IssueCode::ChartMismatch, message, remedy);
                }
            } else if expected.unstamped {
                entry.remedy = Some(format!("{remedy}; otherwise apply the plan"));
            }
        }
        entry.identify_equal(facts::CHART, wanted.as_deref(), Some(found));
    }

    /// Compares the values, as stamps survive `helm upgrade --reuse-values`. False if they could not be compared.
    fn identify_values(
        &self,
        entry: &mut Entry,
        expected: &ExpectedRelease,
        contents: &Contents,
    ) -> Result<bool> {
        let Some(wanted) = &expected.values_digest else { return Ok(true) };
        let digest = contents.values_digest(self.expectation.prefix(), &expected.ignore_paths)?;
        // The digests stay out of the proof: a weak password among hand-set values could be guessed from one.
        entry.note("values", digest.as_ref() == Some(wanted));
        let Some(digest) = digest else { return Ok(false) };
        entry.identity.get_or_insert_default();
        if digest != *wanted {
            entry.misidentify(IssueCode::ValuesMismatch, "its values are not the plan's".into());
        }
        Ok(true)
    }

    fn status(&self, record: &Record, contents: &Contents) -> Finding {
        let revision = record.revision;
        match record.status.as_str() {
            "deployed" => ready("Deployed", format!("revision {revision} is deployed")),
            "uninstalling" => terminating("Uninstalling", "Helm is uninstalling it"),
            "failed" => match contents.hooks.iter().find(|hook| !hook.is_test && hook.phase == "Failed") {
                Some(hook) => {
                    failed("HookFailed", format!("revision {revision} failed in its hook {}", hook.name))
                }
                None => failed("ReleaseFailed", format!("Helm could not apply revision {revision}")),
            }
            .quoting(&contents.description),
            status if record.is_pending() => {
                // Only a record's age distinguishes a running Helm from one that was killed.
                let since = contents.started.as_ref().and_then(|time| time.parse::<jiff::Timestamp>().ok());
                let since = since.map(|time| jiff::tz::Offset::UTC.to_datetime(time));
                let since =
                    since.map(|it| format!(" since {} {:.0} UTC", it.date(), it.time())).unwrap_or_default();
                progressing("ReleasePending", format!("revision {revision} has been {status}{since}"))
            }
            _ => unknown("UnknownStatus", format!("Helm has no known status for revision {revision}")),
        }
    }

    /// A hook's result shows in its release's status. Its object, if it still exists, explains why it is stuck.
    pub(super) fn hook(&self, record: &Record, hook: &Hook, release: &Entry) -> Entry {
        let namespace = hook.namespace.as_deref().unwrap_or(record.target_namespace());
        let builtin = kinds::builtin(crate::k8s::group_of(&hook.api_version), &hook.kind);
        let kind = match builtin {
            Some(kind) => ApiKind::of_builtin(kind, None),
            None => ApiKind {
                api_version: hook.api_version.as_str().into(),
                kind: hook.kind.as_str().into(),
                namespaced: true,
                ..ApiKind::default()
            },
        };
        let finding = match hook.phase.as_str() {
            "Succeeded" => ready("HookSucceeded", "the hook succeeded"),
            "Failed" => failed("HookFailed", "the hook failed"),
            "Running" => progressing("HookRunning", "the hook is running"),
            _ => unknown("HookNotRun", "the hook has not run in this revision"),
        };
        let explains = !hook.is_test
            && record.status != "deployed"
            && matches!(finding.state, State::Failed | State::Progressing);
        let runs = builtin.filter(|kind| explains && [kinds::JOB.name, kinds::POD.name].contains(&kind.name));
        // Helm does not record the name that a hook got from its `generateName`.
        let runs = runs.filter(|_| !hook.name.is_empty() && !hook.name.ends_with('*'));
        let object = runs.and_then(|kind| self.facts.cluster.get(kind, namespace, &hook.name).flatten());
        let judged = object
            .map(|object| (Subject::from(object), health::judge(object, self.facts.cluster, self.rules)));
        let finding =
            finding.because(judged.into_iter().filter(|(_, it)| it.state != State::Ready).collect());

        let namespace = if kind.namespaced { namespace } else { "" };
        let mut entry = Entry::new(kind, namespace, &hook.name, finding);
        let annotated = object.and_then(|object| Exceptions::annotated(object).ok()).unwrap_or_default();
        entry.exceptions.timeout =
            self.overrides.of(&entry.kind, namespace, &hook.name).over(annotated).timeout;
        entry.exceptions.skip = true;
        entry.release = Some(release.key.clone());
        entry.explains_release = explains;
        entry
    }

    /// The installation's releases in `namespace` that the expectation lacks. Records that cannot be read add `warnings`.
    pub(super) fn unexpected(
        &self,
        namespace: &str,
        is_expected: impl Fn(&Record) -> bool,
        warnings: &mut Vec<Issue>,
    ) -> Vec<Entry> {
        let unsearched = |name: &str, finding| {
            let mut entry = Entry::new(kind(), namespace, name, finding);
            entry.expected = false;
            entry.exceptions = self.overrides.of(&entry.kind, namespace, name);
            entry
        };
        if !(self.facts.has_read_releases)(namespace) {
            return vec![unsearched(
                "*",
                unknown("NotRead", "the namespace's release records were not read"),
            )];
        }
        let mut entries = Vec::new();
        for record in self.facts.installed.in_namespace(namespace).filter(|record| !is_expected(record)) {
            if self.overrides.of(&kind(), namespace, &record.name).skip {
                entries.push(unsearched(&record.name, unknown("Skipped", "it is skipped")));
                continue;
            }
            let summary = record.summary(self.expectation.prefix());
            warnings.extend(record.warning(&summary));
            if !record.has_summary() && summary.stamps.is_empty() {
                entries.push(unsearched(
                    &record.name,
                    unknown("RecordNotRead", "only the metadata of its record was read"),
                ));
            } else if summary.stamps.installation_id == self.expectation.installation_id {
                let message = if summary.is_pruned { UNFINISHED_PRUNE } else { UNPLANNED };
                let mut entry = unsearched(&record.name, progressing("Unexpected", message));
                entry.revision = Some(record.revision);
                entry.targets_other_namespace = record.targets_other_namespace();
                entry.mark_unexpected(message);
                entries.push(entry);
            }
        }
        entries
    }
}

/// `deployed` only means that Helm finished. The release is ready only if its objects are.
pub(super) fn sum_up<'a>(release: &mut Entry, record: &Record, members: &[&'a Entry]) {
    let objects = || members.iter().filter(|member| !member.exceptions.skip);
    let mut unready: Vec<_> = objects().filter(|object| !object.passes()).collect();
    release.note("objects", unready.is_empty() && !record.is_held_by_hook());
    let mut expiring = members.iter().filter(|member| member.expires).peekable();
    let is_news = record.status == "deployed" && !record.jobs_succeeded && expiring.peek().is_some();
    if is_news && expiring.all(|job| job.finding.state == State::Ready) {
        release.note(EXPIRING_JOBS, true);
    }

    // Helm itself waits for its hooks, and with `--wait` for the objects.
    if record.is_pending() && release.exceptions.timeout.is_none() {
        let awaited = members.iter().filter(|member| member.explains_release || !member.exceptions.skip);
        release.shared_timeout = awaited.filter_map(|member| member.exceptions.timeout).max();
    }
    if release.finding.state != State::Ready {
        let as_cause = |entry: &&'a Entry| (entry.subject(), entry.finding.clone());
        let hooks: Vec<_> = members.iter().filter(|member| member.explains_release).map(as_cause).collect();
        if record.is_pending() && hooks.iter().any(|(_, hook)| hook.is_fault()) {
            release.finding.state = State::Degraded;
        }
        // Objects that Helm never applied are not listed as causes.
        let faults = unready.into_iter().filter(|object| object.finding.is_fault()).map(as_cause).collect();
        release.finding = release.finding.clone().with_causes(hooks).with_causes(faults);
        return;
    }
    let total = counted(objects().count(), "object");
    let severity =
        |state| [State::Failed, State::Suspended, State::Degraded].iter().position(|it| *it == state);
    unready.sort_by_key(|object| severity(object.shown_finding().state).unwrap_or(usize::MAX));
    let Some(worst) = unready.first().map(|object| object.shown_finding()) else {
        release.finding.message = format!("{}, with {total} ready", release.finding.message).into();
        return;
    };
    let (state, reason) = if severity(worst.state).is_some() {
        (worst.state, worst.reason.as_str())
    } else {
        (State::Progressing, "ObjectsNotReady")
    };
    let finding = Finding::new(state, reason, format!("{} of {total} not ready", unready.len()));
    release.finding = finding
        .with_causes(unready.iter().map(|it| (it.subject(), it.shown_finding().into_owned())).collect());
    release.standing = Standing::Derived;
    release.exceptions.allow_suspended = false;
}
