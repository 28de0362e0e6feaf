//! The steps of a bundled rule: a test of the object, and what it means.

use serde_json::Value;

use crate::health::{
    Finding, State,
    custom::document::{Document, is_set, number, truth},
};

/// Paths are those of `Document::all`. A test of values holds if any value at the path passes.
#[derive(Clone, Copy)]
pub(super) enum Test {
    /// The value is one of these, with `|` between them, in any letter case.
    Is(&'static str, &'static str),
    /// There is a value that is none of these.
    IsOther(&'static str, &'static str),
    /// The text holds one of these.
    Mentions(&'static str, &'static str),
    /// The value is `generation-hash`, of another generation than the spec's.
    Outdated(&'static str),
    Has(&'static str),
    Lacks(&'static str),
    /// The list at the path's `*` is empty, or a member of it lacks the value.
    Gaps(&'static str),
    /// The values are not all the same.
    Varies(&'static str),
    /// In a map whose keys hold dots, one that ends like this is true.
    Enables(&'static str, &'static str),
    /// Fewer values are this word than the number at the last path.
    Fewer(&'static str, &'static str, &'static str),
    /// The second path has a value, and the first has another or none.
    Lags(&'static str, &'static str),
    /// One sum is less than another. `+` joins paths, and no value is zero.
    Below(&'static str, &'static str),
    /// The value is `ready/wanted`, with the two equal.
    Whole(&'static str),
    /// In a list, the member at the index that the second path gives has the third path.
    Picks(&'static str, &'static str, &'static str),
    /// A condition of this type has this status.
    Condition(&'static str, &'static str),
    /// A condition of this type has one of these reasons.
    Reason(&'static str, &'static str),
    All(&'static [Test]),
    Any(&'static [Test]),
    Not(&'static Test),
    Always,
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    test: Test,
    state: State,
    reason: &'static str,
    message: &'static str,
}

macro_rules! steps {
    ($($name:ident => $state:ident),*) => {$(
        pub(super) const fn $name(self, reason: &'static str, message: &'static str) -> Step {
            Step { test: self, state: State::$state, reason, message }
        }
    )*};
}

impl Test {
    steps!(
        ready => Ready, progressing => Progressing, degraded => Degraded, failed => Failed,
        suspended => Suspended
    );

    fn holds(self, document: &Document<'_>) -> bool {
        let any = |path, passes: &dyn Fn(&Value) -> bool| document.all(path).into_iter().any(passes);
        let sum = |paths: &str| {
            let values = paths.split('+').flat_map(|path| document.all(path));
            values.filter_map(number).fold(0, i64::saturating_add)
        };
        match self {
            Self::Is(path, choices) => any(path, &|value| is_among(value, choices)),
            Self::IsOther(path, choices) => any(path, &|value| is_set(value) && !is_among(value, choices)),
            Self::Mentions(path, choices) => any(path, &|value| {
                value.as_str().is_some_and(|text| choices.split('|').any(|choice| text.contains(choice)))
            }),
            Self::Outdated(path) => any(path, &|value| {
                let seen = value.as_str().and_then(|text| text.split_once('-')?.0.parse::<i64>().ok());
                seen.zip(document.generation()).is_some_and(|(seen, now)| seen != now)
            }),
            Self::Has(path) => any(path, &is_set),
            Self::Lacks(path) => !any(path, &is_set),
            Self::Gaps(path) => {
                let members = path.split_inclusive('*').next().unwrap_or(path);
                let filled = document.all(path).into_iter().filter(|value| is_set(value)).count();
                filled < document.all(members).len().max(1)
            }
            Self::Varies(path) => document.all(path).windows(2).any(|pair| pair.first() != pair.last()),
            Self::Enables(path, ending) => any(path, &|map| {
                let mut members = map.as_object().into_iter().flatten();
                members.any(|(key, value)| key.ends_with(ending) && truth(value) == Some(true))
            }),
            Self::Fewer(path, word, wanted) => {
                let found = document.all(path).into_iter().filter(|value| is_among(value, word)).count();
                usize::try_from(sum(wanted)).is_ok_and(|wanted| found < wanted)
            }
            Self::Lags(actual, wanted) => {
                Self::Has(wanted).holds(document) && document.all(actual) != document.all(wanted)
            }
            Self::Below(less, more) => sum(less) < sum(more),
            Self::Whole(path) => any(path, &|value| {
                value
                    .as_str()
                    .and_then(|it| it.split_once('/'))
                    .is_some_and(|(ready, wanted)| ready == wanted)
            }),
            Self::Picks(list, index, path) => any(list, &|members| {
                let index = document.at(index).and_then(number).unwrap_or(0);
                members.pointer(&format!("/{index}/{}", path.replace('.', "/"))).is_some_and(is_set)
            }),
            Self::Condition(name, status) => {
                document.conditions().iter().any(|it| it.is(name) && it.status() == status)
            }
            Self::Reason(name, reasons) => {
                document.conditions().iter().any(|it| it.is(name) && is_one_of(it.field("reason"), reasons))
            }
            Self::All(tests) => tests.iter().all(|test| test.holds(document)),
            Self::Any(tests) => tests.iter().any(|test| test.holds(document)),
            Self::Not(test) => !test.holds(document),
            Self::Always => true,
        }
    }
}

fn is_one_of(word: &str, choices: &str) -> bool {
    choices.split('|').any(|choice| choice.eq_ignore_ascii_case(word))
}

fn is_among(value: &Value, choices: &str) -> bool {
    match value {
        Value::String(word) => is_one_of(word, choices),
        _ => is_one_of(&value.to_string(), choices),
    }
}

impl Step {
    pub(super) fn finding(&self, document: &Document<'_>) -> Option<Finding> {
        if !self.test.holds(document) {
            return None;
        }
        let finding = Finding::new(self.state, self.reason, self.message);
        let (Test::Condition(name, _) | Test::Reason(name, _)) = self.test else { return Some(finding) };
        Some(match document.conditions().iter().find(|it| it.is(name) && self.state != State::Ready) {
            Some(condition) => condition.cited_in(finding),
            None => finding,
        })
    }
}
