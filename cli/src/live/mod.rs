//! Runs the engine's step machines against a real cluster.

mod access;
mod api;
mod aws;
mod drive;
mod helm;
#[cfg(windows)]
mod job;
mod probes;
mod process;
mod secret_command;

use std::path::Path;

use rollproof::{Applied, Apply, Error, ErrorCode, IssueCode, Machine, Progress, Proof, Status, Wait};

pub(crate) use self::{
    access::restore_helm_flags, probes::Probes, process::stop_with_parent, secret_command::secret_output,
};
use self::{
    access::{Access, HelmAccess},
    api::Api,
    aws::Aws,
    drive::Ended,
    helm::Helm,
    process::Signals,
};
use crate::{
    args::Common,
    failure::{Exit, Failure, Result},
    files::Files,
    output,
    view::ProgressView,
};

/// Starts the async runtime. The commands that only read files do not need one.
pub(crate) fn run<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(cannot_start)?;
    let result = runtime.block_on(work);
    // A credential plugin that hangs must not keep the process from exiting.
    runtime.shutdown_background();
    result
}

fn cannot_start(error: std::io::Error) -> Error {
    Error::new(ErrorCode::Host, format!("cannot start: {error}"))
}

/// Performs a machine's requests.
pub(crate) struct Host {
    api: Api,
    aws: Aws,
    pub(crate) probes: Probes,
    helm: Option<Helm>,
    files: Files,
    signals: Signals,
}

impl Host {
    /// Reads the kubeconfig. If that is unusable, each request says so. `context` is the one that a spec names.
    pub(crate) fn new(common: &Common, context: Option<&str>, probes: Probes) -> Result<Self> {
        let api = Api::new(Access::load(&common.connection, context)?, common.request_timeout);
        if let Some(access) = api.access() {
            output::name_context(access.describe());
        }
        let signals = Signals::listen().map_err(cannot_start)?;
        Ok(Self { api, aws: Aws::default(), probes, helm: None, files: Files::default(), signals })
    }

    /// The namespace of targets that name none.
    pub(crate) fn namespace(&self) -> String {
        self.api.access().map_or_else(|| "default".into(), Access::namespace)
    }

    /// Lets it run Helm, against the same cluster and as the same user.
    pub(crate) fn with_helm(self, program: &Path) -> Result<Self> {
        let access =
            self.api.access().map_or(Ok(HelmAccess::default()), Access::for_helm).map_err(|error| {
                Failure::input(format!("cannot write a kubeconfig for Helm: {error}"))
                    .help("set `TMPDIR` to a folder that can be written to")
            })?;
        Ok(Self { helm: Some(Helm::new(program.to_owned(), access)), ..self })
    }

    pub(crate) async fn read<M: Machine>(&mut self, mut machine: M) -> Result<M::Output> {
        let ended = self.drive(&mut machine, |_, _| ()).await;
        self.finish(ended).map(|(result, _)| result)
    }

    /// As [`read`](Self::read), and shows what Helm and the server say if messages were asked for.
    pub(crate) async fn preview<M: Machine>(&mut self, mut machine: M) -> Result<M::Output> {
        let mut progress = ProgressView::new();
        let ended = self.drive(&mut machine, |_, events| progress.show(None, events)).await;
        progress.clear();
        self.finish(ended).map(|(result, _)| result)
    }

    pub(crate) async fn status(&mut self, status: Status) -> Result<Proof> {
        self.read(status).await.map(|proof| self.explain(proof))
    }

    /// After a signal it gives the latest proof, and the signal's exit status.
    pub(crate) async fn wait(
        &mut self,
        mut wait: Wait,
        progress: &mut ProgressView,
    ) -> Result<(Proof, Option<Exit>)> {
        let on_step = |wait: &Wait, events: &[Progress]| progress.show(wait.latest(), events);
        let mut ended = self.drive(&mut wait, on_step).await;
        progress.clear();
        ended.result = ended.result.or_else(|| wait.latest().cloned().map(Ok));
        self.finish(ended).map(|(proof, signal)| (self.explain(proof), signal))
    }

    /// After a signal it also gives the signal's exit status.
    pub(crate) async fn apply(
        &mut self,
        mut apply: Apply,
        on_step: impl FnMut(&Apply, &[Progress]),
    ) -> Result<(Applied, Option<Exit>)> {
        let ended = self.drive(&mut apply, on_step).await;
        let (mut applied, signal) = self.finish(ended)?;
        applied.proof = self.explain(applied.proof);
        Ok((applied, signal))
    }

    fn finish<T>(&self, Ended { result, signal }: Ended<T>) -> Result<(T, Option<Exit>)> {
        match result {
            Some(Ok(result)) => Ok((result, signal)),
            Some(Err(error)) => {
                let mut explained = self.explain_error(error.clone());
                (explained.proof, explained.actions, explained.not_started) =
                    (error.proof, error.actions, error.not_started);
                let failure = Failure::from(explained);
                Err(Failure { exit: signal.unwrap_or(failure.exit), ..failure })
            }
            None => Err(Failure::interrupted(signal.unwrap_or(Exit::Interrupted))),
        }
    }

    fn explain_error(&self, error: Error) -> Error {
        if let Some(error) =
            self.helm.as_ref().and_then(|helm| helm.explain(&error)).or_else(|| self.aws.explain(&error))
        {
            return error;
        }
        match (error.code, &error.path) {
            // The path names the probe.
            (ErrorCode::Unsupported, Some(_)) => probes::unanswered(error),
            _ => self.api.explain(error),
        }
    }

    fn explain(&self, mut proof: Proof) -> Proof {
        proof.error = proof.error.map(|error| self.explain_error(error));
        proof.last_error = proof.last_error.map(|error| self.explain_error(error));
        let issue = proof.issues.iter_mut().find(|issue| issue.code == IssueCode::Unavailable);
        if let Some((issue, error)) = issue.zip(proof.error.as_ref()) {
            issue.message = error.to_string();
            issue.remediation = error.help.clone().unwrap_or_else(|| issue.remediation.clone());
        }
        proof
    }
}
