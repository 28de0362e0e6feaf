//! The four calls, and what each answer to them means.

use serde::Deserialize;
use serde_json::{Value, json};

use super::AppConfigInputs;
use crate::{
    error::{Error, ErrorCode, Result},
    limits,
    object::{Message, printable, token},
    proof::appconfig::Deployment,
    step::{Answer, ErrorClass, Request},
};

/// The most that AppConfig allows.
const PAGE_SIZE: u32 = 50;

#[derive(Debug, Clone)]
pub(crate) struct Environment {
    application_id: String,
    environment_id: String,
}

#[derive(Debug, Clone)]
pub(crate) struct Call {
    action: Action,
    environment: Environment,
    /// The parameters besides the environment's.
    parameters: Value,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Action {
    List,
    Get(u32),
    Start,
    Stop,
}

/// An answer that is worth acting on.
#[derive(Debug)]
pub(crate) enum Said {
    Page(Page),
    Deployment(Box<Deployment>),
    Stopped,
    NotFound(Error),
    /// A start met another deployment.
    Conflict(Error),
    /// A start or a stop was a bad request, perhaps only because something changed before it arrived.
    Refused(Error),
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
pub(crate) struct Page {
    pub(super) items: Option<Vec<Deployment>>,
    pub(super) next_token: Option<String>,
}

impl Environment {
    pub(crate) fn new(application_id: &str, environment_id: &str) -> Self {
        Self { application_id: application_id.into(), environment_id: environment_id.into() }
    }

    fn call(&self, action: Action, parameters: Value) -> Call {
        Call { action, environment: self.clone(), parameters }
    }

    pub(super) fn list(&self, token: Option<&str>) -> Call {
        self.call(Action::List, json!({"MaxResults": PAGE_SIZE, "NextToken": token}))
    }

    pub(super) fn get(&self, number: u32) -> Call {
        self.call(Action::Get(number), json!({"DeploymentNumber": number}))
    }

    /// It starts nothing unless `latest` is still the newest deployment, so sending it twice is safe.
    pub(super) fn start(&self, inputs: &AppConfigInputs, description: &str, latest: u32) -> Call {
        let parameters = json!({
            "DeploymentStrategyId": inputs.deployment_strategy_id,
            "ConfigurationProfileId": inputs.configuration_profile_id,
            "ConfigurationVersion": inputs.configuration_version,
            "Description": description,
            "LatestDeploymentNumber": latest,
        });
        self.call(Action::Start, parameters)
    }

    pub(super) fn stop(&self, number: u32, allow_revert: bool) -> Call {
        self.call(
            Action::Stop,
            json!({"DeploymentNumber": number, "AllowRevert": allow_revert.then_some(true)}),
        )
    }
}

impl Call {
    pub(super) fn changes_something(&self) -> bool {
        matches!(self.action, Action::Start | Action::Stop)
    }

    fn name(&self) -> &'static str {
        match self.action {
            Action::List => "ListDeployments",
            Action::Get(_) => "GetDeployment",
            Action::Start => "StartDeployment",
            Action::Stop => "StopDeployment",
        }
    }

    /// What an error about this call gives as its path.
    pub(crate) fn place(&self) -> String {
        let Environment { application_id, environment_id } = &self.environment;
        printable(format!("{} {application_id}/{environment_id}", self.name()))
    }

    pub(crate) fn request(&self, id: u64, timeout_ms: u64) -> Request {
        let mut input = self.parameters.as_object().cloned().unwrap_or_default();
        // boto3 refuses a parameter that is null.
        input.retain(|_, parameter| !parameter.is_null());
        input.insert("ApplicationId".into(), json!(self.environment.application_id));
        input.insert("EnvironmentId".into(), json!(self.environment.environment_id));
        match self.action {
            Action::List => Request::ListDeployments { id, input, timeout_ms },
            Action::Get(_) => Request::GetDeployment { id, input, timeout_ms },
            Action::Start => Request::StartDeployment { id, input, timeout_ms },
            Action::Stop => Request::StopDeployment { id, input, timeout_ms },
        }
    }

    /// AWS's own words enter an error only with `messages`.
    pub(crate) fn read(&self, answer: &Answer, messages: bool) -> Result<Said> {
        let said = match answer {
            Answer::Failed(class) => Err(class.error()),
            Answer::Passed(_) => Err(ErrorClass::Host.error()),
            Answer::Http { status: 200..=299, body, .. } => self.output(body),
            Answer::Http { status, body, .. } => self.refusal(*status, body, messages),
        };
        said.map_err(|error| error.at(self.place()))
    }

    fn output(&self, body: &[u8]) -> Result<Said> {
        limits::INPUT_SIZE.check(body.len())?;
        let said = match self.action {
            Action::Stop => Some(Said::Stopped),
            Action::List => serde_json::from_slice::<Page>(body)
                .ok()
                .filter(|page| page.items.iter().flatten().all(|item| item.number > 0))
                .map(Said::Page),
            Action::Get(number) => {
                serde_json::from_slice::<Box<Deployment>>(body).ok().map(|mut deployment| {
                    deployment.number = number;
                    Said::Deployment(deployment)
                })
            }
            Action::Start => serde_json::from_slice::<Box<Deployment>>(body)
                .ok()
                .filter(|it| it.number > 0)
                .map(Said::Deployment),
        };
        said.ok_or_else(|| {
            Error::new(ErrorCode::Transport, "the reply is cut short, or is not what was asked for")
                .help("check the connection, and that the host replies with the SDK's output as JSON")
        })
    }

    fn refusal(&self, status: u16, body: &[u8], messages: bool) -> Result<Said> {
        let fault = Fault::read(body);
        let error =
            |code, help: &str| Error::new(code, fault.message(status, messages)).at(self.place()).help(help);
        match (status, fault.code.as_str()) {
            (429, _) | (_, "ThrottlingException" | "TooManyRequestsException") => {
                Err(error(ErrorCode::Throttled, "try again later, or with a longer `interval`"))
            }
            (500..=599, _) => Err(error(ErrorCode::ServerError, "check AWS's health, and try again")),
            (401, _)
            | (_, "ExpiredTokenException" | "UnrecognizedClientException" | "InvalidSignatureException") => {
                Err(error(ErrorCode::Unauthorized, "the credentials are wrong or have expired; log in again"))
            }
            (403, _) | (_, "AccessDeniedException") => {
                Err(error(ErrorCode::Forbidden, &format!("allow `appconfig:{}` in IAM", self.name())))
            }
            (404, _) => {
                Ok(Said::NotFound(error(ErrorCode::NotFound, "check the ids, the account and the region")))
            }
            (409, _) if self.action == Action::Start => {
                Ok(Said::Conflict(error(ErrorCode::Rejected, "see what else deploys to this environment")))
            }
            (400..=499, _) => {
                let error =
                    error(ErrorCode::Rejected, "check the inputs; the option `messages` shows AWS's reason");
                if self.changes_something() { Ok(Said::Refused(error)) } else { Err(error) }
            }
            _ => Err(error(ErrorCode::UnexpectedReply, "check that the endpoint is that of AppConfig")),
        }
    }
}

/// What an error's body says. Its two tokens are empty where it has none.
struct Fault {
    code: String,
    reason: String,
    words: Message,
}

impl Fault {
    /// Takes `{Code, Message, Reason}`, boto3's `response`, the fields of a JavaScript error, and the wire's body.
    fn read(body: &[u8]) -> Self {
        let body: Value = serde_json::from_slice(body).unwrap_or_default();
        let first =
            |pointers: &[&str]| pointers.iter().find_map(|at| body.pointer(at)?.as_str()).unwrap_or_default();
        let code = first(&["/Code", "/Error/Code", "/__type", "/name", "/code"]);
        Self {
            code: token(code.rsplit('#').next().unwrap_or_default(), "").into(),
            reason: token(first(&["/Reason"]), "").into(),
            words: Message::new(first(&["/Message", "/Error/Message", "/message"])),
        }
    }

    fn message(&self, status: u16, messages: bool) -> String {
        let tokens = [&self.code, &self.reason].into_iter().filter(|it| !it.is_empty());
        let tokens: String = tokens.map(|it| format!(" {it}")).collect();
        let words = self.words.shown().filter(|_| messages).map(|words| format!(": {words}"));
        format!("AppConfig answered {status}{tokens}{}", words.unwrap_or_default())
    }
}

/// Two answers that disagree, as they may for a moment after a change.
pub(super) fn inconsistent(what: String) -> Error {
    Error::new(ErrorCode::ServerError, what).help("AppConfig may be catching up with a change; try again")
}
