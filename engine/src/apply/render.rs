//! The runs of Helm that change nothing.

use std::collections::BTreeSet;

use super::{
    failure, helm,
    hooks::helm_timeout,
    runner::{Runner, Stop},
};
use crate::{
    helm::rendered::{Rendered, RenderedObject},
    input::yaml::ChartYaml,
    model::{ActionFailure, AppliedAction, AppliedKind, Result, limits},
    plan::{HelmCommand, PlannedRelease, SecretContents, operand},
    runtime::{Answer, race},
};

/// What Helm gave, or why it gave nothing.
pub(super) type Attempt<T> = Result<T, ActionFailure>;

/// One way to render a release.
#[derive(Clone, Copy)]
pub(super) struct Rendering<'a> {
    pub(super) release: &'a PlannedRelease,
    pub(super) secrets: &'a SecretContents,
    pub(super) is_upgrade: bool,
    /// What CRDs will serve by the release's turn, as a template asks for it.
    pub(super) coming: &'a BTreeSet<String>,
    /// Whether Helm's own words may be shown, if it fails and messages were asked for.
    pub(super) is_reported: bool,
}

impl Rendering<'_> {
    fn action(&self) -> AppliedAction {
        let kind = if self.is_upgrade { AppliedKind::Upgrade } else { AppliedKind::Install };
        AppliedAction::new(kind, Some(&self.release.namespace), &self.release.name)
    }

    fn read<T>(&self, output: Attempt<Vec<u8>>, parse: impl Fn(&[u8]) -> Result<T>) -> Attempt<T> {
        let output = output?;
        let read = limits::YAML_SIZE.check(output.len()).and_then(|()| parse(without_pull_notes(&output)));
        read.map_err(|error| ActionFailure {
            reason: "UnreadableManifest".into(),
            message: format!(
                "what Helm renders for `{}` cannot be read: {}",
                self.release.name, error.message
            ),
            remediation: "look at it with `helm template`".into(),
        })
    }
}

impl Runner {
    /// Just as the apply would: with `lookup`, the next revision, and Helm's own checks of kinds and owners.
    pub(super) async fn render(&self, how: Rendering<'_>) -> Result<Attempt<Rendered>, Stop> {
        let mut command = how.release.helm_command(how.secrets)?;
        command.args.extend(["--dry-run=server".into(), "--output=json".into()]);
        Ok(how.read(self.output_of(how, &command).await?, Rendered::from_json))
    }

    /// With no cluster, so that `lookup` finds nothing and no kind has to be served yet.
    pub(super) async fn render_offline(&self, how: Rendering<'_>) -> Result<Attempt<Rendered>, Stop> {
        let command = self.template_command(how).await?;
        Ok(how.read(self.output_of(how, &command).await?, Rendered::from_yaml))
    }

    /// The `crds/` of the chart and of all its subcharts, enabled or not. It takes no values.
    ///
    /// The inner `None` means that there are some, and that they could not be told apart.
    pub(super) async fn show_crds(
        &self,
        how: Rendering<'_>,
    ) -> Result<Attempt<Option<Vec<RenderedObject>>>, Stop> {
        let PlannedRelease { chart, chart_path, repo, version, .. } = how.release;
        let mut args = vec!["show".into(), "crds".into(), operand(chart_path.as_ref().unwrap_or(chart))?];
        for (flag, value) in [("--repo", repo), ("--version", version)] {
            if let Some(value) = value.as_ref().filter(|_| chart_path.is_none()) {
                args.extend([flag.into(), operand(value)?]);
            }
        }
        let output = self.output_of(how, &HelmCommand { args, stdin: String::new() }).await?;
        let parse = |text: &[u8]| {
            RenderedObject::all_in(
                separated(&String::from_utf8_lossy(text)).as_bytes(),
                &mut ChartYaml::default(),
            )
        };
        Ok(how.read(output, |text| Ok(parse(text).ok())))
    }

    /// The `crds/` of the chart and of the subcharts that the values enable. Helm tells that only by rendering.
    pub(super) async fn render_crds(&self, how: Rendering<'_>) -> Result<Attempt<Vec<RenderedObject>>, Stop> {
        let mut command = self.template_command(how).await?;
        command.args.push("--include-crds".into());
        let mut output = self.output_of(how, &command).await?;
        if output.as_ref().is_err_and(|failure| failure.reason == "TemplateError") {
            // A chart may insist on what it looks up. Helm 3 does not render against the cluster unless it validates.
            command.args.push("--dry-run=server".into());
            output = self.output_of(how, &command).await?;
        }
        Ok(how.read(output, |text| {
            let (text, mut crds) = (String::from_utf8_lossy(text), Vec::new());
            let (text, nodes) = (format!("\n{text}"), &mut ChartYaml::default());
            for (source, file) in text.split("\n---\n# Source: ").filter_map(|part| part.split_once('\n')) {
                if source.contains("crds/") && !source.contains("/templates/") {
                    crds.extend(
                        RenderedObject::all_in(format!("{file}\n").as_bytes(), nodes).unwrap_or_default(),
                    );
                }
            }
            nodes.check().map(|()| crds)
        }))
    }

    /// Helm 4 applies on the server's side, unless the release was last applied otherwise.
    pub(super) async fn is_helm_4(&self, how: Rendering<'_>) -> Result<bool, Stop> {
        let command = HelmCommand { args: vec!["version".into(), "--short".into()], stdin: String::new() };
        Ok(self.output_of(how, &command).await?.is_ok_and(|version| !version.starts_with(b"v3.")))
    }

    async fn template_command(&self, how: Rendering<'_>) -> Result<HelmCommand, Stop> {
        let capabilities = self.capabilities().await?;
        let mut command = how.release.helm_command(how.secrets)?;
        let flags = command.args.iter().skip(2).filter(|arg| *arg != "--reset-values");
        command.args = ["template".to_owned()].into_iter().chain(flags.cloned()).collect();
        command.args.extend(how.is_upgrade.then(|| "--is-upgrade".into()));
        // These come from the cluster and from charts. Helm reads a list as a line of CSV.
        let is_plain = |it: &&String| {
            !it.is_empty() && it.chars().all(|c| c.is_ascii_alphanumeric() || "./-+_".contains(c))
        };
        let version = Some(&capabilities.version).filter(is_plain);
        command.args.extend(version.map(|version| format!("--kube-version={version}")));
        let api_versions = capabilities.api_versions.union(how.coming).filter(is_plain);
        command.args.extend(api_versions.map(|it| format!("--api-versions={it}")));
        Ok(command)
    }

    async fn output_of(&self, how: Rendering<'_>, command: &HelmCommand) -> Result<Attempt<Vec<u8>>, Stop> {
        let _slot = self.unless_cancelled(self.helms.take()).await?;
        let (action, longest) = (how.action(), helm_timeout(None).max(helm_timeout(Some(how.release))));
        let too_long = self.cx.sleep_until(self.cx.now().saturating_add(longest.as_millis()));
        let stop = race(self.cancelled(), too_long);
        match self.cx.run_process(helm::request(command, true), stop).await {
            _ if self.journal.is_cancelled() => Err(Stop::Recorded),
            (Some(Answer::Exited { code: 0, stdout, .. }), _) => Ok(Ok(stdout)),
            (Some(Answer::Exited { code, stderr, .. }), None) => {
                let stderr = String::from_utf8_lossy(&stderr);
                if how.is_reported {
                    self.show_words(&action, &stderr);
                }
                let mut failure = failure::of_exit(&action, code, &stderr);
                // A `lookup` that is not allowed fails inside a template.
                if stderr.contains("error calling lookup") && stderr.contains("is forbidden") {
                    failure.reason = "Forbidden".into();
                }
                Ok(Err(failure))
            }
            (Some(Answer::Exited { .. }) | None, _) => Ok(Err(failure::hung(&action, longest))),
            (Some(other), _) => Err(helm::cannot_run(other).into()),
        }
    }
}

/// Some versions of Helm say on their standard output what they have pulled from a registry.
fn without_pull_notes(mut output: &[u8]) -> &[u8] {
    while output.starts_with(b"Pulled: ") || output.starts_with(b"Digest: ") {
        output = output.splitn(2, |byte| *byte == b'\n').nth(1).unwrap_or_default();
    }
    output
}

/// Helm 3 prints one file after another with no `---`. A file has ended where a top-level key comes again.
fn separated(files: &str) -> String {
    let (mut documents, mut keys) = (String::new(), BTreeSet::new());
    for line in files.split_inclusive('\n') {
        let key = line.split_once(':').map(|it| it.0).filter(|it| it.starts_with(char::is_alphabetic));
        if line.starts_with("---") {
            keys.clear();
        } else if line.starts_with('{') || key.is_some_and(|key| keys.contains(key)) {
            documents.push_str("---\n");
            keys.clear();
        }
        keys.extend(key);
        documents.push_str(line);
    }
    documents
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_that_helm_3_has_joined_are_told_apart() {
        let joined = "Pulled: a\nDigest: b\nkind: A\nspec:\n  kind: x\n\n# b\nkind: B\n---\nkind: C\n\n{\"kind\": \"D\"}\n";
        let text = String::from_utf8_lossy(without_pull_notes(joined.as_bytes()));
        let objects = RenderedObject::all_in(separated(&text).as_bytes(), &mut ChartYaml::default()).unwrap();
        assert_eq!(objects.iter().map(RenderedObject::kind).collect::<Vec<_>>(), ["A", "B", "C", "D"]);
    }
}
