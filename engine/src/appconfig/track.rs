//! One look at a deployment whose number is known.

use super::{AppConfigAttributes, Call, Said, Survey, call::inconsistent};
use crate::{
    error::Result,
    health::{Finding, missing, progressing},
    proof::appconfig::{self, Deployment, Stage},
};

/// Gets the deployment and, if it is complete, looks for a later one that has taken its place.
pub(super) struct Track {
    pub(super) saved: AppConfigAttributes,
    has_asked: bool,
    deployment: Option<Deployment>,
    later: Survey,
}

impl Track {
    pub(super) fn new(saved: AppConfigAttributes) -> Self {
        let later = Survey::new(saved.environment(), &saved.configuration_profile_id)
            .only_after(saved.deployment_number);
        Self { saved, has_asked: false, deployment: None, later }
    }

    pub(super) fn number(&self) -> u32 {
        self.saved.deployment_number
    }

    pub(super) fn next(&self) -> Option<Call> {
        if !self.has_asked {
            return Some(self.saved.environment().get(self.number()));
        }
        self.deployment().filter(|it| it.stage() == Stage::Complete).and_then(|_| self.later.next())
    }

    pub(super) fn take(&mut self, said: Said) -> Result<()> {
        if !std::mem::replace(&mut self.has_asked, true) {
            if let Said::Deployment(deployment) = said {
                self.deployment = Some(*deployment);
            }
            return Ok(());
        }
        self.later.take(said)?;
        // A list that lacks this deployment is too old to show that there is no later one.
        if self.next().is_none() && self.deployment().is_some() && self.later.newest_number() < self.number()
        {
            return Err(inconsistent(format!("AppConfig does not list deployment {}", self.number())));
        }
        Ok(())
    }

    /// None if it is gone, or its number is now another's.
    pub(super) fn deployment(&self) -> Option<&Deployment> {
        self.deployment.as_ref().filter(|it| self.later.absence.is_none() && self.saved.may_be_of(it))
    }

    /// A later deployment of the profile, unless that is being rolled back to this one.
    pub(super) fn replaced_by(&self) -> Option<u32> {
        self.later.in_effect().filter(|later| later.stage() != Stage::RollingBack).map(|later| later.number)
    }

    pub(super) fn finding(&self) -> Finding {
        let number = self.number();
        match (self.deployment(), self.replaced_by(), self.later.in_effect()) {
            (None, ..) => missing("NotFound", format!("deployment {number} is not there")),
            (_, Some(later), _) => progressing(
                "Superseded",
                format!("deployment {later} has taken the place of deployment {number}"),
            ),
            (_, _, Some(later)) => progressing(
                "EnvironmentBusy",
                format!("deployment {} is being rolled back to deployment {number}", later.number),
            ),
            (Some(deployment), ..) => appconfig::finding(deployment),
        }
    }
}
