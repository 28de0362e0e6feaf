//! A file of users' rules.

use std::collections::BTreeMap;

use super::Rules;
use crate::{
    input::{
        text,
        yaml::{self, Entry, Node, NodeKind, Place, Winner, YamlError},
    },
    model::{Error, ErrorCode, Problem, Result, limits, quote},
    spec::Rule,
};

const FLUX_KEY: &str = "healthCheckExprs";
const LIST_KEYS: [&str; 2] = ["rules", FLUX_KEY];
const RULE_KEYS: [&str; 7] =
    ["apiVersion", "kind", "suspended", "inProgress", "failed", "degraded", "current"];

impl Rule {
    /// Reads a file of rules, and checks that they compile.
    ///
    /// It is YAML or JSON. Each document is one rule, a list of them, a map with the list under `rules`, or all
    /// or part of a Kustomization or a HelmRelease of Flux's, of which only `healthCheckExprs` is read.
    pub fn parse_all(bytes: &[u8]) -> Result<Vec<Self>> {
        let mut file = File::default();
        file.read(bytes).map_err(|error| match error.code {
            ErrorCode::InvalidInput => Error { code: ErrorCode::InvalidRule, ..error },
            _ => error,
        })?;
        Ok(file.rules)
    }
}

#[derive(Default)]
struct File {
    rules: Vec<Rule>,
    /// Where each path, such as `rules[0].current`, was written.
    places: BTreeMap<String, Place>,
}

impl File {
    fn read(&mut self, bytes: &[u8]) -> Result<()> {
        for document in yaml::YamlText::new(text::decode(bytes)?).documents() {
            self.document(&document?).map_err(located)?;
        }
        if self.rules.is_empty() {
            let help = "a rule needs `apiVersion` and `current`; Flux has its rules under `healthCheckExprs`";
            return Err(located(Place::START.locate(Error::input("the file has no rules").help(help))));
        }
        Rules::compile(&self.rules, &[]).map(drop).map_err(|error| {
            let at = error.path.as_ref().and_then(|path| self.places.get(path));
            located(at.unwrap_or(&Place::START).locate(error))
        })
    }

    fn document(&mut self, root: &Node<'_>) -> Result<(), YamlError> {
        let entries = root.entries(Winner::Local)?;
        let find = |keys: &[&str]| entries.iter().find(|entry| keys.contains(&&*entry.name));
        match (find(&LIST_KEYS), find(&["spec"])) {
            (Some(list), _) => self.list_among(list, &entries),
            (None, _) if find(&["current"]).is_some() => self.rule(root),
            (None, Some(spec)) => {
                let entries = spec.value.entries(Winner::Local)?;
                let list = entries.iter().find(|entry| entry.name == FLUX_KEY);
                list.map_or(Ok(()), |list| self.list_among(list, &entries))
            }
            // Flux's objects share their files with others.
            (None, None) if find(&["metadata", "healthChecks"]).is_some() => Ok(()),
            (None, None) if entries.is_empty() => self.list(root),
            (None, None) => self.rule(root),
        }
    }

    /// Flux's other settings may stand beside its list. A rule's key there has lost its indentation.
    fn list_among(&mut self, list: &Entry<'_>, entries: &[Entry<'_>]) -> Result<(), YamlError> {
        let is_misplaced = |entry: &&Entry<'_>| match &*entry.name {
            name if name == list.name => entry.replaces.is_some(),
            name => list.name != FLUX_KEY || name == "rules" || RULE_KEYS.contains(&name),
        };
        match entries.iter().find(is_misplaced) {
            Some(other) => {
                Err(other.at.error(format!("{} cannot stand beside the list of rules", quote(&other.name))))
            }
            None => self.list(list.value),
        }
    }

    fn list(&mut self, node: &Node<'_>) -> Result<(), YamlError> {
        match &node.kind {
            NodeKind::List(rules) => rules.iter().try_for_each(|rule| self.rule(rule)),
            _ if node.is_null() => Ok(()),
            _ => Err(node.at.error("expected a list of rules")),
        }
    }

    fn rule(&mut self, node: &Node<'_>) -> Result<(), YamlError> {
        limits::RULES.check(self.rules.len() + 1).map_err(|error| node.at.locate(error))?;
        let path = format!("rules[{}]", self.rules.len());
        self.places.insert(path.clone(), node.at);
        let mut fields = BTreeMap::new();
        for entry in node.entries(Winner::Local)? {
            let refuse = |error: Error| Err(entry.at.locate(error.at(&path)));
            let key = quote(&entry.name);
            if !RULE_KEYS.contains(&&*entry.name) {
                let keys = || format!("the keys of a rule are `{}`", RULE_KEYS.join("`, `"));
                let help =
                    text::nearest(&entry.name, RULE_KEYS.into_iter()).map_or_else(keys, text::did_you_mean);
                return refuse(Error::input(format!("unknown key {key}")).help(help));
            }
            if entry.replaces.is_some() {
                return refuse(Error::input(format!("duplicate key {key}")));
            }
            let NodeKind::Scalar(scalar) = &entry.value.kind else {
                let help = "put it in quotes if it holds `: ` or starts with `{` or `[`";
                return refuse(Error::input(format!("{key} should be text")).help(help));
            };
            if !entry.value.is_null() {
                self.places.insert(format!("{path}.{}", entry.name), entry.value.at);
                fields.insert(entry.name.to_string(), scalar.text.to_string());
            }
        }
        let optional = |key: &str| fields.get(key).cloned();
        let required = |key: &str| {
            optional(key)
                .ok_or_else(|| node.at.locate(Error::input(format!("the key `{key}` is required")).at(&path)))
        };
        self.rules.push(Rule {
            api_version: required("apiVersion")?,
            kind: optional("kind").unwrap_or_default(),
            suspended: optional("suspended"),
            in_progress: optional("inProgress"),
            failed: optional("failed"),
            degraded: optional("degraded"),
            current: required("current")?,
        });
        Ok(())
    }
}

fn located(fault: YamlError) -> Error {
    let problem = Problem { path: fault.error.path.clone(), ..fault.problem() };
    Error { problems: vec![problem], ..*fault.error }
}
