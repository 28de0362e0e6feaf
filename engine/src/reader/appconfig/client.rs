//! The four calls, and what each answer to them means.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::{
    input::json,
    k8s::{Message, printable, token},
    model::{Duration, Error, ErrorCode, Result, limits},
    proof::appconfig::Deployment,
    runtime::{Answer, Context, Request},
};

/// The most that AppConfig allows.
const PAGE_SIZE: u32 = 50;
const READ_TIMEOUT_MS: u64 = 5_000;
/// A start runs the profile's validators before it answers.
const CHANGE_TIMEOUT_MS: u64 = 30_000;

/// The calls to one environment. A start or a stop whose reply is lost may have been made, so neither is retried.
pub(crate) struct AppConfigClient<'a> {
    pub(crate) cx: Context,
    pub(crate) application_id: &'a str,
    pub(crate) environment_id: &'a str,
    pub(crate) request_timeout: Option<Duration>,
    /// Whether AWS's own words may enter an error.
    pub(crate) messages: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
pub(super) struct DeploymentPage {
    pub(super) items: Option<Vec<Deployment>>,
    pub(super) next_token: Option<String>,
}

impl AppConfigClient<'_> {
    pub(super) async fn list(&self, token: Option<&str>) -> Result<DeploymentPage> {
        let input = self.input(json!({"MaxResults": PAGE_SIZE, "NextToken": token}));
        let request = |id, timeout_ms| Request::ListDeployments { id, input: input.clone(), timeout_ms };
        let parse = |answer| {
            self.parse("ListDeployments", answer, |body| {
                let page: DeploymentPage = json::shaped(body)?;
                page.items.iter().flatten().all(|item| item.number > 0).then_some(page)
            })
        };
        self.cx.send(self.timeout(READ_TIMEOUT_MS), request, parse).await
    }

    /// `None` if there is no such deployment.
    pub(crate) async fn get(&self, number: u32) -> Result<Option<Deployment>> {
        let input = self.input(json!({"DeploymentNumber": number}));
        let request = |id, timeout_ms| Request::GetDeployment { id, input: input.clone(), timeout_ms };
        let parse = |answer| {
            self.parse("GetDeployment", answer, |body| {
                let mut deployment: Deployment = json::shaped(body)?;
                deployment.number = number;
                Some(deployment)
            })
        };
        match self.cx.send(self.timeout(READ_TIMEOUT_MS), request, parse).await {
            Err(error) if error.code == ErrorCode::NotFound => Ok(None),
            deployment => deployment.map(Some),
        }
    }

    /// `None` if another deployment is in the way, which is reported as a retry.
    pub(crate) async fn start(&self, parameters: Value) -> Result<Option<Deployment>> {
        let input = self.input(parameters);
        let request = |id, timeout_ms| Request::StartDeployment { id, input: input.clone(), timeout_ms };
        let parse = |answer| {
            let is_conflict = matches!(answer, Answer::Http { status: 409, .. });
            let output = |body: &[u8]| json::shaped(body).filter(|it: &Deployment| it.number > 0);
            match self.parse("StartDeployment", answer, output) {
                Err(error) if is_conflict && error.code == ErrorCode::Rejected => {
                    self.cx.report_retry(error.help("see what else deploys to this environment"));
                    Ok(None)
                }
                deployment => deployment.map(Some),
            }
        };
        self.cx.send_once(self.timeout(CHANGE_TIMEOUT_MS), request, parse).await
    }

    pub(crate) async fn stop(&self, number: u32, allow_revert: bool) -> Result<()> {
        let input =
            self.input(json!({"DeploymentNumber": number, "AllowRevert": allow_revert.then_some(true)}));
        let request = |id, timeout_ms| Request::StopDeployment { id, input: input.clone(), timeout_ms };
        let parse = |answer| self.parse("StopDeployment", answer, |_| Some(()));
        self.cx.send_once(self.timeout(CHANGE_TIMEOUT_MS), request, parse).await
    }

    fn timeout(&self, default_ms: u64) -> u64 {
        self.request_timeout.map_or(default_ms, Duration::as_millis)
    }

    fn input(&self, parameters: Value) -> Map<String, Value> {
        let mut input = parameters.as_object().cloned().unwrap_or_default();
        // boto3 refuses a parameter that is null.
        input.retain(|_, parameter| !parameter.is_null());
        input.insert("ApplicationId".into(), json!(self.application_id));
        input.insert("EnvironmentId".into(), json!(self.environment_id));
        input
    }

    fn parse<T>(&self, action: &str, answer: Answer, output: impl Fn(&[u8]) -> Option<T>) -> Result<T> {
        let cut_short = || {
            Error::new(ErrorCode::Transport, "the reply is cut short, or is not what was asked for")
                .help("check the connection, and that the host replies with the SDK's output as JSON")
        };
        let result = match answer {
            Answer::Http { status: 200..=299, body, .. } => {
                limits::INPUT_SIZE.check(body.len()).and_then(|()| output(&body).ok_or_else(cut_short))
            }
            Answer::Http { status, body, .. } => Err(self.status_error(action, status, &body)),
            other => Err(other.into_error()),
        };
        result.map_err(|error| {
            error.at(printable(format!("{action} {}/{}", self.application_id, self.environment_id)))
        })
    }

    /// The body is `{Code, Message, Reason}`, boto3's `response`, the fields of a JavaScript error, or the wire's.
    fn status_error(&self, action: &str, status: u16, body: &[u8]) -> Error {
        let body: Value = serde_json::from_slice(body).unwrap_or_default();
        let first =
            |pointers: &[&str]| pointers.iter().find_map(|at| body.pointer(at)?.as_str()).unwrap_or_default();
        let exception = first(&["/Code", "/Error/Code", "/__type", "/name", "/code"]);
        let exception = token(exception.rsplit('#').next().unwrap_or_default(), "");

        let mut message = format!("AppConfig answered {status}");
        for word in [exception, token(first(&["/Reason"]), "")].into_iter().filter(|it| !it.is_empty()) {
            message += &format!(" {word}");
        }
        if self.messages
            && let Some(words) = Message::new(first(&["/Message", "/Error/Message", "/message"])).shown()
        {
            message += &format!(": {words}");
        }
        let (code, help) = match (status, exception) {
            (429, _) | (_, "ThrottlingException" | "TooManyRequestsException") => {
                (ErrorCode::Throttled, "try again later, or with a longer `interval`")
            }
            (500..=599, _) => (ErrorCode::ServerError, "check AWS's health, and try again"),
            (401, _)
            | (_, "ExpiredTokenException" | "UnrecognizedClientException" | "InvalidSignatureException") => {
                (ErrorCode::Unauthorized, "the credentials are wrong or have expired; log in again")
            }
            (403, _) | (_, "AccessDeniedException") => {
                (ErrorCode::Forbidden, &*format!("allow `appconfig:{action}` in IAM"))
            }
            (404, _) => (ErrorCode::NotFound, "check the ids, the account and the region"),
            (400..=499, _) => {
                (ErrorCode::Rejected, "check the inputs; the option `messages` shows AWS's reason")
            }
            _ => (ErrorCode::UnexpectedReply, "check that the endpoint is that of AppConfig"),
        };
        Error::new(code, message).help(help)
    }
}
