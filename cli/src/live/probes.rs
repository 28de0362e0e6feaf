//! The commands of `--probe`.

use std::{collections::BTreeMap, process::Stdio};

use rollproof::ErrorClass;

use super::process::{Group, shell};
use crate::failure::{Failure, Result};

/// Shell commands by name.
#[derive(Default)]
pub(crate) struct Probes(BTreeMap<String, String>);

impl Probes {
    /// A command may hold a token, so no error quotes one.
    pub(crate) fn parse(flags: &[String]) -> Result<Self> {
        let mut commands = BTreeMap::new();
        for flag in flags {
            let is_whole = |(name, command): &(&str, &str)| !name.is_empty() && !command.trim().is_empty();
            let (name, command) = flag.split_once('=').filter(is_whole).ok_or_else(|| {
                Failure::input("a `--probe` is not of the form `NAME=COMMAND`")
                    .help("write it like `--probe 'checkout=./smoke.sh'`")
            })?;
            if commands.insert(name.to_owned(), command.to_owned()).is_some() {
                return Err(Failure::input(format!("the probe `{name}` is given twice")));
            }
        }
        Ok(Self(commands))
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &String> {
        self.0.keys()
    }

    /// Whether the command succeeds. It and its children are killed when this ends or is dropped.
    pub(super) async fn run(&self, name: &str) -> Result<bool, ErrorClass> {
        let mut command = shell(self.0.get(name).ok_or(ErrorClass::Unsupported)?);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut group = Group::spawn(command).or(Err(ErrorClass::Host))?;
        Ok(group.leader.wait().await.or(Err(ErrorClass::Host))?.success())
    }
}
