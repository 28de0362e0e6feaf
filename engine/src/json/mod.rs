//! A JSON reader made for skipping.
//!
//! Rules read a few percent of a Kubernetes object, so the time goes into passing over the rest. This
//! reader does that with vector instructions while still checking it, and it can go back to the start of
//! a value, which lets one object be unreadable without losing its list.

mod deserialize;
mod scan;
mod strict;

use std::{borrow::Cow, fmt};

use serde::{Deserialize, de};

pub(crate) use strict::{document, read_strictly, value};

use crate::{
    error::{Error, Problem},
    limits,
};

/// The nesting limit's error if that is why serde_json failed, and else `otherwise`.
pub(crate) fn too_deep_or(failure: &serde_json::Error, otherwise: Error) -> Error {
    if failure.to_string().starts_with("recursion limit") { limits::NESTING.exceeded() } else { otherwise }
}

/// A place in JSON text. Copying it is how to come back.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Reader<'a> {
    text: &'a str,
    at: usize,
}

/// Why a value could not be read. It never quotes the text, which may be a Secret's.
#[derive(Debug)]
pub(crate) enum Fault {
    /// The text is not JSON.
    Syntax {
        expected: &'static str,
        at: usize,
    },
    TooDeep,
    /// The text may be JSON, but is not what the type needs.
    Shape(Box<Mismatch>),
}

#[derive(Debug)]
pub(crate) struct Mismatch {
    /// The fields that lead to the value, innermost first.
    fields: Vec<&'static str>,
    complaint: String,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    /// The next byte that is not white space, without taking it.
    #[inline]
    pub(crate) fn peek(&mut self) -> Option<u8> {
        let (at, byte) = scan::token(self.text.as_bytes(), self.at);
        self.at = at;
        byte
    }

    /// Passes over one value, and checks that it is JSON.
    #[inline]
    pub(crate) fn skip(&mut self) -> Result<(), Fault> {
        self.at = scan::value_end(self.text.as_bytes(), self.at)?;
        Ok(())
    }

    /// Reads one value. A field that is `null` counts as absent, as it does to Kubernetes.
    pub(crate) fn read<T: Deserialize<'a>>(&mut self) -> Result<T, Fault> {
        T::deserialize(self)
    }

    /// The text from `start` to here.
    pub(crate) fn since(&self, start: Self) -> &'a str {
        self.text.get(start.at..self.at).unwrap_or_default()
    }

    /// Takes the `{` or `[` that opens a value, for `next_key` or `next_element` to go through.
    #[inline]
    pub(crate) fn open(&mut self, bracket: u8) -> Result<Members, Fault> {
        if self.peek() != Some(bracket) {
            return Err(de::Error::custom(if bracket == b'{' {
                "should be a map"
            } else {
                "should be a list"
            }));
        }
        self.at += 1;
        Ok(Members { first: true })
    }

    /// The next key of a map, with the reader left at its value.
    #[inline]
    pub(crate) fn next_key(&mut self, members: &mut Members) -> Result<Option<Cow<'a, str>>, Fault> {
        if !self.advance(members, b'}')? {
            return Ok(None);
        }
        if self.peek() != Some(b'"') {
            return Err(self.expected("a quoted key"));
        }
        let key = self.string()?;
        if self.peek() != Some(b':') {
            return Err(self.expected("`:`"));
        }
        self.at += 1;
        Ok(Some(key))
    }

    /// Whether a list has another element, with the reader left at it.
    #[inline]
    pub(crate) fn next_element(&mut self, members: &mut Members) -> Result<bool, Fault> {
        self.advance(members, b']')
    }

    #[inline]
    fn advance(&mut self, members: &mut Members, close: u8) -> Result<bool, Fault> {
        let first = std::mem::take(&mut members.first);
        match self.peek() {
            Some(byte) if byte == close => {
                self.at += 1;
                Ok(false)
            }
            _ if first => Ok(true),
            Some(b',') => {
                self.at += 1;
                Ok(true)
            }
            _ => Err(self.expected("`,` or a closing bracket")),
        }
    }

    /// Reads the string whose opening quote is next.
    #[inline]
    fn string(&mut self) -> Result<Cow<'a, str>, Fault> {
        let start = *self;
        let (end, escaped) = scan::string_end(self.text.as_bytes(), self.at + 1)?;
        self.at = end;
        if !escaped {
            return Ok(Cow::Borrowed(self.text.get(start.at + 1..end - 1).unwrap_or_default()));
        }
        serde_json::from_str(self.since(start))
            .map(Cow::Owned)
            .map_err(|_| de::Error::custom("is not Unicode"))
    }

    pub(crate) fn expected(&self, expected: &'static str) -> Fault {
        Fault::Syntax { expected, at: self.at }
    }

    /// The line and column of this place, both from 1.
    pub(crate) fn position(&self) -> (u32, u32) {
        let before = self.text.as_bytes().get(..self.at).unwrap_or(self.text.as_bytes());
        let lines = before.split(|&byte| byte == b'\n');
        let last_line = lines.clone().next_back().unwrap_or_default();
        let column = String::from_utf8_lossy(last_line).chars().count() + 1;
        (u32::try_from(lines.count()).unwrap_or(u32::MAX), u32::try_from(column).unwrap_or(u32::MAX))
    }

    /// An error about the text at this place.
    pub(crate) fn error(&self, message: impl fmt::Display) -> Error {
        let (line, column) = self.position();
        let mut error = Error::input(format!("line {line}, column {column}: {message}"));
        error.problems.push(Problem {
            message: message.to_string(),
            line: Some(line),
            column: Some(column),
            ..Problem::default()
        });
        error
    }

    /// A fault of this reader's text as an error with its place.
    pub(crate) fn locate(&self, fault: &Fault) -> Error {
        match *fault {
            Fault::TooDeep => limits::NESTING.exceeded(),
            Fault::Syntax { at, .. } if at >= self.text.len() => {
                Self { at, ..*self }.error("the JSON is cut short").help("save the whole output again")
            }
            Fault::Syntax { at, .. } => Self { at, ..*self }.error(fault),
            Fault::Shape(_) => self.error(fault),
        }
    }
}

/// How far a reader is through a map or a list.
pub(crate) struct Members {
    first: bool,
}

impl Fault {
    fn inside(mut self, field: Option<&'static str>) -> Self {
        if let (Self::Shape(mismatch), Some(field)) = (&mut self, field) {
            mismatch.fields.push(field);
        }
        self
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax { expected, .. } => write!(f, "not JSON: expected {expected}"),
            Self::TooDeep => limits::NESTING.exceeded().fmt(f),
            Self::Shape(mismatch) if mismatch.fields.is_empty() => write!(f, "it {}", mismatch.complaint),
            Self::Shape(mismatch) => {
                let path: Vec<_> = mismatch.fields.iter().rev().copied().collect();
                write!(f, "`{}` {}", path.join("."), mismatch.complaint)
            }
        }
    }
}

impl std::error::Error for Fault {}

/// Serde's own wording quotes the offending value, so each complaint is rewritten without it.
impl de::Error for Fault {
    #[cold]
    fn custom<T: fmt::Display>(complaint: T) -> Self {
        Self::Shape(Box::new(Mismatch { fields: Vec::new(), complaint: complaint.to_string() }))
    }

    fn invalid_type(_: de::Unexpected<'_>, _: &dyn de::Expected) -> Self {
        Self::custom("has the wrong type")
    }

    fn invalid_value(_: de::Unexpected<'_>, _: &dyn de::Expected) -> Self {
        Self::custom("is out of range")
    }

    fn unknown_variant(_: &str, _: &'static [&'static str]) -> Self {
        Self::custom("is not a known word")
    }

    fn missing_field(field: &'static str) -> Self {
        Self::custom(format_args!("lacks `{field}`"))
    }

    fn duplicate_field(field: &'static str) -> Self {
        Self::custom(format_args!("has `{field}` twice"))
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};
    use serde::de::IgnoredAny;

    use super::*;

    fn skips_whole(text: &str) -> bool {
        let mut reader = Reader::new(text);
        reader.skip().is_ok() && reader.peek().is_none()
    }

    #[derive(Debug, Default, PartialEq, Deserialize)]
    #[serde(default)]
    struct View {
        a: Vec<u32>,
        b: String,
    }

    #[test]
    fn reads_declared_fields_and_takes_null_for_absent() {
        let view: View = Reader::new(r#"{"z":{"a":[{}]}, "a":null, "b":"x\n\u00e9"}"#).read().unwrap();
        assert_eq!(view, View { a: vec![], b: "x\né".into() });
    }

    #[test]
    fn a_mismatch_names_the_field_and_not_the_value() {
        let fault = Reader::new(r#"{"a":["hunter2"]}"#).read::<View>().unwrap_err();
        assert_eq!(fault.to_string(), "`a` should be a whole number");
    }

    #[test]
    fn nesting_is_bounded() {
        let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
        assert!(skips_whole(&nested(limits::NESTING.max)));
        assert!(matches!(Reader::new(&nested(100_000)).skip(), Err(Fault::TooDeep)));
    }

    const SAMPLE: &str = r#"{"a": [1, 20], "b": "a string that is longer than one vector \"\\ \u00e9 é",
        "c": {"d": [true, false, null, {}, [], -0.5e+10, 0], "": {"e": ""}}}"#;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn agrees_with_serde_json_on_damaged_text(
            edits in prop::collection::vec((0..SAMPLE.len(), 0..3usize, r#"[{}\[\]",:\\ue0-9.+\-tn \n\t\x01é]{0,2}"#), 1..3)
        ) {
            let mut chars: Vec<char> = SAMPLE.chars().collect();
            for (at, removed, inserted) in edits {
                let at = at.min(chars.len());
                chars.splice(at..(at + removed).min(chars.len()), inserted.chars());
            }
            let text: String = chars.into_iter().collect();
            let valid = serde_json::from_str::<IgnoredAny>(&text).is_ok();
            prop_assert_eq!(skips_whole(&text), valid, "{}", text);

            let mut reader = Reader::new(&text);
            if let (Ok(view), None) = (reader.read::<View>(), reader.peek()) {
                prop_assert!(valid, "{}", text);
                prop_assert!(serde_json::from_str::<View>(&text).ok().is_none_or(|theirs| theirs == view));
            }
        }
    }

    #[test]
    fn refuses_every_cut() {
        for (cut, _) in SAMPLE.char_indices() {
            assert!(!skips_whole(&SAMPLE[..cut]) && Reader::new(&SAMPLE[..cut]).read::<View>().is_err());
        }
    }
}
