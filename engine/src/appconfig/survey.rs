//! Finds an environment's newest deployments, and those of one profile back to the one in effect.

use std::collections::{BTreeMap, BTreeSet};

use super::{Call, Environment, Said, call::inconsistent};
use crate::{
    error::{Error, Result},
    limits,
    proof::appconfig::Deployment,
};

pub(crate) struct Survey {
    environment: Environment,
    profile: String,
    /// Deployments up to this one do not matter.
    floor: u32,
    /// Every deployment of the profile after this one matters, whatever has replaced it.
    reach: u32,
    seen: BTreeMap<u32, Deployment>,
    /// A list's items lack the description and the event log, and may lack the profile.
    read_whole: BTreeSet<u32>,
    /// The numbers in the order in which they were listed.
    order: Vec<u32>,
    pages: usize,
    token: Option<String>,
    /// Why there is no list: the application or the environment is not there.
    pub(super) absence: Option<Error>,
}

impl Survey {
    pub(crate) fn new(environment: Environment, profile: &str) -> Self {
        Self {
            environment,
            profile: profile.into(),
            floor: 0,
            reach: u32::MAX,
            seen: BTreeMap::new(),
            read_whole: BTreeSet::new(),
            order: Vec::new(),
            pages: 0,
            token: None,
            absence: None,
        }
    }

    pub(super) fn only_after(self, floor: u32) -> Self {
        Self { floor, ..self }
    }

    pub(super) fn all_after(self, reach: Option<u32>) -> Self {
        Self { reach: reach.unwrap_or(u32::MAX), ..self }
    }

    /// The next call, or none once all is known.
    pub(crate) fn next(&self) -> Option<Call> {
        if self.absence.is_some() {
            return None;
        }
        let next_page =
            (self.pages == 0 || self.token.is_some()).then(|| self.environment.list(self.token.as_deref()));
        // AWS lists the newest first. In any other order, the newest may be on the last page.
        let is_newest_first = self.order.len() > 1 && self.order.is_sorted_by(|a, b| a > b);
        if next_page.is_some() && !is_newest_first {
            return next_page;
        }
        let mut floor = self.floor;
        for (number, deployment) in self.seen.iter().rev() {
            if *number > floor && !deployment.is_of_another(&self.profile) {
                if !self.read_whole.contains(number) {
                    return Some(self.environment.get(*number));
                }
                if !deployment.stage().is_undone() {
                    floor = floor.max(self.reach);
                }
            }
        }
        next_page.filter(|_| self.seen.keys().next().is_none_or(|oldest| *oldest > floor))
    }

    pub(crate) fn take(&mut self, said: Said) -> Result<()> {
        match said {
            Said::Page(page) => {
                self.pages += 1;
                self.token = page.next_token.filter(|token| !token.is_empty());
                for item in page.items.unwrap_or_default() {
                    self.order.push(item.number);
                    self.seen.entry(item.number).or_insert(item);
                }
                limits::OBJECTS.check(self.order.len())?;
                limits::PAGES.check(self.pages)?;
            }
            Said::Deployment(deployment) => {
                self.read_whole.insert(deployment.number);
                self.seen.insert(deployment.number, *deployment);
            }
            Said::NotFound(error) if self.pages == 0 => self.absence = Some(error),
            _ => return Err(inconsistent("AppConfig lists a deployment that it cannot find".into())),
        }
        Ok(())
    }

    /// The environment's newest deployment, or 0 if it has none.
    pub(super) fn newest_number(&self) -> u32 {
        self.seen.keys().next_back().copied().unwrap_or(0)
    }

    /// The deployment, of any profile, that keeps the environment busy.
    pub(super) fn in_progress(&self) -> Option<&Deployment> {
        self.seen.values().rev().find(|deployment| deployment.stage().is_in_progress())
    }

    /// The profile's deployments that matter, newest first.
    pub(crate) fn history(&self) -> impl Iterator<Item = &Deployment> {
        let whole = self.read_whole.iter().rev().filter_map(|number| self.seen.get(number));
        whole.filter(|deployment| !deployment.is_of_another(&self.profile))
    }

    /// The deployment that has set the profile's version, or is setting it.
    pub(super) fn in_effect(&self) -> Option<&Deployment> {
        self.history().find(|deployment| !deployment.stage().is_undone())
    }
}
