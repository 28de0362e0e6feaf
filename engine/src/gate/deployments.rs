//! The AppConfig deployments of one look.

use std::collections::BTreeMap;

use super::question::Question;
use crate::{
    appconfig::{Environment, Said, Survey},
    error::Result,
    proof::{
        Expectation,
        appconfig::{self, Deployment, Observed},
    },
};

#[derive(Default)]
pub(super) struct Deployments {
    surveys: BTreeMap<String, Survey>,
    pub(super) observed: Observed,
    messages: bool,
}

impl Deployments {
    /// The first question about each.
    pub(super) fn begin(&mut self, expectation: &Expectation, messages: bool) -> Vec<Question> {
        self.messages = messages;
        let survey = |expected: &crate::AppConfigDeployment| {
            let environment = Environment::new(&expected.application_id, &expected.environment_id);
            self.go_on(expected.name.clone(), Survey::new(environment, &expected.configuration_profile_id))
        };
        appconfig::wanted(expectation).filter_map(survey).collect()
    }

    /// The next question about `name`, if there is one.
    pub(super) fn take(&mut self, name: String, said: Said) -> Result<Option<Question>> {
        let Some(mut survey) = self.surveys.remove(&name) else { return Ok(None) };
        match survey.take(said) {
            Ok(()) => Ok(self.go_on(name, survey)),
            // Answers that disagree make a deployment of which nothing is known, until the next look.
            Err(error) if error.code.is_passing() => {
                self.observed.insert(name, vec![Deployment::default()]);
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }

    fn go_on(&mut self, name: String, survey: Survey) -> Option<Question> {
        let Some(call) = survey.next() else {
            self.observed.insert(name, survey.history().cloned().collect());
            return None;
        };
        self.surveys.insert(name.clone(), survey);
        Some(Question::AppConfig { name, call, messages: self.messages })
    }
}
