//! A place in a tree of values, written like the key of a `--set` flag: `a.b[0].c\.d`.

use std::fmt::{self, Write};

use serde_json::Value;

use crate::{
    error::{Error, Result, quote},
    limits,
};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Step {
    Key(String),
    Index(usize),
}

#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Path(pub(crate) Vec<Step>);

impl Path {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let steps = steps(text).ok_or_else(|| {
            Error::input(format!("{} is not a value path", quote(text)))
                .help(r"write it like `db.password` or `users[0].token`, with `\.` for a dot in a key")
        })?;
        limits::NESTING.check(steps.len())?;
        for step in &steps {
            if let Step::Index(index) = step {
                limits::LIST_INDEX.check(*index)?;
            }
        }
        Ok(Self(steps))
    }

    /// The path of `key` under a values prefix.
    pub(crate) fn under(prefix: &str, key: &str) -> Self {
        Self(prefix.split('.').chain([key]).map(|key| Step::Key(key.into())).collect())
    }

    pub(crate) fn get<'v>(&self, root: &'v Value) -> Option<&'v Value> {
        self.0.iter().try_fold(root, |value, step| match step {
            Step::Key(key) => value.get(key),
            Step::Index(index) => value.get(index),
        })
    }
}

fn steps(text: &str) -> Option<Vec<Step>> {
    let mut steps = Vec::new();
    let mut chars = text.chars().peekable();
    loop {
        let mut key = String::new();
        while let Some(c) = chars.next_if(|c| !matches!(c, '.' | '[')) {
            key.push(if c == '\\' { chars.next()? } else { c });
        }
        steps.push(Step::Key(Some(key).filter(|key| !key.is_empty())?));
        while chars.next_if_eq(&'[').is_some() {
            let digits: String = std::iter::from_fn(|| chars.next_if(char::is_ascii_digit)).collect();
            chars.next_if_eq(&']')?;
            steps.push(Step::Index(digits.parse().ok()?));
        }
        match chars.next() {
            None => return Some(steps),
            Some('.') => {}
            Some(_) => return None,
        }
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, step) in self.0.iter().enumerate() {
            match step {
                Step::Index(index) => write!(f, "[{index}]")?,
                Step::Key(key) => {
                    f.write_str(if position == 0 { "" } else { "." })?;
                    for c in key.chars() {
                        f.write_str(if matches!(c, '.' | '[' | ',' | '=' | '\\') { "\\" } else { "" })?;
                        f.write_char(c)?;
                    }
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_it_writes() {
        for text in ["a", r"a.b\.c[0][12].d", r"a\=\,\\\[.é"] {
            assert_eq!(Path::parse(text).unwrap().to_string(), text);
        }
    }

    #[test]
    fn refuses_broken_paths() {
        for text in ["", "a.", ".a", "a..b", "[0]", "a[", "a[]", "a[-1]", "a[0]b", r"a\", "a[65537]"] {
            assert!(Path::parse(text).is_err(), "{text}");
        }
    }
}
